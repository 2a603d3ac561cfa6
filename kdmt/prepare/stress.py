"""Words in capitals for stress, which are translated in lower case and raised again."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kdmt.languages.numbers import find_numbers
from kdmt.prepare.casing import is_all_caps
from kdmt.prepare.draft import Draft
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.spans import Span
from kdmt.text.tokens import COMPOUND, WORD, spans_of
from kdmt.verify import Source


def unstressed(source: Source) -> Source:
    """Its offsets stay. A term that is listed in capitals keeps them."""
    text, spans = source.text, list(source.language.find_stressed(source.prose))
    if not spans or is_all_caps(source):
        return source
    fixed = [term.span for term in source.terms if term.source.isupper() or term.label]
    fixed += [*source.names, *(number.whole for number in source.numbers)]
    spans = [span for span in spans if not any(map(span.overlaps, fixed))]
    edits = (
        Edit(s, s.of(text).lower() if WORD.search(text, 0, s.start) else s.of(text).capitalize())
        for s in spans
    )
    return replace(source, text=Rewrite(text, edits).text, stressed=tuple(spans))


def with_stress(source: Source, draft: Draft) -> Draft:
    """Units, names and codes keep their case."""
    if not source.stressed:
        return draft
    text = draft.text
    fixed = [number.whole for number in find_numbers(text, source.target_language)]
    for literal in (*source.names, *(item.span for item in source.protected)):
        fixed += (Span(*f.span()) for f in re.finditer(re.escape(literal.of(source.text)), text))
    words = [word for word in spans_of(COMPOUND, text) if not any(map(word.overlaps, fixed))]
    raised = set(_renderings(source, draft, words))
    # An article between two of them belongs to the phrase.
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if {before, after} <= raised and word.of(text) in source.target_language.stop_words:
            raised.add(word)
    return draft.edited(Edit(word, word.of(text).upper()) for word in raised).verified(source)


def _renderings(source: Source, draft: Draft, words: list[Span]) -> Iterator[Span]:
    """Stop words attend to their neighbours' source, so they count only for their like."""
    alignment, text, language = draft.alignment, draft.text, source.target_language
    content = [word for word in words if word.of(text).lower() not in language.stop_words]
    for word in content:
        if sum(alignment.share(span, word) for span in source.stressed) > alignment.profile.changed:
            yield word
    own, other = source.language.negation.outright, language.negation.outright
    for span in source.stressed:
        written, options = span.of(source.text).lower(), content
        if own and other and own.fullmatch(written):
            options = [word for word in words if other.fullmatch(word.of(text))] or content
        elif written in source.language.stop_words:
            options = [w for w in words if alignment.share(span, w) > alignment.profile.linked]
        if options:
            yield max(options, key=lambda word: alignment.share(span, word))
