"""The entries of a gettext catalogue, with their offsets, so that the rest can stay untouched."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from kdmt.documents.edits import Lines
from kdmt.errors import KdmtError
from kdmt.text.spans import Span

_LINE = re.compile(
    r'\s*(msgctxt|msgid_plural|msgid|msgstr(?:\[\d{1,2}\])?)?\s*((?:"(?:\\.|[^"\\])*+"\s*)++)'
)
_STRING = re.compile(r'"((?:\\.|[^"\\])*+)"')
_BYTE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2}))")
_ESCAPE = re.compile(rf"(?:{_BYTE.pattern})+|\\.")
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


def parse_entries(text: str, lines: Lines, name: str, encoding: str) -> Iterator[Entry]:
    entry: Entry | None = None
    keyword = ""
    entry_seen = False
    strings: dict[str, list[str]] = defaultdict(list)  # of the entry, by keyword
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
            yield _finished(entry, strings, name, encoding)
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
        entry.values.setdefault(keyword, "")
        strings[keyword] += _STRING.findall(match[2])
    if entry and entry.line:
        yield _finished(entry, strings, name, encoding)


def _starts_entry(keyword: str | None, entry: Entry) -> bool:
    return keyword in entry.values or (keyword == "msgctxt" and "msgid" in entry.values)


def _finished(entry: Entry, strings: dict[str, list[str]], name: str, encoding: str) -> Entry:
    """Move `strings` into the entry. They are joined first, as a character may span two."""
    place = f"{name}, line {entry.line}"
    if "msgid" not in entry.values or not entry.forms:
        raise KdmtError(f"{place}: an entry needs both a msgid and a msgstr")
    for keyword in entry.values:
        written = "".join(strings.pop(keyword, ()))
        try:
            entry.values[keyword] = _ESCAPE.sub(lambda m: _unescaped(m[0], encoding), written)
        except ValueError:
            raise KdmtError(f"{place}: its escaped bytes are not text in {encoding}") from None
    return entry


def _unescaped(escape: str, encoding: str) -> str:
    """Numbers are bytes, so one letter may take several."""
    data = bytes(int(octal, 8) if octal else int(x, 16) for octal, x in _BYTE.findall(escape))
    if 0 in data:
        raise ValueError("gettext ends a message at NUL")
    return data.decode(encoding) if data else _LETTERS.get(escape[1], escape)


def write_value(keyword: str, value: str, newline: str) -> str:
    rows = re.findall(r"[^\n]*\n|[^\n]+", value)
    rows = ["", *rows] if len(rows) > 1 else [value]
    return f"{keyword} " + newline.join(f'"{row.translate(_ESCAPED)}"' for row in rows)
