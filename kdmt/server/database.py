"""A private SQLite file with a numbered format. A change is whole or absent, even after a kill."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.server.faults import Refusal

# With secure_delete, SQLite overwrites what is deleted instead of leaving it in free pages.
_SETTINGS = ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


class Database:
    def __init__(self, path: Path, formats: Sequence[Sequence[str]]) -> None:
        """`formats` holds, from format 1 on, the statements that make each from the one before."""
        self._name, self._lock = path.name, threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.touch(mode=0o600)
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            for setting in _SETTINGS:
                self._db.execute(f"PRAGMA {setting}")
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                (found,) = self._db.execute("PRAGMA user_version").fetchone()
                for number, statements in enumerate(formats[found:], found + 1):
                    for statement in (*statements, f"PRAGMA user_version = {number}"):
                        self._db.execute(statement)
        except OSError as error:
            advice = "choose another --data-dir"
            raise KdmtError(f"{path.parent}: cannot write: {error.strerror}; {advice}") from None
        except sqlite3.Error as error:
            raise KdmtError(f"{path}: cannot open: {error}") from None
        if found > len(formats):
            self._db.close()
            raise KdmtError(f"{path}: has format {found}, from a newer kdmt; upgrade kdmt")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                self._db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield self._db
        except sqlite3.Error as error:
            raise Refusal(500, f"the server's database {self._name} failed: {error}") from None


def timestamp(moment: datetime | None = None) -> str:
    """It sorts as text. DeepL's clients need the fraction and the zone."""
    return (moment or datetime.now(UTC)).isoformat(timespec="milliseconds").replace("+00:00", "Z")
