"""Looking for forms in a text, whatever its letter case and its spelling of ß."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from kdmt.languages.grammar import Occurrence
from kdmt.text.folding import fold
from kdmt.text.spans import Span

folded = lru_cache(maxsize=256)(fold)
_TRUNCATED = re.compile(r"\b(\w{2,40})-(?=(?:, \w+-){0,5} (?:und|oder|bzw\.|sowie) (\w{1,60}))")


def spellings(forms: Iterable[str]) -> tuple[str, ...]:
    listed = [fold(form) for form in forms]
    return tuple(dict.fromkeys(listed + [form.replace("ß", "ss") for form in listed]))


def any_of(forms: Iterable[str]) -> str:
    """A pattern for folded text that prefers the longest form."""
    longest_first = sorted(spellings(forms), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def truncations(text: str, forms: Collection[str]) -> Iterator[Occurrence]:
    """A word that leaves its end to a later one: `Mittag- und Abendessen`."""
    for found in _TRUNCATED.finditer(folded(text)) if "- " in text else ():
        front, whole = found.groups()
        if any(front + whole[at:] in forms for at in range(2, len(whole) - 2)):
            yield Occurrence(Span(*found.span(1)))


def word_start(text: str, at: int) -> int:
    while at and text[at - 1].isalpha():
        at -= 1
    return at


def word_end(text: str, at: int) -> int:
    while text[at : at + 1].isalpha():
        at += 1
    return at
