"""Checking that numbers keep their units."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kdmt.text.numbers import Number
from kdmt.text.units import MAGNITUDES, TIMES, unit_mentions
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.numbers import Pair, describe_change, same_value
from kdmt.verify.source import Source

_RANGE_GAP = re.compile(r"\s?(?:[-–‑/,;x×±~～、至到和或]|to|and|or|bis|und|oder|bzw\.|à|et|ou)\s?")


class _Side:
    """The units of one text."""

    def __init__(self, text: str, language: str, numbers: Sequence[Number]) -> None:
        self._text = text
        self.mentions = unit_mentions(text, language)
        self.counts = Counter(unit for _, unit in self.mentions)
        # Those that follow no number, as in "$5" or "dose in mg: 5".
        self.loose = self.counts - Counter(unit for number in numbers for unit in number.unit)
        # The numbers of a range or a list share a unit: "from 5 mg to 10 mg" is "de 5 à 10 mg".
        self.shared = {number.span: number.unit for number in numbers}
        for number, following in reversed(list(pairwise(numbers))):
            if _RANGE_GAP.fullmatch(text, number.whole.end, following.whole.start):
                self.shared[number.span] = self.shared[following.span]

    def is_age(self, number: Number) -> bool:
        return self._text.endswith(("岁", "歲", "歳"), 0, number.whole.end)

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
            message = describe_change(source, text, ours, theirs)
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
    if lost == ["year"] and our_side.is_age(ours):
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
