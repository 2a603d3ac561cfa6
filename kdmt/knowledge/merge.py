"""Making one list of concepts from several term bases, of which the later override."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kdmt.knowledge.concepts import Concept, Relation, Term
from kdmt.knowledge.store.keys import term_keys
from kdmt.languages import get_language
from kdmt.languages.tags import base_language
from kdmt.text.folding import fold_fully

_Name = tuple[str, str]


def merge(bases: Iterable[Sequence[Concept]]) -> list[Concept]:
    """All concepts, each with an id of its own, and with links that name ids where they can."""
    merged: list[Concept] = []
    for origin, base in enumerate(bases):
        base = [replace(concept, origin=origin) for concept in base] if origin else base
        merged = _add(merged, _resolve_links(_numbered(base, {c.id for c in merged})))
    return _resolve_links(merged)


def is_numbered(concept: Concept) -> bool:
    """Whether the id was made up here, because the concept came without one."""
    return concept.id[:1] == "#" and concept.id[1:].isdigit()


def _numbered(concepts: Sequence[Concept], earlier: set[str]) -> list[Concept]:
    given = {concept.id for concept in concepts}
    seen: set[str] = set()
    result = []
    number = len(earlier)
    for concept in concepts:
        if not concept.id or concept.id in seen:
            number += 1
            while f"#{number}" in given or f"#{number}" in earlier:
                number += 1
            concept = replace(concept, id=f"#{number}")
        seen.add(concept.id)
        result.append(concept)
    return result


def _resolve_links(concepts: list[Concept]) -> list[Concept]:
    """Let a link name its target by a term, if only one other concept has that term."""
    ids = {concept.id for concept in concepts}
    loose = {
        fold_fully(link.target) for c in concepts for link in c.links if link.target not in ids
    }
    if not loose:
        return concepts
    owners = defaultdict(set)
    for concept in concepts:
        for text in loose.intersection(fold_fully(term.text) for term in concept.terms):
            owners[text].add(concept.id)

    def resolved(link: Relation, own: str) -> Relation:
        others = set() if link.target in ids else owners[fold_fully(link.target)] - {own}
        return Relation(link.kind, others.pop()) if len(others) == 1 else link

    return [
        replace(c, links=tuple(resolved(link, c.id) for link in c.links)) if c.links else c
        for c in concepts
    ]


def term_name(term: Term) -> _Name:
    """What two entries must share to be about the same term."""
    # "ALL" is not "all", but "Valve" and "VALVE" are "valve", and "heart-rate" is "heart rate".
    language = base_language(term.language)
    is_acronym = term.text.isupper() and term.text.isalpha() and len(term.text) < 5
    return language, term.text if is_acronym else "".join(
        term_keys(term.text, get_language(language))[:1]
    )


def _languages(concept: Concept) -> set[str]:
    return {term.language for term in concept.terms if term.status != "forbidden"}


def _add(earlier: list[Concept], later: list[Concept]) -> list[Concept]:
    if not earlier:
        return later
    later = _renamed(later, {concept.id: concept for concept in earlier})
    new_ids = {concept.id for concept in later}
    updated = {concept.id: concept for concept in earlier if concept.id in new_ids}
    later = [_update(updated[c.id], c) if c.id in updated else c for c in later]
    newer: dict[_Name, list[Concept]] = defaultdict(list)
    for concept in later:
        for term in concept.terms:
            newer[term_name(term)].append(concept)
    linked = {link.target for concept in earlier + later for link in concept.links}
    kept = [
        concept
        for concept in earlier
        if concept.id not in updated
        and (concept.links or concept.id in linked or not _is_replaced(concept, newer))
    ]
    # What is overridden in only some language pairs stays, below the later base.
    rivals = [c.priority for c in kept if any(_rivals(c, term, newer) for term in c.terms)]
    if rivals:
        rise = max(rivals) + 1 - min(concept.priority for concept in later)
        later = [replace(concept, priority=concept.priority + rise) for concept in later]
    return kept + later


def _renamed(later: list[Concept], earlier: dict[str, Concept]) -> list[Concept]:
    """Unrelated files use the same ids (`1`, `c1`): only a shared term shows one concept."""
    taken = set(earlier) | {concept.id for concept in later}
    names = {}
    for concept in later:
        old = earlier.get(concept.id)
        if old is None:
            continue
        if is_numbered(old) or set(map(term_name, old.terms)).isdisjoint(
            map(term_name, concept.terms)
        ):
            copy = 2
            while f"{concept.id}-{copy}" in taken:
                copy += 1
            names[concept.id] = f"{concept.id}-{copy}"
            taken.add(names[concept.id])
    return [
        replace(
            concept,
            id=names.get(concept.id, concept.id),
            links=tuple(Relation(k.kind, names.get(k.target, k.target)) for k in concept.links),
        )
        if names
        else concept
        for concept in later
    ]


def _update(old: Concept, new: Concept) -> Concept:
    """The later terms win; an earlier one that they replace is still recognised."""
    names, languages = set(map(term_name, new.terms)), _languages(new)
    remaining = tuple(
        replace(term, status="admitted")
        if term.status == "preferred" and term.language in languages
        else term
        for term in old.terms
        if term_name(term) not in names or term.language not in {t.language for t in new.terms}
    )
    return replace(
        new,
        terms=new.terms + remaining,
        semantic_type=new.semantic_type or old.semantic_type,
        domains=new.domains or old.domains,
        definition=new.definition or old.definition,
        links=tuple(dict.fromkeys(new.links + old.links)),
        mode=new.mode or old.mode,
    )


def _rivals(concept: Concept, term: Term, newer: dict[_Name, list[Concept]]) -> list[Concept]:
    return [other for other in newer.get(term_name(term), ()) if other.competes_with(concept)]


def _is_replaced(concept: Concept, newer: dict[_Name, list[Concept]]) -> bool:
    """Whether each term in its first language has a later entry with all its languages."""
    languages = {term.language for term in concept.terms}
    return bool(concept.terms) and all(
        any(languages <= _languages(other) for other in _rivals(concept, term, newer))
        for term in concept.terms
        if term.language == concept.terms[0].language
    )
