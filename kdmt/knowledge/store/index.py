"""The graph's store: an SQLite database, in memory for a small base and on disk for a large one."""

import json
import sqlite3
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept, LinkKind, from_record, to_record
from kdmt.knowledge.store.keyfilter import KeyFilter
from kdmt.knowledge.store.keys import key_kinds, term_keys
from kdmt.languages import get_language
from kdmt.languages.tags import base_language
from kdmt.notices import Notice

VERSION = 1

_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA user_version = {VERSION};
CREATE TABLE concepts (number INTEGER PRIMARY KEY, id TEXT, origin INTEGER, record TEXT);
CREATE TABLE keys (language TEXT, key TEXT, concepts TEXT,
                   PRIMARY KEY (language, key)) WITHOUT ROWID;
CREATE TABLE links (source TEXT, kind TEXT, target TEXT);
CREATE TABLE languages (language TEXT, lower_case INTEGER, filter BLOB);
CREATE TABLE coverage (languages TEXT, keep INTEGER);
CREATE TABLE notices (record TEXT);
"""
_INDEXES = """
CREATE UNIQUE INDEX concept_ids ON concepts (id);
CREATE INDEX link_sources ON links (source);
CREATE INDEX link_targets ON links (target);
"""


class TermIndex:
    def __init__(self, connection: sqlite3.Connection, name: str = "the term index") -> None:
        self._connection, self._name = connection, name
        self._lock = threading.Lock()
        # Each set of languages that some concept has, and whether it is a do-not-translate one.
        self.coverage = [
            (tuple(languages.split()), bool(keep))
            for languages, keep in self._query("SELECT languages, keep FROM coverage")
        ]
        self.links_of = lru_cache(maxsize=1 << 14)(self._links_of)

    @classmethod
    def build(cls, concepts: Sequence[Concept], notices: Sequence[Notice] = ()) -> "TermIndex":
        """Index concepts that have distinct ids, in memory."""
        connection = sqlite3.connect(":memory:", check_same_thread=False)
        connection.executescript(_SCHEMA)
        _store_concepts(connection, concepts)
        _store_keys(connection, concepts)
        connection.execute("INSERT INTO notices VALUES (?)", [json.dumps(notices)])
        connection.executescript(_INDEXES)
        return cls(connection)

    @classmethod
    def open(cls, path: Path) -> "TermIndex":
        try:
            address = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
            connection = sqlite3.connect(address, uri=True, check_same_thread=False)
            connection.execute(f"PRAGMA mmap_size = {1 << 30}")
        except sqlite3.Error as error:
            raise KdmtError(f"{path}: cannot open: {error}") from None
        return cls(connection, str(path))

    def save(self, path: Path) -> None:
        copy = sqlite3.connect(path)
        try:
            self._connection.backup(copy)
        except sqlite3.Error as error:
            raise KdmtError(f"{path}: cannot write: {error}") from None
        finally:
            copy.close()

    def __len__(self) -> int:
        return self._query("SELECT coalesce(max(number) + 1, 0) FROM concepts")[0][0]

    def __iter__(self) -> Iterator[Concept]:
        for start in range(0, len(self), 1000):
            yield from self._concepts("number BETWEEN ? AND ?", start, start + 999)

    def sample(self, origin: int, size: int) -> list[Concept]:
        """So many concepts of one term base, evenly spread. None of a smaller one."""
        rows = self._query("SELECT number FROM concepts WHERE origin = ?", origin)
        numbers = (
            [rows[at * len(rows) // size][0] for at in range(size)] if len(rows) >= size else []
        )
        return self._concepts("number IN (SELECT value FROM json_each(?))", str(numbers))

    @property
    def notices(self) -> list[Notice]:
        """What was assumed about the files, or left out of them."""
        return [Notice(*one) for one in json.loads(self._query("SELECT * FROM notices")[0][0])]

    def concept(self, concept_id: str) -> Concept | None:
        return next(iter(self._concepts("id = ?", concept_id)), None)

    def key_filter(self, language: str) -> KeyFilter:
        rows = self._query("SELECT filter FROM languages WHERE language = ?", language)
        return KeyFilter(rows[0][0]) if rows else KeyFilter.build({})

    def concepts_with(self, language: str, key: str) -> list[Concept]:
        """The concepts that have a term with this key, in the order of their files."""
        key = key.encode("utf-8", "replace").decode()  # SQLite refuses half a surrogate pair
        numbers = "SELECT value FROM keys, json_each(concepts) WHERE language = ? AND keys.key = ?"
        return self._concepts(f"number IN ({numbers})", language, key)

    def mostly_lower_case(self, language: str) -> bool:
        return bool(
            self._query("SELECT 1 FROM languages WHERE language = ? AND lower_case", language)
        )

    def _links_of(self, concept_id: str) -> list[tuple[str, LinkKind, str]]:
        """Links from and to a concept, as source, kind and target."""
        sql = "SELECT * FROM links WHERE source = ? OR target = ? ORDER BY rowid"
        return self._query(sql, concept_id, concept_id)

    def _concepts(self, condition: str, *values: object) -> list[Concept]:
        sql = f"SELECT record, origin FROM concepts WHERE {condition} ORDER BY number"
        return [
            from_record(json.loads(record), origin) for record, origin in self._query(sql, *values)
        ]

    def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise KdmtError(f"{self._name}: damaged ({error}); delete it to rebuild it") from None


def _store_concepts(connection: sqlite3.Connection, concepts: Sequence[Concept]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    connection.executemany(
        "INSERT INTO concepts VALUES (?, ?, ?, ?)",
        (
            (n, concept.id, concept.origin, encode(to_record(concept)))
            for n, concept in enumerate(concepts)
        ),
    )
    ids = {concept.id for concept in concepts}
    connection.executemany(
        "INSERT INTO links VALUES (?, ?, ?)",
        (
            (c.id, link.kind, link.target)
            for c in concepts
            for link in c.links
            if link.target in ids
        ),
    )
    coverage = {(frozenset(term.language for term in c.terms), c.keep) for c in concepts}
    connection.executemany(
        "INSERT INTO coverage VALUES (?, ?)",
        sorted((" ".join(sorted(languages)), keep) for languages, keep in coverage),
    )


def _store_keys(connection: sqlite3.Connection, concepts: Sequence[Concept]) -> None:
    owners: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    lower_case_lead: Counter[str] = Counter()
    for number, concept in enumerate(concepts):
        for term in concept.terms:
            language = base_language(term.language)
            lower_case_lead[language] += 1 if term.text[0].islower() else -term.text.istitle()
            rules = get_language(language)
            plural = term_keys(term.plural, rules) if term.plural else ()
            for key in dict.fromkeys((*term_keys(term.text, rules), *plural)):
                owners[language][key].append(number)
    for language, numbers in sorted(owners.items()):
        connection.executemany(
            "INSERT INTO keys VALUES (?, ?, ?)",
            ((language, key, str(numbers[key])) for key in sorted(numbers)),
        )
        connection.execute(
            "INSERT INTO languages VALUES (?, ?, ?)",
            (language, lower_case_lead[language] > 0, KeyFilter.build(key_kinds(numbers)).data),
        )
