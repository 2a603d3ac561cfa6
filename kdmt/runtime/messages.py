"""What passes between a pool and its workers, and what a transport must do to carry it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from kdmt.runtime.faults import Fault


@dataclass(frozen=True, slots=True)
class Assignment:
    number: int
    engine: Hashable  # which of the worker's engines is to run it
    request: Any


@dataclass(frozen=True, slots=True)
class Ready:
    """A worker's first message: its models are loaded."""


@dataclass(frozen=True, slots=True)
class Reply:
    number: int
    result: Any  # or a Fault


@dataclass(frozen=True, slots=True)
class Died:
    """A worker's last message."""

    fault: Fault | None = None  # None if it was killed, and so could not say


Message = Ready | Reply | Died


class Link(Protocol):
    """The pool's end of one worker."""

    def send(self, assignments: list[Assignment]) -> None:
        """Never raises for a dead worker, whose `Died` is on its way."""

    def stop(self) -> None:
        """End the worker, and leave nothing of it behind."""


class Transport(Protocol):
    name: str  # of a worker, in messages for the user
    advice: str  # for when one dies and cannot say why

    def room(self) -> int:
        """How many workers there should be now."""

    def start(self) -> Link: ...

    def receive(self, links: Sequence[Any], timeout: float) -> Iterable[tuple[Link, Message]]:
        """What these workers have sent. It waits up to `timeout` seconds for the first."""
