"""The glossaries that clients make, in SQLite. Each change is one transaction."""

import json
import sqlite3
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from kdmt.errors import KdmtError
from kdmt.knowledge.formats.fields import checked_text, term_text
from kdmt.server.faults import Refusal
from kdmt.server.limits import Limits
from kdmt.server.pairs import Pair, language

FORMAT = 1
_LONGEST_NAME = 1024
_SCHEMA = (
    "CREATE TABLE glossaries (id TEXT PRIMARY KEY, name TEXT, created TEXT, revision INTEGER)",
    "CREATE TABLE dictionaries (glossary TEXT REFERENCES glossaries ON DELETE CASCADE,"
    " source TEXT, target TEXT, size INTEGER, entries TEXT,"
    " PRIMARY KEY (glossary, source, target))",
    f"PRAGMA user_version = {FORMAT}",
)

Entries = dict[str, list[str]]  # each term's accepted translations, preferred first
Dictionaries = dict[Pair, Entries]  # by base languages


@dataclass(frozen=True, slots=True)
class Stored:
    """A glossary without its entries."""

    id: str
    name: str
    created: str
    revision: int
    sizes: Mapping[Pair, int]


def dictionary_pair(source: str, target: str) -> Pair:
    pair = Pair(language(source), language(target)).base
    if pair.source == pair.target:
        raise KdmtError(f"a glossary's source and target language are both {pair.source}")
    return pair


def checked_entries(rows: Iterable[tuple[str, Sequence[str]]]) -> Entries:
    """From each row's place and its cells: a term, then its translations."""
    entries: Entries = {}
    for place, cells in rows:
        term, *targets = (term_text(cell, place) for cell in cells)
        if not (term and targets and all(targets)):
            raise KdmtError(f"{place}: needs a term and a translation")
        entries[term] = list(dict.fromkeys([*entries.get(term, ()), *targets]))
    if not entries:
        raise KdmtError("a glossary needs at least one entry")
    return entries


def one_for_each_pair(dictionaries: Iterable[tuple[Pair, Entries]]) -> Dictionaries:
    found: Dictionaries = {}
    for pair, entries in dictionaries:
        if found.setdefault(pair, entries) is not entries:
            raise KdmtError(f"dictionaries: there are two from {pair}")
    return found


class Store:
    def __init__(self, folder: Path, limits: Limits) -> None:
        self.path, self._limits = folder / "glossaries.sqlite", limits
        self._lock = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.path.touch(mode=0o600)
            self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                self._db.execute(f"PRAGMA {setting}")
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                (found,) = self._db.execute("PRAGMA user_version").fetchone()
                for statement in () if found else _SCHEMA:
                    self._db.execute(statement)
        except OSError as error:
            advice = "choose another --data-dir"
            raise KdmtError(f"{folder}: cannot write: {error.strerror}; {advice}") from None
        except sqlite3.Error as error:
            raise KdmtError(f"{self.path}: cannot open: {error}") from None
        if found > FORMAT:
            raise KdmtError(f"{self.path}: has format {found}, from a newer kdmt; upgrade kdmt")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def all(self) -> list[Stored]:
        with self._transaction():
            ids = self._db.execute("SELECT id FROM glossaries ORDER BY rowid").fetchall()
            return [self._stored(one) for (one,) in ids]

    def get(self, glossary_id: str) -> Stored:
        with self._transaction():
            return self._stored(glossary_id)

    def read(self, glossary_id: str) -> tuple[Stored, Dictionaries]:
        with self._transaction():
            return self._stored(glossary_id), self._dictionaries(glossary_id)

    def create(self, name: str, dictionaries: Dictionaries) -> Stored:
        glossary_id, limit = str(uuid.uuid4()), self._limits.glossaries
        # DeepL's clients need the fraction and the zone.
        created = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        with self._transaction("IMMEDIATE"):
            if self._db.execute("SELECT count(*) FROM glossaries").fetchone()[0] >= limit:
                raise Refusal(413, f"the limit of {limit:,} glossaries is reached; delete one")
            self._db.execute("INSERT INTO glossaries VALUES (?, '', ?, 0)", (glossary_id, created))
            return self._write(glossary_id, name, dictionaries)

    def change(
        self,
        glossary_id: str,
        edit: Callable[[Dictionaries], Dictionaries],
        name: str | None = None,
        revision: int | None = None,
    ) -> Stored:
        """With `revision`, refuse if the glossary has changed since the client read it."""
        with self._transaction("IMMEDIATE"):
            old = self._stored(glossary_id)
            if revision not in (None, old.revision):
                raise Refusal(409, "the glossary was changed elsewhere; open it again")
            name = old.name if name is None else name
            return self._write(glossary_id, name, edit(self._dictionaries(glossary_id)))

    def delete(self, glossary_id: str) -> None:
        with self._transaction("IMMEDIATE"):
            self._stored(glossary_id)
            self._db.execute("DELETE FROM glossaries WHERE id = ?", (glossary_id,))

    @contextmanager
    def _transaction(self, kind: str = "DEFERRED") -> Iterator[None]:
        try:
            with self._lock, self._db:
                self._db.execute(f"BEGIN {kind}")
                yield
        except sqlite3.Error as error:
            raise Refusal(500, f"the glossaries' database failed: {error}") from None

    def _stored(self, glossary_id: str) -> Stored:
        query = "SELECT name, created, revision FROM glossaries WHERE id = ?"
        if not (row := self._db.execute(query, (glossary_id,)).fetchone()):
            raise Refusal(404, f"no glossary has the id {glossary_id[:40]!r}")
        name, created, revision = row
        return Stored(glossary_id, name, created, revision, dict(self._each(glossary_id, "size")))

    def _dictionaries(self, glossary_id: str) -> Dictionaries:
        return {pair: json.loads(text) for pair, text in self._each(glossary_id, "entries")}

    def _each(self, glossary_id: str, column: str) -> list[tuple[Pair, Any]]:
        query = f"SELECT source, target, {column} FROM dictionaries WHERE glossary = ?"
        rows = self._db.execute(f"{query} ORDER BY rowid", (glossary_id,))
        return [(Pair(source, target), value) for source, target, value in rows]

    def _write(self, glossary_id: str, name: str, dictionaries: Dictionaries) -> Stored:
        if not name.strip() or len(checked_text(name, "name")) > _LONGEST_NAME:
            raise KdmtError(f"name: must have from 1 to {_LONGEST_NAME} characters")
        update = "UPDATE glossaries SET name = ?, revision = revision + 1 WHERE id = ?"
        self._db.execute(update, (name, glossary_id))
        self._db.execute("DELETE FROM dictionaries WHERE glossary = ?", (glossary_id,))
        for pair, entries in dictionaries.items():
            if len(entries) > (limit := self._limits.glossary_terms):
                raise Refusal(413, f"{pair}: more than the limit of {limit:,} terms")
            text = json.dumps(entries, ensure_ascii=False)
            row = (glossary_id, pair.source, pair.target, len(entries), text)
            self._db.execute("INSERT INTO dictionaries VALUES (?, ?, ?, ?, ?)", row)
        return self._stored(glossary_id)
