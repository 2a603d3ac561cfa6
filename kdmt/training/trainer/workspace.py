"""The folder beside the output in which a run keeps its state until it is done."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout

from kdmt.errors import KdmtError
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.tuning import FILE

FORMAT = 4  # raise it when a saved run would resume under another plan
PLAN = "plan"  # saved when training begins, after which the data must not change
_KEY = "run.txt"


def check_model_output(output: Path, overwrite: bool, inputs: Iterable[Path]) -> None:
    if any(path.resolve().is_relative_to(output.resolve()) for path in inputs if path.exists()):
        raise KdmtError(f"{output}: is or holds an input of this run; choose another output")
    if output.exists() and not output.is_dir():
        raise KdmtError(f"{output}: is a file; name a folder to write")
    if output.exists() and any(output.iterdir()):
        if not (output / FILE).is_file():
            raise KdmtError(f"{output}: holds files that kdmt did not train; choose another output")
        if not overwrite:
            raise KdmtError(f"{output}: holds a model; pass --overwrite to replace it")


class Workspace:
    """Only the first process writes. All read, so several machines must share the folder."""

    def __init__(self, output: Path, writes: bool) -> None:
        self.output, self._writes = output.resolve(), writes
        self.folder = self.output.with_name(f"{self.output.name}.training")
        self.model = self.folder / "model"  # becomes the output

    @contextmanager
    def claimed(self, key: str, restart: bool) -> Iterator[None]:
        """Hold the folder for the run that `key` names. It stays if there is work to resume."""
        if not self._writes:
            yield
            return
        key, stored = f"{FORMAT} {key}\n", self.folder / _KEY
        try:
            if self.folder.exists() and not stored.exists() and any(self.folder.iterdir()):
                raise KdmtError(f"{self.folder}: is needed for this run's state, and is in use")
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stored.touch()
            with FileLock(self.folder / "lock", timeout=0):
                if restart or stored.read_text() != key:
                    self._clear(restart)
                    stored.write_text(key)
                shutil.rmtree(self.model, ignore_errors=True)
                self.model.mkdir()
                done = False
                try:
                    yield
                    done = True
                finally:
                    if done or not any(self.folder.glob("*.pt")):
                        shutil.rmtree(self.folder, ignore_errors=True)
        except Timeout:
            raise KdmtError(f"{self.output}: another run is training it") from None
        except OSError as error:
            raise KdmtError(f"{error.filename or self.folder}: {error.strerror}") from None

    def _clear(self, restart: bool) -> None:
        if (self.folder / "last.pt").exists() and not restart:
            if not (self.folder / _KEY).read_text().startswith(f"{FORMAT} "):
                raise KdmtError(
                    f"{self.folder}: holds an unfinished run of another version of kdmt; "
                    "finish it with that version, or pass --restart"
                )
            raise KdmtError(
                f"{self.folder}: holds an unfinished run with other data or options; "
                "repeat that command to resume it, or pass --restart"
            )
        for path in self.folder.glob("*.pt"):
            path.unlink()

    def save(self, name: str, state: Any) -> None:
        if self._writes:
            # Not synced: that takes ten steps' time, and only a power cut could damage the state.
            with (scratch := self.folder / "unfinished.pt").open("wb") as file:
                torch.save(state, file)
            scratch.replace(self.folder / f"{name}.pt")

    def load(self, name: str) -> Any:
        path = self.folder / f"{name}.pt"
        try:
            return torch.load(path, "cpu", weights_only=True) if path.exists() else None
        except Exception:  # torch's reader fails in several ways
            raise KdmtError(f"{path}: is damaged; pass --restart") from None

    def publish(self) -> None:
        """Move the finished model into place. Of a folder that exists, only the old model goes."""
        for path in self.model.rglob("*.safetensors"):
            shutil.copymode(self.model / "config.json", path)
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        if not self.output.exists():
            self.model.rename(self.output)
            return
        # The config goes first and comes last, so that half a model never loads.
        new = sorted((path.name for path in self.model.iterdir()), key="config.json".__eq__)
        old = Checkpoint(str(self.output), self.output).json(FILE).get("files", [])
        for path in sorted(self.output.iterdir(), key=lambda path: path.name != "config.json"):
            if path.name in (*old, *new):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        for name in new:
            shutil.move(self.model / name, self.output / name)
