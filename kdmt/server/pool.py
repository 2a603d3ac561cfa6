"""The fair queue between requests and workers.

The request with the fewest sentences under way is served first. Long jobs may fill only half of
a worker's batch, so that a new request joins at the next step instead of waiting for a place.
"""

import itertools
import logging
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue

from kdmt.errors import KdmtError
from kdmt.server.faults import Refusal
from kdmt.server.worker import Fault, Load, Worker
from kdmt.translator.engine import Done, SentenceRequest

_FEW = 4  # sentences that any request may have in the batch's second half
_RETRY_SECONDS = 5

_log = logging.getLogger(__name__)


class Ticket:
    """One request's place in the queue."""

    def __init__(self, pool: "Pool") -> None:
        self._pool = pool
        self.waiting: deque[tuple[int, SentenceRequest]] = deque()
        self.results: SimpleQueue[tuple[int, Done] | Refusal] = SimpleQueue()
        self.running = 0
        self.refusal: Refusal | None = None

    def run(self, orders: Sequence[SentenceRequest]) -> Iterator[tuple[int, Done]]:
        """A `Runner`."""
        self._pool.submit(self, orders)
        for _ in orders:
            result = self.results.get()
            if isinstance(result, Refusal):
                raise Refusal(result.status_code, result.detail)
            yield result

    def cancel(self) -> None:
        self._pool.refuse(self, Refusal(499, "the request was given up"))


@dataclass(frozen=True, slots=True)
class _Sentence:
    ticket: Ticket
    position: int
    order: SentenceRequest


@dataclass(slots=True)
class _Seat:
    """A place for one worker, and the sentences that it owes."""

    worker: Worker | None = None
    ready: bool = False
    running: dict[int, _Sentence] = field(default_factory=dict)
    # What a worker had when it died. Its successor takes them singly, to find the one to blame.
    suspects: deque[_Sentence] = field(default_factory=deque)
    on_trial: bool = False


class Pool:
    def __init__(self, load: Load, workers: int, batch: int, beam: int, processes: bool) -> None:
        """Returns when every worker has loaded its models. `batch` counts sentences."""
        self._start = lambda: Worker(load, 2 * batch * beam, processes)
        self._batch = batch
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._queue: dict[Ticket, None] = {}  # in order of their last turn
        self._numbers = itertools.count()
        self._seats = [_Seat() for _ in range(workers)]
        self.restarts = 0
        try:
            started = [self._seat_worker(seat) for seat in self._seats]
            for seat, worker in zip(self._seats, started, strict=True):
                self._await_loading(seat, worker)
        except BaseException:
            self.close()
            raise
        for seat, worker in zip(self._seats, started, strict=True):
            threading.Thread(target=self._keep, args=(seat, worker), daemon=True).start()

    @property
    def workers(self) -> int:
        return sum(seat.ready for seat in self._seats)

    @property
    def sentences(self) -> int:
        """Waiting or under way."""
        with self._lock:
            held = sum(len(seat.running) + len(seat.suspects) for seat in self._seats)
            return held + sum(len(ticket.waiting) for ticket in self._queue)

    def submit(self, ticket: Ticket, orders: Sequence[SentenceRequest]) -> None:
        with self._lock:
            if self._closed.is_set():
                self.refuse(ticket, Refusal(503, "the server is stopping"))
            if orders and not ticket.refusal:
                ticket.waiting.extend(enumerate(orders))
                self._queue[ticket] = None
                self._dispatch()

    def refuse(self, ticket: Ticket, refusal: Refusal) -> None:
        """End a request. Its sentences that no worker has yet are dropped."""
        with self._lock:
            if not ticket.refusal:
                ticket.refusal = refusal
                ticket.waiting.clear()
                self._queue.pop(ticket, None)
                ticket.results.put(refusal)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._refuse_all(Refusal(503, "the server is stopping"))
            for seat in self._seats:
                self._unseat(seat)

    def _refuse_all(self, refusal: Refusal) -> None:
        held = [one for seat in self._seats for one in (*seat.running.values(), *seat.suspects)]
        for ticket in [*self._queue, *(sentence.ticket for sentence in held)]:
            self.refuse(ticket, refusal)

    def _dispatch(self) -> None:
        for seat in self._seats:
            while seat.ready and seat.suspects and not seat.running:
                suspect = seat.suspects.popleft()
                if not suspect.ticket.refusal:
                    seat.on_trial = True
                    self._send(seat, suspect)
        seats = [seat for seat in self._seats if seat.ready and not seat.on_trial]
        while seats and self._queue:
            ticket = min(self._queue, key=lambda ticket: ticket.running)
            seat = min(seats, key=lambda seat: len(seat.running))
            if len(seat.running) >= self._batch * (2 if ticket.running < _FEW else 1):
                return
            ticket.running += 1
            self._send(seat, _Sentence(ticket, *ticket.waiting.popleft()))
            del self._queue[ticket]
            if ticket.waiting:
                self._queue[ticket] = None

    def _send(self, seat: _Seat, sentence: _Sentence) -> None:
        assert seat.worker is not None
        number = next(self._numbers)
        seat.running[number] = sentence
        with suppress(OSError):  # a dead worker's keeper is about to notice
            seat.worker.orders.send((number, sentence.order))

    def _keep(self, seat: _Seat, first: Worker) -> None:
        """Take a worker's replies, and replace it when it dies."""
        worker: Worker | None = first
        while worker:
            cause = "it was killed; is the memory full?"
            with worker.replies, suppress(EOFError, OSError):
                while not isinstance(reply := worker.replies.recv(), Fault):
                    self._finish(seat, *reply)
                cause = reply.description
            with self._lock:
                if self._closed.is_set():
                    return
                _log.warning("replacing a worker: %s", cause)
                self.restarts += 1
                self._unseat(seat)
                for sentence in seat.running.values():
                    if seat.on_trial:
                        self._fail(sentence)
                    else:
                        seat.suspects.append(sentence)
                seat.running.clear()
                seat.on_trial = False
            worker = self._replacement(seat)

    def _finish(self, seat: _Seat, number: int, result: Done | Fault) -> None:
        with self._lock:
            sentence = seat.running.pop(number)
            sentence.ticket.running -= 1
            seat.on_trial = False
            if isinstance(result, Fault):
                _log.error("a sentence failed: %s", result.description)
                self._fail(sentence)
            else:
                sentence.ticket.results.put((sentence.position, result))
            self._dispatch()

    def _fail(self, sentence: _Sentence) -> None:
        start = sentence.order.source.text[:40]
        message = f"a fault in kdmt stopped the sentence that begins {start!r}"
        self.refuse(sentence.ticket, Refusal(500, message))

    def _replacement(self, seat: _Seat) -> Worker | None:
        """None once the pool is closed."""
        while not self._closed.is_set():
            try:
                return self._await_loading(seat, self._seat_worker(seat))
            except (KdmtError, OSError) as error:
                with self._lock:
                    if self._closed.is_set():
                        break
                    _log.error("cannot replace a worker: %s", error)
                    self._unseat(seat)
                    refusal = Refusal(503, "no worker could be started; see the server's log")
                    for suspect in seat.suspects:
                        self.refuse(suspect.ticket, refusal)
                    if not self.workers:
                        self._refuse_all(refusal)
                self._closed.wait(_RETRY_SECONDS)
        return None

    def _seat_worker(self, seat: _Seat) -> Worker:
        with self._lock:
            if self._closed.is_set():
                raise KdmtError("the server is stopping")
            seat.worker = self._start()
            return seat.worker

    def _await_loading(self, seat: _Seat, worker: Worker) -> Worker:
        try:
            fault = worker.replies.recv()
        except EOFError:
            fault = Fault("a worker was killed while loading; is the memory full?")
        if fault:
            raise KdmtError(fault.description)
        with self._lock:
            seat.ready = not self._closed.is_set()
            self._dispatch()
        return worker

    def _unseat(self, seat: _Seat) -> None:
        if seat.worker:
            seat.worker.stop()
        seat.worker, seat.ready = None, False
