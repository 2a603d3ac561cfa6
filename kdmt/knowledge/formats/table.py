"""Between concepts and the rows of a table, whether it is CSV, TSV or a worksheet."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import LINK_KINDS, Concept, Relation, Status, Term, tidy
from kdmt.knowledge.formats import fields
from kdmt.knowledge.formats.header import TERM_FEATURES, Header, Row, TermColumn
from kdmt.knowledge.merge import is_numbered
from kdmt.languages.generic.mixed import NO, YES

_FREE_TEXT = ("definition", "note", "forbidden", "id", "source", "target", *LINK_KINDS)
_KEEP_STATUSES = ("donottranslate", "dnt", "keep")
_BRACKETED_NOTE = re.compile(r"\[([^\[\]]*)\]")

_Marked = tuple[Term, Status | None]


def read_rows(header: Header, rows: Iterator[Row], place: str) -> list[Concept]:
    """One concept for each row, or for each group of rows with one id."""
    groups: dict[object, list[tuple[Concept, list[_Marked]]]] = defaultdict(list)
    width = max(position for position, name in enumerate(header.names) if name) + 1
    # With ids or further languages, a gap is a term that is not yet translated.
    needs_both = header.names_languages_in_rows or (
        len(header.languages) == 2 and "id" not in header.fields
    )
    for number, cells in rows:
        cells = [cell.strip() for cell in cells]
        if not any(cells) or tuple(cells) == header.names:
            continue
        where = f"{place} {number}"
        if any(cells[len(header.names) :]):
            raise KdmtError(
                f"{where}: {len(cells)} cells, but the header has {width}; "
                "put a term that holds the separator in double quotes"
            )
        cells += [""] * (width - len(cells))
        values = {
            name: fields.checked_text(tidy(cells[position]), where)
            for name, position in header.fields.items()
        }
        values |= {name: fields.narrowed(v) for name, v in values.items() if name not in _FREE_TEXT}
        terms = _read_terms(header, cells, values, where)
        concept = _read_fields(values, where) if values else Concept("", ())
        if needs_both and not concept.keep and len({term.language for term, _ in terms}) < 2:
            if cells[0].startswith("#") or (not terms and not any(values.values())):
                continue  # a comment
            if not concept.links:
                raise KdmtError(f"{where}: a term or its translation is missing")
        if concept.id and sum(map(bool, cells)) == 1:
            raise KdmtError(f"{where}: has an id and nothing else; is a separator missing?")
        if concept.id:
            groups[concept.id].append((concept, terms))
        elif terms:
            # A status ranks the translations of one source, so those rows are one concept.
            is_ranked = needs_both and "status" in header.fields
            groups[(terms[0][0], concept) if is_ranked else number].append((concept, terms))
    return [_joined(group) for group in groups.values()]


def _read_terms(
    header: Header, cells: list[str], values: dict[str, str], where: str
) -> list[_Marked]:
    columns = header.terms
    if header.names_languages_in_rows:
        columns = tuple(
            TermColumn(header.fields[side], fields.language_tag(values[f"{side}_language"], where))
            for side in ("source", "target")
        )
    row_status = _read_status(values, where) if values else None
    kind = fields.part_of_speech(values.get("pos", ""))
    terms: list[_Marked] = []
    for column in columns:
        is_first = column.language == columns[0].language
        # A row's status is that of its translation.
        status = column.status or (None if is_first else row_status)
        cell = cells[column.position]
        for text in cell.split(" : ") if header.names_languages_in_rows else [cell]:
            note = values.get("note", "") if column is columns[0] else ""
            if header.names_languages_in_rows and "[" in text:
                note = tidy("; ".join(filter(None, [note, *_BRACKETED_NOTE.findall(text)])))
                text = _BRACKETED_NOTE.sub("", text)
            if text := fields.term_text(text, where):
                term = Term(text, column.language, "preferred", column.abbreviation, kind, note)
                terms.append((_with_features(term, column, columns, values, where), status))
    banned = values.get("forbidden", "")
    if banned.casefold() not in YES | NO:
        if len({column.language for column in columns}) > 2:
            raise KdmtError(f"{where}: name the language of the forbidden column, as de:forbidden")
        for text in _items(banned.replace(";", "|")):
            terms.append((Term(fields.term_text(text, where), columns[-1].language), "forbidden"))
    return terms


def _with_features(
    term: Term,
    column: TermColumn,
    columns: Sequence[TermColumn],
    values: dict[str, str],
    where: str,
) -> Term:
    """A language's features are those of its main column. Without a language, the translation's."""
    if not values:
        return term
    features = dict.fromkeys(TERM_FEATURES, "")
    languages = list(dict.fromkeys(other.language for other in columns))
    own = [other for other in columns if other.language == column.language]
    for name in features if column is own[0] else ():
        if values.get(name) and len(languages) > 2:
            raise KdmtError(f"{where}: name the language of the {name} column, as de:{name}")
        general = values.get(name, "") if column.language == languages[-1] else ""
        features[name] = values.get(f"{column.language}:{name}") or general
    gender, plural = (
        fields.gender(features["gender"]),
        fields.plural(features["plural"], term.text, where),
    )
    exact_case = values.get("exact_case", "").casefold() in YES
    return replace(term, gender=gender, plural=plural, exact_case=exact_case)


def _read_status(values: dict[str, str], where: str) -> Status | None:
    if values.get("forbidden", "").casefold() in YES:
        return "forbidden"
    text = values.get("status", "")
    status = fields.find_status(text)
    if text and not status and fields.squeezed(text) not in _KEEP_STATUSES:
        raise KdmtError(f"{where}: unknown status {text!r}; use preferred, admitted or forbidden")
    return status


def _read_fields(values: dict[str, str], where: str) -> Concept:
    keep, mode = values.get("keep", "").casefold(), values.get("mode", "").casefold()
    priority = fields.find_priority(values.get("priority") or "0")
    if keep not in YES | NO:
        raise KdmtError(f"{where}: keep is {keep!r}; use yes or no")
    if mode and mode not in fields.MODES:
        raise KdmtError(f"{where}: unknown mode {mode!r}; use hard or soft")
    if priority is None:
        raise KdmtError(f"{where}: the priority {values['priority']!r} is not a whole number")
    return Concept(
        values.get("id", ""),
        (),
        values.get("type", ""),
        _items(values.get("domain", "")),
        values.get("definition", ""),
        tuple(Relation(k, name) for k in LINK_KINDS for name in _items(values.get(k, ""))),
        keep in YES or fields.squeezed(values.get("status", "")) in _KEEP_STATUSES,
        fields.MODES.get(mode),
        priority,
    )


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split("|")))) if cell else ()


def _joined(group: list[tuple[Concept, list[_Marked]]]) -> Concept:
    concept, rows = group[0][0], [row for row, _ in group]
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
    terms: dict[tuple[str, str, Status | None], _Marked] = {}
    for term, status in (marked for _, row in group for marked in row):
        terms.setdefault((term.language, term.text, status), (term, status))
    return replace(concept, terms=fields.settle_statuses(terms.values()))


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
    extra = [f"{language}:{name}" for language in languages for name in TERM_FEATURES]
    extra += [
        "type",
        "domain",
        "definition",
        "pos",
        "exact_case",
        "note",
        "keep",
        "mode",
        "priority",
    ]
    extra += LINK_KINDS
    names = names + [name for name in extra if any(row.get(name) for row in rows)]
    titles = {"": "id", "synonym": "synonym_of", "abbreviation": "abbreviation_of"}
    titles |= {"id": "Indonesian", "no": "Norwegian"}
    return [[titles.get(n, n) for n in names], *([row.get(n, "") for n in names] for row in rows)]


def _column(term: Term) -> str:
    marks = [term.status] * (term.status != "preferred") + ["abbreviation"] * term.abbreviation
    return ":".join([term.language, *marks])


def _concept_rows(concept: Concept) -> list[dict[str, str]]:
    cells = defaultdict(list)
    for term in concept.terms:
        cells[_column(term)].append(term)
    rows = []
    for number in range(max(map(len, cells.values()), default=1)):
        # Further rows repeat the main terms, so that each row reads as a pair.
        chosen = {name: terms[0] for name, terms in cells.items() if ":" not in name}
        chosen |= {name: terms[number] for name, terms in cells.items() if number < len(terms)}
        row = {name: term.text for name, term in chosen.items()}
        for name, term in chosen.items():
            if name == term.language:
                row |= {f"{name}:gender": term.gender, f"{name}:plural": term.plural}
        row["exact_case"] = "yes" * any(term.exact_case for term in concept.terms)
        row["pos"] = next((term.part_of_speech for term in concept.terms), "")
        rows.append(row | {"": concept.id})
    rows[0] |= {
        "type": concept.semantic_type,
        "domain": "|".join(concept.domains),
        "definition": concept.definition,
        "note": "; ".join(dict.fromkeys(term.note for term in concept.terms if term.note)),
        "keep": "yes" if concept.keep else "",
        "mode": concept.mode or "",
        "priority": str(concept.priority or ""),
    }
    for kind in LINK_KINDS:
        rows[0][kind] = "|".join(link.target for link in concept.links if link.kind == kind)
    return rows
