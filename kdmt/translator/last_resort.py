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
from kdmt.text.numbers import localise
from kdmt.text.phrases import UNKNOWN, fold, whole_words
from kdmt.text.spans import Span
from kdmt.text.units import unit_names
from kdmt.text.words import WORD
from kdmt.verify import Finding, Source, Verdict
from kdmt.verify.source import blanked


def untouched(source: Source) -> Draft | None:
    """A sentence without words, such as `2.5 mg` or `==>`, only has its numbers rewritten."""
    symbols = unit_names(source.target_language)
    measures = [
        n.whole
        for n in source.numbers
        if all(
            part.strip(" -") in symbols for part in source.text[n.span.end : n.whole.end].split("/")
        )
    ]
    words = WORD.findall(blanked(source.prose, measures))
    if any(len(word) > 1 or not word.isascii() for word in words) or any(
        t.targets and not t.keep and t.span.end for t in source.terms
    ):
        return None
    return _copied(
        source,
        [
            Edit(n.span, localise(n, source.target_language))
            for n in source.numbers
            if n.role == "amount"
        ],
    )


def _copied(source: Source, edits: list[Edit]) -> Draft:
    spans = np.array([[0, len(source.text)]], np.intp)
    rewrite = Rewrite(source.text, edits)
    alignment = Alignment(spans, rewrite.forward(spans), np.ones((1, 1), np.float32))
    return Draft(rewrite.text, alignment, Verdict(), (0,), (0.0, 0.0)).verified(source)


def respelled(source: Source, draft: Draft) -> Draft | None:
    """The draft with acronyms that it has in another order (SRAS for SARS) as the glossary's."""
    edits, found = [], [anchor.target for anchor in draft.verdict.anchors]
    for use in draft.verdict.terms:
        form = use.match.targets[0]
        if use.target is None and form[:2].isupper() and use.match.mode == "hard":
            for word in re.finditer(r"\w+(?:-\w+)*", draft.text):
                span = Span(*word.span())
                alike = sorted(fold(word[0])) == sorted(fold(form)) and span not in found
                if alike and draft.alignment.share(use.match.span, span) > 0.5:
                    edits.append(Edit(span, form))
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
