"""Text without formatting, in an attribute or alone in an element."""

import re
from collections.abc import Iterable

from kdmt.documents.inline import Kind, Markup, Piece, text_of
from kdmt.documents.trees import Slot, xml_text
from kdmt.xml import Element

# Office fills in a picture's file name or address where the author gave no alt text.
_FILE_NAME = re.compile(r"(?is).*\.(bmp|[ew]mf|gif|jpe?g|png|svg|tiff?|webp)|(https?|cid):\S+")


def is_file_name(alt_text: str) -> bool:
    return _FILE_NAME.fullmatch(alt_text.strip()) is not None


def has_word(label: str) -> bool:
    """Whether there is more in it than a number such as "3a" or "ii"."""
    return re.search(r"[^\W\d_]{3}", label) is not None


def value_slot(
    element: Element,
    place: str,
    attribute: str | None = None,
    limit: int | None = None,
    fixed: str = r"%\d",
) -> Slot:
    """A slot for an element's text or attribute, whose only markup is what `fixed` matches.

    A translation of more than `limit` characters is not used.
    """

    def replace(pieces: Iterable[Piece]) -> None:
        text = xml_text(text_of(pieces))
        if attribute:
            element.set(attribute, text)
        else:
            element.text = text

    text = element.get(attribute) if attribute else element.text
    parts = enumerate(re.split(f"({fixed})", text or ""))
    pieces = [Piece(Kind.ATOM if index % 2 else Kind.TEXT, part) for index, part in parts]
    return Slot(Markup(pieces, place), replace, limit)
