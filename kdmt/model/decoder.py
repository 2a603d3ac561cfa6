"""The rows of one search on our Transformer, over a cache that is never reordered.

Each token, source or target, owns one slot in every layer's cache. A row lists the slots of
its source and of its own ancestors, so beams share their past, and a slot that no row lists
is free again. Sentences can therefore join and leave at any step.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from kdmt.decoding import Step
from kdmt.model.ops import AttentionIndex, Ints
from kdmt.model.transformer import Transformer

_FIRST_CAPACITY = 4096


class CachedDecoder:
    refills = True

    def __init__(self, model: Transformer, banned: NDArray[np.bool_]) -> None:
        self._model, self._banned = model, banned
        self._caches = [model.ops.cache(_FIRST_CAPACITY) for _ in range(model.spec.decoder_layers)]
        self._source = np.zeros((0, 1), np.int32)  # [rows, longest source] slots
        self._past = np.zeros((0, 1), np.int32)  # [rows, longest target] slots

    def encode(self, sources: Sequence[Sequence[int]]) -> int:
        lengths = np.array([len(source) for source in sources], np.int32)
        slots = self._free_slots(int(lengths.sum()))
        index = AttentionIndex.for_sentences(lengths, slots)
        self._model.encode(np.concatenate(sources, dtype=np.int32), index, self._caches, slots)

        first = len(self._source)
        self._source = _stacked(self._source, index.slots)
        self._past = _stacked(self._past, np.zeros((len(sources), 1), np.int32))
        return first

    def step(self, parents: Sequence[int], tokens: Sequence[int], count: int, full: bool) -> Step:
        chosen = np.array(parents)
        self._source, self._past = self._source[chosen], self._past[chosen]
        slots = self._free_slots(len(chosen))
        positions = _lengths(self._past)
        self._past = _resized(self._past, positions.max() + 1)
        self._past[np.arange(len(chosen)), positions] = slots

        starts = np.flatnonzero(np.diff(self._source[:, 0], prepend=0, append=0)).astype(np.int32)
        lengths = _lengths(self._source[starts[:-1]])
        self._source = _resized(self._source, lengths.max())
        source = AttentionIndex(self._source[starts[:-1]], True, lengths, starts, positions)
        past = AttentionIndex(self._past, False, positions[starts[:-1]] + 1, starts, positions)

        fed = np.array(tokens, np.int32)
        model = self._model
        states, cross_attention = model.decode(fed, past, source, self._caches, slots)
        keys = model.keys(states) if full else None
        step = model.ops.rank(model.logits(states), cross_attention, count, self._banned, full)
        return replace(step, states=keys)

    def _free_slots(self, count: int) -> Ints:
        """The lowest free slots, which keeps the memory that is touched small."""
        capacity = len(self._caches[0])
        free = np.ones(capacity + count, bool)
        free[0] = free[self._source] = free[self._past] = False
        slots = np.flatnonzero(free)[:count].astype(np.int32)
        if slots[-1] >= capacity:
            for layer, old in enumerate(self._caches):
                self._caches[layer] = self._model.ops.cache(2 * (capacity + count))
                self._caches[layer][:capacity] = old
        return slots


def _lengths(table: Ints) -> Ints:
    return (table > 0).sum(1, dtype=np.int32)


def _resized(table: Ints, width: int) -> Ints:
    resized = np.zeros((len(table), width), np.int32)
    resized[:, : table.shape[1]] = table[:, :width]
    return resized


def _stacked(upper: Ints, lower: Ints) -> Ints:
    width = max(upper.shape[1], lower.shape[1])
    return np.concatenate([_resized(upper, width), _resized(lower, width)])
