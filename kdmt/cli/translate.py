"""`kdmt translate`."""

from pathlib import Path
from typing import Annotated

import typer

from kdmt.cli import options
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
            help="A file, or a folder for several; NAME.xlf is a bilingual file to correct. "
            "[default: standard output for one text or JSON Lines file, "
            "else NAME.LANG.EXT beside the input]",
        ),
    ] = None,
    is_json: Annotated[bool, typer.Option("--jsonl", help="Standard input is JSON Lines.")] = False,
    n_best: Annotated[
        int, typer.Option(min=1, metavar="N", help="Add alternatives to JSON Lines.")
    ] = 1,
    report: options.Report = None,
    strict: options.Strict = False,
    force: options.Force = False,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on a Ray cluster: its HOST:PORT, or auto."),
    ] = None,
    *,
    setup: options.Setup,
) -> None:
    """Translate text or documents, with a glossary enforced."""
    from kdmt.cli.job import TranslateOptions, run_translate
    from kdmt.languages.tags import parse_language

    chosen = TranslateOptions(
        files=files or [],
        output=output,
        source=parse_language(source),
        target=parse_language(target),
        is_json=is_json,
        n_best=n_best,
        report=report,
        strict=strict,
        force=force,
        ray=ray,
        setup=setup,
    )
    raise typer.Exit(run_translate(chosen))
