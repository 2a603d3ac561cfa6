"""Quantised weights on disk: converted once, then memory-mapped.

A file is its arrays, each starting a cache line, then a JSON index, then the index's length.
It is a cache: whatever does not match the checkpoint and this format is rebuilt.
"""

import hashlib
import json
import logging
import mmap
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kdmt.files import building, replacing
from kdmt.model.checkpoint import Checkpoint

FORMAT = 2
_LINE = 64

log = logging.getLogger(__name__)
Arrays = Iterable[tuple[str, NDArray]]


def cached(checkpoint: Checkpoint, convert: Callable[[], Arrays]) -> dict[str, NDArray]:
    """The arrays of `convert`, which runs only if the weights changed since it last did."""
    path, stamp = checkpoint.cache_file(".int8"), f"{FORMAT} {checkpoint.stamp()}"
    if arrays := _open(path, stamp):
        return arrays
    with building(path):
        if not _open(path, stamp):  # another process may have done it while we waited
            log.info("Converting the model to int8; this happens once.")
            _write(path, stamp, convert())
        return _open(path, stamp)


def _write(path: Path, stamp: str, arrays: Arrays) -> None:
    index, written = {}, {}
    with replacing(path) as scratch, scratch.open("wb") as file:
        for name, array in arrays:
            data = np.ascontiguousarray(array).data
            digest = hashlib.sha1(data, usedforsecurity=False).digest()
            if digest not in written:  # tied embeddings are stored once
                written[digest] = file.tell(), _sample(data.cast("B"))
                file.write(data)
                file.write(bytes(-file.tell() % _LINE + _LINE))  # a vector may read past the end
            index[name] = (array.dtype.str, array.shape, *written[digest])
        tail = json.dumps({"stamp": stamp, "arrays": index}).encode()
        file.write(tail + len(tail).to_bytes(8, "little"))


def _sample(data: memoryview) -> int:
    """A checksum of an array's middle: it finds a hole in the file without reading it all."""
    middle = len(data) // 2
    return zlib.crc32(data[middle : middle + _LINE])


def _open(path: Path, stamp: str) -> dict[str, NDArray]:
    """The file's arrays, or none if it is missing, stale or damaged."""
    try:
        with path.open("rb") as file:
            # Copy-on-write gives arrays that numba types like any other; nothing writes to them.
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        index = json.loads(data[-8 - int.from_bytes(data[-8:], "little") : -8][: 1 << 24])
        if index["stamp"] != stamp:
            return {}
        arrays: dict[str, NDArray] = {}
        for name, (kind, shape, offset, sample) in index["arrays"].items():
            arrays[name] = np.ndarray(shape, kind, data, offset)
            if _sample(arrays[name].data.cast("B")) != sample:
                return {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    return arrays
