"""Term base files. The extension names the format, and its library loads only when needed."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from kdmt.charsets import decode
from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.formats.header import Pair
from kdmt.languages.tags import DEFAULT_SOURCE
from kdmt.notices import collecting, notify, summarise
from kdmt.writing import write_output
from kdmt.xml import declared_encoding

_TABLES = {".csv": "delimited", ".tsv": "delimited", ".xlsx": "workbook"}
FORMATS = _TABLES | {
    ".tbx": "tbx",
    ".json": "native",
    ".txt": "delimited",
    ".tab": "delimited",
    ".utf8": "delimited",
    ".xml": "tbx",
    ".ttl": "skos",
    ".nt": "skos",
    ".rdf": "skos",
}


def parse_concepts(
    data: bytes, path: Path, encoding: str | None = None, pair: Pair | None = None
) -> list[Concept]:
    """`pair` gives the languages of a table that does not name them."""
    name = _format(path, FORMATS, "read")
    read = import_module(f"{__name__}.{name}").read
    decoded = partial(decode, data, str(path), encoding, declared=declared_encoding(data))
    # Whether Windows-1252 serves the file is known only once its languages are.
    with collecting() as assumed:
        content = data if name == "workbook" else decoded([DEFAULT_SOURCE])
    with collecting() as notices:
        concepts: list[Concept] = read(content, path, pair)
    if not (languages := {term.language for concept in concepts for term in concept.terms}):
        reasons = (line.removeprefix(str(path)).lstrip(":, ") for line in summarise(notices))
        raise KdmtError("; ".join([f"{path}: holds no terms", *reasons]))
    if assumed:
        decoded(languages)
    notify(*notices)
    return concepts


def check_writable(path: Path, *, table: bool = False) -> None:
    _format(path, _TABLES if table else FORMATS, "write")


def write_table(rows: Sequence[Sequence[str]], path: Path, force: bool = False) -> None:
    module = import_module(f"{__name__}.{_format(path, _TABLES, 'write')}")
    write_output(path, [module.join_table(rows, path)], force)


def write_concepts(concepts: Sequence[Concept], path: Path, force: bool = False) -> None:
    write_output(path, [serialise_concepts(concepts, path)], force)


def serialise_concepts(concepts: Sequence[Concept], path: Path) -> bytes:
    module = import_module(f"{__name__}.{_format(path, FORMATS, 'write')}")
    return bytes(module.write(concepts, path))


def _format(path: Path, known: dict[str, str], action: str) -> str:
    if path.suffix.lower() not in known:
        raise KdmtError(f"{path}: cannot {action} terms in this format; use {', '.join(known)}")
    return known[path.suffix.lower()]
