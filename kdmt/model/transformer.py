"""The encoder-decoder's forward pass, over either set of operations."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kdmt.model.ops import AttentionIndex, Ints, Ops, Rows
from kdmt.model.spec import Spec


@dataclass(frozen=True, slots=True)
class Transformer:
    spec: Spec
    ops: Ops

    def encode(self, tokens: Ints, index: AttentionIndex, caches: list[Rows], slots: Ints) -> Rows:
        """Encode whole sentences, and store what each decoder layer needs of them in `slots`."""
        ops = self.ops
        x = ops.embed("encoder", tokens, index.positions)  # [tokens, width]
        plan = ops.plan(index, "encoder")
        for layer in range(self.spec.encoder_layers):
            # The slots are still free in every layer, so the first one serves as scratch.
            x = self._self_attention(x, f"encoder.{layer}.self", caches[0], slots, plan)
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
        source: AttentionIndex,
        caches: list[Rows],
        slots: Ints,
    ) -> tuple[Rows, Rows]:
        """States before the last feed-forward block, and source attention [rows, longest]."""
        ops = self.ops
        x = ops.embed("decoder", tokens, past.positions)  # [rows, width]
        cross_attention = ops.zeros(len(tokens), source.slots.shape[1])
        self_plan, cross_plan = ops.plan(past, "decoder"), ops.plan(source, None)
        for layer, cache in enumerate(caches):
            if layer:
                x = self._feed_forward(x, f"decoder.{layer - 1}.ff")
            x = self._self_attention(x, f"decoder.{layer}.self", cache, slots, self_plan)
            block = f"decoder.{layer}.cross"
            # The lowest layers look at the word just written, not at the one to come.
            collected = cross_attention if layer >= len(caches) // 3 else None
            mixed = ops.attend(self._project_in(x, block, "q"), cache, cross_plan, collected)
            x = self._project_out(x, mixed, block)
        return x, cross_attention

    def logits(self, states: Rows) -> Rows:
        """[rows, vocab]. May overwrite `states`."""
        x = self._feed_forward(states, f"decoder.{self.spec.decoder_layers - 1}.ff")
        return self.ops.linear(x, "head", norm="decoder.norm" if self.spec.pre_norm else None)

    def keys(self, states: Rows) -> NDArray[np.float32]:
        """For nearest-neighbour search, which does better here than after the last block."""
        norm = f"decoder.{self.spec.decoder_layers - 1}.ff.norm"
        return self.ops.numpy(self.ops.norm(states, norm))

    def _self_attention(self, x: Rows, block: str, cache: Rows, slots: Ints, plan: Any) -> Rows:
        qkv = self._project_in(x, block, "qkv")  # [rows, 3 * inner]
        self.ops.write_kv(cache, slots, qkv)
        return self._project_out(x, self.ops.attend(qkv, cache, plan), block)

    def _feed_forward(self, x: Rows, block: str) -> Rows:
        return self._project_out(x, self._project_in(x, block, "in"), block, activate=True)

    def _project_in(self, x: Rows, block: str, part: str) -> Rows:
        norm = f"{block}.norm" if self.spec.pre_norm else None
        return self.ops.linear(x, f"{block}.{part}", norm=norm)

    def _project_out(self, x: Rows, inner: Rows, block: str, **options: Any) -> Rows:
        x = self.ops.linear(inner, f"{block}.out", add_to=x, **options)
        return x if self.spec.pre_norm else self.ops.norm(x, f"{block}.norm")
