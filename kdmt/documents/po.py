"""Gettext PO and POT: empty translations are filled and marked fuzzy; the others are kept."""

import gettext
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from babel import UnknownLocaleError
from babel.messages.plurals import get_plural

from kdmt.documents.accelerators import markers_of, put_key, take_key
from kdmt.documents.bilingual import check_language, names_language
from kdmt.documents.document import Content, Input, Result, Unit
from kdmt.documents.edits import Edit, Lines, apply_edits, text_encoding
from kdmt.documents.html.tags import SCRIPTS
from kdmt.documents.inline import Kind, Markup, Piece
from kdmt.documents.po_syntax import Entry, parse_entries, write_value
from kdmt.errors import KdmtError
from kdmt.files import decode
from kdmt.text.languages import base_language
from kdmt.text.spans import Span

_CHARSET = re.compile(rb'^(?:msgstr\s*)?"[^"\n]*Content-Type:[^"\n]*charset=([\w-]+)', re.MULTILINE)
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+)")
_PRINTF = (
    r"%(?:\d+\$|\([^()]*\))?[-+#0']*+(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh|ll|[hlLqjzt])?[a-zA-Z@%]"
)
_PLACEHOLDERS = {
    "brace": r"\{\{|\}\}|\{[^{}]*\}",
    "java": r"\{[^{}]*\}",
    "csharp": r"\{\{|\}\}|\{[^{}]*\}",
    "qt": r"%L?(?:\d+|n)",
    "kde": r"%\d+",
    "sh": r"\$\w+|\$\{\w+\}",
}
# What a format string must write twice to mean it once.
_DOUBLED = {"python-brace-format": "[{}]", "csharp-format": "[{}]", "java-format": "(?<!')'(?!')"}
_TAG = r"<(?P<slash>/?)(?P<tag>[a-zA-Z][\w:-]*)(?:\s+[\w:-]+=[^<>]*+)?\s*/?>"
_UNNUMBERED = re.compile(r"%(?!\d+\$|\(|%)|\{(?=[}:!])")
_NOTE = "Machine translation by kdmt."


@dataclass(frozen=True, slots=True)
class _Catalogue:
    text: str
    lines: Lines
    header: Entry | None
    entries: list[Entry]
    fields: dict[str, str]
    plural_forms: str
    # For each plural form of the target language: 0 to take the singular's text, 1 the plural's.
    form_sources: list[int]
    key_markers: str


def read(file: Input) -> Content:
    catalogue = _read_catalogue(file)
    work = [
        (entry, _markups(entry, catalogue))
        for entry in catalogue.entries
        if not all(entry.forms) and entry.values["msgid"]
    ]

    def write(results: Sequence[Result]) -> bytes:
        remaining = iter(results)
        edits = [_header_edit(catalogue, file.target)] if work else []
        for entry, markups in work:
            found = [next(remaining) if m.translatable else Result(m.unit.text) for m in markups]
            edits += _entry_edits(entry, markups, found, catalogue)
        # Gettext's tools refuse a byte order mark.
        return apply_edits(catalogue.text, edits).encode() if work else file.data

    return Content([m.unit for _, markups in work for m in markups if m.translatable], write)


def read_pairs(file: Input) -> Iterator[tuple[Unit, str]]:
    return ((unit, text) for _, unit, text in _forms(file) if text is not None)


def read_sentences(file: Input) -> Iterator[tuple[str, str]]:
    for entry, unit, text in _forms(file):
        # A fuzzy translation is a guess, often that of another message.
        yield unit.text, "" if text is None or "fuzzy" in entry.flags else text


def _forms(file: Input) -> Iterator[tuple[Entry, Unit, str | None]]:
    """Each form of each entry, with its translation if it has one."""
    catalogue = _read_catalogue(file)
    for entry in catalogue.entries:
        markups = _markups(entry, catalogue)
        sources = catalogue.form_sources if len(markups) > 1 else [0]
        for number, form in enumerate(entry.forms):
            unit = markups[sources[number] if number < len(sources) else -1].unit
            if len(markups) > 1:
                unit = replace(unit, place=f"{unit.place}, form {number}")
            yield entry, unit, _markup(form, entry, catalogue).unit.text if form else None


def _read_catalogue(file: Input) -> _Catalogue:
    declared = _CHARSET.search(file.data)
    charset = declared[1].decode() if declared and declared[1] != b"CHARSET" else None
    if charset and not file.encoding and not text_encoding(charset):
        raise KdmtError(f"{file.name}: unknown charset {charset}; pass --encoding")
    text = decode(file.data, file.name, file.encoding or charset)
    lines = Lines(text)
    entries = list(parse_entries(text, lines, file.name, file.encoding or charset or "utf-8"))
    header = next((entry for entry in entries if entry.is_header), None)
    rows = (row.partition(":") for row in (header.forms[0] if header else "").split("\n"))
    fields = {key.strip(): value.strip() for key, _, value in rows if key.strip()}
    entries = [entry for entry in entries if entry is not header]
    # A catalogue with no translations is a template, whatever language it names.
    in_use = any(any(entry.forms) for entry in entries)
    if in_use:
        check_language(fields.get("Language"), file.target, "--to", file)
    is_own = in_use or names_language(fields.get("Language"), file.target)
    rule = _PLURAL_FORMS.search(fields.get("Plural-Forms", "")) if is_own else None
    count, formula = (int(rule[1]), rule[2].strip()) if rule else _plural_rule(file.target)
    try:
        singular = gettext.c2py(formula)(1)
    except (ValueError, ZeroDivisionError, RecursionError):
        raise KdmtError(f"{file.name}: the header's Plural-Forms is not a valid formula") from None
    sources = [0 if form == singular and count > 1 else 1 for form in range(count)]
    plural_forms = f"nplurals={count}; plural={formula};"
    markers = markers_of(source for entry in entries for source in entry.sources)
    return _Catalogue(text, lines, header, entries, fields, plural_forms, sources, markers)


def _plural_rule(language: str) -> tuple[int, str]:
    for name in (language.replace("-", "_"), base_language(language)):
        try:
            rule = get_plural(name)
        except (UnknownLocaleError, ValueError):
            continue
        return rule.num_plurals, rule.plural_expr
    return 2, "(n != 1)"


def _markups(entry: Entry, catalogue: _Catalogue) -> list[Markup]:
    return [_markup(source, entry, catalogue) for source in entry.sources]


def _markup(message: str, entry: Entry, catalogue: _Catalogue) -> Markup:
    message, _ = take_key(message, catalogue.key_markers)
    return Markup(_pieces(message, entry.flags), f"line {entry.line}")


def _placeholder_pattern(flags: Sequence[str]) -> str | None:
    for flag in flags:
        if flag.endswith("-format") and not flag.startswith("no-"):
            kinds = [kind for kind in _PLACEHOLDERS if kind in flag.split("-")]
            return _PLACEHOLDERS[kinds[0]] if kinds and "printf" not in flag else _PRINTF
    return None


def _pieces(message: str, flags: Sequence[str]) -> list[Piece]:
    """A message's text, placeholders and tags. Only an element that is closed counts as a tag."""
    pattern = _placeholder_pattern(flags)
    matches = list(re.finditer(f"{_TAG}|{pattern}" if pattern else _TAG, message))
    opened = {match["tag"] for match in matches if not match["slash"]}
    closed = opened & {match["tag"] for match in matches if match["slash"]}
    pieces = []
    done = 0
    for match in matches:
        name = match["tag"]
        if name and name != "br" and name not in closed:
            continue
        pieces.append(Piece(Kind.TEXT, message[done : match.start()]))
        if name == "br":
            pieces.append(Piece(Kind.BREAK, "\n", match[0]))
        elif name:
            kind = Kind.CLOSE if match["slash"] else Kind.OPEN
            pieces.append(Piece(kind, "", match[0], name, SCRIPTS.get(name)))
        else:
            pieces.append(Piece(Kind.ATOM, match[0], match[0]))
        done = match.end()
    return [*pieces, Piece(Kind.TEXT, message[done:])]


def _message(
    markup: Markup, result: Result, flags: Sequence[str], key: str
) -> tuple[str, list[str]]:
    """The translated message, still a valid format string, and any warning about it."""
    pieces = markup.restore(result)
    pattern = _placeholder_pattern(flags)
    before, after = (
        [p for p in side if p.kind is Kind.ATOM and _UNNUMBERED.match(p.text) and p.text != "%%"]
        for side in (markup.pieces, pieces)
    )
    numbers: dict[int, int] = {}
    notes = []
    if pattern and list(map(id, before)) != list(map(id, after)):
        # Arguments are taken in order, so placeholders that moved must say which they mean.
        if pattern == _PRINTF and ("python-format" in flags or any("*" in p.text for p in before)):
            in_order = iter(before)
            moved = set(map(id, after))
            pieces = [next(in_order) if id(piece) in moved else piece for piece in pieces]
            notes.append("The placeholders cannot be reordered; check that each is in its place.")
        else:
            numbers = {id(piece): number for number, piece in enumerate(before)}
    doubled = "%" if pattern == _PRINTF else next(filter(None, map(_DOUBLED.get, flags)), None)
    parts = []
    for piece in put_key(pieces, key) if key else pieces:
        part = piece.text if piece.kind is Kind.TEXT else piece.data
        if id(piece) in numbers:
            number = numbers[id(piece)]
            part = f"%{number + 1}${part[1:]}" if part[0] == "%" else f"{{{number}{part[1:]}"
        elif piece.kind is Kind.TEXT:
            part = re.sub(doubled, r"\g<0>\g<0>", part) if doubled else part
        parts.append(part)
    return "".join(parts), notes


def _entry_edits(
    entry: Entry, markups: Sequence[Markup], results: Sequence[Result], catalogue: _Catalogue
) -> Iterator[Edit]:
    newline = catalogue.lines.newline
    messages = [
        (source, [])
        if result.text == markup.unit.text
        else _message(markup, result, entry.flags, take_key(source, catalogue.key_markers)[1])
        for source, markup, result in zip(entry.sources, markups, results, strict=True)
    ]
    notes = [_NOTE, *(n for r in results for n in r.notes), *(n for m in messages for n in m[1])]
    comments = "".join(f"# {' '.join(note.split())}{newline}" for note in dict.fromkeys(notes))
    yield Span(entry.start, entry.start), comments
    if "fuzzy" not in entry.flags and entry.flags_end is not None:
        yield Span(entry.flags_end, entry.flags_end), ", fuzzy"
    elif "fuzzy" not in entry.flags:
        yield Span(entry.keywords_start, entry.keywords_start), f"#, fuzzy{newline}"
    if len(messages) == 1:
        values = {"msgstr": messages[0][0]}
    else:
        values = {
            f"msgstr[{form}]": entry.values.get(f"msgstr[{form}]") or messages[source][0]
            for form, source in enumerate(catalogue.form_sources)
        }
    rows = (write_value(keyword, value, newline) for keyword, value in values.items())
    yield entry.translations, newline.join(rows)


def _header_edit(catalogue: _Catalogue, target: str) -> Edit:
    fields = dict(catalogue.fields)
    if not names_language(fields.get("Language"), target):
        fields["Language"] = target.replace("-", "_")
    if "utf-8" not in fields.get("Content-Type", "").lower():
        fields["Content-Type"] = "text/plain; charset=UTF-8"
    fields["Plural-Forms"] = catalogue.plural_forms
    if fields == catalogue.fields:
        return Span(0, 0), ""
    newline = catalogue.lines.newline
    value = write_value("msgstr", "".join(f"{k}: {v}\n" for k, v in fields.items()), newline)
    header = catalogue.header
    if header is None:
        return Span(0, 0), f'msgid ""{newline}{value}{newline}{newline}'
    return header.translations, f'msgid ""{newline}{value}' if header.lacks_keywords else value
