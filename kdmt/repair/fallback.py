"""What is done without the model: text with nothing to translate, and protected text."""

import re
import unicodedata
from dataclasses import replace

import numpy as np
import regex

from kdmt.knowledge.matching.labels import is_whole
from kdmt.languages.numbers import localise
from kdmt.languages.units import unit_names
from kdmt.prepare import Draft
from kdmt.prepare.chatter import ANSWER
from kdmt.prepare.finish import after_neighbour
from kdmt.prepare.placeholders import localised
from kdmt.repair.hints import plain_hint
from kdmt.text.alignment import Alignment
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.folding import fold
from kdmt.text.scripts import UNKNOWN
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify import Finding, Source, Verdict

_WORD_OR_DEGREES = regex.compile(f"°?(?:{WORD.pattern})", regex.V1)


def untouched(source: Source) -> Draft | None:
    """A sentence without words, such as `2.5 mg` or `==>`, only has its numbers rewritten.

    One that is in the target language already stays as it is.
    """
    if source.language is source.target_language:
        return replace(_copied(source, []), verdict=Verdict())
    if listed := as_listed(source):
        return listed
    language = source.target_language
    names = unit_names(source.language).items() & unit_names(language).items()
    # Without a number, "Bar" and "To" are words.
    symbols = {name for name, unit in names if source.numbers or name == unit or name[-1] == "L"}
    words = [word for word in _WORD_OR_DEGREES.findall(source.prose) if word not in symbols]
    # One letter is a label, but one syllable or ideograph may be a word.
    if any(len(word) > 1 or unicodedata.category(word) == "Lo" for word in words):
        return None
    if any(term.targets and term.span.end and not term.keep for term in source.terms):
        return None
    amounts = (number for number in source.numbers if number.role == "amount")
    return _copied(source, [Edit(n.span, localise(n, language)) for n in amounts])


def as_listed(source: Source) -> Draft | None:
    """A segment that is one term, as a label or a cell is, has the glossary's translation."""
    if len(source.terms) != 1 or not is_whole(source.text, (term := source.terms[0]).span):
        return None
    form, seen = term.targets[0] if term.targets else "", term.span.of(source.text)
    is_listed_form = fold(seen) == fold(term.source) or bool(
        term.offered and (term.plural or term.part_of_speech == "noun")
    )
    if (
        not (form and is_listed_form)
        or term.mode == "soft"
        or (term.targets[1:] and not term.offered)
    ):
        return None
    form = (
        form.upper() if seen.isupper() > term.source.isupper() else plain_hint(term, form, source)
    )
    after = source.text[term.span.end : term.span.end + 1]
    form += " " * (after != "" and after in source.target_language.spaced_marks)
    draft = _copied(source, [Edit(term.span, form)])
    return draft.edited(source.target_language.typeset(draft.text)).verified(source)


def _copied(source: Source, edits: list[Edit]) -> Draft:
    spans = np.array([[0, len(source.text)]], np.intp)
    rewrite = Rewrite(source.text, edits)
    alignment = Alignment(spans, rewrite.forward(spans), np.ones((1, 1), np.float32))
    return Draft(rewrite.text, alignment, Verdict(), (0,), (0.0, 0.0)).verified(source)


def completed(source: Source, draft: Draft | None) -> Draft:
    """Put in by hand what search could not, and say so."""
    if draft is None:
        doubt = Finding("untranslated", "error", "too long for the model, with no place to cut it")
        draft = replace(_copied(source, []), doubts=(doubt,))
    if ANSWER in draft.doubts:
        doubt = Finding("untranslated", "error", f"{ANSWER.message}, so the source is kept")
        draft = replace(_copied(source, []), verdict=Verdict(), doubts=(doubt,))
    if UNKNOWN in draft.text and UNKNOWN not in source.text:
        marks = [Edit(Span(*mark.span()), "") for mark in re.finditer(UNKNOWN, draft.text)]
        doubt = Finding("symbol", "error", "a character that the model cannot write is left out")
        draft = _patched(source, draft, marks, doubt)
    for placeholder in draft.lost:
        text, everything = placeholder.restored or "", localised(source, Span(0, len(source.text)))
        edits = []
        if draft.text.count(text) < everything.count(text):
            edits = [
                after_neighbour(
                    source, draft, placeholder.span, text + " " * (not placeholder.span.start)
                )
            ]
        message = f"“{placeholder.span.of(source.text)}” may be out of place or repeated"
        draft = _patched(
            source, draft, edits, Finding("protected", "warning", message, placeholder.span)
        )
    return replace(draft, lost=())


def _patched(source: Source, draft: Draft, edits: list[Edit], doubt: Finding) -> Draft:
    return replace(draft.edited(edits), doubts=(*draft.doubts, doubt)).verified(source)
