"""Whether a source word has left a trace in a translation, judged without a model.

A trace is the word itself, a word that is spelled much like it, or a usual translation of one
of the commonest English words.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from kdmt.text.folding import without_accents
from kdmt.text.languages import base_language, uses_spaces
from kdmt.text.words import function_words
from kdmt.verify.source import Source

_WORD = re.compile(r"[^\W\d_]+|\d+")
_STEM = 4  # letters that related words share
_SOUNDS = (("ph", "f"), ("th", "t"), ("qu", "c"), ("k", "c"), ("z", "c"), ("y", "i"), ("ß", "s"))
_LEARNED = re.compile(r"(?:ion|al|ic|ive|ity|en[tc]e?|an[tc]e?|ous|ate|ine|is[em]|or|ar|y|a)s?$")
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("d", ""), ("ed", ""), ("ing", ""),
            ("ing", "e"), ("ly", ""), ("er", ""), ("est", ""))  # fmt: skip
_ROMANCE = frozenset({"fr", "es", "it", "pt", "ro", "ca"})
# For each class of word, how often it leaves a trace when it is translated, and when it is not.
_RATES = {
    "figure": (0.95, 0.04),
    "name": (0.72, 0.03),
    "common": (0.78, 0.08),
    "grammar": (0.8, 0.25),
    "learned, Romance": (0.65, 0.03),
    "other, Romance": (0.38, 0.02),
    "learned": (0.38, 0.02),
    "other": (0.27, 0.02),
}
_TRUST = 0.8  # neighbouring words are not independent witnesses


def weigh_words(source: Source, text: str) -> Iterator[tuple[int, float]]:
    """Where each word starts, and the log-odds that it adds for having been left out."""
    ours, theirs = base_language(source.language), base_language(source.target_language)
    if not (uses_spaces(ours) and uses_spaces(theirs)):
        return
    words = _WORD.findall(text)
    present = Counter(key for word in words for key in _keys(word, theirs == "de"))
    latin = sum(_plain(word).isascii() for word in words) > len(words) / 2
    tokens = list(_WORD.finditer(source.text))
    counts = Counter(token[0].lower() for token in tokens)
    for token in tokens:
        sort, keys = _expectation(token[0], token.start() > 0, ours, theirs)
        if not sort or not (latin or sort == "figure"):
            continue
        kept, chance = _RATES[sort]
        traces = sum(present[key] for key in keys)
        if traces >= counts[token[0].lower()]:
            yield token.start(), _TRUST * math.log(chance / kept)
        else:
            # Of a word that the source has twice, either one may be the one without a trace.
            share = 1 - traces / counts[token[0].lower()]
            yield token.start(), _TRUST * share * math.log((1 - chance) / (1 - kept))


@lru_cache(maxsize=1 << 15)
def _plain(word: str) -> str:
    """A spelling without what differs between related words: "Medikament" is "medicament"."""
    plain = without_accents(word.lower())
    for spelling, sound in _SOUNDS:
        plain = plain.replace(spelling, sound)
    return re.sub(r"(\D)\1", r"\1", plain)


@lru_cache(maxsize=1 << 15)
def _keys(word: str, compounds: bool) -> frozenset[str]:
    """What a translation's word answers to: itself, its beginning and those of its parts."""
    plain = _plain(word)
    starts = range(len(plain) - _STEM + 1) if compounds else (0,)
    return frozenset(
        {plain, *(plain[at : at + size] for at in starts for size in (_STEM, _STEM + 1))}
    )


@lru_cache(maxsize=1 << 15)
def _expectation(word: str, inside: bool, ours: str, theirs: str) -> tuple[str, frozenset[str]]:
    """A source word's class, and the keys that would be its trace."""
    lower, plain = word.lower(), _plain(word)
    if word.isdigit():
        return "figure", frozenset({plain})
    common = _common_words(theirs) if ours == "en" else {}
    stems = [
        lower,
        *(lower.removesuffix(end) + new for end, new in _ENDINGS if lower.endswith(end)),
    ]
    usual = next((common[stem] for stem in stems if stem in common), frozenset())
    if lower in function_words(ours):
        return ("grammar" if lower in common else ""), usual
    own = frozenset({plain[: _STEM + (len(plain) > 7)]})
    if usual:
        return "common", usual | own
    if (inside and word[0].isupper() and ours != "de") or (word.isupper() and len(word) > 1):
        return "name", own
    if len(plain) < _STEM:
        return "", own
    sort = "learned" if len(word) > 5 and _LEARNED.search(lower) else "other"
    romance = {ours, theirs} <= {"en", *_ROMANCE}
    return sort + ", Romance" * romance, own


@cache
def _common_words(language: str) -> dict[str, frozenset[str]]:
    table = files("kdmt.verify").joinpath("common_words.txt").read_text(encoding="utf-8")
    header, *rows = (line.split("|") for line in table.splitlines() if not line.startswith("#"))
    if language not in header[1:]:
        return {}
    column = header.index(language)
    return {
        word: frozenset(_plain(stem)[: _STEM + 1] for stem in row[column].split())
        for row in rows
        for word in row[0].split()
    }
