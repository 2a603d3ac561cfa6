"""From files to an index, through the cache when the files are large."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.files import cache_dir, read_bytes, replacing
from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.formats import parse_concepts
from kdmt.knowledge.formats.header import Pair
from kdmt.knowledge.formats.layouts import UNNAMED
from kdmt.knowledge.merge import merge
from kdmt.knowledge.store.index import VERSION, TermIndex
from kdmt.languages.tags import DEFAULT_SOURCE, parse_language
from kdmt.notices import collecting, notify

CACHED_FROM_BYTES = 128 << 10
_PACKAGE = Path(__file__).parent


def shipped_folder() -> Path:
    """A wheel has kdmt's own tables inside the package, and a checkout at its top."""
    folder = _PACKAGE / "starters"
    return folder if folder.is_dir() else _PACKAGE.parents[1] / "knowledge"


def starters() -> dict[str, Path]:
    """The sample graphs by name."""
    return {path.stem: path for path in sorted(shipped_folder().glob("*.csv"))}


def locate(name: str | Path) -> Path:
    """A file, or else the starter graph with that name."""
    path = Path(name)
    return path if path.suffix or path.is_file() else starters().get(str(name), path)


def given_pair(source: str | None, target: str | None) -> Pair | None:
    return (parse_language(source or DEFAULT_SOURCE), parse_language(target)) if target else None


def read_concepts(
    paths: Sequence[Path], encoding: str | None = None, pair: Pair | None = None
) -> list[Concept]:
    with collecting() as notices:
        concepts = merge(parse_concepts(read_bytes(path), path, encoding, pair) for path in paths)
    notify(*notices)
    return concepts


def open_index(
    paths: Sequence[Path], encoding: str | None = None, pair: Pair | None = None
) -> TermIndex:
    """The index keeps the files' notices, so that they are told again when it is cached."""
    # Read once, so that the bytes that are indexed are the bytes that name the index.
    files = [(read_bytes(path), path) for path in paths]

    def build() -> TermIndex:
        with collecting() as notices:
            concepts = merge(parse_concepts(*file, encoding, pair) for file in files)
        return TermIndex.build(concepts, notices)

    return cached_index(files, build, encoding, pair)


def cached_index(
    files: Sequence[tuple[bytes, Path]],
    build: Callable[[], TermIndex],
    encoding: str | None = None,
    pair: Pair | None = None,
) -> TermIndex:
    if sum(len(data) for data, _ in files) < CACHED_FROM_BYTES:
        return build()
    family = _digest([str(path.resolve()).encode(errors="replace") for _, path in files])
    # The code is part of the key: a changed rule of spelling changes every key in the index.
    folders = (_PACKAGE.with_name(name) for name in ("knowledge", "text", "languages"))
    modules = [path for folder in folders for path in sorted(folder.rglob("*.py"))]
    modules += [_PACKAGE.with_name("charsets.py"), _PACKAGE.with_name("xml.py")]
    code = [path.read_bytes() for path in modules]
    content = _digest([*(data for data, _ in files), str(encoding).encode(), *code])
    # Files that name their languages have one index for all pairs.
    common, own = (
        cache_dir() / "terms" / f"{family}-{content}{name}.v{VERSION}.sqlite"
        for name in ("", "-".join(["", *(pair or ())]))
    )
    for cached in (common, own):
        with suppress(KdmtError):  # absent or damaged
            return TermIndex.open(cached)
    index = build()
    cached = own if any(one.message.startswith(UNNAMED) for one in index.notices) else common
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
