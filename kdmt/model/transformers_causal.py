"""Any other decoder-only model, run by transformers behind the same interface. It is slower."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from kdmt.decoding import Allowed, Decoder, Step
from kdmt.model.backend import Floats
from kdmt.model.torch_ops import rank_logits


@dataclass(frozen=True, eq=False)
class TransformersCausal:
    model: Any
    start: int

    def decoder(self, heads: Floats, allowed: Allowed) -> Decoder:
        return _Rows(self.model, torch.from_numpy(heads).to(self.model.device), allowed)

    @torch.inference_mode()
    def each_heads_attention(self, source: Sequence[int], labels: Sequence[int]) -> Floats:
        tokens = torch.tensor([[*source, self.start, *labels[:-1]]], device=self.model.device)
        out = _forward(self.model, input_ids=tokens, output_attentions=True, use_cache=False)
        if not (layers := _attentions(out)):
            return np.zeros((0, 0, len(labels), len(source)), np.float32)
        own = [layer[0, :, len(source) :, : len(source)] for layer in layers]
        return torch.stack(own).float().square().cpu().numpy()


class _Rows:
    refills = False  # transformers keeps all rows at one position

    def __init__(self, model: Any, heads: Tensor, allowed: Allowed) -> None:
        self._model, self._heads, self._allowed = model, heads, allowed

    def encode(self, sources: Sequence[Sequence[int]]) -> int:
        rows = [torch.tensor(source, device=self._model.device) for source in sources]
        self._tokens = torch.nn.utils.rnn.pad_sequence(rows, True, -1, "left")  # [rows, longest]
        self._cache: Any = None
        return 0

    @torch.inference_mode()
    def step(self, parents: Sequence[int], tokens: Sequence[int], count: int, full: bool) -> Step:
        rows, is_watched = self._tokens.new_tensor(parents), bool(self._heads.any())
        if self._tokens.shape[1] and self._cache is None:
            self._cache = getattr(self._run(0, False), "cache", None)
        if self._cache is not None:
            self._cache.reorder_cache(rows)
        self._tokens = torch.cat([self._tokens[rows], rows.new_tensor(tokens)[:, None]], 1)
        # A model that shows no cache reads everything again.
        out = self._run(0 if self._cache is None else -1, is_watched)
        attention = self._attention(out) if is_watched else torch.ones(self._tokens.shape)
        return rank_logits(out.logits[:, -1], attention, count, self._allowed, full)

    def _run(self, first: int, output_attentions: bool) -> Any:
        mask = (self._tokens >= 0).long()
        is_recurrent = not hasattr(self._model.config.get_text_config(), "num_attention_heads")
        return _forward(
            self._model,
            input_ids=self._tokens[:, first:].clamp(min=0),
            # A recurrent model has nothing to mask once the padding is behind it.
            attention_mask=None if first and is_recurrent else mask,
            position_ids=(mask.cumsum(1) - 1).clamp(min=0)[:, first:],
            cache=self._cache,
            use_cache=True,
            output_attentions=output_attentions,
        )

    def _attention(self, out: Any) -> Tensor:
        """[rows, longest], by the position in each row's own prompt."""
        attention = self._heads.new_zeros(self._tokens.shape)
        for weights, layer in zip(self._heads, _attentions(out), strict=True):
            own = weights @ layer[:, :, -1].float().square()  # [rows, keys]
            attention[:, -own.shape[1] :] += own  # a sliding window has only the last keys
        columns = torch.arange(attention.shape[1], device=attention.device)
        shifted = columns + (self._tokens < 0).sum(1, keepdim=True)
        return attention.gather(1, shifted.clamp(max=attention.shape[1] - 1))


def _forward(model: Any, output_attentions: bool, **inputs: Any) -> Any:
    """With those of the inputs that the architecture knows."""
    known = inspect.signature(model.forward).parameters
    given = {name: one for name, one in (inputs | {"logits_to_keep": 1}).items() if name in known}
    return model(**given, output_attentions=output_attentions)


def _attentions(out: Any) -> list[Tensor]:
    """[rows, heads, queries, keys] of each layer that has them, if all have as many heads."""
    layers = [one for one in getattr(out, "attentions", None) or () if one is not None]
    return (
        layers
        if len({(one.ndim, one.shape[1]) for one in layers}) == 1 and layers[0].ndim == 4
        else []
    )
