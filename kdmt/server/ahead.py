"""Sentences that a client has asked to have ready. Nothing else is kept between requests."""

import hashlib
import pickle
import threading
import zlib
from collections import OrderedDict
from collections.abc import Iterator, Sequence

from kdmt.runtime.interfaces import Done, Runner, SentenceRequest
from kdmt.runtime.packing import pack

KEPT = 50_000


class Ahead:
    def __init__(self) -> None:
        # Compressed, since a sentence's links take tens of kilobytes as objects.
        self._done: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def before(self, runner: Runner, keep: bool) -> Runner:
        """A runner that asks `runner` only for what is not ready."""

        def run(requests: Sequence[SentenceRequest]) -> Iterator[tuple[int, Done]]:
            new = []
            for index, request in enumerate(requests):
                if self._done and (kept := self._done.get(_key(request))):
                    yield index, pickle.loads(zlib.decompress(kept))
                else:
                    new.append(index)
            for position, done in runner([requests[index] for index in new]):
                if keep:
                    self._keep(requests[new[position]], done)
                yield new[position], done

        return run

    def _keep(self, request: SentenceRequest, done: Done) -> None:
        key, packed = _key(request), zlib.compress(pickle.dumps(done))
        with self._lock:
            self._done[key] = packed
            if len(self._done) > KEPT:
                self._done.popitem(last=False)


def _key(request: SentenceRequest) -> bytes:
    """A request holds its terms, so a changed glossary makes other keys."""
    return hashlib.sha256(pack(request)).digest()
