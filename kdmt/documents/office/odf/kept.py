"""The places of all that is left as it was, of which the user is told."""

from dataclasses import dataclass, field

from kdmt.documents.office.sheet_references import kept_warnings, listed_warnings


@dataclass(frozen=True, slots=True)
class Kept:
    referred_to: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    linked: list[str] = field(default_factory=list)

    def warnings(self, name: str) -> list[str]:
        kinds = {
            "paragraph(s) keep hidden text, or the words of a variable or a choice": self.words,
            "number cell(s) keep their separators, which their number format sets": self.numbers,
            "embedded or linked file(s) of another program not translated": self.foreign,
            "link(s) to another file, whose text comes back when they are updated": self.linked,
        }
        lines = [line for kind in kinds.items() for line in listed_warnings(name, *kind)]
        return kept_warnings(name, self.referred_to) + lines
