"""The sentences that users have confirmed, as a memory that lies over those of `--memory`."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

import msgspec

from kdmt.documents.codes import Code, Tagged, TaggedPair
from kdmt.errors import KdmtError
from kdmt.memory import Match, Memory
from kdmt.memory.neighbours import Neighbours
from kdmt.memory.tmx_file import TmxFile
from kdmt.review.rows import Row
from kdmt.review.runs import Runs, as_runs
from kdmt.server.database import Database
from kdmt.server.pairs import Pair
from kdmt.text.spans import Span
from kdmt.translator import Translator

_LISTED = 50
# The latest sentences have a small index of their own, so a confirmation does not cost a large one.
_RECENT = 1000
_Stamp = tuple[int, int | None]  # how many sentences, and the last one's number


@dataclass(frozen=True, slots=True)
class Remembered:
    id: int
    source_runs: Runs
    target_runs: Runs


def remember(db: Connection, pair: Pair, job: str, row: Row, context: str) -> None:
    codes = msgspec.json.encode([row.source.codes, row.target.codes]).decode()
    values = (str(pair), job, row.id, row.source.text, row.target.text, codes, context)
    db.execute("INSERT INTO memory VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)


def forget(db: Connection, job: str, segment: str | None = None) -> None:
    if segment:
        db.execute("DELETE FROM memory WHERE job = ? AND segment = ?", (job, segment))
    else:
        db.execute("DELETE FROM memory WHERE job = ?", (job,))


class StoredMemory:
    """Of two translations of one sentence, the one confirmed last is reused."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._indexed: dict[tuple[Pair, str], tuple[_Stamp, Memory]] = {}

    def added_to(self, translator: Translator) -> Translator:
        pair = Pair(translator.glossary.source, translator.glossary.target)
        with self._lock:
            with self._database.transaction() as db:
                (last,) = db.execute(
                    "SELECT max(id) FROM memory WHERE pair = ?", [str(pair)]
                ).fetchone()
            edge = (last or 0) // _RECENT * _RECENT
            own = [one for side in (">=", "<") if (one := self._index(pair, side, edge))]
        if not own:
            return translator
        return translator.using(memory=_Layered([*own, *filter(None, [translator.memory])]))

    def search(self, pair: Pair, text: str) -> tuple[int, list[Remembered]]:
        """The memory's size, and the latest sentences that hold a text on either side."""
        query = "SELECT id, source, target, codes FROM memory WHERE pair = ? ORDER BY id DESC"
        with self._database.transaction() as db:
            rows = db.execute(query, [str(pair)]).fetchall()
        wanted = text.strip().casefold()
        found = [row for row in rows if wanted in f"{row[1]}\n{row[2]}".casefold()]
        return len(rows), [
            Remembered(n, *map(as_runs, _tagged(*row))) for n, *row in found[:_LISTED]
        ]

    def tmx(self, pair: Pair) -> bytes:
        file = TmxFile(None, pair.source, pair.target, None)
        file.add_pairs(self._entries(pair, ">=", 0))
        if not (data := file.changed_bytes()):
            raise KdmtError(f"the memory has no sentence from {pair}")
        return data

    def delete(self, number: int) -> None:
        with self._database.transaction(writes=True) as db:
            db.execute("DELETE FROM memory WHERE id = ?", [number])

    def clear(self, pair: Pair) -> None:
        with self._database.transaction(writes=True) as db:
            db.execute("DELETE FROM memory WHERE pair = ?", [str(pair)])

    def _index(self, pair: Pair, side: str, edge: int) -> Memory | None:
        """Of the sentences whose numbers are on one side of `edge`."""
        query = f"SELECT count(*), max(id) FROM memory WHERE pair = ? AND id {side} ?"
        with self._database.transaction() as db:
            stamp = db.execute(query, (str(pair), edge)).fetchone()
        if not stamp[0]:
            self._indexed.pop((pair, side), None)
            return None
        if (pair, side) not in self._indexed or self._indexed[pair, side][0] != stamp:
            entries = self._entries(pair, side, edge)
            units = ((own[0].text, own[1].text, context, own) for own, context in entries)
            memory = Memory.from_units(units, source=pair.source, target=pair.target)
            self._indexed[pair, side] = stamp, memory
        return self._indexed[pair, side][1]

    def _entries(self, pair: Pair, side: str, edge: int) -> list[tuple[TaggedPair, str]]:
        query = f"SELECT source, target, codes, context FROM memory WHERE pair = ? AND id {side} ?"
        with self._database.transaction() as db:
            rows = db.execute(f"{query} ORDER BY id", (str(pair), edge)).fetchall()
        return [(_tagged(*row), context) for *row, context in rows]


def _tagged(source: str, target: str, codes: str) -> TaggedPair:
    ours, theirs = msgspec.json.decode(codes, type=list[tuple[Code, ...]])
    return Tagged(source, ours), Tagged(target, theirs)


class _Layered(Memory):
    """The best match of any layer, and of equal ones the upper."""

    def __init__(self, layers: Sequence[Memory]) -> None:
        self._layers, self.returned = layers, layers[-1].returned

    def with_codes(self, source: Tagged, context: str = "") -> Tagged | None:
        layer = next((one for one in self._layers if one.exact(source.text, context)), None)
        return layer.with_codes(source, context) if layer else None

    def exact(self, text: str, context: str = "") -> Match | None:
        return next(filter(None, (layer.exact(text, context) for layer in self._layers)), None)

    def find(self, text: str, entities: Iterable[Span] = (), context: str = "") -> Match | None:
        if match := self.exact(text, context):
            return match
        spans = list(entities)
        found = filter(None, (layer.find(text, spans, context) for layer in self._layers))
        if not (best := max(found, key=lambda match: match.score, default=None)):
            return None
        return replace(best, target=(self.exact(best.source, context) or best).target)

    def neighbours(self, text: str) -> Neighbours:
        return Neighbours.merged([layer.neighbours(text) for layer in self._layers])

    def concordance(self, phrase: str) -> list[str]:
        return [use for layer in self._layers for use in layer.concordance(phrase)]
