"""A worker in the caller's own thread, which takes a step whenever the pool would wait."""

from collections.abc import Iterator, Sequence
from typing import Any

from kdmt.runtime.messages import Assignment, Link, Message, Ready, Reply, Transport
from kdmt.runtime.worker import Worker


class InlineTransport:
    """The caller is the first worker, and `others` has the rest. It is also that worker's link."""

    def __init__(self, worker: Worker, others: Transport) -> None:
        self._worker, self._others = worker, others
        self.name, self.advice = others.name, others.advice
        self._started = self._announced = False

    def room(self) -> int:
        return 1 + self._others.room()

    def start(self) -> Link:
        if self._started:
            return self._others.start()
        self._started = True
        return self

    def receive(self, links: Sequence[Any], timeout: float) -> Iterator[tuple[Link, Message]]:
        if not self._announced:
            self._announced = True
            yield self, Ready()
            return
        if self._worker.busy:
            timeout = 0
            yield from ((self, reply) for reply in self._step())
        if others := [link for link in links if link is not self]:
            yield from self._others.receive(others, timeout)

    def send(self, assignments: list[Assignment]) -> None:
        self._worker.add(assignments)

    def stop(self) -> None:
        self._worker.close()

    def _step(self) -> list[Reply]:
        try:
            return list(self._worker.step())
        except SystemError as error:
            # numba wraps a Ctrl-C that arrives while a kernel is returning its result.
            cause = error.__cause__
            while isinstance(cause, SystemError):
                cause = cause.__cause__
            if isinstance(cause, KeyboardInterrupt):
                raise cause from None
            raise
