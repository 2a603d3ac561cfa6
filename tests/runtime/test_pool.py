"""The pool's rules, on scripted workers that need no model."""

from contextlib import closing

import pytest

from kdmt.runtime import pool as pool_module
from kdmt.runtime.faults import Fault, PoolError
from kdmt.runtime.messages import Died, Ready, Reply
from kdmt.runtime.pool import Pool
from kdmt.runtime.scheduler import Policy, Scheduler, Seat, Ticket


class ScriptedLink:
    """Answers in capitals, and dies of "poison"."""

    def __init__(self, first=None):
        self.outbox, self.calls, self.stopped = [first or Ready()], [], False

    def send(self, assignments):
        self.calls.append([one.request for one in assignments])
        replies = [Reply(one.number, one.request.upper()) for one in assignments]
        self.outbox += [Died()] if "poison" in self.calls[-1] else replies

    def stop(self):
        self.stopped = True


class ScriptedTransport:
    name, advice = "worker", "why?"

    def __init__(self, count, first=None):
        self.count, self.first, self.links = count, first, []

    def room(self):
        return self.count

    def start(self):
        self.links.append(ScriptedLink(self.first))
        return self.links[-1]

    def receive(self, links, timeout):
        for link in links:
            messages, link.outbox = link.outbox, []
            yield from ((link, message) for message in messages)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(pool_module, "_FILL_SECONDS", 0)


@pytest.mark.parametrize("count", [0, 1, 2, 5000])
def test_each_request_is_run_once_in_calls_that_shrink(count):
    transport, requests = ScriptedTransport(3), [f"s{n}" for n in range(count)]
    with closing(Pool(transport, Policy(16, largest_batch=160))) as pool:
        pool.start()
        assert sorted(pool.run(requests)) == list(enumerate(map(str.upper, requests)))
    calls = [call for link in transport.links for call in link.calls]
    assert sorted(one for call in calls for one in call) == sorted(requests)
    assert max(map(len, calls), default=0) <= 160
    assert all(len(link.calls[-1]) <= 16 for link in transport.links if link.calls)
    assert all(link.stopped for link in transport.links)


def test_a_short_request_does_not_queue_behind_a_long_one():
    scheduler, link = Scheduler(Policy(8)), ScriptedLink()
    scheduler.seats[link] = Seat(link, ready=True)
    for requests in (["long"] * 100, ["short"]):
        scheduler.add(Ticket(), requests, None)
        scheduler.dispatch()
    assert link.calls == [["long"] * 8, ["short"]]


@pytest.mark.parametrize("attempts", [1, 2, 4])
def test_a_sentence_that_kills_workers_is_found(attempts):
    transport = ScriptedTransport(2)
    with closing(Pool(transport, Policy(8, attempts=attempts))) as pool:
        pool.start()
        with pytest.raises(PoolError, match="a worker was lost: it was killed; why") as raised:
            list(pool.run(["a", "b", "poison", "c", "d", "e"]))
        assert list(pool.run(["f"])) == [(0, "F")]
    fatal = [call for link in transport.links for call in link.calls if "poison" in call]
    assert len(fatal) == attempts
    if attempts > 1:
        assert (fatal[-1], raised.value.failure.request) == (["poison"], "poison")


def test_a_worker_that_joins_is_used(impatient):
    transport = ScriptedTransport(1)
    with closing(Pool(transport, Policy(2))) as pool:
        pool.start()
        transport.count = 2
        assert len(list(pool.run(["a"] * 50))) == 50
    assert transport.links[1].calls


@pytest.mark.parametrize(
    ("first", "message", "starts"),
    [
        pytest.param(Died(Fault("no model")), "cannot start: no model", 1, id="says-why"),
        pytest.param(Died(), "cannot start: it was killed", 3, id="killed"),
    ],
)
def test_workers_that_cannot_start_end_the_job(impatient, first, message, starts):
    transport = ScriptedTransport(1, first)
    with closing(Pool(transport, Policy(2, attempts=4))) as pool:
        pool.start(wait=False)
        with pytest.raises(PoolError, match=message):
            list(pool.run(["a"]))
    assert sum(not link.outbox for link in transport.links) == starts


def test_a_job_does_not_wait_for_a_worker_for_ever(monkeypatch):
    monkeypatch.setattr(pool_module, "_WAIT_SECONDS", 0)
    with pytest.raises(PoolError, match="no worker started"):
        list(Pool(ScriptedTransport(0), Policy(2)).run(["a"]))
