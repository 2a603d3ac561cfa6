"""Finding a sentence's terms in its translation."""

from collections.abc import Iterator, Sequence

from kdmt.knowledge import TermMatch
from kdmt.languages import Language
from kdmt.text.alignment import Alignment
from kdmt.text.folding import fold
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding, Severity, TermUse
from kdmt.verify.pairing import pair_up
from kdmt.verify.source import Source, blanked


def locate_terms(source: Source, text: str, alignment: Alignment | None) -> list[TermUse]:
    terms = [term for term in source.terms if term.targets and term.span.end]
    folded = fold(text) if terms else ""
    options = [
        _occurrences(term, term.targets, text, folded, source.target_language) for term in terms
    ]
    spans = pair_up([term.span for term in terms], [list(found) for found in options], alignment)
    return [
        TermUse(term, span, found[span]) if span else TermUse(term)
        for term, found, span in zip(terms, options, spans, strict=True)
    ]


def _occurrences(
    term: TermMatch, forms: Sequence[str], text: str, folded: str, language: Language
) -> dict[Span, str]:
    found: dict[Span, str] = {}
    for form in forms:
        for span in language.morphology.phrase(form, term.keep).find(folded):
            wanted = span not in found or span.of(folded) == fold(form)
            if wanted and not _is_other_word(term, form, text, span, language):
                found[span] = form
    return found


def _is_other_word(term: TermMatch, form: str, text: str, span: Span, language: Language) -> bool:
    word = whole_words(text, span).of(text)
    if word.islower() and not form.islower() and form.replace(" ", "").isalpha():
        # "ALL" is not "all", a name is not the words that it is made of, "Leiden" is not "leiden".
        noun = language.capitalises_nouns and word == span.of(text)
        if term.keep or form.isupper() or (noun and language.lexicon.lemma(word) == word):
            return True
    return not language.morphology.is_compound_part(text, span)


def check_terms(
    source: Source, text: str, uses: Sequence[TermUse], alignment: Alignment | None
) -> Iterator[Finding]:
    for use in uses:
        term = use.match
        if use.target is None:
            message = f"“{term.source}” should be “{'” or “'.join(term.targets)}”"
            yield Finding(
                "term-missing", "warning" if term.mode == "soft" else "error", message, term.span
            )
        elif alignment and alignment.share(term.span, use.target) < alignment.profile.placed:
            # In "Federal Security Service (FSB)" one abbreviation serves both.
            if use.form.isupper() and use.form in blanked(source.text, [term.span]):
                continue
            message = f"“{use.form}” may not stand where “{term.source}” is translated"
            yield Finding("term-placement", "warning", message, term.span, use.target)

    used = [use.target for use in uses if use.target]
    for term in source.terms:
        if not term.span.end:
            message = f"the term “{term.source}” is not in the source, so it was not enforced"
            yield Finding("term-not-in-source", "warning", message)
        if not term.forbidden:
            continue
        for span, form in _occurrences(
            term, term.forbidden, text, fold(text), source.target_language
        ).items():
            if not any(other.overlaps(span) and (other.contains(span)) for other in used):
                used.append(span)
                message = f"“{form}” is forbidden for “{term.source}”"
                severity: Severity = "warning" if term.mode == "soft" else "error"
                yield Finding("term-forbidden", severity, message, term.span, span)
