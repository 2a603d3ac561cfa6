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
from kdmt.text.languages import base_language, uses_ideographs, uses_spaces
from kdmt.text.months import without_calendar
from kdmt.text.scripts import IDEOGRAPHS, is_ideograph
from kdmt.text.words import function_words
from kdmt.verify.source import Source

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
    "common, in Chinese": (0.78, 0.18),
    "Chinese word": (0.55, 0.05),
    "Chinese character": (0.38, 0.1),  # most are parts of other words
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
    if not all(uses_spaces(language) or uses_ideographs(language) for language in (ours, theirs)):
        return
    words = _words(theirs).findall(text)
    present = Counter(key for word in words for key in _keys(word, theirs == "de"))
    latin = sum(_plain(word).isascii() for word in words) > len(words) / 2
    tokens = list(_words(ours).finditer(without_calendar(source.text)))
    counts = Counter(token[0].lower() for token in tokens)
    for token in tokens:
        sort, keys = _expectation(token[0], token.start() > 0, ours, theirs)
        if not sort or not (latin or sort == "figure" or uses_ideographs(theirs)):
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
    if uses_ideographs(ours) or uses_ideographs(theirs):
        return _expectation_across(word, ours, theirs)
    usual = _usual(lower, ours, theirs)
    if lower in function_words(ours):
        return ("grammar" if ours == "en" and lower in _common_words(theirs) else ""), usual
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


def _expectation_across(word: str, ours: str, theirs: str) -> tuple[str, frozenset[str]]:
    """Between scripts there are no cognates: only common words, and Latin ones that are kept."""
    if is_ideograph(word):
        usual = _into_english(word, theirs)
        return ("Chinese word" if word[1:] else "Chinese character") if usual else "", usual
    if uses_ideographs(ours) or (len(word) > 1 and word.isupper()):
        return "name", frozenset({_plain(word)})
    usual = _usual(word.lower(), ours, theirs)
    return "common, in Chinese" if usual else "", usual


def _usual(word: str, ours: str, theirs: str) -> frozenset[str]:
    common = _common_words(theirs) if ours == "en" else {}
    stems = [word, *(word.removesuffix(end) + new for end, new in _ENDINGS if word.endswith(end))]
    return next((common[stem] for stem in stems if stem in common), frozenset())


def _into_english(chinese: str, language: str) -> frozenset[str]:
    words = [word for word, usual in _common_words("zh").items() if chinese in usual]
    forms = (word + ending for word in words for ending in ("", "s", "d", "ed"))
    return frozenset(_plain(form)[: _STEM + 1] for form in forms if language == "en")


@cache
def _words(language: str) -> re.Pattern[str]:
    """Words and figures. Of Chinese, only the common words can be told."""
    known = set[str]().union(*_common_words(language).values()) if language == "zh" else ()
    listed = sorted(filter(is_ideograph, known), key=lambda word: (-len(word), word))
    return re.compile("|".join([rf"[^\W\d_{IDEOGRAPHS}]+", r"\d+", *listed]))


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
