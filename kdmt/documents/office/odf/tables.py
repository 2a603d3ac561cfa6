"""The cells of a table: where each is, and which hold text."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from kdmt.documents.office.odf.inlines import whole_number
from kdmt.documents.office.odf.names import CALCEXT, OFFICE, PARAGRAPHS, TABLE
from kdmt.documents.tables import Table
from kdmt.documents.trees import remove
from kdmt.xml import Element, local_name

STRING_VALUE = f"{OFFICE}string-value"
_ROW_GROUPS = ("table-header-rows", "table-row-group", "table-rows")


@dataclass(frozen=True, slots=True)
class Cell:
    element: Element
    address: str  # of the first, where it is repeated
    is_computed: bool
    is_numbering: bool

    @property
    def is_number(self) -> bool:
        """Also a date, a time or a truth value. Its text is made anew from its value."""
        return self.element.get(f"{OFFICE}value-type", "string") not in ("string", "void")

    @property
    def is_text(self) -> bool:
        return not (self.is_computed or self.is_number or self.is_numbering)

    def forget_result(self) -> None:
        """Make LibreOffice work out a text anew, unless the formula itself spells it out."""
        stored = self.element.get(STRING_VALUE, shown_text(self.element))
        if self.is_number or f'"{stored}"' in self.element.get(f"{TABLE}formula", ""):
            return
        for attribute in (STRING_VALUE, f"{OFFICE}value-type", f"{CALCEXT}value-type"):
            self.element.attrib.pop(attribute, None)
        for paragraph in list(self.element.iterchildren(*PARAGRAPHS)):
            remove(paragraph)


def shown_text(cell: Element) -> str:
    return "\n".join("".join(line.itertext()) for line in cell.iterchildren(*PARAGRAPHS))


def filled_cells(table: Element, source: str) -> Iterator[Cell]:
    """Repeats are counted and not spelt out: an empty sheet has a million rows."""
    numbering, row = Table(source), 1
    arrays: list[tuple[int, range]] = []  # the last row and the columns that a formula fills
    for cells in _rows(table):
        numbering.start_row()
        arrays, column = [array for array in arrays if array[0] >= row], 1
        for cell in cells.iterchildren("{*}table-cell", "{*}covered-table-cell"):
            if f"{TABLE}number-matrix-rows-spanned" in cell.attrib:
                height = whole_number(cell, f"{TABLE}number-matrix-rows-spanned")
                width = whole_number(cell, f"{TABLE}number-matrix-columns-spanned")
                arrays.append((row + height - 1, range(column, column + width)))
            if len(cell) or STRING_VALUE in cell.attrib:
                has_formula = f"{TABLE}formula" in cell.attrib
                yield Cell(
                    cell,
                    f"{_letters(column)}{row}",
                    has_formula or any(column in columns for _, columns in arrays),
                    numbering.is_numbering(shown_text(cell), column),
                )
            column += whole_number(cell, f"{TABLE}number-columns-repeated")
        row += whole_number(cells, f"{TABLE}number-rows-repeated")


def _rows(parent: Element) -> Iterator[Element]:
    for child in parent:
        if local_name(child) == "table-row":
            yield child
        elif local_name(child) in _ROW_GROUPS:
            yield from _rows(child)


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before > 0 else "") + ascii_uppercase[last]
