"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.files import decode
from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.formats.cells import split_table, split_terms
from kdmt.knowledge.formats.header import HEADER_ADVICE, Header, Row
from kdmt.knowledge.formats.table import read_rows, write_rows

# A spreadsheet runs a cell that starts so. A leading apostrophe makes it text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read(data: bytes, path: Path, encoding: str | None) -> list[Concept]:
    found = split_table(decode(data, str(path), encoding), path, split_terms, Header.has_terms)
    if found is None:
        raise KdmtError(f"{path}, line 1: {HEADER_ADVICE}")
    return read_rows(found[0], _checked(*found, path), f"{path}, line")


def write(concepts: Sequence[Concept], path: Path) -> bytes:
    return join_table(write_rows(concepts), path)


def join_table(rows: Iterable[Sequence[str]], path: Path) -> bytes:
    text = table_text(rows, "\t" if path.suffix.lower() == ".tsv" else ",", "\r\n")
    # Without the mark, Excel reads anything beyond ASCII in a legacy code page.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def table_text(rows: Iterable[Sequence[str]], separator: str, line_end: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end)
    writer.writerows([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    return text.getvalue()


def _checked(header: Header, rows: Iterator[Row], separator: str, path: Path) -> Iterator[Row]:
    positions = [column.position for column in header.terms]
    for number, cells in rows:
        if any("\n" in cells[n] and separator in cells[n] for n in positions if n < len(cells)):
            raise KdmtError(f"{path}, line {number}: a quotation mark is not closed on its line")
        yield number, [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells]
