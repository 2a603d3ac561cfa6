"""Reading users' files, and writing results so that nothing is lost."""

import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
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


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Turn bytes into text: UTF-8 unless told otherwise, never a guess."""
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise KdmtError(f"unknown encoding {encoding!r}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise not_text(name, line, error.encoding) from None
    if "\0" in text:
        raise not_text(name, text.count("\n", 0, text.index("\0")) + 1, None)
    return text.removeprefix("\ufeff")


def not_text(name: str, line: int, encoding: str | None) -> KdmtError:
    """The error for bytes that `encoding` cannot read, or without one for a NUL character."""
    cause = f"not valid {encoding}" if encoding else "a NUL character, so not text in this encoding"
    return KdmtError(f"{name}, line {line}: {cause}; save it as UTF-8 or pass --encoding")


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_bytes(path), str(path), encoding)


def identity(path: Path) -> tuple[int, int] | None:
    """Equal for all names of one file; None if there is no such file."""
    return (path.stat().st_dev, path.stat().st_ino) if path.exists() else None


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, an output that is an input or cannot be written."""
    if path.is_dir():
        raise KdmtError(f"{path}: is a folder; name a file to write")
    if path.exists() and identity(path) in map(identity, inputs):
        raise KdmtError(f"{path}: is also an input; choose another output")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(path if path.exists() else folder, os.W_OK):
        raise KdmtError(f"{path}: cannot write there")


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


def write_bytes(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        path.write_bytes(data)
        return
    with replacing(path) as scratch:
        scratch.write_bytes(data)
