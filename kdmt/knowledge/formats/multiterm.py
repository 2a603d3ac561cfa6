"""MultiTerm's XML export. Its owners name the fields, so they are read as a table's columns are."""

from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept, Status, Term, tidy
from kdmt.knowledge.formats import fields
from kdmt.knowledge.formats.header import field_of, term_column
from kdmt.knowledge.formats.usage import term_status
from kdmt.languages.tags import find_language
from kdmt.xml import Element

_Fields = list[tuple[str, str]]


def read_entries(root: Element, path: Path) -> list[Concept]:
    concepts = []
    for entry in root.iter("{*}conceptGrp"):
        shared = _fields(entry)
        terms: list[tuple[Term, Status | None]] = []
        for section in entry.iterfind("{*}languageGrp"):
            language, inherited = _language(section, path), _fields(section) + shared
            for group in section.iterfind("{*}termGrp"):
                terms += _terms(group, language, _fields(group) + inherited, path)
        every = [(one.get("type", ""), _text(one)) for one in entry.iter("{*}descrip")]
        concepts.append(
            Concept(
                tidy(entry.findtext("{*}concept") or ""),
                fields.settle_statuses(terms),
                domains=tuple(filter(None, _value(every, "domain").split("|"))),
                definition=_value(every, "definition"),
            )
        )
    return [concept for concept in concepts if concept.terms]


def _terms(
    group: Element, language: str, said: _Fields, path: Path
) -> list[tuple[Term, Status | None]]:
    terms = []
    for element in group.iterfind("{*}term"):
        text = fields.term_text(_text(element), f"{path}, line {element.sourceline}")
        is_usable, status = term_status(said, path, element.sourceline)
        if text and is_usable:
            kind, gender = _value(said, "pos"), fields.gender(_value(said, "gender"))
            term = Term(text, language, part_of_speech=fields.part_of_speech(kind), gender=gender)
            terms.append((term, status))
    return terms


def _language(section: Element, path: Path) -> str:
    """By its code, or where that is one of MultiTerm's own, by the name of its index."""
    for element in section.iterfind("{*}language"):
        column = term_column(0, element.get("type", "")[:60])
        if tag := find_language(element.get("lang", "")[:40]) or (column and column.language):
            return tag
    raise KdmtError(f"{path}, line {section.sourceline}: the language is missing or unknown")


def _fields(level: Element) -> _Fields:
    found = level.iterfind("{*}descripGrp/{*}descrip")
    return [(element.get("type", ""), _text(element)) for element in found]


def _value(said: _Fields, field: str) -> str:
    return next((value for name, value in said if field_of(name) == field), "")


def _text(element: Element) -> str:
    return tidy("".join(element.itertext()))
