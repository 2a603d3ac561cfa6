"""What a reader assumed about a file, or left out of it. A notice never quotes the user's text."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

_PLACES_LISTED = 20

_log = logging.getLogger(__name__)


class Notice(NamedTuple):
    file: str
    message: str
    place: str = ""  # of an entry that was left out; `message` then says why


_collected: ContextVar[list[Notice] | None] = ContextVar("notices", default=None)


def notify(*notices: Notice) -> None:
    """Log them as warnings, unless a caller is collecting them."""
    if (kept := _collected.get()) is not None:
        kept.extend(notices)
        return
    for line in summarise(notices):
        _log.warning("%s", line)


@contextmanager
def collecting() -> Iterator[list[Notice]]:
    """Hold back the notices of this block, and of this thread alone."""
    kept: list[Notice] = []
    token = _collected.set(kept)
    try:
        yield kept
    finally:
        _collected.reset(token)


def summarise(notices: Iterable[Notice]) -> list[str]:
    """One line for each file and message, however many entries it is about."""
    groups: dict[tuple[str, str], list[str]] = {}
    for file, message, place in dict.fromkeys(notices):
        groups.setdefault((file, message), []).extend([place] if place else [])
    lines = []
    for (file, message), places in groups.items():
        listed = ", ".join(places[:_PLACES_LISTED])
        if more := len(places[_PLACES_LISTED:]):
            listed += f" and {more:,} more"
        lines.append(f"{file}: left out {listed}: {message}" if places else f"{file}: {message}")
    return lines
