"""Everything that a user can ask of a run."""

import hashlib
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Literal

from kdmt.errors import KdmtError
from kdmt.files import read_bytes
from kdmt.knowledge.loading import locate
from kdmt.model import default_model
from kdmt.model.tuning import GENERAL

RDROP = 0.7  # its weight, unless one is given


@dataclass(frozen=True, slots=True)
class Recipe:
    """A weight of 0 turns its part off. None turns it on where it pays."""

    rdrop: float | None = None  # of the symmetric KL between two dropout passes' outputs
    rdrop_encoder: float = 0.0  # the same, between their encoder vectors
    knowledge: float = 0.25  # an entity's tokens weigh 1 + this times the weight of its type
    fuzzy: bool = True
    hints: bool = True
    domain_tags: bool = True  # where there is general text to tell apart
    new_characters: bool = True
    replay: float = 0.1  # general tokens for each of the domain's, unless the user has such text
    keep_embeddings: bool = True  # those of the tokens that the data does not have
    whitening: bool = True  # of the layers' inputs, in the optimiser

    def __post_init__(self) -> None:
        if not all(0 <= (getattr(self, field.name) or 0) <= 100 for field in fields(self)):
            raise KdmtError("a recipe's weights must be from 0 to 100")


RECIPES = {
    "default": Recipe(),
    "full": Recipe(RDROP, 0.1),
    "plain": Recipe(0, 0, 0, False, False, False, False, 0, False, False),
}


@dataclass(frozen=True, slots=True)
class Schedule:
    """None leaves the choice to kdmt."""

    epochs: float | None = None
    max_steps: int | None = None
    max_minutes: float | None = None
    batch_tokens: int = 1024  # target tokens in a step, for each process
    learning_rate: float | None = None
    dropout: float | None = None
    dev_size: int | None = None
    lora: int = 0  # the rank; 0 trains every weight
    seed: int = 1
    blend: bool = True  # weight interpolation with the base model, so that it forgets less

    def __post_init__(self) -> None:
        for name in (
            "epochs",
            "max_steps",
            "max_minutes",
            "batch_tokens",
            "learning_rate",
            "dev_size",
        ):
            if (value := getattr(self, name)) is not None and not 0 < value < 1e9:
                raise KdmtError(f"{name.replace('_', '-')} must be above 0, not {value}")
        if not 0 <= (self.dropout or 0) < 1 or self.lora < 0 or self.seed < 0:
            raise KdmtError("dropout must be from 0 to below 1, and the seed and rank 0 or more")


@dataclass(frozen=True, slots=True)
class TrainConfig:
    data: tuple[Path, ...]
    source: str
    targets: tuple[str, ...]
    output: Path
    model: str | None = None
    from_scratch: Literal["tiny", "base"] | None = None
    encoder: str | None = None
    decoder: str | None = None
    teacher: str | None = None
    glossary: tuple[Path, ...] = ()
    general: tuple[Path, ...] = ()
    domain: str | None = None
    recipe: Recipe = Recipe()
    schedule: Schedule = Schedule()
    encoding: str | None = None
    device: str | None = None
    threads: int | None = None
    overwrite: bool = False
    restart: bool = False

    def __post_init__(self) -> None:
        if not self.data or not self.targets or self.source in self.targets:
            raise KdmtError("training needs data, and target languages other than the source's")
        if bool(self.encoder) != bool(self.decoder):
            raise KdmtError("a warm start needs both --encoder and --decoder")
        if sum(map(bool, (self.model, self.from_scratch, self.encoder))) > 1:
            raise KdmtError("choose one of --model, --from-scratch, and --encoder with --decoder")
        if self.from_scratch not in (None, "tiny", "base"):
            raise KdmtError(f"--from-scratch is tiny or base, not {self.from_scratch!r}")
        if self.schedule.lora and not self.base:
            raise KdmtError("LoRA adapts a pretrained translation model; leave out --lora")
        if self.targets[1:] and self.encoder:
            raise KdmtError("a warm start has one target language")
        if self.general and (self.domain or "").casefold() == GENERAL:
            raise KdmtError(f"{GENERAL!r} names the text of --general; choose another --domain")

    @property
    def base(self) -> str | None:
        """The translation model that is tuned, if there is one."""
        if self.from_scratch or self.encoder:
            return None
        return self.model or default_model(self.source, self.targets[0])

    @property
    def files(self) -> list[Path]:
        return [*self.data, *self.general, *map(locate, self.glossary)]

    def key(self, processes: int) -> str:
        """Equal for runs of which one can resume the other."""
        files = {name: len(getattr(self, name)) for name in ("data", "general", "glossary")}
        free = dict.fromkeys(("output", "device", "threads", "overwrite", "restart"))
        digest = hashlib.sha256(repr((asdict(self) | files | free, processes)).encode())
        for path in self.files:
            digest.update(hashlib.sha256(read_bytes(path)).digest())
        return digest.hexdigest()
