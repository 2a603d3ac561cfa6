"""Finding a model's files, on disk or on the hub, and reading them safely."""

import hashlib
import json
import logging
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kdmt.errors import KdmtError
from kdmt.files import cache_dir, read_bytes

if TYPE_CHECKING:
    from torch import Tensor

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_SMALL = (".json", ".jinja", ".model", ".spm", ".txt")
_TOKENIZERS = ("tokenizer.json", "*.model", "*.spm", "vocab.*")

log = logging.getLogger(__name__)


class NotPublishedError(KdmtError):
    """The hub has no public model of that name."""


@dataclass(frozen=True, slots=True)
class Checkpoint:
    name: str  # as the user gave it
    folder: Path

    def json(self, file: str) -> dict[str, Any]:
        """A settings file; empty if the model has none."""
        path = self.folder / file
        try:
            settings = json.loads(read_bytes(path)) if path.is_file() else {}
        except ValueError as error:
            raise KdmtError(f"{path}: not valid JSON: {error}") from None
        if not isinstance(settings, dict):
            raise KdmtError(f"{path}: not a JSON object")
        return settings

    @property
    def is_decoder_only(self) -> bool:
        config = self.json("config.json")
        kinds = " ".join(map(str, config.get("architectures") or ()))
        # Models that also read pictures, as Gemma 3 does, have their decoder's config apart.
        is_causal = "CausalLM" in kinds or "LMHead" in kinds or "text_config" in config
        return is_causal and not config.get("is_encoder_decoder")

    def file(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            raise KdmtError(f"model {self.name}: {name} is missing")
        return self.folder / name

    def weight_files(self) -> list[Path]:
        for name in _WEIGHTS:
            if (self.folder / name).is_file():
                return [self.folder / name]
            if shards := self.json(f"{name}.index.json").get("weight_map"):
                return [self.file(shard) for shard in sorted(set(shards.values()))]
        raise KdmtError(f"model {self.name}: no weights ({' or '.join(_WEIGHTS)})")

    def stamp(self) -> str:
        """It changes with the weights, which are too large to read at each start."""
        stats = [(one.name, one.stat()) for one in (self.file("config.json"), *self.weight_files())]
        return repr([(name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats])

    def cache_file(self, suffix: str) -> Path:
        name = hashlib.sha256(bytes(self.folder.resolve())).hexdigest()[:24]
        return cache_dir() / "models" / f"{name}{suffix}"

    def forget(self) -> None:
        """Delete what is cached of a model that will not be loaded again."""
        stem = self.cache_file("")
        for path in stem.parent.glob(f"{stem.name}.*"):
            path.unlink(missing_ok=True)

    def tensors(self) -> dict[str, "Tensor"]:
        import torch
        from safetensors import SafetensorError
        from safetensors.torch import load_file

        tensors: dict[str, Tensor] = {}
        for path in self.weight_files():
            try:
                if path.suffix == ".safetensors":
                    tensors |= load_file(path)
                else:
                    tensors |= torch.load(path, map_location="cpu", weights_only=True)
            except (SafetensorError, pickle.UnpicklingError, RuntimeError, EOFError, OSError):
                raise KdmtError(f"{path}: damaged, or holds more than weights") from None
        return tensors


def find_checkpoint(name: str) -> Checkpoint:
    """A folder, a model in the hub's cache, or a download, in that order."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        checkpoint = Checkpoint(name, folder)
        checkpoint.file("config.json")
        return checkpoint
    if folder.exists() or folder.is_absolute() or name.startswith(".") or name.count("/") > 1:
        raise KdmtError(f"model {name}: not a folder")
    return _in_hub_cache(name) or _download(name)


def _in_hub_cache(name: str) -> Checkpoint | None:
    # The cache's documented layout is read directly: importing the hub's client is slow.
    from huggingface_hub.constants import HF_HUB_CACHE

    repo = Path(HF_HUB_CACHE) / f"models--{name.replace('/', '--')}"
    try:
        checkpoint = Checkpoint(
            name, repo / "snapshots" / read_bytes(repo / "refs/main").decode().strip()
        )
        checkpoint.file("config.json")
        checkpoint.weight_files()
    except KdmtError:
        return None
    has_tokenizer = any(any(checkpoint.folder.glob(pattern)) for pattern in _TOKENIZERS)
    return checkpoint if has_tokenizer else None


def _download(name: str) -> Checkpoint:
    from huggingface_hub import list_repo_files, snapshot_download
    from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError

    try:
        files = [file for file in list_repo_files(name) if "/" not in file]
        log.info("Downloading %s; this happens once.", name)
        small = [file for file in files if file.endswith(_SMALL)]
        weights = [file for file in files if file.startswith("model") and ".safetensors" in file]
        weights = weights or [file for file in files if file.startswith("pytorch_model")]
        # Weights come last, so a cached model that has them is complete.
        snapshot_download(name, allow_patterns=small)
        return Checkpoint(name, Path(snapshot_download(name, allow_patterns=weights)))
    except GatedRepoError:
        raise KdmtError(
            f"model {name}: accept its terms on the hub, and log in with `hf auth login`"
        ) from None
    except RepositoryNotFoundError:  # a 401 too, so that private names stay secret
        raise NotPublishedError(
            f"model {name}: not a folder, and the hub has no public model of that name"
        ) from None
    except Exception as error:  # the hub's client raises its own, httpx's and the system's
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"the hub answered {status}" if status else str(error).partition("\n")[0]
        raise KdmtError(
            f"model {name}: not a folder, not cached, and cannot be downloaded ({cause})"
        ) from None
