"""What named, inherited and nested styles come to for a run of text."""

import re
from dataclasses import dataclass, field
from itertools import count
from typing import Self

from lxml import etree

from kdmt.documents.inline import Script
from kdmt.documents.office.odf.names import FO, OFFICE, STYLE, TEXT
from kdmt.documents.office.styles import Style
from kdmt.xml import Element

Spans = tuple[tuple[tuple[str, str], ...], ...]  # the attributes of each, from the outside in

# The marks of editing sessions and of proofing split spans, and change nothing that a reader sees.
_UNSEEN = re.compile(r"\}((paragraph-)?rsid|(rfc-)?language|country|script)\b")
_LOOKS = {
    f"{FO}font-weight": "bold",
    f"{FO}font-style": "italic",
    f"{STYLE}text-underline-style": "underline",
    f"{STYLE}text-line-through-style": "strikethrough",
}
_OFF = (None, "none", "normal", "100", "200", "300", "400", "500")
_MAX_ANCESTORS = 50  # a style may name itself as its parent


@dataclass(frozen=True, slots=True, kw_only=True)
class SpanStyle(Style):
    spans: Spans = field(compare=False)
    sheet: "StyleSheet" = field(compare=False)

    @property
    def script(self) -> Script | None:
        height = (self.get(f"{STYLE}text-position") or "").partition(" ")[0]
        if not height.strip("-0.%"):
            return None
        return Script.SUB if height.startswith(("sub", "-")) else Script.SUPER

    @property
    def looks(self) -> list[str]:
        looks = [look for name, look in _LOOKS.items() if self.get(name) not in _OFF]
        return looks + self.script_looks

    @property
    def fonts(self) -> list[str]:
        font = self.get(f"{STYLE}font-name") or self.get(f"{FO}font-family")
        return [font.strip("'\"")] if font else []

    @property
    def is_hidden(self) -> bool:
        return self.get(f"{TEXT}display") == "none"

    def combined(self, style: Self, around: Self) -> "SpanStyle":
        """As one new style, since a spreadsheet loses the text of a span in a span."""
        settings = dict(self.settings - (around.settings - style.settings))
        return self.sheet.add(settings | dict(style.settings - around.settings))


class StyleSheet:
    """The styles that one part can use: its own automatic ones, and the document's named ones."""

    def __init__(self, root: Element, common: Element) -> None:
        self._root = root
        self._named = _by_name(common.find(f"{OFFICE}styles"))
        self._automatic = _by_name(root.find(f"{OFFICE}automatic-styles"))
        self._known: dict[tuple[str, Spans], SpanStyle] = {}
        self._new_names = (f"kdmt{number}" for number in count(1))

    def style(self, paragraph_style: str, spans: Spans) -> SpanStyle:
        key = paragraph_style, spans
        if key not in self._known:
            settings = self._settings("paragraph", paragraph_style)
            for span in map(dict, spans):
                classes = span.get(f"{TEXT}class-names", "").split()
                for name in [*classes, span.get(f"{TEXT}style-name", "")]:
                    settings |= self._settings("text", name)
            self._known[key] = SpanStyle(frozenset(settings.items()), spans=spans, sheet=self)
        return self._known[key]

    def add(self, settings: dict[str, str]) -> SpanStyle:
        styles = self._root.find(f"{OFFICE}automatic-styles")
        if styles is None:
            styles = etree.SubElement(self._root, f"{OFFICE}automatic-styles")
            self._root.insert(len(self._root) - 2, styles)  # before the body or the master pages
        name = next(name for name in self._new_names if ("text", name) not in self._automatic)
        style = etree.SubElement(
            styles, f"{STYLE}style", {f"{STYLE}name": name, f"{STYLE}family": "text"}
        )
        properties = {key: settings[key] for key in sorted(settings) if key.startswith("{")}
        etree.SubElement(style, f"{STYLE}text-properties", properties)
        spans = (((f"{TEXT}style-name", name),),)
        return SpanStyle(frozenset(settings.items()), spans=spans, sheet=self)

    def _settings(self, family: str, name: str) -> dict[str, str]:
        settings: dict[str, str] = {}
        for generation in range(_MAX_ANCESTORS):
            style = None if generation else self._automatic.get((family, name))
            if style is None:
                if (style := self._named.get((family, name))) is None:
                    break
                if family == "text":  # a named style means something, even if it shows nothing
                    settings[f"style {name}"] = ""
            for properties in style.iterfind(f"{STYLE}text-properties"):
                settings = {k: v for k, v in properties.items() if not _UNSEEN.search(k)} | settings
            name = style.get(f"{STYLE}parent-style-name", "")
        return settings


def _by_name(styles: Element | None) -> dict[tuple[str, str], Element]:
    found = () if styles is None else styles.iterfind(f"{STYLE}style")
    return {(style.get(f"{STYLE}family"), style.get(f"{STYLE}name")): style for style in found}
