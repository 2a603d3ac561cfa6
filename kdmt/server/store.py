"""The glossaries that clients make, in SQLite. Each change is one transaction."""

import json
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept, from_record, to_record
from kdmt.knowledge.formats.fields import checked_text, term_text
from kdmt.knowledge.merge import merge
from kdmt.server.database import Database, timestamp
from kdmt.server.faults import Refusal
from kdmt.server.limits import Limits
from kdmt.server.pairs import Pair, language
from kdmt.server.term_details import Entries, fitted

_LONGEST_NAME = 1024
_FORMATS = (
    (
        "CREATE TABLE glossaries (id TEXT PRIMARY KEY, name TEXT, created TEXT, revision INTEGER)",
        "CREATE TABLE dictionaries (glossary TEXT REFERENCES glossaries ON DELETE CASCADE,"
        " source TEXT, target TEXT, size INTEGER, entries TEXT,"
        " PRIMARY KEY (glossary, source, target))",
    ),
    ("ALTER TABLE dictionaries ADD COLUMN details TEXT NOT NULL DEFAULT '[]'",),
)

Dictionaries = dict[Pair, Entries]  # by base languages
Details = dict[Pair, list[Concept]]


@dataclass(frozen=True, slots=True)
class Additions:
    """What a client says about a dictionary, besides its entries."""

    concepts: Sequence[Concept] = ()  # of imported files, which override what is stored
    forbidden: Entries | None = None  # None leaves them as they are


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
    return entries


def one_for_each_pair(dictionaries: Iterable[tuple[Pair, Entries]]) -> Dictionaries:
    found: Dictionaries = {}
    for pair, entries in dictionaries:
        if found.setdefault(pair, entries) is not entries:
            raise KdmtError(f"dictionaries: there are two from {pair}")
    return found


class Store:
    def __init__(self, folder: Path, limits: Limits) -> None:
        self._database, self._limits = Database(folder / "glossaries.sqlite", _FORMATS), limits

    def close(self) -> None:
        self._database.close()

    def all(self) -> list[Stored]:
        with self._database.transaction() as db:
            ids = db.execute("SELECT id FROM glossaries ORDER BY rowid").fetchall()
            return [_stored(db, one) for (one,) in ids]

    def get(self, glossary_id: str) -> Stored:
        with self._database.transaction() as db:
            return _stored(db, glossary_id)

    def read(self, glossary_id: str) -> tuple[Stored, Dictionaries]:
        with self._database.transaction() as db:
            return _stored(db, glossary_id), _dictionaries(db, glossary_id)

    def read_whole(self, glossary_id: str) -> tuple[Stored, Dictionaries, Details]:
        with self._database.transaction() as db:
            stored = _stored(db, glossary_id)
            return stored, _dictionaries(db, glossary_id), _details(db, glossary_id)

    def create(
        self,
        name: str,
        dictionaries: Dictionaries,
        additions: Mapping[Pair, Additions] | None = None,
    ) -> Stored:
        glossary_id, limit = str(uuid.uuid4()), self._limits.glossaries
        with self._database.transaction(writes=True) as db:
            if db.execute("SELECT count(*) FROM glossaries").fetchone()[0] >= limit:
                raise Refusal(413, f"the limit of {limit:,} glossaries is reached; delete one")
            db.execute("INSERT INTO glossaries VALUES (?, '', ?, 0)", (glossary_id, timestamp()))
            return self._write(db, glossary_id, name, dictionaries, additions or {})

    def change(
        self,
        glossary_id: str,
        edit: Callable[[Dictionaries], Dictionaries],
        name: str | None = None,
        revision: int | None = None,
        additions: Mapping[Pair, Additions] | None = None,
    ) -> Stored:
        """With `revision`, refuse if the glossary has changed since the client read it."""
        with self._database.transaction(writes=True) as db:
            old = _stored(db, glossary_id)
            if revision not in (None, old.revision):
                raise Refusal(409, "the glossary was changed elsewhere; open it again")
            name, new = old.name if name is None else name, edit(_dictionaries(db, glossary_id))
            return self._write(db, glossary_id, name, new, additions or {})

    def delete(self, glossary_id: str) -> None:
        with self._database.transaction(writes=True) as db:
            _stored(db, glossary_id)
            db.execute("DELETE FROM glossaries WHERE id = ?", (glossary_id,))

    def _write(
        self,
        db: Connection,
        glossary_id: str,
        name: str,
        dictionaries: Dictionaries,
        additions: Mapping[Pair, Additions],
    ) -> Stored:
        if not name.strip() or len(checked_text(name, "name")) > _LONGEST_NAME:
            raise KdmtError(f"name: must have from 1 to {_LONGEST_NAME} characters")
        old = _details(db, glossary_id)
        update = "UPDATE glossaries SET name = ?, revision = revision + 1 WHERE id = ?"
        db.execute(update, (name, glossary_id))
        db.execute("DELETE FROM dictionaries WHERE glossary = ?", (glossary_id,))
        for pair, entries in dictionaries.items():
            if len(entries) > (limit := self._limits.glossary_terms):
                raise Refusal(413, f"{pair}: more than the limit of {limit:,} terms")
            added = additions.get(pair, Additions())
            concepts = merge([old.get(pair, []), added.concepts])
            details = list(map(to_record, fitted(concepts, entries, added.forbidden, pair)))
            texts = (json.dumps(one, ensure_ascii=False) for one in (entries, details))
            row = (glossary_id, pair.source, pair.target, len(entries), *texts)
            db.execute("INSERT INTO dictionaries VALUES (?, ?, ?, ?, ?, ?)", row)
        return _stored(db, glossary_id)


def _stored(db: Connection, glossary_id: str) -> Stored:
    query = "SELECT name, created, revision FROM glossaries WHERE id = ?"
    if not (row := db.execute(query, (glossary_id,)).fetchone()):
        raise Refusal(404, f"no glossary has the id {glossary_id[:40]!r}")
    name, created, revision = row
    return Stored(glossary_id, name, created, revision, dict(_each(db, glossary_id, "size")))


def _dictionaries(db: Connection, glossary_id: str) -> Dictionaries:
    return {pair: json.loads(text) for pair, text in _each(db, glossary_id, "entries")}


def _details(db: Connection, glossary_id: str) -> Details:
    texts = _each(db, glossary_id, "details")
    return {pair: list(map(from_record, json.loads(text))) for pair, text in texts}


def _each(db: Connection, glossary_id: str, column: str) -> list[tuple[Pair, Any]]:
    query = f"SELECT source, target, {column} FROM dictionaries WHERE glossary = ? ORDER BY rowid"
    return [(Pair(one, other), value) for one, other, value in db.execute(query, (glossary_id,))]
