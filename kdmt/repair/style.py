"""Bringing a draft's wording into its style, by search and by the grammar's edits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kdmt.languages.style.wording import Breach
from kdmt.prepare import Draft
from kdmt.repair import reranker
from kdmt.repair.attempt import Attempt
from kdmt.repair.reranker import Candidate
from kdmt.search import Task
from kdmt.text.alignment import touching
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify import Source
from kdmt.verify.style import Rule, as_finding, breach_of, check_replacements, replacements

# A command that has just been made polite may still have to become an infinitive.
_ORDER: tuple[Rule, ...] = ("instructions", "address")
_MOST_REPLACED = 20  # in one sentence


def steer(attempt: Attempt) -> Task[None]:
    """Begin an instruction as the style asks, and let the model go on: an infinitive often lacks
    articles that a command needs. It comes before the terms, which search would lose."""
    source, draft, vocabulary = attempt.source, attempt.best, attempt.model.vocabulary
    breach = _breach("instructions", source, draft)
    if not (breach and breach.opening and draft.whole and draft.model_input):
        return
    kept = int((draft.alignment.target[:, 1] <= breach.opening.span.start).sum())
    begun = draft.tokens[len(vocabulary.frame.forced) : kept]
    prefix = (*begun, *vocabulary.target.as_text(breach.opening.text)[0])
    for new in (yield from attempt.decode(replace(draft.framing, prefix=prefix), first=True)):
        if attempt.faults(new) <= attempt.faults(draft) and _says_the_same(
            source, draft, new, breach
        ):
            attempt.candidates = [Candidate(new)]
            return


def _says_the_same(source: Source, draft: Draft, new: Draft, breach: Breach) -> bool:
    """Whether it has the words that the grammar's edit gives, but for articles and the like."""
    language = source.target_language

    def content(text: str) -> list[str]:
        words = (word.lower() for word in WORD.findall(text))
        return sorted(
            w for w in words if w in language.syntax.particles or not language.is_function_word(w)
        )

    return content(new.text) == content(Rewrite(draft.text, breach.ways[0]).text)


def restyled(attempt: Attempt, draft: Draft) -> Task[Draft]:
    """No edit may add a fault. What is left of a breach is a finding."""
    source, style = attempt.source, attempt.source.style
    for _ in range(_MOST_REPLACED if style.replacements else 0):
        before = draft
        for breach, _ in replacements(source, draft.text, draft.verdict):
            if (draft := (yield from _mended(attempt, draft, breach, True))) is not before:
                break
        if draft is before:
            break
    is_clean = True
    for rule in (*_ORDER, *_ORDER[: style.wanted_instructions == "infinitive"]):
        if found := _breach(rule, source, draft):
            draft, is_clean = (yield from _mended(attempt, draft, found)), False
    left = list(check_replacements(source, draft.text, draft.verdict))
    for rule in () if is_clean else _ORDER:
        if found := _breach(rule, source, draft):
            left.append(as_finding(rule, found, draft.text, style))
    return replace(draft, doubts=(*draft.doubts, *left)) if left else draft


def _breach(rule: Rule, source: Source, draft: Draft) -> Breach | None:
    alignment = draft.alignment if draft.alignment.profile.attends else None
    return breach_of(rule, source, draft.text, draft.verdict, alignment)


def _mended(attempt: Attempt, draft: Draft, breach: Breach, rewords: bool = False) -> Task[Draft]:
    """A client's own word is none that the built-in knowledge has to accept."""
    source = attempt.source
    terms = [term.span for term in source.terms if not (term.offered and rewords)]

    def faults(one: Draft) -> int:
        own = (
            f
            for f in one.verdict.findings
            if not rewords or f.source in terms or not f.is_about_wording
        )
        return reranker.faults(
            replace(one, verdict=replace(one.verdict, findings=tuple(own))), terms
        )

    edited = (_edited(draft, edits, breach.moves).verified(source) for edits in breach.ways)
    sound = [one for one in edited if faults(one) <= faults(draft)]
    if not sound[1:]:
        return sound[0] if sound else draft
    scores = []
    for one in sound:
        scores.append((yield from attempt.scorer.log_likelihood(one.text)))
    return sound[int(np.argmax(scores))]


def _edited(draft: Draft, edits: list[Edit], moves: Sequence[tuple[Span, Edit]]) -> Draft:
    """A word that moves takes its alignment along."""
    new, rewrite = draft.edited(edits), Rewrite(draft.text, edits)
    places, pieces = (
        dict(zip(rewrite.edits, rewrite.results, strict=True)),
        new.alignment.target.copy(),
    )
    for word, edit in moves:
        if place := places.get(edit):
            pieces[touching(draft.alignment.target, word)] = place.start, place.end
    return replace(new, alignment=replace(new.alignment, target=pieces))
