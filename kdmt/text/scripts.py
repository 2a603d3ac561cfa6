"""Chinese and Japanese characters, which stand without spaces between words.

They are called ideographs here, kana included.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

UNKNOWN = "\ufffd"  # how a model's unknown token is spelled in text
_KANA = "\u3041-\u30fa\u30fc-\u30ff"
_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
IDEOGRAPHS = _HAN + _KANA  # for a character class
WIDE_MARKS = "，。、；：！？（）《》〈〉【】「」『』"
WIDE_STOPS = ("。", "！", "？")
STOPS = (".", "!", "?", *WIDE_STOPS)  # what ends a sentence, in either width
PAUSES = ",;:，；：、"
IDEOGRAPH_RUN = re.compile(f"[{IDEOGRAPHS}]+")
_KANA_RUN = re.compile(f"[{_KANA}]+")
# Letters of English, with their share of spaces, that one character stands for.
_HAN_WORTH, _KANA_WORTH = 3.8, 1.3


def is_ideograph(character: str) -> bool:
    """False for the empty string, so that a slice past the end of a text may be asked."""
    return character >= "\u3005" and IDEOGRAPH_RUN.match(character) is not None


def is_wide(character: str) -> bool:
    return is_ideograph(character) or (character != "" and character in WIDE_MARKS)


def join_lines(lines: Sequence[str]) -> str:
    """Wrapped lines as one. Beside an ideograph, a line break stands for no space."""
    gaps = (" " * (not (is_wide(a[-1:]) or is_wide(b[:1]))) for a, b in pairwise(lines))
    return "".join(gap + line for gap, line in zip(("", *gaps), lines, strict=True))


def has_ideographs(text: str) -> bool:
    return not text.isascii() and IDEOGRAPH_RUN.search(text) is not None


def size(text: str) -> float:
    """A length that compares across scripts. For alphabets it is the number of characters."""
    if not has_ideographs(text):
        return len(text)
    both, kana = (sum(map(len, run.findall(text))) for run in (IDEOGRAPH_RUN, _KANA_RUN))
    return len(text) - both + _HAN_WORTH * (both - kana) + _KANA_WORTH * kana


def columns(text: str) -> int:
    """The width of a line on a terminal."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
