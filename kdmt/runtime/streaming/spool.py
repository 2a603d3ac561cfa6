"""Results that wait on disk, in a file that has no name and so cannot be left behind."""

import tempfile
import weakref
from array import array
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from kdmt.errors import KdmtError
from kdmt.runtime.packing import pack

T = TypeVar("T")
_IN_MEMORY = 1 << 20  # bytes


class Spool(Sequence[T], Generic[T]):
    """A list that can only be added to."""

    def __init__(self, kind: type[T], output: Path | None) -> None:
        """It is kept on the disk of `output`, since the temporary folder may be in memory."""
        parents = output.resolve().parents if output else ()
        self._folder = next((str(parent) for parent in parents if parent.exists()), None)
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY, dir=self._folder)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._ends = array("Q", [0])
        self._unpack = msgspec.msgpack.Decoder(kind).decode

    def extend(self, values: Iterable[T]) -> None:
        try:
            self._file.seek(self._ends[-1])
            for value in values:
                self._ends.append(self._ends[-1] + self._file.write(pack(value)))
            self._file.flush()
        except OSError as error:
            folder = self._folder or tempfile.gettempdir()
            raise KdmtError(f"{folder}: cannot write: {error.strerror}") from None

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, index: int | slice) -> Any:
        at = range(len(self))[index]
        if isinstance(at, range):
            return [self[one] for one in at]
        self._file.seek(self._ends[at])
        return self._unpack(self._file.read(self._ends[at + 1] - self._ends[at]))
