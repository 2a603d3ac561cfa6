"""How a sentence speaks to its reader: what the source shows, and what a translation breaches."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol

from kdmt.languages.style.guide import Address, Instructions
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

if TYPE_CHECKING:  # matching terms must not wait for numpy
    from kdmt.text.alignment import Alignment

# The verb of a command; the reader as subject or object; a pronoun for someone or something else.
Role = Literal["command", "subject", "object", "third"]


@dataclass(frozen=True, slots=True)
class Addressee:
    """Of a source sentence."""

    words: Mapping[Role, tuple[Span, ...]] = field(default_factory=dict)
    plural: bool = False  # several readers
    is_caption: bool = False  # a label or a heading, such as "Save file"
    opening: Span | None = None  # a first word that may be a verb, as in "Store cold"

    @property
    def may_command(self) -> bool:
        return bool(self.opening or self.words.get("command"))


@dataclass(frozen=True, slots=True)
class Rendering:
    """A translation, with the evidence of its source."""

    text: str
    source: str
    addressee: Addressee
    alignment: "Alignment | None" = None

    def role(self, span: Span, *options: Role) -> Role:
        """What a word of the translation stands for. With no evidence, the first option."""
        present = [role for role in options if self.addressee.words.get(role)]
        if not present[1:]:
            return (present or options)[0]
        return max(present, key=lambda role: self._affinity(role, span))

    def is_command(self, verb: Span) -> bool:
        aligned, opening = self.alignment, self.addressee.opening
        if aligned and opening and aligned.share(opening, verb) > aligned.profile.linked:
            return True
        if not self.addressee.words.get("command"):
            return False
        return not aligned or self._affinity("command", verb) > aligned.profile.placed

    def _affinity(self, role: Role, span: Span) -> float:
        words = self.addressee.words[role]
        if self.alignment:
            return sum(self.alignment.share(word, span) for word in words)
        return -min(abs(w.start / len(self.source) - span.start / len(self.text)) for w in words)


@dataclass(frozen=True, slots=True)
class Breach:
    """All that a sentence has against one rule."""

    span: Span  # the first place
    ways: tuple[list[Edit], ...] = ()  # to mend it, the likeliest first
    moves: tuple[tuple[Span, Edit], ...] = ()  # a word, and the edit that writes it elsewhere
    opening: Edit | None = None  # words with which the model can write the rest anew


class Wording(Protocol):
    def address(self, rendering: Rendering, wanted: Address) -> Breach | None: ...

    def instructions(self, rendering: Rendering, wanted: Instructions | None) -> Breach | None:
        """None asks for the imperative, but for what the language never puts in it."""
