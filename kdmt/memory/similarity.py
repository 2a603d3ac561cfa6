"""How alike two sentences are: an edit distance over words, in which entities weigh more."""

from collections.abc import Collection, Iterable

import regex
from rapidfuzz.distance import Levenshtein

from kdmt.text.spans import Span

# Scripts without spaces are compared by character.
_DENSE = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_TOKEN = regex.compile(rf"\d+(?:[.,]\d+)*|[[\w--\d]--[{_DENSE}]]+|[^\s\ufffc]", regex.V1)
# Weights, as the number of times that a token is written out.
_MARK, _WORD, _ENTITY = 1, 2, 4


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.casefold())


def token_spans(text: str) -> list[Span]:
    return [Span(*found.span()) for found in _TOKEN.finditer(text)]


def weighted(words: Iterable[str], entities: Collection[str]) -> list[str]:
    """Numbers are entities too, but one number is half like any other."""
    spread: list[str] = []
    for word in words:
        if word[0].isdigit():
            spread += ["0", word] * (_ENTITY // 2)
        else:
            spread += [word] * (_ENTITY if word in entities else _WORD if word.isalpha() else _MARK)
    return spread


def similarity(one: list[str], other: list[str]) -> float:
    """Of two `weighted` sentences, from 0 to 1."""
    return Levenshtein.normalized_similarity(one, other)
