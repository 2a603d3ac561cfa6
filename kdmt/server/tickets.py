"""An HTTP request's use of the pool, whose failures become refusals."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial

from kdmt.runtime.faults import PoolError, TicketFailure
from kdmt.runtime.interfaces import Done, Runner, SentenceRequest
from kdmt.runtime.pool import Pool
from kdmt.runtime.scheduler import Ticket
from kdmt.server.faults import Refusal
from kdmt.server.pairs import Pair

_REFUSALS = {
    "cancelled": (499, "the request was given up"),
    "closed": (503, "the server is stopping"),
    "no worker": (503, "no worker could be started; see the server's log"),
}

_log = logging.getLogger(__name__)


class RequestTicket:
    def __init__(self, pool: Pool) -> None:
        self._pool, self._ticket = pool, Ticket()

    def runner(self, pair: Pair) -> Runner:
        return partial(self._run, pair)

    def cancel(self) -> None:
        self._pool.cancel(self._ticket)

    def _run(self, pair: Pair, requests: Sequence[SentenceRequest]) -> Iterator[tuple[int, Done]]:
        try:
            yield from self._pool.run(requests, self._ticket, engine=pair)
        except PoolError as error:
            raise _refusal(error.failure) from None


def _refusal(failure: TicketFailure) -> Refusal:
    if failure.reason != "fault":
        return Refusal(*_REFUSALS[failure.reason])
    _log.error("a sentence failed: %s", failure.fault.description)
    start = failure.request.source.text[:40]  # only its own sender sees this
    return Refusal(500, f"a fault in kdmt stopped the sentence that begins {start!r}")
