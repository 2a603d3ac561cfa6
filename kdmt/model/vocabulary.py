"""Text to token ids and back, with offsets. Special tokens in users' text stay text."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kdmt.errors import KdmtError
from kdmt.text.scripts import UNKNOWN

Offsets = list[tuple[int, int]]
Splitter = Callable[[str], tuple[list[int], Offsets]]
_MARK = "<kdmt:"  # begins the name of a special token that training added


def mark_name(mark: str) -> str:
    return f"{_MARK}{mark}>"


@dataclass(frozen=True, slots=True, eq=False)
class Pieces:
    """One side's sub-word vocabulary."""

    split: Splitter
    names: Sequence[str]  # by id, as the tokenizer spells them
    unknown: int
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

    def decode(self, tokens: Sequence[int]) -> tuple[str, Offsets]:
        texts = [self.texts[token] for token in tokens]
        text = "".join(texts)
        bare = text.strip()
        skipped = len(text) - len(text.lstrip())
        ends = [min(max(end - skipped, 0), len(bare)) for end in accumulate(map(len, texts))]
        return bare, list(zip([0, *ends], ends, strict=False))

    @cached_property
    def banned(self) -> NDArray[np.bool_]:
        """A model writes text or the end token, and never another special one."""
        banned = np.array([not text for text in self.texts])
        banned[self.frame.end] = False
        return banned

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
    back = "".join(side.names[token] for token in tokens).strip("▁ ")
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
    return Pieces(split, _by_id(ids), ids["<unk>"], special)


def _by_id(ids: dict[str, int]) -> list[str]:
    names = [""] * (max(ids.values()) + 1)
    for name, index in ids.items():
        names[index] = name
    return names
