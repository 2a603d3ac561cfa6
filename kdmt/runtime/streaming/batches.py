"""Translating feeds a batch at a time, so that memory does not grow with their length."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from kdmt.errors import KdmtError
from kdmt.results import Passage
from kdmt.runtime.cluster import ClusterRunner
from kdmt.runtime.cores import cores
from kdmt.runtime.interfaces import DocumentTranslator, Progress
from kdmt.runtime.resuming.journal import Journal
from kdmt.runtime.streaming.feeds import Feed
from kdmt.runtime.streaming.inputs import InputFile, translate_files

K = TypeVar("K")
# Enough that a worker spends little of its time waiting for the batch's last sentences.
CHARACTERS_A_WORKER = 100_000
_TEXT_COST = 20  # characters; empty texts take memory too


@dataclass(frozen=True, slots=True)
class Piece(Generic[K]):
    """The next part of a feed's output."""

    key: K
    data: bytes
    passages: list[Passage]
    warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Failure(Generic[K]):
    """A feed cannot be finished. It does not stop the others."""

    key: K
    error: KdmtError


def translate_feeds(
    translator: DocumentTranslator,
    feeds: Mapping[K, Feed],
    journal: Journal | None = None,
    progress: Progress | None = None,
    align: bool = False,
) -> Iterator[Piece[K] | Failure[K]]:
    """The output of each feed, in order. `progress` gets a total of 0 where it is not known."""
    sizes = [feed.characters for feed in feeds.values()]
    total = 0 if None in sizes else sum(filter(None, sizes))
    runner = translator.runner
    workers = runner.size if isinstance(runner, ClusterRunner) else cores(translator.settings)
    if journal:
        translator = translator.using(runner=partial(journal.run, runner))

    def tell(before: int, size: int, done: int, of: int) -> None:
        # What a batch reports leaves out repeated sentences and the spaces between sentences.
        if progress:
            progress(before + size * done // of, total)

    before = 0
    for batch in _batches(translator, feeds, workers * CHARACTERS_A_WORKER):
        parts = [part for _, part in batch if isinstance(part, InputFile)]
        size = sum(part.characters for part in parts)
        results = iter(translate_files(translator, parts, partial(tell, before, size), align))
        for key, part in batch:
            if isinstance(part, KdmtError):
                yield Failure(key, part)
            else:
                yield _rendered(key, part, next(results))
        before += size


def _rendered(key: K, part: InputFile, passages: list[Passage]) -> Piece[K] | Failure[K]:
    try:
        data = part.render([passage.translation for passage in passages])
    except KdmtError as error:
        return Failure(key, error)
    return Piece(key, data, passages, tuple(part.warnings))


def _batches(
    translator: DocumentTranslator, feeds: Mapping[K, Feed], limit: int
) -> Iterator[list[tuple[K, InputFile | KdmtError]]]:
    batch: list[tuple[K, InputFile | KdmtError]] = []
    size = 0
    for key, feed in feeds.items():
        try:
            for part in feed.parts(translator.needs_context):
                if part:
                    batch.append((key, part))
                    size += max(part.size, part.characters) + _TEXT_COST * len(part.places)
                if batch and (not part or size >= limit):
                    yield batch
                    batch, size = [], 0
        except KdmtError as error:
            batch.append((key, error))
    if batch:
        yield batch
