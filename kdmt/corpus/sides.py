"""Which of the languages on offer are the source and the target."""

from functools import lru_cache

from kdmt.knowledge.matching.entries import language_distance
from kdmt.languages.tags import find_language

Sides = tuple[int | None, int | None]


@lru_cache(maxsize=1024)
def find_sides(names: tuple[str, ...], source: str, target: str) -> Sides:
    """The positions of the names that serve best as source and as target; None where none does."""
    tags = [find_language(name) for name in names]
    sources, targets = _ranked(tags, source), _ranked(tags, target)
    options = [
        (first + second, one, other)
        for first, one in sources
        for second, other in targets
        if tags[one] != tags[other]
    ]
    if options:
        return min(options)[1:]
    if sources and (not targets or sources[0] <= targets[0]):
        return sources[0][1], None
    return None, targets[0][1] if targets else None


def _ranked(tags: list[str | None], wanted: str) -> list[tuple[int, int]]:
    """The distance and position of each tag that serves at all, nearest first."""
    first = {tag: position for position, tag in reversed(list(enumerate(tags))) if tag}
    found = ((language_distance(tag, wanted), position) for tag, position in first.items())
    return sorted((distance, position) for distance, position in found if distance is not None)
