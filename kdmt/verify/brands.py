"""Checking that a product keeps its name: "Thyrogen" is not "thyrogène"."""

from collections.abc import Iterator

from rapidfuzz import fuzz

from kdmt.languages.attested import is_attested
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD, spans_of
from kdmt.verify.cognates import plain_spelling
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source

_ALIKE = 70  # per cent, from which a word is a changed copy of a name


def check_brands(source: Source, text: str, is_draft: bool) -> Iterator[Finding]:
    """A person may respell a substance's name, or drop its capital. A model's draft may not."""
    target, known = source.target_language, [*source.names, *(t.span for t in source.terms)]
    for span in source.language.find_brands(source.prose) if source.guarded else ():
        name = span.of(source.text)
        if any(map(span.overlaps, (*known, *(one.span for one in source.concepts)))):
            continue
        words = {word: word.of(text) for word in spans_of(WORD, text)}
        kept = {name, name.upper(), *(name + ending for ending in target.name_endings)}
        if not kept.isdisjoint(words.values()) or (name in text and target.morphology.compounds):
            continue
        if not is_draft and (source.language.is_drug(name) or name.lower() in text):
            continue
        copy = _nearest(name, words)
        # A place has its own name in each language: "Kremlin", "Saxony".
        is_place = is_attested(name, source.language.code) and (
            not copy or (words[copy].istitle() and is_attested(words[copy], target.code))
        )
        if not is_place:
            fate = f"became “{words[copy]}”" if copy else "is missing or changed"
            yield Finding("name", "warning", f"the name “{name}” {fate}", span, copy)


def _nearest(name: str, words: dict[Span, str]) -> Span | None:
    plain = plain_spelling(name)
    scores = {span: fuzz.ratio(plain, plain_spelling(word)) for span, word in words.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _ALIKE else None
