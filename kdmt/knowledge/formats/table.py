"""From the rows of a table to concepts, whether it is CSV, TSV or a worksheet."""

from collections.abc import Iterable, Iterator

from kdmt.errors import KdmtError
from kdmt.files import NOT_IN_XML
from kdmt.knowledge.concepts import LINK_KINDS, Concept, Relation, tidy
from kdmt.knowledge.formats import fields
from kdmt.knowledge.formats.grouping import TermRow, group_rows
from kdmt.knowledge.formats.header import Header, Row, is_comment
from kdmt.knowledge.formats.row_terms import TermReader, items
from kdmt.knowledge.formats.usage import KEEP_STATUSES, read_usage
from kdmt.languages.generic.mixed import NO, YES
from kdmt.notices import Notice, notify

_FREE_TEXT = ("definition", "note", "forbidden", "id", "source", "target", *LINK_KINDS)
_LANGUAGE_FIELDS = ("source_language", "target_language")
_UNTRANSLATED = "a term or its translation is missing"


def read_rows(header: Header, rows: Iterable[Row], file: str, unit: str) -> list[Concept]:
    """`unit` is what the file calls a row. Each row that is left out gets a notice."""
    concepts, ids, repeated = [], set(), []
    for first, concept in group_rows(list(_term_rows(header, rows, file, unit))):
        if concept.id in ids:
            repeated.append(first.number)
        elif concept.id:
            ids.add(concept.id)
        if len(header.languages) > 1 and _is_untranslated(concept):
            notify(Notice(file, _UNTRANSLATED, f"{unit} {first.number}"))
        concepts.append(concept)
    if repeated:
        more = f" and {len(repeated) - 1} more" * (len(repeated) > 1)
        message = "an earlier id with other terms, so read as a concept of its own"
        notify(Notice(file, f"{unit} {repeated[0]}{more}: {message}"))
    return concepts


def _needs_both(header: Header) -> bool:
    """With ids or further languages, a gap is a term that is not yet translated."""
    has_two = len(header.languages) == 2 and "id" not in header.fields
    return has_two or header.names_languages_in_rows


def _is_untranslated(concept: Concept) -> bool:
    languages = {term.language for term in concept.terms}
    return len(languages) < 2 and not (concept.keep or concept.links)


def _term_rows(header: Header, rows: Iterable[Row], file: str, unit: str) -> Iterator[TermRow]:
    filled = list(_filled(header, rows, f"{file}, {unit}"))
    reader, needs_both = TermReader(header, filled), _needs_both(header)
    positions = [column.position for column in header.terms]
    positions = positions or [header.fields["source"], header.fields["target"]]
    general = [detail for detail in header.details if detail.owner is None]
    for number, cells in filled:
        place = f"{unit} {number}"
        where = f"{file}, {place}"
        if not fields.is_text("".join(cells)):
            if not all(fields.is_text(tidy(cells[position])) for position in positions):
                notify(Notice(file, "a control character in a term", place))
                continue
            cells = [NOT_IN_XML.sub(" ", cell) for cell in cells]
        values = {name: tidy(cells[position]) for name, position in header.fields.items()}
        values |= {name: fields.narrowed(v) for name, v in values.items() if name not in _FREE_TEXT}
        if header.names_languages_in_rows and not all(map(values.get, _LANGUAGE_FIELDS)):
            notify(Notice(file, "a language is missing", place))
            continue
        terms, faults = reader.read(cells, values, where)
        concept = _read_fields(values, where) if values else Concept("", ())
        has_status = any(read_usage(one.name, cells[one.position]) for one in general)
        row = TermRow(number, concept, terms, has_status)
        is_alone = len(row.languages) < 2 and not (concept.keep or concept.links)
        is_bare = not terms and (not concept.id or faults or sum(map(bool, cells)) == 1)
        if is_bare or (is_alone and (needs_both or faults)):
            notify(Notice(file, next(iter(faults.values()), _UNTRANSLATED), place))
            continue
        notify(*(Notice(file, fault, f"{place} ({tag})") for tag, fault in faults.items()))
        yield row


def _filled(header: Header, rows: Iterable[Row], place: str) -> Iterator[Row]:
    """The rows that are neither empty, a comment nor the header again, all of one width."""
    width = len(header.names)
    for number, cells in rows:
        cells = [cell.strip() for cell in cells]
        if not any(cells) or tuple(cells) == header.names or is_comment(cells):
            continue
        if any(cells[width:]):
            named = max(position for position, name in enumerate(header.names) if name) + 1
            raise KdmtError(
                f"{place} {number}: {len(cells)} cells, but the table has {named} columns; "
                "put a term that holds the separator in double quotes"
            )
        yield number, cells + [""] * (width - len(cells))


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
        items(values.get("domain", "")),
        values.get("definition", ""),
        tuple(Relation(k, name) for k in LINK_KINDS for name in items(values.get(k, ""))),
        keep in YES or fields.squeezed(values.get("status", "")) in KEEP_STATUSES,
        fields.MODES.get(mode),
        priority,
    )
