"""Sentence alignment after Gale and Church (1993): the cheapest way through two texts.

Beside lengths, it weighs figures, names, cognates and common words, and the ends of paragraphs.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from kdmt.errors import KdmtError
from kdmt.languages import Language
from kdmt.text.scripts import size
from kdmt.verify.cognates import expected_traces, traces_in
from kdmt.verify.length import length_rates, length_variance

Floats = NDArray[np.float64]
# How often so many sentences become so many. Those with no source are added by a running minimum.
_SHAPES = {(1, 1): 0.89, (1, 0): 0.04, (2, 1): 0.03, (1, 2): 0.03, (2, 2): 0.002}
_SHAPES |= {(3, 1): 0.003, (1, 3): 0.003}
_ADDED, _LONGEST = -math.log(_SHAPES[1, 0]), 3
_UNRELATED = 0.8  # the spread of the log ratio of two lengths that have nothing in common
_TRUST = 0.6  # the words of a sentence are not independent witnesses
_PARAGRAPH = 2.5  # the cost of a paragraph's end that only one side has
_BAND = 300  # sentences by which a text may stray from the diagonal, besides the surplus
_MOST_CELLS = 500_000_000


@dataclass(frozen=True, slots=True)
class Side:
    sentences: Sequence[str]
    ends: Sequence[bool]  # whether each is the last of its paragraph
    language: Language


@dataclass(frozen=True, slots=True)
class Bead:
    """Sentences that translate each other. One side may have none."""

    source: range
    target: range
    odds: float  # the log-odds, by lengths and words alone, that they belong together


def align(source: Side, target: Side) -> list[Bead]:
    """Every sentence is in one bead, and both texts keep their order."""
    rows, columns = len(source.sentences), len(target.sentences)
    reach = _BAND + abs(rows - columns)
    if rows * min(columns, 2 * reach) > _MOST_CELLS:
        raise KdmtError(f"{rows:,} and {columns:,} sentences are too many to align; split them")
    costs, shapes = _Costs(source, target), list(_SHAPES)
    totals: list[Floats] = []  # of the last rows: the cheapest way to each column
    steps = []
    for row in range(rows + 1):
        middle = row * columns // max(rows, 1)
        ends = np.arange(max(middle - reach, 0), min(middle + reach, columns) + 1)  # [band]
        options = np.full((len(shapes), len(ends)), np.inf)  # [shape, band]
        options[0, 0] = np.inf if row else 0
        for number, (taken, given) in enumerate(shapes):
            if taken <= row:
                before = totals[-taken].take(ends - given, mode="wrap")
                options[number] = before + costs.of(row, taken, ends, given)
        best, ramp = options.min(0), ends * _ADDED
        cheapest = np.minimum.accumulate(best - ramp)
        step = np.where(cheapest < best - ramp, -1, options.argmin(0))
        steps.append((int(ends[0]), step.astype(np.int8)))
        # The spare cells at the end are what a step back from column 0 finds.
        totals = [*totals[1 - _LONGEST :], np.full(columns + 1 + _LONGEST, np.inf)]
        totals[-1][ends] = cheapest + ramp
    return list(_way_back(steps, columns, costs))[::-1]


def _way_back(
    steps: Sequence[tuple[int, NDArray[np.int8]]], column: int, costs: "_Costs"
) -> Iterator[Bead]:
    row, shapes = len(steps) - 1, [*_SHAPES, (0, 1)]
    while row or column:
        first, step = steps[row]
        taken, given = shapes[step[column - first]]
        odds = costs.least_odds(row, taken, column, given) if taken and given else 0
        yield Bead(range(row - taken, row), range(column - given, column), odds)
        row, column = row - taken, column - given


class _Costs:
    """Of beads that end before one row of the source, and before many columns of the target."""

    def __init__(self, source: Side, target: Side) -> None:
        languages = source.language, target.language
        *rates, self._doubt = length_rates(*languages)
        self._sizes = [
            np.cumsum([0, *map(size, side.sentences)]) / rate
            for side, rate in zip((source, target), rates, strict=True)
        ]
        self._paragraphs = [np.cumsum([0, *side.ends]) for side in (source, target)]
        self._count = len(target.sentences)
        holders = defaultdict(list)
        for index, sentence in enumerate(target.sentences):
            for key in traces_in(sentence, *languages):
                holders[key].append(index)
        # For each word of each sentence: how often it leaves a trace, and the sentences with one.
        places: dict[frozenset[str], NDArray[np.intp]] = {}
        self._words = []
        for sentence in source.sentences:
            expected = expected_traces(sentence, *languages)
            for keys in expected.keys() - places.keys():
                places[keys] = np.unique(
                    np.fromiter(chain(*(holders[key] for key in keys)), np.intp)
                )
            self._words.append([(kept, places[keys]) for keys, kept in expected.items()])

    def of(self, row: int, taken: int, ends: NDArray[np.intp], given: int) -> Floats | float:
        prior = -math.log(_SHAPES[taken, given])
        if not given:
            return prior
        src, tgt = self._paragraphs
        last, starts = np.maximum(ends - 1, 0), np.maximum(ends - given, 0)
        inside = src[row - 1] - src[row - taken] + tgt[last] - tgt[starts]
        one_sided = src[row] - src[row - 1] != tgt[ends] - tgt[last]
        return prior + _PARAGRAPH * (inside + one_sided) - self.odds(row, taken, ends, given)

    def least_odds(self, row: int, taken: int, column: int, given: int) -> float:
        """Against their being unrelated, or a sentence at one end being none of theirs."""
        own = self.odds(row, taken, np.array([column]), given)[0]
        smaller = [(row - cut, taken - 1, column, given) for cut in (0, 1) if taken > 1]
        smaller += [(row, taken, column - cut, given - 1) for cut in (0, 1) if given > 1]
        rivals = (self.odds(r, t, np.array([c]), g)[0] for r, t, c, g in smaller)
        return float(own - max([0, *rivals]))

    def odds(self, row: int, taken: int, ends: NDArray[np.intp], given: int) -> Floats:
        src, tgt = self._sizes
        length = max(src[row] - src[row - taken], 1)
        ratio = np.log(np.maximum(tgt[ends] - tgt[np.maximum(ends - given, 0)], 1) / length)
        spread = math.sqrt(length_variance(length)) * self._doubt
        # Student's t, since free translations stray further than a normal curve allows.
        odds = math.log(_UNRELATED / spread) - 2.5 * np.log1p((ratio / spread) ** 2 / 4)
        for index in range(row - taken, row):
            odds += _TRUST * self._by_words(index, int(ends[0]), len(ends), given)
        return np.asarray(odds)

    def _by_words(self, index: int, first: int, width: int, given: int) -> Floats:
        odds = np.zeros(width + 2 * _LONGEST)
        for kept, places in self._words[index]:
            chance = 1 - (1 - (len(places) or 0.5) / (self._count + 10)) ** given
            if chance < kept:
                missed = math.log((1 - kept) / (1 - chance))
                near = places[slice(*places.searchsorted((first - given, first + width)))]
                ends = near[:, None] + np.arange(1, given + 1) - first + _LONGEST
                odds += missed
                odds[ends.ravel()] += math.log(kept / chance) - missed
        return odds[_LONGEST:-_LONGEST]
