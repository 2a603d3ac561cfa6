"""Which rows of a table are one concept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from kdmt.knowledge.concepts import Concept, Status, Term
from kdmt.knowledge.formats.fields import settle_statuses

Marked = tuple[Term, Status | None]
_PLAIN = ("preferred", None)


@dataclass(frozen=True, slots=True)
class TermRow:
    number: int
    concept: Concept  # without its terms
    terms: list[Marked]
    has_status: bool  # in a column for the whole row

    @property
    def languages(self) -> set[str]:
        return {term.language for term, _ in self.terms}


def group_rows(rows: Sequence[TermRow]) -> Iterator[tuple[TermRow, Concept]]:
    """Each concept with its first row."""
    groups = _groups(rows, trusts_ids=True)
    ids = [group[0].concept.id for group in groups if group[0].concept.id]
    if len(set(ids)) < len(ids):
        groups = _groups(rows, trusts_ids=False)
    return ((group[0], _joined(group)) for group in groups)


def _groups(rows: Sequence[TermRow], trusts_ids: bool) -> list[list[TermRow]]:
    """With `trusts_ids`, a term with no translation is a synonym of the row above with its id."""
    # A status ranks the translations of one source, so those rows are one concept.
    ranked = {_source(row) for row in rows if row.has_status and row.terms}
    groups: list[list[TermRow]] = []
    by_key: dict[object, list[TermRow]] = {}
    last: list[TermRow] = []
    for row in rows:
        keys: list[object] = []
        if name := row.concept.id:
            # People copy rows and number sheets anew, so an id alone does not make synonyms.
            keys += [(name, term.language, term.text.casefold()) for term, _ in row.terms]
        elif ranked and _source(row) in ranked:
            keys.append(_source(row))
        group = next((by_key[key] for key in keys if key in by_key), None)
        if group is None and name and len(row.languages) < 2 and (latest := by_key.get(name)):
            is_new_language = all(row.languages.isdisjoint(one.languages) for one in latest)
            group = latest if (trusts_ids and latest is last) or is_new_language else None
        if group is None:
            groups.append(group := [])
        group.append(row)
        by_key |= dict.fromkeys([*keys, name] if name else keys, group)
        last = group
    return groups


def _source(row: TermRow) -> object:
    return replace(row.terms[0][0], note=""), row.concept


def _turned(group: list[TermRow]) -> Iterator[list[Marked]]:
    """A row's status is its translation's. Where another row prefers that translation, for another
    source, the status is about the source: the table lists its target language first."""
    plain = [row for row in group if all(status in _PLAIN for _, status in row.terms)]
    preferred = {(term.language, term.text) for row in plain for term, _ in row.terms}
    for row in group:
        marks = [status for _, status in row.terms if status not in _PLAIN]
        is_turned = row.has_status and all(
            ((term.language, term.text) in preferred) == (status not in _PLAIN)
            for term, status in row.terms
        )
        if marks and is_turned:
            yield [(term, marks[0]) for term, status in row.terms if status in _PLAIN]
        else:
            yield row.terms


def _joined(group: list[TermRow]) -> Concept:
    concept, rows = group[0].concept, [row.concept for row in group]
    if len(rows) > 1:
        concept = replace(
            concept,
            semantic_type=next((row.semantic_type for row in rows if row.semantic_type), ""),
            domains=tuple(dict.fromkeys(domain for row in rows for domain in row.domains)),
            definition=next((row.definition for row in rows if row.definition), ""),
            links=tuple(dict.fromkeys(link for row in rows for link in row.links)),
            keep=any(row.keep for row in rows),
            mode=next((row.mode for row in rows if row.mode), None),
        )
    # A term that several rows repeat is one term.
    terms: dict[tuple[str, str, Status | None], Marked] = {}
    for term, status in chain.from_iterable(_turned(group) if group[1:] else [group[0].terms]):
        terms.setdefault((term.language, term.text, status), (term, status))
    return replace(concept, terms=settle_statuses(terms.values()))
