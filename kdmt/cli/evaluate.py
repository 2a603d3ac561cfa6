"""`kdmt evaluate`."""

import json
import shlex
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kdmt.cli import options
from kdmt.cli.console import progress_bar, tell_findings
from kdmt.languages.tags import DEFAULT_SOURCE

if TYPE_CHECKING:
    from kdmt.evaluate import Scores


@options.with_setup
def evaluate(
    context: typer.Context,
    test_set: Annotated[
        list[Path],
        typer.Argument(
            metavar="TESTSET...",
            help="JSON Lines with source and reference, TMX, CSV, TSV, or two parallel files.",
        ),
    ],
    target: options.Target,
    source: options.Source = DEFAULT_SOURCE,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="OPTIONS",
            help='Compare with these options changed, such as "--constraints off".',
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="Keep the translations, as JSON Lines."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
    report: options.Report = None,
    strict: options.Strict = False,
    force: options.Force = False,
    *,
    setup: options.Setup,
) -> None:
    """Translate a test set and score it: BLEU, chrF and term rate."""
    from kdmt.evaluate import compare, read_test_set, score
    from kdmt.languages.tags import parse_language
    from kdmt.runtime.streaming import jsonl
    from kdmt.runtime.streaming.inputs import InputFile, translate_files
    from kdmt.translator import Passage, Translator
    from kdmt.writing import check_output, write_output

    setups = [setup]
    if against is not None:
        try:
            arguments = shlex.split(against)
        except ValueError as error:
            raise typer.BadParameter(str(error), param_hint="--against") from None
        other = context.command.make_context("--against", arguments, default_map=context.params)
        setups.append(options.Setup.taken_from(other.params))
    source, target = parse_language(source), parse_language(target)
    test = read_test_set(test_set, source, target, setup.encoding)
    inputs = [*test_set, *(path for one in setups for path in one.files)]
    if output:
        check_output(output, inputs, force)
    if report:
        from kdmt.report import check_report, write_report

        check_report(report, inputs, [output] if output else [])
    translators = [Translator.load(source=source, target=target, **one.keywords) for one in setups]

    places = [f"segment {number}" for number in range(1, len(test.texts) + 1)]
    file = InputFile(str(test_set[0]), [[text] for text in test.texts], places, lambda _: b"")
    runs: list[list[Passage]] = []
    seconds = []
    for translator in translators:
        start = time.perf_counter()
        with progress_bar() as progress:
            runs += translate_files(translator, [file], progress, align=bool(report))
        seconds.append(time.perf_counter() - start)

    # Both settings are held to the first one's terms.
    texts, terms = [[p.translation.text for p in run] for run in runs], translators[0].glossary
    scores = [
        compare(test, texts[0], texts[1], terms) if texts[1:] else score(test, texts[0], terms)
    ]
    scores += [score(test, other, terms) for other in texts[1:]]
    if as_json:
        rows: list[dict[str, Any]] = [
            asdict(s) | {"seconds": t} for s, t in zip(scores, seconds, strict=True)
        ]
        print(
            json.dumps(
                rows[0] | {"segments": len(places)} | ({"against": rows[1]} if rows[1:] else {})
            )
        )
    else:
        _print_table(scores, seconds, len(places), against)

    if output:
        pairs = zip(test.texts, test.references, strict=True)
        records = [jsonl.Record(0, {"source": t.text, "reference": r}, t) for t, r in pairs]
        write_output(
            output, [jsonl.write_records(records, [p.translation for p in runs[0]])], force
        )
    if report:
        write_report(report, runs[0], source, target, translators[0].model.name)
    if tell_findings(runs[0], bool(report)) and strict:
        raise typer.Exit(3)


def _print_table(
    scores: list["Scores"], seconds: list[float], count: int, against: str | None
) -> None:
    def line(name: str, cells: list[str], rest: str = "") -> None:
        print(f"{name:<12}" + "".join(f"{cell:>18}" for cell in cells) + f"  {rest}".rstrip())

    line(f"{count} segments", ["as given", against] if against else [])
    for name, metrics in (("BLEU", [s.bleu for s in scores]), ("chrF", [s.chrf for s in scores])):
        chance = "" if metrics[0].p_value is None else f"p = {metrics[0].p_value:.3f}  "
        line(name, [f"{metric.score:.2f}" for metric in metrics], chance + metrics[0].signature)
    if scores[0].terms:
        line("Terms", [f"{s.terms_found / s.terms:.1%}" for s in scores], f"of {scores[0].terms}")
    line("Segments/s", [f"{count / time:.1f}" for time in seconds])
