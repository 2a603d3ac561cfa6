"""A paragraph, or the lines of a cell, as a slot that writes its translation."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from lxml import etree

from kdmt.documents.inline import Kind, Piece
from kdmt.documents.office.odf.inlines import Container, Node, read_lines
from kdmt.documents.office.odf.names import TEXT
from kdmt.documents.office.odf.styles import Spans, SpanStyle, StyleSheet
from kdmt.documents.office.styles import styled_slot
from kdmt.documents.trees import Slot, remove, xml_text
from kdmt.xml import Element

# All white space but a single space between words is an element.
_LAYOUT = re.compile(r"(\r\n?|[\n\t]|(?<= ) +)")


def paragraph_slot(paragraph: Element, sheet: StyleSheet, place: str) -> Slot:
    return _slot([paragraph], sheet, place, has_lines=False)


def lines_slot(paragraphs: Sequence[Element], sheet: StyleSheet, place: str) -> Slot:
    """A spreadsheet keeps each line of a text as a paragraph."""
    return _slot(paragraphs, sheet, place, has_lines=True)


def _slot(paragraphs: Sequence[Element], sheet: StyleSheet, place: str, has_lines: bool) -> Slot:
    write = partial(_write, paragraphs, has_lines)
    return styled_slot(read_lines(paragraphs, sheet), place, write, sheet.style("", ()))


def _write(
    paragraphs: Sequence[Element], has_lines: bool, pieces: Iterable[tuple[Piece, SpanStyle]]
) -> None:
    writer = _Writer(paragraphs, has_lines)
    for piece, style in pieces:
        if piece.kind is Kind.TEXT:
            writer.add(Node(piece.text, style.spans))
        elif not isinstance(piece.data, Container):
            for node in piece.data:
                writer.add(node)
        elif piece.kind is Kind.OPEN:
            writer.enter(piece.data)
        else:
            writer.containers.pop()
    for unused in writer.later_lines:
        remove(unused)


class _Writer:
    def __init__(self, paragraphs: Sequence[Element], has_lines: bool) -> None:
        for paragraph in paragraphs:
            paragraph.text, paragraph[:] = None, paragraph.findall(f"{TEXT}number")
            for number in paragraph:
                number.tail = None
        self._line, self.later_lines = paragraphs[0], iter(paragraphs[1:])
        self._has_lines = has_lines
        self._after_space = True
        self.containers: list[Container] = []

    def enter(self, container: Container) -> None:
        container.element.text, container.element[:] = None, []
        self.add(Node(container.element, container.spans))
        self.containers.append(container)

    def add(self, node: Node) -> None:
        if not isinstance(node.content, str):
            node.content.tail = None
            self._holder(node.spans).append(node.content)
            self._after_space |= node.content.tag in (f"{TEXT}line-break", f"{TEXT}tab")
            return
        for index, part in enumerate(_LAYOUT.split(node.content)):
            if index % 2:
                self._add_layout(part, node.spans)
            elif part:
                self._add_words(xml_text(part), node.spans)

    def _add_words(self, text: str, spans: Spans) -> None:
        if self._after_space and text.startswith(" "):
            self._add_layout(" ", spans)
            text = text[1:]
        if not text:
            return
        holder = self._holder(spans)
        if self.containers and self.containers[-1].is_flat:
            # Whatever else falls inside it parts it in two.
            flat = self.containers[-1].element
            holder = _continued(holder, flat.tag, flat.attrib)
        if (last := _last(holder)) is None:
            holder.text = (holder.text or "") + text
        else:
            last.tail = (last.tail or "") + text
        self._after_space = text.endswith(" ")

    def _add_layout(self, space: str, spans: Spans) -> None:
        if space.startswith(" "):
            count = {f"{TEXT}c": str(len(space))} if len(space) > 1 else {}
            etree.SubElement(self._holder(spans), f"{TEXT}s", count)
        elif space == "\t":
            etree.SubElement(self._holder(spans), f"{TEXT}tab")
        elif self._has_lines and all(container.is_flat for container in self.containers):
            self._next_line()
        else:
            etree.SubElement(self._holder(spans), f"{TEXT}line-break")
        self._after_space = True

    def _next_line(self) -> None:
        line = next(self.later_lines, None)
        if line is None:
            style = {key: value for key, value in self._line.items() if key.endswith("style-name")}
            line = self._line.makeelement(self._line.tag, style)
            self._line.addnext(line)
        self._line = line

    def _holder(self, spans: Spans) -> Element:
        """The element in which the next thing has these spans around it."""
        around = next((one for one in reversed(self.containers) if not one.is_flat), None)
        holder = self._line
        if around:
            holder = around.element
            spans = (
                spans[len(around.spans) :] if spans[: len(around.spans)] == around.spans else spans
            )
        for span in spans:
            holder = _continued(holder, f"{TEXT}span", dict(span))
        return holder


def _last(parent: Element) -> Element | None:
    return next(parent.iterchildren(reversed=True), None)


def _continued(parent: Element, tag: str, attributes: Mapping[str, str]) -> Element:
    """The element with which `parent` ends if it is such a one, or else a new one."""
    last = _last(parent)
    # An id is unique, and a link's tip is translated where it first stands.
    own = {key: value for key, value in attributes.items() if not key.endswith(("}id", "}title"))}
    if last is not None and last.tag == tag and not last.tail and last.attrib in (attributes, own):
        return last
    return etree.SubElement(parent, tag, own)
