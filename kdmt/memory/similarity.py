"""How alike two sentences are: an edit distance over words, in which entities weigh more."""

from collections.abc import Collection, Iterable

from rapidfuzz.distance import Levenshtein

from kdmt.languages import Language
from kdmt.text.spans import Span
from kdmt.text.tokens import TOKEN, spans_of

_OBJECT = "\ufffc"  # stands for a picture or a field in a document
# Weights, as the number of times that a token is written out.
_MARK, _WORD, _ENTITY = 1, 2, 4


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text.casefold().replace(_OBJECT, " "))


def token_spans(text: str) -> list[Span]:
    return spans_of(TOKEN, text.replace(_OBJECT, " "))


def bases(words: Iterable[str], language: Language) -> set[str]:
    """All that these words may be forms of."""
    forms = language.morphology.base_forms
    return {base for word in words for base in (word.casefold(), *(key for key, _ in forms(word)))}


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
