"""Which reader takes which file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Any
from unicodedata import normalize

from kdmt.corpus.parallel import match_files, read_parallel
from kdmt.corpus.records import read_json_lines, read_table
from kdmt.corpus.tmx import read_tmx
from kdmt.documents.codes import TaggedPair
from kdmt.documents.formats import is_bilingual, read_sentences
from kdmt.errors import KdmtError
from kdmt.languages.tags import parse_language

Pair = tuple[str, str]
# A pair, its context, and the pair with its inline codes. Most formats have neither.
MemoryUnit = tuple[str, str, str, TaggedPair | None]
_Reader = Callable[[Path, str, str, str | None], Iterable[tuple[Any, ...]]]

_READERS: dict[str, _Reader] = {
    ".csv": read_table,
    ".tsv": read_table,
    ".tab": read_table,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".tmx": read_tmx,
}


def iter_pairs(
    paths: Sequence[str | Path], source: str, target: str, encoding: str | None = None
) -> Iterator[Pair]:
    """The pairs of all files, in order and stripped, those with an empty side too.

    Plain text files go in twos, matched by the language in their names (`train.en`, `train.de`);
    two files whose names do not say are taken as source and target.
    """
    return (unit[:2] for unit in _units(paths, source, target, encoding, wanted=lambda _: True))


def read_pairs(
    paths: Sequence[str | Path], source: str, target: str, encoding: str | None = None
) -> list[Pair]:
    """The pairs of `iter_pairs` that have both sides."""
    return [unit[:2] for unit in _units(paths, source, target, encoding, wanted=all)]


def iter_memory(
    paths: Sequence[str | Path], source: str, target: str, encoding: str | None = None
) -> Iterator[MemoryUnit]:
    """The pairs as a memory needs them: with their contexts, and the one to reuse after others.
    A TMX unit that has lone inline codes also comes with those in place."""
    return _units(paths, source, target, encoding, wanted=all, as_memory=True)


def holds_pairs(path: Path) -> bool:
    """Whether a file of this name has both languages in it, unlike one of two parallel files."""
    return _reader(path) is not None


def _reader(path: Path) -> _Reader | None:
    return read_sentences if is_bilingual(path) else _READERS.get(path.suffix.lower())


def _tidied(
    one: str, other: str, context: str = "", tagged: TaggedPair | None = None
) -> MemoryUnit:
    # macOS stores accents as separate characters, which match neither terms nor vocabularies.
    return normalize("NFC", one.strip()), normalize("NFC", other.strip()), context, tagged


def _units(
    paths: Sequence[str | Path],
    source: str,
    target: str,
    encoding: str | None,
    wanted: Callable[[Pair], bool],
    as_memory: bool = False,
) -> Iterator[MemoryUnit]:
    source, target = parse_language(source), parse_language(target)
    files = [Path(path) for path in paths]
    partners = match_files([path for path in files if not holds_pairs(path)], source, target)
    for path in files:
        if reader := _reader(path):
            reader = partial(read_tmx, as_memory=as_memory) if reader is read_tmx else reader
            found = reader(path, source, target, encoding)
        elif path in partners:
            found = read_parallel(path, partners[path], (source, target), encoding)
        else:
            continue  # a target file, which is read with its source
        pairs = (unit for unit in starmap(_tidied, found) if wanted(unit[:2]))
        if (first := next(pairs, None)) is None:
            raise KdmtError(f"{path}: no sentence pair from {source} to {target}")
        yield first
        yield from pairs
