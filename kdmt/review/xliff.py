"""A translated document as XLIFF 1.2, which every CAT tool reads: one unit for each sentence."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import PurePath

from lxml import etree

from kdmt.documents.codes import LINE_BREAK, Code, Tagged, lone_ends
from kdmt.documents.trees import serialise, xml_text
from kdmt.documents.xliff.corrections import draft_stamp
from kdmt.documents.xliff.tagged import add_block, add_element, add_text, own_type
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
    for name, own in groupby(rows, lambda row: row.document):
        path = PurePath(name)
        languages = {"source-language": source, "target-language": target}
        datatype = own_type(path.suffix)
        file = add_block(root, "file", {"original": path.name, **languages, "datatype": datatype})
        add_block(add_block(file, "header"), "tool", {"tool-id": "kdmt", "tool-name": "kdmt"})
        body = add_block(file, "body")
        for row in own:
            _add_unit(body, row)
    return serialise(root.getroottree()) + b"\n"


def _add_unit(body: Element, row: Row) -> None:
    match, origin = row.segment.match, row.passage.origin
    unit = add_block(body, "trans-unit", {"id": row.id, XML_SPACE: "preserve"})
    if match and match.exact and match.target == row.target.text:
        state = {"state": "translated", "state-qualifier": "exact-match"}
    elif origin and origin.approved:
        state = {"state": "translated"}
    elif origin and not row.target.text:
        state = {"state": "new"}
    else:
        state = {"state": "needs-review-translation", "state-qualifier": "mt-suggestion"}
        unit.set("extradata", draft_stamp(Tagged(xml_text(row.target.text), row.target.codes)))
    _fill(add_block(unit, "source"), row.source)
    _fill(add_block(unit, "target", state), row.target)
    place = add_block(add_block(unit, "context-group", {"purpose": "location"}), "context")
    place.set("context-type", "x-place")
    place.text = xml_text(row.passage.place)
    for finding in row.segment.findings:
        priority = "1" if finding.severity == "error" else "5"
        note = add_block(
            unit, "note", {"from": "kdmt", "annotates": "target", "priority": priority}
        )
        note.text = xml_text(f"{finding.severity}: {finding.kind}: {finding.message}")
    if match:
        quality = {"match-quality": f"{percent(match.score)}%", "origin": "memory"}
        other = add_block(unit, "alt-trans", quality)
        _fill(add_block(other, "source"), Tagged(match.source))
        _fill(add_block(other, "target"), Tagged(match.target))


def _fill(element: Element, tagged: Tagged) -> None:
    parents, lone = [element], lone_ends(tagged.codes)
    for run in tagged.runs():
        parent = parents[-1]
        if isinstance(run, str):
            add_text(parent, run)
        elif run.kind == "single":
            add_element(parent, "x", _described(run, _SINGLES) | {"equiv-text": run.text})
        elif run in lone and run.kind == "open":
            add_element(parent, "bx", _described(run, _PAIRS))
        elif run in lone:
            add_element(parent, "ex", {"id": str(run.id)})
        elif run.kind == "open":
            parents.append(add_element(parent, "g", _described(run, _PAIRS)))
        else:
            parents.pop()


def _described(code: Code, types: dict[str, str]) -> dict[str, str]:
    named = {"id": str(code.id), "ctype": types.get(code.label) or own_type(code.label)}
    return named if code.optional else named | {"clone": "no"}
