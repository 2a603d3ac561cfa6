"""Inputs, checked before any work is done, and then given part by part."""

import io
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from kdmt.documents import open_document
from kdmt.documents.formats import format_of, is_misnamed, is_plain
from kdmt.errors import KdmtError
from kdmt.notices import collecting
from kdmt.runtime.streaming import jsonl
from kdmt.runtime.streaming.inputs import InputFile, from_document, from_parts
from kdmt.runtime.streaming.lines import LineReader
from kdmt.runtime.streaming.sections import NeedsContext, Parts, json_parts, text_parts

_Opener = Callable[[], AbstractContextManager[io.BufferedIOBase]]


@dataclass(frozen=True, slots=True)
class Feed:
    parts: Callable[[NeedsContext], Parts]
    characters: int | None  # None for a pipe, which can be read only once


def file_feed(
    path: Path,
    source: str,
    target: str,
    encoding: str | None = None,
    anchors: Collection[str] = (),
    output: str = "",
) -> Feed:
    is_json = path.suffix.lower() in jsonl.SUFFIXES
    if not is_json and not is_plain(path, source):
        document = open_document(path, source, target, encoding, anchors, output)
        file = from_document(str(path), document)
        if not file.places:
            file = replace(file, warnings=[*file.warnings, f"{path}: has no text to translate"])
        return Feed(lambda _: iter([file]), file.characters)

    def opened() -> io.BufferedIOBase:
        try:
            return path.open("rb")
        except OSError as error:
            raise KdmtError(f"{path}: cannot read: {error.strerror}") from None

    languages = languages_in(source, target, is_json)
    parts = partial(_parts, opened, str(path), is_json, encoding, languages)
    is_pipe = path.is_fifo() or path.is_char_device()
    return _piped(parts) if is_pipe else Feed(parts, _checked(parts))


def stream_feed(
    stream: io.BufferedIOBase,
    name: str,
    is_json: bool,
    encoding: str | None = None,
    languages: Collection[str] = (),
) -> Feed:
    parts = partial(_parts, lambda: nullcontext(stream), name, is_json, encoding, languages)
    if stream.isatty() or not stream.seekable():
        return _piped(parts)
    start, characters = stream.tell(), _checked(parts)
    stream.seek(start)
    return Feed(parts, characters)


def _piped(parts: Callable[[NeedsContext], Parts]) -> Feed:
    """Nearly every line would have to wait for its document's subject field, so none does."""

    def alone(needs_context: NeedsContext) -> Parts:
        for part in parts(needs_context):
            documents = part and [[replace(t, alone=True) for t in one] for one in part.documents]
            yield part and replace(part, documents=documents or [])

    return Feed(alone, None)


def check_extension(output: Path, suffix: str, advice: str = "") -> None:
    """Refuse to write a file that has `suffix` under a name that promises another format."""
    if suffix.lower() in jsonl.SUFFIXES:
        is_wrong = output.suffix.lower() not in (*jsonl.SUFFIXES, ".json") and (
            is_misnamed(output, ".txt") or format_of(output) is not None
        )
    else:
        is_wrong = is_misnamed(output, suffix)
    if is_wrong:
        advice += ", or .docx" * (suffix.lower() == ".pdf")
        raise KdmtError(
            f"{output}: the output has the input's format; give it that extension{advice}"
        )


def read_file(path: Path, source: str, target: str, encoding: str | None = None) -> InputFile:
    """All of a file at once, for `translate_files`."""
    parts = file_feed(path, source, target, encoding, output=path.suffix).parts(always)
    return from_parts(str(path), [part for part in parts if part])


def languages_in(source: str, target: str, is_json: bool) -> list[str]:
    """A JSON line may hold the translations of its terms."""
    return [source, target] if is_json else [source]


def always(line: str) -> bool:
    """The `NeedsContext` of a reader that is in no hurry."""
    return True


def _checked(parts: Callable[[NeedsContext], Parts]) -> int:
    """Read it all once, so that a bad last line is found now and not after hours of work."""
    with collecting():  # the second reading tells them
        return sum(part.characters for part in parts(always) if part)


def _parts(
    opened: _Opener,
    name: str,
    is_json: bool,
    encoding: str | None,
    languages: Collection[str],
    needs_context: NeedsContext,
) -> Parts:
    with opened() as file:
        reader = LineReader(file, name, encoding, languages)
        yield from json_parts(reader) if is_json else text_parts(reader, needs_context)
