"""A translated document as XLIFF 1.2, which every CAT tool reads: one unit for each sentence."""

import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import PurePath

from lxml import etree

from kdmt.documents.codes import LINE_BREAK, Code, Tagged, lone_ends
from kdmt.documents.trees import serialise, xml_text
from kdmt.documents.xliff.corrections import draft_stamp
from kdmt.review.bands import percent
from kdmt.review.rows import Row
from kdmt.xml import XML_SPACE, Element

_XLIFF = "urn:oasis:names:tc:xliff:document:1.2"
# The types that XLIFF has a name for. Any other starts with "x-".
_PAIRS = {"bold": "bold", "italic": "italic", "underline": "underlined", "link": "link"}
_SINGLES = {"picture": "image", LINE_BREAK: "lb"}


def write_xliff(rows: Iterable[Row], source: str, target: str) -> bytes:
    """Each file of the rows is one <file>."""
    root = etree.Element(f"{{{_XLIFF}}}xliff", {"version": "1.2"}, {None: _XLIFF})
    for name, own in groupby(rows, lambda row: row.passage.file):
        path = PurePath(name)
        languages = {"source-language": source, "target-language": target}
        datatype = f"x-{_token(path.suffix) or 'text'}"
        file = _block(root, "file", {"original": path.name, **languages, "datatype": datatype})
        _block(_block(file, "header"), "tool", {"tool-id": "kdmt", "tool-name": "kdmt"})
        body = _block(file, "body")
        for row in own:
            _add_unit(body, row)
    return serialise(root.getroottree()) + b"\n"


def _add_unit(body: Element, row: Row) -> None:
    match = row.segment.match
    unit = _block(body, "trans-unit", {"id": row.id, XML_SPACE: "preserve"})
    if match and match.exact and match.target == row.target.text:
        state = {"state": "translated", "state-qualifier": "exact-match"}
    else:
        state = {"state": "needs-review-translation", "state-qualifier": "mt-suggestion"}
        unit.set("extradata", draft_stamp(row.target))
    _fill(_block(unit, "source"), row.source)
    _fill(_block(unit, "target", state), row.target)
    place = _block(_block(unit, "context-group", {"purpose": "location"}), "context")
    place.set("context-type", "x-place")
    place.text = xml_text(row.passage.place)
    for finding in row.segment.findings:
        priority = "1" if finding.severity == "error" else "5"
        note = _block(unit, "note", {"from": "kdmt", "annotates": "target", "priority": priority})
        note.text = xml_text(f"{finding.severity}: {finding.kind}: {finding.message}")
    if match:
        quality = {"match-quality": f"{percent(match.score)}%", "origin": "memory"}
        other = _block(unit, "alt-trans", quality)
        _fill(_block(other, "source"), Tagged(match.source))
        _fill(_block(other, "target"), Tagged(match.target))


def _block(parent: Element, name: str, attributes: dict[str, str] | None = None) -> Element:
    """An element on a line of its own."""
    element = _child(parent, name, attributes or {})
    parent.text = element.tail = "\n"
    return element


def _child(parent: Element, name: str, attributes: dict[str, str]) -> Element:
    values = {key: xml_text(value) for key, value in attributes.items()}
    return etree.SubElement(parent, f"{{{_XLIFF}}}{name}", values)


def _fill(element: Element, tagged: Tagged) -> None:
    parents, lone = [element], lone_ends(tagged.codes)
    for run in tagged.runs():
        parent = parents[-1]
        if isinstance(run, str) and len(parent):
            parent[-1].tail = xml_text(run)
        elif isinstance(run, str):
            parent.text = xml_text(run)
        elif run.kind == "single":
            _child(parent, "x", _described(run, _SINGLES) | {"equiv-text": run.text})
        elif run in lone and run.kind == "open":
            _child(parent, "bx", _described(run, _PAIRS))
        elif run in lone:
            _child(parent, "ex", {"id": str(run.id)})
        elif run.kind == "open":
            parents.append(_child(parent, "g", _described(run, _PAIRS)))
        else:
            parents.pop()


def _described(code: Code, types: dict[str, str]) -> dict[str, str]:
    return {"id": str(code.id), "ctype": types.get(code.label) or f"x-{_token(code.label)}"}


def _token(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower()))
