"""Reading sentence pairs: parallel text files, tables, JSON Lines and TMX."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from kdmt.errors import KdmtError
from kdmt.files import read_bytes, read_text
from kdmt.knowledge.entries import language_distance
from kdmt.knowledge.formats.delimited import split_table
from kdmt.knowledge.formats.fields import parse_json
from kdmt.text.languages import find_language, language_name, parse_language

Pair = tuple[str, str]

_TMX_CODES = frozenset({"bpt", "ept", "ph", "it", "ut"})  # markup of the original file, not text


def read_pairs(
    paths: Sequence[str | Path], source: str, target: str, encoding: str | None = None
) -> list[Pair]:
    """The pairs of all files, in order. A pair with an empty side is left out.

    Plain text files go in twos, matched by the language in their names (`train.en`, `train.de`);
    two files whose names do not say are taken as source and target.
    """
    source, target = parse_language(source), parse_language(target)
    files = [Path(path) for path in paths]
    partners = _pair_up([path for path in files if reader_for(path) is None], source, target)
    pairs = []
    for path in files:
        if reader := reader_for(path):
            found = reader(path, source, target, encoding)
        elif path in partners:
            found = _read_parallel(path, partners[path], encoding)
        else:
            continue
        stripped = ((one.strip(), other.strip()) for one, other in found)
        complete = [pair for pair in stripped if all(pair)]
        if not complete:
            raise KdmtError(f"{path}: no sentence pair from {source} to {target}")
        pairs += complete
    return pairs


def reader_for(path: Path) -> Any:
    readers = {".csv": _read_table, ".tsv": _read_table, ".jsonl": _read_lines, ".tmx": _read_tmx}
    return readers.get(path.suffix.lower())


def _sides(tags: Iterable[str | None], source: str, target: str) -> tuple[int, int] | None:
    """The positions of the tags that best serve as source and as target."""
    tags = list(tags)
    options = [
        (first + second, one, other)
        for one, first in _distances(tags, source)
        for other, second in _distances(tags, target)
        if tags[one] != tags[other]
    ]
    return min(options)[1:] if options else None


def _distances(tags: list[str | None], wanted: str) -> list[tuple[int, int]]:
    found = ((n, language_distance(tag, wanted)) for n, tag in enumerate(tags) if tag)
    return [(position, distance) for position, distance in found if distance is not None]


def _pair_up(paths: list[Path], source: str, target: str) -> dict[Path, Path]:
    """For each source file, its target file."""
    groups: dict[tuple[Path, str], list[tuple[Path, str | None]]] = {}
    for path in paths:
        name = path.name.removesuffix(".txt")
        stem, _, ending = name.rpartition("." if "." in name else "_")
        tag = find_language(ending)
        is_known = tag is not None and language_name(tag) != tag
        groups.setdefault((path.parent, stem), []).append((path, tag if is_known else None))
    named = [member for group in groups.values() for member in group]
    if len(named) == 2:
        tags = [tag for _, tag in named]
        one, other = _sides(tags, source, target) or (0, 1)
        if all(tags) and not _sides(tags, source, target):
            raise KdmtError(
                f"{paths[0]}: the files are {tags[0]} and {tags[1]}, not {source} and {target}"
            )
        return {paths[one]: paths[other]}
    partners = {}
    for group in groups.values():
        sides = _sides((tag for _, tag in group), source, target)
        if sides is None or len(group) != 2:
            raise KdmtError(
                f"{group[0][0]}: give text files in pairs, such as train.{source} and "
                f"train.{target}, or a .tsv, .csv, .jsonl or .tmx file"
            )
        partners[group[sides[0]][0]] = group[sides[1]][0]
    return partners


def _lines(path: Path, encoding: str | None) -> list[str]:
    # Not splitlines(): a form feed or U+2028 inside a sentence would shift every later pair.
    text = read_text(path, encoding).rstrip()
    return re.split(r"\r*\n" if "\n" in text else "\r", text)


def _read_parallel(source: Path, target: Path, encoding: str | None) -> Iterable[Pair]:
    one, other = _lines(source, encoding), _lines(target, encoding)
    if len(one) != len(other):
        raise KdmtError(f"{source}: has {len(one)} lines, but {target} has {len(other)}")
    return zip(one, other, strict=True)


def _read_table(path: Path, source: str, target: str, encoding: str | None) -> Iterator[Pair]:
    header, rows = split_table(read_text(path, encoding), path, prose=True)
    sides = _sides((column.language for column in header.terms), source, target)
    if sides is None:
        raise KdmtError(f"{path}: the header has no columns for {source} and {target}")
    one, other = (header.terms[side].position for side in sides)
    for number, cells in rows:
        if any(map(str.strip, cells[len(header.names) :])):
            raise KdmtError(
                f"{path}, line {number}: {len(cells)} cells, but the header has {len(header.names)}"
            )
        if len(cells) > max(one, other) and tuple(map(str.strip, cells)) != header.names:
            yield cells[one], cells[other]
        elif len(cells) <= max(one, other) and any(map(str.strip, cells)):
            raise KdmtError(f"{path}, line {number}: a separator is missing")


def _read_lines(path: Path, source: str, target: str, encoding: str | None) -> Iterator[Pair]:
    for number, line in enumerate(_lines(path, encoding), 1):
        if not line.strip():
            continue
        record = parse_json(line, path, number)
        pair = _record_pair(record, source, target) if isinstance(record, dict) else ()
        if len(pair) != 2 or not all(isinstance(side, str) for side in pair):
            raise KdmtError(
                f'{path}, line {number}: needs the texts "source" and "target", '
                f'or "{source}" and "{target}"'
            )
        if re.search("[\ud800-\udfff]", pair[0] + pair[1]):
            raise KdmtError(f"{path}, line {number}: holds half of a surrogate pair")
        yield pair[0], pair[1]


def _record_pair(record: dict[str, Any], source: str, target: str) -> tuple[Any, ...]:
    if isinstance(record.get("translation"), dict):  # the layout of Hugging Face data sets
        record = record["translation"]
    if sides := _sides(map(find_language, record), source, target):
        return tuple(list(record.values())[side] for side in sides)
    record = {name.strip().casefold(): value for name, value in record.items()}
    name = next((name for name in ("target", "reference", "translation") if name in record), "")
    return record.get("source"), record.get(name)


def _read_tmx(path: Path, source: str, target: str, encoding: str | None) -> Iterator[Pair]:
    from kdmt.knowledge.formats.tbx import XML_LANG
    from kdmt.xml import parse_xml

    for unit in parse_xml(read_bytes(path), str(path)).iter("{*}tu"):
        variants = [v for v in unit.iterchildren("{*}tuv") if v.find("{*}seg") is not None]
        tags = (find_language(v.get(XML_LANG) or v.get("lang") or "") for v in variants)
        if sides := _sides(tags, source, target):
            one, other = (_segment_text(variants[side].find("{*}seg")) for side in sides)
            yield one, other


def _segment_text(element: Any) -> str:
    parts = [element.text or ""]
    for child in element:
        if isinstance(child.tag, str) and child.tag.rpartition("}")[2] not in _TMX_CODES:
            parts.append(_segment_text(child))
        parts.append(child.tail or "")
    return "".join(parts)
