"""Verifying a translation that someone else made. No model is loaded."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kdmt.corpus import holds_pairs, iter_pairs
from kdmt.corpus.parallel import read_parallel
from kdmt.documents import Unit, is_bilingual, open_document, read_bilingual
from kdmt.documents.formats import format_of
from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary
from kdmt.languages.tags import DEFAULT_SOURCE, parse_language
from kdmt.results import Passage, Text, Translation
from kdmt.runtime.streaming import jsonl
from kdmt.translator.joining import checked
from kdmt.translator.reading import read_document
from kdmt.translator.translator import GlossaryLike, load_glossary


@dataclass(frozen=True, slots=True)
class _Pair:
    place: str
    source: Text
    translation: str


def check_texts(
    pairs: Iterable[tuple[str | Text, str]],
    *,
    source: str = DEFAULT_SOURCE,
    target: str,
    glossary: GlossaryLike = None,
    domain: str | None = None,
    knowledge: bool = True,
) -> list[Translation]:
    """Verify pairs of a text and its translation that have nothing to do with each other."""
    terms = load_glossary(glossary, parse_language(source), parse_language(target), domain, None)
    texts = ((src if isinstance(src, Text) else Text(src), tgt) for src, tgt in pairs)
    return [_verified([_Pair("", *pair)], terms, knowledge)[0] for pair in texts]


def check_file(
    path: str | Path,
    translation: str | Path | None = None,
    *,
    source: str = DEFAULT_SOURCE,
    target: str,
    glossary: GlossaryLike = None,
    domain: str | None = None,
    encoding: str | None = None,
    knowledge: bool = True,
) -> list[Passage]:
    """Verify a bilingual file, or a text file against its line-by-line `translation`."""
    path, source, target = Path(path), parse_language(source), parse_language(target)
    if translation is None:
        found = _read_bilingual(path, source, target, encoding)
    else:
        found = _read_parallel(path, Path(translation), (source, target), encoding)
    pairs = [pair for pair in found if pair.source.text.strip() or pair.translation.strip()]
    if not pairs:
        raise KdmtError(f"{path}: no text from {source} to {target} to check")
    terms = load_glossary(glossary, source, target, domain, encoding)
    # JSON lines are independent; any other file is one document, which decides its terms' senses.
    documents = [[pair] for pair in pairs] if path.suffix.lower() in jsonl.SUFFIXES else [pairs]
    return [
        Passage(str(translation or path), pair.place, result)
        for document in documents
        for pair, result in zip(document, _verified(document, terms, knowledge), strict=True)
    ]


def _verified(document: Sequence[_Pair], glossary: Glossary, knowledge: bool) -> list[Translation]:
    sources, translations = [p.source for p in document], [p.translation for p in document]
    read = read_document(
        sources, glossary, "hard", split=False, knowledge=knowledge, translations=translations
    )
    return [
        Translation(pair.source.text, pair.translation, (checked(whole, pair.translation),))
        for pair, (whole,) in zip(document, read, strict=True)
    ]


def _read_parallel(
    source: Path, translation: Path, languages: tuple[str, str], encoding: str | None
) -> Iterator[_Pair]:
    for path in (source, translation):
        if format_of(path) not in (None, "plain", "markdown.blocks") or holds_pairs(path):
            raise KdmtError(f"{path}: not plain text; give two text files, or one bilingual file")
    for number, (one, other) in enumerate(
        read_parallel(source, translation, languages, encoding), 1
    ):
        yield _Pair(f"line {number}", Text(one), other)


def _read_bilingual(path: Path, source: str, target: str, encoding: str | None) -> Iterator[_Pair]:
    if is_bilingual(path):
        for unit, translation in _units(path, source, target, encoding):
            yield _Pair(
                unit.place,
                Text(unit.text, protected=unit.protected, marked=unit.marked),
                translation,
            )
    elif path.suffix.lower() in jsonl.SUFFIXES:
        for record in jsonl.read_records(path, encoding, [source, target]):
            if not isinstance(text := record.fields.get("translation"), str):
                raise KdmtError(f'{path}, line {record.line}: needs a "translation" string')
            yield _Pair(f"line {record.line}", record.text, text)
    elif holds_pairs(path):
        for number, (one, other) in enumerate(iter_pairs([path], source, target, encoding), 1):
            yield _Pair(f"pair {number}", Text(one), other)
    else:
        raise KdmtError(
            f"{path}: not a bilingual file (XLIFF, PO, TMX, CSV, TSV or JSON Lines); "
            "for a text file, name its translation too"
        )


def _units(path: Path, source: str, target: str, encoding: str | None) -> list[tuple[Unit, str]]:
    """The translated units, then those that still wait for a translation."""
    translated = read_bilingual(path, source, target, encoding)
    done = {(unit.place, unit.text) for unit, _ in translated}
    units = open_document(path, source, target, encoding).units
    return translated + [(u, "") for u in units if (u.place, u.text) not in done]
