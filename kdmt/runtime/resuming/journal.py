"""The sentences that a job has finished, kept beside its output until the job is done.

A result is found by the digest of its whole request: the text, its terms and its memory match. So a
job resumes by starting again, and even a pipe's sentences cannot be mistaken for each other.
"""

import logging
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from kdmt.errors import KdmtError
from kdmt.runtime.interfaces import DocumentTranslator, Done, Runner, SentenceRequest
from kdmt.runtime.packing import pack
from kdmt.runtime.resuming.stamps import digest, job_stamp

FORMAT = 1
_NAME_LENGTH = 50  # characters of the output's name; file systems allow 255 bytes

_log = logging.getLogger(__name__)
_unpack = msgspec.msgpack.Decoder(Done).decode


class Journal:
    def __init__(self, path: Path, stamp: bytes) -> None:
        self.path, self._is_kept = path, False
        try:
            self._open(stamp)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise
            _log.info("%s: damaged; starting from the beginning", path)
            self._delete()
            self._open(stamp)

    def run(
        self, runner: Runner, requests: Sequence[SentenceRequest]
    ) -> Iterator[tuple[int, Done]]:
        """Run the requests that have no result yet, and keep each result as it comes."""
        missing = []
        for index, key in enumerate(map(digest, requests)):
            if done := self._find(key):
                yield index, done
            else:
                missing.append((index, key))
        for at, done in runner([requests[index] for index, _ in missing]) if missing else ():
            index, key = missing[at]
            self._ask("INSERT OR REPLACE INTO done VALUES (?, ?)", key, pack(done))
            self._is_empty = False
            yield index, done

    def keep(self) -> None:
        """The job is not done, so closing must leave its results for the next run."""
        self._is_kept = True

    def close(self) -> None:
        with closing(self._db):
            if self._is_empty or not self._is_kept:
                self._delete()
            else:
                _log.info("run it again to resume; what is done is kept in %s", self.path)

    def _open(self, stamp: bytes) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite gives its log the mode of the database.
        with suppress(FileExistsError):
            os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        self.path.chmod(0o600)
        self._db = sqlite3.connect(self.path, timeout=0, isolation_level=None)
        try:
            self._prepare(stamp)
        except sqlite3.Error:
            self._db.close()
            raise

    def _prepare(self, stamp: bytes) -> None:
        # The lock keeps a second run out, and lets the log work on network file systems.
        self._db.executescript(
            """PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE;
            CREATE TABLE IF NOT EXISTS job (format, stamp);"""
        )
        job = self._db.execute("SELECT * FROM job").fetchall()
        if job != [(FORMAT, stamp)]:
            if job:
                _log.info("the files, model, settings or kdmt have changed; starting again")
            self._db.execute("DROP TABLE IF EXISTS done")
            self._db.execute("CREATE TABLE done (key BLOB PRIMARY KEY, result BLOB)")
            self._db.execute("DELETE FROM job")
            self._db.execute("INSERT INTO job VALUES (?, ?)", (FORMAT, stamp))
        self._db.execute("COMMIT")
        [count] = self._db.execute("SELECT count(*) FROM done").fetchone()
        self._is_empty = not count
        if count:
            _log.info("resuming; sentences already translated: %d", count)

    def _find(self, key: bytes) -> Done | None:
        row = self._ask("SELECT result FROM done WHERE key = ?", key)
        try:
            return _unpack(row[0]) if row else None
        except msgspec.DecodeError:
            return None

    def _ask(self, query: str, *values: bytes) -> tuple[bytes] | None:
        try:
            return self._db.execute(query, values).fetchone()
        except sqlite3.Error as error:
            advice = "; delete it" * (error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT)
            raise KdmtError(f"{self.path}: {error}{advice}") from None

    def _delete(self) -> None:
        if os.name == "nt":  # elsewhere the lock is held until the files are gone
            self._db.close()
        for path in (Path(f"{self.path}-wal"), self.path):
            path.unlink(missing_ok=True)


def journal_path(output: Path) -> Path:
    name = output.name
    if len(name) > _NAME_LENGTH:
        name = name[: _NAME_LENGTH - 8] + digest(os.fsencode(name)).hex()[:8]
    return output.with_name(f".{name}.kdmt-resume")


@contextmanager
def resuming(
    translator: DocumentTranslator,
    output: Path | None,
    inputs: Iterable[Path],
    optional: bool = False,
) -> Iterator[Journal | None]:
    """The journal of a job, which is kept only if the block raises or calls its `keep`.

    There is none without `output`, or if it is `optional` and cannot be had: a file that the shell
    opened may be shared with other runs, or be in a folder that is closed to us.
    """
    journal = None
    if output:
        try:
            journal = _opened(output, job_stamp(translator, inputs))
        except KdmtError:
            if not optional:
                raise
    if not journal:
        yield None
        return
    with closing(journal):
        try:
            yield journal
        except BaseException:
            journal.keep()
            raise


def _opened(output: Path, stamp: bytes) -> Journal:
    path = journal_path(output.resolve())
    try:
        return Journal(path, stamp)
    except OSError as error:
        raise KdmtError(f"{path}: cannot write: {error.strerror}") from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise KdmtError(f"{output}: another run of kdmt is writing it") from None
        raise KdmtError(f"{path}: cannot write: {error}") from None
