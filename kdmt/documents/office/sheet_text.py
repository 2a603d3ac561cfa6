"""The text of one cell or comment, with its runs and Excel's escapes, to pieces and back."""

import re
from collections.abc import Iterable
from copy import deepcopy
from functools import partial

from lxml import etree

from kdmt.documents.edits import paired_surrogates
from kdmt.documents.inline import Kind, Piece
from kdmt.documents.office.styles import Style, read_style, styled_slot, text_piece
from kdmt.documents.trees import Slot, namespace
from kdmt.errors import KdmtError
from kdmt.files import NOT_IN_XML
from kdmt.xml import XML_SPACE, Element, local_name

_MAX_CELL_CHARACTERS = 32_767
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TO_ESCAPE = re.compile(rf"{NOT_IN_XML.pattern}|\r|_(?=x[0-9A-Fa-f]{{4}}_)")


def unescaped(text: str | None) -> str:
    text, count = _ESCAPE.subn(lambda escape: chr(int(escape[1], 16)), text or "")
    return paired_surrogates(text) if count else text


def escaped(text: str) -> str:
    return _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _runs(text: Element) -> list[Element]:
    return [text] if local_name(text) == "v" else list(text.iterchildren("{*}t", "{*}r"))


def _run_text(run: Element) -> str:
    return unescaped(run.findtext("{*}t") if len(run) else run.text)


def plain_text(text: Element) -> str:
    return "".join(map(_run_text, _runs(text)))


def rich_slot(text: Element, place: str, name: str) -> Slot:
    pieces = [text_piece(_run_text(r), read_style(r.find("{*}rPr")), r) for r in _runs(text)]
    return styled_slot(pieces, place, partial(_write, text, f"{name}, {place}"))


def _write(text: Element, where: str, pieces: Iterable[tuple[Piece, Style]]) -> None:
    prefix = namespace(text)
    is_rich = text.find("{*}r") is not None
    text[:] = []  # with the phonetic readings of the source
    for piece, style in pieces:
        if piece.kind is not Kind.TEXT:
            text.append(piece.data)
        elif local_name(text) == "v":
            text.text = escaped(piece.text)
        else:
            run = etree.SubElement(text, f"{prefix}r") if is_rich else text
            if style.properties is not None:
                run.append(deepcopy(style.properties))
            etree.SubElement(run, f"{prefix}t", {XML_SPACE: "preserve"}).text = escaped(piece.text)
    if len(plain_text(text)) > _MAX_CELL_CHARACTERS:
        raise KdmtError(
            f"{where}: the translation passes Excel's limit of {_MAX_CELL_CHARACTERS:,} "
            "characters a cell; split the cell"
        )
