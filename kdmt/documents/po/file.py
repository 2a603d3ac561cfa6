"""Empty translations are filled and marked fuzzy; the others are kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdmt.documents.document import Content, Input, Result, Unit
from kdmt.documents.edits import Edit, apply_edits
from kdmt.documents.inline import Markup
from kdmt.documents.po.accelerators import take_key
from kdmt.documents.po.catalogue import Catalogue, header_edit, read_catalogue
from kdmt.documents.po.messages import read_message, write_message
from kdmt.documents.po.syntax import Entry, write_value
from kdmt.text.spans import Span

_NOTE = "Machine translation by kdmt."


def read(file: Input) -> Content:
    catalogue = read_catalogue(file)
    work = [
        (entry, _markups(entry, catalogue))
        for entry in catalogue.entries
        if not all(entry.forms) and entry.values["msgid"]
    ]

    def write(results: Sequence[Result]) -> bytes:
        remaining = iter(results)
        edits = [header_edit(catalogue, file.target)] if work else []
        for entry, markups in work:
            found = [next(remaining) if m.translatable else Result(m.unit.text) for m in markups]
            edits += _entry_edits(entry, markups, found, catalogue)
        # Gettext's tools refuse a byte order mark.
        return apply_edits(catalogue.text, edits).encode() if work else file.data

    units = [
        replace(markup.unit, context=_context(entry))
        for entry, markups in work
        for markup in markups
        if markup.translatable
    ]
    return Content(units, write)


def read_pairs(file: Input) -> Iterator[tuple[Unit, str]]:
    return ((unit, text) for _, unit, text in _forms(file) if text is not None)


def read_sentences(file: Input) -> Iterator[tuple[str, str, str]]:
    for entry, unit, text in _forms(file):
        # A fuzzy translation is a guess, often that of another message.
        yield unit.text, "" if text is None or "fuzzy" in entry.flags else text, _context(entry)


def _context(entry: Entry) -> str:
    return entry.values.get("msgctxt", "")


def _forms(file: Input) -> Iterator[tuple[Entry, Unit, str | None]]:
    """Each form of each entry, with its translation if it has one."""
    catalogue = read_catalogue(file)
    for entry in catalogue.entries:
        markups = _markups(entry, catalogue)
        sources = catalogue.form_sources if len(markups) > 1 else [0]
        for number, form in enumerate(entry.forms):
            unit = markups[sources[number] if number < len(sources) else -1].unit
            if len(markups) > 1:
                unit = replace(unit, place=f"{unit.place}, form {number}")
            yield entry, unit, _markup(form, entry, catalogue).unit.text if form else None


def _markups(entry: Entry, catalogue: Catalogue) -> list[Markup]:
    return [_markup(source, entry, catalogue) for source in entry.sources]


def _markup(message: str, entry: Entry, catalogue: Catalogue) -> Markup:
    message, _ = take_key(message, catalogue.key_markers)
    return Markup(read_message(message, entry.flags), f"line {entry.line}")


def _entry_edits(
    entry: Entry, markups: Sequence[Markup], results: Sequence[Result], catalogue: Catalogue
) -> Iterator[Edit]:
    newline = catalogue.lines.newline
    messages = [
        (source, [])
        if result.text == markup.unit.text
        else write_message(markup, result, entry.flags, take_key(source, catalogue.key_markers)[1])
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
