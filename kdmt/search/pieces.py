"""A vocabulary as constraints see it: by the characters that each token writes."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kdmt.text.folding import fold
from kdmt.text.phrases import joins
from kdmt.text.scripts import is_ideograph
from kdmt.text.utf8 import has_loose_bytes, loose

_ODD_SPACE = re.compile(r"[^\S ]")  # it counts as a space, and is never forced for one


class PieceIndex:
    """Built on first use, so that unconstrained translation never pays for it."""

    def __init__(self, texts: Sequence[str], function_words: Collection[str] = ()) -> None:
        self._texts, self._function_words = texts, function_words

    @cached_property
    def folded(self) -> list[str]:
        return [fold(text) for text in self._texts]

    @cached_property
    def tokens(self) -> dict[str, list[int]]:
        """The tokens that write a folded text. Each beginning of a piece is a key too."""
        tokens: dict[str, list[int]] = {}
        for token, text in enumerate(self.folded):
            if not _ODD_SPACE.search(self._texts[token]):
                tokens.setdefault(text, []).append(token)
        for text in list(tokens):
            while len(text) > 1 and (text := text[:-1]) not in tokens:
                tokens[text] = []
        return tokens

    @cached_property
    def is_partial(self) -> list[bool]:
        """Whether a token begins or ends inside a character."""
        return list(map(has_loose_bytes, self._texts))

    def beginning(self, rest: str) -> list[int]:
        """The tokens that write some of these bytes, from the first."""
        return [t for end in range(len(rest)) for t in self.tokens.get(rest[: end + 1], ())]

    def first_bytes(self, text: str, character: str) -> list[int]:
        """The tokens that write `text`, and then a part of a character in either case."""
        if character.isascii():
            return []
        spellings = map(loose, dict.fromkeys((character, character.upper()[0])))
        parts = {one[:end] for one in spellings for end in range(1, len(one))}
        return [token for part in sorted(parts) for token in self.tokens.get(text + part, ())]

    @cached_property
    def lengths(self) -> NDArray[np.float32]:
        return np.array([len(text) for text in self._texts], np.float32)

    @cached_property
    def meaningful(self) -> list[bool]:
        """Whether a token can be part of a word for a term: no article, ending or mark."""
        return [
            (((text[:1] == " " or len(text) > 3) and text[1:].isalpha()) or is_ideograph(text[-1:]))
            and text.strip() not in self._function_words
            for text in self.folded
        ]

    @cached_property
    def word_enders(self) -> NDArray[np.intp]:
        return np.flatnonzero(
            [bool(t) and not (joins(t[0]) or has_loose_bytes(t[0])) for t in self.folded]
        )
