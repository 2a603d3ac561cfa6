"""Telling the repetitions of a sentence apart, in two versions of a document."""

from collections import Counter
from collections.abc import Sequence


def counterparts(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """The old index for a new one, by Heckel's diff.

    Sentences that each version has once are paired, and then the equal ones next to any pair.
    Those after it come first, since a sentence belongs to the heading above it.
    """
    old_counts, new_counts = Counter(old), Counter(new)
    unique = {one: at for at, one in enumerate(old) if old_counts[one] == new_counts[one] == 1}
    pairs = {at: unique[one] for at, one in enumerate(new) if one in unique}
    pairs |= {-1: -1, len(new): len(old)}
    free = set(range(len(old))) - set(pairs.values())
    for step in (1, -1):
        for at in range(len(new))[::step]:
            if at not in pairs and at - step in pairs:
                there = pairs[at - step] + step
                if there in free and old[there] == new[at]:
                    pairs[at] = there
                    free.remove(there)
    del pairs[-1], pairs[len(new)]
    return pairs
