"""A transformers model's parameters, run on kdmt's own Transformer where it can describe them."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from kdmt.model.backend import Sentences
from kdmt.model.families import FAMILIES
from kdmt.model.families.tensors import Tensors
from kdmt.model.native_backend import decode_pairs
from kdmt.model.transformer import Transformer
from kdmt.training.network.dropout import Dropouts
from kdmt.training.network.ops import TrainingOps


class Network(torch.nn.Module):
    def __init__(self, model: Any, dtype: torch.dtype, dropout: float | None = None) -> None:
        super().__init__()
        self.model, self.dtype, self._config = model, dtype, model.config.to_dict()
        self._dropouts = Dropouts.of(self._config, dropout)
        self._family = FAMILIES.get(model.config.model_type)
        self._spec = self._family and self._family.spec(self._config)
        for module in model.modules():
            if "Sinusoidal" in type(module).__name__:  # transformers leaves Marian's trainable
                module.requires_grad_(False)
        if dropout is not None:
            for module in model.modules():
                if isinstance(module, torch.nn.Dropout):
                    module.p = dropout

    def clear_gradients(self) -> None:
        """Tables get sparse gradients, which must add up in dense ones."""
        tables = {self.model.get_output_embeddings().weight}
        tables |= {m.weight for m in self.model.modules() if isinstance(m, torch.nn.Embedding)}
        for tensor in self.model.parameters():
            if tensor not in tables or not tensor.requires_grad:
                tensor.grad = None
            else:
                tensor.grad = (
                    torch.zeros_like(tensor) if tensor.grad is None else tensor.grad.zero_()
                )

    def forward(self, sources: Sentences, inputs: Sentences) -> tuple[Tensor, Tensor]:
        """Logits [input tokens, vocab] and the encoder's vectors [source tokens, width]."""
        if not (self._family and self._spec):
            return self.by_transformers(sources, inputs)
        tensors = Tensors(self.model.name_or_path, self._tensors(), as_given=True)
        weights = self._family.weights(self._config, self._spec, tensors)
        drop = self._dropouts if self.training else Dropouts()
        ops: Any = TrainingOps(self._spec, weights, self.dtype, drop)
        caches: list[Any] = [{} for _ in range(self._spec.decoder_layers)]
        transformer = Transformer(self._spec, ops)
        vectors, states, _ = decode_pairs(transformer, sources, inputs, caches)
        return transformer.logits(states), vectors

    def _tensors(self) -> dict[str, Tensor]:
        """By their names in a checkpoint, with LoRA merged in."""
        tensors = dict(self.model.named_parameters(remove_duplicate=False))
        for name, module in self.model.named_modules():
            if hasattr(module, "lora_A"):
                tensors[f"{name}.weight"] = module.weight + module.get_delta_weight("default")
                if module.bias is not None:
                    tensors[f"{name}.bias"] = module.bias
        return tensors | dict(self.model.named_buffers())

    def by_transformers(self, sources: Sentences, inputs: Sentences) -> tuple[Tensor, Tensor]:
        device = self.model.device
        encoder_input, decoder_input = (
            pad_sequence(list(map(torch.tensor, side)), True, -1).to(device)
            for side in (sources, inputs)
        )
        with torch.autocast(device.type, self.dtype, self.dtype != torch.float32):
            out = self.model(
                input_ids=encoder_input.clamp(min=0),
                attention_mask=(encoder_input >= 0).long(),
                decoder_input_ids=decoder_input.clamp(min=0),
                decoder_attention_mask=(decoder_input >= 0).long(),
                use_cache=False,
            )
        return out.logits[decoder_input >= 0], out.encoder_last_hidden_state[encoder_input >= 0]
