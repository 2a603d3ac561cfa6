"""The config keys and tensor names that Marian and M2M100 both took from fairseq."""

from typing import Any

import numpy as np

from kdmt.model.families.tensors import ACTIVATIONS, Tensors
from kdmt.model.spec import Spec, Weight, Weights


def describe(config: dict[str, Any], vocab_size: int, pre_norm: bool) -> Spec | None:
    heads, activation = config["decoder_attention_heads"], config["activation_function"]
    if heads != config["encoder_attention_heads"] or activation not in ACTIVATIONS:
        return None
    return Spec(
        width=config["d_model"],
        heads=heads,
        head_size=config["d_model"] // heads,
        hidden_sizes=(config["encoder_ffn_dim"], config["decoder_ffn_dim"]),
        encoder_layers=config["encoder_layers"],
        decoder_layers=config["decoder_layers"],
        vocab_size=vocab_size,
        max_positions=config["max_position_embeddings"],
        pre_norm=pre_norm,
        rms_norm=False,
        norm_eps=1e-5,
        activation=ACTIVATIONS[activation],
    )


def stacks(
    config: dict[str, Any], spec: Spec, tensors: Tensors, first_position: int, periods: int
) -> Weights:
    """Everything but the head. Position p has the angles p / 10000 ** (i / periods)."""
    import torch

    positions = np.arange(spec.max_positions)[:, None] + first_position
    angles = positions / 10000 ** (np.arange(spec.width // 2) / periods)
    sinusoids = torch.from_numpy(np.hstack([np.sin(angles), np.cos(angles)])).float()
    scale = spec.width**0.5 if config.get("scale_embedding") else 1.0
    sizes = {"encoder": config["vocab_size"], "decoder": spec.vocab_size}
    depths = (spec.encoder_layers, spec.decoder_layers)
    for stack, layers, hidden in zip(sizes, depths, spec.hidden_sizes, strict=True):
        tokens = tensors.get((sizes[stack], spec.width), *embedding_names(stack))
        yield Weight(f"{stack}.tokens", "table", tokens, scale=scale)
        yield Weight(f"{stack}.positions", "table", sinusoids)
        if spec.pre_norm:
            yield tensors.norm(f"{stack}.norm", spec.width, f"model.{stack}.layer_norm")
        for index in range(layers):
            name, module = f"{stack}.{index}", f"model.{stack}.layers.{index}"
            yield from _attention(spec, tensors, f"{name}.self", f"{module}.self_attn", ["qkv"])
            if stack == "decoder":
                cross = f"{module}.encoder_attn"
                yield from _attention(spec, tensors, f"{name}.cross", cross, ["q", "kv"])
            yield tensors.norm(f"{name}.ff.norm", spec.width, f"{module}.final_layer_norm")
            yield tensors.linear(f"{name}.ff.in", (hidden, spec.width), {f"{module}.fc1": 1})
            yield tensors.linear(f"{name}.ff.out", (spec.width, hidden), {f"{module}.fc2": 1})


def embedding_names(stack: str) -> tuple[str, ...]:
    return f"model.{stack}.embed_tokens.weight", "model.shared.weight", "lm_head.weight"


def head_names(config: dict[str, Any]) -> tuple[str, ...]:
    """Some published OPUS-MT files hold an untrained `lm_head` beside the table that is tied."""
    tied = embedding_names("decoder")
    return tied if config.get("tie_word_embeddings", True) else ("lm_head.weight", *tied)


def _attention(spec: Spec, tensors: Tensors, name: str, module: str, groups: list[str]) -> Weights:
    square = (spec.width, spec.width)
    for group in groups:
        scales = {f"{module}.{p}_proj": spec.head_size**-0.5 if p == "q" else 1 for p in group}
        yield tensors.linear(f"{name}.{group}", square, scales)
    yield tensors.linear(f"{name}.out", square, {f"{module}.out_proj": 1})
    yield tensors.norm(f"{name}.norm", spec.width, f"{module}_layer_norm")
