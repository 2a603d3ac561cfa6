"""What a client asks of a translation's wording and typography."""

from dataclasses import dataclass
from typing import Literal

Address = Literal["formal", "informal"]
Instructions = Literal["imperative", "infinitive"]
Decades = Literal["figures", "words"]


@dataclass(frozen=True, slots=True)
class Style:
    """What is left empty follows the locale. A person's translation is not held to that."""

    address: Address | None = None  # by default, formal
    instructions: Instructions | None = None  # by default, imperative
    quotes: str = ""  # the opening and the closing mark
    inner_quotes: str = ""
    apostrophe: str = ""
    date: str = ""  # such as "dd.MM.yyyy"
    time: str = ""  # such as "HH:mm"
    decades: Decades | None = None
    unit_space: str | None = None  # between a number and its unit
    units: tuple[tuple[str, str], ...] = ()  # a spelling, and the one to write for it
    replacements: tuple[tuple[str, str], ...] = ()
    is_guide: bool = False  # it is a client's whole guide, so the locale's rules are part of it
    usual: tuple[str, ...] = ()  # forms that take the defaults' place, as a memory's habits do
    is_learnt: bool = False  # a model's own forms take their place, whichever they are

    @property
    def wanted_address(self) -> Address:
        return self.address or ("informal" if "informal" in self.usual else "formal")

    @property
    def wanted_instructions(self) -> Instructions:
        return self.instructions or ("infinitive" if "infinitive" in self.usual else "imperative")

    @property
    def in_words(self) -> str:
        """For a prompt."""
        is_chosen = self.address or "informal" in self.usual
        return f"{self.wanted_address} language" if is_chosen else ""
