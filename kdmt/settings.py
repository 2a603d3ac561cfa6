"""How a translator searches, and how strictly it takes the glossary."""

from dataclasses import dataclass
from typing import Literal, get_args

from kdmt.errors import KdmtError

Constraints = Literal["hard", "soft", "off"]
MAX_BEAM = 64


@dataclass(frozen=True, slots=True)
class Settings:
    constraints: Constraints = "hard"
    beam: int = 4
    n_best: int = 1  # translations to return for each sentence
    full_grid: bool = False  # a whole beam for each bank, instead of one for all banks
    strength: float = 1.0  # scales what a missed term costs in soft mode
    knowledge: bool = True  # whether the built-in domain knowledge guards the meaning
    threads: int | None = None  # None: every core that the process may use

    def __post_init__(self) -> None:
        if self.constraints not in get_args(Constraints):
            raise KdmtError(f"constraints must be hard, soft or off, not {self.constraints!r}")
        if not 1 <= self.n_best <= self.beam <= MAX_BEAM:
            raise KdmtError(f"the beam must be from 1 to {MAX_BEAM}, and n-best from 1 to the beam")
        if not 0 <= self.strength <= 100:
            raise KdmtError("the strength must be from 0 to 100")
        if self.threads is not None and self.threads < 1:
            raise KdmtError("threads must be 1 or more")
