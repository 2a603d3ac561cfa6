"""What HTML's tags and attributes mean for translation."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.documents.inline import Script
from kdmt.text.spans import Span


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Any other element, custom ones included, is taken to be part of a sentence.
BLOCKS = _names(
    "address article aside audio base blockquote body button canvas caption center col colgroup "
    "datalist dd desc details dialog dir div dl dt fieldset figcaption figure footer form frame "
    "frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html iframe legend li link main menu meta "
    "nav noframes noscript object ol optgroup option p pre search section select summary table "
    "tbody td template text textarea tfoot th thead title tr ul video"
)
VOID = _names("area base br col embed frame hr img input link meta param source track wbr")
CODE = _names("code kbd math pre samp script style svg tt var")
UNSEEN = _names("script style")
PICTURES = _names("embed img input")
STYLING = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "s": "strikethrough",
    "sub": "subscript",
    "sup": "superscript",
}
_LABELS = STYLING | {"a": "link", "img": "picture"}
SCRIPTS = {"sub": Script.SUB, "sup": Script.SUPER}

_VISIBLE = _names(
    "abbr alt aria-description aria-label aria-placeholder aria-roledescription aria-valuetext "
    "label placeholder summary title"
)
_DESCRIPTIONS = _names(
    "description keywords og:description og:image:alt og:title twitter:description twitter:title"
)
_TAG_NAME = re.compile(r"</?([^\s/>]*)")
_ATTRIBUTE = re.compile(r"""([^\s/>][^\s/>=]*)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?""")
_REFERENCE = re.compile(r"&#?\w+;|&#\d+|&\w+(?![\w=])")


@dataclass(frozen=True, slots=True)
class Attribute:
    value: str
    span: Span  # of the value with its quotes; empty and after the name if there is no value


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    attributes: dict[str, Attribute]

    def get(self, name: str) -> str:
        return self.attributes[name].value.strip().lower() if name in self.attributes else ""

    @property
    def translates(self) -> bool | None:
        """What the tag says about translating its content; None if nothing."""
        if self.get("translate") == "no" or "notranslate" in self.get("class").split():
            return False
        return True if self.get("translate") == "yes" else None

    def visible_attributes(self) -> Iterator[Attribute]:
        is_button = self.name == "input" and self.get("type") in ("button", "reset", "submit")
        describes = self.name == "meta" and (self.get("name") or self.get("property"))
        for name, attribute in self.attributes.items():
            if (
                (name in _VISIBLE and self.name not in ("link", "style"))
                # A named button sends its value to the server, which may depend on it.
                or (name == "value" and is_button and "name" not in self.attributes)
                or (name == "content" and describes in _DESCRIPTIONS)
            ):
                yield attribute


def read_tag(text: str, span: Span) -> Tag:
    """The start or end tag at `span`, with the offsets that the standard parser does not give."""
    name = _TAG_NAME.match(text, span.start, span.end)
    attributes: dict[str, Attribute] = {}
    if name is None:
        return Tag("", attributes)
    for match in _ATTRIBUTE.finditer(text, name.end(), span.end):
        value = match[2] or ""
        value = value[1:-1] if value.startswith(("'", '"')) else value
        value = _REFERENCE.sub(lambda reference: html.unescape(reference[0]), value)
        where = Span(*match.span(2)) if match[2] is not None else Span(match.end(), match.end())
        attributes.setdefault(match[1].lower(), Attribute(value, where))
    return Tag(name[1].lower(), attributes)


def tag_label(name: str) -> str:
    return _LABELS.get(name, name)


def escape_text(text: str) -> str:
    return html.escape(text, quote=False).replace("\xa0", "&#160;")


def quote_value(text: str) -> str:
    return '"' + escape_text(text).replace('"', "&quot;") + '"'
