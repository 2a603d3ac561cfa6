"""From concepts to the rows of a table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kdmt.knowledge.concepts import LINK_KINDS, Concept, Term
from kdmt.knowledge.formats.cell_terms import as_cell
from kdmt.knowledge.formats.header import ROW_FEATURES, TERM_FEATURES
from kdmt.knowledge.merge import is_numbered


def write_rows(concepts: Sequence[Concept]) -> list[list[str]]:
    """A header and rows, with only the columns that are used."""
    columns = list(dict.fromkeys(_column(term) for concept in concepts for term in concept.terms))
    languages = list(dict.fromkeys(name.partition(":")[0] for name in columns))
    columns.sort(key=lambda name: (":" in name, languages.index(name.partition(":")[0])))
    rows = [row for concept in concepts for row in _concept_rows(concept)]
    rows = [row for row in rows if sum(map(bool, row.values())) > 1]
    is_plain = len(rows) == len(concepts) and all(
        is_numbered(c) and not c.links and len({term.language for term in c.terms}) > 1
        for c in concepts
    )
    # An `id` column after the first is Indonesian, so that language needs the first one too.
    names = columns if is_plain and "id" not in languages else ["", *columns]
    extra = [f"{column}:{name}" for column in columns for name in (*TERM_FEATURES, *ROW_FEATURES)]
    extra += ["type", "domain", "definition", *ROW_FEATURES, "keep", "mode", "priority"]
    extra += LINK_KINDS
    names = names + [name for name in extra if any(row.get(name) for row in rows)]
    titles = {"": "id", "synonym": "synonym_of", "abbreviation": "abbreviation_of"}
    titles |= {"id": "Indonesian", "no": "Norwegian"}
    return [[titles.get(n, n) for n in names], *([row.get(n, "") for n in names] for row in rows)]


def _column(term: Term) -> str:
    marks = [term.status] * (term.status != "preferred") + ["abbreviation"] * term.abbreviation
    return ":".join([term.language, *marks])


def _features(term: Term) -> dict[str, str]:
    return {
        "gender": term.gender,
        "plural": term.plural,
        "pos": term.part_of_speech,
        "exact_case": "yes" * term.exact_case,
        "note": term.note,
    }


def _concept_rows(concept: Concept) -> list[dict[str, str]]:
    cells = defaultdict(list)
    for term in concept.terms:
        cells[_column(term)].append(term)
    every = list(map(_features, concept.terms))
    # What all of a concept's terms share needs only one column.
    shared = {
        name: every[0][name]
        for name in ("pos", "exact_case")
        if len({features[name] for features in every}) == 1
    }
    rows = []
    for chosen in _row_terms(cells):
        row = {name: as_cell(term.text, name != term.language) for name, term in chosen.items()}
        for column, term in chosen.items():
            own = _features(term)
            row |= {f"{column}:{name}": own[name] for name in own if name not in shared}
        rows.append(row | shared | {"": concept.id})
    rows[0] |= {
        "type": concept.semantic_type,
        "domain": "|".join(concept.domains),
        "definition": concept.definition,
        "keep": "yes" if concept.keep else "",
        "mode": concept.mode or "",
        "priority": str(concept.priority or ""),
    }
    for kind in LINK_KINDS:
        rows[0][kind] = "|".join(link.target for link in concept.links if link.kind == kind)
    return rows


def _row_terms(cells: dict[str, list[Term]]) -> Iterator[dict[str, Term]]:
    """Further rows repeat main terms: each reads as a pair, and shares a term with the first."""
    main = {name: terms[0] for name, terms in cells.items() if ":" not in name}
    first = next(iter(cells), "")
    others = {name: terms for name, terms in cells.items() if name != first}
    anchor = {first: cells[first][0]} if cells else {}
    for number in range(max(map(len, others.values()), default=1)):
        yield main | anchor | {name: ts[number] for name, ts in others.items() if number < len(ts)}
    for term in cells.get(first, [])[1:]:
        yield {name: terms[0] for name, terms in cells.items()} | {first: term}
