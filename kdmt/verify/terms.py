"""Finding a sentence's terms in its translation, and judging their grammar."""

from collections.abc import Iterator, Sequence

from kdmt.knowledge import PassedOver, TermMatch
from kdmt.knowledge.matching.casing import has_exact_case
from kdmt.languages import Language
from kdmt.languages.grammar import Occurrence
from kdmt.text.alignment import Alignment
from kdmt.text.folding import fold
from kdmt.text.phrases import Phrase, inside_word, whole_words
from kdmt.text.scripts import has_ideographs
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding, Severity, TermUse
from kdmt.verify.pairing import pair_up
from kdmt.verify.source import Source, blanked


def locate_terms(
    source: Source, text: str, alignment: Alignment | None
) -> tuple[list[TermUse], list[PassedOver]]:
    """Where each term stands, and those that the translation shows not to apply."""
    terms = [term for term in source.terms if term.targets and term.span.end]
    language, known = source.target_language, dict[object, _Found]()
    options = []
    for term in terms:  # a long text repeats its terms
        key = term.targets, term.part_of_speech, term.is_fixed, term.keep, term.lexemes
        if key not in known:
            known[key] = _occurrences(term, term.targets, text, language)
        options.append(known[key])
    spans = pair_up([term.span for term in terms], [list(found) for found in options], alignment)
    uses, passed_over = [], []
    for at, (term, found) in enumerate(zip(terms, options, strict=True)):
        # One compound may hold two terms that stand together: "Tabellendokument" has "Dokument".
        around = Span(term.span.start - 2, term.span.end + 2)
        near = slice(max(at - 1, 0), at + 2)
        beside = [
            s
            for t, s in zip(terms[near], spans[near], strict=True)
            if s and t.span.overlaps(around)
        ]
        if span := spans[at] or next(
            (one for one in found if any(s.contains(one) for s in beside)), None
        ):
            uses.append(TermUse(term, span, *found[span]))
        elif term.tentative:
            reason = "it is a caption of a program, and may have another sense here"
            passed_over.append(PassedOver(term.span, term.source, term.targets, reason))
        elif term.likelihood == 1 or _applies(term, text, alignment, language):
            uses.append(TermUse(term))
        else:
            reason = f"it is listed as {term.part_of_speech}, and not translated as one here"
            passed_over.append(PassedOver(term.span, term.source, term.targets, reason))
    return uses, passed_over


_Found = dict[Span, tuple[str, tuple[Span, ...]]]  # the listed form, and its detached words


def _occurrences(term: TermMatch, forms: Sequence[str], text: str, language: Language) -> _Found:
    found: _Found = {}
    folded = fold(text)
    for form in forms:
        inflected, exact = [], Phrase.exactly(form)
        if term.is_fixed:
            exact = term.phrase(form, language)
        elif not has_ideographs(form):
            inflected = list(language.grammar.find(term.lexeme(form, language), text))
        starts = {one.span.start for one in inflected}
        listed = (Occurrence(s) for s in exact.find(folded) if s.start not in starts)
        for one in (*inflected, *listed):
            # Of two forms for the same words, the one that asks less: "toucher", not "se toucher".
            rival = found.get(one.span, ("",))[0]
            wanted = not rival or one.span.of(folded) == fold(form) or rival.endswith(" " + form)
            if wanted and not _is_other_word(term, form, text, one.span, language):
                found[one.span] = form, one.detached
    return dict(sorted(found.items()))


def _is_other_word(term: TermMatch, form: str, text: str, span: Span, language: Language) -> bool:
    """ "ALL" is not "all", a name is not the words that it is made of, "Leiden" is not "leiden"."""
    word = whole_words(text, span).of(text)
    if not word.islower() or form.islower() or not form.replace(" ", "").isalpha():
        return False
    is_noun = (
        language.capitalises_nouns and term.part_of_speech in ("noun", None) and not term.label
    )
    other = is_noun and word == span.of(text) and language.lexicon.lemma(word) == word
    return term.keep or form.isupper() or other


def _applies(term: TermMatch, text: str, alignment: Alignment | None, language: Language) -> bool:
    """Where the source leaves a word's part of speech open, the translation's own word tells."""
    words = alignment.words_for(term.span, text, alignment.profile.linked) if alignment else []
    own = next((w for w in words if not language.is_function_word(w.of(text))), None)
    kinds = language.grammar.word_classes(own.of(text)) if own else frozenset()
    if own and language.capitalises_nouns and text[own.start].isupper():
        kinds = frozenset({"noun"}) if text[: own.start].rstrip()[-1:].isalnum() else kinds
    if kinds and term.part_of_speech and term.part_of_speech not in kinds:
        return False
    return len(kinds) == 1 or term.likelihood >= 0.5


def check_terms(
    source: Source, text: str, uses: Sequence[TermUse], alignment: Alignment | None
) -> Iterator[Finding]:
    for use in uses:
        term = use.match
        if use.target is None:
            message = f"“{term.source}” should be “{'” or “'.join(term.targets)}”"
            yield Finding("term-missing", _severity(term), message, term.span)
        elif fault := _fault(use, text, source.target_language):
            yield Finding("term-grammar", "error", fault, term.span, use.target)
        elif alignment and not _is_placed(use, alignment):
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
        for span, (form, _) in _occurrences(
            term, term.forbidden, text, source.target_language
        ).items():
            if not any(other.contains(span) for other in used):
                used.append(span)
                message = f"“{form}” is forbidden for “{term.source}”"
                yield Finding("term-forbidden", _severity(term), message, term.span, span)


def _severity(term: TermMatch) -> Severity:
    return "warning" if term.mode == "soft" else "error"


def _fault(use: TermUse, text: str, language: Language) -> str | None:
    if use.match.exact_case and use.target and not inside_word(text, use.target.start):
        written = use.target.of(text)
        if not (use.detached or text.isupper() or has_exact_case(use.form, written)):
            return f"“{written}” must have the capitals of “{use.form}”"
    if use.match.is_fixed or has_ideographs(use.form):
        return None
    return language.grammar.fault(use.match.lexeme(use.form, language), text, use.occurrence)


def _is_placed(use: TermUse, alignment: Alignment) -> bool:
    shares = (alignment.share(use.match.span, span) for span in use.spans)
    return max(shares) >= alignment.profile.placed
