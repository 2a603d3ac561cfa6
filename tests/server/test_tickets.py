"""The server's use of the pool, on a worker thread whose engine can be made to fail."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from kdmt.server.ahead import Ahead
from kdmt.server.faults import Refusal
from kdmt.server.pairs import Pair
from kdmt.server.tickets import RequestTicket
from kdmt.server.workers import open_pool
from kdmt.translator.engine import Engine


class Faulty(Engine):
    def task(self, request):
        if "raises" in request.source.text:
            raise ValueError(request.source.text)
        if "poisons" in request.source.text:
            yield replace(next(super().task(request)), source=["not a token"])
        return (yield from super().task(request))


@pytest.fixture
def pooled(translator):
    """A pool, and a function that translates through it."""
    own = translator("de")
    own.engine = Faulty(own.model, "de", own.settings)
    own.model = replace(own.model, precision="float32")  # which keeps the worker in this process
    pair = Pair("en", "de")

    def translate(text):
        return own.using(runner=RequestTicket(pool).runner(pair)).translate(text).text

    with open_pool({pair: own}, {}) as pool:
        yield pool, translate


@pytest.mark.parametrize(("fault", "restarts"), [("raises", 0), ("poisons", 2)])
def test_one_failing_sentence_fails_only_its_request(pooled, caplog, fault, restarts):
    pool, translate = pooled
    with ThreadPoolExecutor(5) as threads:
        sound = [threads.submit(translate, f"Open valve {n} and wait.") for n in range(4)]
        failing = threads.submit(translate, f"Mrs Quimby {fault} it.")
    assert [str(n) in one.result() for n, one in enumerate(sound)] == [True] * 4
    assert failing.exception().status_code == 500
    assert pool.restarts == restarts and "Ventil" in translate("Close the valve.")
    assert "Error at " in caplog.text and "Quimby" not in caplog.text


def test_a_closed_pool_refuses(pooled):
    pool, translate = pooled
    pool.close()
    with pytest.raises(Refusal, match="stopping"):
        translate("Close the valve.")


def test_only_what_was_asked_for_ahead_is_kept():
    ahead, asked = Ahead(), []

    def runner(requests):
        asked.extend(requests)
        return ((index, request.upper()) for index, request in enumerate(requests))

    list(ahead.before(runner, keep=True)(["b"]))
    for _ in range(2):
        assert sorted(ahead.before(runner, keep=False)(["a", "b"])) == [(0, "A"), (1, "B")]
    assert asked == ["b", "a", "a"]
