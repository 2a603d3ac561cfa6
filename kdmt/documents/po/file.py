"""Empty translations are filled and marked fuzzy; the others are kept."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kdmt.documents.document import Content, Input, Result, Unit
from kdmt.documents.edits import Edit, apply_edits
from kdmt.documents.po.catalogue import Catalogue, header_edit, read_catalogue
from kdmt.documents.po.formats import mistaken_names
from kdmt.documents.po.messages import PoMessage
from kdmt.documents.po.syntax import Entry, write_value
from kdmt.text.spans import Span

_NOTE = "Machine translation by kdmt."
# GNOME and KDE ask translators for their names and settings by messages.
_QUESTIONS = ("translator-credits", "translator_credits", "default:LTR")
_ASKING_CONTEXTS = ("NAME OF TRANSLATORS", "EMAIL OF TRANSLATORS")


def read(file: Input) -> Content:
    catalogue = read_catalogue(file)
    work = [
        (entry, _messages(entry, catalogue, file))
        for entry in catalogue.entries
        if not all(entry.forms)
        and entry.values["msgid"] not in ("", *_QUESTIONS)
        and entry.values.get("msgctxt") not in _ASKING_CONTEXTS
    ]

    def write(results: Sequence[Result]) -> bytes:
        remaining = iter(results)
        edits = [header_edit(catalogue, file.target)] if work else []
        for entry, messages in work:
            found = {m: [next(remaining) for _ in m.markups] for m in dict.fromkeys(messages)}
            edits += _entry_edits(entry, messages, found, catalogue)
        # Gettext's tools refuse a byte order mark.
        return apply_edits(catalogue.text, edits).encode() if work else file.data

    units = [
        replace(unit, context=_context(entry))
        for entry, messages in work
        for message in dict.fromkeys(messages)
        for unit in message.units
    ]
    return Content(units, write)


def read_pairs(file: Input) -> Iterator[tuple[Unit, str]]:
    for entry, unit, text in _forms(file):
        if text is not None:
            yield replace(unit, context=_context(entry)), text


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
        sources = [PoMessage(text, entry, catalogue.key_markers, file) for text in entry.sources]
        own = _messages(entry, catalogue, file) if sources[1:] else sources
        for number, form in enumerate(entry.forms):
            translation = PoMessage(form, entry, catalogue.key_markers, file)
            source = own[min(number, len(own) - 1)]
            # A translator may write "one" as the msgid does.
            is_singular = catalogue.form_sources[number : number + 1] == [0]
            if is_singular and translation.lacks(source):
                source = sources[0]
            for unit, text in source.pairs(translation):
                place = f"{unit.place}, form {number}" if sources[1:] else unit.place
                yield entry, replace(unit, place=place), text if form else None


def _messages(entry: Entry, catalogue: Catalogue, file: Input) -> list[PoMessage]:
    """What to translate for each msgstr."""
    first, *plural = (PoMessage(text, entry, catalogue.key_markers, file) for text in entry.sources)
    forms = zip(catalogue.form_counts, catalogue.form_sources, strict=True)
    found = [plural[0].form(first, own, not source) for own, source in forms] if plural else [first]
    # Forms that read the same are translated once.
    units = [[markup.unit for markup in message.markups] for message in found]
    return [found[units.index(own)] if own else m for m, own in zip(found, units, strict=True)]


def _entry_edits(
    entry: Entry,
    sources: Sequence[PoMessage],
    results: Mapping[PoMessage, Sequence[Result]],
    catalogue: Catalogue,
) -> Iterator[Edit]:
    newline = catalogue.lines.newline
    messages = [source.write(results[source]) for source in sources]
    notes = [_NOTE, *(note for own in results.values() for result in own for note in result.notes)]
    notes += [note for _, own in messages for note in own]
    comments = "".join(f"# {' '.join(note.split())}{newline}" for note in dict.fromkeys(notes))
    yield Span(entry.start, entry.start), comments
    flags = ", fuzzy" * ("fuzzy" not in entry.flags)
    flags += "".join(
        f", no-{n}-format" for n in mistaken_names(" ".join(entry.sources), entry.flags)
    )
    if entry.flags_end is not None:
        yield Span(entry.flags_end, entry.flags_end), flags
    else:
        yield Span(entry.keywords_start, entry.keywords_start), f"#{flags}{newline}"
    if len(entry.sources) == 1:
        values = {"msgstr": messages[0][0]}
    else:
        values = {
            f"msgstr[{form}]": entry.values.get(f"msgstr[{form}]") or text
            for form, (text, _) in enumerate(messages)
        }
    rows = (write_value(keyword, value, newline) for keyword, value in values.items())
    yield entry.translations, newline.join(rows)
