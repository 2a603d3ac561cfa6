"""Outputs that arrive in pieces, and appear whole when the job is done."""

from collections import defaultdict
from pathlib import Path

from kdmt.runtime.streaming.spool import Spool
from kdmt.writing import write_output


class Outputs:
    """Nothing is in place before the end, so an interrupted command can simply be run again."""

    def __init__(self, beside: Path | None) -> None:
        self._spool = Spool(bytes, beside)
        self._pieces: dict[Path, list[int]] = defaultdict(list)

    def add(self, path: Path, data: bytes) -> None:
        self._pieces[path].append(len(self._spool))
        self._spool.extend([data])

    def write(self, path: Path, force: bool = False) -> None:
        write_output(path, (self._spool[index] for index in self._pieces[path]), force)
