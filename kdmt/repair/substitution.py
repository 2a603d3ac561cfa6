"""Putting a term in place of the draft's own word, by the grammar of the target language.

The model is asked where the grammar leaves a choice or may have erred, and about a soft term.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from os.path import commonprefix
from typing import NamedTuple

from kdmt.knowledge import TermMatch
from kdmt.languages.grammar import Slot
from kdmt.prepare import Draft
from kdmt.prepare.casing import in_running_text
from kdmt.repair import fidelity
from kdmt.repair.attempt import Attempt
from kdmt.repair.change import Change, is_name
from kdmt.repair.knowledge import with_allowed_words
from kdmt.repair.phrasing import is_plain
from kdmt.repair.renderings import own_words
from kdmt.search import Task
from kdmt.text.edits import Edit
from kdmt.text.folding import fold
from kdmt.text.phrases import padded
from kdmt.text.spans import Span
from kdmt.text.tokens import ALPHANUMERIC, TOKEN, WORD, spans_of
from kdmt.verify import Finding, Source
from kdmt.verify.source import blanked

_RANK_COST = 2.0  # log-probability, for each way that the grammar finds likelier
_LATER = 10  # ranks
_Ways = list[Iterator[list[Edit]]]  # for each of a term's translations, the likeliest first
_MENDABLE = ("term-missing", "term-forbidden", "term-grammar", "term-placement")


class _Option(NamedTuple):
    change: Change
    faults: int
    rank: int


def substituted(
    attempt: Attempt, draft: Draft, terms: list[TermMatch] | None = None
) -> Task[Draft]:
    """The draft with each fault of a term mended that an edit can mend."""
    source = attempt.source
    for term in terms or list(attempt.penalties):
        finding = next(
            (f for f in draft.findings if f.source == term.span and f.kind in _MENDABLE), None
        )
        if finding is None:
            continue
        for ways in _ways(source, draft, term, finding):
            if edited := (yield from _likeliest(attempt, _sound(attempt, draft, term, ways))):
                is_correction = finding.kind == "term-grammar"
                if is_correction or not (yield from _is_overruled(attempt, draft, edited, term)):
                    draft = edited
                break
    return draft


def _sound(attempt: Attempt, draft: Draft, term: TermMatch, ways: _Ways) -> list[_Option]:
    """Of the edits that mend something and harm nothing, those that leave the fewest faults."""
    source, options, seen = attempt.source, [], set()
    # Of a built-in verb's renderings the first is the safest. Senses and synonyms are equals.
    later = _LATER if term.offered and term.part_of_speech == "verb" else 0
    ranked = ((at * later + n, edits) for at, own in enumerate(ways) for n, edits in enumerate(own))
    for rank, edits in ranked:
        edits = [edit for edit in edits if not _is_about_person(source, draft, term, edit)]
        edited = draft.edited(_trimmed(draft.text, edit) for edit in edits)
        if edited.text in seen:
            continue
        seen.add(edited.text)
        change = Change(source, draft, edited.verified(source), [term])
        faults = attempt.faults(change.repair)
        if faults < attempt.faults(draft) and not fidelity.objection(change, fidelity.OF_EDITS):
            options.append(_Option(change, faults, rank))
    return [one for one in options if one.faults == min(other.faults for other in options)]


def _likeliest(attempt: Attempt, options: list[_Option]) -> Task[Draft | None]:
    costs = [_RANK_COST * one.rank for one in options]
    for at, one in enumerate(options) if options[1:] else ():
        costs[at] -= yield from attempt.scorer.log_likelihood(one.change.repair.text)
    for at in sorted(range(len(options)), key=costs.__getitem__):
        change = options[at].change
        if is_plain(change) or not (yield from attempt.is_disrupted(change)):
            return change.repair
    return None


def _is_overruled(attempt: Attempt, draft: Draft, edited: Draft, term: TermMatch) -> Task[bool]:
    """Whether a soft term costs more than its penalty. It is then given up."""
    if attempt.penalties[term] == math.inf:
        return False
    old = yield from attempt.scorer.log_likelihood(draft.text)
    if old - (yield from attempt.scorer.log_likelihood(edited.text)) <= attempt.penalties[term]:
        return False
    del attempt.penalties[term]
    return True


def _ways(source: Source, draft: Draft, term: TermMatch, finding: Finding) -> Iterator[_Ways]:
    """Groups of edits. One is tried only if those before it had nothing sound."""
    language, alignment, text = source.target_language, draft.alignment, draft.text
    term = term if term.targets else with_allowed_words(term, source)
    grammar, slot = (
        language.grammar,
        _slot(source, draft, term, finding.target if finding.kind == "term-forbidden" else None),
    )
    if finding.kind == "term-grammar":
        use = next(use for use in draft.verdict.terms if use.match == term)
        yield [grammar.corrections(term.lexeme(use.form, language), text, use.occurrence)]
        return
    if term.is_fixed or not language.morphology.inflects:
        yield [
            _in_place_of_run(source, slot, form, alignment.profile.aimed) for form in term.offers
        ]
        return
    if term.part_of_speech == "verb" and is_name(term, source):  # "choose Accept"
        forms = (form[0].upper() + form[1:] for form in term.offers)
        yield [_in_place_of_run(source, slot, form, alignment.profile.aimed) for form in forms]
    lexemes = [
        replace(term.lexeme(f, language), text=in_running_text(term, f, source))
        for f in term.offers
    ]
    yield [grammar.substitutions(lexeme, slot) for lexeme in lexemes]
    # The term may translate all of a compound, though only a part attends to it.
    for word in slot.words[:1]:
        yield [
            grammar.substitutions(lexeme, _slot(source, draft, term, word)) for lexeme in lexemes
        ]
    # Or only its head, though all of it attends to the term.
    for word in slot.words[:1]:
        if word.start < (head := alignment.counterpart(term.span).start) < word.end:
            inside = _slot(source, draft, term, Span(head, word.end))
            yield [grammar.substitutions(lexeme, inside) for lexeme in lexemes]
    # A verb may lack only its particle, wherever the attention is.
    for lexeme in lexemes:
        for span in stem.find(fold(text)) if (stem := grammar.stem(lexeme)) else ():
            yield [grammar.substitutions(lexeme, _slot(source, draft, term, span))]


def _slot(source: Source, draft: Draft, term: TermMatch, own: Span | None) -> Slot:
    """Around the `own` letters if they are known, and else by attention."""
    alignment = draft.alignment
    taken = tuple(anchor.target for anchor in draft.verdict.anchors)
    if own:
        return Slot.around(draft.text, own, term.plural, taken)
    words = tuple(own_words(source, draft, term.span, alignment.profile.linked))

    def share(span: Span) -> float:
        return alignment.share(term.span, span) * any(map(span.overlaps, words))

    return Slot(draft.text, words, share, term.plural, taken)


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
    if language.capitalises_nouns and language.grammar.word_classes(run.of(slot.text)) == {
        "adjective"
    }:
        return  # the name would have to join its noun
    between = blanked(slot.text, own, " ")[run.start : run.end]
    if all(language.is_function_word(word) or word in "-'’" for word in TOKEN.findall(between)):
        yield [Edit(run, padded(slot.text, run, name))]


def _is_about_person(source: Source, draft: Draft, term: TermMatch, edit: Edit) -> bool:
    """The grammar takes a later pronoun for the term's, but it translates "he" or "her"."""
    if (
        term.part_of_speech != "noun"
        or edit.span.start <= draft.alignment.counterpart(term.span).end
    ):
        return False
    persons = (
        Span(*w.span())
        for w in WORD.finditer(source.text)
        if w[0].lower() in source.language.words.persons
        if w.start() > term.span.end + len(", ") or w.end() < term.span.start  # "the nurse who"
    )
    return any(
        draft.alignment.share(span, edit.span) > draft.alignment.profile.carried for span in persons
    )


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
