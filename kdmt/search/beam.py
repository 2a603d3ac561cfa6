"""The hypotheses of one request, and how one step extends, ranks and ends them."""

import math

import numpy as np

from kdmt.decoding import Step
from kdmt.search.banks import Reached, fill_banks, share_beam
from kdmt.search.grid import Grid
from kdmt.search.hypothesis import Extension, Hypothesis
from kdmt.search.pieces import PieceIndex
from kdmt.search.request import Output, SearchRequest


class Beam:
    def __init__(self, request: SearchRequest, row: int, pieces: PieceIndex) -> None:
        self.request = request
        self._given = [*request.forced, *request.prefix]
        self._grid = (
            Grid(request, pieces)
            if request.constraints or request.bans or request.logit_bias
            else None
        )
        self._length = 0
        self._reached: Reached = {}
        self._ended: list[tuple[float, Hypothesis, bool]] = []
        self.live = [Hypothesis(0.0, request.start, row)]

    @property
    def needs_logits(self) -> bool:
        return bool(self._grid or self.request.datastore) or self._length < len(self._given)

    def advance(
        self, step: Step, tokens: list[list[int]], log_probs: list[list[float]], first: int
    ) -> None:
        """Extend the live hypotheses, whose rows of `step` begin at `first`."""
        request, settings = self.request, self.request.settings
        self._length += 1
        limit = self._grid.max_length if self._grid else request.max_length
        cut = self._length >= limit and self._length > len(self._given)
        free = self._length > len(self._given) and not cut
        rows = range(first, first + len(self.live))
        if free:
            # Twice the beam, so that a whole beam remains when as many end.
            count, margin = 2 * settings.beam, settings.margin
            options = [_likely(tokens[row][:count], log_probs[row], margin) for row in rows]
        else:
            token = request.end if cut else self._given[self._length - 1]
            costless = cut or self._length <= len(request.forced)
            options = [{token: 0.0 if costless else step.log_prob(row, token)} for row in rows]

        extensions: list[Extension]
        if self._grid:
            extensions = self._grid.extensions(step, first, self.live, options, self._length, free)
        else:
            extensions = [
                (0.0, hypothesis.score + log_prob, index, token, None, 0.0, 0.0)
                for index, hypothesis in enumerate(self.live)
                for token, log_prob in options[index].items()
            ]
        ending, banks = fill_banks(
            extensions, self.live, request.end, settings, self._reached, self._length
        )
        going = share_beam(banks, settings, urgent=bool(self._grid and self._grid.urgent))

        def extended(extension: Extension) -> Hypothesis:
            _, merit, index, token, state, penalty, credit = extension
            parent = self.live[index]
            recent = (*parent.recent, token)[1 - settings.merge :] if settings.merge else ()
            row, score = first + index, merit + penalty
            return Hypothesis(score, token, row, parent, step.attention, state, credit, recent)

        norm = self._length**settings.length_penalty
        if ending:
            self._ended += [(extension[1] / norm, extended(extension), cut) for extension in ending]
            self._ended.sort(key=lambda ended: -ended[0])
        if self._ended:
            floor = self._ended[0][0] * norm - settings.margin
            going = [extension for extension in going if extension[1] >= floor]
        self.live = [extended(extension) for extension in going]
        if len(self._ended) >= settings.n_best:
            hope = max((extension[1] for extension in going), default=-math.inf) / norm
            enough = settings.early_stopping and len(self._ended) >= settings.beam
            if enough or self._ended[settings.n_best - 1][0] >= hope:
                self.live = []

    def outputs(self) -> list[Output]:
        most = max(self.request.settings.beam, self.request.settings.n_best)
        return [self._output(*ended) for ended in self._ended[:most]]

    def _output(self, score: float, last: Hypothesis, cut: bool) -> Output:
        tokens, log_probs, rows = [], [], []
        while last.parent is not None and last.attention is not None:
            tokens.append(last.token)
            log_probs.append(last.score - last.parent.score)
            rows.append(last.attention[last.row, : len(self.request.source)])
            last = last.parent
        attention = self.request.shares(np.array(rows[::-1]))
        return Output(tuple(tokens[::-1]), tuple(log_probs[::-1]), attention, score, cut)


def _likely(tokens: list[int], log_probs: list[float], margin: float) -> dict[int, float]:
    floor = log_probs[0] - margin
    if log_probs[1] < floor:  # the usual case: the model is sure
        return {tokens[0]: log_probs[0]}
    return {token: lp for token, lp in zip(tokens, log_probs, strict=False) if lp >= floor}
