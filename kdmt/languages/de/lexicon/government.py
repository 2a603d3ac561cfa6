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
DATIVE = Complement("", "dat")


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
    takes_infinitive: bool = False  # as its object, with `zu`

    @property
    def is_transitive(self) -> bool:
        return any(frame.takes_object for frame in self.frames)

    @property
    def needs_object(self) -> bool:
        return all(frame.takes_object for frame in self.frames)


_USUAL = Government((Frame((ACCUSATIVE,)), Frame()), listed=False)


def of(infinitive: str) -> Government:
    takes_infinitive = infinitive in _words_of("infinitive_verbs.txt")
    return replace(_frames_of(infinitive), takes_infinitive=takes_infinitive)


def _frames_of(infinitive: str) -> Government:
    """A phrase such as `stehen bleiben` or `neu starten` may take its verb's perfect."""
    table, words = _table(), infinitive.split() or [""]
    if infinitive in table:
        return table[infinitive]
    if (last := table.get(words[-1], _USUAL)).perfect == "sein":
        return last
    if words[0].istitle():  # it has its object: Rat einholen
        return Government((Frame(),))
    needs_object = infinitive.startswith("be") or infinitive in _words_of("transitive.txt")
    return replace(_USUAL, frames=_USUAL.frames[:1]) if needs_object else _USUAL


@cache
def _words_of(name: str) -> frozenset[str]:
    return frozenset(word for line in dictionary.lines_of(name) for word in line.split())


def narrowed(found: Government, reflexive: bool, preposition: str) -> Government:
    """Only the frames that a glossary's `sich` and preposition leave."""
    if reflexive:
        own = tuple(frame for frame in found.frames if frame.reflexive)
        frames = own or (Frame((), reflexive=True),)
        found = Government(frames, takes_infinitive=found.takes_infinitive)
    with_it = tuple(
        frame if frame.takes_object else Frame((each,), frame.reflexive)
        for frame in found.frames
        for each in frame.complements
        if preposition and each.preposition == preposition
    )
    if preposition and not with_it:  # if its case is open, it can be kept but not brought in
        open_ = (
            Frame((Complement(preposition, case),), reflexive) for case in PREPOSITIONS[preposition]
        )
        sure = len(PREPOSITIONS[preposition]) == 1
        return replace(found, frames=(*open_, *found.frames * (not sure)), listed=sure)
    return replace(found, frames=with_it or found.frames)


@cache
def _table() -> dict[str, Government]:
    found = {}
    for heading, entries in dictionary.sections_of("government.txt"):
        frames = tuple(_frame(text.split()) for text in heading.split("|"))
        for entry in entries:
            found[entry.lstrip("*").replace("_", " ")] = Government(
                frames, "sein" if "*" in entry else "haben"
            )
    return found


def _frame(words: list[str]) -> Frame:
    parts = (word.rpartition("+") for word in words if word not in ("sich", "-"))
    return Frame(tuple(Complement(part[0], part[2]) for part in parts), "sich" in words)
