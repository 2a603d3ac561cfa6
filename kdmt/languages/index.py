"""A library's word lists, copied once into SQLite, where a look-up needs no loading."""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zlib import crc32

from kdmt.files import building, cache_dir, replacing

log = logging.getLogger(__name__)
_lock = threading.RLock()  # building one index may read another
if hasattr(os, "register_at_fork"):  # a forked worker must not inherit a look-up half done
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def package_folder(name: str) -> Path:
    """Where a library is installed. It is not imported."""
    package = find_spec(name)
    assert package is not None and package.origin is not None, name
    return Path(package.origin).parent


class Index:
    """Built at its first use, and again when its `sources` or the code that builds it change."""

    def __init__(
        self,
        title: str,
        sources: Callable[[], list[Path]],
        fill: Callable[[sqlite3.Connection], None],
    ) -> None:
        self._title, self._sources, self._fill = title, sources, fill
        self._connection: sqlite3.Connection | None = None

    def rows(self, query: str, *values: str) -> list[Any]:
        # SQLite refuses half a surrogate pair.
        texts = [value.encode(errors="replace").decode() for value in values]
        with _lock:
            self._connection = self._connection or self._connect()
            return self._connection.execute(query, texts).fetchall()

    def _connect(self) -> sqlite3.Connection:
        code = Path(self._fill.__code__.co_filename).read_bytes()
        stamp = crc32(repr([path.stat().st_size for path in self._sources()]).encode() + code)
        path = cache_dir() / "lexicons" / f"{self._title.replace(' ', '-')}-{stamp:08x}.sqlite"
        if connection := _open(path):
            return connection
        with building(path):
            if not _open(path):  # another process may have done it while we waited
                log.info("Indexing the %s; this happens once.", self._title)
                with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as new, new:
                    new.execute("PRAGMA journal_mode = OFF")
                    self._fill(new)
        connection = _open(path)
        assert connection is not None
        return connection


def _open(path: Path) -> sqlite3.Connection | None:
    """None for a file that is absent or cut short."""
    try:
        uri = f"{path.absolute().as_uri()}?immutable=1&mode=ro"
        connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
        [(size,)] = connection.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
    except sqlite3.Error:
        return None
    return connection if 0 < size == path.stat().st_size else None
