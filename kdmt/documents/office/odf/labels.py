"""Text outside paragraphs: in attributes, and in elements that hold nothing else."""

from collections.abc import Iterator

from kdmt.documents.office.odf.inlines import shows_prose
from kdmt.documents.office.odf.names import (
    DRAW,
    FORM,
    LOEXT,
    NUMBER,
    OFFICE,
    PRESENTATION,
    STYLE,
    SVG,
    TABLE,
    TEXT,
)
from kdmt.documents.office.values import has_word, is_file_name, value_slot
from kdmt.documents.trees import Slot
from kdmt.xml import Element

_OWN_TEXT = None  # in the place of an attribute's name
# For each kind of label: the elements that have it, and the attributes that hold it.
_KINDS = (
    ("alt text", SVG, "title desc", [_OWN_TEXT]),
    ("alt text", TABLE, "title desc", [_OWN_TEXT]),
    ("link tip", TEXT, "a", [f"{OFFICE}title"]),
    ("link tip", DRAW, "a", [f"{OFFICE}title"]),
    ("header or footer", PRESENTATION, "header-decl footer-decl date-time-decl", [_OWN_TEXT]),
    ("input message", TABLE, "help-message error-message", [f"{TABLE}title"]),
    ("index", TEXT, "index-title-template index-entry-span", [_OWN_TEXT]),
    (
        "index entry",
        TEXT,
        "alphabetical-index-mark alphabetical-index-mark-start toc-mark user-index-mark",
        [f"{TEXT}string-value", f"{TEXT}key1", f"{TEXT}key2"],
    ),
    (
        "field",
        TEXT,
        "conditional-text hidden-text page-continuation",
        [f"{TEXT}string-value{case}" for case in ("", "-if-true", "-if-false")],
    ),
    (
        "footnote notice",
        TEXT,
        "note-continuation-notice-forward note-continuation-notice-backward "
        "footnote-continuation-notice-forward footnote-continuation-notice-backward",
        [_OWN_TEXT],
    ),
    (
        "list label",
        TEXT,
        "list-level-style-number outline-level-style",
        [f"{LOEXT}num-list-format", f"{STYLE}num-prefix", f"{STYLE}num-suffix"],
    ),
    (
        "form",
        FORM,
        "button checkbox column fixed-text frame radio",
        [f"{FORM}label", f"{FORM}title"],
    ),
    ("form", FORM, "text textarea", [f"{FORM}value", f"{FORM}current-value", f"{FORM}title"]),
    ("number format", NUMBER, "text", [_OWN_TEXT]),
)
_LABELS = {
    prefix + name: (kind, attributes)
    for kind, prefix, names, attributes in _KINDS
    for name in names.split()
}
_MOSTLY_SIGNS = ("index", "list label", "number format")
# A level's number in a list label, and the brackets of a placeholder.
_FIXED = r"%\d+%|^<|>$"


def label_slots(element: Element, place: str) -> Iterator[Slot]:
    kind, attributes = _LABELS.get(element.tag, ("field", []))
    if shows_prose(element):
        attributes = [*attributes, _OWN_TEXT]
    for attribute in attributes:
        text = element.get(attribute) if attribute else element.text
        if text and not is_file_name(text) and (kind not in _MOSTLY_SIGNS or has_word(text)):
            yield value_slot(element, within(place, kind), attribute, fixed=_FIXED)


def within(place: str, part: str) -> str:
    return f"{place}, {part}" if place and part else place or part
