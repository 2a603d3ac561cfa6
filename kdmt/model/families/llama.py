"""Decoder-only models in the style of Llama: Mistral, Qwen 2 and 3, EuroLLM, Tower, SmolLM."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from kdmt.model.families.tensors import ACTIVATIONS, Tensors
from kdmt.model.spec import MAX_PROMPT_POSITIONS, Spec, Weight, Weights

MODEL_TYPES = ("llama", "mistral", "qwen2", "qwen3")


def spec(config: dict[str, Any]) -> Spec | None:
    rope, activation = _rope(config), config.get("hidden_act", "silu")
    positions = min(config["max_position_embeddings"], MAX_PROMPT_POSITIONS)
    window = config.get("use_sliding_window", True) and config.get("sliding_window")
    if (
        "quantization_config" in config
        or activation not in ACTIVATIONS
        or (window and window < positions)
        or rope.get("rope_type", rope.get("type", "default")) not in ("default", "llama3")
        or rope.get("partial_rotary_factor", 1) != 1
    ):
        return None
    heads, hidden = config["num_attention_heads"], config["intermediate_size"]
    return Spec(
        width=config["hidden_size"],
        heads=heads,
        head_size=config.get("head_dim") or config["hidden_size"] // heads,
        hidden_sizes=(hidden, hidden),
        encoder_layers=0,
        decoder_layers=config["num_hidden_layers"],
        vocab_size=config["vocab_size"],
        max_positions=positions,
        pre_norm=True,
        rms_norm=True,
        norm_eps=config.get("rms_norm_eps", 1e-6),
        activation=ACTIVATIONS[activation],
        gated=True,
        groups=heads // (config.get("num_key_value_heads") or heads),
    )


def weights(config: dict[str, Any], spec: Spec, tensors: Tensors) -> Weights:
    import torch

    shape, table = (spec.vocab_size, spec.width), "model.embed_tokens.weight"
    yield Weight("decoder.tokens", "table", tensors.get(shape, table, "lm_head.weight"))
    angles = np.arange(spec.max_positions)[:, None] * _frequencies(config, spec)
    rotary = torch.from_numpy(np.hstack([np.cos(angles), np.sin(angles)])).float()
    yield Weight("decoder.rotary", "table", rotary)
    for index in range(spec.decoder_layers):
        name, module = f"decoder.{index}", f"model.layers.{index}"
        yield tensors.norm(f"{name}.self.norm", spec.width, f"{module}.input_layernorm")
        yield from _attention(spec, tensors, f"{name}.self", f"{module}.self_attn")
        yield tensors.norm(f"{name}.ff.norm", spec.width, f"{module}.post_attention_layernorm")
        up = spec.hidden_sizes[1], spec.width
        gates = {f"{module}.mlp.{part}_proj": 1.0 for part in ("gate", "up")}
        yield tensors.linear(f"{name}.ff.in", up, gates)
        yield tensors.linear(f"{name}.ff.out", (up[1], up[0]), {f"{module}.mlp.down_proj": 1})
    yield tensors.norm("decoder.norm", spec.width, "model.norm")
    names = [table] * config.get("tie_word_embeddings", False) + ["lm_head.weight"]
    yield Weight("head", "linear", tensors.get(shape, *names))


def _attention(spec: Spec, tensors: Tensors, name: str, module: str) -> Weights:
    import torch

    scale = spec.head_size**-0.5
    if f"{module}.q_norm.weight" in tensors:  # it would undo a scale in the projection
        q, k = (tensors.get((spec.head_size,), f"{module}.{p}_norm.weight") for p in "qk")
        yield Weight(f"{name}.qk_norm", "table", torch.stack([q * scale, k]))
        scale = 1
    query = tensors.linear(f"{name}.qkv", (spec.inner, spec.width), {f"{module}.q_proj": scale})
    rest = tensors.linear("", (spec.kv_inner, spec.width), {f"{module}.{p}_proj": 1 for p in "kv"})
    bias = None if query.bias is None or rest.bias is None else torch.cat([query.bias, rest.bias])
    yield replace(query, weight=torch.cat([query.weight, rest.weight]), bias=bias)
    yield tensors.linear(f"{name}.out", (spec.width, spec.inner), {f"{module}.o_proj": 1})


def _rope(config: dict[str, Any]) -> dict[str, Any]:
    """transformers 5 saves in `rope_parameters` what 4 saved in two other keys."""
    settings = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return {"rope_theta": config.get("rope_theta", 10_000), **settings}


def _frequencies(config: dict[str, Any], spec: Spec) -> np.ndarray:
    rope = _rope(config)
    frequencies = rope["rope_theta"] ** -(np.arange(0, spec.head_size, 2) / spec.head_size)
    if "low_freq_factor" not in rope:
        return frequencies
    # Llama 3 slows down those that turn only a few times in its first context length.
    turns = frequencies * rope["original_max_position_embeddings"] / (2 * math.pi)
    bounds = rope["low_freq_factor"], rope["high_freq_factor"]
    return frequencies * np.interp(turns, bounds, (1 / rope["factor"], 1))
