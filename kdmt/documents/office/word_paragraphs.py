"""One Word paragraph, to pieces and back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from lxml import etree

from kdmt.documents.inline import OBJECT, Kind, Piece, text_of
from kdmt.documents.office.styles import Style, read_style, settle_pictures, styled_slot, text_piece
from kdmt.documents.office.values import has_word
from kdmt.documents.trees import Slot, xml_text
from kdmt.xml import XML_SPACE, Element, local_name

_CONTAINERS = frozenset({"bdo", "customXml", "dir", "hyperlink", "ins", "moveTo", "smartTag"})
_PROPERTIES = frozenset({"customXmlPr", "fldData", "pPr", "smartTagPr"})
_RANGE = re.compile(r"(bookmark|commentRange|perm|moveToRange)(Start|End)")
_BREAKS = {"br": "\n", "cr": "\n", "ptab": "\t", "tab": "\t"}
_PICTURES = frozenset({"AlternateContent", "drawing", "pict"})
# Traces of the source's spelling and line breaks, which Word works out again.
_STALE = frozenset({"lastRenderedPageBreak", "proofErr", "rPr", "softHyphen"})
_CHOSEN_VALUES = ("{*}checkbox", "{*}citation", "{*}date", "{*}dropDownList", "{*}picture")
_REFERENCES = (["REF"], ["STYLEREF"])
_LABELS = dict.fromkeys(_PICTURES, "picture") | {
    "bookmark": "bookmark",
    "commentRange": "comment",
    "commentReference": "comment",
    "del": "deletion",
    "endnoteReference": "endnote",
    "footnoteReference": "footnote",
    "hyperlink": "link",
    "ins": "insertion",
    "sym": "symbol",
}
_BIBLIOGRAPHY = re.compile(r"BIBLIOGRAPHY|REFLIST|ZOTERO_BIBL", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Node:
    """An element to write as it is; if it has a style, inside a run of that style."""

    element: Element
    style: Style | None = None


@dataclass(frozen=True, slots=True)
class _Container:
    """An element around runs, such as a link. `inside` is the one that holds them."""

    element: Element
    inside: Element


class ParagraphReader:
    """Reads the paragraphs of one part in order, since a field may run over several."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self._open_fields: list[bool] = []  # whether each is a bibliography, or inside one
        self._styles: dict[bytes, Style] = {}

    def read(self, paragraph: Element, place: str) -> Slot | None:
        in_bibliography = self._in_bibliography
        pieces = self._with_fields(list(self._content(paragraph)))
        if in_bibliography or self._in_bibliography:
            return None
        return styled_slot(settle_pictures(pieces), place, partial(self._write, paragraph))

    def _content(self, parent: Element) -> Iterator[Piece]:
        for child in parent:
            name = local_name(child)
            if name == "r" and child.tag.startswith(self.prefix):
                yield from self._run(child)
            elif name in _PROPERTIES or name in _STALE:
                continue
            elif (inside := self._inside(child, name)) is not None:
                container = _Container(child, inside)
                yield Piece(Kind.OPEN, "", container, container, label=_LABELS.get(name, ""))
                yield from self._with_fields(list(self._content(inside)))
                yield Piece(Kind.CLOSE, "", container, container)
            elif name in ("fldSimple", "sdt"):
                yield _field([_Node(child)], "".join(child.itertext(f"{self.prefix}t")))
            elif name in ("oMath", "oMathPara"):
                yield Piece(Kind.ATOM, OBJECT, [_Node(child)])
            elif edge := _RANGE.fullmatch(name):
                # A range pairs up only within one parent, so that it never crosses a container.
                key = (edge[1], child.get(f"{self.prefix}id"), parent)
                kind = Kind.OPEN if edge[2] == "Start" else Kind.CLOSE
                yield Piece(kind, "", [_Node(child)], key, label=_LABELS.get(edge[1], ""))
            else:
                yield Piece(Kind.POINT, "", [_Node(child)], label=_LABELS.get(name, ""))

    def _inside(self, element: Element, name: str) -> Element | None:
        """Where an element keeps its runs, if they are text to translate."""
        if name == "sdt":
            settings = element.find("{*}sdtPr")
            if settings is None or next(settings.iterchildren(*_CHOSEN_VALUES), None) is None:
                return element.find("{*}sdtContent")
        is_prose = name == "fldSimple" and _shows_prose(
            element.get(f"{self.prefix}instr", ""), "".join(element.itertext(f"{self.prefix}t"))
        )
        return element if is_prose or name in _CONTAINERS else None

    def _style(self, run: Element) -> Style:
        properties = run[0] if len(run) and local_name(run[0]) == "rPr" else None
        if properties is None:
            return Style()
        key = etree.tostring(properties)
        if key not in self._styles:
            self._styles[key] = read_style(properties)
        return self._styles[key]

    def _run(self, run: Element) -> Iterator[Piece]:
        style = self._style(run)
        hidden = style.get("vanish") is not None and style.get("vanish.val") not in ("0", "false")
        # A footnote with a mark of its own, such as "*", has that mark as text in the same run.
        is_mark = run.find("{*}*[@" + self.prefix + "customMarkFollows]") is not None
        for child in run:
            name, nodes = local_name(child), [_Node(child, style)]
            if name in _STALE:
                continue
            if hidden or is_mark:
                yield Piece(Kind.POINT, "", nodes)
            elif name == "t":
                yield text_piece(child.text or "", style, nodes)
            elif name == "noBreakHyphen":
                yield Piece(Kind.TEXT, "-", style)
            elif name in _BREAKS:
                yield Piece(Kind.BREAK, _BREAKS[name], nodes)
            elif name in ("object", "ruby", "sym") or (name in _PICTURES and _is_inline(child)):
                yield Piece(Kind.ATOM, OBJECT, nodes, label=_LABELS.get(name, ""))
            else:
                yield Piece(Kind.POINT, "", nodes, label=_LABELS.get(name, ""))

    def _field_mark(self, piece: Piece) -> str | None:
        if piece.kind is not Kind.POINT or len(piece.data) != 1:
            return None
        return piece.data[0].element.get(f"{self.prefix}fldCharType")

    def _with_fields(self, pieces: list[Piece]) -> list[Piece]:
        """Make each field one piece, or for prose a pair, from its begin, separate and end."""
        merged: list[Piece] = []
        begun: list[list[int]] = []  # for each open field, where its marks are in `merged`
        depth = 0
        for piece in pieces:
            if isinstance(piece.data, _Container):
                depth += 1 if piece.kind is Kind.OPEN else -1
            mark = None if depth else self._field_mark(piece)
            merged.append(piece)
            if mark == "begin":
                begun.append([len(merged) - 1])
            elif mark == "separate" and begun:
                begun[-1].append(len(merged) - 1)
            elif mark == "end" and begun:
                marks = begun.pop()
                split = marks[-1] + 1 if len(marks) > 1 else len(merged) - 1
                code, result = merged[marks[0] : split], merged[split:-1]
                merged[marks[0] :] = self._field_pieces(code, result, piece)
            elif mark == "end" and self._open_fields:
                self._open_fields.pop()
        for start, stop in pairwise([*(marks[0] for marks in begun), len(merged)]):
            self._enter_field(_instruction(merged[start:stop]))
        return merged

    def _enter_field(self, instruction: str) -> None:
        self._open_fields.append(self._in_bibliography or bool(_BIBLIOGRAPHY.search(instruction)))

    @property
    def _in_bibliography(self) -> bool:
        return any(self._open_fields[-1:])

    def _field_pieces(self, code: list[Piece], result: list[Piece], end: Piece) -> list[Piece]:
        if _shows_prose(_instruction(code), text_of(result)):
            key = end.data[0].element
            opening = Piece(Kind.OPEN, "", self._nodes(code), key, label="link")
            return [opening, *result, Piece(Kind.CLOSE, "", end.data, key)]
        return [_field(self._nodes([*code, *result, end]), text_of(result))]

    def _nodes(self, pieces: Sequence[Piece]) -> list[_Node]:
        """The elements that write `pieces` as they were read."""
        nodes: list[_Node] = []
        depth = 0
        for piece in pieces:
            if isinstance(piece.data, _Container):
                nodes += [] if depth else [_Node(piece.data.element)]
                depth += 1 if piece.kind is Kind.OPEN else -1
            elif not depth and piece.kind is Kind.TEXT:
                nodes.append(_Node(self._text(piece.text), piece.data))
            elif not depth:
                nodes += piece.data
        return nodes

    def _text(self, text: str) -> Element:
        element = etree.Element(f"{self.prefix}t", {XML_SPACE: "preserve"})
        element.text = xml_text(text)
        return element

    def _write(self, paragraph: Element, pieces: Iterable[tuple[Piece, Style]]) -> None:
        _empty(paragraph)
        for control in paragraph.iterancestors(f"{self.prefix}sdt"):
            _unbind(control)
        parents = [paragraph]
        for piece, style in pieces:
            if piece.kind is Kind.TEXT:
                self._append(parents[-1], [_Node(self._text(piece.text), style)])
            elif not isinstance(piece.data, _Container):
                self._append(parents[-1], piece.data)
            elif piece.kind is Kind.OPEN:
                _empty(piece.data.inside)
                _unbind(piece.data.element)
                parents[-1].append(piece.data.element)
                parents.append(piece.data.inside)
            else:
                parents.pop()

    def _append(self, parent: Element, nodes: Iterable[_Node]) -> None:
        for node in nodes:
            holder = parent
            if node.style is not None:
                holder = etree.SubElement(parent, f"{self.prefix}r")
                if node.style.properties is not None:
                    holder.append(deepcopy(node.style.properties))
            holder.append(node.element)


def _field(nodes: list[_Node], shown: str) -> Piece:
    shown = " ".join(shown.split())
    return Piece(Kind.ATOM if shown else Kind.POINT, shown, nodes, label="field")


def _instruction(pieces: Iterable[Piece]) -> str:
    nodes = (node for piece in pieces if piece.kind is Kind.POINT for node in piece.data)
    return "".join(n.element.text or "" for n in nodes if local_name(n.element) == "instrText")


def _shows_prose(instruction: str, shown: str) -> bool:
    """A link; or a cross-reference to words, which Word shows as they are until it is updated."""
    name = instruction.upper().split()[:1]
    return name == ["HYPERLINK"] or (name in _REFERENCES and has_word(shown))


def _is_inline(picture: Element) -> bool:
    """Whether it sits in the line, and does not float on the page."""
    floats = any("position:absolute" in shape.get("style", "") for shape in picture.iter("{*}*"))
    return not floats and next(picture.iter("{*}anchor"), None) is None


def _empty(element: Element) -> None:
    element[:] = [child for child in element if local_name(child) in _PROPERTIES]


def _unbind(control: Element) -> None:
    """Word refills a bound content control from its data on opening, undoing the translation."""
    for binding in control.findall("{*}sdtPr/{*}dataBinding"):
        binding.getparent().remove(binding)
