"""Telling of a fault without the text that caused it."""

import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from kdmt.errors import KdmtError


@dataclass(frozen=True, slots=True)
class Fault:
    """An error as a value, whose description is safe to log."""

    description: str
    # It may quote the user's text, so it is kept only for a caller on the same machine.
    error: Exception | None = None

    @classmethod
    def of_loading(cls, error: Exception) -> "Fault":
        """A worker that is loading has seen no text, so a message for the user can pass whole."""
        return cls(str(error) if isinstance(error, KdmtError) else describe(error))


@dataclass(frozen=True, slots=True)
class TicketFailure:
    """Why a pool ended a ticket early."""

    reason: Literal["fault", "no worker", "closed", "cancelled"]
    fault: Fault
    request: Any = None  # the one to blame


class PoolError(KdmtError):
    def __init__(self, failure: TicketFailure) -> None:
        super().__init__(failure)
        self.failure = failure

    def __str__(self) -> str:
        return self.failure.fault.description


def describe(error: BaseException) -> str:
    """Its kind and place. An exception's own message may quote the user's text."""
    if isinstance(error, PoolError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    places = (f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__} at {' > '.join(places)}"
