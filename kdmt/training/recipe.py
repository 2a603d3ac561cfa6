"""What to train with, and for how long."""

from dataclasses import dataclass, fields

from kdmt.errors import KdmtError


@dataclass(frozen=True, slots=True)
class Recipe:
    """A weight of 0 turns its part off."""

    rdrop: float = 0.7  # of the symmetric KL between two dropout passes' outputs
    rdrop_encoder: float = 0.0  # the same, between their encoder vectors
    knowledge: float = 0.25  # an entity's tokens weigh 1 + this times the weight of its type
    fuzzy: bool = True
    hints: bool = True
    domain_tags: bool = True  # where there is general text to tell apart
    new_characters: bool = True

    def __post_init__(self) -> None:
        if not all(0 <= getattr(self, field.name) <= 100 for field in fields(self)):
            raise KdmtError("a recipe's weights must be from 0 to 100")

    @property
    def copies(self) -> int:
        """Passes over each batch."""
        return 2 if self.rdrop or self.rdrop_encoder else 1


RECIPES = {
    "default": Recipe(),
    "full": Recipe(rdrop_encoder=0.1),
    "plain": Recipe(0, 0, 0, False, False, False, False),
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
    blend: bool = True  # a tuned model with its base, so that it forgets less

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
