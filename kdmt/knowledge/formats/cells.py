"""Splitting delimited text into rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.knowledge.formats.header import Header, Row, find_header, parse_header

SEPARATORS = "\t,;|"

Splitter = Callable[[str, str, Path], Iterator[Row]]

_LINE = re.compile(r"[^\r\n]++(?:\r\n|\r|\n)?|\r\n|\r|\n")


def split_table(
    text: str,
    path: Path,
    split: Splitter,
    accept: Callable[[Header], bool],
    separators: str = SEPARATORS,
) -> tuple[Header, Iterator[Row], str] | None:
    """The header, the rows below it, and the separator, which is the one that gives a header."""
    for separator in separators:
        rows = split(text, separator, path)
        with suppress(KdmtError):  # quotes make no sense with the wrong separator
            if header := find_header(rows, accept):
                return header, rows, separator
    return None


def split_terms(text: str, separator: str, path: Path) -> Iterator[Row]:
    if separator != "\t":
        return _quoted_rows(text, separator, path)
    # Spreadsheets quote cells in TSV, and most other programs do not.
    if '"' in text and "\t" in text:
        with suppress(KdmtError):
            return iter(list(_quoted_rows(text, separator, path)))
    return _tab_rows(text)


def split_sentences(text: str, separator: str, path: Path) -> Iterator[Row]:
    """A sentence may start with a quotation mark, so TSV is quoted only on firm proof."""
    if separator != "\t":
        return _quoted_rows(text, separator, path, quotes_in_text=True)
    lines = (line[0].strip() for line in _LINE.finditer(text))
    is_quoted = text.startswith('"') and (
        parse_header(next(_tab_rows(text))[1]).is_bilingual()
        or all(line[0] == line[-1] == '"' and '"\t"' in line for line in lines if line)
    )
    if is_quoted or _needs_quotes(text, path):
        return split_terms(text, separator, path)
    return _tab_rows(text)


def _needs_quotes(text: str, path: Path) -> bool:
    """Whether its rows are of one width only if quoted cells may hold tabs and line breaks."""
    if '"' not in text:
        return False
    if len({line[0].count("\t") for line in _LINE.finditer(text) if line[0].strip()}) < 2:
        return False
    with suppress(KdmtError):
        return len({len(cells) for _, cells in _quoted_rows(text, "\t", path) if cells}) == 1
    return False


def _quoted_rows(
    text: str, separator: str, path: Path, quotes_in_text: bool = False
) -> Iterator[Row]:
    # The strict reader, which notices an unclosed quote, takes no space after a closing one.
    text = re.sub(rf'(?<=[^"\s{separator}]") +(?=[{separator}]\s*"|[\r\n]|\Z)', "", text)
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    comments = 0
    while True:
        number, start = reader.line_num + comments + 1, lines.tell()
        if not quotes_in_text and text.startswith("# ", start):  # its quotation marks are text
            comments += 1
            yield number, lines.readline().split(separator)
            continue
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            line = text[start : lines.tell()].rstrip("\r\n")
            cells = line.split(separator)
            # Text goes on after the closing mark, as in: "Stop" means stop.
            goes_on = re.search(rf'(?:^|[{separator}]) *"[^"]++" *+[^"{separator}]', line)
            if not (quotes_in_text and goes_on and reader.line_num == number):
                cause = "a cell is too long, or " if "limit" in str(error) else ""
                raise KdmtError(
                    f"{path}, line {number}: {cause}a quotation mark is not closed at the end of "
                    'its cell; inside a quoted cell, write it as ""'
                ) from None
        yield number, cells


def _tab_rows(text: str) -> Iterator[Row]:
    lines = (line[0].rstrip("\r\n").split("\t") for line in _LINE.finditer(text))
    return enumerate(([_unquoted(cell) for cell in cells] for cells in lines), 1)


def _unquoted(cell: str) -> str:
    """Undo quoting only where doubled quotation marks prove it."""
    inner = cell[1:-1]
    if '""' in inner and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', ""):
        return inner.replace('""', '"')
    return cell
