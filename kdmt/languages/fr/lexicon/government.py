"""The complements that a verb or an adjective takes, and the preposition before each."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from kdmt.languages.fr.lexicon import lookup

PERSON, THING, PLACE, ACTION = "qn", "qch", "lieu", "inf"
STATEMENT, WISH, QUESTION = "que", "subj", "si"
DIRECT = ""  # in place of a preposition

Frame = Mapping[str, tuple[str, ...]]  # each role's prepositions, the usual one first


def listed(headword: str, *, reflexive: bool = False) -> Frame | None:
    return _frames().get("se " * reflexive + lookup.key(headword))


@cache
def set_phrases(verb: str) -> list[str]:
    """The words that make another verb of this one, such as "compte" after "tenir"."""
    heads = (head.removeprefix("se ").partition(" ") for head in _frames())
    return [rest for first, _, rest in heads if first == verb and rest]


def takes_object(frame: Frame) -> bool:
    return DIRECT in (*frame.get(THING, ()), *frame.get(PERSON, ()))


def is_giving(frame: Frame) -> bool:
    """Whether a thing goes to a person, as with "donner" and "informer"."""
    return THING in frame and PERSON in frame and frame[THING] != frame[PERSON]


def with_preposition(frame: Frame, preposition: str) -> Frame:
    """For a verb that a glossary lists with its preposition, which then is the only one."""
    roles = [role for role, prepositions in frame.items() if preposition in prepositions]
    if PLACE in frame and not roles:
        roles = [PLACE]
    elif not set(roles) - {ACTION}:
        roles += [THING, ACTION] if preposition in ("à", "de") else [THING]
    return {**frame, **dict.fromkeys(roles, (preposition,))}


@cache
def _frames() -> dict[str, Frame]:
    frames: dict[str, Frame] = {}
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        heads, _, complements = line.partition(":")
        frame: dict[str, tuple[str, ...]] = {}
        for complement in filter(None, complements.split(",")):
            preposition, _, role = complement.strip().rpartition(" ")
            frame[role] = (*frame.get(role, ()), preposition)
        for head in lookup.key(heads).split(", "):
            frames["se " + head[2:] if head.startswith("s'") else head] = frame
    return frames
