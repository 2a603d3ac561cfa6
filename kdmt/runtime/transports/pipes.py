"""Workers in threads or processes of this machine, each at the end of two pipes."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Literal

from kdmt.runtime.faults import Fault, describe
from kdmt.runtime.messages import Assignment, Died, Link, Message, Ready
from kdmt.runtime.worker import MakeWorker, Worker

Method = Literal["thread", "fork", "spawn"]
_THREAD_NAME = "kdmt-worker"

_Arrivals = SimpleQueue[list[Assignment] | None]  # None: the pool has gone


class PipeTransport:
    name = "worker"
    advice = "is the memory full?"

    def __init__(self, make_worker: MakeWorker, count: int, method: Method) -> None:
        """For "spawn", `make_worker` must be something that can be pickled."""
        self._make_worker, self._count, self._method = make_worker, count, method

    def room(self) -> int:
        return self._count

    def start(self) -> Link:
        return PipeLink(self._make_worker, self._method)

    def receive(
        self, links: Sequence["PipeLink"], timeout: float
    ) -> Iterator[tuple[Link, Message]]:
        ready = wait([link.replies for link in links], timeout)
        for link in links:
            if link.replies in ready:
                yield from ((link, message) for message in link.read())


class PipeLink:
    def __init__(self, make_worker: MakeWorker, method: Method) -> None:
        requests, self._requests = multiprocessing.Pipe(duplex=False)
        self.replies, replies = multiprocessing.Pipe(duplex=False)
        self._host: threading.Thread | BaseProcess
        arguments = (make_worker, requests, replies)
        if method == "thread":
            self._host = threading.Thread(None, _serve, _THREAD_NAME, arguments, daemon=True)
            self._host.start()
            return
        if method == "fork":
            process = multiprocessing.get_context("fork").Process
            self._host = process(target=self._serve_forked, args=arguments, daemon=True)
        else:
            spawned = multiprocessing.get_context("spawn").Process
            self._host = spawned(target=_serve_spawned, args=arguments, daemon=True)
        with requests, replies:
            self._host.start()

    def send(self, assignments: list[Assignment]) -> None:
        with suppress(OSError):
            self._requests.send(assignments)

    def read(self) -> Iterator[Message]:
        try:
            yield self.replies.recv()
            while self.replies.poll():
                yield self.replies.recv()
        except (EOFError, OSError):
            yield Died()
        except Exception as error:  # a message that cannot be unpickled
            yield Died(Fault(describe(error)))

    def stop(self) -> None:
        self._close_pipes()
        if isinstance(self._host, BaseProcess):
            self._host.kill()
        self._host.join()

    def _close_pipes(self) -> None:
        self._requests.close()
        self.replies.close()

    def _serve_forked(
        self, make_worker: MakeWorker, requests: Connection, replies: Connection
    ) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
        self._close_pipes()  # the parent's ends, or its death would go unnoticed
        _serve(make_worker, requests, replies)


def may_fork() -> bool:
    """A fork copies no threads, so none may be at work that could be holding a lock."""
    working = [one for one in threading.enumerate() if not one.daemon or one.name == _THREAD_NAME]
    alone = working == [threading.current_thread()]
    return sys.platform == "linux" and alone and not multiprocessing.current_process().daemon


def _serve_spawned(make_worker: MakeWorker, requests: Connection, replies: Connection) -> None:
    # Ctrl-C and service managers signal the whole group, and a server still has answers to give.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _serve(make_worker, requests, replies)


def _serve(make_worker: MakeWorker, requests: Connection, replies: Connection) -> None:
    arrivals: _Arrivals = SimpleQueue()

    def listen() -> None:
        """Always reading, so that the pool never blocks on a full pipe."""
        try:
            with requests, suppress(EOFError, OSError):
                while True:
                    arrivals.put(requests.recv())
        finally:
            arrivals.put(None)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    with replies, suppress(BrokenPipeError):  # the pool has stopped listening
        try:
            worker = make_worker()
        except Exception as error:
            replies.send(Died(Fault.of_loading(error)))
        else:
            _work(worker, arrivals, replies)
    listener.join()


def _work(worker: Worker, arrivals: _Arrivals, replies: Connection) -> None:
    with closing(worker):
        try:
            replies.send(Ready())
            while True:
                while not arrivals.empty() or not worker.busy:
                    if (assignments := arrivals.get()) is None:
                        return
                    worker.add(assignments)
                for reply in worker.step():
                    replies.send(reply)
        except Exception as error:
            replies.send(Died(worker.fault(error)))
