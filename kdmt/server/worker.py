"""A worker: one search loop for each language pair, which sentences join as they arrive."""

import multiprocessing
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from kdmt.errors import KdmtError
from kdmt.search import Task, search
from kdmt.server.faults import describe
from kdmt.server.pairs import Pair
from kdmt.translator import Translator
from kdmt.translator.engine import Done, Engine, SentenceRequest

Load = Callable[[], Mapping[Pair, Engine]]


@dataclass(frozen=True, slots=True)
class Fault:
    description: str


Reply = tuple[int, Done | Fault]


def load_engines(options: Mapping[Pair, dict[str, Any]]) -> dict[Pair, Engine]:
    """From each pair's keywords for `Translator.load`. Orders bring their own knowledge."""
    bare: dict[str, Any] = {"glossary": None, "memory": None}
    return {
        pair: Translator.load(source=pair.source, target=pair.target, **own | bare).engine
        for pair, own in options.items()
    }


class Worker:
    """The server's end. It sends numbered orders; the first reply is None, once all is loaded.

    A `Fault` with no number is the worker's last word.
    """

    def __init__(self, load: Load, rows: int, own_process: bool) -> None:
        orders, self.orders = multiprocessing.Pipe(duplex=False)
        self.replies, replies = multiprocessing.Pipe(duplex=False)
        self._process = None
        arguments = (load, rows, orders, replies)
        if own_process:
            # Spawned, not forked: a replacement starts while the server's threads hold locks.
            context = multiprocessing.get_context("spawn")
            self._process = context.Process(target=_work_alone, args=arguments, daemon=True)
            self._process.start()
            orders.close()
            replies.close()
        else:
            threading.Thread(target=_work, args=arguments, daemon=True).start()

    def stop(self) -> None:
        self.orders.close()
        if self._process:
            self._process.kill()
            self._process.join()


def _work_alone(load: Load, rows: int, orders: Connection, replies: Connection) -> None:
    # Ctrl-C and service managers signal the whole group, and the server still has answers to give.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _work(load, rows, orders, replies)


def _work(load: Load, rows: int, orders: Connection, replies: Connection) -> None:
    arrivals: SimpleQueue[tuple[int, SentenceRequest] | None] = SimpleQueue()

    def listen() -> None:
        """Always reading, so that the server never blocks on a full pipe."""
        with orders, suppress(EOFError, OSError):
            while True:
                arrivals.put(orders.recv())
        arrivals.put(None)

    threading.Thread(target=listen, daemon=True).start()
    lanes: dict[Pair, _Lane] = {}
    with replies, suppress(BrokenPipeError):
        try:
            lanes = {pair: _Lane(engine, rows) for pair, engine in load().items()}
            replies.send(None)
            while True:
                while not arrivals.empty() or not any(lane.busy for lane in lanes.values()):
                    if (arrival := arrivals.get()) is None:
                        return
                    source = arrival[1].source
                    lanes[Pair(source.language.tag, source.target_language.tag)].add(*arrival)
                for reply in (reply for lane in lanes.values() for reply in lane.step()):
                    replies.send(reply)
        except Exception as error:
            is_about_loading = isinstance(error, KdmtError) and not lanes
            replies.send(Fault(str(error) if is_about_loading else describe(error)))


class _Lane:
    """One pair's search. As an iterator it gives the tasks that wait, and may later give more."""

    def __init__(self, engine: Engine, rows: int) -> None:
        engine.model.warm_up()
        self._engine, self._rows = engine, rows
        self._waiting: deque[Task[Reply]] = deque()
        self._search: Iterator[Reply | None] | None = None

    @property
    def busy(self) -> bool:
        return self._search is not None

    def add(self, number: int, order: SentenceRequest) -> None:
        self._waiting.append(self._task(number, order))
        if self._search is None:
            engine = self._engine
            self._search = search(engine.model.decoder(), engine.pieces, self, self._rows)

    def step(self) -> Iterator[Reply]:
        """Advance every sentence by one token, and give those that are finished."""
        for reply in self._search or ():
            if reply is None:
                return
            yield reply
        self._search = None  # which frees the decoder's cache

    def __iter__(self) -> "_Lane":
        return self

    def __next__(self) -> Task[Reply]:
        if not self._waiting:
            raise StopIteration
        return self._waiting.popleft()

    def _task(self, number: int, order: SentenceRequest) -> Task[Reply]:
        try:
            return number, (yield from self._engine.task(order))
        except Exception as error:
            return number, Fault(describe(error))
