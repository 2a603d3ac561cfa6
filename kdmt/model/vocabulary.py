"""Text to token ids and back, with offsets. Special tokens in users' text stay text."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kdmt.decoding import Allowed
from kdmt.errors import KdmtError
from kdmt.text.scripts import UNKNOWN
from kdmt.text.spans import Span
from kdmt.text.utf8 import from_bytes, has_loose_bytes, joined

Offsets = list[tuple[int, int]]
Splitter = Callable[[str], tuple[list[int], Offsets]]
_MARK = "<kdmt:"  # begins the name of a special token that training added
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f]")
# Byte-level pieces spell each byte as a character: itself if printable, else the next from U+100.
_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_BYTES = dict(enumerate(sorted(set(range(0x100)).difference(_PRINTABLE)), 0x100))


def mark_name(mark: str) -> str:
    return f"{_MARK}{mark}>"


@dataclass(frozen=True, slots=True, eq=False)
class Pieces:
    """One side's sub-word vocabulary."""

    split: Splitter
    names: Sequence[str]  # by id, as the tokenizer spells them, but for bytes
    unknown: int  # -1 if there is none
    special: Collection[int]

    def as_text(self, text: str) -> tuple[list[int], Offsets]:
        """Split a text, with the unknown token for whatever spells a special one."""
        tokens, offsets = self.split(text)
        return [self.unknown if token in self.special else token for token in tokens], offsets


@dataclass(frozen=True, slots=True)
class Frame:
    """The tokens that a model expects around a sentence, for one language pair."""

    start: int
    end: int
    before: tuple[int, ...]  # in front of the source
    after: tuple[int, ...]
    forced: tuple[int, ...] = ()  # in front of the target
    language: str | None = None  # that these ask for, where the model says
    ends: tuple[int, ...] = ()  # where several tokens end a sentence: `end`, and the others
    template: str = ""  # of a prompt


@dataclass(frozen=True, eq=False)
class Vocabulary:
    source: Pieces
    target: Pieces
    frame: Frame
    size: int  # of the model's output, which may be larger than the tokenizer's
    texts: list[str] = field(init=False)  # what each target id writes; "" if it is no text
    _: KW_ONLY
    rare: str = ""  # characters that have a token, but are handled as if they had none

    def __post_init__(self) -> None:
        texts = [name.replace("▁", " ") for name in self.target.names[: self.size]]
        texts += [""] * (self.size - len(texts))
        for token in self.target.special:
            if token < self.size:
                texts[token] = UNKNOWN if token == self.target.unknown else ""
        object.__setattr__(self, "texts", texts)

    def encode(self, text: str) -> tuple[list[int], Offsets]:
        """The model's input. Tokens that frame the text have empty offsets."""
        side, frame = self.source, self.frame
        tokens, offsets = side.as_text(text)
        offsets = [(0, 0)] * len(frame.before) + offsets + [(0, 0)] * len(frame.after)
        return [*frame.before, *tokens, *frame.after], offsets

    def reserved(self, text: str) -> list[Span]:
        """What would be read as a control token, however it is split."""
        return []

    def words(self, offsets: Offsets) -> slice:
        """Which of the tokens that `encode` gave are the text's."""
        return slice(len(self.frame.before), len(offsets) - len(self.frame.after))

    def decode(self, tokens: Sequence[int]) -> tuple[str, Offsets]:
        texts = [self.texts[token] for token in tokens]
        if has_loose_bytes(text := "".join(texts)):
            text = "".join(texts := joined(texts))
        bare = text.strip()
        skipped = len(text) - len(text.lstrip())
        ends = [min(max(end - skipped, 0), len(bare)) for end in accumulate(map(len, texts))]
        # A token with only the first bytes of a character stands for all of it.
        spans = zip([0, *ends], ends, tokens, texts, strict=False)
        return bare, [(a, b + (bool(self.texts[t]) and not own)) for a, b, t, own in spans]

    @cached_property
    def banned(self) -> NDArray[np.bool_]:
        """A model writes one line of text and the end token, and never another special one."""
        banned = np.array([not text or bool(_CONTROL.search(text)) for text in self.texts])
        banned[self.frame.end] = False
        return banned

    @property
    def allowed(self) -> Allowed:
        return Allowed(self.banned, self.frame.ends)

    @cached_property
    def marks(self) -> dict[str, int]:
        named = ((self.source.names[token], token) for token in self.source.special)
        return {name[len(_MARK) : -1]: token for name, token in named if name.startswith(_MARK)}

    def piece(self, text: str) -> int | None:
        """The token that writes exactly this, if there is one."""
        return self._tokens.get(text)

    @cached_property
    def _tokens(self) -> dict[str, int]:
        return {text: token for token, text in enumerate(self.texts)}

    def reads(self, character: str) -> bool:
        return character not in self.rare and _holds(self.source, character)

    def writes(self, character: str) -> bool:
        return character not in self.rare and _holds(self.target, character)


@lru_cache(maxsize=1 << 14)
def _holds(side: Pieces, character: str) -> bool:
    """Whether a character survives the tokenizer, which may drop it or turn ² into 2."""
    tokens = side.split(character)[0]
    back = "".join(joined([side.names[token] for token in tokens])).strip("▁ ")
    return character.isspace() or (side.unknown not in tokens and back == character)


def sentencepiece_pieces(
    path: Path, ids: dict[str, int] | None = None, special: Collection[str] = ()
) -> Pieces:
    """A sentencepiece model, numbered by itself or by `ids`."""
    from sentencepiece import SentencePieceProcessor

    try:
        model = SentencePieceProcessor(model_file=str(path))
    except (OSError, RuntimeError):
        raise KdmtError(f"{path}: not a sentencepiece model") from None
    own = model.id_to_piece(list(range(len(model))))
    ids = ids or {name: index for index, name in enumerate(own)}
    unknown = ids["<unk>"]

    def split(text: str) -> tuple[list[int], Offsets]:
        found = model.encode(text, out_type="offset_mapping")
        return [ids.get(piece, unknown) for piece in found["pieces"]], found["offsets"]

    added = (name for name in ids if name.startswith(_MARK))
    names = ("<unk>", "<s>", "</s>", "<pad>", *special, *added)
    marks = {ids[name] for name in names if name in ids}
    return Pieces(split, _by_id(ids), unknown, marks)


def tokenizer_pieces(path: Path) -> Pieces:
    """A tokenizer.json whose pieces are sentencepiece's."""
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception:  # the library raises nothing narrower
        raise KdmtError(f"{path}: not a tokenizer") from None
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True

    def split(text: str) -> tuple[list[int], Offsets]:
        found = tokenizer.encode(text, add_special_tokens=False)
        return found.ids, found.offsets

    ids = tokenizer.get_vocab()
    added = tokenizer.get_added_tokens_decoder()
    special = {index for index, token in added.items() if token.special} | {ids["<unk>"]}
    special |= {index for name, index in ids.items() if name.startswith(_MARK)}
    return Pieces(split, piece_names(tokenizer), ids["<unk>"], special)


def piece_names(tokenizer: Any) -> list[str]:
    """Of a `tokenizers.Tokenizer`, by id."""
    names = _by_id(tokenizer.get_vocab())
    if "ByteLevel" not in repr(tokenizer.decoder):
        return names
    added = tokenizer.get_added_tokens_decoder()
    return [
        name if token in added else from_bytes(name.translate(_BYTES).encode("latin-1", "replace"))
        for token, name in enumerate(names)
    ]


def _by_id(ids: dict[str, int]) -> list[str]:
    names = [""] * (max(ids.values()) + 1)
    for name, index in ids.items():
        is_byte = len(name) == len("<0xC3>") and name.startswith("<0x")
        names[index] = from_bytes(bytes.fromhex(name[3:5])) if is_byte else name
    return names
