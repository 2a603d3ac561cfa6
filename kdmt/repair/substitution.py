"""Putting a term in place of the draft's own word, by the grammar of the target language.

The model is asked only where the grammar leaves a choice, or a soft term may be overruled.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from os.path import commonprefix

from kdmt.knowledge import TermMatch
from kdmt.languages.grammar import Slot
from kdmt.prepare import Draft
from kdmt.repair import fidelity
from kdmt.repair.attempt import Attempt
from kdmt.repair.hints import in_running_text
from kdmt.repair.scoring import log_likelihood
from kdmt.search import Task
from kdmt.text.edits import Edit
from kdmt.text.folding import fold
from kdmt.text.spans import Span
from kdmt.text.tokens import ALPHANUMERIC, COMPOUND, TOKEN, spans_of
from kdmt.verify import Finding, Source
from kdmt.verify.source import blanked

_MENDABLE = ("term-missing", "term-forbidden", "term-grammar")


def substituted(attempt: Attempt, draft: Draft) -> Task[Draft]:
    """The draft with each fault of a term mended that an edit can mend."""
    source = attempt.source
    for term in list(attempt.penalties):
        finding = next(
            (f for f in draft.findings if f.source == term.span and f.kind in _MENDABLE), None
        )
        if finding is None:
            continue
        edited = (
            draft.edited(map(partial(_trimmed, draft.text), way))
            for way in _ways(source, draft, term, finding)
        )
        options = {one.text: one for one in edited}
        sound = [
            one
            for one in (option.verified(source) for option in options.values())
            if attempt.faults(one) < attempt.faults(draft)
            and not fidelity.objection(source, draft, one, [term])
        ]
        if sound:
            least = min(map(attempt.faults, sound))
            best = [one for one in sound if attempt.faults(one) == least]
            draft = yield from _likeliest(attempt, draft, best, term, finding)
    return draft


def _likeliest(
    attempt: Attempt, draft: Draft, options: list[Draft], term: TermMatch, finding: Finding
) -> Task[Draft]:
    # The model has seen more grammar than the rules have, so it may overrule a correction.
    limit = 0.0 if finding.kind == "term-grammar" else attempt.penalties[term]
    if limit == math.inf and len(options) == 1:
        return options[0]
    scores = []
    for one in options + [draft] * (limit < math.inf):
        scores.append((yield from log_likelihood(attempt.source.text, one.text, attempt.model)))
    best = max(range(len(options)), key=scores.__getitem__)
    if scores[-1] - scores[best] <= limit:
        return options[best]
    if finding.kind != "term-grammar":
        del attempt.penalties[term]
    return draft


def _ways(source: Source, draft: Draft, term: TermMatch, finding: Finding) -> Iterator[list[Edit]]:
    grammar, text = source.target_language.grammar, draft.text
    use = next((use for use in draft.verdict.terms if use.match == term), None)
    if use and finding.kind == "term-grammar":
        yield from grammar.corrections(term.lexeme(use.form), text, use.occurrence)
        return
    slot = _slot(draft, term, finding.target)
    for form in term.targets:
        if term.is_fixed:
            yield from _in_place_of_run(source, slot, form, draft.alignment.profile.aimed)
        else:
            lexeme = replace(term.lexeme(form), text=in_running_text(term, form, source))
            yield from grammar.substitutions(lexeme, slot)
            # A verb may lack only its particle, wherever the attention is.
            stem = grammar.stem(lexeme)
            for span in stem.find(fold(text)) if stem else ():
                yield from grammar.substitutions(lexeme, _slot(draft, term, span))


def _slot(draft: Draft, term: TermMatch, own: Span | None) -> Slot:
    """Around the `own` letters if they are known, and else by attention."""
    alignment = draft.alignment
    taken = tuple(anchor.target for anchor in draft.verdict.anchors)
    if own:

        def inside(span: Span) -> float:
            return max(min(span.end, own.end) - max(span.start, own.start), 0) / (
                span.end - span.start
            )

        words = tuple(word for word in spans_of(COMPOUND, draft.text) if word.overlaps(own))
        return Slot(draft.text, words, inside, term.plural, taken)
    words = tuple(alignment.words_for(term.span, draft.text, alignment.profile.linked))
    return Slot(draft.text, words, partial(alignment.share, term.span), term.plural, taken)


def _in_place_of_run(source: Source, slot: Slot, name: str, aimed: float) -> Iterator[list[Edit]]:
    """A label or a name does not inflect. It replaces the words for it, if they stand together."""
    language = source.target_language
    words = [
        word for word in spans_of(ALPHANUMERIC, slot.text) if any(map(word.overlaps, slot.words))
    ]
    own = [word for word in words if slot.share(word) > aimed]
    # An article or a preposition attends to the word that follows it.
    while (
        own[1:]
        and own[0].of(slot.text).islower()
        and language.is_function_word(own[0].of(slot.text))
    ):
        own.pop(0)
    if not own or any(map((run := Span(own[0].start, own[-1].end)).overlaps, slot.taken)):
        return
    between = blanked(slot.text, own, " ")[run.start : run.end]
    if all(language.is_function_word(word) or word in "-'’" for word in TOKEN.findall(between)):
        yield [Edit(run, name)]


def _trimmed(text: str, edit: Edit) -> Edit:
    """Without the letters that stay, so that a compound's other part keeps its alignment."""
    old = edit.span.of(text)
    head = len(commonprefix([old, edit.text]))
    tail = len(commonprefix([old[head:][::-1], edit.text[head:][::-1]]))
    if head + tail >= min(len(old), len(edit.text)):
        return edit
    return Edit(
        Span(edit.span.start + head, edit.span.end - tail), edit.text[head : len(edit.text) - tail]
    )
