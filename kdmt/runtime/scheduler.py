"""The fair queue: which sentence goes to which worker, and what is tried again.

The ticket with the fewest sentences under way is served first. Long jobs may fill only half of
a worker, so that a new request joins at the next step instead of waiting for a place.
"""

import itertools
import time
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from typing import Any

from kdmt.runtime.faults import Fault, TicketFailure
from kdmt.runtime.messages import Assignment, Link

_FEW = 4  # sentences that any ticket may have in a worker's second half
_SUCCESSOR_SECONDS = 30  # that suspects wait for a new worker, before they risk a sound one


@dataclass(frozen=True, slots=True)
class Policy:
    batch: int  # sentences of long jobs that a worker holds at once
    # If more than `batch`, it holds up to so many while the queue is long, to save round trips.
    largest_batch: int = 0
    # A sentence fails when it has lost this many workers. Its last attempt is made alone.
    attempts: int = 1
    stride: int = 1  # neighbours in the queue that go to the same worker


@dataclass(eq=False, slots=True)
class Ticket:
    """One caller's place in the queue."""

    waiting: deque["Sentence"] = field(default_factory=deque)
    results: SimpleQueue[tuple[int, Any] | TicketFailure] = field(default_factory=SimpleQueue)
    running: int = 0
    failure: TicketFailure | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    ticket: Ticket
    position: int
    assignment: Assignment
    deaths: int = 0  # of workers that held it


@dataclass(eq=False, slots=True)
class Seat:
    """One worker, and the sentences that it owes."""

    link: Link
    started: float = field(default_factory=time.monotonic)
    ready: bool = False
    running: dict[int, Sentence] = field(default_factory=dict)
    isolated: bool = False  # it has a suspect, and gets nothing else


class Scheduler:
    """Its pool calls it from one thread at a time."""

    def __init__(self, policy: Policy) -> None:
        self.seats: dict[Link, Seat] = {}  # oldest first
        self._policy = policy
        self._queue: dict[Ticket, None] = {}  # in order of their last turn
        self._suspects: deque[Sentence] = deque()  # each waits for its last attempt
        self._numbers = itertools.count()

    @property
    def waiting(self) -> int:
        return len(self._suspects) + sum(len(ticket.waiting) for ticket in self._queue)

    @property
    def running(self) -> int:
        return sum(len(seat.running) for seat in self.seats.values())

    def add(self, ticket: Ticket, requests: Sequence[Any], engine: Hashable) -> None:
        if requests and not ticket.failure:
            ticket.waiting.extend(
                Sentence(ticket, position, Assignment(next(self._numbers), engine, request))
                for position, request in enumerate(requests)
            )
            self._queue[ticket] = None

    def dispatch(self) -> None:
        """Give the workers all that they have room for, in one message each."""
        if not self._queue and not self._suspects:
            return
        reserved = self._try_suspect()
        seats = [s for s in self.seats.values() if s.ready and not s.isolated and s is not reserved]
        # Batches get smaller towards the end, so that the workers finish together.
        share = self.waiting // (2 * len(self.seats) or 1)
        batch = max(self._policy.batch, min(share, self._policy.largest_batch))
        messages: dict[Seat, list[Assignment]] = defaultdict(list)
        while seats and self._queue:
            ticket = min(self._queue, key=lambda ticket: ticket.running)
            seat = min(seats, key=lambda seat: len(seat.running))
            if len(seat.running) >= batch * (2 if ticket.running < _FEW else 1):
                break
            for _ in range(min(self._policy.stride, len(ticket.waiting))):
                messages[seat].append(_assign(seat, ticket.waiting.popleft()))
            del self._queue[ticket]
            if ticket.waiting:
                self._queue[ticket] = None
        for seat, assignments in messages.items():
            seat.link.send(assignments)

    def finish(self, seat: Seat, number: int, result: Any) -> None:
        sentence = seat.running.pop(number)
        sentence.ticket.running -= 1
        seat.isolated = False
        if isinstance(result, Fault):
            self._blame(sentence, result)
        elif not sentence.ticket.failure:
            sentence.ticket.results.put((sentence.position, result))

    def retry(self, sentences: Iterable[Sentence], fault: Fault) -> None:
        """Queue again what a worker held when it died, ahead of its tickets' other sentences."""
        for sentence in reversed([replace(one, deaths=one.deaths + 1) for one in sentences]):
            ticket, left = sentence.ticket, self._policy.attempts - sentence.deaths
            ticket.running -= 1
            if ticket.failure:
                continue
            if left == 0:
                self._blame(sentence, fault)
            elif left == 1:
                self._suspects.appendleft(sentence)
            else:
                ticket.waiting.appendleft(sentence)
                self._queue[ticket] = None

    def fail(self, ticket: Ticket, failure: TicketFailure) -> None:
        """End a ticket. Its sentences that no worker has yet are dropped."""
        if not ticket.failure:
            ticket.failure = failure
            ticket.waiting.clear()
            self._queue.pop(ticket, None)
            self._suspects = deque(one for one in self._suspects if one.ticket is not ticket)
            ticket.results.put(failure)

    def fail_all(self, failure: TicketFailure) -> None:
        running = [one for seat in self.seats.values() for one in seat.running.values()]
        for ticket in [*self._queue, *(one.ticket for one in (*running, *self._suspects))]:
            self.fail(ticket, failure)

    def _blame(self, sentence: Sentence, fault: Fault) -> None:
        self.fail(sentence.ticket, TicketFailure("fault", fault, sentence.assignment.request))

    def _try_suspect(self) -> Seat | None:
        """The newest worker takes the suspects singly, to find the one to blame. Returns it."""
        if not self._suspects:
            return None
        for seat in reversed(self.seats.values()):
            if seat.ready and not seat.running:
                seat.isolated = True
                seat.link.send([_assign(seat, self._suspects.popleft())])
            if seat.ready or time.monotonic() - seat.started < _SUCCESSOR_SECONDS:
                return seat
        return None


def _assign(seat: Seat, sentence: Sentence) -> Assignment:
    seat.running[sentence.assignment.number] = sentence
    sentence.ticket.running += 1
    return sentence.assignment
