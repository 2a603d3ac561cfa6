"""Cells that hold the number of a section or a version, and are left as they are."""

from collections.abc import Hashable

from kdmt.languages import get_language
from kdmt.languages.numbering import is_caption, is_dotted


class Table:
    """Is given a table's cells in reading order. Elsewhere, a cell's 5.2 is an amount."""

    def __init__(self, source: str) -> None:
        self._language = get_language(source)
        self._captioned: set[Hashable] = set()
        self._after_caption = False
        self._column = 0

    def start_row(self) -> None:
        self._after_caption, self._column = False, 0

    def is_numbering(self, text: str, column: Hashable = None) -> bool:
        """Whether the next cell is such a number, by a caption above it or on its left."""
        self._column += 1
        column = column or self._column
        found = (self._after_caption or column in self._captioned) and is_dotted(text)
        self._after_caption = is_caption(text, self._language)
        if self._after_caption:
            self._captioned.add(column)
        return found
