"""Which module reads which kind of file. Modules are imported when a file needs them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from kdmt.documents.breaks import unbroken
from kdmt.documents.document import MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, Document, Input, Unit
from kdmt.documents.markdown.anchors import links_between
from kdmt.errors import KdmtError
from kdmt.files import read_bytes
from kdmt.languages import get_language

if TYPE_CHECKING:
    from kdmt.documents.xliff.corrections import ReturnedFile

_EXTENSIONS = {
    "plain": ".txt .text",
    "html.page": ".html .htm .xhtml",
    "markdown.blocks": ".md .markdown .mdx",
    "office.word": ".docx .docm .dotx",
    "office.slides": ".pptx .pptm .potx .ppsx",
    "office.sheets": ".xlsx .xlsm .xltx",
    "office.odf.document": ".odt .ott .odp .otp .ods .ots",
    "xliff.file": ".xlf .xliff .sdlxliff .mqxliff",
    "po.file": ".po .pot",
    "subtitles": ".srt .vtt",
    "pdf.file": ".pdf",
}
_MODULES = {suffix: name for name, suffixes in _EXTENSIONS.items() for suffix in suffixes.split()}
_BILINGUAL = ("xliff.file", "po.file")
_OTHER_DOCUMENTS = {
    ".doc .dot .rtf .pages": "save it as .docx",
    ".ppt .pps": "save it as .pptx",
    ".xls .xlsb .numbers": "save it as .xlsx",
    ".fodt .fodp .fods": "save it as .odt, .odp or .ods",
    ".ass .ssa .sub .sbv": "convert it to .srt or .vtt",
}
_ADVICE = _OTHER_DOCUMENTS | {
    ".key": "save it as .pptx",
    ".csv .tsv": "save it as .xlsx",
    ".mqxlz .sdlppx .sdlrpx .zip": "unzip it and translate the files inside",
    ".mo": "translate the .po file it was made from",
    ".png .jpg .jpeg .tif .tiff": "get its text with an OCR program first",
}
_DATA = ".tmx .tbx .ttl .rdf .xml .json .jsonl .ndjson .yaml .yml .epub .gz .gif .svg"
_ALSO_NAMED = {"plain": ".csv .tsv", "xliff.file": ".xml", "html.page": ".xml"}


def is_supported(path: Path) -> bool:
    """Whether a walk through a folder should take this file."""
    # Office's lock files and macOS's resource forks borrow the extension of a real document.
    return path.suffix.lower() in _MODULES and not path.name.startswith(("~$", "._"))


def needs_converting(path: Path) -> bool:
    """Whether it is a document, such as a .doc, that can be translated only in another format."""
    return any(path.suffix.lower() in suffixes.split() for suffixes in _OTHER_DOCUMENTS)


def format_of(path: Path) -> str | None:
    """The same name for all extensions of one format; None for an unknown one."""
    return _MODULES.get(path.suffix.lower())


def is_bilingual(path: Path) -> bool:
    return format_of(path) in _BILINGUAL


def open_document(
    path: Path,
    source: str,
    target: str,
    encoding: str | None = None,
    anchors: Collection[str] = (),
    output: str = "",
) -> Document:
    """`anchors` are those in the file that others link to, as `linked_anchors` finds them.
    `output` is the extension of the file to be written: with ".docx", a PDF becomes a Word file."""
    module, file = _load(path, source, target, encoding)
    file = replace(file, anchors=anchors, output=output.lower())
    return Document(lambda: unbroken(module.read(file), get_language(source)), str(path))


def linked_anchors(paths: Iterable[Path]) -> dict[Path, set[str]]:
    return links_between(path for path in paths if format_of(path) == "markdown.blocks")


def read_bilingual(
    path: Path, source: str, target: str, encoding: str | None = None
) -> list[tuple[Unit, str]]:
    """Each translated unit of an XLIFF or PO file, with its translation."""
    if not is_bilingual(path):
        raise KdmtError(f"{path}: not a bilingual file; give XLIFF, PO, or two text files")
    module, file = _load(path, source, target, encoding)
    return list(module.read_pairs(file))


def read_sentences(
    path: Path, source: str, target: str, encoding: str | None = None
) -> Iterator[tuple[Any, ...]]:
    """An XLIFF or PO file as a corpus: no markup, and "" for what no person has translated.
    A PO message has its context too, and a sentence of kdmt's own XLIFF then its codes."""
    module, file = _load(path, source, target, encoding)
    return module.read_sentences(file)


def read_returned(
    path: Path, source: str, target: str, encoding: str | None = None
) -> list["ReturnedFile"]:
    """The documents that kdmt wrote into this file for review; none for any other file."""
    if format_of(path) != "xliff.file":
        return []
    module, file = _load(path, source, target, encoding)
    return list(module.read_returned(file))


def is_for_review(output: Path, suffix: str) -> bool:
    """Whether a file with `suffix` is to be written as XLIFF, which it is not itself."""
    is_xliff = _MODULES.get(suffix.lower()) == "xliff.file"
    return output.suffix.lower() in (".xlf", ".xliff") and not is_xliff


def is_plain(path: Path, source: str) -> bool:
    """Whether it is plain text. Raises KdmtError for a format that cannot be translated."""
    return (format_of(path) or _other_format(path, source)) == "plain"


def is_misnamed(output: Path, suffix: str) -> bool:
    """Whether `output` has the extension of another kind of file than one with `suffix`."""
    own, name = _MODULES.get(suffix.lower(), "plain"), output.suffix.lower()
    if (suffix.lower(), name) == (".pdf", ".docx"):
        return False
    if name in _MODULES:
        # Word refuses a .docx that is named .docm, and players an .srt that is named .vtt.
        is_strict = own.startswith(("office", "subtitles"))
        return _MODULES[name] != own or (is_strict and name != suffix.lower())
    known = " ".join([*_ADVICE, _DATA]).split()
    return name in known and name not in _ALSO_NAMED.get(own, "").split()


def refuse_pdf(start: bytes, name: str) -> None:
    if start.startswith(b"%PDF-"):
        raise KdmtError(f"{name}: is a PDF file; give it as a file whose name ends in .pdf")


def _load(path: Path, source: str, target: str, encoding: str | None) -> tuple[ModuleType, Input]:
    name = format_of(path) or _other_format(path, source)
    data = read_bytes(path, MAX_DOCUMENT_BYTES if name.startswith("office") else MAX_TEXT_BYTES)
    if name != "pdf.file":
        refuse_pdf(data, str(path))
    return import_module(f"kdmt.documents.{name}"), Input(data, str(path), source, target, encoding)


def _other_format(path: Path, source: str) -> str:
    suffix = path.suffix.lower()
    # README, /dev/stdin and a corpus's test.en are plain text.
    if suffix in ("", f".{source.lower()}", f".{source.lower().partition('-')[0]}"):
        return "plain"
    known = ", ".join(suffixes.split()[0] for suffixes in _EXTENSIONS.values())
    advice = next(
        (advice for suffixes, advice in _ADVICE.items() if suffix in suffixes.split()),
        f"convert it to one of {known}, or pipe plain text to standard input",
    )
    raise KdmtError(f"{path}: cannot translate {suffix} files; {advice}")
