"""What a stored glossary knows beyond terms and translations: forbidden terms, genders and more.

Clients edit the list of entries, and may know nothing else. The details are therefore kept beside
that list, as concepts, and fitted to it at each change.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdmt.knowledge.concepts import Concept, Term
from kdmt.knowledge.matching.entries import choose_terms
from kdmt.knowledge.merge import is_numbered
from kdmt.languages.tags import base_language
from kdmt.server.pairs import Pair

Entries = dict[str, list[str]]  # each term's translations, preferred first


def within(concepts: Sequence[Concept], pair: Pair) -> list[Concept]:
    """The concepts that say something about these languages, without their terms in others."""
    languages = (pair.base.source, pair.base.target)
    return [
        replace(one, terms=tuple(t for t in one.terms if base_language(t.language) in languages))
        for one in concepts
        if any(listed([one], pair))
    ]


def listed(concepts: Sequence[Concept], pair: Pair) -> tuple[Entries, Entries]:
    """Each term's accepted translations, and its forbidden ones."""
    accepted: Entries = {}
    forbidden: Entries = {}
    for concept in concepts:
        for term in _sources(concept, pair):
            best, _, banned = choose_terms(concept, term, pair.target)
            targets = [one.text for one in ([term] if concept.keep else best)]
            for found, forms in ((accepted, targets), (forbidden, banned)):
                if forms:
                    found[term.text] = list(dict.fromkeys([*found.get(term.text, ()), *forms]))
    return accepted, forbidden


def fitted(
    concepts: Sequence[Concept], entries: Entries, forbidden: Entries | None, pair: Pair
) -> list[Concept]:
    """The details of these entries. Without `forbidden`, a term that stays keeps its own."""
    had, banned = listed(concepts, pair)
    if forbidden is None:
        forbidden = {term: f for term, f in banned.items() if term in entries or term not in had}
    owners = defaultdict(list)
    for concept in concepts:
        for term in _sources(concept, pair):
            owners[term.text].append(concept)
    changed = dict.fromkeys(
        term
        for term in (*owners, *forbidden)
        if (entries.get(term), forbidden.get(term)) != (had.get(term), banned.get(term))
    )
    kept = []
    for concept in concepts:
        gone = [term for term in _sources(concept, pair) if term.text in changed]
        kept.append(replace(concept, terms=tuple(t for t in concept.terms if t not in gone)))
    kept += (
        _rebuilt(term, owners[term], entries.get(term, []), forbidden.get(term, []), pair)
        for term in changed
        if term in entries or term in forbidden
    )
    kept = [concept for concept in kept if _sources(concept, pair)]
    # A plain row is told by its entry alone, unless a link or another sense needs it.
    linked = {link.target for concept in kept for link in concept.links}
    rich = [one for one in kept if one.id in linked or not _is_plain(one, pair)]
    detailed = {term.text for concept in rich for term in _sources(concept, pair)}
    return [one for one in kept if any(term.text in detailed for term in _sources(one, pair))]


def as_concepts(entries: Entries, details: Sequence[Concept], pair: Pair) -> Iterator[Concept]:
    """All of a dictionary."""
    yield from details
    detailed = {term.text for concept in details for term in _sources(concept, pair)}
    for term in (term for term in entries if term not in detailed):
        for form in entries[term]:
            yield Concept("", (Term(term, pair.source), Term(form, pair.target)))


def _sources(concept: Concept, pair: Pair) -> list[Term]:
    return [t for t in concept.terms if base_language(t.language) == base_language(pair.source)]


def _is_plain(concept: Concept, pair: Pair) -> bool:
    terms = (
        Term(t.text, tag) for t, tag in zip(concept.terms, (pair.source, pair.target), strict=False)
    )
    return concept == Concept(concept.id * is_numbered(concept), tuple(terms))


def _rebuilt(
    text: str, old: Sequence[Concept], accepted: list[str], forbidden: list[str], pair: Pair
) -> Concept:
    """A term whose translations were edited. Each word that stays keeps its features."""
    known = {(t.text, base_language(t.language)): t for concept in old for t in concept.terms}

    def term(word: str, language: str) -> Term:
        found = known.get((word, base_language(language)), Term(word, language))
        return replace(found, language=language, status="preferred")

    source = term(text, pair.source)
    # Of an abbreviation and a full form, only the one that is like the source would be accepted.
    targets = [replace(term(w, pair.target), abbreviation=source.abbreviation) for w in accepted]
    banned = [Term(word, pair.target, "forbidden") for word in forbidden if word not in accepted]
    first = old[0] if old else Concept("", ())
    keep = first.keep and accepted == [text]
    return replace(first, terms=(source, *targets, *banned), keep=keep)
