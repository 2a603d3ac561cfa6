"""Following constraints through a hypothesis, character by character.

Tracking characters instead of tokens makes every tokenisation of a term count. A state holds
each way to read the text so far, so `a b` is found in `a a b`, and `a` is not spent where
`a b` needs it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kdmt.search.pieces import PieceIndex
from kdmt.search.request import Ban, Constraint
from kdmt.text.folding import fold
from kdmt.text.phrases import Phrase, joins
from kdmt.text.scripts import UNKNOWN, is_ideograph
from kdmt.text.utf8 import complete, loose

_MAX_READINGS = 12


@dataclass(slots=True, eq=False)
class Node:
    """A place inside a phrase."""

    progress: float  # above 0, and 1 once the last word is whole
    after: dict[str, "Node"] = field(default_factory=dict)
    final: bool = False
    spaced: bool = True  # a space leads here; before an ideograph it is allowed, but never forced


@lru_cache(maxsize=1 << 12)
def _graph(phrase: Phrase) -> Node:
    """A trie for each word, joined end to start. The first node follows the space before it."""
    total = sum(len(word[0]) + 1 for word in phrase.words)
    done, ends, roots = 1, list[Node](), []
    for word in phrase.words:
        roots.append(Node(done / total, spaced=not is_ideograph(word[0][:1])))
        for end, gap in product(ends, phrase.gaps):
            end.after.setdefault(gap, roots[-1])
        earlier, ends = ends, []
        for spelling in word:
            node = roots[-1]
            for count, character in enumerate(spelling, 1):
                progress = (done + min(count, len(word[0]))) / total
                node = node.after.setdefault(character, Node(progress))
            ends.append(node)
        for end in ends:
            end.progress = (done + len(word[0])) / total  # an ending is no further than none
        for end in earlier if phrase.tight else ():
            end.after = roots[-1].after | end.after
        done += len(word[0]) + 1
    for end in ends:
        end.final = True
    return roots[0]


class Reading(NamedTuple):
    met: int = 0  # a bit for each constraint
    constraint: int = -1  # the one being written, if any
    node: Node | None = None
    open_end: bool = False
    near_bans: frozenset[tuple[int, Node]] = frozenset()
    paid: float = 0.0

    @property
    def progress(self) -> float:
        return self.met.bit_count() + (self.node.progress if self.node else 0)


@dataclass(frozen=True, slots=True, eq=False)
class State:
    """A tracker makes each state once, so states compare and hash by identity, which is quick."""

    readings: tuple[Reading, ...]  # furthest first; none if a hard ban is broken
    in_word: bool
    bank: float
    pending: str = ""  # the first bytes of a character


class Tracker:
    """The constraints and bans of one request."""

    def __init__(self, constraints: Sequence[Constraint], bans: Sequence[Ban], pieces: PieceIndex):
        self._constraints, self._bans, self._pieces = constraints, bans, pieces
        self._graphs = [[(phrase, _graph(phrase)) for phrase in c.phrases] for c in constraints]
        self._ban_graphs = [_graph(ban.phrase) for ban in bans]
        # Occurrences of one term are interchangeable, so a reading tries only one of them.
        kinds = [c.phrases for c in constraints]
        self._kinds = [kinds.index(phrases) for phrases in kinds]
        self._moves: dict[tuple[State, str, tuple[int, ...]], State] = {}
        self._paths: dict[tuple[Node, str], NDArray[np.intp]] = {}
        self._states: dict[tuple[tuple[Reading, ...], bool], State] = {}
        self.start = self._state((Reading(),), False)

    def _state(self, readings: tuple[Reading, ...], in_word: bool) -> State:
        bank = readings[0].progress if readings else 0.0
        return self._states.setdefault((readings, in_word), State(readings, in_word, bank))

    def advance(self, state: State, token: int, opened: tuple[int, ...]) -> State:
        """The state after a token. Only `opened` constraints may begin, the first ones first."""
        text = self._pieces.folded[token]
        if state.pending or self._pieces.is_partial[token]:
            return self._advance_bytes(state, text, opened)
        if not (opened or self._bans or state.readings[0].node or state.readings[1:]) and text:
            return self._state(state.readings, joins(text[-1]))  # nothing can begin or go on
        if (after := self._moves.get((state, text, opened))) is None:
            after = self._moves[state, text, opened] = self._after(state, text, opened)
        return after

    def _after(self, state: State, text: str, opened: tuple[int, ...]) -> State:
        for character in text:
            key = (state, character, opened)
            state = self._moves.get(key) or self._moves.setdefault(key, self._read(*key))
        return state

    def _advance_bytes(self, state: State, text: str, opened: tuple[int, ...]) -> State:
        """Bytes wait until they make a character. Until then, they count for a part of its step."""
        whole, pending = complete(state.pending + text)
        state = self._after(self._state(state.readings, state.in_word), fold(whole), opened)
        if not (pending and state.readings):
            return state
        characters = (UNKNOWN, *self._wanted(state, opened, pending))
        bank = max(self._after(state, fold(one), opened).bank for one in characters)
        if bank > state.bank:
            bank -= (bank - state.bank) / (len(pending) + 1)
        return State(state.readings, state.in_word, bank, pending)

    def _wanted(self, state: State, opened: tuple[int, ...], pending: str) -> list[str]:
        """The characters that begin with these bytes, and would begin or continue a phrase."""
        best = state.readings[0]
        roots = (root for at in self._startable(best.met, opened) for _, root in self._graphs[at])
        nodes = [best.node, *roots] if best.node else roots
        spellings = (one for node in nodes for c in node.after for one in (c, c.upper()))
        return [c for c in spellings if loose(c).startswith(pending) and len(c) == 1]

    def penalty(self, state: State) -> float:
        """What a hypothesis would pay if it ended here."""
        costs = (
            reading.paid
            + sum(c.penalty for at, c in enumerate(self._constraints) if not reading.met >> at & 1)
            for reading in self._read(state, " ", ()).readings
        )
        return min(costs, default=math.inf)

    def useful_tokens(self, state: State, opened: tuple[int, ...]) -> Iterator[NDArray[np.intp]]:
        """Groups of tokens that make progress. The best of each group deserves a try."""
        best = state.readings[0]
        met = best.met
        if state.pending:
            for character in self._wanted(state, opened, state.pending):
                rest = loose(character)[len(state.pending) :]
                yield np.array(self._pieces.beginning(rest), np.intp)
            return
        # A term's first letters may be chance, so they are built on only where the term belongs.
        if best.node and (best.constraint in opened or best.node.progress > 0.4):
            yield self._along(best.node, "")
            if best.node.final:
                yield self._pieces.word_enders
                met |= 1 << best.constraint
            elif best.constraint in opened and best.node.progress > 0.4:
                return
        for index in self._startable(met, opened):
            # After an apostrophe or a bracket no space is needed. Compounds are never forced.
            starts = (
                self._along(root, lead)
                for phrase, root in self._graphs[index]
                for lead in ([" "] if state.in_word and not _unspaced(phrase) else [" ", ""])
            )
            yield np.concatenate(list(starts))

    def _startable(self, met: int, opened: tuple[int, ...]) -> list[int]:
        unmet = (index for index in reversed(opened) if not met >> index & 1)
        return list({self._kinds[index]: index for index in unmet}.values())

    def _along(self, start: Node, lead: str) -> NDArray[np.intp]:
        """The tokens that write `lead` and then stay inside the phrase."""
        if (start, lead) not in self._paths:
            found, paths = [], [(start, lead)]
            for node, text in paths:
                idle = not text or (text == " " and not node.spaced)
                found += [] if idle else self._pieces.tokens.get(text, [])
                # A hyphen between words is accepted, but is the model's to choose.
                steps = (s for s in node.after.items() if s != ("-", node.after.get(" ")))
                paths += [(to, text + c) for c, to in steps if text + c in self._pieces.tokens]
                found += (t for c in node.after for t in self._pieces.first_bytes(text, c))
            self._paths[start, lead] = np.array(found, np.intp)
        return self._paths[start, lead]

    def _read(self, state: State, character: str, opened: tuple[int, ...]) -> State:
        in_word = joins(character)
        inside = state.in_word and in_word
        readings = []
        for reading in state.readings:
            if node := reading.node:
                if onward := node.after.get(character):
                    readings += self._arrive(reading._replace(node=onward))
                if not node.final or inside:
                    continue
                reading = Reading(reading.met | 1 << reading.constraint, paid=reading.paid)
            paid, near = self._ended_bans(reading, inside)
            for index in self._startable(reading.met, opened):
                for phrase, root in self._graphs[index]:
                    spaced = character == " " and root.spaced
                    first = root if spaced else root.after.get(character)
                    if first and (phrase.open_start or not inside):
                        begun = Reading(reading.met, index, first, phrase.open_end, paid=paid)
                        readings += self._arrive(begun)
            for index, root in enumerate(self._ban_graphs):
                if self._bans[index].phrase.open_start or not inside:
                    near.append((index, root))
            moved = frozenset(
                (i, node.after[character]) for i, node in near if character in node.after
            )
            # A ban with an open end falls due at once, while its rivals are still in the beam.
            paid, near = self._ended_bans(Reading(near_bans=moved, paid=paid), inside=True)
            readings.append(Reading(reading.met, near_bans=frozenset(near), paid=paid))
        return self._state(_worth_keeping(readings), in_word)

    def _arrive(self, reading: Reading) -> list[Reading]:
        if reading.open_end and reading.node and reading.node.final:
            return [Reading(reading.met | 1 << reading.constraint, paid=reading.paid)]
        return [reading]

    def _ended_bans(self, reading: Reading, inside: bool) -> tuple[float, list[tuple[int, Node]]]:
        """The penalty with the bans that end here, and the bans that may still end."""
        ended = {
            index
            for index, node in reading.near_bans
            if node.final and (self._bans[index].phrase.open_end or not inside)
        }
        paid = reading.paid + sum(self._bans[index].penalty for index in ended)
        return paid, [near for near in reading.near_bans if near[0] not in ended]


def _unspaced(phrase: Phrase) -> bool:
    return not joins(phrase.words[0][0][0])


def _worth_keeping(readings: list[Reading]) -> tuple[Reading, ...]:
    """The furthest readings, without those that another one beats in every way."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda r: (-r.progress, r.paid, len(r.near_bans))):
        beaten = any(
            (other.node, other.constraint) == (reading.node, reading.constraint)
            and other.met | reading.met == other.met
            and other.near_bans <= reading.near_bans
            and other.paid <= reading.paid
            for other in kept
        )
        if reading.paid < math.inf and not beaten:
            kept.append(reading)
    return tuple(kept[:_MAX_READINGS])
