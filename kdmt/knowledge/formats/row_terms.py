"""The terms in one row of a table, with what the other columns say of each."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import cast

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Status, Term, tidy
from kdmt.knowledge.formats import fields
from kdmt.knowledge.formats.cell_terms import Listed, as_translation, read_cell
from kdmt.knowledge.formats.grouping import Marked
from kdmt.knowledge.formats.header import TERM_FEATURES, Detail, Header, Row, TermColumn
from kdmt.knowledge.formats.usage import FAULTS, Usage, is_about_usage, read_usage, strictest
from kdmt.languages.generic.mixed import FILLER, GENDERLESS_LANGUAGES, NO, YES
from kdmt.languages.tags import base_language

_SIDES = ("source", "target")
_FILLER = "a filler such as TBD, #N/A or a dash, in place of a term"
_BRACKETED_NOTE = re.compile(r"\[([^\[\]]*)\]")
_STEM_MARKS = re.compile(r"(?<=\w)[|*]|\*(?=\w)")  # memoQ's, as in "glorif|y"


def items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split("|")))) if cell else ()


class TermReader:
    def __init__(self, header: Header, rows: Sequence[Row]) -> None:
        self._header, self._rows = header, rows
        self._is_memoq = any(detail.name == "terminfo" for detail in header.details)
        self._is_neuter = cache(self._has_genders)

    def read(
        self, cells: Sequence[str], values: dict[str, str], where: str
    ) -> tuple[list[Marked], dict[str, str]]:
        """The usable terms, and by language why others are left out."""
        columns = self._columns(values, where)
        found, note = self._listed(columns, cells)
        terms: list[Marked] = []
        faults: dict[str, str] = {}
        details = self._details(cells, found)
        for column, synonyms in zip(columns, found, strict=True):
            is_first = column.language == columns[0].language and len(columns) > 1
            for rank, listed in enumerate(synonyms):
                said = [
                    (detail, _share(cells[detail.position], rank, len(synonyms), detail))
                    for detail in details
                    if detail.owner in (None, column.position)
                ]
                usage = strictest([column.status, listed.status, _flag(column, columns, cells)])
                if said:
                    usage = strictest([usage, *_usages(said, is_first or bool(column.status))])
                if listed.is_gap or usage in FAULTS:
                    faults[column.language] = _FILLER if listed.is_gap else FAULTS[str(usage)]
                    continue
                own = _features(column, columns, values, where) if values else {}
                own |= {d.field or d.name: text for d, text in said if d.owner is not None}
                if column is columns[0] and not rank:
                    own["note"] = "; ".join(
                        filter(None, [own.get("note"), values.get("note"), *note])
                    )
                term = _term(listed, column, own, is_main=not rank, where=where)
                terms.append((term, cast("Status | None", usage)))
        return terms + _banned(columns, values.get("forbidden", ""), where), faults

    def _details(self, cells: Sequence[str], found: list[list[Listed]]) -> list[Detail]:
        """The columns that say something of this row's terms."""
        details = []
        for detail in self._header.details:
            if not (text := cells[detail.position]):
                continue
            is_ban = read_usage(detail.name, text) == "forbidden"
            is_remark = is_ban and detail.field != "forbidden" and not is_about_usage(detail.name)
            # In the row for "obsolete", a remark with such a word is about its meaning.
            own = (fields.find_status(one.text) for synonyms in found for one in synonyms)
            if not (is_remark and "forbidden" in own):
                details.append(detail)
        return details

    def _columns(self, values: dict[str, str], where: str) -> Sequence[TermColumn]:
        if not self._header.names_languages_in_rows:
            return self._header.terms
        tags = (fields.language_tag(values[f"{side}_language"], where) for side in _SIDES)
        return [TermColumn(self._header.fields[s], t) for s, t in zip(_SIDES, tags, strict=True)]

    def _listed(
        self, columns: Sequence[TermColumn], cells: Sequence[str]
    ) -> tuple[list[list[Listed]], list[str]]:
        """Each column's synonyms, and the remarks among them."""
        texts = [tidy(cells[column.position]) for column in columns]
        texts = ["" if _is_flag(c, text) else text for c, text in zip(columns, texts, strict=True)]
        if self._is_memoq:
            texts = [_STEM_MARKS.sub("", text) for text in texts]
        if self._header.names_languages_in_rows:
            remarks = [tidy(note) for text in texts for note in _BRACKETED_NOTE.findall(text)]
            parts = [_BRACKETED_NOTE.sub("", text).split(" : ") for text in texts]
            found = [[one for part in side for one in read_cell(tidy(part))] for side in parts]
            return found, remarks
        texts[1:] = (as_translation(text, texts[0]) for text in texts[1:])
        found = [
            read_cell(text, partial(self._is_neuter, column.position))
            for column, text in zip(columns, texts, strict=True)
        ]
        if any(
            one.gender and base_language(column.language) in GENDERLESS_LANGUAGES
            for column, synonyms in zip(columns, found, strict=True)
            for one in synonyms
        ):  # in "length (m)" it is a unit, and so it is in the translation
            found = [read_cell(text, notes=False) for text in texts]
        if len(set(texts)) > 1 and all(map(FILLER.fullmatch, texts)):  # "N/A" is "k. A."
            found = [[Listed(text)] for text in texts]
        return found, []

    def _has_genders(self, position: int, note: str) -> bool:
        """An "n" is neuter in a column that also has an "m" or "f", written in the same way."""
        pattern = re.compile(rf"[(\[{{< ][mf]{re.escape(note[1:])}(?:[)\]}}>]|$)")
        return any(pattern.search(cells[position]) for _, cells in self._rows)


def _is_flag(column: TermColumn, text: str) -> bool:
    return bool(column.status) and (text.casefold() in YES or text.casefold() in NO)


def _share(value: str, rank: int, count: int, detail: Detail) -> str:
    """A cell that lists as many values as there are synonyms has one for each."""
    parts = re.split("[|;]", value) if count > 1 and detail.name != "terminfo" else []
    return tidy(parts[rank] if len(parts) == count else value)


def _usages(said: list[tuple[Detail, str]], has_own: bool) -> Iterator[Usage | None]:
    """A row's status is not that of its source, or of a column with a status of its own.
    A draft, though, is the whole row."""
    for detail, text in said:
        usage = read_usage(detail.name, text)
        if detail.owner is not None or usage in FAULTS or not has_own:
            yield usage


def _flag(column: TermColumn, columns: Sequence[TermColumn], cells: Sequence[str]) -> Status | None:
    """A column such as `de:forbidden` may hold a yes for the language's term."""
    for other in () if column.status else columns:
        is_yes = other.status and cells[other.position].casefold() in YES
        if is_yes and other.language == column.language:
            return other.status
    return None


def _features(
    column: TermColumn, columns: Sequence[TermColumn], values: dict[str, str], where: str
) -> dict[str, str]:
    """A gender or plural without a language is that of the translation's main column."""
    found = {name: values.get(name, "") for name in ("pos", "exact_case")}
    for name in filter(values.get, TERM_FEATURES):
        if len({other.language for other in columns}) > 2:
            raise KdmtError(f"{where}: name the language of the {name} column, as de:{name}")
        last = next(other for other in reversed(columns) if other.language != columns[0].language)
        if column is next(other for other in columns if other.language == last.language):
            found[name] = values[name]
    return found


def _term(
    listed: Listed, column: TermColumn, own: dict[str, str], is_main: bool, where: str
) -> Term:
    text = fields.term_text(listed.text, where)
    if not any(own.values()) and listed == Listed(text):
        return Term(text, column.language, abbreviation=column.abbreviation)
    # memoQ lists a term's settings and grammar in one cell.
    info = own["terminfo"].casefold().split(";") if "terminfo" in own else ()
    kind = next((word for word in info if word in ("noun", "verb", "adjective", "adverb")), "")
    gender = next(filter(None, map(fields.gender, info)), "")
    if is_main and own:
        gender = gender or fields.gender(own.get("gender", ""))
    plural = fields.plural(own["plural"], text, where) if is_main and own.get("plural") else ""
    return Term(
        text,
        column.language,
        "preferred",
        column.abbreviation or listed.abbreviation,
        fields.part_of_speech(own.get("pos", "")) or listed.part_of_speech or kind,
        own.get("note", ""),
        gender or listed.gender,
        plural or (text if listed.is_plural else ""),
        own.get("exact_case", "").casefold() in YES or any(w.startswith("casesens") for w in info),
    )


def _banned(columns: Sequence[TermColumn], cell: str, where: str) -> list[Marked]:
    if cell.casefold() in YES | NO or fields.find_status(cell) == "forbidden":
        return []
    if len({column.language for column in columns}) > 2:
        raise KdmtError(f"{where}: name the language of the forbidden column, as de:forbidden")
    texts = (fields.term_text(one.text, where) for one in read_cell(cell) if not one.is_gap)
    return [(Term(text, columns[-1].language), "forbidden") for text in texts]
