"""What is done without the model: text with nothing to translate, and the final guarantee."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from kdmt.knowledge import TermMatch
from kdmt.prepare import Draft
from kdmt.prepare.finish import after_neighbour
from kdmt.prepare.masks import localised
from kdmt.text.alignment import Alignment
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.languages import uses_spaces
from kdmt.text.number_words import find_number_words
from kdmt.text.numbers import localise
from kdmt.text.phrases import UNKNOWN, fold, whole_words
from kdmt.text.spans import Span
from kdmt.text.units import unit_names
from kdmt.verify import Finding, Source, Verdict


def untouched(source: Source) -> Draft | None:
    """A sentence without words, such as `2.5 mg` or `==>`, only has its numbers rewritten."""
    language = source.target_language
    names = unit_names(source.language).items() & unit_names(language).items()
    # Without a number, "Bar" and "To" are words.
    symbols = {name for name, unit in names if source.numbers or name == unit or name[-1] == "L"}
    words = [word for word in re.findall(r"°?[^\W\d_]+", source.prose) if word not in symbols]
    if any(len(word) > 1 or not uses_spaces(source.language) for word in words):
        return None
    if any(term.targets and term.span.end and not term.keep for term in source.terms):
        return None
    amounts = (number for number in source.numbers if number.role == "amount")
    return _copied(source, [Edit(n.span, localise(n, language)) for n in amounts])


def _copied(source: Source, edits: list[Edit]) -> Draft:
    spans = np.array([[0, len(source.text)]], np.intp)
    rewrite = Rewrite(source.text, edits)
    alignment = Alignment(spans, rewrite.forward(spans), np.ones((1, 1), np.float32))
    return Draft(rewrite.text, alignment, Verdict(), (0,), (0.0, 0.0)).verified(source)


def respelled(source: Source, draft: Draft) -> Draft | None:
    """Mend what is only spelled otherwise: SRAS for the glossary's SARS, "six" for 6."""
    edits, found = [], [anchor.target for anchor in draft.verdict.anchors]
    for use in draft.verdict.terms:
        form = use.match.targets[0]
        if use.target is None and form[:2].isupper() and use.match.mode == "hard":
            for word in re.finditer(r"\w+(?:-\w+)*", draft.text):
                span = Span(*word.span())
                alike = sorted(fold(word[0])) == sorted(fold(form)) and span not in found
                if alike and draft.alignment.share(use.match.span, span) > 0.5:
                    edits.append(Edit(span, form))
    doubted = {finding.source for finding in draft.findings if finding.kind == "number"}
    for number in (number for number in source.numbers if number.whole in doubted):
        for spelled in find_number_words(draft.text, source.target_language):
            same = spelled.exact and spelled.value == number.value != 1
            if (
                same
                and draft.alignment.share(number.span, spelled.span) > 0.3
                and not spelled.span.of(draft.text).endswith("mal")
            ):
                edits.append(Edit(spelled.span, number.text))
    return draft.edited(edits).verified(source) if edits else None


def completed(source: Source, draft: Draft | None, terms: Mapping[TermMatch, float]) -> Draft:
    """Put in by hand what search could not, and say so."""
    if draft is None:
        doubt = Finding("untranslated", "error", "too long for the model, with no place to cut it")
        draft = replace(_copied(source, []), doubts=(doubt,))
    edits, doubts = [], list(draft.doubts)
    if UNKNOWN in draft.text and UNKNOWN not in source.text:
        edits += [Edit(Span(at, at + 1), "") for at, c in enumerate(draft.text) if c == UNKNOWN]
        doubts.append(
            Finding("symbol", "error", "a character that the model cannot write is left out")
        )
    found = [anchor.target for anchor in draft.verdict.anchors]
    for mask in draft.lost:
        restored = mask.restored or ""
        message = f"“{mask.span.of(source.text)}” was put in or repeated without the model's help"
        doubts.append(Finding("protected", "warning", message, mask.span))
        if draft.text.count(restored) < localised(source, Span(0, len(source.text))).count(
            restored
        ):
            edits.append(
                after_neighbour(source, draft, mask.span, restored + " " * (not mask.span.start))
            )
    for use in draft.verdict.terms:
        term = use.match
        if use.target is None and terms.get(term) == math.inf:
            word = whole_words(draft.text, draft.alignment.counterpart(term.span))
            word = Span(word.start + word.of(draft.text).startswith(" "), word.end)
            own = draft.alignment.share(term.span, word) > 0.5 and not any(
                map(word.overlaps, found)
            )
            end = Span(word.end, word.end)
            edits.append(Edit(word, term.targets[0]) if own else Edit(end, f" {term.targets[0]}"))
            found.append(word)
            message = f"“{term.targets[0]}” was put in without the model's help"
            doubts.append(Finding("term-placement", "warning", message, term.span))
    if not edits and not draft.lost:
        return draft
    return replace(draft.edited(edits), doubts=tuple(doubts), lost=()).verified(source)
