"""Building a TMX memory from bilingual files, and from documents with their translations."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from kdmt.corpus import holds_pairs, iter_memory
from kdmt.corpus.parallel import split_name
from kdmt.corpus.sides import find_sides
from kdmt.documents.codes import Tagged, TaggedPair
from kdmt.documents.formats import format_of, read_returned
from kdmt.errors import KdmtError
from kdmt.files import building, cache_dir, replacing
from kdmt.languages.tags import DEFAULT_SOURCE, parse_language
from kdmt.memory.bitext import has_same_codes, read_bitext
from kdmt.memory.tmx_file import TmxFile
from kdmt.notices import Notice, notify
from kdmt.writing import check_output
from kdmt.xml import stream_xml

_DRAFTS = "they are machine translations that no one has edited or confirmed"
_RELATED = 0.5  # the share of sure pairs: about 0.9 in a translation, and 0.2 by chance
_LONGEST_NAME = 3  # words that may well be the same in both languages


@dataclass(frozen=True, slots=True)
class Imported:
    added: int
    known: int  # pairs that the memory had already


def import_memory(
    paths: Sequence[str | Path],
    output: str | Path,
    *,
    source: str = DEFAULT_SOURCE,
    target: str,
    encoding: str | None = None,
    drafts: bool = False,
) -> Imported:
    """Add the pairs of the files to a TMX file, which is made if need be.

    Documents go in twos: a source, then its translation. `drafts` takes kdmt's unreviewed ones too.
    """
    files, output = list(map(Path, paths)), Path(output)
    languages = parse_language(source), parse_language(target)
    if languages[0] == languages[1]:
        raise KdmtError(f"the source and the target language are both {languages[0]}")
    if output.suffix.lower() != ".tmx":
        raise KdmtError(f"{output}: a memory's name must end in .tmx")
    check_output(output, files, force=True)
    groups = list(_grouped(files, languages))
    # Of two imports at once, the later would drop what the earlier added.
    lock = hashlib.sha256(os.fsencode(output.resolve())).hexdigest()
    with building(cache_dir() / "locks" / lock):
        memory = TmxFile(output, *languages, encoding)
        for group in groups:
            _add(memory, group, languages, encoding, drafts)
        if not memory.added and not memory.known:
            raise KdmtError(f"{files[0]}: has no pair to import")
        if data := memory.changed_bytes():
            with replacing(output) as scratch:
                scratch.write_bytes(data)
    return Imported(memory.added, memory.known)


def _grouped(files: Sequence[Path], languages: tuple[str, str]) -> Iterator[tuple[Path, ...]]:
    rest = iter(files)
    for path in rest:
        if holds_pairs(path):
            yield (path,)
        elif (other := next(rest, None)) is None or holds_pairs(other):
            raise KdmtError(f"{path}: has one language only; name its translation after it")
        else:
            # The shell sorts manual.de.docx before manual.docx.
            one, two = find_sides((_language(path), _language(other)), *languages)
            yield (other, path) if one == 1 or two == 0 else (path, other)


def _language(path: Path) -> str:
    return split_name(path.with_suffix(".txt") if format_of(path) else path)[1]


def _add(
    memory: TmxFile,
    group: tuple[Path, ...],
    languages: tuple[str, str],
    encoding: str | None,
    drafts: bool,
) -> None:
    path = group[0]
    if group[1:]:
        memory.add_pairs(_aligned((path, group[1]), languages, encoding))
    elif path.suffix.lower() == ".tmx":
        before = memory.added + memory.known
        for unit in stream_xml(path, "tu", encoding, languages):
            memory.add_unit(deepcopy(unit))
        if memory.added + memory.known == before:
            raise KdmtError(f"{path}: no sentence pair from {languages[0]} to {languages[1]}")
    elif returned := read_returned(path, *languages, encoding):
        pairs = [pair for file in returned for pair in file.pairs(drafts)]
        memory.add_pairs(((one, other), "") for one, other in pairs if other)
        if count := sum(other is None for _, other in pairs):
            advice = "" if drafts else "; --drafts takes them too"
            notify(Notice(str(path), f"left out {count:,} segment(s): {_DRAFTS}{advice}"))
    else:
        units = iter_memory([path], *languages, encoding)
        memory.add_pairs((tagged or (Tagged(a), Tagged(b)), own) for a, b, own, tagged in units)


def _aligned(
    paths: tuple[Path, Path], languages: tuple[str, str], encoding: str | None
) -> Iterator[tuple[TaggedPair, str]]:
    pairs = read_bitext(paths, *languages, encoding)
    shorter = min(sum(bool(p.source.text) for p in pairs), sum(bool(p.target.text) for p in pairs))
    if sum(pair.is_sure for pair in pairs) <= _RELATED * shorter:
        raise KdmtError(f"{paths[1]}: does not seem to be a translation of {paths[0]}")
    left_out = []
    for pair in pairs:
        source, target = Tagged(pair.source.text, pair.source.codes), pair.target
        if not pair.is_sure:
            left_out.append(Notice(str(paths[1]), "no sure counterpart was found", pair.place))
        elif source.text == target.text and len(source.text.split()) > _LONGEST_NAME:
            left_out.append(Notice(str(paths[1]), "it is not translated", pair.place))
        elif has_same_codes(pair):
            yield (source, target), ""
        else:
            yield (Tagged(source.text), Tagged(target.text)), ""
    notify(*left_out)
