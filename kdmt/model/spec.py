"""One description for every supported Transformer, and its weights under one set of names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from torch import Tensor

Activation = Literal["relu", "gelu", "gelu_tanh", "silu"]
MAX_POSITIONS = 1024  # tokens in one sequence, for models with no limit of their own
MAX_PROMPT_POSITIONS = 2048  # of a decoder-only model: a prompt and its answer


@dataclass(frozen=True, slots=True)
class Spec:
    width: int
    heads: int
    head_size: int
    hidden_sizes: tuple[int, int]  # feed-forward, of the encoder and the decoder
    encoder_layers: int  # 0 in a decoder-only model
    decoder_layers: int
    vocab_size: int  # of the target
    max_positions: int
    pre_norm: bool  # normalise before each block and after each stack, else after each block
    rms_norm: bool
    norm_eps: float
    activation: Activation
    gated: bool = False
    groups: int = 1  # query heads that share one head of keys and values

    @property
    def inner(self) -> int:
        return self.heads * self.head_size

    @property
    def kv_inner(self) -> int:
        return self.inner // self.groups


@dataclass(frozen=True, slots=True)
class Weight:
    """A parameter, with the constant scales of its family folded in.

    With `{stack}` as `encoder` or `decoder` and `{layer}` as `{stack}.{index}`, the names are:

    - tables: `{stack}.tokens`, and one of `{stack}.positions`, `{stack}.distances`
      ([heads, 2 * max_positions], the attention bias at key - query + max_positions) and
      `decoder.rotary` ([max_positions, head_size], cosines and then sines); with the last,
      perhaps `{layer}.self.qk_norm` ([2, head_size], the gains of queries and of keys)
    - linear: `{layer}.self.qkv`, `.self.out`, `.cross.q`, `.cross.kv`, `.cross.out`,
      `.ff.in` (gate first, if gated), `.ff.out`, and `head`
    - norms: `{layer}.self.norm`, `.cross.norm`, `.ff.norm`, and `{stack}.norm` if pre_norm
    """

    name: str
    kind: Literal["table", "linear", "norm"]
    weight: "Tensor"  # [out, in] if linear
    bias: "Tensor | None" = None
    scale: float = 1.0  # not yet folded in: training cannot afford to copy a table at every step

    def folded(self) -> "Weight":
        return self if self.scale == 1 else replace(self, weight=self.weight * self.scale, scale=1)


Weights = Iterator[Weight]
