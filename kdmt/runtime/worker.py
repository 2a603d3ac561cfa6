"""The worker loop: one search for each engine, which sentences join as they arrive."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

from kdmt.runtime.faults import Fault, describe
from kdmt.runtime.interfaces import SentenceEngine
from kdmt.runtime.messages import Assignment, Reply
from kdmt.search import Task, search


class Worker:
    def __init__(
        self, engines: Mapping[Any, SentenceEngine], rows: int, keeps_errors: bool = False
    ) -> None:
        """`rows` is the number of hypotheses in one step of a search."""
        self._engines, self._keeps_errors = engines, keeps_errors
        self._lanes: dict[Hashable, _Lane] = {
            key: _Lane(engine, rows) for key, engine in engines.items()
        }

    @property
    def busy(self) -> bool:
        return any(lane.busy for lane in self._lanes.values())

    def add(self, assignments: Iterable[Assignment]) -> None:
        for assignment in assignments:
            self._lanes[assignment.engine].add(self._task(assignment))

    def step(self) -> Iterator[Reply]:
        """Advance every sentence by one token, and give those that are finished."""
        for lane in self._lanes.values():
            yield from lane.step()

    def close(self) -> None:
        """A search and its lane refer to each other, which would keep the cache in memory."""
        for lane in self._lanes.values():
            lane.close()

    def fault(self, error: Exception) -> Fault:
        return Fault(describe(error), error if self._keeps_errors else None)

    def _task(self, assignment: Assignment) -> Task[Reply]:
        try:
            result = yield from self._engines[assignment.engine].task(assignment.request)
        except Exception as error:
            result = self.fault(error)
        return Reply(assignment.number, result)


MakeWorker = Callable[[], Worker]


class _Lane:
    """One engine's search. As an iterator it gives the tasks that wait, and may later give more."""

    def __init__(self, engine: SentenceEngine, rows: int) -> None:
        self._engine, self._rows = engine, rows
        self._waiting: deque[Task[Reply]] = deque()
        self._search: Iterator[Reply | None] | None = None

    @property
    def busy(self) -> bool:
        return self._search is not None or bool(self._waiting)

    def add(self, task: Task[Reply]) -> None:
        self._waiting.append(task)

    def step(self) -> Iterator[Reply]:
        if self._search is None and self._waiting:
            engine = self._engine
            self._search = search(engine.model.decoder(), engine.pieces, self, self._rows)
        for reply in self._search or ():
            if reply is None:
                return
            yield reply
        self._search = None  # which frees the decoder's cache

    def close(self) -> None:
        self._search = None

    def __iter__(self) -> "_Lane":
        return self

    def __next__(self) -> Task[Reply]:
        if not self._waiting:
            raise StopIteration
        return self._waiting.popleft()
