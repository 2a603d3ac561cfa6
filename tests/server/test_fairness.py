"""One client's slow upload or large order costs the others nothing. No model is needed."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from starlette.requests import Request
from starlette.responses import Response

from kdmt.knowledge import Glossary
from kdmt.languages import get_language
from kdmt.runtime.interfaces import SentenceRequest
from kdmt.server import term_details
from kdmt.server.ahead import Ahead
from kdmt.server.guard import Guard
from kdmt.server.limits import Limits
from kdmt.server.metrics import Metrics
from kdmt.server.pairs import Pair
from kdmt.server.protocols import native
from kdmt.server.store import Store
from kdmt.server.terms import Terms
from kdmt.verify import read_source

LIMITS = Limits(file_bytes=10_000, uploads=2, stall_seconds=0.5, slowest_bytes=100)


async def read_body(scope, receive, send):
    await Request(scope, receive).body()
    await Response()(scope, receive, send)


async def upload(guard, parts):
    """The status for a body that comes as (seconds of pause, bytes)."""
    waiting, sent = list(parts), []

    async def receive():
        await asyncio.sleep(waiting[0][0])
        size = waiting.pop(0)[1]
        return {"type": "http.request", "body": b"x" * size, "more_body": bool(waiting)}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/api/documents", "query_string": b""}
    scope |= {"client": ("127.0.0.1", 1), "headers": [(b"host", b"localhost")]}
    await guard(scope, receive, send)
    return sent[0]["status"]


@pytest.mark.parametrize(
    ("uploads", "statuses"),
    [
        pytest.param([[(0.1, 100)] * 8], [200], id="slow-but-steady"),
        pytest.param([[(0, 9000), (1, 1)]], [408], id="stalled"),
        pytest.param([[(0.1, 1)] * 12], [408], id="trickling"),
        pytest.param([[(0, 10), (1, 1)]] * 3 + [[(0.1, 9000)]], [408] * 3 + [200], id="room-left"),
        pytest.param([[(0, 9000), (1, 1)]] * 2 + [[(0.1, 9000)]], [408, 408, 429], id="full"),
    ],
)
def test_uploads(uploads, statuses):
    service = SimpleNamespace(limits=LIMITS, metrics=Metrics())
    guard = Guard(read_body, service, [native.PROTOCOL], None)

    async def together():
        return await asyncio.gather(*(upload(guard, parts) for parts in uploads))

    assert asyncio.run(together()) == statuses
    assert asyncio.run(upload(guard, [(0, 9000)])) == 200


def test_indexing_one_glossary_holds_up_no_other(tmp_path, monkeypatch):
    started, allowed, build = threading.Event(), threading.Event(), term_details.as_concepts

    def slowly(entries, *rest):
        if "pump" in entries:
            started.set()
            assert allowed.wait(30)
        return build(entries, *rest)

    def targets(stored):
        [found] = terms.over(Glossary.empty("en", "de"), [stored.id]).read(["a pump, a valve"])
        return [match.targets for match in found.matches]

    monkeypatch.setattr("kdmt.server.terms.as_concepts", slowly)
    with closing(Store(tmp_path, Limits())) as store, ThreadPoolExecutor() as threads:
        terms = Terms(store)
        large = store.create("large", {Pair("en", "de"): {"pump": ["Pumpe"]}})
        small = store.create("small", {Pair("en", "de"): {"valve": ["Schieber"]}})
        waiting = threads.submit(targets, large)
        started.wait(30)
        assert targets(small) == [("Schieber",)]
        allowed.set()
        assert waiting.result() == [("Pumpe",)]


def test_all_of_a_large_order_is_kept_ready():
    languages = get_language("en"), get_language("de")
    requests = [SentenceRequest(read_source(f"Valve {n}", *languages)) for n in range(2000)]
    ahead = Ahead()
    done = list(ahead.before(lambda asked: enumerate(r.source.text for r in asked), True)(requests))
    assert len(done) == 2000
    assert list(ahead.before(lambda asked: iter(()), False)(requests)) == done
