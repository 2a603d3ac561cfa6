"""Finding the header of a table, and what each of its columns holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from kdmt.knowledge.concepts import LINK_KINDS, Status
from kdmt.knowledge.formats.fields import find_status, narrowed, squeezed
from kdmt.languages.generic import mixed
from kdmt.languages.tags import BY_OTHER_NAME, find_language, find_variant, language_name

Row = tuple[int, Sequence[str]]  # its number in the file, and its cells

Pair = tuple[str, str]  # the languages of a table that does not name them

_TITLE_ROWS = 10

_FIELDS = {
    "id": "id conceptid concept stringid entryid entrynumber",
    "type": "type semantictype entitytype",
    "domain": "domain domains subject subjectfield field entrydomain entrysubject",
    "definition": "definition description def",
    "pos": "pos partofspeech wordclass wortart",
    "gender": "gender grammaticalgender genus genre",
    "plural": "plural pluralform pluriel",
    "exact_case": "exactcase casesensitive matchcase",
    "note": "note notes comment comments entrynote",
    "status": "status termstatus",
    "example": "example examples context sentence termexample",
    "keep": "keep dnt donottranslate",
    "mode": "mode constraint",
    "priority": "priority",
    "is_a": "isa broader parent",
    "related": "related relatedto seealso",
    "synonym": "synonymof",
    "abbreviation": "abbreviationof",
    "opposite": "opposite oppositeof antonym",
    "confused_with": "confusedwith lookalike",
    "source_language": "sourcelang sourcelanguage srclang",
    "target_language": "targetlang targetlanguage tgtlang",
    "source": "source sourcestring sourceterm sourcetext src",
    "target": "target targetstring targetterm targettext tgt",
}
_FIELD_NAMES = (
    {name: field for field, names in _FIELDS.items() for name in names.split()}
    | dict.fromkeys(mixed.SOURCE_COLUMNS, "term")
    | dict.fromkeys(mixed.TARGET_COLUMNS, "translation")
)
TERM_FEATURES = ("gender", "plural")
ROW_FEATURES = ("pos", "exact_case", "note")  # these may also have one column for all languages
# Their cells may be any word, so one that reads "obsolete" is no verdict on the row's terms.
WORD_FIELDS = frozenset({"id", "domain", "definition", "example", "source", "target", *LINK_KINDS})
_NOISE = frozenset({"term", "terms", "source", "target", "text", "translation"})
_LEVEL = re.compile(r">>(X?[ELIT])<<")  # Glossary Converter's: entry, language, index or term
# A line of kdmt's own may start with an id such as #12, and an Excel error with a capital.
_COMMENT = re.compile(r"#(?!\d|[A-Z][A-Z/0]+[!?]?$)")


@dataclass(frozen=True, slots=True)
class TermColumn:
    position: int
    language: str
    status: Status | None = None
    abbreviation: bool = False


@dataclass(frozen=True, slots=True)
class Detail:
    """A column that may say how terms are to be used."""

    position: int
    name: str  # squeezed, without its language
    field: str  # empty if it is not a known one
    owner: int | None  # the position of its terms; None for the whole row


@dataclass(frozen=True, slots=True)
class Header:
    names: tuple[str, ...]
    terms: tuple[TermColumn, ...]
    fields: dict[str, int]
    details: tuple[Detail, ...] = ()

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
        kinds = {(column.language, column.status, column.abbreviation) for column in self.terms}
        return len(kinds) > 1 or self.names_languages_in_rows


def is_comment(cells: Sequence[str]) -> bool:
    return bool(cells and _COMMENT.match(cells[0].strip()))


def first_rows(rows: Iterable[Row]) -> list[Row]:
    """Those among which a header may be, and the comments between them."""
    found, count = [], 0
    for number, cells in rows:
        if any(map(str.strip, cells)):
            found.append((number, cells))
            if (count := count + (not is_comment(cells))) == _TITLE_ROWS:
                break
    return found


def find_header(rows: Iterator[Row], accept: Callable[[Header], bool]) -> Header | None:
    """Read up to and including the header, past any title above it."""
    filled = (cells for _, cells in rows if any(map(str.strip, cells)))
    return next(filter(accept, map(parse_header, islice(filled, _TITLE_ROWS))), None)


def field_of(name: str) -> str:
    """The field that a column or a data category of this name holds; empty if none."""
    name = squeezed(name)
    is_ban = find_status(name.removeprefix("is").removesuffix("terms")) == "forbidden"
    return "forbidden" if is_ban else _FIELD_NAMES.get(name, "")


def parse_header(cells: Sequence[str]) -> Header:
    names = [cell.strip() for cell in cells]
    plain = [narrowed(_LEVEL.sub("", name[:80])) for name in names]
    terms, doubtful = [], []
    fields: dict[str, int] = {}
    for position, name in enumerate(plain):
        column = term_column(position, name) if 0 < len(name) < 60 else None
        field, about = _about_terms(name)
        if names[position].startswith(">>X"):
            continue
        if about:
            if field == "definition":
                fields.setdefault(field, position)
        elif column and squeezed(name) in ("id", *mixed.ROW_NUMBER_COLUMNS):
            doubtful.append(column)
        elif field := field_of(name):
            fields.setdefault(field, position)
        elif column:
            terms.append(column)
    taken = {column.position for column in terms}
    for column in doubtful:
        # `id` and `no` are Indonesian and Norwegian only after a language column.
        follows = column.position - 1 in taken
        if follows and (column.language != "id" or "id" in fields or len(terms) == 1):
            terms.append(column)
            taken.add(column.position)
        elif column.language == "id":
            fields.setdefault("id", column.position)
    return with_terms(Header(tuple(names), (), fields), terms)


def with_terms(header: Header, columns: Iterable[TermColumn]) -> Header:
    """The header with these term columns, and each other column assigned to its terms."""
    terms = sorted(columns, key=lambda column: column.position)
    taken = {column.position for column in terms}
    plain = [narrowed(_LEVEL.sub("", name[:80])) for name in header.names]
    counts = Counter(map(squeezed, plain))
    details, left = [], None
    for position, name in enumerate(plain):
        field, about = _about_terms(name)
        name, owner = squeezed(field if about else name), None
        if position in taken:
            left = position
            continue
        if about:
            own = [column for column in terms if column.language == about.language]
            own = [column for column in own if replace(column, position=0) == about] or own
            owner = own[0].position if own else -1
        elif counts[name] > 1 or name == "terminfo" or header.names[position].startswith(">>T"):
            owner = left if name else None
        if not WORD_FIELDS.intersection([field_of(name), *map(field_of, plain[position].split())]):
            details.append(Detail(position, name, field_of(name), owner))
    owned = {one.position for one in details if one.owner is not None}
    fields = {name: at for name, at in header.fields.items() if at not in owned | taken}
    return Header(header.names, tuple(terms), fields, tuple(details))


def _about_terms(name: str) -> tuple[str, TermColumn | None]:
    """The field and the terms of `de:gender`, `de:admitted:note`, `Status (de)` or `German_Def`."""
    words = re.findall(r"[^\W_]+", name.casefold().replace("exact_case", "exactcase"))
    for word in words if words[1:] else ():
        field = "usage" if word == "usage" else _FIELD_NAMES.get(word, "")
        if field in (*TERM_FEATURES, *ROW_FEATURES, "definition", "status", "usage"):
            return field, term_column(0, " ".join(other for other in words if other != word))
    return "", None


def term_column(position: int, name: str) -> TermColumn | None:
    """Read `de`, `de_DE`, `German_Germany`, `Term (de)`, `de:forbidden` or `de (do not use)`."""
    words = [word for word in re.findall(r"[^\W_]+", name.casefold()) if word not in _NOISE]
    runs = ((at, at + size) for size in (3, 2, 1) for at in range(len(words) - size + 1))
    start, end = next((run for run in runs if find_status("".join(words[slice(*run)]))), (0, 0))
    status = find_status("".join(words[start:end]))
    rest = [word for word in words[:start] + words[end:] if word not in mixed.ABBREVIATION_NOTES]
    if not rest:
        return None
    first = BY_OTHER_NAME.get(rest[0]) or find_language(rest[0])
    tag = find_language(" ".join(rest)) if len(rest) > 1 else first
    if tag is None and first and (variant := find_variant(first, " ".join(rest[1:]))):
        tag = variant
    elif tag is None and first:
        tag = find_language("-".join([first, *rest[1:]]))
        # "German (Siemens)" and "English (en)", but not "German definition" or "de note".
        if "(" in name and not any(word in _FIELD_NAMES for word in rest[1:]):
            tag = tag if tag and len(rest[1]) == 2 else first
        elif any(len(word) > 4 or word in _FIELD_NAMES for word in rest[1:]):
            tag = None
    # Nearly any three letters are the code of some language; those in use have a name.
    if tag is None or language_name(tag) == tag:
        return None
    return TermColumn(position, tag, status, not mixed.ABBREVIATION_NOTES.isdisjoint(words))
