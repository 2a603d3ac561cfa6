"""The expressions of idioms.txt, found among the words of a sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kdmt.languages.en.lexicon import analyses

LONGEST_GAP = 4  # words


class _Step(NamedTuple):
    words: frozenset[str]  # empty for a gap
    literal: bool  # it keeps its own meaning


def idioms_near(words: Sequence[str], at: int) -> Iterator[list[tuple[int, bool]]]:
    """For each, the indexes of its fixed words, with whether they keep their meaning."""
    for first in range(max(at - 2 - LONGEST_GAP, 0), at + 1):
        verbs = (one.lemma for one in analyses(words[first]) if one.part_of_speech == "verb")
        for key in dict.fromkeys((words[first], *verbs)):
            for steps in _idioms().get(key, ()):
                if rest := _matched(steps[1:], words, first + 1):
                    yield [(first, steps[0].literal), *rest]


def _matched(
    steps: Sequence[_Step], words: Sequence[str], at: int
) -> list[tuple[int, bool]] | None:
    if not steps:
        return []
    if at >= len(words):
        return None
    if not steps[0].words:
        ends = range(at + 1, at + LONGEST_GAP + 1)
        options = (
            _matched(steps[1:], words, end) for end in ends if "".join(words[at:end]).isalnum()
        )
        return next(filter(None, options), None)
    word = words[at]
    if word not in steps[0].words and (steps[1:] or word.removesuffix("s") not in steps[0].words):
        return None
    rest = _matched(steps[1:], words, at + 1)
    return None if rest is None else [(at, steps[0].literal), *rest]


@cache
def _idioms() -> dict[str, list[list[_Step]]]:
    """By their first word."""
    lines = Path(__file__).with_name("idioms.txt").read_text(encoding="utf-8").splitlines()
    idioms = defaultdict(list)
    for idiom in (one for line in lines if line[:1].isalpha() for one in line.split(",")):
        steps = [
            _Step(frozenset(step.strip("[]").split("/")) - {"*"}, step.startswith("["))
            for step in idiom.split()
        ]
        for word in steps[0].words:
            idioms[word].append(steps)
    return idioms
