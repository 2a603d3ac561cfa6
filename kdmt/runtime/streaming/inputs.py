"""The texts of files, in the one form that all formats are translated in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from kdmt.documents import Document, Result
from kdmt.documents.codes import Tagged
from kdmt.documents.document import Fault
from kdmt.results import Passage, Text, Translation
from kdmt.review.rows import result_of
from kdmt.runtime.interfaces import DocumentTranslator, Progress
from kdmt.runtime.streaming import jsonl
from kdmt.verify.findings import Finding, Severity


@dataclass(frozen=True, slots=True)
class InputFile:
    """A file, or a part of one that can be translated and written without the rest."""

    name: str
    documents: list[list[Text]]  # one, or one for each section of text or JSON line
    places: list[str]  # of each text that is to be written
    render: Callable[[list[Translation]], bytes]
    warnings: Sequence[str] = ()
    context: int = 0  # this many texts at the start are written already, and have no place
    size: int = 0  # characters that it holds, where that is more than its texts
    faults: Callable[[Sequence[Translation]], Sequence[Fault]] | None = None

    @property
    def texts(self) -> list[Text]:
        """Those that are to be written."""
        return [text for texts in self.documents for text in texts][self.context :]

    @property
    def characters(self) -> int:
        return sum(len(text.text) for texts in self.documents for text in texts)

    def passages(self, translations: Iterable[Translation]) -> list[Passage]:
        translations = self.laid_out(list(translations))
        return [
            Passage(self.name, place, translation, text.codes, text.protected)
            for place, text, translation in zip(self.places, self.texts, translations, strict=True)
        ]

    def laid_out(self, translations: list[Translation]) -> list[Translation]:
        """With a finding on the first sentence of each that cannot be set well in the file."""
        if not self.faults:
            return translations
        found: dict[int, list[Finding]] = defaultdict(list)
        for fault in self.faults(translations):
            severity: Severity = "error" if fault.is_unreadable else "warning"
            found[fault.unit].append(Finding("layout", severity, fault.message))
        return [_with_layout(one, found[index]) for index, one in enumerate(translations)]


def _with_layout(translation: Translation, findings: Sequence[Finding]) -> Translation:
    if not translation.segments:
        return translation
    first, *rest = translation.segments
    own = (*(finding for finding in first.findings if finding.kind != "layout"), *findings)
    if own == first.findings:
        return translation
    return replace(translation, segments=(replace(first, findings=own), *rest))


def from_document(name: str, document: Document) -> InputFile:
    def results(translations: Sequence[Translation]) -> list[Result]:
        return [
            result_of(translation, Tagged(unit.text, unit.codes), unit.protected)
            for unit, translation in zip(document.units, translations, strict=True)
        ]

    def render(translations: list[Translation]) -> bytes:
        return document.render(results(translations))

    texts = [
        Text(
            u.text,
            protected=u.protected,
            align=u.needs_links,
            marked=u.marked,
            context=u.context,
            counts=u.counts,
            ordered=u.ordered,
            limit=u.limit,
            codes=u.codes,
        )
        for u in document.units
    ]
    file = InputFile(name, [texts], [u.place for u in document.units], render, document.warnings)
    if faults := document.faults:
        return replace(file, faults=lambda translations: faults(results(translations)))
    return file


def from_records(name: str, records: list[jsonl.Record], size: int) -> InputFile:
    places = [f"line {record.line}" for record in records]
    documents = [[record.text] for record in records]
    return InputFile(name, documents, places, partial(jsonl.write_records, records), size=size)


def from_parts(name: str, parts: Sequence[InputFile]) -> InputFile:
    def render(translations: list[Translation]) -> bytes:
        rest = iter(translations)
        return b"".join(part.render(list(islice(rest, len(part.places)))) for part in parts)

    documents = [texts for part in parts for texts in part.documents]
    places = [place for part in parts for place in part.places]
    warnings = [warning for part in parts for warning in part.warnings]
    faults = parts[0].faults if len(parts) == 1 else None  # only text comes in several parts
    return InputFile(name, documents, places, render, warnings, faults=faults)


def translate_files(
    translator: DocumentTranslator,
    files: Sequence[InputFile],
    progress: Progress | None = None,
    align: bool = False,
) -> list[list[Passage]]:
    """Each file's texts, translated. `align` asks for links in all of them."""
    documents = [
        [replace(text, align=True) for text in texts] if align else texts
        for file in files
        for texts in file.documents
    ]
    done = (t for texts in translator.translate_documents(documents, progress) for t in texts)
    results = []
    for file in files:
        own = islice(done, file.context, file.context + len(file.places))
        results.append(file.passages(own))
    return results
