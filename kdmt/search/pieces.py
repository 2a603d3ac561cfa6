"""A vocabulary as constraints see it: by the characters that each token writes."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kdmt.text.folding import fold
from kdmt.text.phrases import joins
from kdmt.text.scripts import is_ideograph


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
            tokens.setdefault(text, []).append(token)
        for text in list(tokens):
            while len(text) > 1 and (text := text[:-1]) not in tokens:
                tokens[text] = []
        return tokens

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
        return np.flatnonzero([bool(text) and not joins(text[0]) for text in self.folded])
