"""Cutting text into words, and the spelling under which a word is looked up."""

import re
from functools import lru_cache

import regex

from kdmt.text.folding import HYPHENS, INVISIBLE, fold_fully, without_accents

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]"
_HYPHEN = f"[{regex.escape(HYPHENS)}]"

# A hyphen between words is a gap, like a space; with a space on both sides it is a dash.
# In a script without spaces each character is a token, so that a term may start anywhere.
TOKEN = regex.compile(
    rf"{_LETTER}+(?:[{INVISIBLE}]+{_LETTER}+)*|\d+|[{_UNSPACED}]\p{{M}}*"
    rf"|[^\s{INVISIBLE}{regex.escape(HYPHENS)}]|(?<=\s){_HYPHEN}(?=\s)",
    regex.V1,
)
WORD_CHARACTER = regex.compile(rf"[{_LETTER}\d_]", regex.V1)
# Coarser, for alignment: "COVID-19" is one word.
WORD = regex.compile(
    rf"[{_LETTER}\d]+(?:{_HYPHEN}[{_LETTER}\d]+)*|[{_UNSPACED}]\p{{M}}*|\S", regex.V1
)

_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"ae(?=m|sth|di|tio|c[aeou])", "e"),
        (r"^oe(?=[ds])|(?<=rrh)oe|(?<=pn)oe|(?<=^f)oe(?=t)|(?<=^c)oe(?=l)", "e"),
        (r"(?<=...)our$", "or"),
        (r"(?<=...[iy])s(?=(e|ed|er|ing|ation)$)", "z"),
        (r"(?<=..[tb])re$", "er"),
    ]
]


@lru_cache(maxsize=1 << 16)
def spelling(word: str, language: str) -> str:
    """The key of one word. English drops accents at will, and French drops them on capitals."""
    key = fold_fully(word)
    if language in ("en", "fr"):
        key = without_accents(key)
    if language == "en":
        for pattern, american in _BRITISH:
            key = pattern.sub(american, key)
    return key


def term_keys(text: str, language: str) -> tuple[str, ...]:
    """The keys of a term: its words, and for a compound of two also their closed form."""
    words = TOKEN.findall(text)
    key = " ".join([spelling(word, language) for word in words])
    # Short halves make other words when joined: "in patient", "re-cover".
    if len(words) == 2 and all(len(word) > 3 and word.isalpha() for word in words):
        return key, spelling("".join(words), language)
    return (key,) if key else ()
