"""Finding the header of a table, and what each of its columns holds."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from kdmt.knowledge.concepts import Status
from kdmt.knowledge.formats.fields import find_status, narrowed, squeezed
from kdmt.languages.tags import BY_OTHER_NAME, find_language, language_name

Row = tuple[int, Sequence[str]]  # its number in the file, and its cells

HEADER_ADVICE = "no header that names the languages; start with a row such as en,de"
_TITLE_ROWS = 10

_FIELDS = {
    "id": "id conceptid concept stringid entryid",
    "type": "type semantictype entitytype",
    "domain": "domain domains subject subjectfield field",
    "definition": "definition description def",
    "pos": "pos partofspeech",
    "gender": "gender grammaticalgender genus genre",
    "plural": "plural pluralform pluriel",
    "exact_case": "exactcase casesensitive matchcase",
    "note": "note notes comment comments",
    "status": "status termstatus",
    "forbidden": "forbidden forbiddenterm forbiddenterms deprecated donotuse avoid",
    "keep": "keep dnt donottranslate",
    "mode": "mode constraint",
    "priority": "priority",
    "is_a": "isa broader parent",
    "related": "related relatedto seealso",
    "synonym": "synonymof",
    "abbreviation": "abbreviationof",
    "source_language": "sourcelang sourcelanguage srclang",
    "target_language": "targetlang targetlanguage tgtlang",
    "source": "source sourcestring sourceterm sourcetext src",
    "target": "target targetstring targetterm targettext tgt",
}
_FIELD_NAMES = {name: field for field, names in _FIELDS.items() for name in names.split()}
TERM_FEATURES = ("gender", "plural")
_NOISE = frozenset({"term", "terms", "source", "target", "text", "translation"})
_ABBREVIATION = frozenset({"abbreviation", "abbr", "acronym"})


@dataclass(frozen=True, slots=True)
class TermColumn:
    position: int
    language: str
    status: Status | None = None
    abbreviation: bool = False


@dataclass(frozen=True, slots=True)
class Header:
    names: tuple[str, ...]
    terms: tuple[TermColumn, ...]
    fields: dict[str, int]

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(column.language for column in self.terms))

    @property
    def names_languages_in_rows(self) -> bool:
        return {"source_language", "target_language", "source", "target"} <= set(self.fields)

    def is_bilingual(self) -> bool:
        return len(self.languages) > 1 or {"source", "target"} <= set(self.fields)

    def has_terms(self) -> bool:
        if len(self.terms) == 1 and self.fields.keys() & {"id", "keep"}:
            return True
        return len(self.terms) > 1 or self.names_languages_in_rows


def find_header(
    rows: Iterator[Row], accept: Callable[[Header], bool] = Header.has_terms
) -> Header | None:
    """Read up to and including the header, past any title above it."""
    filled = (cells for _, cells in rows if any(map(str.strip, cells)))
    return next(filter(accept, map(parse_header, islice(filled, _TITLE_ROWS))), None)


def parse_header(cells: Sequence[str]) -> Header:
    names = [cell.strip() for cell in cells]
    terms, doubtful = [], []
    fields: dict[str, int] = {}
    for position, name in enumerate(names):
        column = _term_column(position, narrowed(name)) if 0 < len(name) < 60 else None
        if feature := _feature_column(narrowed(name[:60])):
            fields.setdefault(feature, position)
        elif column and squeezed(name) in ("id", "no"):
            doubtful.append(column)
        elif squeezed(name) in _FIELD_NAMES:
            fields.setdefault(_FIELD_NAMES[squeezed(name)], position)
        elif column:
            terms.append(column)
    taken = {column.position for column in terms}
    for column in doubtful:
        # `id` and `no` are Indonesian and Norwegian only after a language column.
        follows = column.position - 1 in taken
        if follows and (column.language == "no" or "id" in fields or len(terms) == 1):
            terms.append(column)
            taken.add(column.position)
        elif column.language == "id":
            fields.setdefault("id", column.position)
    terms.sort(key=lambda column: column.position)
    return Header(tuple(names), tuple(terms), fields)


def _feature_column(name: str) -> str | None:
    """`de:gender` for that, `Gender (de)` or `German gender`."""
    words = re.findall(r"[^\W_]+", name.casefold())
    for word in words if words[1:] else ():
        if (feature := _FIELD_NAMES.get(word)) in TERM_FEATURES:
            column = _term_column(0, " ".join(other for other in words if other != word))
            return f"{column.language}:{feature}" if column else None
    return None


def _term_column(position: int, name: str) -> TermColumn | None:
    """Read `de`, `de_DE`, `German`, `Term (de)` or `de:forbidden`."""
    words = [word for word in re.findall(r"[^\W_]+", name.casefold()) if word not in _NOISE]
    status = next(filter(None, map(find_status, words)), None)
    rest = [word for word in words if not find_status(word) and word not in _ABBREVIATION]
    if not rest:
        return None
    first = BY_OTHER_NAME.get(rest[0]) or find_language(rest[0])
    tag = find_language(" ".join(rest)) if len(rest) > 1 else first
    if tag is None and first:
        tag = find_language("-".join([first, *rest[1:]]))
        # "German (Germany)" and "English (en)", but not "German definition" or "de note".
        if "(" in name and not any(word in _FIELD_NAMES for word in rest[1:]):
            tag = tag if tag and len(rest[1]) == 2 else first
        elif any(len(word) > 4 or word in _FIELD_NAMES for word in rest[1:]):
            tag = None
    # Nearly any three letters are the code of some language; those in use have a name.
    if tag is None or language_name(tag) == tag:
        return None
    return TermColumn(position, tag, status, not _ABBREVIATION.isdisjoint(words))
