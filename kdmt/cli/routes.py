"""Which input goes to which output."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from kdmt.cli.console import tell
from kdmt.documents import is_supported
from kdmt.documents.formats import format_of, is_for_review, needs_converting
from kdmt.errors import KdmtError
from kdmt.runtime.streaming.feeds import check_extension
from kdmt.runtime.streaming.jsonl import SUFFIXES
from kdmt.writing import is_device

STREAM = Path("-")
_SKIPPED_LISTED = 10


@dataclass(frozen=True, slots=True)
class Route:
    input: Path  # either may be STREAM
    output: Path
    chosen: bool  # the user named the output, so kdmt's earlier one there may be replaced

    @property
    def input_file(self) -> Path | None:
        return _file_behind(sys.stdin) if self.input == STREAM else self.input

    @property
    def output_file(self) -> Path | None:
        """The ordinary file that the output ends in, if there is one and its name can be known."""
        if self.output == STREAM:
            return _file_behind(sys.stdout)
        return None if is_device(self.output) else self.output


def _file_behind(stream: TextIO) -> Path | None:
    """The file that the shell redirected a stream to. Only Linux tells."""
    try:
        path = Path(f"/proc/self/fd/{stream.fileno()}").resolve()
        return path if path.is_file() else None
    except (OSError, ValueError):
        return None


def find_routes(
    inputs: Sequence[Path], output: Path | None, language: str, is_json: bool = False
) -> list[Route]:
    """`is_json` says that standard input is JSON Lines."""
    inputs = list(dict.fromkeys(inputs)) or [STREAM]
    if is_json and any(path != STREAM and _format(path) != "jsonl" for path in inputs):
        raise KdmtError("--jsonl is for standard input; a file's extension gives its format")
    if output in (Path("/dev/stdout"), Path("/dev/fd/1")):  # it may be a file that is appended to
        output = STREAM
    if len(inputs) == 1 and not inputs[0].is_dir():
        return [_only_route(inputs[0], output, language, is_json)]
    if STREAM in inputs or output == STREAM:
        raise KdmtError("standard input and output serve one text, not several files")
    if output and output.exists() and not output.is_dir():
        raise KdmtError(f"{output}: must be a folder, for several files")
    routes = [route for path in inputs for route in _routes(path, output, language)]
    if not routes:
        raise KdmtError(f"{', '.join(map(str, inputs))}: no file in a format that kdmt translates")
    first: dict[Path, Path] = {}
    for route in routes:
        if first.setdefault(route.output, route.input) != route.input:
            both = f"{first[route.output]} and {route.input}"
            raise KdmtError(f"{both} would both be written to {route.output}")
    return routes


def _only_route(path: Path, output: Path | None, language: str, is_json: bool) -> Route:
    kind = "jsonl" if is_json else _format(path)
    if output is None:
        printed = kind in (None, "plain", "jsonl")
        return Route(path, STREAM if printed else _beside(path, language), False)
    if output.is_dir() and path != STREAM:
        return Route(path, output / path.name, True)
    # An input that needs converting gets the more useful error when it is opened.
    if not needs_converting(path) and (path == STREAM or not is_for_review(output, path.suffix)):
        advice = ", or pass --jsonl" if path == STREAM and _format(output) == "jsonl" else ""
        check_extension(output, ".jsonl" if is_json else path.suffix, advice)
    return Route(path, output, True)


def _routes(path: Path, output: Path | None, language: str) -> Iterator[Route]:
    if not path.is_dir():
        yield Route(path, output / path.name if output else _beside(path, language), bool(output))
        return
    folder = output or Path(f"{path.resolve()}.{language}")
    skipped = []
    for file in _files(path, folder.resolve()):
        # A .doc, or a folder that cannot be listed, gets a route to fail on: the exit status tells.
        fails = needs_converting(file) or os.path.isdir(file)
        waits = not os.path.isfile(file) and os.path.exists(file)  # a pipe or a device
        if fails or (not waits and (is_supported(file) or _format(file) == "jsonl")):
            yield Route(file, folder / file.relative_to(path), bool(output))
        else:
            skipped.append(str(file.relative_to(path)))
    if skipped:
        names = ", ".join(skipped[:_SKIPPED_LISTED]) + ", ..." * (len(skipped) > _SKIPPED_LISTED)
        tell(f"{path}: skipped {len(skipped)} file(s) that kdmt does not translate: {names}")


def _files(folder: Path, results: Path) -> Iterator[Path]:
    """The files at any depth, without hidden ones and earlier results."""
    try:
        entries = [(path, path.is_dir()) for path in sorted(folder.iterdir())]
    except OSError:
        yield folder
        return
    for path, is_folder in entries:
        if path.name.startswith((".", "~$")):
            continue
        if not is_folder:
            yield path
        elif path.is_symlink():
            tell(f"{path}: skipped, as a link to a folder; name it to translate it")
        elif path.resolve() != results:
            yield from _files(path, results)


def _beside(path: Path, language: str) -> Path:
    suffix = ".po" if path.suffix.lower() == ".pot" else path.suffix
    return path.with_name(f"{path.stem}.{language}{suffix}")


def _format(path: Path) -> str | None:
    return "jsonl" if path.suffix.lower() in SUFFIXES else format_of(path)
