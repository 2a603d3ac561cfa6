"""One walk through a part, which finds its text in reading order and names each place."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from kdmt.documents.inline import Piece, text_of
from kdmt.documents.office.odf.inlines import keeps_words
from kdmt.documents.office.odf.kept import Kept
from kdmt.documents.office.odf.labels import label_slots, within
from kdmt.documents.office.odf.names import (
    DRAW,
    OFFICE,
    PARAGRAPHS,
    PRESENTATION,
    STYLE,
    TABLE,
    TEXT,
    tags,
)
from kdmt.documents.office.odf.paragraphs import lines_slot, paragraph_slot
from kdmt.documents.office.odf.styles import StyleSheet
from kdmt.documents.office.odf.tables import STRING_VALUE, Cell, filled_cells, shown_text
from kdmt.documents.office.sheet_references import References
from kdmt.documents.office.values import value_slot
from kdmt.documents.trees import Slot, xml_text
from kdmt.languages.numbering import is_dotted
from kdmt.xml import Element, local_name

_KEPT = tags(TEXT, "tracked-changes bibliography") | {f"{TABLE}tracked-changes"}
_BIBLIOGRAPHY = re.compile(r"ZOTERO_BIBL|CSL_BIBLIOGRAPHY|JR_bib|Mendeley Bibliography")
_SHOWN_ON_MASTERS = (None, "date-time", "footer", "header", "page-number")
_STORIES = {
    "annotation": "comment",
    "error-message": "input message",
    "help-message": "input message",
    "notes": "notes",
    "text-box": "text box",
} | {
    f"{story}{pages}": story for story in ("header", "footer") for pages in ("", "-first", "-left")
}
_WITH_LINES = ("annotation", "error-message", "help-message")
_NUMBERED = {f"{DRAW}page": "slide", f"{STYLE}master-page": "master"}
_LINKED = (f"{TEXT}section-source", f"{TABLE}table-source", f"{TABLE}cell-range-source")
_SEPARATOR = re.compile(r"\d[.,]\d")


@dataclass(frozen=True, slots=True)
class _Where:
    place: str
    paragraphs: Iterator[int] | None = None  # their numbers, where they are counted
    on_master: bool = False

    def inside(self, part: str) -> "_Where":
        return replace(self, place=within(self.place, part), paragraphs=None)


class Walk:
    """`kind` is that of the document, and `references` are those of a spreadsheet."""

    def __init__(
        self, kind: str, sheet: StyleSheet, source: str, references: References | None, kept: Kept
    ) -> None:
        self._kind, self._sheet, self._source, self._references = kind, sheet, source, references
        self._cells: dict[Element, tuple[Cell, str]] = {}
        self._numbers: Counter[str] = Counter()
        self._kept = kept
        self.objects: list[tuple[Element, str]] = []  # each embedded one, with its place
        self.computed: list[Cell] = []

    def slots(self, root: Element, place: str) -> Iterator[Slot]:
        where = _Where(place, count(1) if self._kind == "text" else None)
        # The body first, and then the labels in its styles.
        for child in sorted(root, key=lambda child: child.tag != f"{OFFICE}body"):
            yield from self._element(child, where)

    def _element(self, element: Element, where: _Where) -> Iterator[Slot]:
        name = local_name(element)
        if not name or self._is_kept(element, where):
            return
        yield from label_slots(element, where.place)
        if element.tag in PARAGRAPHS:
            yield from self._paragraph(element, where)
        elif element in self._cells:
            yield from self._cell(*self._cells.pop(element), where)
        elif self._references and name in _WITH_LINES:
            where = where.inside(_STORIES[name])
            yield from self._lines(element, where)
            yield from self._children(element, where, with_paragraphs=False)
        else:
            self._note(element, where)
            yield from self._children(element, self._entered(element, name, where))

    def _children(
        self, parent: Element, where: _Where, with_paragraphs: bool = True
    ) -> Iterator[Slot]:
        for child in parent:
            if with_paragraphs or child.tag not in PARAGRAPHS:
                yield from self._element(child, where)

    def _is_kept(self, element: Element, where: _Where) -> bool:
        if element.tag == f"{TEXT}section":
            return _BIBLIOGRAPHY.search(element.get(f"{TEXT}name", "")) is not None
        # No slide shows its master's "Click to edit".
        is_prompt = where.on_master and element.get(f"{PRESENTATION}class") not in _SHOWN_ON_MASTERS
        return is_prompt or element.tag in _KEPT

    def _note(self, element: Element, where: _Where) -> None:
        if element.tag in (f"{DRAW}object", f"{DRAW}object-ole"):
            self.objects.append((element, where.place))
        elif element.tag in _LINKED:
            self._kept.linked.append(where.place or element.getparent().get(f"{TEXT}name", ""))
        elif local_name(element) == "table":
            name = element.get(f"{TABLE}name", "table")
            for cell in filled_cells(element, self._source):
                self._cells[cell.element] = cell, f"{name}!{cell.address}"

    def _entered(self, element: Element, name: str, where: _Where) -> _Where:
        if word := _NUMBERED.get(element.tag):
            self._numbers[word] += 1
            if word == "master" and self._kind != "presentation":
                style = element.get(f"{STYLE}display-name") or element.get(f"{STYLE}name")
                return where.inside(f"page style {style}")
            return replace(
                where.inside(f"{word} {self._numbers[word]}"), on_master=word == "master"
            )
        if element.tag == f"{TEXT}note":
            return where.inside(element.get(f"{TEXT}note-class", "footnote"))
        if element.tag == f"{TABLE}shapes":
            return where.inside(f"{element.getparent().get(f'{TABLE}name')}, shape")
        if name in _STORIES and (name != "text-box" or self._kind == "text"):
            return where.inside(_STORIES[name])
        return where

    def _paragraph(self, paragraph: Element, where: _Where) -> Iterator[Slot]:
        if where.paragraphs:
            where = where.inside(f"paragraph {next(where.paragraphs)}")
        slot = paragraph_slot(paragraph, self._sheet, where.place)
        if keeps_words(slot.markup.pieces):
            self._kept.words.append(where.place)
        is_number = paragraph.tag == f"{TEXT}h" and is_dotted(slot.unit.text)
        yield from () if is_number else [slot]
        yield from self._children(paragraph, where)

    def _lines(self, parent: Element, where: _Where) -> Iterator[Slot]:
        if paragraphs := list(parent.iterchildren(*PARAGRAPHS)):
            yield lines_slot(paragraphs, self._sheet, where.place)
        for paragraph in paragraphs:
            yield from self._children(paragraph, where)

    def _cell(self, cell: Cell, address: str, where: _Where) -> Iterator[Slot]:
        element = cell.element
        if self._references:
            where = where.inside(address)
            self.computed += [cell] * cell.is_computed
            if cell.is_text:
                yield from self._unless_referred_to(self._text(element, where), self._references)
            yield from self._children(element, where, with_paragraphs=False)
        elif self._kind == "chart":  # the rest of its cell is the address of its data
            yield from self._text(element, where) if cell.is_text else ()
        else:
            # LibreOffice shows the words in a cell whose value is 0, and else the value.
            is_text = cell.is_text or (
                element.get(f"{OFFICE}value") == "0" and not cell.is_computed
            )
            if is_text and element.get(STRING_VALUE):
                yield value_slot(element, within(where.place, address), STRING_VALUE)
            elif not is_text and cell.is_number and _SEPARATOR.search(shown_text(element)):
                self._kept.numbers.append(within(where.place, address))
            yield from self._children(element, where, with_paragraphs=is_text)

    def _text(self, cell: Element, where: _Where) -> list[Slot]:
        """A value in an attribute takes the place of the text that the cell holds."""
        slots, value = list(self._lines(cell, where)), cell.get(STRING_VALUE)
        if value is None:
            return slots
        if not slots or value != text_of(slots[0].markup.pieces):
            return [value_slot(cell, where.place, STRING_VALUE), *slots]
        shown = slots[0]

        def replace_both(pieces: Sequence[Piece]) -> None:
            shown.replace(pieces)
            cell.set(STRING_VALUE, xml_text(text_of(pieces)))

        return [replace(shown, replace=replace_both), *slots[1:]]

    def _unless_referred_to(self, slots: list[Slot], references: References) -> list[Slot]:
        if slots and slots[0].markup.translatable and slots[0].unit.text in references:
            self._kept.referred_to.append(slots[0].unit.place)
            return []
        return slots
