"""Initial weights: a pretrained model, random ones, or an encoder joined to a decoder.

Each function leaves its tokenizer's files in a folder, and returns a transformers model.
"""

import io
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import transformers

from kdmt.errors import KdmtError
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.transformers_backend import DECODER_TOKENIZER, load_pretrained
from kdmt.training.data.cleaning import Pair


@dataclass(frozen=True, slots=True)
class Hyperparameters:
    """The defaults for one kind of initialisation."""

    learning_rate: float  # AdamW's highest
    relative: bool  # whether that is a share of each tensor's size
    smoothing: float
    epochs: int  # for a small corpus


FINE_TUNING = Hyperparameters(4e-3, True, 0.0, 4)
LORA = Hyperparameters(2e-3, False, 0.0, 5)
SCRATCH = Hyperparameters(1.5e-3, False, 0.1, 30)
WARM_START = Hyperparameters(1e-4, False, 0.1, 10)

# Width, layers in a stack, heads, and the most pieces.
SIZES = {"tiny": (192, 3, 3, 8000), "base": (512, 6, 8, 32000)}
_TOKENIZER_FILES = ("*token*.json", "*vocab*", "merges.txt", "*.spm", "*.model")


def pretrained(checkpoint: Checkpoint, folder: Path) -> Any:
    for pattern in _TOKENIZER_FILES:
        for path in checkpoint.folder.glob(pattern):
            shutil.copyfile(path, folder / path.name)
    if (checkpoint.folder / DECODER_TOKENIZER).is_dir():
        shutil.copytree(checkpoint.folder / DECODER_TOKENIZER, folder / DECODER_TOKENIZER)
    kind = transformers.AutoModelForSeq2SeqLM
    model = load_pretrained(checkpoint, kind, weights_only=True, dtype="float32")
    if model.config.model_type in ("marian", "m2m_100") and model.config.tie_word_embeddings:
        # transformers unties a stale head, which translation ignores.
        model.lm_head.weight = model.get_decoder().embed_tokens.weight
    if (folder / "spiece.model").exists() and not (folder / "tokenizer.json").exists():
        load_pretrained(checkpoint, transformers.AutoTokenizer, extra_ids=0).save_pretrained(folder)
    return model


def from_scratch(
    size: str, pairs: Sequence[Pair], source: str, marks: Sequence[str], folder: Path
) -> Any:
    """A Marian model with one vocabulary for all its languages."""
    from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

    width, layers, heads, most = SIZES[size]
    texts = list(dict.fromkeys(text for pair in pairs for text in (pair.source, pair.target)))
    targets = list(dict.fromkeys(pair.language for pair in pairs))
    characters, written = len(set("".join(texts))), io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(texts),
        model_writer=written,
        # A small corpus cannot teach many pieces.
        vocab_size=characters + 8 + min(most, len(texts) // 4 + 100),
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",  # NFKC would take µ, ² and Chinese commas away
        split_digits=True,
        input_sentence_size=2_000_000,
        eos_id=0,
        unk_id=1,
        bos_id=-1,
        minloglevel=2,
    )
    processor = SentencePieceProcessor(model_proto=written.getvalue())
    labels = [f">>{target}<<" for target in targets] if targets[1:] else []
    names = [*processor.id_to_piece(list(range(len(processor)))), *labels, *marks, "<pad>"]
    for side in ("source", "target"):
        (folder / f"{side}.spm").write_bytes(written.getvalue())
    (folder / "vocab.json").write_text(json.dumps({name: at for at, name in enumerate(names)}))
    settings = {"source_lang": source, "target_lang": "+".join(targets)}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    sizes = {"layers": layers, "attention_heads": heads, "ffn_dim": 4 * width}
    options: dict[str, Any] = {
        f"{stack}_{name}": value
        for stack in ("encoder", "decoder")
        for name, value in sizes.items()
    }
    config = transformers.MarianConfig(
        vocab_size=len(names),
        decoder_vocab_size=len(names),
        d_model=width,
        activation_function="relu",
        scale_embedding=True,
        max_position_embeddings=512,
        init_std=0.6 * width**-0.5,
        eos_token_id=0,
        pad_token_id=len(names) - 1,
        decoder_start_token_id=len(names) - 1,
        **options,
    )
    return transformers.MarianMTModel(config)


def warm_start(encoder: Checkpoint, decoder: Checkpoint, folder: Path) -> Any:
    """The decoder gets new cross-attention, and keeps its own tokenizer."""
    safely: dict[str, Any] = {"weights_only": True, "dtype": "float32"}
    encoder_model = load_pretrained(encoder, transformers.AutoModel, **safely)
    config = load_pretrained(decoder, transformers.AutoConfig)
    if encoder_model.config.is_encoder_decoder or not hasattr(config, "add_cross_attention"):
        raise KdmtError(
            f"{encoder.name} and {decoder.name} cannot be joined: a warm start needs an encoder "
            "such as BERT, and a decoder that can take cross-attention, such as GPT-2 or BERT"
        )
    config.is_decoder = config.add_cross_attention = True
    decoder_model = load_pretrained(
        decoder, transformers.AutoModelForCausalLM, config=config, **safely
    )
    encoder_model.pooler = (
        None
        if getattr(encoder_model, "pooler", None) is None
        else encoder_model.pooler.requires_grad_(False)
    )
    model = transformers.EncoderDecoderModel(encoder=encoder_model, decoder=decoder_model)

    load_pretrained(encoder, transformers.AutoTokenizer).save_pretrained(folder)
    tokenizer = load_pretrained(decoder, transformers.AutoTokenizer)
    tokenizer.save_pretrained(folder / DECODER_TOKENIZER)
    start, end = (
        next((token for token in options if token is not None), None)
        for options in (
            (tokenizer.bos_token_id, tokenizer.cls_token_id),
            (tokenizer.eos_token_id, tokenizer.sep_token_id),
        )
    )
    for settings in (model.config, model.generation_config):
        settings.decoder_start_token_id, settings.eos_token_id = start, end
        settings.pad_token_id = end
    return model
