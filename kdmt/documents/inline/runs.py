"""Which target words each pair of tags holds.

A pair takes the run of target words that owes most to the source words inside it. Pairs whose
words have become one compound each take a part of it.
"""

from collections import defaultdict
from collections.abc import Iterable

import regex

from kdmt.documents.inline.alignment import Alignment
from kdmt.documents.inline.compounds import divide
from kdmt.documents.inline.pieces import Mark
from kdmt.languages.generic.mixed import ORDINAL_ENDING
from kdmt.text.spans import Span

_MAJORITY = 0.5  # a word belongs inside a pair when more than this share of it comes from there
_PUNCTUATION_WEIGHT = 0.2
_PART = 0.15  # the least share of a compound that one of its words has
_SHORTEST_PART = 3  # letters of a compound, on average, for each pair that shares it
_REACH = 20  # tokens, within which a pair looks for a word
_PUNCTUATION = regex.compile(r"[\p{P}--[&%#@/]]", regex.V1)


class Runs:
    def __init__(self, alignment: Alignment) -> None:
        self.alignment = alignment
        self.source, self.target = alignment.source, alignment.target
        self.atoms = set(alignment.atoms)

    def spans(self, parent: Mark, room: range, extent: Span) -> dict[int, Span]:
        """The target text of each pair under `parent`. Pairs left out will be empty."""
        origins = {
            number: inside
            for number, mark in enumerate(parent.children)
            if room and (inside := self._origins(mark))
        }
        for number, inside in origins.items():
            if inside == self.source.within(parent.span):
                return {number: self._covering(room, extent)}
        shares = {number: self._shares(inside, room) for number, inside in origins.items()}
        seeds = self._seeds(origins, shares, room, extent)
        taken = {token for seed in seeds for token in seed}
        spans = {}
        for seed, numbers in seeds.items():
            word = self._covering(seed, extent)
            parts = divide(
                word, {n: parent.children[n].span for n in numbers}, self.alignment.links
            )
            for number, part in parts.items():
                run = seed
                if any(origin not in self.alignment.copied for origin in origins[number]):
                    run = self._grown(seed, origins[number], shares[number], room, taken)
                whole = self._covering(run, extent)
                spans[number] = Span(
                    whole.start if part.start == word.start else part.start,
                    whole.end if part.end == word.end else part.end,
                )
                taken.update(self.target.within(spans[number]))
        for number, mark in enumerate(parent.children):
            if room and number not in origins and (ending := self._ending(mark, room)):
                token = self.target.within(ending)[0]
                if token not in taken and token not in self.atoms and extent.contains(ending):
                    spans[number] = ending
                    taken.add(token)
        return spans

    def _ending(self, mark: Mark, room: range) -> Span | None:
        """The "e" of "25e", for the raised "th" of "25th"."""
        if not ORDINAL_ENDING.fullmatch(mark.span.of(self.source.text)):
            return None
        for token in self.counterpart(self.source.within(mark.span)[0] - 1, room):
            ending = self.target.words[token].lstrip("0123456789")
            if ending != self.target.words[token] and ORDINAL_ENDING.fullmatch(ending):
                return Span(self.target.ends[token] - len(ending), self.target.ends[token])
        return None

    def _covering(self, run: range, extent: Span) -> Span:
        start, end = self.target.starts[run[0]], self.target.ends[run[-1]]
        return Span(max(start, extent.start), min(end, extent.end))

    def _seeds(
        self,
        origins: dict[int, range],
        shares: dict[int, dict[int, float]],
        room: range,
        extent: Span,
    ) -> dict[range, list[int]]:
        """Every pair gets one word before any pair grows, so a greedy one leaves none empty."""
        taken: set[int] = set()
        seeds: dict[range, list[int]] = {}

        def can_share(token: int, letters: int) -> bool:
            run = range(token, token + 1)
            word = self._covering(run, extent)
            has_room = word.end - word.start >= letters * (len(seeds.get(run, ())) + 1)
            return run in seeds and has_room and token not in self.atoms

        for number in sorted(origins, key=lambda n: -max(shares[n].values(), default=0)):
            own, inside = shares[number], origins[number]
            seed = self._seed(inside, own, room, taken)
            fit = max((own.get(at, 0) for at in seed), default=0)
            letters = sum(len(self.source.words[at]) for at in inside)
            least = _SHORTEST_PART if seed else 2
            for token in self._words_near(inside, own, room) if fit < _MAJORITY else ():
                is_part = own.get(token, 0) > max(2 * fit, _PART) and letters >= _SHORTEST_PART
                if (is_part or not seed) and (token not in taken or can_share(token, least)):
                    seed = range(token, token + 1)
                    break
            if seed:
                seeds.setdefault(seed, []).append(number)
                taken.update(seed)
        return seeds

    def _words_near(self, origins: range, shares: dict[int, float], room: range) -> list[int]:
        """The words that a pair could hold, best first. Punctuation that is gone gets none."""
        if all(_PUNCTUATION.fullmatch(self.source.words[at]) for at in origins):
            return []
        near = self.counterpart(origins[0], room)[0]
        around = range(max(near - _REACH, room.start), min(near + _REACH, room.stop))
        words = (at for at in around if self.target.is_word[at] and at not in self.atoms)
        return sorted(words, key=lambda at: (-shares.get(at, 0), abs(at - near)))

    def _origins(self, mark: Mark) -> range:
        """The source tokens that a mark should follow; none for a point."""
        if mark.span.start == mark.span.end:
            return range(0)
        inside = self.source.within(mark.span)
        # The raised "th" of "25th" must not raise the whole of "25."
        is_ending = self.source.text[mark.span.start - 1 : mark.span.start].isalnum()
        if (
            inside
            and is_ending
            and mark.opening[0].script
            and inside[0] not in self.alignment.copied
        ):
            return range(0)
        return inside

    def _shares(self, origins: Iterable[int], room: range) -> dict[int, float]:
        shares: dict[int, float] = defaultdict(float)
        for origin in origins:
            for token, share in self.alignment.shares[origin].items():
                if token in room:
                    shares[token] += share
        return dict(shares)

    def _gain(self, token: int, shares: dict[int, float]) -> float:
        gain = shares.get(token, 0.0) - _MAJORITY
        return gain if self.target.is_word[token] else gain * _PUNCTUATION_WEIGHT

    def _seed(
        self, origins: range, shares: dict[int, float], room: range, taken: set[int]
    ) -> range:
        """The tokens that a pair holds whatever else happens."""
        copies = (self.alignment.copied.get(origin, -1) for origin in origins)
        certain = sorted(token for token in copies if token in room and token not in taken)
        if certain:
            hull = range(certain[0], certain[-1] + 1)
            return hull if taken.isdisjoint(hull) else hull[:1]
        wants_word = any(self.source.is_word[origin] for origin in origins)

        def is_free(token: int) -> bool:
            fits = self.target.is_word[token] == wants_word
            return fits and token not in taken and token not in self.atoms

        free = [token for token in shares if is_free(token)]
        if free:
            run = self._best_run(range(min(free), max(free) + 1), shares)
            best = max(free, key=lambda token: (token in run, shares[token]))
            return range(best, best + 1)
        near = self.counterpart(origins[0], room)[0]
        for token in (near, near + 1, near - 1, near + 2, near - 2):
            if token in room and is_free(token):
                return range(token, token + 1)
        return range(0)

    def _best_run(self, window: range, shares: dict[int, float]) -> range:
        best, best_gain = range(0), 0.0
        start, gain = window.start, 0.0
        for token in window:
            if gain <= 0:
                start, gain = token, 0.0
            gain += self._gain(token, shares)
            if gain > best_gain:
                best, best_gain = range(start, token + 1), gain
        return best

    def _grown(
        self, seed: range, origins: range, shares: dict[int, float], room: range, taken: set[int]
    ) -> range:
        def reach(edge: int, step: int, limit: int, origin: int) -> int:
            best, best_gain, gain = edge, 0.0, 0.0
            for token in range(edge + step, limit + step, step):
                if token in taken or token in self.atoms:
                    break
                gain += self._gain(token, shares)
                if gain > best_gain and (
                    self.target.is_word[token] or not self.source.is_word[origin]
                ):
                    best, best_gain = token, gain
            # "Warning:" keeps its colon inside, however little attention says about it.
            beyond = best + step
            if (
                not self.source.is_word[origin]
                and self.target.is_word[best]
                and beyond in room
                and beyond not in taken
                and self.target.words[beyond] == self.source.words[origin]
            ):
                return beyond
            return best

        first = reach(seed[0], -1, min(shares, default=seed[0]), origins[0])
        last = reach(seed[-1], 1, max(shares, default=seed[-1]), origins[-1])
        return range(first, last + 1)

    def counterpart(self, origin: int, room: range) -> range:
        """The target tokens made from a source token, or else from the nearest one before it."""
        for earlier in range(origin, max(origin - 5, -1), -1):
            if shares := self._shares([earlier], room):
                best = max(shares, key=lambda token: (shares[token], token))
                return self._best_run(range(min(shares), max(shares) + 1), shares) or range(
                    best, best + 1
                )
        token = min(max(origin * len(self.target) // len(self.source), room[0]), room[-1])
        return range(token, token + 1)
