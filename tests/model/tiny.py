"""Small random checkpoints of each family, saved as transformers saves them."""

import io
import json
from pathlib import Path

import sentencepiece
import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

LINES = (Path(__file__).parents[2] / "examples" / "leaflet.txt").read_text("utf-8").splitlines()


def _sentencepiece(size, lines=LINES, **ids):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines), model_writer=model, vocab_size=size, minloglevel=2, **ids
    )
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    scored = [(processor.id_to_piece(i), processor.get_score(i)) for i in range(size)]
    return model.getvalue(), scored


def _save(model, folder, end):
    """Zeros and ones would hide a dropped or swapped tensor, so everything is made random."""
    torch.manual_seed(0)
    with torch.no_grad():
        for name, tensor in [*model.named_parameters(), *model.named_buffers()]:
            if "embed_positions" in name:
                continue
            if tensor.ndim == 2 and len(tensor) > 1:
                table = "embed" in name or "shared" in name or "attention_bias" in name
                tensor.normal_(0, 0.4 if table else 1.3 * tensor.shape[1] ** -0.5)
            else:
                tensor.normal_("norm" in name and name.endswith("weight"), 0.2)
            if name.endswith("Attention.q.weight"):  # T5 does not scale its attention
                tensor *= 0.25
        model.get_output_embeddings().weight[end] *= 2  # so that lengths vary
    model.save_pretrained(folder)


def t5(folder, gated=False):
    proto, _ = _sentencepiece(150, pad_id=0, eos_id=1, unk_id=2, bos_id=-1)
    (folder / "spiece.model").write_bytes(proto)
    config = transformers.T5Config(
        vocab_size=157,
        d_model=32,
        d_kv=16,
        num_heads=6 if gated else 4,
        d_ff=64,
        num_layers=2,
        num_decoder_layers=3,
        feed_forward_proj="gated-gelu" if gated else "relu",
        tie_word_embeddings=not gated,
        decoder_start_token_id=0,
    )
    model = transformers.T5ForConditionalGeneration(config)
    if gated:
        model.lm_head.weight = torch.nn.Parameter(model.lm_head.weight.clone())
    _save(model, folder, 1)


def _fairseq_sizes(heads):
    return {
        "d_model": 32,
        "encoder_layers": 3,
        "decoder_layers": 2,
        "encoder_attention_heads": heads,
        "decoder_attention_heads": heads,
        "encoder_ffn_dim": 64,
        "decoder_ffn_dim": 96,
        "max_position_embeddings": 256,
    }


def marian(folder, activation="swish", separate=False, heads=4):
    sides = {"source": _sentencepiece(150), "target": _sentencepiece(120, LINES[::-1])}
    for side, (proto, _) in sides.items():
        (folder / f"{side}.spm").write_bytes(proto)

    def numbered(*scored):
        pieces = sorted({piece for side in scored for piece, _ in side} - {"<s>", "</s>", "<unk>"})
        names = ["</s>", "<unk>", "<pad>", *pieces, ">>deu<<", ">>fra<<"]
        return {name: index for index, name in enumerate(names)}

    source, target = sides["source"][1], sides["target"][1]
    ids = numbered(source) if separate else numbered(source, target)
    target_ids = numbered(target) if separate else ids
    (folder / "vocab.json").write_text(json.dumps(ids))
    if separate:
        (folder / "target_vocab.json").write_text(json.dumps(target_ids))
    languages = {"source_lang": "en", "target_lang": "mul", "separate_vocabs": separate}
    (folder / "tokenizer_config.json").write_text(json.dumps(languages))
    config = transformers.MarianConfig(
        vocab_size=len(ids),
        decoder_vocab_size=len(target_ids),
        share_encoder_decoder_embeddings=not separate,
        activation_function=activation,
        scale_embedding=activation != "relu",
        eos_token_id=0,
        pad_token_id=2,
        decoder_start_token_id=2,
        **_fairseq_sizes(heads),
    )
    _save(transformers.MarianMTModel(config), folder, 0)


def _m2m100_weights(folder, size):
    config = transformers.M2M100Config(vocab_size=size, **_fairseq_sizes(2))
    _save(transformers.M2M100ForConditionalGeneration(config), folder, 2)


def m2m100(folder):
    proto, scored = _sentencepiece(150)
    (folder / "sentencepiece.bpe.model").write_bytes(proto)
    names = ["<s>", "<pad>", "</s>", "<unk>", *(piece for piece, _ in scored[3:])]
    (folder / "vocab.json").write_text(json.dumps({name: i for i, name in enumerate(names)}))
    _m2m100_weights(folder, len(names) + 108)


def _unigram(labels=()):
    marks = ["<s>", "<pad>", "</s>", "<unk>"]
    tokenizer = Tokenizer(models.Unigram([(m, 0.0) for m in marks] + _sentencepiece(150)[1][3:], 3))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    tokenizer.add_special_tokens([*marks, *labels])
    return tokenizer


def nllb(folder):
    tokenizer = _unigram(["deu_Latn", "eng_Latn", "zho_Hant", "zho_Hans"])
    tokenizer.save(str(folder / "tokenizer.json"))
    _m2m100_weights(folder, tokenizer.get_vocab_size())


def bart(folder):
    """An architecture that only the transformers backend runs."""
    tokenizer = _unigram()
    marks = [("<s>", 0), ("</s>", 2)]
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=marks)
    wrapped = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        bos_token="<s>",
        eos_token="</s>",
        unk_token="<unk>",
        pad_token="<pad>",
    )
    wrapped.save_pretrained(folder)
    config = transformers.BartConfig(vocab_size=len(wrapped), **_fairseq_sizes(2))
    _save(transformers.BartForConditionalGeneration(config), folder, 2)


FAMILIES = {
    "t5": t5,
    "t5-gated": lambda folder: t5(folder, gated=True),
    "marian-swish": marian,
    "marian-relu-one-head": lambda folder: marian(folder, "relu", heads=1),
    "marian-gelu-separate": lambda folder: marian(folder, "gelu", separate=True, heads=16),
    "m2m100": m2m100,
    "nllb": nllb,
    "bart": bart,
}
