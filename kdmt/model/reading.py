"""Whole sentence pairs through the Transformer in one pass, for the decoder's states."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kdmt.model.ops import AttentionIndex
from kdmt.model.transformer import Transformer

Sentences = Sequence[Sequence[int]]


class Reading(NamedTuple):
    keys: NDArray[np.float32]  # [labels, width] as `Step.states`
    log_probs: NDArray[np.float32]  # [labels]
    attention: NDArray[np.float32]  # [labels, source] unnormalised


def read_pairs(
    model: Transformer, start: int, sources: Sentences, labels: Sentences
) -> list[Reading]:
    ops, inputs = model.ops, [[start, *own[:-1]] for own in labels]
    encoder, source_slots = AttentionIndex.numbered(sources, 1)
    decoder, slots = AttentionIndex.numbered(inputs, 1 + len(source_slots))
    caches = [ops.cache(slots[-1] + 1) for _ in range(model.spec.decoder_layers)]
    model.encode(np.concatenate(sources, dtype=np.int32), encoder, caches, source_slots)
    source = replace(encoder, starts=decoder.starts, positions=decoder.positions)
    fed = np.concatenate(inputs, dtype=np.int32)
    states, attention = model.decode(fed, decoder.causal(), source, caches, slots)
    keys, banned = model.keys(states), np.zeros(model.spec.vocab_size, bool)
    step = ops.rank(model.logits(states), attention, 1, banned, True)
    assert step.logits is not None
    log_probs = step.logits[np.arange(len(fed)), np.concatenate(labels)] - step.log_totals
    parts = (np.split(rows, decoder.starts[1:-1]) for rows in (keys, log_probs, step.attention))
    return [
        Reading(keys, log_probs, attention[:, : len(tokens)])
        for tokens, keys, log_probs, attention in zip(sources, *parts, strict=True)
    ]
