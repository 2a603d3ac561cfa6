"""One source that is translated in two ways."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from kdmt.verify.findings import Finding

_QUOTED = 80  # characters


def check_consistency(
    sources: Sequence[Hashable], translations: Sequence[str], places: Sequence[str]
) -> Iterator[tuple[int, Finding]]:
    """The index of each translation that differs from its source's commonest, or first."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for index, source in enumerate(sources):
        if translations[index]:
            groups[source].append(index)
    for group in (group for group in groups.values() if group[1:]):
        [(usual, _)] = Counter(translations[index] for index in group).most_common(1)
        place = next(places[index] for index in group if translations[index] == usual)
        shown = usual if len(usual) <= _QUOTED else f"{usual[:_QUOTED]}…"
        message = f"the same source is “{shown}” at {place}"
        for index in group:
            if translations[index] != usual:
                yield index, Finding("inconsistency", "warning", message)
