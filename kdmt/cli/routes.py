"""Which input goes to which output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kdmt.cli.console import tell
from kdmt.documents import is_supported
from kdmt.documents.formats import format_of
from kdmt.errors import KdmtError
from kdmt.translator.jsonl import SUFFIXES

STREAM = Path("-")


@dataclass(frozen=True, slots=True)
class Route:
    input: Path  # either may be STREAM
    output: Path
    chosen: bool  # the user named the output, so it may be replaced


def find_routes(inputs: Sequence[Path], output: Path | None, language: str) -> list[Route]:
    inputs = list(dict.fromkeys(inputs)) or [STREAM]
    if len(inputs) == 1 and not inputs[0].is_dir():
        return [_only_route(inputs[0], output, language)]
    if STREAM in inputs or output == STREAM:
        raise KdmtError("standard input and output serve one text, not several files")
    if output and output.exists() and not output.is_dir():
        raise KdmtError(f"{output}: must be a folder, for several files")
    routes = [route for path in inputs for route in _routes(path, output, language)]
    first: dict[Path, Path] = {}
    for route in routes:
        if first.setdefault(route.output, route.input) != route.input:
            both = f"{first[route.output]} and {route.input}"
            raise KdmtError(f"{both} would both be written to {route.output}")
    return routes


def _only_route(path: Path, output: Path | None, language: str) -> Route:
    kind = _format(path)
    if output is None:
        printed = kind in (None, "plain", "jsonl")
        return Route(path, STREAM if printed else _beside(path, language), False)
    if output.is_dir() and path != STREAM:
        return Route(path, output / path.name, True)
    if _format(output) not in (None, kind or "plain") or output.suffix.lower() == ".pdf":
        raise KdmtError(f"{output}: the output has the input's format; give it that extension")
    return Route(path, output, True)


def _routes(path: Path, output: Path | None, language: str) -> Iterator[Route]:
    if not path.is_dir():
        yield Route(path, output / path.name if output else _beside(path, language), bool(output))
        return
    folder = output or path.resolve().with_name(f"{path.resolve().name}.{language}")
    # Earlier results inside the input folder are no input.
    earlier = folder.resolve() if folder.resolve() != path.resolve() else None
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and not (
            earlier and earlier.is_relative_to(path.resolve()) and earlier in file.resolve().parents
        )
    ]
    wanted = {file for file in files if is_supported(file) or _format(file) == "jsonl"}
    if not wanted:
        raise KdmtError(f"{path}: holds no file in a format that kdmt translates")
    for file in files:
        if file in wanted:
            yield Route(file, folder / file.relative_to(path), bool(output))
        else:
            tell(f"{file}: skipped; not a format that kdmt translates")


def _beside(path: Path, language: str) -> Path:
    suffix = ".po" if path.suffix.lower() == ".pot" else path.suffix
    return path.with_name(f"{path.stem}.{language}{suffix}")


def _format(path: Path) -> str | None:
    return "jsonl" if path.suffix.lower() in SUFFIXES else format_of(path)
