"""Where each tag goes in a translation.

Marks are placed from the outside in, each within its parent and clear of its siblings, so the
result is well nested by construction. A pair takes the run of target words that owes most to the
source words inside it.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence

from kdmt.documents.inline.alignment import Alignment
from kdmt.documents.inline.pieces import Kind, Mark, Piece
from kdmt.text.spans import Span

_MAJORITY = 0.5  # a word belongs inside a pair when more than this share of it comes from there
_PUNCTUATION_WEIGHT = 0.2


def place_marks(root: Mark, alignment: Alignment, atoms: Sequence[Piece]) -> list[Piece]:
    """The target text, with the marks under `root` and the atoms put back in it."""
    placer = _Placer(alignment, atoms)
    placer.write(root, range(len(alignment.target)), Span(0, len(alignment.target.text)))
    return placer.pieces


class _Placer:
    def __init__(self, alignment: Alignment, atoms: Sequence[Piece]) -> None:
        self.alignment = alignment
        self.source, self.target = alignment.source, alignment.target
        self.atoms = dict(zip(alignment.atoms, atoms, strict=True))
        self.pieces: list[Piece] = []

    def write(self, parent: Mark, room: range, extent: Span) -> None:
        """Write the characters `extent`, which hold the tokens `room`, with `parent`'s marks."""
        runs = self._runs(parent, room)
        spans = {
            number: Span(self.target.starts[run[0]], self.target.ends[run[-1]])
            for number, run in runs.items()
        }
        pairs = sorted(spans.values())
        for number, mark in enumerate(parent.children):
            if number not in runs:
                at = self._point(mark, parent, room, extent)
                around = bisect_right(pairs, Span(at, at)) - 1
                at = max(at, pairs[around].end) if around >= 0 else at
                spans[number] = Span(at, at)
        done = extent.start
        for number in sorted(spans, key=lambda number: (spans[number], number)):
            mark, span = parent.children[number], spans[number]
            self._write_text(Span(done, span.start))
            if number in runs:
                self.pieces += mark.opening
                self.write(mark, runs[number], span)
                self.pieces += mark.closing
            else:
                self.pieces += mark.tags()
            done = span.end
        self._write_text(Span(done, extent.end))

    def _write_text(self, span: Span) -> None:
        done, text = span.start, self.target.text
        for token in self.target.within(span):
            if token in self.atoms:
                if done < self.target.starts[token]:
                    self.pieces.append(Piece(Kind.TEXT, text[done : self.target.starts[token]]))
                self.pieces.append(self.atoms[token])
                done = self.target.ends[token]
        if done < span.end:
            self.pieces.append(Piece(Kind.TEXT, text[done : span.end]))

    def _runs(self, parent: Mark, room: range) -> dict[int, range]:
        """The target tokens of each pair under `parent`. Pairs left out will be empty."""
        origins = {
            number: inside
            for number, mark in enumerate(parent.children)
            if room and (inside := self._origins(mark))
        }
        for number, inside in origins.items():
            if inside == self.source.within(parent.span):
                return {number: room}
        shares = {number: self._shares(inside, room) for number, inside in origins.items()}
        # Every pair gets one word before any pair grows, so a greedy one leaves none empty.
        taken: set[int] = set()
        runs = {}
        for number in sorted(origins, key=lambda n: -max(shares[n].values(), default=0)):
            if seed := self._seed(origins[number], shares[number], room, taken):
                runs[number] = seed
                taken.update(seed)
        for number, seed in runs.items():
            if any(origin not in self.alignment.copied for origin in origins[number]):
                runs[number] = self._grown(seed, origins[number], shares[number], room, taken)
                taken.update(runs[number])
        return runs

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
        near = self._counterpart(origins[0], room)[0]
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

    def _counterpart(self, origin: int, room: range) -> range:
        """The target tokens made from a source token, or else from the nearest one before it."""
        for earlier in range(origin, max(origin - 5, -1), -1):
            if shares := self._shares([earlier], room):
                best = max(shares, key=lambda token: (shares[token], token))
                return self._best_run(range(min(shares), max(shares) + 1), shares) or range(
                    best, best + 1
                )
        token = min(max(origin * len(self.target) // len(self.source), room[0]), room[-1])
        return range(token, token + 1)

    def _point(self, mark: Mark, parent: Mark, room: range, extent: Span) -> int:
        """The offset in the target of a mark that holds no words."""
        at, text = mark.span.start, self.source.text
        before = self.source.within(Span(parent.span.start, at)) if at > parent.span.start else ()
        after = self.source.within(Span(at, parent.span.end)) if at < parent.span.end else ()
        if not room:
            return extent.start
        if not before:
            return min(extent.start + at - parent.span.start, self.target.starts[room[0]])
        if not after:
            return max(extent.end - (parent.span.end - at), self.target.ends[room[-1]])
        # It sticks to the word that it touches; an opening tag prefers the word that follows.
        leads = mark.opening[0].kind is Kind.OPEN and not mark.closing and len(mark.opening) == 1
        if not text[at].isspace() and (leads or text[at - 1].isspace()):
            return self.target.starts[self._counterpart(after[0], room)[0]]
        end = self.target.ends[self._counterpart(before[-1], room)[-1]]
        spaced = text[at - 1].isspace() and self.target.text[end : end + 1] == " "
        return min(end + spaced, extent.end)
