"""The encoder-decoder's forward pass, over either set of operations."""

from dataclasses import dataclass
from typing import Any

from kdmt.model.ops import Ints, Ops, Reach, Rows
from kdmt.model.spec import Spec


@dataclass(frozen=True, slots=True)
class Transformer:
    spec: Spec
    ops: Ops

    def encode(self, tokens: Ints, reach: Reach, caches: list[Rows], slots: Ints) -> Rows:
        """Encode whole sentences, and store what each decoder layer needs of them in `slots`."""
        ops = self.ops
        x = ops.embed("encoder", tokens, reach.positions)  # [tokens, width]
        plan = ops.plan(reach, "encoder")
        for index in range(self.spec.encoder_layers):
            # The slots are still free in every layer, so the first one serves as scratch.
            x = self._self_attention(x, f"encoder.{index}.self", caches[0], slots, plan)
            x = self._feed_forward(x, f"encoder.{index}.ff")
        if self.spec.pre_norm:
            x = ops.norm(x, "encoder.norm")
        for index, cache in enumerate(caches):
            ops.remember(cache, slots, ops.linear(x, f"decoder.{index}.cross.kv"))
        return x

    def decode(
        self, tokens: Ints, past: Reach, source: Reach, caches: list[Rows], slots: Ints
    ) -> tuple[Rows, Rows]:
        """One step: logits [rows, vocab], and attention on the source [rows, longest]."""
        ops = self.ops
        x = ops.embed("decoder", tokens, past.positions)  # [rows, width]
        focus = ops.zeros(len(tokens), source.slots.shape[1])
        own, cross = ops.plan(past, "decoder"), ops.plan(source, None)
        for index, cache in enumerate(caches):
            x = self._self_attention(x, f"decoder.{index}.self", cache, slots, own)
            block = f"decoder.{index}.cross"
            # The lowest layers look at the word just written, not at the one to come.
            aligned = focus if index >= len(caches) // 3 else None
            mixed = ops.attend(self._enter(x, block, "q"), cache, cross, aligned)
            x = self._feed_forward(self._leave(x, mixed, block), f"decoder.{index}.ff")
        return ops.linear(x, "head", norm="decoder.norm" if self.spec.pre_norm else None), focus

    def _self_attention(self, x: Rows, block: str, cache: Rows, slots: Ints, plan: Any) -> Rows:
        qkv = self._enter(x, block, "qkv")  # [rows, 3 * inner]
        self.ops.remember(cache, slots, qkv)
        return self._leave(x, self.ops.attend(qkv, cache, plan), block)

    def _feed_forward(self, x: Rows, block: str) -> Rows:
        return self._leave(x, self._enter(x, block, "in"), block, activate=True)

    def _enter(self, x: Rows, block: str, part: str) -> Rows:
        norm = f"{block}.norm" if self.spec.pre_norm else None
        return self.ops.linear(x, f"{block}.{part}", norm=norm)

    def _leave(self, x: Rows, inner: Rows, block: str, **options: Any) -> Rows:
        x = self.ops.linear(inner, f"{block}.out", add_to=x, **options)
        return x if self.spec.pre_norm else self.ops.norm(x, f"{block}.norm")
