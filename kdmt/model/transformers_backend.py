"""The transformers backend: any other encoder-decoder, behind the same interface. It is slower."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import torch
import transformers

from kdmt.decoding import Allowed, Decoder, Step
from kdmt.errors import KdmtError
from kdmt.languages.labels import closest_label, label_language
from kdmt.model.backend import Floats
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.families.t5 import task_prefix
from kdmt.model.torch_ops import rank_logits
from kdmt.model.vocabulary import Frame, Offsets, Pieces, Vocabulary

DECODER_TOKENIZER = "decoder_tokenizer"  # a subfolder, where the two sides split text differently


@dataclass(frozen=True, eq=False)
class TransformersBackend:
    model: Any
    start: int

    def decoder(self, heads: Floats, allowed: Allowed) -> Decoder:
        return _Rows(self.model, torch.from_numpy(heads).to(self.model.device), allowed)

    @torch.inference_mode()
    def each_heads_attention(self, source: Sequence[int], labels: Sequence[int]) -> Floats:
        sides = (source, [self.start, *labels[:-1]])
        read, written = (torch.tensor([side], device=self.model.device) for side in sides)
        out = self.model(read, decoder_input_ids=written, output_attentions=True, use_cache=False)
        return torch.cat(out.cross_attentions).float().square().cpu().numpy()


class _Rows:
    refills = False  # transformers keeps all rows at one position

    def __init__(self, model: Any, heads: torch.Tensor, allowed: Allowed) -> None:
        self._model, self._heads, self._allowed = model, heads, allowed

    @torch.inference_mode()
    def encode(self, sources: Sequence[Sequence[int]]) -> int:
        rows = [torch.tensor(source, device=self._model.device) for source in sources]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
        self._mask = (tokens >= 0).long()  # [rows, longest]
        self._memory = self._model.get_encoder()(tokens.clamp(min=0), self._mask)[0]
        self._cache: Any = None
        return 0

    @torch.inference_mode()
    def step(self, parents: Sequence[int], tokens: Sequence[int], count: int, full: bool) -> Step:
        rows = torch.tensor(parents, device=self._model.device)
        self._memory, self._mask = self._memory[rows], self._mask[rows]
        if self._cache is not None:
            self._cache.reorder_cache(rows)
        out = self._model(
            encoder_outputs=(self._memory,),
            attention_mask=self._mask,
            decoder_input_ids=rows.new_tensor(tokens)[:, None],
            cache=self._cache,
            use_cache=True,
            output_attentions=True,
        )
        self._cache = out.cache
        each = torch.stack(out.cross_attentions)[:, :, :, 0]  # [layers, rows, heads, source]
        attention = torch.einsum("lh,lrhs->rs", self._heads, each.float().square())
        return rank_logits(out.logits[:, -1], attention, count, self._allowed, full)


@dataclass(frozen=True, eq=False)
class _TransformersVocabulary(Vocabulary):
    tokenizer: Any

    def decode(self, tokens: Sequence[int]) -> tuple[str, Offsets]:
        """Byte-level pieces make a character only together, so the tokenizer joins them."""
        text, offsets = super().decode(tokens)
        if text.isascii() or self.target.unknown in tokens:
            return text, offsets
        prefixes = (tokens[: end + 1] for end in range(len(tokens)))
        texts = [self.tokenizer.decode(part, skip_special_tokens=True).strip() for part in prefixes]
        ends = [min(len(text), len(texts[-1])) for text in texts]
        return texts[-1], list(zip([0, *ends], ends, strict=False))


def load_pretrained(checkpoint: Checkpoint, kind: Any, folder: str = "", **options: Any) -> Any:
    """A model or tokenizer by transformers' class `kind`, which never runs the folder's code."""
    transformers.logging.disable_progress_bar()
    try:
        return kind.from_pretrained(
            checkpoint.folder / folder, trust_remote_code=False, local_files_only=True, **options
        )
    except Exception as error:  # each architecture fails in its own way
        cause = str(error).strip().partition("\n")[0]
        raise KdmtError(f"model {checkpoint.name}: transformers cannot load it: {cause}") from None


def transformers_vocabulary(
    checkpoint: Checkpoint, model: Any, source: str, target: str
) -> Vocabulary:
    source_tokenizer = target_tokenizer = load_pretrained(checkpoint, transformers.AutoTokenizer)
    source_pieces = target_pieces = _pieces(source_tokenizer)
    if (checkpoint.folder / DECODER_TOKENIZER).is_dir():
        target_tokenizer = load_pretrained(
            checkpoint, transformers.AutoTokenizer, DECODER_TOKENIZER
        )
        target_pieces = _pieces(target_tokenizer)
    frame = _frame(checkpoint, model, source_tokenizer, source, target)
    size = model.get_output_embeddings().out_features
    return _TransformersVocabulary(source_pieces, target_pieces, frame, size, target_tokenizer)


def _pieces(tokenizer: Any) -> Pieces:
    def split(text: str) -> tuple[list[int], Offsets]:
        options = {"add_special_tokens": False, "split_special_tokens": True}
        found = tokenizer(text, return_offsets_mapping=tokenizer.is_fast, **options)
        tokens = found["input_ids"]
        # A tokenizer without offsets gets equal shares of the text.
        cuts = np.linspace(0, len(text), len(tokens) + 1, dtype=int).tolist()
        return tokens, found.get("offset_mapping") or list(pairwise(cuts))

    # What a token writes in mid-text, with the space that its tokenizer would put before it.
    anchor = split("a")[0]
    skip = len(tokenizer.decode(anchor))
    pairs = [[*anchor, token] for token in range(len(tokenizer))]
    names = [text[skip:] for text in tokenizer.batch_decode(pairs)]
    unknown = tokenizer.unk_token_id or 0
    return Pieces(split, names, unknown, {*tokenizer.all_special_ids, unknown})


def _frame(checkpoint: Checkpoint, model: Any, tokenizer: Any, source: str, target: str) -> Frame:
    settings = model.generation_config
    forced = () if settings.forced_bos_token_id is None else (settings.forced_bos_token_id,)
    language = None
    if hasattr(tokenizer, "src_lang"):  # multilingual, as mBART is
        labels = [closest_label(tag, tokenizer.all_special_tokens) for tag in (source, target)]
        if None in labels:
            raise KdmtError(f"model {checkpoint.name} lacks the pair {source} to {target}")
        tokenizer.src_lang = labels[0]
        forced = (tokenizer.convert_tokens_to_ids(labels[1]),)
        language = label_language(labels[1] or "")
    bare = tokenizer("a", add_special_tokens=False)["input_ids"]
    framed = tokenizer("a")["input_ids"]
    at = framed.index(bare[0])
    before = framed[:at]
    if "t5" in model.config.model_type:
        prefix = task_prefix(checkpoint, source, target).strip()
        before += tokenizer(prefix, add_special_tokens=False)["input_ids"]
    start, end = settings.decoder_start_token_id, settings.eos_token_id
    if start is None or end is None:
        raise KdmtError(f"model {checkpoint.name}: its config names no start or end token")
    end = end[0] if isinstance(end, list) else end
    return Frame(start, end, tuple(before), tuple(framed[at + len(bare) :]), forced, language)
