"""`kdmt check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kdmt.cli import options
from kdmt.cli.console import tell
from kdmt.languages.tags import DEFAULT_SOURCE


def check(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A source document, or XLIFF, PO, TMX, CSV, TSV or JSON Lines."
        ),
    ],
    target: options.Target,
    translation: Annotated[
        Path | None,
        typer.Argument(metavar="[TRANSLATION]", help="Its translation, in the same format."),
    ] = None,
    source: options.Source = DEFAULT_SOURCE,
    glossary: options.Glossaries = None,
    domain: options.Domain = None,
    knowledge: options.Knowledge = True,
    formality: options.Formality = None,
    style: options.StyleFile = None,
    report: options.Report = None,
    strict: options.Strict = False,
    encoding: options.Encoding = None,
) -> None:
    """Check an existing translation for terms, numbers and omissions, with no model."""
    from kdmt.languages.tags import parse_language
    from kdmt.report import check_report, write_report
    from kdmt.translator.checking import check_file

    source, target = parse_language(source), parse_language(target)
    if report:
        check_report(report, [file, translation or file, style or file, *(glossary or [])])
    passages = check_file(
        file,
        translation,
        source=source,
        target=target,
        glossary=glossary,
        domain=domain,
        encoding=encoding,
        knowledge=knowledge,
        style=style,
        formality=formality,
    )
    if report:
        write_report(report, passages, source, target, None)

    findings = [(p, finding) for p in passages for finding in p.translation.findings]
    for passage, finding in findings:
        line = f"{passage.file}, {passage.place}: {finding.severity}: {finding.kind}: "
        # One line each, and nothing in a checked file may steer the terminal.
        line = "".join(c if c.isprintable() else " " for c in line + finding.message)
        sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.flush()
    errors = sum(finding.severity == "error" for _, finding in findings)
    counts = f"{_count(errors, 'error')}, {_count(len(findings) - errors, 'warning')}"
    tell(f"{_count(len(findings), 'finding')} ({counts}) in {_count(len(passages), 'segment')}")
    raise typer.Exit(3 if strict and findings else 0)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
