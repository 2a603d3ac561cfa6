"""What a verb governs: the cases and prepositions of its complements, and its perfect."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from kdmt.languages.de.lexicon import dictionary
from kdmt.languages.de.lexicon.declension import PREPOSITIONS


class Complement(NamedTuple):
    preposition: str  # "" for a bare case
    case: str


ACCUSATIVE = Complement("", "acc")


@dataclass(frozen=True, slots=True)
class Frame:
    complements: tuple[Complement, ...] = ()
    reflexive: bool = False

    @property
    def takes_object(self) -> bool:
        return ACCUSATIVE in self.complements


@dataclass(frozen=True, slots=True)
class Government:
    frames: tuple[Frame, ...]
    perfect: str = "haben"
    listed: bool = True

    @property
    def is_transitive(self) -> bool:
        return any(frame.takes_object for frame in self.frames)


_USUAL = Government((Frame((ACCUSATIVE,)), Frame()), listed=False)


def of(infinitive: str) -> Government:
    """A phrase such as `stehen bleiben` or `neu starten` may take its verb's perfect."""
    table = _table()
    last = table.get(infinitive.rpartition(" ")[2], _USUAL)
    return table.get(infinitive) or (last if last.perfect == "sein" else _USUAL)


def narrowed(found: Government, reflexive: bool, preposition: str) -> Government:
    """Only the frames that a glossary's `sich` and preposition leave."""
    if reflexive:
        own = tuple(frame for frame in found.frames if frame.reflexive)
        found = Government(own or (Frame((), reflexive=True),))
    with_it = tuple(
        frame if frame.takes_object else Frame((each,), frame.reflexive)
        for frame in found.frames
        for each in frame.complements
        if preposition and each.preposition == preposition
    )
    if preposition and not with_it:  # its case is open, so it can be kept but not brought in
        open_ = (
            Frame((Complement(preposition, case),), reflexive) for case in PREPOSITIONS[preposition]
        )
        return replace(found, frames=(*open_, *found.frames), listed=False)
    return replace(found, frames=with_it or found.frames)


@cache
def _table() -> dict[str, Government]:
    found = {}
    for heading, entries in dictionary.sections_of("government.txt"):
        frames = tuple(_frame(text.split()) for text in heading.split("|"))
        for entry in entries:
            found[entry.lstrip("*")] = Government(frames, "sein" if "*" in entry else "haben")
    return found


def _frame(words: list[str]) -> Frame:
    parts = (word.rpartition("+") for word in words if word not in ("sich", "-"))
    return Frame(tuple(Complement(part[0], part[2]) for part in parts), "sich" in words)
