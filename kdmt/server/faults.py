"""Refusing a request."""

from starlette.exceptions import HTTPException


class Refusal(HTTPException):
    """A status and a message, which each protocol puts into its own shape."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message, {"Retry-After": "2"} if status in (429, 503) else None)
