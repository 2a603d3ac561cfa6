"""Verifying a translation that someone else made. No model is loaded."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from kdmt.corpus import holds_pairs, iter_pairs
from kdmt.corpus.parallel import UnevenLines, read_parallel
from kdmt.documents import Unit, is_bilingual, open_document, read_bilingual
from kdmt.documents.codes import Tagged, TaggedPair
from kdmt.documents.formats import format_of, read_returned
from kdmt.documents.xliff.corrections import Returned, paragraph_of
from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary
from kdmt.languages.style.guide import Address, Style
from kdmt.languages.tags import DEFAULT_SOURCE, parse_language
from kdmt.memory.index import exact_key
from kdmt.results import Origin, Passage, Text, Translation
from kdmt.runtime.streaming import jsonl
from kdmt.text.spans import Span
from kdmt.translator.joining import checked, with_findings
from kdmt.translator.reading import read_document
from kdmt.translator.style_file import load_style
from kdmt.translator.translator import GlossaryLike, PathLike, load_glossary
from kdmt.verify import Verdict
from kdmt.verify.consistency import check_consistency
from kdmt.verify.habits import check_mixed
from kdmt.verify.markup import check_codes

if TYPE_CHECKING:
    from kdmt.memory.bitext import Aligned


@dataclass(frozen=True, slots=True)
class _Pair:
    place: str
    source: Text
    translation: Tagged
    is_variant: bool = False  # one of a message's plural forms, which may share their source
    origin: Origin | None = None

    @property
    def tagged(self) -> TaggedPair:
        return Tagged(self.source.text, self.source.codes), self.translation

    @property
    def paragraph(self) -> tuple[str, str] | None:
        origin = self.origin
        return (origin.document, paragraph_of(origin.id)) if origin and origin.id else None

    @classmethod
    def of(cls, unit: Unit, translation: Tagged) -> "_Pair":
        text = Text(unit.text, (), unit.protected, marked=unit.marked, context=unit.context)
        return cls(unit.place, replace(text, codes=unit.codes), translation)


def check_texts(
    pairs: Iterable[tuple[str | Text, str]],
    *,
    source: str = DEFAULT_SOURCE,
    target: str,
    glossary: GlossaryLike = None,
    domain: str | None = None,
    knowledge: bool = True,
    style: PathLike | Style | None = None,
    formality: Address | None = None,
) -> list[Translation]:
    """Verify pairs of a text and its translation that have nothing to do with each other."""
    terms = load_glossary(glossary, parse_language(source), parse_language(target), domain, None)
    guide = load_style(style, formality, terms.languages[1])
    texts = ((src if isinstance(src, Text) else Text(src), Tagged(tgt)) for src, tgt in pairs)
    return [_verified([_Pair("", *pair)], terms, knowledge, guide)[0] for pair in texts]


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
    style: PathLike | Style | None = None,
    formality: Address | None = None,
) -> list[Passage]:
    """Verify a bilingual file, or a document against its `translation` in the same format."""
    path, source, target = Path(path), parse_language(source), parse_language(target)
    if translation is None:
        found = _read_bilingual(path, source, target, encoding)
    else:
        found = _read_parallel(path, Path(translation), (source, target), encoding)
    pairs = [pair for pair in found if pair.source.text.strip() or pair.translation.text.strip()]
    if not pairs:
        raise KdmtError(f"{path}: no text from {source} to {target} to check")
    terms = load_glossary(glossary, source, target, domain, encoding)
    guide = load_style(style, formality, terms.languages[1], encoding)
    # JSON lines are independent; any other file is one document, which decides its terms' senses.
    documents = [[pair] for pair in pairs] if path.suffix.lower() in jsonl.SUFFIXES else [pairs]
    return [
        Passage(
            str(translation or path),
            pair.place,
            result,
            pair.source.codes,
            origin=pair.origin or Origin(str(path), None, bool(result.text.strip())),
        )
        for document in documents
        for pair, result in zip(document, _verified(document, terms, knowledge, guide), strict=True)
    ]


def _verified(
    document: Sequence[_Pair], glossary: Glossary, knowledge: bool, style: Style
) -> list[Translation]:
    sources, translations = [p.source for p in document], [p.translation.text for p in document]
    read = read_document(
        sources,
        glossary,
        "hard",
        split=False,
        knowledge=knowledge,
        translations=translations,
        style=style,
    )
    segments = [checked(whole, *pair.tagged) for pair, (whole,) in zip(document, read, strict=True)]
    keys = [
        index if pair.is_variant else (exact_key(pair.source.text) or index, pair.source.context)
        for index, pair in enumerate(document)
    ]
    wordings, places = list(map(exact_key, translations)), [pair.place for pair in document]
    for index, finding in check_consistency(keys, wordings, places):
        segments[index] = with_findings(segments[index], [finding])
    verdicts = (Verdict(terms=one.terms, anchors=one.links) for one in segments)
    rows = list(zip((one.source for (one,) in read), translations, verdicts, strict=True))
    for index, finding in check_mixed(rows):
        segments[index] = with_findings(segments[index], [finding])
    for _, group in groupby(range(len(document)), lambda index: document[index].paragraph):
        own = list(group)
        for at, finding in check_codes([document[index].tagged for index in own]):
            segments[own[at]] = with_findings(segments[own[at]], [finding])
    return [
        Translation(source.text, translation, (segment,))
        for source, translation, segment in zip(sources, translations, segments, strict=True)
    ]


def _read_parallel(
    source: Path, translation: Path, languages: tuple[str, str], encoding: str | None
) -> Iterator[_Pair]:
    """Text files whose lines match are taken line by line. All else is aligned."""
    paths = source, translation
    if all(format_of(path) in (None, "plain") and not holds_pairs(path) for path in paths):
        with suppress(UnevenLines):
            lines = enumerate(read_parallel(source, translation, languages, encoding), 1)
            return (_Pair(f"line {n}", Text(one), Tagged(other)) for n, (one, other) in lines)
    from kdmt.memory.bitext import read_bitext

    return (_aligned(str(source), pair) for pair in read_bitext(paths, *languages, encoding))


def _aligned(document: str, pair: "Aligned") -> _Pair:
    """Codes that the source lacks cannot be written into it. Only 10⁶ would change its meaning."""
    known = {code.key for code in pair.source.codes}
    known |= {(c.id, end) for c in pair.target.codes if c.scripted for end in ("open", "close")}
    target = Tagged(pair.target.text, tuple(c for c in pair.target.codes if c.key in known))
    origin = Origin(document, pair.id, pair.is_sure)
    return replace(_Pair.of(replace(pair.source, place=pair.place), target), origin=origin)


def _read_bilingual(path: Path, source: str, target: str, encoding: str | None) -> Iterator[_Pair]:
    if returned := read_returned(path, source, target, encoding):
        yield from (_as_pair(file.original, one) for file in returned for one in file.sentences)
    elif is_bilingual(path):
        units = _units(path, source, target, encoding)
        for _, own in groupby(units, lambda pair: pair[0].place.partition(", form")[0]):
            pairs = [_Pair.of(replace(unit, codes=()), Tagged(text)) for unit, text in own]
            yield from (replace(pair, is_variant=len(pairs) > 1) for pair in pairs)
    elif path.suffix.lower() in jsonl.SUFFIXES:
        for record in jsonl.read_records(path, encoding, [source, target]):
            if not isinstance(text := record.fields.get("translation"), str):
                raise KdmtError(f'{path}, line {record.line}: needs a "translation" string')
            yield _Pair(f"line {record.line}", record.text, Tagged(text))
    elif holds_pairs(path):
        for number, (one, other) in enumerate(iter_pairs([path], source, target, encoding), 1):
            yield _Pair(f"pair {number}", Text(one), Tagged(other))
    else:
        raise KdmtError(
            f"{path}: not a bilingual file (XLIFF, PO, TMX, CSV, TSV or JSON Lines); "
            "for a document, name its translation too"
        )


def _as_pair(document: str, sentence: Returned) -> _Pair:
    source = sentence.source
    protected = tuple(Span(code.at, code.end) for code in source.codes if code.text)
    text = Text(
        source.text,
        protected=protected,
        marked=tuple(span for _, span in source.pairs()),
        codes=source.codes,
    )
    origin = Origin(document, sentence.id, sentence.approved)
    return _Pair(f"unit {sentence.id}", text, sentence.target or Tagged(""), origin=origin)


def _units(path: Path, source: str, target: str, encoding: str | None) -> list[tuple[Unit, str]]:
    """The translated units, then those that still wait for a translation."""
    translated = read_bilingual(path, source, target, encoding)
    done = {(unit.place, unit.text) for unit, _ in translated}
    units = open_document(path, source, target, encoding).units
    return translated + [(u, "") for u in units if (u.place, u.text) not in done]
