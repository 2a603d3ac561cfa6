"""Running sentences on every core: one search loop for each, fed from one queue."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from queue import SimpleQueue
from typing import TypeVar

from kdmt.model import Model
from kdmt.search import PieceIndex, Task, search
from kdmt.translator.settings import Settings

T = TypeVar("T")
# Hypotheses in one step. On a CPU, enough to hide the reading of the weights, and no more.
_CPU_ROWS, _GPU_ROWS = 96, 1024


def run_tasks(
    tasks: Sequence[Task[T]], model: Model, pieces: PieceIndex, settings: Settings
) -> Iterator[T]:
    """The results, in the order in which they finish."""
    queue = iter(tasks)
    if model.precision != "int8":
        with _torch_threads(settings):
            rows = _CPU_ROWS if model.device == "cpu" else _GPU_ROWS
            yield from filter(None, search(model.decoder(), pieces, queue, rows))
        return
    count = min(len(tasks), _cores(settings)) if len(tasks) > 1 else 1
    # With few sentences, the first worker must leave some for the others.
    rows = min(_CPU_ROWS, max(len(tasks) // count, 1) * settings.beam)
    if count == 1:
        yield from filter(None, search(model.decoder(), pieces, queue, rows))
        return

    results: SimpleQueue[T | BaseException] = SimpleQueue()
    stop = threading.Event()

    def work() -> None:
        try:
            for result in search(model.decoder(), pieces, queue, rows):
                if stop.is_set():
                    return
                if result:
                    results.put(result)
        except BaseException as error:
            results.put(error)

    threads = [threading.Thread(target=work, daemon=True) for _ in range(count)]
    try:
        for thread in threads:
            thread.start()
        for _ in tasks:
            result = results.get()
            if isinstance(result, BaseException):
                raise result
            yield result
    finally:
        stop.set()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()


def _cores(settings: Settings) -> int:
    if settings.threads:
        return settings.threads
    from joblib import cpu_count  # knows affinity masks and container quotas

    return int(cpu_count())


@contextmanager
def _torch_threads(settings: Settings) -> Iterator[None]:
    import torch

    theirs = torch.get_num_threads()
    torch.set_num_threads(settings.threads or min(theirs, _cores(settings)))
    try:
        yield
    finally:
        torch.set_num_threads(theirs)
