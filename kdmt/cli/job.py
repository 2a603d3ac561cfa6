"""Taking the files of `kdmt translate` along their routes. A bad one does not stop the others."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from kdmt.cli.console import FindingCount, progress_bar, tell
from kdmt.cli.routes import STREAM, Route
from kdmt.errors import KdmtError
from kdmt.files import check_output, identity
from kdmt.translator import Passage, Translator
from kdmt.translator.bulk.batches import Failure, Piece, translate_feeds
from kdmt.translator.bulk.feeds import Feed, file_feed, stream_feed
from kdmt.translator.bulk.journal import Journal
from kdmt.translator.bulk.outputs import Outputs


class Job:
    def __init__(
        self,
        routes: Sequence[Route],
        inputs: Sequence[Path],
        source: str,
        target: str,
        encoding: str | None,
        is_json: bool,
    ) -> None:
        """Check every input and output, before a model is loaded."""
        self.feeds: dict[Route, Feed] = {}
        self.refused: set[Route] = set()
        self.unfinished: set[Route] = set()  # these failed after work on them began
        self.findings = FindingCount()
        self.passages: list[Passage] = []  # only for a report
        by_identity = {identity(path): [path] for path in inputs}
        for route in routes:
            with _alone(route, self.refused):
                _check_output(route, by_identity)
                if route.input == STREAM:
                    stream = cast(io.BufferedIOBase, sys.stdin.buffer)
                    self.feeds[route] = stream_feed(stream, "standard input", is_json, encoding)
                else:
                    self.feeds[route] = file_feed(route.input, source, target, encoding)
        # The output beside which work is kept.
        self.beside = next((route.output_file for route in self.feeds), None)

    def run(self, translator: Translator, journal: Journal | None, for_report: bool) -> None:
        outputs = Outputs(self.beside)
        with progress_bar() as progress:
            for piece in translate_feeds(translator, self.feeds, journal, progress, for_report):
                if piece.key.output == STREAM:
                    progress.clear()
                if isinstance(piece, Failure):
                    tell(str(piece.error))
                    self.unfinished.add(piece.key)
                    continue
                self._take(piece, outputs)
                if for_report:
                    self.passages += piece.passages
        for route in self.feeds:
            if route.output != STREAM and route not in self.unfinished:
                with _alone(route, self.unfinished):
                    outputs.write(route.output)
                    if not route.chosen:
                        tell(f"wrote {route.output}")

    def _take(self, piece: Piece[Route], outputs: Outputs) -> None:
        if piece.key.output == STREAM:
            _print(piece.data)
        else:
            outputs.add(piece.key.output, piece.data)
        self.findings.add(piece.passages)
        for warning in piece.warnings:
            tell(warning)


@contextmanager
def _alone(route: Route, failed: set[Route]) -> Iterator[None]:
    try:
        yield
    except KdmtError as error:
        tell(str(error))
        failed.add(route)


def _check_output(route: Route, inputs: dict[tuple[int, int] | None, list[Path]]) -> None:
    if route.output != STREAM:
        check_output(route.output, inputs.get(identity(route.output), ()))
        if route.output.exists() and not route.chosen:
            raise KdmtError(f"{route.output}: exists; name it with -o to replace it")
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
