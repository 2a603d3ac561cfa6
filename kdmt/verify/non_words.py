"""Finding words that a model made up: they are in no lexicon, are no compound, and are no copy."""

from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from kdmt.text.alignment import Alignment
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify.cognates import plain_spelling
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source, blanked

_SHORTEST = 5  # letters; shorter ones are mostly abbreviations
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
    for word in WORD.finditer(blanked(text, known)):
        if len(word[0]) < _SHORTEST or not word[0][1:].islower() or language.is_word(word[0]):
            continue
        if text[word.start() - 1 : word.start()] == "_" or text.startswith("_", word.end()):
            continue
        own = own or {plain_spelling(w[0]): Span(*w.span()) for w in WORD.finditer(source.text)}
        plain, span = plain_spelling(word[0]), Span(*word.span())
        if any(_is_copy(plain, other) for other in own):
            continue
        nearest = max(own, key=lambda other: fuzz.ratio(plain, other), default="")
        origin = own[nearest] if nearest and fuzz.ratio(plain, nearest) >= _ALIKE else None
        if alignment and own:
            origin = origin or max(own.values(), key=lambda other: alignment.share(other, span))
        elif not origin or source.language.is_word(origin.of(source.text)):
            continue
        yield Finding("non-word", "warning", f"“{word[0]}” is not a known word", origin, span)


def _is_copy(word: str, original: str) -> bool:
    """Perhaps with another ending, or in a compound."""
    stem = (
        original[: max(len(original) - 2, _SHORTEST - 1)].rstrip("aeiou")
        if len(original) > _SHORTEST
        else original
    )
    return len(original) >= _SHORTEST - 1 and stem in word
