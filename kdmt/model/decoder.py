"""The rows of one search on our Transformer, over a cache that is never reordered.

Each token, source or target, owns one slot in every layer's cache. A row lists the slots of
its source and of its own ancestors, so beams share their past, and a slot that no row lists
is free again. Sentences can therefore join and leave at any step.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from kdmt.decoding import Allowed, Step
from kdmt.model.ops import AttentionIndex, Ints
from kdmt.model.transformer import Transformer

_FIRST_CAPACITY = 4096


class SlotDecoder:
    """What an encoder-decoder's rows and a decoder-only model's have in common."""

    refills = True

    def __init__(self, model: Transformer, allowed: Allowed) -> None:
        self._model, self._allowed = model, allowed
        self.caches = [model.ops.cache(_FIRST_CAPACITY) for _ in range(model.spec.decoder_layers)]
        self._past = np.zeros((0, 1), np.int32)  # [rows, longest] slots

    def _advance(self, parents: Ints, owners: Ints) -> tuple[AttentionIndex, Ints]:
        """Give each row a new slot. `owners` tell the rows' sentences apart, and are not 0."""
        self._past = self._past[parents]
        slots, positions = self._free_slots(len(parents)), lengths_of(self._past)
        self._past = resized(self._past, positions.max() + 1)
        self._past[np.arange(len(parents)), positions] = slots
        starts = np.flatnonzero(np.diff(owners, prepend=0, append=0)).astype(np.int32)
        return AttentionIndex(
            self._past, False, positions[starts[:-1]] + 1, starts, positions
        ), slots

    def _predict(
        self,
        tokens: Sequence[int],
        past: AttentionIndex,
        source: AttentionIndex | None,
        slots: Ints,
        count: int,
        full: bool,
    ) -> Step:
        model, fed = self._model, np.array(tokens, np.int32)
        states, attention = model.decode(fed, past, source, self.caches, slots)
        keys = model.keys(states) if full else None
        step = model.ops.rank(model.logits(states), attention[0], count, self._allowed, full)
        return replace(step, states=keys)

    def _held(self) -> Iterable[Ints]:
        """The slots that are in use besides the rows' past."""
        raise NotImplementedError

    def _free_slots(self, count: int) -> Ints:
        """The lowest free slots, which keeps the memory that is touched small."""
        capacity = len(self.caches[0])
        free = np.ones(capacity + count, bool)
        free[0] = False
        for taken in (self._past, *self._held()):
            free[taken] = False
        slots = np.flatnonzero(free)[:count].astype(np.int32)
        if slots.max(initial=0) >= capacity:
            for layer, old in enumerate(self.caches):
                self.caches[layer] = self._model.ops.cache(2 * (capacity + count))
                self.caches[layer][:capacity] = old
        return slots


class CachedDecoder(SlotDecoder):
    """Of an encoder-decoder."""

    def __init__(self, model: Transformer, allowed: Allowed) -> None:
        super().__init__(model, allowed)
        self._source = np.zeros((0, 1), np.int32)  # [rows, longest source] slots

    def encode(self, sources: Sequence[Sequence[int]]) -> int:
        lengths = np.array([len(source) for source in sources], np.int32)
        slots = self._free_slots(int(lengths.sum()))
        index = AttentionIndex.for_sentences(lengths, slots)
        self._model.encode(np.concatenate(sources, dtype=np.int32), index, self.caches, slots)

        first = len(self._source)
        self._source = stacked(self._source, index.slots)
        self._past = stacked(self._past, np.zeros((len(sources), 1), np.int32))
        return first

    def step(self, parents: Sequence[int], tokens: Sequence[int], count: int, full: bool) -> Step:
        chosen = np.array(parents, np.int32)
        self._source = self._source[chosen]
        past, slots = self._advance(chosen, self._source[:, 0])
        lengths = lengths_of(self._source[past.starts[:-1]])
        self._source = resized(self._source, lengths.max())
        source = replace(past, slots=self._source[past.starts[:-1]], shared=True, lengths=lengths)
        return self._predict(tokens, past, source, slots, count, full)

    def _held(self) -> Iterable[Ints]:
        return [self._source]


def lengths_of(table: Ints) -> Ints:
    return (table > 0).sum(1, dtype=np.int32)


def resized(table: Ints, width: int) -> Ints:
    wider = np.zeros((len(table), width), np.int32)
    wider[:, : table.shape[1]] = table[:, :width]
    return wider


def stacked(upper: Ints, lower: Ints) -> Ints:
    width = max(upper.shape[1], lower.shape[1])
    return np.concatenate([resized(upper, width), resized(lower, width)])
