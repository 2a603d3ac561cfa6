"""Sharing orders among the workers of a Ray cluster, and giving a lost worker's to another."""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kdmt.errors import KdmtError
from kdmt.translator.bulk.worker import Fault, Recipe, Worker
from kdmt.translator.engine import Done, SentenceRequest

# Characters in one call. Many keep a worker's batch full; few end a batch evenly and lose little.
_SMALLEST_SHARE, _LARGEST_SHARE = 2_000, 20_000
_ATTEMPTS = 4  # work that has lost this many workers is what kills them
_NOTICE_SECONDS, _WAIT_SECONDS = 30, 900  # with no worker at all; a first start may download

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Share:
    indexes: range
    losses: int = 0


class Pool:
    """A `Runner`. Calls from several threads take turns."""

    def __init__(self, recipe: Recipe) -> None:
        import ray

        self._ray, self._recipe = ray, recipe
        self._needs = {"CPU": recipe.settings.threads or 1, "GPU": int(recipe.device == "cuda")}
        self._actor = ray.remote(num_cpus=self._needs["CPU"], num_gpus=self._needs["GPU"])(Worker)
        self._turn = threading.Lock()
        self._workers: set[Any] = set()
        self._idle: list[Any] = []
        # Each has the call that it must answer before it gets work: its start, as a rule.
        self._starting: dict[Any, Any] = {}
        self._failed_starts = 0
        self._fill()
        if not self._workers:
            needs = " and ".join(f"{n} {name}" for name, n in self._needs.items() if n)
            raise KdmtError(f"no node of the Ray cluster has {needs} for a worker")

    @property
    def size(self) -> int:
        return max(1, len(self._workers))

    def close(self) -> None:
        for worker in list(self._workers):
            self._drop(worker)

    def __call__(self, orders: Sequence[SentenceRequest]) -> Iterator[tuple[int, Done]]:
        with self._turn:
            self._fill()
            running: dict[Any, tuple[Any, _Share]] = {}
            try:
                yield from self._run(orders, running)
            finally:  # the caller may have stopped early
                self._starting |= {call: worker for call, (worker, _) in running.items()}

    def _run(
        self, orders: Sequence[SentenceRequest], running: dict[Any, tuple[Any, _Share]]
    ) -> Iterator[tuple[int, Done]]:
        shares = deque(_shares([len(order.source.text) for order in orders], self.size))
        finished: list[tuple[int, Done]] = []
        while True:
            while shares and self._idle:
                worker, share = self._idle.pop(), shares.popleft()
                running[worker.run.remote([orders[i] for i in share.indexes])] = worker, share
            yield from finished  # only now, so that no worker waits for the caller
            if not shares and not running:
                return
            call, finished = self._next_answer(list(running)), []
            if call in self._starting:
                self._started(call)
                continue
            worker, share = running.pop(call)
            try:
                results = self._answer(worker, call)
            except self._ray.exceptions.RayError:
                if share.losses + 1 == _ATTEMPTS:
                    cause = f"{_ATTEMPTS} Ray workers died on the same sentences"
                    raise KdmtError(f"{cause}; is their memory full?") from None
                _log.warning("a Ray worker was lost; its sentences go to another")
                shares.appendleft(replace(share, losses=share.losses + 1))
                self._fill()
            else:
                finished = [(share.indexes[at], done) for at, done in results]

    def _next_answer(self, running: list[Any]) -> Any:
        start, told = time.monotonic(), False
        while True:
            if calls := [*running, *self._starting]:
                if ready := self._ray.wait(calls, timeout=1)[0]:
                    return ready[0]
            else:  # every node is gone, and one may come back
                time.sleep(1)
                self._fill()
            waited = 0 if running else time.monotonic() - start
            if waited > _WAIT_SECONDS:
                raise KdmtError(f"no Ray worker started in {_WAIT_SECONDS // 60} minutes")
            if waited > _NOTICE_SECONDS and not told:
                _log.info("waiting for a Ray worker to start; other jobs may hold the cluster")
                told = True

    def _started(self, call: Any) -> None:
        worker = self._starting.pop(call)
        try:
            self._answer(worker, call)
            self._failed_starts = 0
        except self._ray.exceptions.RayError as error:
            self._failed_starts += 1
            if self._failed_starts >= _ATTEMPTS * self.size:
                raise KdmtError(
                    f"Ray workers cannot start ({type(error).__name__}); "
                    "is kdmt installed on every node, and is there memory for the model?"
                ) from None
            self._fill()

    def _answer(self, worker: Any, call: Any) -> Any:
        """What a call returned. Its worker is idle again, or else dropped."""
        try:
            answer = self._ray.get(call)
        except self._ray.exceptions.RayError:
            self._drop(worker)
            raise
        if isinstance(answer, Fault):
            self._drop(worker)
            raise KdmtError(f"a Ray worker failed: {answer.message}")
        self._idle.append(worker)
        return answer

    def _drop(self, worker: Any) -> None:
        self._workers.remove(worker)
        self._ray.kill(worker)

    def _fill(self) -> None:
        """Ask for as many workers as the cluster has room for. Ray starts each when it can."""
        room = sum(
            min(int(node["Resources"].get(name, 0) // n) for name, n in self._needs.items() if n)
            for node in self._ray.nodes()
            if node["Alive"]
        )
        for _ in range(room - len(self._workers)):
            worker: Any = self._actor.remote()
            self._workers.add(worker)
            self._starting[worker.load.remote(self._recipe)] = worker


def _shares(sizes: Sequence[int], workers: int) -> Iterator[_Share]:
    """Runs of orders that get smaller towards the end, so that the workers finish together."""
    left, start, size = sum(sizes), 0, 0
    for end, one in enumerate(sizes, 1):
        size += one
        wanted = min(max(left // (2 * workers), _SMALLEST_SHARE), _LARGEST_SHARE)
        if size >= wanted or end == len(sizes):
            yield _Share(range(start, end))
            left, start, size = left - size, end, 0
