"""Term base files. The extension names the format, and its library loads only when needed."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.files import write_bytes
from kdmt.knowledge.concepts import Concept

_TABLES = {".csv": "delimited", ".tsv": "delimited", ".xlsx": "workbook"}
_WRITTEN = _TABLES | {".tbx": "tbx", ".json": "native"}
_READ = _WRITTEN | {
    ".txt": "delimited",
    ".tab": "delimited",
    ".xml": "tbx",
    ".ttl": "skos",
    ".nt": "skos",
    ".rdf": "skos",
}


def parse_concepts(data: bytes, path: Path, encoding: str | None = None) -> list[Concept]:
    module = import_module(f"{__name__}.{_format(path, _READ, 'read')}")
    concepts: list[Concept] = module.read(data, path, encoding)
    if not any(concept.terms for concept in concepts):
        raise KdmtError(f"{path}: holds no terms")
    return concepts


def check_writable(path: Path, *, table: bool = False) -> None:
    _format(path, _TABLES if table else _WRITTEN, "write")


def write_table(rows: Sequence[Sequence[str]], path: Path) -> None:
    module = import_module(f"{__name__}.{_format(path, _TABLES, 'write')}")
    write_bytes(path, module.join_table(rows, path))


def write_concepts(concepts: Sequence[Concept], path: Path) -> None:
    module = import_module(f"{__name__}.{_format(path, _WRITTEN, 'write')}")
    write_bytes(path, module.write(concepts, path))


def _format(path: Path, known: dict[str, str], action: str) -> str:
    if path.suffix.lower() not in known:
        raise KdmtError(f"{path}: cannot {action} terms in this format; use {', '.join(known)}")
    return known[path.suffix.lower()]
