"""Small random decoder-only checkpoints, with byte-level or byte-fallback tokenizers."""

from functools import partial

import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from tests.model.tiny import LINES, _save

CHAT = (
    "{% for m in messages %}<|start|>{{ m.role }}\n{{ m.content }}<|end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|start|>assistant\n{% endif %}"
)
_CONTROL = ["<|start|>", "<|end|>"]
_SIZES = {
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
}


def _byte_level():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=420, special_tokens=_CONTROL, initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator(LINES, trainer)
    return tokenizer


def _byte_fallback():
    letters = sorted({"▁", *"".join(LINES).encode("ascii", "ignore").decode()} - {" "})
    names = [*_CONTROL, *(f"<0x{byte:02X}>" for byte in range(256)), *letters, "▁t", "▁the", "he"]
    ids = {name: at for at, name in enumerate(names)}
    merges = [("▁", "t"), ("h", "e"), ("▁t", "he")]
    tokenizer = Tokenizer(models.BPE(ids, merges, byte_fallback=True))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
    tokenizer.decoder = decoders.Sequence([decoders.Replace("▁", " "), decoders.ByteFallback()])
    tokenizer.add_special_tokens(_CONTROL)
    return tokenizer


def _make(kind, folder, tokenizer=_byte_level, chat=CHAT, **sizes):
    wrapped = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer(), eos_token="<|end|>", chat_template=chat
    )
    wrapped.save_pretrained(folder)
    ids = {"vocab_size": len(wrapped) + 3, "bos_token_id": 0, "eos_token_id": 1, "pad_token_id": 1}
    config = transformers.AutoConfig.for_model(kind, **ids, **sizes)
    _save(transformers.AutoModelForCausalLM.from_config(config), folder, 1)


_LLAMA3 = {
    "rope_type": "llama3",
    "rope_theta": 5000.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 64,
}
NATIVE = {
    "llama": partial(_make, "llama", **_SIZES, tie_word_embeddings=True),
    "llama3": partial(_make, "llama", **_SIZES, rope_parameters=_LLAMA3),
    "mistral": partial(_make, "mistral", **_SIZES, tokenizer=_byte_fallback),
    "qwen2": partial(_make, "qwen2", **_SIZES | {"num_key_value_heads": 4}),
    "qwen3": partial(_make, "qwen3", **_SIZES | {"num_key_value_heads": 1}, head_dim=32),
}
CAUSAL = NATIVE | {
    "gpt2": partial(_make, "gpt2", chat=None, n_embd=32, n_layer=2, n_head=2, n_positions=2048),
    "gemma3": partial(_make, "gemma3_text", **_SIZES, head_dim=16, sliding_window=24),
    "mamba": partial(_make, "mamba", hidden_size=16, num_hidden_layers=1, state_size=4),
}
