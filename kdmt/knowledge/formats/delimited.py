"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.formats.cells import SEPARATORS, split_terms
from kdmt.knowledge.formats.header import Header, Pair, Row, first_rows, is_comment
from kdmt.knowledge.formats.layouts import (
    HEADER_ADVICE,
    Layout,
    bare_layout,
    named_layout,
    sided_layout,
    with_languages,
)
from kdmt.knowledge.formats.table import read_rows
from kdmt.knowledge.formats.table_writing import write_rows

# A spreadsheet runs a cell that starts so. A leading apostrophe makes it text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read(text: str, path: Path, pair: Pair | None) -> list[Concept]:
    layout, separator = _layout(text, path, pair)
    header = with_languages(layout, _first_rows(text, separator, path), pair, str(path))
    rows = (row for row in split_terms(text, separator, path) if row[0] > layout[1])
    return read_rows(header, _checked(header, rows, separator, path), str(path), "line")


def _layout(text: str, path: Path, pair: Pair | None) -> tuple[Layout, str]:
    """The separator is the one that gives a header, or else the one that most rows have."""
    starts = {separator: _first_rows(text, separator, path) for separator in SEPARATORS}
    for find in (partial(named_layout, pair=pair), sided_layout):
        for separator, first in starts.items():
            if layout := find(first):
                return layout, separator

    def fitness(separator: str) -> tuple[int, bool, int]:
        rows = [cells for _, cells in starts[separator] if cells[1:] and not is_comment(cells)]
        # Between synonyms, a space follows.
        return len(rows), separator == "\t", -text.count(f"{separator} ")

    separator = max(SEPARATORS, key=fitness)
    if layout := bare_layout(starts[separator], has_comments=separator == "\t"):
        return layout, separator
    raise KdmtError(f"{path}, line 1: {HEADER_ADVICE}")


def _first_rows(text: str, separator: str, path: Path) -> list[Row]:
    def sound() -> Iterator[Row]:
        with suppress(KdmtError):  # quotes make no sense with the wrong separator
            yield from split_terms(text, separator, path)

    return first_rows(sound())


def write(concepts: Sequence[Concept], path: Path) -> bytes:
    return join_table(write_rows(concepts), path)


def join_table(rows: Iterable[Sequence[str]], path: Path) -> bytes:
    text = table_text(rows, "," if path.suffix.lower() == ".csv" else "\t", "\r\n")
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
