"""`kdmt translate`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from kdmt.cli import options
from kdmt.errors import KdmtError
from kdmt.languages.tags import DEFAULT_SOURCE


@options.with_setup
def translate(
    target: options.Target,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Files or folders. [default: standard input]"),
    ] = None,
    source: options.Source = DEFAULT_SOURCE,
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
    is_json: Annotated[bool, typer.Option("--jsonl", help="Standard input is JSON Lines.")] = False,
    n_best: Annotated[
        int, typer.Option(min=1, metavar="N", help="Add alternatives to JSON Lines.")
    ] = 1,
    report: options.Report = None,
    strict: options.Strict = False,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on a Ray cluster: its HOST:PORT, or auto."),
    ] = None,
    *,
    setup: options.Setup,
) -> None:
    """Translate text or documents, with a glossary enforced."""
    from kdmt.cli.job import Job
    from kdmt.cli.routes import STREAM, find_routes
    from kdmt.knowledge.loading import locate
    from kdmt.languages.tags import parse_language
    from kdmt.translator import Translator
    from kdmt.translator.bulk.cluster import check_address, on_ray
    from kdmt.translator.bulk.journal import resuming

    source, target = parse_language(source), parse_language(target)
    routes = find_routes(files or [], output, target, is_json)
    inputs = [*filter(None, (route.input_file for route in routes)), *map(locate, setup.files)]
    if report:
        from kdmt.report import check_report, write_report

        check_report(report, inputs)
        if report.resolve() in [route.output.resolve() for route in routes]:
            raise KdmtError(f"{report}: is also the translation's output")
    if ray is not None:
        check_address(ray)

    job = Job(routes, inputs, source, target, setup.encoding, is_json)
    if not job.feeds:
        raise typer.Exit(1)

    translator = Translator.load(source=source, target=target, n_best=n_best, **setup.keywords)
    with ExitStack() as stack:
        is_printed = routes[0].output == STREAM
        journal = stack.enter_context(resuming(translator, job.beside, inputs, is_printed))
        if ray is not None:
            translator = stack.enter_context(on_ray(translator, ray))
        job.run(translator, journal, for_report=bool(report))
        if report:
            write_report(report, job.passages, source, target, translator.model.name)
        findings = job.findings.tell(bool(report))
        if job.unfinished:  # leaving by an exception keeps the journal
            raise typer.Exit(1)
    raise typer.Exit(1 if job.refused else 3 if strict and findings else 0)
