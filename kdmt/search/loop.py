"""The one search loop. Requests join the batch as others leave it."""

from collections import deque
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import TypeVar

from kdmt.decoding import Decoder
from kdmt.search.beam import Beam
from kdmt.search.pieces import PieceIndex
from kdmt.search.request import Output, SearchRequest, Task

T = TypeVar("T")
_TOKENS_A_ROW = 20  # bounds the cache when sentences are long


def search(
    decoder: Decoder, pieces: PieceIndex, tasks: Iterator[Task[T]], rows: int = 64
) -> Iterator[T | None]:
    """Run tasks, about `rows` hypotheses at a time, and yield their results as they come.

    It also yields None after each step, so that the caller can stop it.
    """
    waiting: deque[tuple[Task[T], SearchRequest]] = deque()
    running: list[tuple[Task[T], Beam]] = []

    def resume(task: Task[T], outputs: list[Output] | None) -> Iterator[T]:
        try:
            waiting.append((task, next(task) if outputs is None else task.send(outputs)))
        except StopIteration as done:
            yield done.value

    while True:
        load = sum(_weight(beam.request, len(beam.live)) for _, beam in running)
        # A few sentences at once keep the encoder's products efficient.
        if not running or (decoder.refills and load <= rows * 7 // 8):
            joining = []
            while load < rows:
                if waiting:
                    joining.append(waiting.popleft())
                    load += _weight(joining[-1][1], 0)
                elif task := next(tasks, None):
                    yield from resume(task, None)
                else:
                    break
            if joining:
                first = decoder.encode([request.source for _, request in joining])
                running += [
                    (t, Beam(request, first + i, pieces)) for i, (t, request) in enumerate(joining)
                ]
        if not running:
            return

        _step(decoder, [beam for _, beam in running])
        for task, beam in running:
            if not beam.live:
                yield from resume(task, beam.outputs())
        running = [(task, beam) for task, beam in running if beam.live]
        yield None


def _weight(request: SearchRequest, live: int) -> int:
    """How much of the batch a request takes, in rows."""
    own = len(request.source) - (request.words.start if request.words else 0)  # prompts share
    return max(live or request.settings.beam, own // _TOKENS_A_ROW)


def _step(decoder: Decoder, beams: list[Beam]) -> None:
    live = [hypothesis for beam in beams for hypothesis in beam.live]
    step = decoder.step(
        [hypothesis.row for hypothesis in live],
        [hypothesis.token for hypothesis in live],
        count=2 * max(beam.request.settings.beam for beam in beams),
        full=any(beam.needs_logits for beam in beams),
    )
    firsts = list(accumulate((len(beam.live) for beam in beams), initial=0))
    for beam, rows in zip(beams, pairwise(firsts), strict=True):
        if beam.request.datastore:
            beam.request.datastore.vote(step, slice(*rows), beam.request.settings.profile)
    tokens, log_probs = step.tokens.tolist(), step.log_probs.tolist()
    for beam, first in zip(beams, firsts, strict=False):
        beam.advance(step, tokens, log_probs, first)
