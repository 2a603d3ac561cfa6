"""Spellings that count as the same."""

import re
import unicodedata

HYPHENS = "-\u2010\u2011\u2012\u2013\u2212\uff0d"
INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
NARROW = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)} | {0x3000: " "}
_ALIKE = dict.fromkeys("‐‑", "-") | dict.fromkeys("’‘ʼ", "'") | {"µ": "μ", "ş": "ș", "ţ": "ț"}
_FULLY_ALIKE = str.maketrans(
    _ALIKE
    | {"“": '"', "”": '"', "œ": "oe", "æ": "ae"}
    | dict.fromkeys(HYPHENS, "-")
    | dict.fromkeys(INVISIBLE, "")
)


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = " " if chr(code).isspace() else narrow(chr(code)).lower()[0]
        self[code] = _ALIKE.get(character, character)
        return self[code]


_FOLDS = _Folds()
_UNUSUAL = re.compile("[^ -~À-ÿ]")  # the others need only their lower case, which is far quicker


def fold(text: str) -> str:
    """Lower case, with one width and one kind of space, hyphen and apostrophe. Offsets stay."""
    if not _UNUSUAL.search(text):
        return text.lower()
    return text.translate(_FOLDS)


def fold_fully(text: str) -> str:
    """The same string for every letter case and Unicode form. It is a key: offsets move."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().translate(_FULLY_ALIKE)


def narrow(text: str) -> str:
    """Full-width letters, digits and signs as ASCII. Offsets stay."""
    return text if text.isascii() else text.translate(NARROW)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
