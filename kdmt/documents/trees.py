"""Small tools for the formats that are XML."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lxml import etree

from kdmt.documents.document import Result, Unit
from kdmt.documents.inline import Markup, Piece
from kdmt.files import NOT_IN_XML
from kdmt.xml import Element, local_name


@dataclass(frozen=True, slots=True)
class Slot:
    """A unit in a tree, and how to put other pieces in its place."""

    markup: Markup
    replace: Callable[[Sequence[Piece]], None]
    limit: int | None = None  # characters; a longer translation is not used

    @property
    def unit(self) -> Unit:
        return replace(self.markup.unit, limit=self.limit) if self.limit else self.markup.unit

    def fill(self, result: Result) -> bool:
        """Put the translation in, and tell whether that changed anything."""
        fits = self.limit is None or len(result.text) <= self.limit
        changed = fits and result.changes(self.markup.unit)
        if changed:
            self.replace(self.markup.restore(result))
        return changed


def namespace(element: Element) -> str:
    """The element's namespace in braces, to put before the names of its kin."""
    return element.tag[: element.tag.find("}") + 1]


def child(parent: Element, name: str, before: Sequence[str]) -> Element:
    """The child of that name. A missing one is added, ahead of any that are named in `before`."""
    tag = namespace(parent) + name
    if parent.find(tag) is None:
        etree.SubElement(parent, tag)
        parent.extend([later for later in parent if local_name(later) in before])
    return parent.find(tag)


def remove(element: Element) -> None:
    """With the white space that follows it."""
    element.getparent().remove(element)


def xml_text(text: str) -> str:
    """`text` without the control characters that XML cannot hold."""
    return NOT_IN_XML.sub(" ", text)


def serialise(tree: etree._ElementTree) -> bytes:
    standalone = ' standalone="yes"' if tree.docinfo.standalone else ""
    declaration = f'<?xml version="1.0" encoding="UTF-8"{standalone}?>\n'
    return declaration.encode() + etree.tostring(tree, encoding="UTF-8", xml_declaration=False)
