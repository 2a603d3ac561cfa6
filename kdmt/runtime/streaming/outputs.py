"""Outputs that arrive in pieces, and appear whole when the job is done."""

from collections import defaultdict
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.files import replacing
from kdmt.runtime.streaming.spool import Spool


def is_device(path: Path) -> bool:
    """A device or a pipe, which has no folder of its own and is written to, not replaced."""
    return path.exists() and not path.is_file()


class Outputs:
    """Nothing is in place before the end, so an interrupted command can simply be run again."""

    def __init__(self, beside: Path | None) -> None:
        self._spool = Spool(bytes, beside)
        self._pieces: dict[Path, list[int]] = defaultdict(list)

    def add(self, path: Path, data: bytes) -> None:
        self._pieces[path].append(len(self._spool))
        self._spool.extend([data])

    def write(self, path: Path) -> None:
        if not is_device(path):
            with replacing(path) as scratch:
                self._copy(path, scratch)
            return
        try:
            self._copy(path, path)
        except OSError as error:
            raise KdmtError(f"{path}: cannot write: {error.strerror}") from None

    def _copy(self, path: Path, to: Path) -> None:
        with to.open("wb") as file:
            file.writelines(self._spool[index] for index in self._pieces[path])
