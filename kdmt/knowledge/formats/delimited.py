"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.files import decode
from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.formats.header import HEADER_ADVICE, Header, Row, find_header
from kdmt.knowledge.formats.table import read_rows, write_rows

# A spreadsheet runs a cell that starts so. A leading apostrophe makes it text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read(data: bytes, path: Path, encoding: str | None) -> list[Concept]:
    header, rows = split_table(decode(data, str(path), encoding), path)
    return read_rows(header, rows, f"{path}, line")


def write(concepts: Sequence[Concept], path: Path) -> bytes:
    return join_table(write_rows(concepts), path)


def split_table(text: str, path: Path, *, prose: bool = False) -> tuple[Header, Iterator[Row]]:
    """The header and the rows below it. The separator is the one that gives a header.

    With `prose`, a tab-separated line is one row, and its quotation marks are text.
    """
    for separator in "\t,;|":
        if separator == "\t":
            rows = _tab_rows(text, path, prose)
        else:
            rows = _quoted_rows(text, separator, path)
        with suppress(KdmtError):  # quotes make no sense with the wrong separator
            if header := find_header(rows):
                return header, _checked(rows, header, separator, path, prose)
    raise KdmtError(f"{path}, line 1: {HEADER_ADVICE}")


def join_table(rows: Iterable[Sequence[str]], path: Path) -> bytes:
    text = table_text(rows, "\t" if path.suffix.lower() == ".tsv" else ",", "\r\n")
    # Without the mark, Excel reads anything beyond ASCII in a legacy code page.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def table_text(rows: Iterable[Sequence[str]], separator: str, line_end: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end)
    writer.writerows([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    return text.getvalue()


def _quoted_rows(text: str, separator: str, path: Path) -> Iterator[Row]:
    # The strict reader, which notices an unclosed quote, takes no space after a closing one.
    text = re.sub(rf'(?<=[^"\s{separator}]") +(?=[{separator}]\s*"|[\r\n]|\Z)', "", text)
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        cause = "a cell is too long, or " if "limit" in str(error) else ""
        raise KdmtError(
            f"{path}, line {number}: {cause}a quotation mark is not closed at the end of its "
            'cell; inside a quoted cell, write it as ""'
        ) from None


def _tab_rows(text: str, path: Path, prose: bool) -> Iterator[Row]:
    """Spreadsheets quote cells in TSV, and most other programs do not."""
    if '"' in text and "\t" in text and (not prose or text.startswith('"')):
        with suppress(KdmtError):
            return iter(list(_quoted_rows(text, "\t", path)))
    lines = (line.rstrip("\r\n").split("\t") for line in io.StringIO(text, newline=""))
    return enumerate(([_unquoted(cell) for cell in cells] for cells in lines), 1)


def _unquoted(cell: str) -> str:
    """Undo quoting only where doubled quotation marks prove it."""
    inner = cell[1:-1]
    if '""' in inner and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', ""):
        return inner.replace('""', '"')
    return cell


def _checked(
    rows: Iterator[Row], header: Header, separator: str, path: Path, prose: bool
) -> Iterator[Row]:
    positions = [] if prose else [column.position for column in header.terms]
    for number, cells in rows:
        if any("\n" in cells[n] and separator in cells[n] for n in positions if n < len(cells)):
            raise KdmtError(f"{path}, line {number}: a quotation mark is not closed on its line")
        yield number, [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells]
