"""The content of a paragraph, as pieces."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kdmt.documents.inline import OBJECT, Kind, Piece, text_of
from kdmt.documents.office.odf.names import DRAW, LOEXT, OFFICE, PRESENTATION, TEXT, tags
from kdmt.documents.office.odf.styles import Spans, SpanStyle, StyleSheet
from kdmt.documents.office.styles import settle_pictures, text_piece
from kdmt.documents.office.values import has_word
from kdmt.xml import Element, local_name

_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_HYPHENS = {0xAD: None, 0x2011: "-"}  # optional and non-breaking
_MOST_SPACES = 100  # more are a gap in the layout, and are not spelt out
_BREAKS = {f"{TEXT}line-break": "\n", f"{TEXT}tab": "\t"}
_CONTAINERS = tags(TEXT, "a meta meta-field text-input")
_CHOSEN_VALUES = tags(LOEXT, "checkbox date dropdown picture")
# The source's page breaks and readings, and a heading's number, which stays where it is.
_LEFT_OUT = tags(TEXT, "soft-page-break ruby-text number")
_RANGE = re.compile(r"(.+)-(start|end)")
_RANGE_NAMES = (f"{TEXT}name", f"{TEXT}change-id", f"{TEXT}id", f"{OFFICE}name")
_POINTS = tags(
    TEXT,
    "alphabetical-index-mark bookmark change hidden-paragraph note page-variable-set "
    "reference-mark script toc-mark user-index-mark",
)
_LABELS = {"a": "link", "annotation": "comment", "bookmark": "bookmark", "change": "change"}
_TAKE_ROOM = ("comment", "endnote", "footnote", "picture")  # a space after one of these counts
# Citation managers mark their citations so, and LibreOffice the fields of Word that it lacks.
_FIELD_RANGE = re.compile(r"ZOTERO_|ADDIN |CSL_|JR_cite|vnd\.oasis\.opendocument\.field\.UNHANDLED")
_TYPED_FIELDS = tags(
    TEXT,
    "description drop-down keywords subject title user-defined user-field-get variable-get "
    "variable-input variable-set",
)
_PROSE_FIELDS = tags(
    TEXT,
    "bookmark-ref chapter conditional-text execute-macro hidden-text page-continuation "
    "placeholder reference-ref sequence-ref",
)


@dataclass(frozen=True, slots=True)
class Node:
    """An element or a text to write as it is, inside these spans."""

    content: Element | str
    spans: Spans


@dataclass(frozen=True, slots=True)
class Container:
    """An element around text, such as a link."""

    element: Element
    spans: Spans
    is_flat: bool  # it may hold only text, as a link in a cell or on a slide does


def shows_prose(field: Element) -> bool:
    """Such a field is translated on its own, since LibreOffice fills it anew on opening and
    would drop any word of the sentence that had been put inside it."""
    return field.tag in _PROSE_FIELDS and has_word(field.text or "")


def keeps_words(pieces: Sequence[Piece]) -> bool:
    """Whether there is hidden text, or a field that shows what an author has typed elsewhere."""
    for piece in pieces:
        for node in piece.data if piece.kind in (Kind.ATOM, Kind.POINT) else ():
            if isinstance(node.content, str):
                if piece.kind is Kind.POINT and has_word(node.content):
                    return True
            elif has_word(piece.text) and (
                node.content.tag in _TYPED_FIELDS or _is_chosen(node.content)
            ):
                return True
    return False


def read_lines(paragraphs: Sequence[Element], sheet: StyleSheet) -> list[Piece]:
    """The pieces of paragraphs that are the lines of one text."""
    pieces: list[Piece] = []
    for number, paragraph in enumerate(paragraphs):
        reader = _Reader(paragraph, sheet)
        if number:
            pieces.append(Piece(Kind.TEXT, "\n", reader.style(())))
        pieces += _with_fields(list(reader.content(paragraph, (), paragraph)))
    return settle_pictures(pieces)


class _Reader:
    def __init__(self, paragraph: Element, sheet: StyleSheet) -> None:
        self._sheet, self._paragraph_style = sheet, paragraph.get(f"{TEXT}style-name", "")
        self._after_space = True

    def style(self, spans: Spans) -> SpanStyle:
        return self._sheet.style(self._paragraph_style, spans)

    def content(self, parent: Element, spans: Spans, container: Element) -> Iterator[Piece]:
        yield from self._text(parent.text, spans)
        for child in parent:
            if child.tag == f"{TEXT}span":
                yield from self.content(child, (*spans, tuple(child.items())), container)
            elif child.tag in (f"{TEXT}ruby", f"{TEXT}ruby-base"):
                yield from self.content(child, spans, container)
            elif _is_container(child):
                held = Container(child, spans, child.tag in _CONTAINERS and not len(child))
                yield Piece(Kind.OPEN, "", held, held, label=_LABELS.get(local_name(child), ""))
                yield from self.content(child, spans, child)
                yield Piece(Kind.CLOSE, "", held, held)
            elif child.tag not in _LEFT_OUT:
                piece = self._element(child, spans, container)
                if piece.text or piece.label in _TAKE_ROOM:
                    self._after_space = False
                yield piece
            yield from self._text(child.tail, spans)

    def _text(self, written: str | None, spans: Spans) -> Iterator[Piece]:
        """White space in the XML counts as one space, and at the paragraph's start as none."""
        text = _WHITE_SPACE.sub(" ", written or "")
        if text := text.lstrip(" ") if self._after_space else text:
            self._after_space = text.endswith(" ")
            yield self._run(text, spans, [Node(text, spans)])

    def _run(self, text: str, spans: Spans, nodes: list[Node]) -> Piece:
        style = self.style(spans)
        if style.is_hidden:
            return Piece(Kind.POINT, "", nodes)
        return text_piece(text.translate(_HYPHENS), style, nodes)

    def _element(self, element: Element, spans: Spans, container: Element) -> Piece:
        name, nodes = local_name(element), [Node(element, spans)]
        if not name:
            return Piece(Kind.POINT, "", nodes)
        if element.tag == f"{TEXT}s":
            spaces = whole_number(element, f"{TEXT}c")
            if spaces > _MOST_SPACES:
                return Piece(Kind.BREAK, "\t", nodes)
            return self._run(" " * spaces, spans, nodes)
        if element.tag in _BREAKS and not self.style(spans).is_hidden:
            return Piece(Kind.BREAK, _BREAKS[element.tag], nodes)
        if element.tag.startswith(DRAW):
            return _drawing(element, nodes)
        if edge := _RANGE.fullmatch("annotation-start" if name == "annotation" else name):
            # A range pairs up only within one container, so that it never crosses one.
            key = edge[1], next(filter(None, map(element.get, _RANGE_NAMES)), None), container
            kind = Kind.OPEN if edge[2] == "start" else Kind.CLOSE
            # The end of a field that came from Word has no name.
            key = (edge[1], None, container) if edge[1] == "fieldmark" else key
            return Piece(kind, "", nodes, key, label=_LABELS.get(edge[1], ""))
        is_field = element.tag.startswith((TEXT, PRESENTATION)) or _is_chosen(element)
        is_shown = element.get(f"{TEXT}display") != "none" and not self.style(spans).is_hidden
        if is_field and is_shown and element.tag not in _POINTS:
            shown = "" if shows_prose(element) else " ".join("".join(element.itertext()).split())
            return Piece(Kind.ATOM, shown or OBJECT, nodes, label="field")
        label = "deletion" if name == "change" else _LABELS.get(name, "")
        return Piece(Kind.POINT, "", nodes, label=element.get(f"{TEXT}note-class", label))


def whole_number(element: Element, attribute: str) -> int:
    """A count, which is 1 unless it is given."""
    value = element.get(attribute, "").strip()
    return int(value[:18]) if value.isdecimal() else 1


def _is_chosen(control: Element) -> bool:
    return any(control.get(kind) == "true" for kind in _CHOSEN_VALUES)


def _is_container(element: Element) -> bool:
    """Also an element of another program's own that holds text, which is to be shown."""
    if element.tag in _CONTAINERS:
        return True
    if not local_name(element) or element.tag.startswith((TEXT, DRAW, OFFICE, PRESENTATION)):
        return False
    holds_text = element.xpath("text()[normalize-space()]") or any(
        child.tag == f"{TEXT}span" or child.tag in _CONTAINERS for child in element
    )
    return bool(holds_text) and not _is_chosen(element)


def _drawing(drawing: Element, nodes: list[Node]) -> Piece:
    shape = drawing.find(f"{DRAW}*") if drawing.tag == f"{DRAW}a" else drawing
    if shape is None or shape.get(f"{TEXT}anchor-type") != "as-char":
        return Piece(Kind.POINT, "", nodes, label="picture")
    is_object = shape.find(f"{DRAW}object") is not None  # as a rule an equation
    return Piece(Kind.ATOM, OBJECT, nodes, label="" if is_object else "picture")


def _with_fields(pieces: list[Piece]) -> list[Piece]:
    """Make one piece of each range that another program fills."""
    merged: list[Piece] = []
    begun: dict[object, int] = {}
    for piece in pieces:
        merged.append(piece)
        if isinstance(piece.data, Container):
            begun.clear()
        elif piece.kind is Kind.OPEN and any(
            map(_FIELD_RANGE.match, piece.data[0].content.values())
        ):
            begun[piece.key] = len(merged) - 1
        elif piece.kind is Kind.CLOSE and (start := begun.pop(piece.key, None)) is not None:
            inside = merged[start:]
            nodes = [node for one in inside for node in _nodes(one)]
            shown = " ".join(text_of(inside).split())
            field = Piece(Kind.ATOM, shown, nodes, label="field")
            merged[start:] = [field if shown else replace(field, kind=Kind.POINT)]
            begun = {key: at for key, at in begun.items() if at < start}
    return merged


def _nodes(piece: Piece) -> list[Node]:
    return [Node(piece.text, piece.data.spans)] if piece.kind is Kind.TEXT else piece.data
