"""Text to token ids and back, with offsets. Special tokens in users' text stay text."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kdmt.errors import KdmtError
from kdmt.text.phrases import UNKNOWN

Offsets = list[tuple[int, int]]
Splitter = Callable[[str], tuple[list[int], Offsets]]


@dataclass(frozen=True, slots=True, eq=False)
class Pieces:
    """One side's sub-word vocabulary."""

    split: Splitter
    names: Sequence[str]  # by id, as the tokenizer spells them
    unknown: int
    special: Collection[int]


@dataclass(frozen=True, slots=True)
class Frame:
    """The tokens that a model expects around a sentence, for one language pair."""

    start: int
    end: int
    before: tuple[int, ...]  # in front of the source
    after: tuple[int, ...]
    forced: tuple[int, ...] = ()  # in front of the target


@dataclass(frozen=True, eq=False)
class Vocabulary:
    source: Pieces
    target: Pieces
    frame: Frame
    size: int  # of the model's output, which may be larger than the tokenizer's
    texts: list[str] = field(init=False)  # what each target id writes; "" if it is no text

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
        tokens, offsets = side.split(text)
        tokens = [side.unknown if token in side.special else token for token in tokens]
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

    def piece(self, text: str) -> int | None:
        """The token that writes exactly this, if there is one."""
        return self._tokens.get(text)

    @cached_property
    def _tokens(self) -> dict[str, int]:
        return {text: token for token, text in enumerate(self.texts)}

    def reads(self, character: str) -> bool:
        return _holds(self.source, character)

    def writes(self, character: str) -> bool:
        return _holds(self.target, character)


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

    marks = {ids[name] for name in ("<unk>", "<s>", "</s>", "<pad>", *special) if name in ids}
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
    return Pieces(split, _by_id(ids), ids["<unk>"], special)


def _by_id(ids: dict[str, int]) -> list[str]:
    names = [""] * (max(ids.values()) + 1)
    for name, index in ids.items():
        names[index] = name
    return names
