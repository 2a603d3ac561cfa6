"""Finding words that a model made up: they are in no lexicon, are no compound, and are no copy."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from kdmt.languages import Language
from kdmt.languages.attested import is_attested
from kdmt.text.alignment import Alignment
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify.cognates import plain_spelling
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source

_SHORTEST = 5  # letters; shorter ones are mostly abbreviations
_DIPHTHONG = re.compile(
    "[ao]e|[äöæœ]"
)  # of Greek and Latin words, which each language spells its way
_ALIKE = 70  # per cent, from which a word is a garbled copy of one in the source


def check_non_words(
    source: Source, text: str, known: Sequence[Span], alignment: Alignment | None
) -> Iterator[Finding]:
    """`known` are the places of terms. A person knows more words than the lexicons do, so without
    a model's alignment only a garbled copy of a name counts."""
    language = source.target_language
    if not language.has_knowledge or source.language.ideographic:
        return
    own = None
    for word in WORD.finditer(text):
        span = Span(*word.span())
        if len(word[0]) < _SHORTEST or not word[0][1:].islower() or language.is_word(word[0]):
            continue
        beside = text[max(span.start - 1, 0) : span.start] + text[span.end : span.end + 1]
        if "_" in beside or any(map(span.overlaps, known)) or is_attested(word[0], language.code):
            continue
        own = own or {plain_spelling(w[0]): Span(*w.span()) for w in WORD.finditer(source.text)}
        plain = plain_spelling(word[0])
        if any(_is_copy(word[0], at.of(source.text), source.language) for at in own.values()):
            continue
        nearest = max(own, key=lambda other: fuzz.ratio(plain, other), default="")
        origin = own[nearest] if nearest and fuzz.ratio(plain, nearest) >= _ALIKE else None
        if alignment and own:
            origin = origin or max(own.values(), key=lambda other: alignment.share(other, span))
        elif not origin or source.language.is_word(origin.of(source.text)):
            continue
        yield Finding("non-word", "warning", f"“{word[0]}” is not a known word", origin, span)


def _is_copy(word: str, original: str, language: Language) -> bool:
    """Perhaps with another ending, or in a compound: "hämatopoietische" for "haematopoietic"."""
    lower = original.lower()
    stem = min(language.morphology.learned_ending.sub("", lower), lower[:-2], key=len)
    stem = _skeleton(stem).rstrip("aeiou") if len(stem) >= _SHORTEST else _skeleton(lower)
    return len(stem) >= _SHORTEST - 1 and stem in _skeleton(word)


def _skeleton(word: str) -> str:
    return _DIPHTHONG.sub("e", plain_spelling(_DIPHTHONG.sub("e", word.lower())))
