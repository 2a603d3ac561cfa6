"""Digests that tell whether two runs, or two machines, have the same things."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

from kdmt.model import Model
from kdmt.model.checkpoint import find_checkpoint
from kdmt.runtime.interfaces import DocumentTranslator
from kdmt.runtime.packing import pack

_PACKAGE = Path(__file__).parents[2]
_MODEL_FILES = (".json", ".safetensors", ".bin", ".model", ".spm")


def digest(value: object) -> bytes:
    return hashlib.sha256(pack(value)).digest()


def files_stamp(paths: Iterable[Path]) -> bytes:
    return digest([_contents(path) for path in paths])


@cache
def code_stamp() -> bytes:
    """An install from git changes its code without changing its version."""
    return digest([version("kdmt"), files_stamp(sorted(_PACKAGE.rglob("*.py")))])


def model_files(model: Model) -> list[Path]:
    folder = find_checkpoint(model.name).folder
    return sorted(path for path in folder.iterdir() if path.suffix in _MODEL_FILES)


def job_stamp(translator: DocumentTranslator, inputs: Iterable[Path]) -> bytes:
    """All that a result depends on, apart from the sentence's own request."""
    model = translator.model
    # Weights are too large to read at each start. Writing a file always changes its ctime.
    stats = [(path.name, path.stat()) for path in model_files(model)]
    weights = [(name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in stats]
    # The frame holds the tags of the languages and the domain.
    loaded = (model.precision, model.device, model.vocabulary.frame)
    settings = replace(translator.settings, threads=None)  # it never changes a result
    return digest([code_stamp(), repr(weights), loaded, settings, files_stamp(inputs)])


def _contents(path: Path) -> bytes:
    try:
        if not path.is_file():  # reading a pipe would use it up
            return b""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:  # whatever reads it for its text says why
        return b""
