"""Sentences that a client has asked to have ready. Nothing else is kept between requests."""

import threading
from collections.abc import Iterator, Sequence

from kdmt.translator.engine import Done, Runner, SentenceRequest

_KEPT = 1000


class Ahead:
    def __init__(self) -> None:
        # An order holds its terms, so a changed glossary makes other orders.
        self._done: dict[SentenceRequest, Done] = {}
        self._lock = threading.Lock()

    def before(self, runner: Runner, keep: bool) -> Runner:
        """A runner that asks `runner` only for what is not ready."""

        def run(orders: Sequence[SentenceRequest]) -> Iterator[tuple[int, Done]]:
            new = []
            for index, order in enumerate(orders):
                if self._done and (done := self._done.get(order)):
                    yield index, done
                else:
                    new.append(index)
            for position, done in runner([orders[index] for index in new]):
                if keep:
                    self._keep(orders[new[position]], done)
                yield new[position], done

        return run

    def _keep(self, order: SentenceRequest, done: Done) -> None:
        with self._lock:
            self._done[order] = done
            if len(self._done) > _KEPT:
                del self._done[next(iter(self._done))]
