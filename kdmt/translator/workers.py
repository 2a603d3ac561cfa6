"""Running sentences on every core: one search loop for each, fed from one queue.

The kernels release the GIL, but search and verification do not, which holds threads to a few
cores' worth. So large jobs fork where that is safe. The weights are shared either way.
"""

import itertools
import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from kdmt.errors import KdmtError
from kdmt.model import Model
from kdmt.search import PieceIndex, Task, search
from kdmt.settings import Settings

T = TypeVar("T")
# Hypotheses in one step. On a CPU, enough to hide the reading of the weights, and no more.
_CPU_ROWS, _GPU_ROWS = 64, 1024
_FORK_FROM = 24  # sentences


def run_tasks(
    tasks: Sequence[Task[T]], model: Model, pieces: PieceIndex, settings: Settings
) -> Iterator[tuple[int, T]]:
    """Each task's index and result, in the order in which they finish."""
    count = min(len(tasks), cores(settings)) if tasks[1:] and model.precision == "int8" else 1
    # With few sentences, the first worker must leave some for the others.
    rows = min(
        _CPU_ROWS if model.device == "cpu" else _GPU_ROWS,
        max(len(tasks) // count, 1) * settings.beam,
    )
    forks = count > 1 and len(tasks) >= _FORK_FROM and _may_fork()
    claim = _shared_counter() if forks else itertools.count().__next__

    def numbered(index: int) -> Task[tuple[int, T]]:
        return index, (yield from tasks[index])

    def steps() -> Iterator[tuple[int, T] | None]:
        claimed = itertools.takewhile(lambda index: index < len(tasks), iter(claim, None))
        return search(model.decoder(), pieces, map(numbered, claimed), rows)

    with ExitStack() as stack:
        if model.precision != "int8":
            stack.enter_context(_torch_threads(settings))
        if forks:
            model.warm_up()  # so that the kernels are compiled or loaded once, not in each child
        pipes = [stack.enter_context(_worker(steps, forks)) for _ in range(count - 1)]
        for result in steps():
            yield from [result] if result else _received(pipes, timeout=0)
        while pipes:
            yield from _received(pipes, timeout=None)


def _received(pipes: list[Connection], timeout: float | None) -> Iterator[Any]:
    """What the other workers have finished. One that is done leaves `pipes`."""
    while pipes and (ready := wait(pipes, timeout)):
        for pipe in (pipe for pipe in list(pipes) if pipe in ready):
            try:
                message = pipe.recv()
            except EOFError:
                raise KdmtError("a worker process was killed; is the memory full?") from None
            if isinstance(message, BaseException):
                raise message
            if message is None:
                pipes.remove(pipe)
            else:
                yield message


@contextmanager
def _worker(steps: Callable[[], Iterator[Any]], forks: bool) -> Iterator[Connection]:
    reader, writer = multiprocessing.Pipe(duplex=False)

    def work() -> None:
        if forks:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
            reader.close()
        with writer, suppress(BrokenPipeError):  # the caller has stopped listening
            try:
                for result in steps():
                    if result:
                        writer.send(result)
                    elif not forks and reader.closed:
                        return
                writer.send(None)
            except Exception as error:
                writer.send(error)

    if not forks:
        thread = threading.Thread(target=work)
        thread.start()
        try:
            yield reader
        finally:
            reader.close()
            thread.join()
        return
    process = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    process.start()
    writer.close()
    try:
        yield reader
    finally:
        reader.close()
        process.kill()
        process.join()


def _may_fork() -> bool:
    """A fork copies no threads, so none may be at work that could be holding a lock."""
    working = [thread for thread in threading.enumerate() if not thread.daemon]
    alone = working == [threading.current_thread()]
    return sys.platform == "linux" and alone and not multiprocessing.current_process().daemon


def _shared_counter() -> Callable[[], int]:
    counter = multiprocessing.get_context("fork").Value("q", -1)

    def claim() -> int:
        with counter.get_lock():
            counter.value += 1
            return int(counter.value)

    return claim


def cores(settings: Settings) -> int:
    if settings.threads:
        return settings.threads
    from joblib import cpu_count  # knows affinity masks and container quotas

    return int(cpu_count())


@contextmanager
def _torch_threads(settings: Settings) -> Iterator[None]:
    import torch

    theirs = torch.get_num_threads()
    torch.set_num_threads(settings.threads or min(theirs, cores(settings)))
    try:
        yield
    finally:
        torch.set_num_threads(theirs)
