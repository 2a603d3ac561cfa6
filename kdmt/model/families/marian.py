"""Marian, the architecture of OPUS-MT."""

from typing import Any

from kdmt.errors import KdmtError
from kdmt.languages.labels import closest_label, is_same_language, label_language
from kdmt.languages.tags import base_language, find_language
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.families import fairseq
from kdmt.model.families.tensors import Tensors
from kdmt.model.spec import Spec, Weight, Weights
from kdmt.model.vocabulary import Frame, Vocabulary, sentencepiece_pieces

# Marian has no padding. The row that conversion adds for it is zeros, and a logit of 0 is often
# among the highest, so it must stay out of the softmax.
PAD_BIAS = -100.0
_SERBO_CROATIAN = ("bs", "hr", "sr")


def spec(config: dict[str, Any]) -> Spec | None:
    shared = config.get("share_encoder_decoder_embeddings", True)
    size = config["vocab_size"] if shared else config["decoder_vocab_size"]
    return fairseq.describe(config, size, pre_norm=False)


def weights(config: dict[str, Any], spec: Spec, tensors: Tensors) -> Weights:
    yield from fairseq.stacks(config, spec, tensors, first_position=0, periods=spec.width // 2)
    head = tensors.get((spec.vocab_size, spec.width), *fairseq.head_names(config))
    bias = head.new_zeros(spec.vocab_size)
    bias[config["pad_token_id"]] = PAD_BIAS
    if "final_logits_bias" in tensors:
        bias += tensors.get((1, spec.vocab_size), "final_logits_bias")[0]
    yield Weight("head", "linear", head, bias)


def vocabulary(checkpoint: Checkpoint, size: int, source: str, target: str) -> Vocabulary:
    config, settings = checkpoint.json("config.json"), checkpoint.json("tokenizer_config.json")
    source_ids = target_ids = checkpoint.json(checkpoint.file("vocab.json").name)
    if settings.get("separate_vocabs"):
        target_ids = checkpoint.json(checkpoint.file("target_vocab.json").name)

    labels = {name[2:-2]: name for name in source_ids if name[:2] == ">>" and name[-2:] == "<<"}
    label = closest_label(target, labels)
    # A model with labels and a single target language lists that language's variants.
    writes = label or _covers(settings.get("target_lang"), target, default=not labels)
    if not writes or not _covers(settings.get("source_lang"), source, default=True):
        pair = f"{settings.get('source_lang')} to {settings.get('target_lang')}"
        raise KdmtError(f"model {checkpoint.name} translates {pair}; not {source} to {target}")

    before = (source_ids[labels[label]],) if label else ()
    end = config["eos_token_id"]
    language = label_language(label) if label else base_language(target)
    return Vocabulary(
        sentencepiece_pieces(checkpoint.file("source.spm"), source_ids, labels.values()),
        sentencepiece_pieces(checkpoint.file("target.spm"), target_ids, labels.values()),
        Frame(config["decoder_start_token_id"], end, before, (end,), language=language),
        size,
    )


def _covers(declared: str | None, language: str, default: bool) -> bool:
    """Whether `fr` or `fr+es` includes a language. A group such as `ROMANCE` gives `default`."""
    parts = (declared or "").split("+")
    parts += _SERBO_CROATIAN * bool({"sh", "hbs"} & set(parts))
    tags = [find_language(part) for part in parts]
    if any(tag and is_same_language(tag, language) for tag in tags):
        return True
    # Groups of languages (`roa`, `mul`) have three-letter codes only.
    return default and not all(tag and len(base_language(tag)) == 2 for tag in tags)
