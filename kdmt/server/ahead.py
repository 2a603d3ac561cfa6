"""Sentences that a client has asked to have ready. Nothing else is kept between requests."""

import threading
from collections.abc import Iterator, Sequence

from kdmt.runtime.interfaces import Done, Runner, SentenceRequest

_KEPT = 1000


class Ahead:
    def __init__(self) -> None:
        # A request holds its terms, so a changed glossary makes other requests.
        self._done: dict[SentenceRequest, Done] = {}
        self._lock = threading.Lock()

    def before(self, runner: Runner, keep: bool) -> Runner:
        """A runner that asks `runner` only for what is not ready."""

        def run(requests: Sequence[SentenceRequest]) -> Iterator[tuple[int, Done]]:
            new = []
            for index, request in enumerate(requests):
                if self._done and (done := self._done.get(request)):
                    yield index, done
                else:
                    new.append(index)
            for position, done in runner([requests[index] for index in new]):
                if keep:
                    self._keep(requests[new[position]], done)
                yield new[position], done

        return run

    def _keep(self, request: SentenceRequest, done: Done) -> None:
        with self._lock:
            self._done[request] = done
            if len(self._done) > _KEPT:
                del self._done[next(iter(self._done))]
