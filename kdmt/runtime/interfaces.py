"""What the runtime needs of a translator, which is built on it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from kdmt.memory import Match
from kdmt.memory.neighbours import Neighbours
from kdmt.model import Model
from kdmt.results import Segment, Text, Translation
from kdmt.search import PieceIndex, Task
from kdmt.settings import Settings
from kdmt.verify import Source


@dataclass(frozen=True, slots=True)
class SentenceRequest:
    """All that a worker needs besides the model. It can be pickled, as can its result."""

    source: Source
    align: bool = False  # whether the segment's links are wanted
    match: Match | None = None
    n_best: int | None = None  # if not as in the engine's settings
    neighbours: Neighbours = field(default_factory=Neighbours)  # from the memory


Done = tuple[str, Segment]
# Gives each request's index and result, in the order in which they finish.
Runner = Callable[[Sequence[SentenceRequest]], Iterator[tuple[int, Done]]]
Progress = Callable[[int, int], None]  # characters done, and in all


class SentenceEngine(Protocol):
    """A loaded model, and the searches that one request takes."""

    model: Model
    pieces: PieceIndex
    settings: Settings

    def task(self, request: Any) -> Task[Any]: ...


class DocumentTranslator(Protocol):
    model: Model
    settings: Settings
    runner: Runner

    def using(self, *, runner: Runner) -> "DocumentTranslator": ...

    def needs_context(self, line: str) -> bool: ...

    def translate_documents(
        self, documents: Iterable[Sequence[Text]], progress: Progress | None = None
    ) -> list[list[Translation]]: ...
