"""The worker pool: it starts workers, takes their messages, and replaces those that die.

A caller that waits for results drives the pool, so a job needs no thread of its own. A pool that
several threads share, or that must mend itself while idle, is driven in the background.
"""

import logging
import threading
import time
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from kdmt.runtime.faults import Fault, PoolError, TicketFailure
from kdmt.runtime.messages import Died, Link, Message, Ready, Transport
from kdmt.runtime.scheduler import Policy, Scheduler, Seat, Ticket

_POLL_SECONDS = 0.25
_FILL_SECONDS = 5  # between looks for room, and after a start that failed
_NOTICE_SECONDS, _WAIT_SECONDS = 30, 900  # with no worker at all; a first start may download
_CLOSED = TicketFailure("closed", Fault("the workers have been stopped"))
_CANCELLED = TicketFailure("cancelled", Fault("the request was given up"))

_log = logging.getLogger(__name__)


class Pool:
    def __init__(self, transport: Transport, policy: Policy) -> None:
        self._transport, self._policy, self._name = transport, policy, transport.name
        self._killed = Fault(f"it was killed; {transport.advice}")
        self._scheduler = Scheduler(policy)
        self._seats = self._scheduler.seats
        self._lock = threading.RLock()
        self._driver: threading.Thread | None = None
        self._closed = False
        self._next_fill = 0.0
        self._failed_starts = 0  # in a row
        self._start_failure: TicketFailure | None = None  # the latest
        self._stalled_since: float | None = None
        self._told_of_stall = False
        self.size = 0  # the workers that there is room for
        self.restarts = 0

    @property
    def workers(self) -> int:
        """Those that are ready."""
        with self._lock:
            return sum(seat.ready for seat in self._seats.values())

    @property
    def sentences(self) -> int:
        """Waiting or under way."""
        with self._lock:
            return self._scheduler.waiting + self._scheduler.running

    def start(self, wait: bool = True) -> None:
        """With `wait`, it returns when every worker has loaded its models."""
        self._fill()
        while wait and not self._start_failure and self.workers < len(self._seats):
            self._poll()
        if self._start_failure:
            raise PoolError(self._start_failure)

    def drive_in_background(self) -> None:
        def drive() -> None:
            while not self._closed:
                self._poll()

        self._driver = threading.Thread(target=drive, daemon=True)
        self._driver.start()

    def run(
        self, requests: Sequence[Any], ticket: Ticket | None = None, engine: Hashable = None
    ) -> Iterator[tuple[int, Any]]:
        """Each request's index and result, in the order in which they finish."""
        ticket = ticket or Ticket()
        try:
            with self._lock:
                if self._closed:
                    self._scheduler.fail(ticket, _CLOSED)
                self._scheduler.add(ticket, requests, engine)
                self._scheduler.dispatch()
            for _ in requests:
                yield self._next_result(ticket)
        except BaseException:  # or the caller has stopped early
            self.cancel(ticket)
            raise

    def cancel(self, ticket: Ticket) -> None:
        with self._lock:
            self._scheduler.fail(ticket, _CANCELLED)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._scheduler.fail_all(_CLOSED)
        if self._driver:
            self._driver.join()  # it may be reading from a worker
        with self._lock:
            while self._seats:
                self._seats.popitem()[0].stop()

    def _next_result(self, ticket: Ticket) -> tuple[int, Any]:
        while not self._driver and ticket.results.empty() and not ticket.failure:
            self._poll()
        if ticket.failure and ticket.results.empty():
            ticket.results.put(ticket.failure)  # for a ticket that is used again
        result = ticket.results.get()
        if isinstance(result, TicketFailure):
            raise result.fault.error or PoolError(result)
        return result

    def _poll(self) -> None:
        messages = list(self._transport.receive(list(self._seats), _POLL_SECONDS))
        with self._lock:
            if self._closed:
                return
            for link, message in messages:
                self._handle(link, message)
            if time.monotonic() >= self._next_fill:
                self._fill()
            self._scheduler.dispatch()
            self._watch_for_stall()

    def _handle(self, link: Link, message: Message) -> None:
        if not (seat := self._seats.get(link)):
            return
        if isinstance(message, Ready):
            seat.ready, self._failed_starts = True, 0
        elif isinstance(message, Died):
            del self._seats[link]
            link.stop()
            if seat.ready:
                self._lost(seat, message.fault or self._killed)
            else:
                self._not_started(message.fault)
        else:
            self._scheduler.finish(seat, message.number, message.result)

    def _lost(self, seat: Seat, cause: Fault) -> None:
        fault = Fault(f"a {self._name} was lost: {cause.description}", cause.error)
        self._scheduler.retry(seat.running.values(), fault)
        if self._policy.attempts > 1:
            _log.warning("%s", fault.description)
            self.restarts += 1
            self._next_fill = 0

    def _not_started(self, cause: Fault | None) -> None:
        why = (cause or self._killed).description
        failure = TicketFailure("no worker", Fault(f"a {self._name} cannot start: {why}"))
        self._start_failure = failure
        self._failed_starts += 1
        self._next_fill = time.monotonic() + _FILL_SECONDS
        if self._driver:
            _log.error("%s", failure.fault.description)
        # A job stops at an error that the user can mend. A service goes on while it has workers.
        hopeless = self._failed_starts >= (self._policy.attempts - 1) * self.size
        if (cause and not self._driver) or (hopeless and not self.workers):
            self._scheduler.fail_all(failure)

    def _fill(self) -> None:
        self._next_fill = time.monotonic() + _FILL_SECONDS
        self.size = self._transport.room()
        for _ in range(self.size - len(self._seats)):
            try:
                link = self._transport.start()
            except OSError as error:
                self._not_started(Fault(error.strerror or type(error).__name__))
                return
            self._seats[link] = Seat(link)

    def _watch_for_stall(self) -> None:
        if not self._scheduler.waiting or self.workers:
            self._stalled_since, self._told_of_stall = None, False
            return
        self._stalled_since = self._stalled_since or time.monotonic()
        waited = time.monotonic() - self._stalled_since
        if waited > _WAIT_SECONDS:
            fault = Fault(f"no {self._name} started in {_WAIT_SECONDS // 60} minutes")
            self._scheduler.fail_all(TicketFailure("no worker", fault))
            self._stalled_since = None
        elif waited > _NOTICE_SECONDS and not self._told_of_stall:
            _log.info("waiting for a %s to start; other jobs may hold the CPUs", self._name)
            self._told_of_stall = True
