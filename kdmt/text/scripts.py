"""Chinese and Japanese characters, which stand without spaces between words.

They are called ideographs here, kana included.
"""

import re
import unicodedata

_KANA = "\u3041-\u30fa\u30fc-\u30ff"
_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
IDEOGRAPHS = _HAN + _KANA  # for a character class
WIDE_MARKS = "，。、；：！？（）《》〈〉【】「」『』"
IDEOGRAPH_RUN = re.compile(f"[{IDEOGRAPHS}]+")
_KANA_RUN = re.compile(f"[{_KANA}]+")
# Letters of English, with their share of spaces, that one character stands for.
_HAN_WORTH, _KANA_WORTH = 3.8, 1.3


def is_ideograph(character: str) -> bool:
    """False for the empty string, so that a slice past the end of a text may be asked."""
    return character >= "\u3005" and IDEOGRAPH_RUN.match(character) is not None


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
