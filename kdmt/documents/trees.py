"""Small tools for the formats that are XML."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree

from kdmt.documents.document import Result
from kdmt.documents.inline import Markup, Piece

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Slot:
    """A unit in a tree, and how to put other pieces in its place."""

    markup: Markup
    replace: Callable[[Sequence[Piece]], None]

    def fill(self, result: Result) -> bool:
        """Put the translation in, and tell whether that changed anything."""
        changed = result.text != self.markup.unit.text
        if changed:
            self.replace(self.markup.restore(result))
        return changed


def local_name(element: Element) -> str:
    """The tag without its namespace; empty for a comment or a processing instruction."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def namespace(element: Element) -> str:
    """The element's namespace in braces, to put before the names of its kin."""
    return element.tag[: element.tag.find("}") + 1]


def xml_text(text: str) -> str:
    """`text` without the control characters that XML cannot hold."""
    return _NOT_IN_XML.sub(" ", text)


def serialise(tree: etree._ElementTree) -> bytes:
    standalone = ' standalone="yes"' if tree.docinfo.standalone else ""
    declaration = f'<?xml version="1.0" encoding="UTF-8"{standalone}?>\n'
    return declaration.encode() + etree.tostring(tree, encoding="UTF-8", xml_declaration=False)
