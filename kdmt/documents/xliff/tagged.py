"""The content of an XLIFF source or target, or of a TMX segment, as a text with codes.

Tools change one kind of element into another, so only a code's id and its end of a pair count.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from unicodedata import normalize

from lxml import etree

from kdmt.documents.codes import Code, CodeKind, Run, Tagged
from kdmt.documents.trees import namespace, xml_text
from kdmt.xml import Element, local_name

_KINDS: dict[str, CodeKind] = {
    **dict.fromkeys(("g", "pc", "bpt", "bx", "sc"), "open"),
    **dict.fromkeys(("ept", "ex", "ec"), "close"),
    **dict.fromkeys(("x", "ph", "it"), "single"),
}
_CONTAINERS = ("g", "pc")
_DELETED = ("x-sdl-deleted", "x-mq-tc-del")  # by tracked changes
_RAISED = re.compile(r"su(per|b)script")


def read_tagged(element: Element, ids: dict[str, int]) -> Tagged:
    """`ids` numbers the codes' names. It is shared by the texts that share their codes."""
    return Tagged.of(_runs(element, ids, {})).on_one_line()


def _runs(parent: Element, ids: dict[str, int], opened: dict[str, int]) -> Iterator[Run]:
    yield normalize("NFC", parent.text or "")
    for child in parent:
        name = local_name(child)
        if name in _KINDS:
            code = _code(child, name, ids, opened)
            yield code
            if name in _CONTAINERS:
                yield from _runs(child, ids, opened)
                yield replace(code, kind="close")
        elif name and child.get("mtype") not in _DELETED:
            yield from _runs(child, ids, opened)
        yield normalize("NFC", child.tail or "")


def _code(element: Element, name: str, ids: dict[str, int], opened: dict[str, int]) -> Code:
    get, kind = element.get, _KINDS[name]
    if name == "it":
        kind = "open" if get("pos") in ("open", "begin") else "close"
    pair = get("rid") or get("startRef") or get("id") or get("i") or ""
    own = get("id") or get("x") or pair
    number = opened.get(pair) if kind == "close" else None
    if number is None:
        number = ids.setdefault(
            own, int(own) if own.isdecimal() and len(own) < 9 else -len(ids) - 1
        )
    if kind == "open":
        opened[pair] = number
    label = (get("ctype") or get("type") or "").removeprefix("x-").replace("-", " ")
    # XLIFF has a code's text in an attribute, and TMX, whose codes have no id, inside it.
    text = (get("equiv-text") if get("id") else element.text) if kind == "single" else ""
    is_optional = get("clone") != "no"
    return Code(number, kind, 0, label, text or "", is_optional, bool(_RAISED.search(label)))


def add_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + xml_text(text)
    else:
        parent.text = (parent.text or "") + xml_text(text)


def add_element(parent: Element, name: str, attributes: dict[str, str] | None = None) -> Element:
    values = {key: xml_text(value) for key, value in (attributes or {}).items()}
    return etree.SubElement(parent, namespace(parent) + name, values)


def add_block(parent: Element, name: str, attributes: dict[str, str] | None = None) -> Element:
    """An element on a line of its own."""
    element = add_element(parent, name, attributes)
    parent.text, element.tail = parent.text or "\n", "\n"
    return element


def own_type(label: str) -> str:
    """XLIFF and TMX let a tool name its own types, with "x-" before them."""
    return "-".join(["x", *(re.findall(r"\w+", label.lower()) or ["other"])])
