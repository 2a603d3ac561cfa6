"""T5 1.0, T5 1.1, Flan-T5 and MADLAD-400."""

import math
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from kdmt.errors import KdmtError
from kdmt.languages.labels import closest_label, label_language
from kdmt.languages.tags import base_language, language_name
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.families.tensors import ACTIVATIONS, Tensors
from kdmt.model.spec import MAX_POSITIONS, Spec, Weight, Weights
from kdmt.model.vocabulary import Frame, Vocabulary, sentencepiece_pieces, tokenizer_pieces

if TYPE_CHECKING:
    from torch import Tensor

_LABEL = re.compile(r"<2\w+>")
_EMBEDDINGS = ("shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight")


def spec(config: dict[str, Any]) -> Spec | None:
    kind = config.get("feed_forward_proj", "relu")
    activation = "gelu_new" if kind == "gated-gelu" else kind.removeprefix("gated-")
    if activation not in ACTIVATIONS:
        return None
    return Spec(
        width=config["d_model"],
        heads=config["num_heads"],
        head_size=config["d_kv"],
        hidden_sizes=(config["d_ff"], config["d_ff"]),
        encoder_layers=config["num_layers"],
        decoder_layers=config.get("num_decoder_layers") or config["num_layers"],
        vocab_size=config["vocab_size"],
        max_positions=MAX_POSITIONS,
        pre_norm=True,
        rms_norm=True,
        norm_eps=config.get("layer_norm_epsilon", 1e-6),
        activation=ACTIVATIONS[activation],
        gated=kind.startswith("gated-"),
    )


def weights(config: dict[str, Any], spec: Spec, tensors: Tensors) -> Weights:
    table = (spec.vocab_size, spec.width)
    for stack, layers in (("encoder", spec.encoder_layers), ("decoder", spec.decoder_layers)):
        yield Weight(f"{stack}.tokens", "table", tensors.get(table, *_EMBEDDINGS))
        yield Weight(f"{stack}.distances", "table", _distances(config, spec, tensors, stack))
        yield tensors.norm(f"{stack}.norm", spec.width, f"{stack}.final_layer_norm")
        for index in range(layers):
            yield from _layer(spec, tensors, stack, index)
    scaled = config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True))
    head = tensors.get(table, "lm_head.weight", *_EMBEDDINGS)
    yield Weight("head", "linear", head, scale=spec.width**-0.5 if scaled else 1)


def _layer(spec: Spec, tensors: Tensors, stack: str, index: int) -> Weights:
    inward, outward = (spec.inner, spec.width), (spec.width, spec.inner)
    up, down = (spec.hidden_sizes[0], spec.width), (spec.width, spec.hidden_sizes[0])
    gates = ["wi_0", "wi_1"] if spec.gated else ["wi"]
    blocks: list[tuple[str, str, dict[str, tuple[tuple[int, int], Any]]]] = [
        ("self", "SelfAttention", {"qkv": (inward, "qkv"), "out": (outward, "o")}),
        ("ff", "DenseReluDense", {"in": (up, gates), "out": (down, ["wo"])}),
    ]
    if stack == "decoder":
        cross = {"q": (inward, "q"), "kv": (inward, "kv"), "out": (outward, "o")}
        blocks.insert(1, ("cross", "EncDecAttention", cross))
    for position, (block, module, linears) in enumerate(blocks):
        prefix, stored = f"{stack}.{index}.{block}", f"{stack}.block.{index}.layer.{position}"
        yield tensors.norm(f"{prefix}.norm", spec.width, f"{stored}.layer_norm")
        for name, (shape, parts) in linears.items():
            modules = {f"{stored}.{module}.{part}": 1.0 for part in parts}
            yield tensors.linear(f"{prefix}.{name}", shape, modules)


def _distances(config: dict[str, Any], spec: Spec, tensors: Tensors, stack: str) -> "Tensor":
    """The bucket table, spread out to one column for each distance."""
    import torch

    buckets = config.get("relative_attention_num_buckets", 32)
    name = f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"
    table = tensors.get((buckets, spec.heads), name)
    offset = torch.arange(-spec.max_positions, spec.max_positions)  # key - query
    if stack == "encoder":
        buckets //= 2
        first, distance = (offset > 0) * buckets, offset.abs()
    else:
        first, distance = torch.zeros_like(offset), (-offset).clamp(min=0)
    exact = buckets // 2
    widest = math.log(config.get("relative_attention_max_distance", 128) / exact)
    far = exact + (torch.log(distance.clamp(min=1) / exact) / widest * (buckets - exact)).long()
    bucket = first + torch.where(distance < exact, distance, far.clamp(max=buckets - 1))
    return table[bucket].T.contiguous()  # [heads, 2 * max_positions]


def task_prefix(checkpoint: Checkpoint, source: str, target: str) -> str:
    tasks = checkpoint.json("config.json").get("task_specific_params") or {}
    known = {
        name.removeprefix("translation_").replace("_", " "): task["prefix"]
        for name, task in tasks.items()
        if name.startswith("translation_") and "prefix" in task
    }
    pair = f"{base_language(source)} to {base_language(target)}"
    if known and pair not in known:
        raise KdmtError(f"model {checkpoint.name} translates {', '.join(known)}; not {pair}")
    return known.get(pair, f"translate {language_name(source)} to {language_name(target)}: ")


def vocabulary(checkpoint: Checkpoint, size: int, source: str, target: str) -> Vocabulary:
    if (checkpoint.folder / "tokenizer.json").is_file():
        pieces = tokenizer_pieces(checkpoint.file("tokenizer.json"))
    else:
        pieces = sentencepiece_pieces(checkpoint.file("spiece.model"))
    config = checkpoint.json("config.json")
    start, end = config.get("decoder_start_token_id") or 0, config.get("eos_token_id", 1)
    labels = {name[2:-1]: at for at, name in enumerate(pieces.names) if _LABEL.fullmatch(name)}
    if not labels:
        before = tuple(pieces.split(task_prefix(checkpoint, source, target).strip())[0])
        return Vocabulary(pieces, pieces, Frame(start, end, before, (end,)), size)
    if (label := closest_label(target, labels)) is None:
        raise KdmtError(f"model {checkpoint.name} lacks the language {target}")
    # MADLAD's input is "<2de> text", and sentencepiece puts a space before the label too.
    before = (*(at for at, name in enumerate(pieces.names) if name == "▁"), labels[label])
    pieces = replace(pieces, special={*pieces.special, *labels.values()})
    frame = Frame(start, end, before, (end,), language=label_language(label))
    return Vocabulary(pieces, pieces, frame, size)
