"""Translating whole files, which share their batches and repeated sentences."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from kdmt.documents import Document, Result, open_document
from kdmt.files import check_output, write_bytes
from kdmt.translator import jsonl
from kdmt.translator.results import Passage, Text, Translation
from kdmt.translator.translator import PathLike, Progress, Translator

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class InputFile:
    name: str
    documents: list[list[Text]]  # one, or one for each JSON line
    places: list[str]  # of each text
    render: Callable[[list[Translation]], bytes]
    warnings: Sequence[str] = ()


def translate_file(
    translator: Translator,
    path: PathLike,
    output: PathLike,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> list[Passage]:
    """Write the translation of a file to `output`, in the same format, and return its passages.

    Raises KdmtError if the file cannot be read or written, or if `output` is the file itself.
    What is kept untranslated on purpose is logged as a warning.
    """
    path, output = Path(path), Path(output)
    check_output(output, [path])
    file = read_file(path, translator.glossary.source, translator.glossary.target, encoding)
    [passages] = translate_files(translator, [file], progress)
    write_bytes(output, file.render([passage.translation for passage in passages]))
    for warning in file.warnings:
        _log.warning(warning)
    return passages


def read_file(path: Path, source: str, target: str, encoding: str | None = None) -> InputFile:
    if path.suffix.lower() not in jsonl.SUFFIXES:
        return from_document(str(path), open_document(path, source, target, encoding))
    records = jsonl.read_records(path, encoding)
    places = [f"line {record.line}" for record in records]
    documents = [[record.text] for record in records]
    return InputFile(str(path), documents, places, lambda done: jsonl.write_records(records, done))


def from_document(name: str, document: Document) -> InputFile:
    def render(translations: list[Translation]) -> bytes:
        return document.render(
            [
                Result(t.text, t.links, tuple(f"{f.severity}: {f.message}" for f in t.findings))
                for t in translations
            ]
        )

    texts = [Text(u.text, protected=u.protected, align=u.needs_links) for u in document.units]
    return InputFile(name, [texts], [u.place for u in document.units], render, document.warnings)


def translate_files(
    translator: Translator,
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
    return [
        [
            Passage(file.name, *pair)
            for pair in zip(file.places, islice(done, len(file.places)), strict=True)
        ]
        for file in files
    ]
