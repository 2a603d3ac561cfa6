"""Jobs and their corrections, on the disk."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection
from typing import Any, Literal

from kdmt.languages.style.guide import Address
from kdmt.review.rows import Row
from kdmt.review.runs import Runs
from kdmt.server.database import Database, timestamp
from kdmt.server.faults import Refusal
from kdmt.server.limits import Limits
from kdmt.server.pairs import Pair
from kdmt.server.work import memory

_JOBS = (
    "SELECT id, name, title, source, target, glossaries, error, warnings, segments,"
    " (SELECT count(*) FROM corrections WHERE job = id AND confirmed), formality FROM jobs"
)
_UNFINISHED = "error IS NULL AND segments = 0"


@dataclass(frozen=True, slots=True)
class Job:
    id: str  # unguessable, since it is all that opening a job takes
    name: str
    title: str  # of a typed text
    pair: Pair
    glossaries: Sequence[str]
    error: str | None
    warnings: Sequence[str]
    segments: int  # 0 until it is translated
    confirmed: int
    formality: Address | None


@dataclass(frozen=True, slots=True)
class Saved:
    """A correction. It holds only for as long as its segment has this source."""

    source: str
    runs: Runs
    confirmed: bool


class JobStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        owner: str,
        name: str,
        title: str,
        upload: bytes,
        pair: Pair,
        glossaries: Sequence[str],
        limits: Limits,
        formality: Address | None = None,
    ) -> Job:
        job_id, digest = secrets.token_hex(16), _digest(owner)
        row = (job_id, digest, name, title, pair.source, pair.target, json.dumps(glossaries))
        with self._database.transaction(writes=True) as db:
            if _count(db, _UNFINISHED) >= (limit := limits.documents):
                raise Refusal(429, f"{limit} jobs are in the queue, which is the limit")
            if _count(db, "owner = ?", digest) >= (limit := limits.jobs):
                raise Refusal(413, f"the limit of {limit:,} stored jobs is reached; delete some")
            columns = "id, owner, name, title, source, target, glossaries, opened, formality"
            db.execute(
                f"INSERT INTO jobs ({columns}) VALUES (?,?,?,?,?,?,?,?,?)",
                (*row, timestamp(), formality),
            )
            db.execute("INSERT INTO files VALUES (?, 'upload', ?)", (job_id, upload))
            return _get(db, job_id)

    def get(self, job_id: str) -> Job:
        with self._database.transaction() as db:
            return _get(db, job_id)

    def owned_by(self, owner: str) -> list[Job]:
        return self._where("owner = ? ORDER BY rowid DESC", _digest(owner))

    def unfinished(self) -> list[Job]:
        return self._where(f"{_UNFINISHED} ORDER BY rowid")

    def unopened_for(self, days: float) -> list[Job]:
        return self._where("opened < ?", timestamp(datetime.now(UTC) - timedelta(days)))

    def file(self, job_id: str, kind: Literal["upload", "draft"]) -> bytes:
        with self._database.transaction() as db:
            _get(db, job_id)
            query = "SELECT data FROM files WHERE job = ? AND kind = ?"
            return bytes(db.execute(query, (job_id, kind)).fetchone()[0])

    def count_start(self, job_id: str, step: int = 1) -> int:
        """How often its translation has begun without coming to any end."""
        with self._database.transaction(writes=True) as db:
            _get(db, job_id)
            db.execute("UPDATE jobs SET starts = starts + ? WHERE id = ?", (step, job_id))
            return int(db.execute("SELECT starts FROM jobs WHERE id = ?", (job_id,)).fetchone()[0])

    def finish(self, job_id: str, draft: bytes, segments: int, warnings: Sequence[str]) -> None:
        with self._database.transaction(writes=True) as db:
            _set(db, job_id, segments=segments, warnings=json.dumps(warnings), starts=0)
            db.execute("INSERT OR REPLACE INTO files VALUES (?, 'draft', ?)", (job_id, draft))

    def fail(self, job_id: str, error: str) -> None:
        self._change(job_id, error=error)

    def start_again(self, job_id: str) -> None:
        self._change(job_id, segments=0)

    def touch(self, job_id: str) -> None:
        self._change(job_id, opened=timestamp())

    def use_glossaries(self, job_id: str, glossaries: Sequence[str]) -> None:
        self._change(job_id, glossaries=json.dumps(glossaries))

    def corrections(self, job_id: str, segment: str | None = None) -> dict[str, Saved]:
        query = "SELECT segment, source, runs, confirmed FROM corrections WHERE job = ?"
        with self._database.transaction() as db:
            if segment:
                found = db.execute(f"{query} AND segment = ?", (job_id, segment)).fetchall()
            else:
                found = db.execute(query, (job_id,)).fetchall()
        return {name: Saved(src, json.loads(runs), bool(done)) for name, src, runs, done in found}

    def correct(self, job: Job, row: Row, saved: Saved, remember: bool, context: str) -> None:
        values = (job.id, row.id, saved.source, json.dumps(saved.runs), saved.confirmed)
        with self._database.transaction(writes=True) as db:
            _set(db, job.id, opened=timestamp())
            db.execute("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?, ?, ?)", values)
            memory.forget(db, job.id, row.id)
            if remember:
                memory.remember(db, job.pair, job.id, row, context)

    def delete(self, job_id: str, forget: bool) -> None:
        with self._database.transaction(writes=True) as db:
            _get(db, job_id)
            db.execute("DELETE FROM jobs WHERE id = ?", (job_id,))
            if forget:
                memory.forget(db, job_id)

    def _where(self, condition: str, *values: object) -> list[Job]:
        with self._database.transaction() as db:
            return list(map(_job, db.execute(f"{_JOBS} WHERE {condition}", values)))

    def _change(self, job_id: str, **values: object) -> None:
        with self._database.transaction(writes=True) as db:
            _set(db, job_id, **values)


def _digest(owner: str) -> str:
    return hashlib.sha256(owner.encode()).hexdigest()


def _count(db: Connection, condition: str, *values: object) -> int:
    return int(db.execute(f"SELECT count(*) FROM jobs WHERE {condition}", values).fetchone()[0])


def _set(db: Connection, job_id: str, **values: object) -> None:
    settings = ", ".join(f"{name} = ?" for name in values)
    if not db.execute(
        f"UPDATE jobs SET {settings} WHERE id = ?", (*values.values(), job_id)
    ).rowcount:
        raise _absent()


def _get(db: Connection, job_id: str) -> Job:
    if not (row := db.execute(f"{_JOBS} WHERE id = ?", (job_id,)).fetchone()):
        raise _absent()
    return _job(row)


def _absent() -> Refusal:
    return Refusal(404, "this job was deleted, or has expired")


def _job(row: Sequence[Any]) -> Job:
    job_id, name, title, source, target, glossaries, error, warnings, *rest = row
    pair = Pair(source, target)
    return Job(
        job_id, name, title, pair, json.loads(glossaries), error, json.loads(warnings), *rest
    )
