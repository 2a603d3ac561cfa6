"""From the findings of the built-in knowledge to terms, which are then repaired like any other."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from rapidfuzz import fuzz

from kdmt.knowledge import Mention, TermMatch
from kdmt.model.tuning import Tuning
from kdmt.prepare import Draft
from kdmt.text.folding import fold
from kdmt.text.tokens import WORD
from kdmt.verify import Finding, Source
from kdmt.verify.findings import OF_KNOWLEDGE

_MOST_VERBS = 3
_COGNATE = 70  # percent of letters


def as_tuned(source: Source, tuning: Tuning) -> Source:
    """A tuned model keeps the words that it has learnt from the user. Only its errors count."""
    if not tuning.targets:
        return source
    concepts = (
        replace(one, certainty="unsure", renderings=(*one.renderings, one.term))
        if tuning.own_words is None or one.term in tuning.own_words
        else one
        for one in source.concepts
    )
    return replace(source, concepts=tuple(concepts))


def needed_terms(source: Source, draft: Draft) -> Iterator[TermMatch]:
    taken = [term.span for term in source.terms if not _is_met_inside(term, source, draft)]
    for finding in draft.findings:
        if finding.kind not in OF_KNOWLEDGE or not finding.source:
            continue
        mention = next((one for one in source.concepts if one.span.overlaps(finding.source)), None)
        if mention and mention.certainty == "unsure" and finding.target and mention.concepts[1:]:
            continue  # its word is wrong, but nothing tells which sense is right
        term = (
            _of_mention(source, mention, finding, draft) if mention else _of_name(source, finding)
        )
        if term and not any(map(term.span.overlaps, taken)):
            taken.append(term.span)
            yield term


def _is_met_inside(term: TermMatch, source: Source, draft: Draft) -> bool:
    """Each rendering of the concept around it has the term too, so no repair can lose it."""
    is_met = any(use.match.span == term.span and use.target for use in draft.verdict.terms)
    return is_met and any(mention.span.contains(term.span) for mention in source.concepts)


def with_allowed_words(term: TermMatch, source: Source) -> TermMatch:
    """A term that only forbids a word takes the next one that its built-in concept has."""
    mention = next((one for one in source.concepts if one.span == term.span), None)
    if mention is None:
        return term
    banned = list(map(fold, term.forbidden))
    allowed = [one for one in mention.renderings if not any(b in fold(one) for b in banned)]
    return replace(term, targets=tuple(allowed[:1]), part_of_speech=mention.part_of_speech)


def chosen_words(source: Source, draft: Draft, repaired: Draft) -> Iterator[Finding]:
    """A reviewer is told where a forbidden word gave way to one that no glossary lists."""
    before, after = (
        {finding.source for finding in one.findings if finding.kind == "term-forbidden"}
        for one in (draft, repaired)
    )
    mended = before - after
    for term in source.terms:
        if not term.targets and term.span in mended:
            message = f"the glossary lists no allowed word for “{term.source}”, so one was chosen"
            yield Finding("term-rewording", "warning", message, term.span)


def chosen_senses(source: Source, repaired: Draft) -> Iterator[Finding]:
    """A reviewer is told where a repair had to guess a word's sense."""
    guessed = {one.span for one in source.concepts if one.certainty != "sure" or one.preferred[1:]}
    told = set()
    for use in repaired.verdict.terms:
        term = use.match
        is_guess = term.offered and term.span in guessed and not term.forbidden
        if use.target and is_guess and term.source not in told:
            told.add(term.source)
            word = term.span.of(source.text)
            message = f"“{word}” has several senses, and was taken as “{use.form}”"
            yield Finding("key-word", "warning", message, term.span, use.target)


def _of_mention(source: Source, mention: Mention, finding: Finding, draft: Draft) -> TermMatch:
    wrong = (
        finding.target.of(draft.text)
        if finding.target and finding.kind in ("opposite", "look-alike")
        else ""
    )
    offers = _beside_synonym(source, mention) or mention.preferred
    # The source's own word is what the draft has garbled, if it has it at all.
    accepted = tuple(one for one in mention.renderings if one.casefold() != mention.term.casefold())
    if mention.part_of_speech == "verb":  # the grammar may manage only one that is a single word
        offers += tuple(verb for verb in mention.renderings[:_MOST_VERBS] if " " not in verb)
    span = mention.span
    opens = source.text[span.start].isupper() and not WORD.search(source.text, 0, span.start)
    # "4.2 Posology", "Uncommon: nausea"
    is_heading = opens and (
        source.text.startswith(":", span.end) or not WORD.search(source.text, span.end)
    )
    if is_heading or (opens and source.text[: span.start].strip()[-1:].isdigit()):
        offers, accepted = (tuple(w[0].upper() + w[1:] for w in own) for own in (offers, accepted))
    return TermMatch(
        span,
        mention.term,
        tuple(dict.fromkeys((*offers, *accepted))),
        forbidden=(wrong,) if wrong and draft.text.count(wrong) == 1 else (),
        plural=mention.plural,
        mode="hard",
        label=is_heading and not mention.plural,
        part_of_speech=mention.part_of_speech,
        offered=len(set(offers)),
        synonyms=mention.synonyms,
    )


def _beside_synonym(source: Source, mention: Mention) -> tuple[str, ...]:
    """Leaflets explain a term by its synonym, as in "urticaria (hives)". Each needs a word."""
    others = {one.term for one in source.concepts if one.concepts == mention.concepts}
    if not (others := others - {mention.term}) or mention.certainty != "sure":
        return ()

    def likeness(term: str, rendering: str) -> float:
        return fuzz.ratio(fold(term), fold(rendering))

    # The technical word has a cognate, and the lay word takes a rendering that is left.
    terms, renderings = sorted({mention.term, *others}), mention.renderings
    term, cognate = max(product(terms, renderings), key=lambda pair: likeness(*pair))
    if likeness(term, cognate) < _COGNATE:
        return ()
    return (cognate,) if term == mention.term else tuple(r for r in renderings if r != cognate)[:1]


def _of_name(source: Source, finding: Finding) -> TermMatch | None:
    """A word that no lexicon of the source language has may be a name, such as a drug's."""
    assert finding.source is not None
    name = finding.source.of(source.text)
    is_capitalised = name[0].isupper() and finding.source.start
    if source.language.is_word(name) or not (is_capitalised or source.language.is_drug(name)):
        return None
    adopted = name if is_capitalised else source.target_language.adopt(name)
    return TermMatch(finding.source, name, (adopted,), mode="hard", label=True, offered=1)
