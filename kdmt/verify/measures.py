"""Checking what stands around a number: its sign, its comparison and its unit."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kdmt.text.folding import fold
from kdmt.text.numbers import Number
from kdmt.text.units import MAGNITUDES, TIMES, unit_mentions
from kdmt.text.words import negations
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.numbers import same_value
from kdmt.verify.source import Source

_LESS = (
    r"less|under|below|fewer|lower|younger|(?<!au )moins|inf[ée]rieure?s?|dessous|sous"
    r"|weniger|unter|unterhalb|kleiner|niedriger|jünger|sub"
)
_MORE = (
    r"more|over|above|greater|higher|older|plus|sup[ée]rieure?s?|dessus|delà|dépass\w+"
    r"|mehr|über|oberhalb|größer|höher|älter|peste"
)
_AT_MOST = r"at most|up to|max\w*|au plus|jusqu|höchstens|bis zu|cel mult"
_AT_LEAST = r"at least|min(?:im\w+|d\w*)|au moins|partir|wenigstens|ab|cel puțin"
# Words that may say what a sign says.
_SAYS = {
    mark: re.compile(rf"\b(?:{words})\b")
    for mark, words in {
        "<": _LESS,
        ">": _MORE,
        "≤": f"{_LESS}|{_AT_MOST}",
        "≥": f"{_MORE}|{_AT_LEAST}",
        "~": r"about|approx\w*|around|environ|près|quelque|etwa|ca|circa|rund|ungefähr|aproximativ",
        "±": "plus",
        "≠": r"not|différente?s?|ungleich",
        "-": r"below zero|minus|n[eé]gati\w+|(?:sous|dessous de) zéro|unter null",
        "+": r"plus|positi\w+",
    }.items()
}
_BOUND = re.compile(
    r"\b(?:(?P<upper>(?:less|fewer|lower|younger) than|below|under|at most|(?<!au )moins de"
    r"|inférieure?s? à|(?:weniger|kleiner|jünger) als|unter|höchstens)"
    r"|(?P<lower>(?:more|greater|higher|older) than|above|at least|plus de|au moins"
    r"|supérieure?s? à|(?:mehr|größer|älter) als|über|mindestens)) $"
)
_RANGE_GAP = re.compile(r"\s?(?:[-–‑/,;x×±]|to|and|or|bis|und|oder|bzw\.|à|et|ou)\s?")
_REACH = 20  # characters on each side of a number in which a word may say its sign

Pair = tuple[Number, Number]


def check_signs(source: Source, text: str, pairs: Sequence[Pair]) -> Iterator[Finding]:
    for ours, theirs in pairs:
        if _sign_differs(source.text, text, ours, theirs):
            harmless = {ours.sign, theirs.sign} == {"+", ""} and ours.relation == theirs.relation
            message = _change(source, text, ours, theirs)
            severity: Severity = "warning" if harmless else "error"
            yield Finding("sign", severity, message, ours.whole, theirs.whole)
    bounds = [(_bound(source.text, a), _bound(text, b), a, b) for a, b in pairs]
    opposed = [(a, b) for one, other, a, b in bounds if {one, other} == {"upper", "lower"}]
    # "No more than" is rightly "at most".
    if opposed and not _is_negated(source, text):
        for ours, theirs in opposed:
            message = f"the comparison with “{ours.whole.of(source.text)}” is reversed"
            yield Finding("sign", "error", message, ours.whole, theirs.whole)


def _sign_differs(source: str, text: str, ours: Number, theirs: Number) -> bool:
    # A dash before a number may be a pause or a bullet, if the source has one in that place.
    paused = not ours.sign and _before(source, ours).rstrip().endswith(("-", "–", "—"))
    signs = ("", "") if paused else (ours.sign, theirs.sign)
    for our_mark, their_mark in (signs, (ours.relation, theirs.relation)):
        if our_mark == their_mark:
            continue
        if our_mark and their_mark:
            return True
        words = _around(text, theirs) if our_mark else _around(source, ours)
        if not _SAYS[our_mark or their_mark].search(words):
            return True
    return False


def _before(text: str, number: Number) -> str:
    return fold(text[max(number.whole.start - _REACH, 0) : number.whole.start])


def _around(text: str, number: Number) -> str:
    return f"{_before(text, number)} {fold(text[number.whole.end : number.whole.end + _REACH])}"


def _bound(text: str, number: Number) -> str | None:
    found = _BOUND.search(_before(text, number))
    return found and found.lastgroup


def _is_negated(source: Source, text: str) -> bool:
    sides = ((negations(source.language), source.text), (negations(source.target_language), text))
    return any(rule and rule.search(side) for rule, side in sides)


def _change(source: Source, text: str, ours: Number, theirs: Number) -> str:
    return f"“{ours.whole.of(source.text)}” became “{theirs.whole.of(text)}”"


class _Side:
    """The units of one text."""

    def __init__(self, text: str, language: str, numbers: Sequence[Number]) -> None:
        self.mentions = unit_mentions(text, language)
        self.counts = Counter(unit for _, unit in self.mentions)
        # Those that follow no number, as in "$5" or "dose in mg: 5".
        self.loose = self.counts - Counter(unit for number in numbers for unit in number.unit)
        # The numbers of a range or a list share a unit: "from 5 mg to 10 mg" is "de 5 à 10 mg".
        self.shared = {number.span: number.unit for number in numbers}
        for number, following in reversed(list(pairwise(numbers))):
            if _RANGE_GAP.fullmatch(text, number.whole.end, following.whole.start):
                self.shared[number.span] = self.shared[following.span]

    def implies(self, number: Number, unit: str, other: "_Side") -> bool:
        """Whether this side gives `number` a unit that the other side writes beside it."""
        return unit in self.shared[number.span] or self.loose[unit] > other.loose[unit]


def check_units(
    source: Source, text: str, found: Sequence[Number], pairs: Sequence[Pair]
) -> list[Finding]:
    our_side = _Side(source.prose, source.language, source.numbers)
    if not (our_side.mentions or pairs):
        return []
    their_side = _Side(text, source.target_language, found)
    findings = []
    for ours, theirs in pairs:
        if severity := _unit_fault(ours, theirs, our_side, their_side):
            message = _change(source, text, ours, theirs)
            findings.append(Finding("unit", severity, message, ours.whole, theirs.whole))
    return findings or list(_check_swap(source, text, our_side, their_side))


def _unit_fault(
    ours: Number, theirs: Number, our_side: _Side, their_side: _Side
) -> Severity | None:
    rescaled = ours.value != theirs.value and same_value(ours, theirs)  # 2 million, 2 000 000
    if ours.unit == theirs.unit or rescaled or (ours.clock and theirs.unit == ("h",)):
        return None
    if any(a != b for a, b in zip(ours.unit, theirs.unit, strict=False)):
        return "error"
    lost = [u for u in ours.unit[len(theirs.unit) :] if not their_side.implies(theirs, u, our_side)]
    added = [u for u in theirs.unit[len(ours.unit) :] if not our_side.implies(ours, u, their_side)]
    if any(unit not in TIMES for unit in lost + added):
        return "error"
    if ours.unit and theirs.unit:  # the day of "mg/day" may be part of a compound: "Tagesdosis"
        return None
    # Years and hours are often implied: "aged 65", "at 10".
    return "warning" if lost or set(added) - {"year", "h"} else None


def _check_swap(source: Source, text: str, ours: _Side, theirs: _Side) -> Iterator[Finding]:
    """A unit that follows no figure is changed if it is gone and one of its sort has come."""
    lost, added = ours.counts - theirs.counts, theirs.counts - ours.counts
    for sort in ("time", "measure"):
        gone, come = (
            [span for span, unit in side.mentions if unit in units and _sort(unit) == sort]
            for side, units in ((ours, lost), (theirs, added))
        )
        if gone and come:
            message = f"“{gone[-1].of(source.text)}” became “{come[-1].of(text)}”"
            yield Finding("unit", "error", message, gone[-1], come[-1])


def _sort(unit: str) -> str:
    return "magnitude" if unit in MAGNITUDES else "time" if unit in TIMES else "measure"
