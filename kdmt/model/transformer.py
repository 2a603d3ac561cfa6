"""The forward pass of an encoder-decoder or a decoder alone, over either set of operations."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kdmt.model.ops import AttentionIndex, Ints, Ops, Rows
from kdmt.model.spec import Spec


@dataclass(frozen=True, eq=False)
class Transformer:
    spec: Spec
    ops: Ops
    # [views, layers * heads] what each of the decoder's heads counts in each sum of its attention
    heads: NDArray[np.float32] | None = None

    def encode(self, tokens: Ints, index: AttentionIndex, caches: list[Rows], slots: Ints) -> Rows:
        """Encode whole sentences, and store what each decoder layer needs of them in `slots`."""
        ops = self.ops
        x = ops.embed("encoder", tokens, index.positions)  # [tokens, width]
        plan = ops.plan(index, "encoder")
        for layer in range(self.spec.encoder_layers):
            block = f"encoder.{layer}.self"
            # The slots are still free in every layer, so the first one serves as scratch.
            qkv = self._stored(x, block, caches[0], slots, index)
            x = self._project_out(x, ops.attend(qkv, caches[0], plan, None), block)
            x = self._feed_forward(x, f"encoder.{layer}.ff")
        if self.spec.pre_norm:
            x = ops.norm(x, "encoder.norm")
        for layer, cache in enumerate(caches):
            ops.write_kv(cache, slots, ops.linear(x, f"decoder.{layer}.cross.kv"))
        return x

    def decode(
        self,
        tokens: Ints,
        past: AttentionIndex,
        source: AttentionIndex | None,  # None where the source is a prompt, and so part of `past`
        caches: list[Rows],
        slots: Ints,
    ) -> tuple[Rows, Rows]:
        """States before the last feed-forward block, and attention [views, rows, longest]."""
        ops, longest = self.ops, (source or past).slots.shape[1]
        x = ops.embed("decoder", tokens, past.positions)  # [rows, width]
        attention = None if self.heads is None else ops.zeros(len(self.heads), len(x), longest)
        self_plan, cross_plan = ops.plan(past, "decoder"), source and ops.plan(source, None)
        for layer, cache in enumerate(caches):
            if layer:
                x = self._feed_forward(x, f"decoder.{layer - 1}.ff")
            watch = (self._watched[layer], attention) if layer in self._watched else None
            block = f"decoder.{layer}.self"
            qkv = self._stored(x, block, cache, slots, past)
            mixed = ops.attend(qkv, cache, self_plan, None if source else watch)
            x = self._project_out(x, mixed, block)
            if source:
                block = f"decoder.{layer}.cross"
                mixed = ops.attend(self._project_in(x, block, "q"), cache, cross_plan, watch)
                x = self._project_out(x, mixed, block)
        return x, attention

    def logits(self, states: Rows) -> Rows:
        """[rows, vocab]. May overwrite `states`."""
        x = self._feed_forward(states, f"decoder.{self.spec.decoder_layers - 1}.ff")
        return self.ops.linear(x, "head", norm="decoder.norm" if self.spec.pre_norm else None)

    def keys(self, states: Rows) -> NDArray[np.float32]:
        """For nearest-neighbour search, which does better here than after the last block."""
        norm = f"decoder.{self.spec.decoder_layers - 1}.ff.norm"
        return self.ops.numpy(self.ops.norm(states, norm))

    @cached_property
    def _watched(self) -> dict[int, Any]:
        """The head weights of the layers that have any."""
        layers = [] if self.heads is None else np.split(self.heads, self.spec.decoder_layers, 1)
        return {at: self.ops.head_weights(own) for at, own in enumerate(layers) if own.any()}

    def _stored(self, x: Rows, block: str, cache: Rows, slots: Ints, index: AttentionIndex) -> Rows:
        """Queries, keys and values [rows, inner + 2 * kv_inner], the last two also in the cache."""
        qkv = self._project_in(x, block, "qkv")
        if not self.spec.encoder_layers:
            self.ops.rotate(qkv, block, index.positions)
        self.ops.write_kv(cache, slots, qkv)
        return qkv

    def _feed_forward(self, x: Rows, block: str) -> Rows:
        return self._project_out(x, self._project_in(x, block, "in"), block, activate=True)

    def _project_in(self, x: Rows, block: str, part: str) -> Rows:
        norm = f"{block}.norm" if self.spec.pre_norm else None
        return self.ops.linear(x, f"{block}.{part}", norm=norm)

    def _project_out(self, x: Rows, inner: Rows, block: str, **options: Any) -> Rows:
        x = self.ops.linear(inner, f"{block}.out", add_to=x, **options)
        return x if self.spec.pre_norm else self.ops.norm(x, f"{block}.norm")
