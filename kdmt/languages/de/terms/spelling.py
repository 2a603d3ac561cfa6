"""Looking for forms in a text, whatever its letter case and its spelling of ß."""

import re
from collections.abc import Iterable
from functools import lru_cache

from kdmt.text.folding import fold

folded = lru_cache(maxsize=256)(fold)


def spellings(forms: Iterable[str]) -> tuple[str, ...]:
    listed = [fold(form) for form in forms]
    return tuple(dict.fromkeys(listed + [form.replace("ß", "ss") for form in listed]))


def any_of(forms: Iterable[str]) -> str:
    """A pattern for folded text that prefers the longest form."""
    longest_first = sorted(spellings(forms), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def word_start(text: str, at: int) -> int:
    while at and text[at - 1].isalpha():
        at -= 1
    return at


def word_end(text: str, at: int) -> int:
    while text[at : at + 1].isalpha():
        at += 1
    return at
