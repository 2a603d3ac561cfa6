"""The numbers that a form of a plural message serves, and the placeholder that shows them."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from babel import Locale, UnknownLocaleError

from kdmt.documents.inline import Kind, Piece
from kdmt.languages import get_language
from kdmt.languages.tags import base_language

Form = TypeVar("Form")
_COUNTS = range(200)  # enough to meet every form, but those for millions
_UNSPELLED = 37  # a model writes a small number as a word


def counts_by_form(form: Callable[[int], Form]) -> dict[Form, list[int]]:
    counts = defaultdict(list)
    for count in _COUNTS:
        counts[form(count)].append(count)
    return dict(counts)


def categories(language: str) -> dict[str, list[int]]:
    """The numbers of ICU's `one`, `few`, `other` and so on."""
    try:
        return counts_by_form(Locale.parse(base_language(language)).plural_form)
    except (UnknownLocaleError, ValueError):
        return {"one": [1]}


def example(counts: Collection[int]) -> int:
    """The number to translate a form with."""
    large = (count for count in counts if count >= _UNSPELLED)
    return min(large, default=min(counts, default=_UNSPELLED))


def counting(pieces: Sequence[Piece], number: Piece | None, count: int) -> list[Piece]:
    return [replace(piece, count=count) if piece == number else piece for piece in pieces]


def before_words(pieces: Sequence[Piece]) -> list[Piece]:
    """The placeholders that could count the word after them."""
    pairs = pairwise(piece for piece in pieces if piece.text)
    return [p for p, after in pairs if p.kind is Kind.ATOM and re.match(r"\s[^\W\d]", after.text)]


def with_number(
    singular: Sequence[Piece], plural: Sequence[Piece], number: Piece, source: str
) -> list[Piece] | None:
    """`singular` with the plural's `number` for its "one" or "a"; None if it has no such word."""
    following = _word_after(plural, number)
    found = [
        # Of several, the one before the noun that is counted.
        (not piece.text[word.end() :].lstrip().startswith(following[:3]), index, word.span())
        for index, piece in enumerate(singular)
        if piece.kind is Kind.TEXT
        for word in get_language(source).numerals.single.finditer(piece.text)
    ]
    if not found or min(found)[0]:
        return None
    _, index, (start, end) = min(found)
    text = singular[index].text
    middle = Piece(Kind.TEXT, text[:start]), number, Piece(Kind.TEXT, text[end:])
    return [*singular[:index], *middle, *singular[index + 1 :]]


def _word_after(pieces: Sequence[Piece], number: Piece) -> str:
    return "".join(piece.text for piece in pieces[pieces.index(number) + 1 :]).lstrip()
