"""`kdmt translate`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kdmt.cli import options
from kdmt.cli.console import progress_bar, tell, tell_findings
from kdmt.errors import KdmtError

if TYPE_CHECKING:
    from kdmt.cli.routes import Route
    from kdmt.translator.files import InputFile


@options.with_setup
def translate(
    target: options.Target,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Files or folders. [default: standard input]"),
    ] = None,
    source: options.Source = "en",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="A file, or a folder for several. [default: standard output for one text or "
            "JSON Lines file, else NAME.LANG.EXT beside the input]",
        ),
    ] = None,
    n_best: Annotated[
        int, typer.Option(min=1, metavar="N", help="Add alternatives to JSON Lines.")
    ] = 1,
    report: options.Report = None,
    strict: options.Strict = False,
    *,
    setup: options.Setup,
) -> None:
    """Translate text or documents, with a glossary enforced."""
    from kdmt.cli.routes import STREAM, find_routes
    from kdmt.files import check_output, identity, write_bytes
    from kdmt.text.languages import parse_language
    from kdmt.translator import Translator
    from kdmt.translator.files import translate_files

    source, target = parse_language(source), parse_language(target)
    routes = find_routes(files or [], output, target)
    inputs = [*(route.input for route in routes), *setup.files]
    if report:
        from kdmt.report import check_report, write_report

        check_report(report, inputs)
        if report.resolve() in [route.output.resolve() for route in routes]:
            raise KdmtError(f"{report}: is also the translation's output")

    failed: list[Route] = []

    @contextmanager
    def alone(route: "Route") -> Iterator[None]:
        """One bad file does not stop the others."""
        try:
            yield
        except KdmtError as error:
            tell(str(error))
            failed.append(route)

    by_identity = {identity(path): [path] for path in inputs}
    opened: dict[Route, InputFile] = {}
    for route in routes:
        with alone(route):
            if route.output != STREAM:
                check_output(route.output, by_identity.get(identity(route.output), ()))
                if route.output.exists() and not route.chosen:
                    raise KdmtError(f"{route.output}: exists; name it with -o to replace it")
            opened[route] = _open(route, source, target, setup.encoding)
    if not opened:
        raise typer.Exit(1)

    translator = Translator.load(source=source, target=target, n_best=n_best, **setup.keywords)
    with progress_bar() as progress:
        results = translate_files(translator, list(opened.values()), progress, align=bool(report))
    for (route, file), passages in zip(opened.items(), results, strict=True):
        with alone(route):
            data = file.render([passage.translation for passage in passages])
            if route.output == STREAM:
                sys.stdout.buffer.write(data)
                sys.stdout.flush()
            else:
                write_bytes(route.output, data)
                if not route.chosen:
                    tell(f"wrote {route.output}")
        for warning in file.warnings:
            tell(warning)

    everything = [passage for passages in results for passage in passages]
    if report:
        write_report(report, everything, source, target, translator.model.name)
    findings = tell_findings(everything, bool(report))
    raise typer.Exit(1 if failed else 3 if strict and findings else 0)


def _open(route: "Route", source: str, target: str, encoding: str | None) -> "InputFile":
    from kdmt.cli.routes import STREAM
    from kdmt.documents import text_document
    from kdmt.documents.document import MAX_TEXT_BYTES
    from kdmt.files import decode
    from kdmt.translator.files import from_document, read_file

    if route.input != STREAM:
        return read_file(route.input, source, target, encoding)
    name, data = "standard input", sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise KdmtError(f"{name}: larger than the limit of {MAX_TEXT_BYTES >> 20} MB")
    return from_document(name, text_document(decode(data, name, encoding)))
