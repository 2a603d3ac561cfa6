"""M2M100, and NLLB, which shares its architecture."""

from typing import Any

from kdmt.errors import KdmtError, require_extra
from kdmt.languages.labels import closest_label, label_language
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.families import fairseq
from kdmt.model.families.tensors import Tensors
from kdmt.model.spec import Spec, Weight, Weights
from kdmt.model.vocabulary import Frame, Vocabulary, sentencepiece_pieces, tokenizer_pieces


def spec(config: dict[str, Any]) -> Spec | None:
    return fairseq.describe(config, config["vocab_size"], pre_norm=True)


def weights(config: dict[str, Any], spec: Spec, tensors: Tensors) -> Weights:
    first = config["pad_token_id"] + 1
    yield from fairseq.stacks(config, spec, tensors, first, periods=spec.width // 2 - 1)
    names = fairseq.head_names(config)
    yield Weight("head", "linear", tensors.get((spec.vocab_size, spec.width), *names))


def vocabulary(checkpoint: Checkpoint, size: int, source: str, target: str) -> Vocabulary:
    if ids := checkpoint.json("vocab.json"):
        require_extra("models", "transformers")
        from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES

        kind = checkpoint.json("tokenizer_config.json").get("language_codes", "m2m100")
        labels = {code: len(ids) + at for at, code in enumerate(FAIRSEQ_LANGUAGE_CODES[kind])}
        pieces = sentencepiece_pieces(checkpoint.file("sentencepiece.bpe.model"), ids)
    else:
        pieces = tokenizer_pieces(checkpoint.file("tokenizer.json"))
        labels = {pieces.names[token]: token for token in sorted(pieces.special)}

    def label(language: str) -> str:
        if (name := closest_label(language, labels)) is None:
            raise KdmtError(f"model {checkpoint.name} lacks the language {language}")
        return name

    config = checkpoint.json("config.json")
    start, end = config["decoder_start_token_id"], config["eos_token_id"]
    read, written = label(source), label(target)
    frame = Frame(start, end, (labels[read],), (end,), (labels[written],), label_language(written))
    return Vocabulary(pieces, pieces, frame, size)
