"""Reading a file within a limit, replacing one in a single step, and the cache's folder."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from kdmt.errors import KdmtError

MAX_FILE_BYTES = 1 << 30
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def cache_dir() -> Path:
    """Where kdmt keeps what it can rebuild: quantised weights, kernels, term indexes."""
    return Path(os.environ.get("KDMT_CACHE") or platformdirs.user_cache_dir("kdmt"))


@contextmanager
def building(path: Path) -> Iterator[None]:
    """Hold a cache file's lock, so that two first runs do not both build it."""
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            yield
    except OSError as error:
        advice = "set KDMT_CACHE to a writable folder"
        raise KdmtError(f"{path.parent}: cannot write: {error.strerror}; {advice}") from None


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise KdmtError(f"{path}: larger than the limit of {limit >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise KdmtError(f"{path}: cannot read: {error.strerror}") from None


def identity(path: Path) -> tuple[int, int] | None:
    """Equal for all names of one file; None if there is no such file."""
    return (path.stat().st_dev, path.stat().st_ino) if path.exists() else None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` in one step if the block succeeds."""
    final = path.resolve()
    scratch = final.with_name(f".{secrets.token_hex(6)}{final.suffix}")
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            if final.exists():
                shutil.copymode(final, scratch)
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            scratch.replace(final)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise KdmtError(f"{path}: cannot write: {error.strerror}") from None
