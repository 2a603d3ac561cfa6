"""A model on kdmt's own Transformer: rows to step, and whole pairs in one pass."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kdmt.decoding import Allowed, Decoder
from kdmt.model.backend import Floats, Reading, Sentences
from kdmt.model.causal_decoder import CausalDecoder, Prefix
from kdmt.model.decoder import CachedDecoder
from kdmt.model.ops import AttentionIndex, Rows
from kdmt.model.transformer import Transformer
from kdmt.model.vocabulary import Frame


@dataclass(frozen=True, eq=False)
class NativeBackend:
    model: Transformer
    frame: Frame

    def decoder(self, heads: Floats, allowed: Allowed) -> Decoder:
        model = replace(self.model, heads=heads.reshape(1, -1))
        if model.spec.encoder_layers:
            return CachedDecoder(model, allowed)
        return CausalDecoder(model, allowed, self._prefix)

    def read(self, heads: Floats, sources: Sentences, labels: Sentences) -> list[Reading]:
        model = replace(self.model, heads=heads.reshape(1, -1))
        states, attention = self._decode(model, sources, labels)
        keys = model.keys(states)
        step = model.ops.rank(model.logits(states), attention[0], 1, self._anything, True)
        assert step.logits is not None
        log_probs = step.logits[np.arange(len(keys)), np.concatenate(labels)] - step.log_totals
        ends = np.cumsum(list(map(len, labels)))[:-1]
        parts = (np.split(rows, ends) for rows in (keys, log_probs, step.attention))
        return [
            Reading(keys, log_probs, attention[:, : len(tokens)])
            for tokens, keys, log_probs, attention in zip(sources, *parts, strict=True)
        ]

    def each_heads_attention(self, source: Sequence[int], labels: Sequence[int]) -> Floats:
        spec, model = self.model.spec, self._each_head
        attention = model.ops.numpy(self._decode(model, [source], [labels])[1])
        return attention[..., : len(source)].reshape(-1, spec.heads, len(labels), len(source))

    def _decode(
        self, model: Transformer, sources: Sentences, labels: Sentences
    ) -> tuple[Rows, Rows]:
        inputs = [[self.frame.start, *own[:-1]] for own in labels]
        if not model.spec.encoder_layers:
            return CausalDecoder(model, self._anything, self._prefix).answer(sources, inputs)
        size = 1 + sum(map(len, (*sources, *inputs)))
        caches = [model.ops.cache(size) for _ in range(model.spec.decoder_layers)]
        return decode_pairs(model, sources, inputs, caches)[1:]

    @cached_property
    def _each_head(self) -> Transformer:
        spec = self.model.spec
        return replace(self.model, heads=np.eye(spec.decoder_layers * spec.heads, dtype=np.float32))

    @cached_property
    def _anything(self) -> Allowed:
        return Allowed(np.zeros(self.model.spec.vocab_size, bool), self.frame.ends)

    @cached_property
    def _prefix(self) -> Prefix | None:
        before = self.frame.before
        return CausalDecoder.prefix_of(self.model, before) if before else None


def decode_pairs(
    model: Transformer, sources: Sentences, inputs: Sentences, caches: list[Rows]
) -> tuple[Rows, Rows, Rows]:
    """An encoder's vectors, and what `Transformer.decode` gives for whole targets."""
    encoder, source_slots = AttentionIndex.numbered(sources, 1)
    past, slots = AttentionIndex.numbered(inputs, 1 + len(source_slots))
    vectors = model.encode(np.concatenate(sources, dtype=np.int32), encoder, caches, source_slots)
    source = replace(encoder, starts=past.starts, positions=past.positions)
    fed = np.concatenate(inputs, dtype=np.int32)
    return vectors, *model.decode(fed, replace(past, causal=True), source, caches, slots)
