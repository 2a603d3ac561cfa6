"""XLSX. Every visible sheet that has a header is read."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from kdmt.errors import KdmtError
from kdmt.files import MAX_FILE_BYTES
from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.formats.header import HEADER_ADVICE, Header, Row, find_header
from kdmt.knowledge.formats.table import read_rows, write_rows

_MAX_ROWS = 1 << 20
_MAX_CELL = (1 << 15) - 1


def read(data: bytes, path: Path, encoding: str | None) -> list[Concept]:
    concepts = []
    has_header = False
    for title, values in _sheets(data, path):
        rows = ((number, list(map(_text, row))) for number, row in enumerate(values, 1))
        if header := find_header(rows):
            has_header = True
            place = f"{path}, sheet {title!r}, row"
            concepts += read_rows(header, _checked(rows, values, header, place), place)
    if not has_header:
        raise KdmtError(f"{path}: {HEADER_ADVICE}")
    return concepts


def write(concepts: Sequence[Concept], path: Path) -> bytes:
    return join_table(write_rows(concepts), path)


def join_table(rows: Sequence[Sequence[str]], path: Path) -> bytes:
    if len(rows) > _MAX_ROWS or any(len(cell) > _MAX_CELL for row in rows for cell in row):
        raise KdmtError(f"{path}: too many rows or too long a cell for a worksheet; write .csv")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Terms")
    sheet.freeze_panes = "A2"
    for position, column in enumerate(zip(*rows[:200], strict=True), 1):
        width = min(60, max(map(len, column)) + 3)
        sheet.column_dimensions[get_column_letter(position)].width = width
    for number, row in enumerate(rows):
        cells = [WriteOnlyCell(sheet, text or None) for text in row]
        for cell in cells:
            if cell.value:
                cell.data_type = "s"  # text, even if it starts with "="
            if number == 0:
                cell.font = Font(bold=True)
        sheet.append(cells)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _sheets(data: bytes, path: Path) -> list[tuple[str, list[tuple[Any, ...]]]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
                raise KdmtError(f"{path}: unpacks to more than {MAX_FILE_BYTES >> 20} MB")
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs declare a wrong size
            return [(sheet.title, list(sheet.values)) for sheet in sheets]
    except KdmtError:
        raise
    except Exception:  # openpyxl raises a dozen unrelated types for a damaged file
        raise KdmtError(f"{path}: not an XLSX workbook, or a damaged or encrypted one") from None


def _text(value: object) -> str:
    # Excel writes a carriage return in a cell as _x000D_, which openpyxl leaves as it is.
    return "" if value is None else unescape(str(value))


def _checked(
    rows: Iterable[Row], values: list[tuple[Any, ...]], header: Header, place: str
) -> Iterator[Row]:
    """Refuse a term that the spreadsheet has turned into something else."""
    for number, cells in rows:
        for position in (c.position for c in header.terms if c.position < len(cells)):
            is_date = isinstance(values[number - 1][position], datetime.date)
            if is_date or cells[position] in ("#NAME?", "#N/A", "#REF!", "#VALUE!"):
                raise KdmtError(
                    f"{place} {number}: a term became {cells[position]}; enter it again as text"
                )
        # Here a cell beside the table is a remark, never a term that a separator has split.
        yield number, cells[: len(header.names)]
