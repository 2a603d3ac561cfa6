"""Refusing a request, and telling of a fault without the text that caused it."""

import traceback
from pathlib import Path

from starlette.exceptions import HTTPException


class Refusal(HTTPException):
    """A status and a message, which each protocol puts into its own shape."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message, {"Retry-After": "2"} if status in (429, 503) else None)


def describe(error: BaseException) -> str:
    """Its kind and place. An exception's own message may quote the user's text."""
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    places = (f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__} at {' > '.join(places)}"
