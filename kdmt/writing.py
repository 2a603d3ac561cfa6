"""Writing results so that no work is lost: only kdmt's own, unchanged outputs are replaced.

Each output leaves a receipt in the cache. It is an empty file, named by one digest of the output's
path and content. So it holds no text, and processes need no lock to share the receipts.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.files import cache_dir, identity, replacing


def is_device(path: Path) -> bool:
    """A device or a pipe, which has no folder of its own and is written to, not replaced."""
    return path.exists() and not path.is_file()


def check_output(path: Path, inputs: Iterable[Path] = (), force: bool = False) -> None:
    """Refuse, before any work is done, an output that cannot be written or would cost a file."""
    if path.is_dir():
        raise KdmtError(f"{path}: is a folder; name a file to write")
    if path.exists() and identity(path) in map(identity, inputs):
        raise KdmtError(f"{path}: is also an input; choose another output")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(path if path.exists() else folder, os.W_OK):
        raise KdmtError(f"{path}: cannot write there")
    if not force:
        _old_receipt(path, force)


def write_output(path: Path, pieces: Iterable[bytes], force: bool = False) -> None:
    if is_device(path):
        try:
            _write(path, pieces)
        except OSError as error:
            raise KdmtError(f"{path}: cannot write: {error.strerror}") from None
        return
    with replacing(path) as scratch:
        _write(scratch, pieces)
        # Asked again, since the old file may have been edited while the job ran.
        old, new = _old_receipt(path, force), _receipt(path, scratch)
        with suppress(OSError):  # a read-only cache costs the next run a --force, not this result
            new.parent.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            new.parent.mkdir(exist_ok=True)
            new.touch()
    if old and old != new:
        with suppress(OSError):
            old.unlink()


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def _old_receipt(path: Path, force: bool) -> Path | None:
    """That of the file which is there now. Raises KdmtError if it needs one and has none."""
    if not path.is_file() or not path.stat().st_size:
        return None
    with suppress(OSError):
        # Another process may replace the file, and drop its receipt, between the two looks.
        for _ in range(2):
            if (receipt := _receipt(path, path)).exists():
                return receipt
    if force:
        return None
    raise KdmtError(
        f"{path}: kdmt did not write it, or it was edited since; pass --force to replace it"
    )


def _receipt(path: Path, content: Path) -> Path:
    place = os.fsencode(os.path.normcase(path.resolve())) + b"\0"
    with content.open("rb") as file:
        name = hashlib.file_digest(file, lambda: hashlib.sha256(place)).hexdigest()
    return cache_dir() / "outputs" / name[:2] / name[2:]
