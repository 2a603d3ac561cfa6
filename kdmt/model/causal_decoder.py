"""The rows of one search on a decoder-only model. Prompts share the slots of what they begin with.

So the instructions are computed once, and a sentence that is decoded again costs no new prompt.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count as numbers
from typing import NamedTuple

import numpy as np

from kdmt.decoding import Allowed, Step
from kdmt.model.decoder import SlotDecoder, stacked
from kdmt.model.ops import AttentionIndex, Ints, Rows
from kdmt.model.transformer import Transformer

_ENDED = 8  # prompts that outlive their rows, since a repair follows a few steps later


class Prefix(NamedTuple):
    """The beginning of every prompt."""

    tokens: Sequence[int]
    cached: Sequence[Rows]  # for each layer [tokens, 2 * kv_inner]


class _Prompt(NamedTuple):
    tokens: Ints
    slots: Ints


class CausalDecoder(SlotDecoder):
    def __init__(self, model: Transformer, allowed: Allowed, prefix: Prefix | None = None) -> None:
        super().__init__(model, allowed)
        self._unwatched = replace(model, heads=None)
        self._prompts: dict[int, _Prompt] = {}  # those in use longest ago first
        self._owners, self._numbers = np.zeros(0, np.int32), numbers(1)  # of the rows' prompts
        tokens, cached = prefix or Prefix((), ())
        self._prefix = _Prompt(np.array(tokens, np.int32), np.zeros(0, np.int32))
        self._prefix = self._prefix._replace(slots=self._free_slots(len(tokens)))
        for cache, rows in zip(self.caches, cached, strict=False):
            cache[1 : 1 + len(tokens)] = rows

    @classmethod
    def prefix_of(cls, model: Transformer, tokens: Sequence[int]) -> Prefix:
        decoder = cls(model, Allowed(np.zeros(0, bool)))
        slots = decoder.fill([tokens])[0].tolist()
        return Prefix(tokens, [cache[slots] for cache in decoder.caches])

    def encode(self, sources: Sequence[Sequence[int]]) -> int:
        live, first = set(self._owners.tolist()), len(self._past)
        ended = [number for number in self._prompts if number not in live]
        kept = [*ended[-_ENDED:], *(number for number in self._prompts if number in live)]
        self._prompts = {number: self._prompts[number] for number in kept}
        self._past = stacked(self._past, _table(self.fill(sources)))
        self._owners = np.append(self._owners, list(self._prompts)[-len(sources) :])
        return first

    def step(self, parents: Sequence[int], tokens: Sequence[int], count: int, full: bool) -> Step:
        chosen = np.array(parents, np.int32)
        self._owners = self._owners[chosen]
        past, slots = self._advance(chosen, self._owners)
        return self._predict(tokens, past, None, slots, count, full)

    def fill(self, sources: Sequence[Sequence[int]]) -> list[Ints]:
        """Put prompts into the cache, and give the slots of each."""
        known = [self._prefix, *self._prompts.values()]
        new = [_Prompt(np.array(one, np.int32), np.zeros(len(one), np.int32)) for one in sources]
        donors = [
            max(
                ((_common(one.tokens, other.tokens), other) for other in known + new[:at]),
                key=_first,
            )
            for at, one in enumerate(new)
        ]
        sizes = [len(one.tokens) - shared for one, (shared, _) in zip(new, donors, strict=True)]
        free = np.split(self._free_slots(sum(sizes)), np.cumsum(sizes)[:-1])
        for one, (shared, donor), own in zip(new, donors, free, strict=True):
            one.slots[:shared], one.slots[shared:] = donor.slots[:shared], own
            self._prompts[next(self._numbers)] = one
        # A layer stores all its keys before any is read, so one pass may share among its own.
        if rests := [(one, size) for one, size in zip(new, sizes, strict=True) if size]:
            tokens = [one.tokens[-size:] for one, size in rests]
            self._run(self._unwatched, tokens, [one.slots for one, _ in rests])
        return [one.slots for one in new]

    def answer(
        self, sources: Sequence[Sequence[int]], inputs: Sequence[Sequence[int]]
    ) -> tuple[Rows, Rows]:
        """What `Transformer.decode` gives for whole answers to these prompts."""
        prompts, sizes = self.fill(sources), list(map(len, inputs))
        free = np.split(self._free_slots(sum(sizes)), np.cumsum(sizes)[:-1])
        return self._run(self._model, inputs, list(map(np.append, prompts, free)))

    def _run(
        self, model: Transformer, tokens: Sequence[Sequence[int] | Ints], slots: Sequence[Ints]
    ) -> tuple[Rows, Rows]:
        """`tokens` are the last ones of the sequences that have `slots`."""
        table = _table(slots)
        lengths, sizes = (np.array(list(map(len, part)), np.int32) for part in (slots, tokens))
        columns = np.arange(table.shape[1])
        is_new = (columns >= (lengths - sizes)[:, None]) & (table > 0)  # [sequences, longest]
        starts, positions = np.cumsum([0, *sizes], dtype=np.int32), is_new.nonzero()[1]
        index = AttentionIndex(table, True, lengths, starts, positions.astype(np.int32), True)
        fed = np.concatenate(tokens, dtype=np.int32)
        return model.decode(fed, index, None, self.caches, table[is_new])

    def _held(self) -> Iterable[Ints]:
        return [one.slots for one in (self._prefix, *self._prompts.values())]


def _first(pair: tuple[int, _Prompt]) -> int:
    return pair[0]


def _common(one: Ints, other: Ints) -> int:
    size = min(len(one), len(other))
    return int(np.append(one[:size] != other[:size], True).argmax())


def _table(slots: Sequence[Ints]) -> Ints:
    lengths = np.array(list(map(len, slots)), np.int32)
    return AttentionIndex.for_sentences(lengths, np.concatenate(slots)).slots
