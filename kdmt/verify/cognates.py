"""Whether a source word has left a trace in a translation, judged without a model.

A trace is the word itself, a word that is spelled much like it, or a usual translation of one
of the commonest words.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, repeat

import regex

from kdmt.languages import Language
from kdmt.text.folding import without_accents
from kdmt.text.scripts import IDEOGRAPHS, is_ideograph
from kdmt.text.spans import Link, Span
from kdmt.text.tokens import WORD
from kdmt.verify.source import Source

_STEM = 4  # letters that related words share
_SOUNDS = (("ph", "f"), ("th", "t"), ("qu", "c"), ("k", "c"), ("z", "c"), ("y", "i"), ("ß", "s"))
# For each class of word, how often it leaves a trace when it is translated, and when it is not.
_RATES = {
    "figure": (0.95, 0.04),
    "name": (0.72, 0.03),
    "common": (0.78, 0.08),
    "common, into ideographs": (0.78, 0.18),
    "ideographic word": (0.55, 0.05),
    "ideograph": (0.38, 0.1),  # most are parts of other words
    "grammar": (0.8, 0.25),
    "learned, Romance": (0.65, 0.03),
    "other, Romance": (0.38, 0.02),
    "learned": (0.38, 0.02),
    "other": (0.27, 0.02),
}
_TRUST = 0.8  # neighbouring words are not independent witnesses


def weigh_words(source: Source, text: str) -> Iterator[tuple[int, float]]:
    """Where each word starts, and the log-odds that it adds for having been left out."""
    src, tgt = source.language, source.target_language
    if not all(language.spaced or language.ideographic for language in (src, tgt)):
        return
    words = _words(tgt, src).findall(text)
    present = Counter(chain.from_iterable(map(_keys, words, repeat(tgt.morphology.compounds))))
    latin = sum(map(str.isascii, map(plain_spelling, words))) > len(words) / 2
    tokens = list(_words(src, tgt).finditer(src.without_calendar(source.text)))
    counts = Counter(token[0].lower() for token in tokens)
    for token in tokens:
        sort, keys = _expectation(token[0], token.start() > 0, src, tgt)
        if not sort or not (latin or sort == "figure" or tgt.ideographic):
            continue
        kept, chance = _RATES[sort]
        traces = sum(map(present.get, keys, repeat(0)))
        if traces >= (count := counts[token[0].lower()]):
            yield token.start(), _TRUST * math.log(chance / kept)
        else:
            # Of a word that the source has twice, either one may be the one without a trace.
            share = 1 - traces / count
            yield token.start(), _TRUST * share * math.log((1 - chance) / (1 - kept))


def expected_traces(text: str, src: Language, tgt: Language) -> dict[frozenset[str], float]:
    """For each word of a source, the keys that would be its trace, and how often it leaves one."""
    words = _words(src, tgt).finditer(src.without_calendar(text))
    found = (_expectation(word[0], word.start() > 0, src, tgt) for word in words)
    return {keys: _RATES[sort][0] for sort, keys in found if sort}


def traces_in(text: str, src: Language, tgt: Language) -> set[str]:
    """The keys that a translation answers to."""
    words = _words(tgt, src).findall(text)
    return set[str]().union(*map(_keys, words, repeat(tgt.morphology.compounds)))


def link_words(source: Source, text: str) -> Iterator[Link]:
    """Each word of the source that has one trace, which no other word claims."""
    src, tgt = source.language, source.target_language
    if not (src.spaced and tgt.spaced):
        return
    sought = [
        (w.span(), _traces(w[0], w.start() > 0, src, tgt)) for w in WORD.finditer(source.prose)
    ]
    wanted = set[str]().union(*(keys for _, keys in sought))
    places = defaultdict(list)
    for word in WORD.finditer(text):
        if word[0].lower() not in tgt.stop_words:
            for key in _keys(word[0], tgt.morphology.compounds) & wanted:
                places[key].append(word.span())
    claims = defaultdict(list)
    for span, keys in sought:
        traces = {place for key in places.keys() & keys for place in places[key][:2]}
        if len(traces) == 1:
            claims[traces.pop()].append(span)
    for place, words in claims.items():
        if len(words) == 1:
            yield Link(Span(*words[0]), Span(*place), 1.0)


@lru_cache(maxsize=1 << 15)
def _traces(word: str, inside: bool, src: Language, tgt: Language) -> frozenset[str]:
    """The keys that a content word's translation may answer to."""
    if src.is_function_word(word):
        return frozenset()
    keys = _expectation(word, inside, src, tgt)[1] | _backwards(word.lower(), src, tgt)
    return keys | {plain_spelling(word)[:_STEM]}


@lru_cache(maxsize=1 << 15)
def plain_spelling(word: str) -> str:
    """A spelling without what differs between related words: "Medikament" is "medicament"."""
    plain = without_accents(word.lower())
    for spelling, sound in _SOUNDS:
        plain = plain.replace(spelling, sound)
    return re.sub(r"(\D)\1", r"\1", plain)


@lru_cache(maxsize=1 << 15)
def _keys(word: str, compounds: bool) -> frozenset[str]:
    """What a translation's word answers to: itself, its beginning and those of its parts."""
    plain = plain_spelling(word)
    starts = range(len(plain) - _STEM + 1) if compounds else (0,)
    return frozenset(
        {plain, *(plain[at : at + size] for at in starts for size in (_STEM, _STEM + 1))}
    )


@lru_cache(maxsize=1 << 15)
def _expectation(
    word: str, inside: bool, src: Language, tgt: Language
) -> tuple[str, frozenset[str]]:
    """A source word's class, and the keys that would be its trace."""
    lower, plain = word.lower(), plain_spelling(word)
    if word.isdigit():
        return "figure", frozenset({plain})
    if src.ideographic or tgt.ideographic:
        return _expectation_across(word, src, tgt)
    usual = _usual(lower, src, tgt)
    if lower in src.stop_words:
        return ("grammar" if lower in _common_words(src, tgt) else ""), usual
    own = frozenset({plain[: _STEM + (len(plain) > 7)]})
    if usual:
        return "common", usual | own
    if (inside and word[0].isupper() and not src.capitalises_nouns) or (
        word.isupper() and len(word) > 1
    ):
        return "name", own
    if len(plain) < _STEM:
        return "", own
    sort = "learned" if len(word) > 5 and src.morphology.learned_ending.search(lower) else "other"
    romance = src.latinate and tgt.latinate
    return sort + ", Romance" * romance, own


def _expectation_across(word: str, src: Language, tgt: Language) -> tuple[str, frozenset[str]]:
    """Between scripts there are no cognates: only common words, and Latin ones that are kept."""
    if is_ideograph(word):
        usual = _backwards(word, src, tgt)
        return ("ideographic word" if word[1:] else "ideograph") if usual else "", usual
    if src.ideographic or (len(word) > 1 and word.isupper()):
        return "name", frozenset({plain_spelling(word)})
    usual = _usual(word.lower(), src, tgt)
    return "common, into ideographs" if usual else "", usual


def _usual(word: str, src: Language, tgt: Language) -> frozenset[str]:
    common = _common_words(src, tgt)
    endings = src.morphology.stem_endings
    stems = [word, *(word.removesuffix(end) + new for end, new in endings if word.endswith(end))]
    return next((common[stem] for stem in stems if stem in common), frozenset())


def _backwards(word: str, language: Language, target: Language) -> frozenset[str]:
    """By the target language's list of common words."""
    keys = {word} if language.ideographic else _keys(word, False)
    words = [one for one, usual in _common_words(target, language).items() if keys & usual]
    endings = ["", *(end for end, new in target.morphology.stem_endings if not new)]
    return frozenset(
        plain_spelling(one + ending)[: _STEM + 1] for one in words for ending in endings
    )


@cache
def _words(language: Language, other: Language) -> regex.Pattern[str]:
    """Words and figures. Without spaces, only the common words can be told."""
    known = set[str]().union(*_common_words(other, language).values())
    listed = sorted(filter(is_ideograph, known), key=lambda word: (-len(word), word))
    return regex.compile(
        "|".join([*listed, rf"(?![{IDEOGRAPHS}])(?:{WORD.pattern})", r"\d+"]), regex.V1
    )


@cache
def _common_words(language: Language, target: Language) -> dict[str, frozenset[str]]:
    if not language.common_words:
        return {}
    table = language.common_words.read_text(encoding="utf-8")
    header, *rows = (line.split("|") for line in table.splitlines() if not line.startswith("#"))
    if target.code not in header[1:]:
        return {}
    column = header.index(target.code)
    return {
        word: frozenset(plain_spelling(stem)[: _STEM + 1] for stem in row[column].split())
        for row in rows
        for word in row[0].split()
    }
