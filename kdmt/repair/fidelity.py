"""Whether a repair changed its terms and what must agree with them, and nothing else."""

from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix

import numpy as np
from numpy.typing import NDArray

from kdmt.knowledge import TermMatch
from kdmt.languages import Language
from kdmt.prepare import Draft
from kdmt.text.alignment import touching
from kdmt.text.folding import fold
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD, spans_of
from kdmt.verify import Source
from kdmt.verify.source import blanked

_STEM = 5  # letters
_NEAR = 25  # characters


def objection(
    source: Source, draft: Draft, repair: Draft, terms: Sequence[TermMatch]
) -> str | None:
    """What the repair lost or added. Numbers are left to the verifier."""
    language = source.target_language
    faulty = {term.span for term in terms}
    written = [span for use in repair.verdict.terms if use.match in terms for span in use.spans]
    # The draft's own words for the terms may go.
    own = np.zeros(len(draft.alignment.target), bool)
    for term in terms:
        own |= draft.alignment.received(term.span) > draft.alignment.profile.linked
    for finding in draft.findings:
        if finding.source in faulty and finding.target:
            own |= touching(draft.alignment.target, finding.target)
    replaced = [Span(*piece) for piece in draft.alignment.target[own].tolist()]

    before, after = (
        _operators(text, language) for text in (draft.text, _without(repair.text, written))
    )
    in_terms = _operators(
        " ".join(span.of(source.text) for span in faulty if span), source.language
    )
    if (before - after).total() > in_terms.total() or after - before:
        return "a modal or a negation"
    if word := _unmatched(draft.text, replaced, repair.text, language):
        return f"lost {word}"
    freed = _rendered_by(source, draft, own, terms)
    kept = np.ones(len(repair.alignment.target), bool)
    for span in written:
        kept &= ~touching(repair.alignment.target, span)
    allowed = list(written)
    for span in freed:
        attention = repair.alignment.received(span) * kept
        if attention.max(initial=0) < repair.alignment.profile.carried:
            return f"uncovered {span.of(source.text)}"
        allowed += repair.alignment.pieces_for(span, repair.alignment.profile.linked)
    if word := _unmatched(repair.text, allowed, draft.text, language):
        return f"added {word}"
    return None


def _without(text: str, spans: Sequence[Span]) -> str:
    return blanked(text, spans, " ")


def _operators(text: str, language: Language) -> Counter[object]:
    """Its modals, each by its verb, and its negations."""
    grammar, negation = language.grammar, language.negation.outright
    found = Counter[object](
        min(grammar.lemmas(w.lower())) for w in WORD.findall(text) if grammar.is_modal(w)
    )
    found["negation"] = len(negation.findall(text)) if negation else 0
    return +found


def _unmatched(text: str, exempt: Sequence[Span], other: str, language: Language) -> str | None:
    """A word of `text` that carries meaning, and that `other` has in no form."""
    others = WORD.findall(other)
    spare = Counter(map(fold, others))
    spans = sorted(spans_of(WORD, text), key=lambda span: any(map(span.overlaps, exempt)))
    lacking = []
    for span in spans:
        if spare[word := fold(span.of(text))]:
            spare[word] -= 1
        elif word not in language.stop_words and not any(map(span.overlaps, exempt)):
            around = Span(span.start - _NEAR, span.end + _NEAR)
            if not (language.is_function_word(word) and any(map(around.overlaps, exempt))):
                lacking.append(span.of(text))
    for word in lacking:
        lemmas = language.grammar.lemmas(word)
        for one in (one for one in others if spare[fold(one)]):
            inside = min(len(one), len(word)) >= _STEM and fold(word)[:-1] in fold(one)
            if (
                inside
                or len(commonprefix([fold(word), fold(one)])) >= _STEM
                or lemmas & language.grammar.lemmas(one)
            ):
                break
        else:
            return word
    return None


def _rendered_by(
    source: Source, draft: Draft, own: NDArray[np.bool_], terms: Sequence[TermMatch]
) -> list[Span]:
    """Other words of the source that only the draft's words for the terms translate.

    "Absetzen" is both words of "stop taking", and "Anfangsdosis" both of "starting dose".
    """
    alignment, found = draft.alignment, []
    whole = own.copy()
    for piece in alignment.target[own].tolist():
        whole |= touching(alignment.target, whole_words(draft.text, Span(piece[1] - 1, piece[1])))
    for word in spans_of(WORD, source.prose):
        text = word.of(source.text).lower()
        if text in source.language.stop_words or any(word.overlaps(t.span) for t in terms):
            continue
        attention = alignment.received(word)
        if (attention * ~whole).max(initial=0) < alignment.profile.carried:
            near = any(Span(word.start - 2, word.end + 2).overlaps(term.span) for term in terms)
            reverses = near and source.language.negation.indirect.fullmatch(text)
            if reverses or (attention * whole).max(initial=0) > alignment.profile.linked:
                found.append(word)
    return found
