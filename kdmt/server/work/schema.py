"""The tables of `work.sqlite`. A correction and its place in the memory change together."""

from pathlib import Path

from kdmt.server.database import Database

_OF_JOB = "job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE"
_FORMATS = (
    (
        "CREATE TABLE jobs (id TEXT PRIMARY KEY, owner TEXT, name TEXT, title TEXT, source TEXT,"
        " target TEXT, glossaries TEXT, opened TEXT, starts INTEGER DEFAULT 0, error TEXT,"
        " warnings TEXT DEFAULT '[]', segments INTEGER DEFAULT 0)",
        "CREATE INDEX jobs_by_owner ON jobs (owner)",
        # Apart, since SQLite writes a whole row again when a part of it changes.
        f"CREATE TABLE files ({_OF_JOB}, kind TEXT, data BLOB, PRIMARY KEY (job, kind))",
        f"CREATE TABLE corrections ({_OF_JOB}, segment TEXT, source TEXT, runs TEXT,"
        " confirmed INTEGER, PRIMARY KEY (job, segment))",
        # It outlives the job. Numbers are never used again, so they tell what has changed.
        "CREATE TABLE memory (id INTEGER PRIMARY KEY AUTOINCREMENT, pair TEXT, job TEXT,"
        " segment TEXT, source TEXT, target TEXT, codes TEXT, context TEXT, UNIQUE (job, segment))",
        "CREATE INDEX memory_by_pair ON memory (pair, id)",
    ),
    ("ALTER TABLE jobs ADD COLUMN formality TEXT",),
)


def open_work(folder: Path) -> Database:
    return Database(folder / "work.sqlite", _FORMATS)
