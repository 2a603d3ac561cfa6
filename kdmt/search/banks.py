"""Grid beam search: hypotheses compete only with those that are as far in their constraints.

The full grid keeps a beam in each bank (Hokamp and Liu, 2017). The shared budget deals one
beam out over the banks (Post and Vilar, 2018), so its cost does not grow with the terms.
Plain beam search has one bank.
"""

import math
from collections.abc import Sequence

from kdmt.search.hypothesis import Extension, Hypothesis
from kdmt.search.request import SearchSettings

_TERM_WORTH = 3.0  # log-probability; sets banks against each other when the beam is short
_REFUND = 0.8  # share of a well-placed term's cost that is forgiven when banks compete
_LAG = 6  # tokens by which a hypothesis may trail another and still be merged with it
_LAG_WORTH = 0.5  # log-probability for each of them, since scores are divided by length
Reached = dict[tuple[object, ...], tuple[float, int]]  # last tokens and state: score and length
Banks = list[list[Extension]]  # furthest first, and in each the best first


def fill_banks(
    extensions: list[Extension],
    live: Sequence[Hypothesis],
    end: int,
    settings: SearchSettings,
    reached: Reached,
    length: int,
) -> tuple[list[Extension], Banks]:
    """The candidates that end here, and up to a beam of the others for each bank."""
    extensions.sort(reverse=True)
    ending: list[Extension] = []
    banks: Banks = []
    current, rank, floor = math.inf, 0, -math.inf
    for extension in extensions:
        bank, merit, index, token, state = extension[:5]
        if bank != current:
            current, rank, floor = bank, 0, merit - settings.margin
            banks.append([])
        if merit == -math.inf or merit < floor or len(banks[-1]) == settings.beam:
            if bank == extensions[-1][0]:
                break
        elif token == end:
            ending += [extension] * (rank < settings.beam)
        elif not settings.merge:
            banks[-1].append(extension)
        else:
            # Hypotheses that have come together again go on alike, and the worse stays worse.
            # One may be a few tokens behind, if it took more of them to say the same.
            place = (live[index].recent, token, state)
            score, when = reached.get(place, (-math.inf, 0))
            if (
                not banks[-1]
                or merit > score + _LAG_WORTH * (when - length)
                or length - when > _LAG
            ):
                reached[place] = merit, length
                banks[-1].append(extension)
        rank += 1
    return ending, [members for members in banks if members]


def share_beam(banks: Banks, settings: SearchSettings, urgent: bool) -> list[Extension]:
    """Those that go on. `urgent`: the sentence is ending, so the terms must come at any cost."""
    if settings.full_grid or len(banks) < 2:
        return [extension for members in banks for extension in members]
    furthest, *others = (extension for members in banks for extension in members)
    others.sort(key=_promise, reverse=True)
    best = max(_promise(furthest), _promise(others[0]))
    others = [other for other in others if _promise(other) >= best - settings.margin]
    # The furthest hypothesis has a place of its own, which is the guarantee.
    if urgent or _promise(furthest) >= best - 3 * settings.margin:
        others.insert(0, furthest)
    return others[: settings.beam]


def _promise(extension: Extension) -> float:
    """The score with what terms cost given back: else one that skips its term always leads."""
    bank, merit, *_, credit = extension
    return merit + _REFUND * credit + _TERM_WORTH * bank
