"""XLSX. Every visible sheet that has a header is read, and each other one gets a notice."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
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
from kdmt.knowledge.formats.header import Header, Pair, Row, first_rows, term_column
from kdmt.knowledge.formats.layouts import (
    HEADER_ADVICE,
    bare_layout,
    named_layout,
    sided_layout,
    with_languages,
)
from kdmt.knowledge.formats.table import read_rows
from kdmt.knowledge.formats.table_writing import write_rows
from kdmt.notices import Notice, notify

_MAX_ROWS = 1 << 20
_MAX_CELL = (1 << 15) - 1


@dataclass(frozen=True)
class _Sheet:
    title: str
    is_visible: bool
    values: list[tuple[Any, ...]]

    @cached_property
    def first(self) -> list[Row]:
        return first_rows((n, list(map(_text, row))) for n, row in enumerate(self.values, 1))


def read(data: bytes, path: Path, pair: Pair | None) -> list[Concept]:
    sheets = [
        (sheet, named_layout(sheet.first, pair) or sided_layout(sheet.first))
        for sheet in _sheets(data, path)
        if sheet.first
    ]
    headers = [layout[0] for sheet, layout in sheets if layout and sheet.is_visible]
    named = list(dict.fromkeys(tag for header in headers for tag in header.languages))
    concepts, is_read = [], False
    for sheet, layout in sheets:
        file = f"{path}, sheet {sheet.title!r}"
        # Beside real tables, two bare columns are as likely a legend or a list of changes.
        layout = layout or (None if headers else bare_layout(sheet.first, has_comments=False))
        if not (layout and sheet.is_visible):
            reason = HEADER_ADVICE if sheet.is_visible else "hidden"
            notify(Notice(str(path), reason, f"sheet {sheet.title!r}"))
            continue
        own = _pair_of(sheet.title, (named[0], named[1]) if len(named) == 2 else pair)
        header, is_read = with_languages(layout, sheet.first, own, file), True
        concepts += read_rows(header, _checked(sheet, header, layout[1], file), file, "row")
    if not is_read:
        raise KdmtError(f"{path}: {HEADER_ADVICE}")
    return concepts


def _pair_of(title: str, otherwise: Pair | None) -> Pair | None:
    """A sheet may be named for its languages, as "EN-FR", or for its target, as "French"."""
    columns = [term_column(0, word) for word in re.findall(r"[^\W\d_]+", title)]
    tags = list(dict.fromkeys(column.language for column in columns if column))
    if len(tags) == 2:
        return tags[0], tags[1]
    if otherwise and len(tags) == len(columns) == 1 and tags[0] != otherwise[0]:
        return otherwise[0], tags[0]
    return otherwise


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


def _sheets(data: bytes, path: Path) -> list[_Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
                raise KdmtError(f"{path}: unpacks to more than {MAX_FILE_BYTES >> 20} MB")
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs declare a wrong size
            return [
                _Sheet(sheet.title, sheet.sheet_state == "visible", list(sheet.values))
                for sheet in book.worksheets
            ]
    except KdmtError:
        raise
    except Exception:  # openpyxl raises a dozen unrelated types for a damaged file
        raise KdmtError(f"{path}: not an XLSX workbook, or a damaged or encrypted one") from None


def _text(value: object) -> str:
    # Excel writes a carriage return in a cell as _x000D_, which openpyxl leaves as it is.
    return "" if value is None else unescape(str(value))


def _checked(sheet: _Sheet, header: Header, start: int, file: str) -> Iterator[Row]:
    """The rows below the header. Refuses a term that the spreadsheet has turned into a date."""
    for number, values in enumerate(sheet.values[start:], start + 1):
        for value in (values[c.position] for c in header.terms if c.position < len(values)):
            if isinstance(value, datetime.date):
                advice = "enter it again as text"
                raise KdmtError(f"{file}, row {number}: a term became {value}; {advice}")
        # Here a cell beside the table is a remark, never a term that a separator has split.
        yield number, list(map(_text, values[: len(header.names)]))
