"""Tables and JSON Lines: one pair a record, in fields whose names say which side they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from kdmt.charsets import read_text
from kdmt.corpus.parallel import read_lines
from kdmt.corpus.sides import find_sides
from kdmt.errors import KdmtError
from kdmt.knowledge.formats.cell_terms import EXCEL_ERROR
from kdmt.knowledge.formats.cells import SEPARATORS, split_sentences, split_table
from kdmt.knowledge.formats.fields import parse_json, squeezed
from kdmt.knowledge.formats.header import Header, Row, parse_header

_OTHER_TARGET_NAMES = ("reference", "translation")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class _Layout:
    texts: tuple[int, int]
    languages: tuple[int, ...] = ()  # where each record names its own

    def pair(self, values: Sequence[Any], source: str, target: str) -> tuple[Any, Any] | None:
        """The source's value and the target's; None for a record in other languages."""
        named = tuple(str(values[position]) for position in self.languages)
        one, other = find_sides(named, source, target) if named else (0, 1)
        if one is None or other is None:
            return None
        return values[self.texts[one]], values[self.texts[other]]


@lru_cache(maxsize=1024)
def _layout(names: tuple[str, ...], source: str, target: str) -> _Layout | None:
    header = parse_header(names)
    fields = header.fields
    if header.names_languages_in_rows:
        languages = fields["source_language"], fields["target_language"]
        return _Layout((fields["source"], fields["target"]), languages)
    sides = find_sides(tuple(column.language for column in header.terms), source, target)
    plain = [squeezed(name) for name in names]
    spare = next((plain.index(name) for name in _OTHER_TARGET_NAMES if name in plain), None)
    unnamed = fields.get("source"), fields.get("target", spare)
    one, other = (
        position if side is None else header.terms[side].position
        for side, position in zip(sides, unnamed, strict=True)
    )
    return None if one is None or other is None else _Layout((one, other))


def read_table(
    path: Path, source: str, target: str, encoding: str | None
) -> Iterator[tuple[str, str]]:
    text = read_text(path, encoding, [source, target])
    names, layout, rows = _split(text, path, source, target)
    needed = max(layout.texts + layout.languages) + 1
    for number, cells in rows:
        cells = [cell.strip() for cell in cells]
        if not any(cells) or tuple(cells) == names:
            continue
        if any(cells[len(names) or 2 :]):
            expected = f"the header has {len(names)}" if names else "no header that names them"
            raise KdmtError(f"{path}, line {number}: {len(cells)} cells, but {expected}")
        if len(cells) < needed:
            raise KdmtError(f"{path}, line {number}: a separator is missing")
        cells = ["" if EXCEL_ERROR.fullmatch(cell) else cell for cell in cells]
        if pair := layout.pair(cells, source, target):
            yield pair


def _split(
    text: str, path: Path, source: str, target: str
) -> tuple[tuple[str, ...], _Layout, Iterator[Row]]:
    """The names in the header, if there is one; where the texts are; the rows."""

    def serves(header: Header) -> bool:
        return _layout(header.names, source, target) is not None

    # In tab-separated sentences, a comma between two names of languages makes no header.
    has_tabs = path.suffix.lower() != ".csv" and "\t" in text
    found = split_table(text, path, split_sentences, serves, "\t" if has_tabs else SEPARATORS)
    if found and (layout := _layout(found[0].names, source, target)):
        return found[0].names, layout, found[1]
    if has_tabs:
        filled = (cells for _, cells in split_sentences(text, "\t", path) if all(cells[:2]))
        if len(parse_header(next((cells for cells in filled if cells[1:]), [])).languages) < 2:
            return (), _Layout((0, 1)), split_sentences(text, "\t", path)
    raise KdmtError(
        f"{path}: the header has no columns for {source} and {target}; "
        f"start with a row such as {source},{target}"
    )


def read_json_lines(
    path: Path, source: str, target: str, encoding: str | None
) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_lines(path, encoding, [source, target]), 1):
        if not line.strip():
            continue
        record = parse_json(line, path, number)
        record = record if isinstance(record, dict) else {}
        if isinstance(record.get("translation"), dict):  # the layout of Hugging Face data sets
            record = record["translation"]
        layout = _layout(tuple(record), source, target)
        values = ["" if value is None else value for value in record.values()]
        if layout is None or not all(isinstance(values[n], str) for n in layout.texts):
            raise KdmtError(
                f'{path}, line {number}: needs the texts "source" and "target", '
                f'or "{source}" and "{target}"'
            )
        if pair := layout.pair(values, source, target):
            if any(map(_NOT_TEXT.search, pair)):
                raise KdmtError(f"{path}, line {number}: holds NUL or half of a surrogate pair")
            yield pair
