"""The entries of a gettext catalogue, with their offsets, so that the rest can stay untouched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kdmt.documents.edits import Lines
from kdmt.errors import KdmtError
from kdmt.text.spans import Span

_LINE = re.compile(
    r'\s*(msgctxt|msgid_plural|msgid|msgstr(?:\[\d{1,2}\])?)?\s*((?:"(?:\\.|[^"\\])*+"\s*)++)'
)
_STRING = re.compile(r'"((?:\\.|[^"\\])*+)"')
_ESCAPE = re.compile(r"\\([0-7]{1,3}|x[0-9a-fA-F]{1,2}|.)")
_LETTERS = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_ESCAPED = str.maketrans({char: f"\\{letter}" for letter, char in _LETTERS.items()})


@dataclass(slots=True)
class Entry:
    start: int  # of its first comment or keyword
    line: int = 0  # of its first keyword
    keywords_start: int = 0  # also of any "#|" lines, which must come after the flags
    flags: list[str] = field(default_factory=list)
    flags_end: int | None = None  # of the last line of flags
    values: dict[str, str] = field(default_factory=dict)
    translations: Span = field(default=Span(0, 0))  # all its msgstr lines
    lacks_keywords: bool = False

    @property
    def is_header(self) -> bool:
        return self.values.get("msgid") == "" and "msgctxt" not in self.values

    @property
    def sources(self) -> list[str]:
        return [self.values[key] for key in ("msgid", "msgid_plural") if key in self.values]

    @property
    def forms(self) -> list[str]:
        return [value for key, value in self.values.items() if key.startswith("msgstr")]


def parse_entries(text: str, lines: Lines, name: str) -> Iterator[Entry]:
    entry: Entry | None = None
    keyword = ""
    entry_seen = False
    for number, span in enumerate(lines.spans, 1):
        row = span.of(text).strip()
        if not row:
            continue
        match = None if row.startswith("#") else _LINE.fullmatch(row)
        if match and not match[1] and not entry_seen and "Project-Id-Version:" in row:
            # Editors have been known to drop the two keywords before the header.
            entry, keyword = Entry(span.start, values={"msgid": ""}, lacks_keywords=True), "msgstr"
        entry_seen |= match is not None
        if not row.startswith("#") and (match is None or not (match[1] or keyword)):
            raise KdmtError(
                f"{name}, line {number}: expected a comment, or msgid or msgstr and a quoted string"
            )
        if entry and entry.line and (match is None or _starts_entry(match[1], entry)):
            yield _checked(entry, name)
            entry = None
        if row.startswith("#~"):  # an obsolete entry, which owns the comments before it
            entry, keyword = None, ""
            continue
        entry = entry or Entry(span.start, keywords_start=-1)
        if entry.keywords_start < 0 and (match or row.startswith("#|")):
            entry.keywords_start = span.start
        if match is None:
            keyword = ""
            if row.startswith("#,"):
                entry.flags += [flag.strip() for flag in row[2:].split(",")]
                entry.flags_end = span.start + len(span.of(text).rstrip())
            continue
        keyword = match[1] or keyword
        entry.line = entry.line or number
        if keyword.startswith("msgstr"):
            entry.translations = Span(
                entry.translations.start if entry.forms else span.start, span.end
            )
        value = _ESCAPE.sub(_unescape, "".join(_STRING.findall(match[2])))
        entry.values[keyword] = entry.values.get(keyword, "") + value
    if entry and entry.line:
        yield _checked(entry, name)


def _starts_entry(keyword: str | None, entry: Entry) -> bool:
    return keyword in entry.values or (keyword == "msgctxt" and "msgid" in entry.values)


def _checked(entry: Entry, name: str) -> Entry:
    if "msgid" not in entry.values or not entry.forms:
        raise KdmtError(f"{name}, line {entry.line}: an entry needs both a msgid and a msgstr")
    return entry


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if len(code) > 1 else _LETTERS.get(code, escape[0])


def write_value(keyword: str, value: str, newline: str) -> str:
    rows = re.findall(r"[^\n]*\n|[^\n]+", value)
    rows = ["", *rows] if len(rows) > 1 else [value]
    return f"{keyword} " + newline.join(f'"{row.translate(_ESCAPED)}"' for row in rows)
