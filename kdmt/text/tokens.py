"""What a word is. Every other way to cut text is built here from the same letters.

In a script without spaces each character counts as a word, so that a term may start anywhere.
"""

import regex

from kdmt.text.folding import HYPHENS, INVISIBLE
from kdmt.text.scripts import IDEOGRAPHS, UNKNOWN
from kdmt.text.spans import Span

_UNSPACED = rf"{IDEOGRAPHS}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}\p{{Tibetan}}"
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]"
_CHARACTER = rf"[[{_UNSPACED}]&&\p{{L}}]\p{{M}}*"
_HYPHEN = f"[{regex.escape(HYPHENS)}]"
_WORD = rf"(?=\p{{L}}){_LETTER}+(?:[{INVISIBLE}]+{_LETTER}+)*|{_CHARACTER}"
_ALPHANUMERIC = rf"[{_LETTER}\d]+(?:[{INVISIBLE}]+[{_LETTER}\d]+)*"


def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.V1)


WORD = _compiled(_WORD)
WORD_CHARACTER = _compiled(rf"[{_LETTER}\d_]")
# A word in which the model may have written its unknown token for a letter.
DAMAGED_WORD = _compiled(rf"[{_LETTER}{UNKNOWN}]+")
# Words and figures: `H1N1` is one.
ALPHANUMERIC = _compiled(rf"{_ALPHANUMERIC}|{_CHARACTER}")
# Those, with what hyphens join to them: `COVID-19` is one.
COMPOUND = _compiled(rf"{_ALPHANUMERIC}(?:{_HYPHEN}{_ALPHANUMERIC})*")
# All of a text but its spaces: compounds, and single marks and characters.
COMPOUND_OR_MARK = _compiled(rf"{COMPOUND.pattern}|{_CHARACTER}|\S")
# Words, whole numbers with their separators, and marks.
TOKEN = _compiled(rf"\d+(?:[.,]\d+)*|{_WORD}|[^\s{INVISIBLE}]")
# As terms are looked up: a hyphen between words is a gap, and with spaces around it a dash.
TERM_TOKEN = _compiled(
    rf"{_WORD}|\d+|[^\s{INVISIBLE}{regex.escape(HYPHENS)}]|(?<=\s){_HYPHEN}(?=\s)"
)
# What stands between spaces: a word with its punctuation.
CHUNK = _compiled(rf"[{IDEOGRAPHS}]|[^\s{IDEOGRAPHS}]+")


def spans_of(pattern: regex.Pattern[str], text: str) -> list[Span]:
    return [Span(*found.span()) for found in pattern.finditer(text)]
