"""The inline codes of an XLIFF source or target, to pieces and back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdmt.documents.inline import OBJECT, Kind, Piece, Script
from kdmt.documents.xliff.tagged import add_text
from kdmt.xml import Element, local_name

# What each annotation that is open says about translating, the innermost last.
Marks = dict[object, bool]

_CONTAINERS = frozenset({"g", "mrk", "pc"})
_OPENING = {"bpt": "pt", "bx": "x", "sc": "c", "sm": "m"}
_CLOSING = {"ept": "pt", "ex": "x", "ec": "c", "em": "m"}
_PLACEHOLDERS = frozenset({"cp", "ph", "x"})
_CODES = {*_OPENING, *_CLOSING, *_PLACEHOLDERS, "it", "ut"}
_LINE_BREAK = re.compile(r"(^|[ :])[lp]b( |$)|<(w:)?br\b", re.IGNORECASE)
_SCRIPT = re.compile(r"(?:<|x-)(sub|sup)(?:erscript|script)?\b")
# Native codes that part two words.
_GAP = re.compile(r"\\(?:[nt]|line|par|tab)\b|&nbsp;|</?(?:p|li|td)>|^\s+$")
_SPACES = re.compile(r"[ \t\r\n]+")
_INDENTED = re.compile(r"\S\s*?\n[ \t]++\S")


def read_pieces(
    element: Element, wanted: bool, keeps_space: bool, marks: Marks
) -> tuple[list[Piece], bool]:
    """The pieces, and whether their line ends are only layout.

    `wanted` is whether the text is to be translated, and `marks` are those open at its start.
    """
    pieces = _settle_placeholders(list(_pieces(element, wanted, dict(marks))))
    # Many exporters omit xml:space, so only a line end before indentation is taken as layout.
    return pieces, not keeps_space and any(_INDENTED.search(piece.text) for piece in pieces)


def follow_mark(code: Element, marks: Marks) -> None:
    """Note an <sm> or an <em> in `marks`."""
    if local_name(code) == "sm" and code.get("translate"):
        marks[code.get("id")] = code.get("translate") == "yes"
    elif local_name(code) == "em":
        marks.pop(code.get("startRef"), None)


def plain_text(element: Element) -> str:
    """The text without its codes. It serves for TMX too, from which XLIFF took them."""
    text = _without_codes(element)
    # Spaces on both sides of a code would be left doubled.
    return _SPACES.sub(" ", text) if len(element) or _INDENTED.search(text) else text


def _without_codes(parent: Element) -> str:
    parts = [parent.text or ""]
    for child in parent:
        if (name := local_name(child)) in _CODES:
            is_gap = _LINE_BREAK.search(_described(child)) or _GAP.search(child.text or "")
            parts.append(" " if is_gap or child.get("ctype") == "x-tab" else "")
        elif name:
            parts.append(_without_codes(child))
        parts.append(child.tail or "")
    return "".join(parts)


def _pieces(parent: Element, wanted: bool, marks: Marks) -> Iterator[Piece]:
    yield from _text(parent.text, next(reversed(marks.values()), wanted))
    for child in parent:
        name = local_name(child)
        follow_mark(child, marks)
        if name in _CONTAINERS:
            said = "no" if child.get("mtype") == "protected" else child.get("translate")
            if said == "no" and (whole := _protected_text(child)):
                yield Piece(Kind.ATOM, whole, child)
            else:
                yield Piece(Kind.OPEN, "", child, child, _script(child))
                if said:
                    marks[child] = said == "yes"
                yield from _pieces(child, wanted, marks)
                marks.pop(child, None)
                yield Piece(Kind.CLOSE, "", child, child)
        elif name in _OPENING or name in _CLOSING:
            # Codes pair up only within one parent, so that they never cross a container.
            identity = child.get("startRef") or child.get("rid") or child.get("id")
            key = (_OPENING.get(name) or _CLOSING[name], identity, parent)
            kind = Kind.OPEN if name in _OPENING else Kind.CLOSE
            yield Piece(kind, "", child, key, _script(child))
        elif name in _PLACEHOLDERS and _LINE_BREAK.search(_described(child)):
            yield Piece(Kind.BREAK, "\n", child)
        elif name in _PLACEHOLDERS:
            shown = child.get("equiv-text") or child.get("equiv") or child.get("disp") or ""
            yield Piece(Kind.ATOM, " ".join(shown.split()) or OBJECT, child)
        else:
            yield Piece(Kind.POINT, "", child)
        yield from _text(child.tail, next(reversed(marks.values()), wanted))


def _protected_text(mark: Element) -> str:
    """The text of a mark that must move as one word, or the codes in it would part its words."""
    text = plain_text(mark) if len(mark) and mark.find(".//*[@translate='yes']") is None else ""
    return text if text == text.strip() else ""


def _text(text: str | None, wanted: bool) -> Iterator[Piece]:
    if text and (wanted or text.isspace()):
        yield Piece(Kind.TEXT, text)
    elif text:
        before, core, after = text.partition(text.strip())
        yield from (Piece(Kind.TEXT, before), Piece(Kind.ATOM, core), Piece(Kind.TEXT, after))


def _described(code: Element) -> str:
    native = "" if local_name(code) in _CONTAINERS else code.text
    names = map(code.get, ("ctype", "subType", "type", "dispStart"))
    return " ".join(filter(None, [*names, native]))


def _script(code: Element) -> Script | None:
    match = _SCRIPT.search(_described(code))
    return None if match is None else Script.SUB if match[1] == "sub" else Script.SUPER


def _settle_placeholders(pieces: list[Piece]) -> list[Piece]:
    """A nameless code stuck to one end of a word is a footnote or an anchor, not a word."""
    filled = [index for index, piece in enumerate(pieces) if piece.text]
    ends = [" ", *(pieces[index].text for index in filled), " "]
    for index, before, after in zip(filled, ends, ends[2:], strict=False):
        follows_word = before[-1].isalnum() or before[-1] in ".!?"
        if pieces[index].text == OBJECT and follows_word != after[0].isalnum():
            pieces[index] = replace(pieces[index], kind=Kind.POINT, text="")
    return pieces


def write_pieces(element: Element, pieces: Sequence[Piece]) -> None:
    element.text, element[:] = None, []
    parents = [element]
    for piece in pieces:
        parent, code = parents[-1], piece.data
        if code is None or isinstance(code, str):
            add_text(parent, code or piece.text)
        elif piece.kind is Kind.CLOSE and local_name(code) in _CONTAINERS:
            parents.pop()
        else:
            code.tail = None
            parent.append(code)
            if piece.kind is Kind.OPEN and local_name(code) in _CONTAINERS:
                code.text, code[:] = None, []
                parents.append(code)
