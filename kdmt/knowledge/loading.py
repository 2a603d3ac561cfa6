"""From files to an index, through the cache when the files are large."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.files import cache_dir, read_bytes, replacing
from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.formats import parse_concepts
from kdmt.knowledge.merge import merge
from kdmt.knowledge.store.index import VERSION, TermIndex

CACHED_FROM_BYTES = 128 << 10
_PACKAGE = Path(__file__).parent


def starters() -> dict[str, Path]:
    """The sample graphs by name. A wheel has them inside the package, a checkout at its top."""
    folder = _PACKAGE / "starters"
    if not folder.is_dir():
        folder = _PACKAGE.parents[1] / "knowledge"
    return {path.stem: path for path in sorted(folder.glob("*.csv"))}


def locate(name: str | Path) -> Path:
    """A file, or else the starter graph with that name."""
    path = Path(name)
    return path if path.suffix or path.is_file() else starters().get(str(name), path)


def read_concepts(paths: Sequence[Path], encoding: str | None = None) -> list[Concept]:
    return merge(parse_concepts(read_bytes(path), path, encoding) for path in paths)


def open_index(paths: Sequence[Path], encoding: str | None = None) -> TermIndex:
    # Read once, so that the bytes that are indexed are the bytes that name the index.
    files = [(read_bytes(path), path) for path in paths]

    def build() -> TermIndex:
        return TermIndex.build(merge(parse_concepts(*file, encoding) for file in files))

    if sum(len(data) for data, _ in files) < CACHED_FROM_BYTES:
        return build()
    family = _digest([str(path.resolve()).encode(errors="replace") for path in paths])
    # The code is part of the key: a changed rule of spelling changes every key in the index.
    folders = (_PACKAGE.with_name(name) for name in ("knowledge", "text", "languages"))
    modules = [path for folder in folders for path in sorted(folder.rglob("*.py"))]
    code = [path.read_bytes() for path in modules]
    content = _digest([*(data for data, _ in files), str(encoding).encode(), *code])
    cached = cache_dir() / "terms" / f"{family}-{content}.v{VERSION}.sqlite"
    with suppress(KdmtError):  # absent or damaged
        return TermIndex.open(cached)
    index = build()
    with suppress(KdmtError, OSError):  # a full or read-only cache costs time, not the result
        cached.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        for outdated in cached.parent.glob(f"{family}-*"):
            outdated.unlink()
        with replacing(cached) as scratch:
            scratch.touch(mode=0o600)
            index.save(scratch)
        return TermIndex.open(cached)
    return index


def _digest(parts: list[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:24]
