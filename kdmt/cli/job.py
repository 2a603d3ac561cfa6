"""Running `kdmt translate`: each file goes along its route, and a bad one stops no other."""

import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from kdmt.cli.console import FindingCount, progress_bar, tell
from kdmt.cli.options import Setup
from kdmt.cli.routes import STREAM, Route, find_routes
from kdmt.documents.formats import linked_anchors
from kdmt.errors import KdmtError
from kdmt.files import identity
from kdmt.knowledge.loading import locate
from kdmt.results import Passage
from kdmt.runtime.cluster import check_address
from kdmt.runtime.resuming.journal import Journal, resuming
from kdmt.runtime.streaming.batches import Failure, Piece, translate_feeds
from kdmt.runtime.streaming.feeds import Feed, file_feed, languages_in, stream_feed
from kdmt.runtime.streaming.outputs import Outputs
from kdmt.runtime.streaming.reviewing import under_review
from kdmt.translator import Translator
from kdmt.translator.bulk.cluster import on_ray
from kdmt.writing import check_output


@dataclass(frozen=True, slots=True, kw_only=True)
class TranslateOptions:
    files: Sequence[Path]
    output: Path | None
    source: str
    target: str
    is_json: bool  # standard input is JSON Lines
    n_best: int
    report: Path | None
    strict: bool
    force: bool
    ray: str | None
    setup: Setup


@dataclass(frozen=True, slots=True)
class _Outcome:
    # These failed after work on them began, each with its message.
    unfinished: dict[Route, str] = field(default_factory=dict)
    findings: FindingCount = field(default_factory=FindingCount)
    passages: list[Passage] = field(default_factory=list)  # only for a report
    notices: list[str] = field(default_factory=list)


def run_translate(options: TranslateOptions) -> int:
    """Returns the exit status. Every input and output is checked before a model is loaded."""
    source, target, report, setup = options.source, options.target, options.report, options.setup
    routes = find_routes(options.files, options.output, target, options.is_json)
    inputs = [*filter(None, (route.input_file for route in routes)), *map(locate, setup.files)]
    if report:
        from kdmt.report import check_report, write_report

        check_report(report, inputs, [route.output for route in routes])
    if options.ray is not None:
        check_address(options.ray)
    feeds, refused = _open_feeds(routes, inputs, options)
    if not feeds:
        return 1

    translator = Translator.load(
        source=source, target=target, n_best=options.n_best, **setup.keywords
    )
    returned = translator.memory.returned if translator.memory else ()
    for route in [route for route in feeds if route.input != STREAM]:
        with _alone(route, refused):
            paths = route.input, route.output
            feeds[route] = under_review(feeds[route], *paths, (source, target), returned)
    if not (feeds := {route: feed for route, feed in feeds.items() if route not in refused}):
        return 1
    beside = next(iter(feeds)).output_file  # the output beside which work is kept
    with ExitStack() as stack:
        is_printed = routes[0].output == STREAM
        journal = stack.enter_context(resuming(translator, beside, inputs, is_printed))
        if options.ray is not None:
            translator = stack.enter_context(on_ray(translator, options.ray))
        outcome = _translate(translator, feeds, journal, Outputs(beside), options)
        if report:
            failures = [*refused.values(), *outcome.unfinished.values()]
            model = translator.model.name
            write_report(report, outcome.passages, source, target, model, failures, outcome.notices)
        findings = outcome.findings.tell(bool(report))
        if outcome.unfinished and journal:
            journal.keep()
    return 1 if refused or outcome.unfinished else 3 if options.strict and findings else 0


def _open_feeds(
    routes: Sequence[Route], inputs: Sequence[Path], options: TranslateOptions
) -> tuple[dict[Route, Feed], dict[Route, str]]:
    """The feed of each sound route, and the routes that are refused."""
    feeds: dict[Route, Feed] = {}
    refused: dict[Route, str] = {}
    by_identity, encoding = {identity(path): [path] for path in inputs}, options.setup.encoding
    anchors = linked_anchors(route.input for route in routes)
    for route in routes:
        with _alone(route, refused):
            _check_output(route, by_identity, options.force)
            if route.input == STREAM:
                stream = cast(io.BufferedIOBase, sys.stdin.buffer)
                languages = languages_in(options.source, options.target, options.is_json)
                feeds[route] = stream_feed(
                    stream, "standard input", options.is_json, encoding, languages
                )
            else:
                feeds[route] = file_feed(
                    route.input,
                    options.source,
                    options.target,
                    encoding,
                    anchors.get(route.input, ()),
                    route.output.suffix,
                )
    return feeds, refused


def _translate(
    translator: Translator,
    feeds: Mapping[Route, Feed],
    journal: Journal | None,
    outputs: Outputs,
    options: TranslateOptions,
) -> _Outcome:
    outcome, for_report = _Outcome(), bool(options.report)
    with progress_bar() as progress:
        for piece in translate_feeds(translator, feeds, journal, progress, for_report):
            if piece.key.output == STREAM:
                progress.clear()
            if isinstance(piece, Failure):
                tell(str(piece.error))
                outcome.unfinished[piece.key] = str(piece.error)
                continue
            _deliver(piece, outputs)
            outcome.findings.add(piece.passages)
            if for_report:
                outcome.passages.extend(piece.passages)
                outcome.notices.extend(piece.warnings)
    for route in feeds:
        if route.output != STREAM and route not in outcome.unfinished:
            with _alone(route, outcome.unfinished):
                outputs.write(route.output, options.force)
                if not route.chosen:
                    tell(f"wrote {route.output}")
    return outcome


def _deliver(piece: Piece[Route], outputs: Outputs) -> None:
    if piece.key.output == STREAM:
        _print(piece.data)
    else:
        outputs.add(piece.key.output, piece.data)
    for warning in piece.warnings:
        tell(warning)


@contextmanager
def _alone(route: Route, failed: dict[Route, str]) -> Iterator[None]:
    try:
        yield
    except KdmtError as error:
        tell(str(error))
        failed[route] = str(error)


def _check_output(
    route: Route, inputs: dict[tuple[int, int] | None, list[Path]], force: bool
) -> None:
    if route.output != STREAM:
        check_output(route.output, inputs.get(identity(route.output), ()), force)
        if route.output.exists() and not (route.chosen or force):
            raise KdmtError(f"{route.output}: exists; pass --force to replace it")
    elif (file := route.output_file) and identity(file) in inputs:
        # With `>> input`, a stream would never stop reading what it wrote.
        raise KdmtError(f"{file}: is also an input; choose another output")


def _print(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has had enough, and typer ends quietly
        raise
    except OSError as error:
        raise KdmtError(f"standard output: cannot write: {error.strerror}") from None
