"""Text that a sheet shows outside its cells: print headers, and the messages of input checks."""

import re
from collections.abc import Iterator, Sequence

from kdmt.documents.inline import BOUNDARY, Kind, Markup, Piece
from kdmt.documents.office.values import value_slot
from kdmt.documents.trees import Slot, xml_text
from kdmt.xml import Element

# Excel refuses a file that passes these, so a translation that is too long is not used.
_MESSAGE_LIMITS = {"promptTitle": 32, "prompt": 255, "errorTitle": 32, "error": 255}
_HEADER_LIMIT = 255
_HEADER_PART = re.compile(
    r"""(?P<section>&[LCR]) | (?P<field>&P[+-]\d+|&[PNDTFAZG])
      | (?P<look>&"[^"]*"|&K[\w+-]{6}|&\d+|&[^&]) | (?:[^&]|&&|&\Z)+""",
    re.VERBOSE,
)


def extra_slots(sheet: Element, name: str) -> Iterator[Slot]:
    for header in sheet.iterfind("{*}headerFooter/{*}*"):
        yield _header_slot(header, f"{name}, print header or footer")
    for check in sheet.iter("{*}dataValidation"):
        for attribute, limit in _MESSAGE_LIMITS.items():
            yield value_slot(check, f"{name}, input message", attribute, limit)


def _header_slot(header: Element, place: str) -> Slot:
    def replace(pieces: Sequence[Piece]) -> None:
        text = ""
        for piece in pieces:
            part = piece.data or piece.text.replace("&", "&&")
            # A digit straight after a font size would become part of the size.
            text += f" {part}" if part[:1].isdigit() and re.search(r"&\d+\Z", text) else part
        if len(text) <= _HEADER_LIMIT:  # a new "&" is written twice
            header.text = xml_text(text)

    pieces = list(map(_header_piece, _HEADER_PART.finditer(header.text or "")))
    markup = Markup(pieces, place)
    codes = len(header.text or "") - len(markup.unit.text)
    return Slot(markup, replace, max(_HEADER_LIMIT - codes, 1))


def _header_piece(part: re.Match[str]) -> Piece:
    if part["section"]:
        return Piece(Kind.BREAK, BOUNDARY, part[0])
    if part["field"]:
        return Piece(Kind.ATOM, part[0], part[0])
    if part["look"]:
        return Piece(Kind.POINT, data=part[0])
    return Piece(Kind.TEXT, part[0].replace("&&", "&"))
