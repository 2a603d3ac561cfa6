"""Checking that numbers keep their units."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from kdmt.languages import Language
from kdmt.languages.numbers import Number
from kdmt.languages.qualifiers import implied_values
from kdmt.languages.units import MAGNITUDES, TIMES, unit_mentions
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.numbers import Pair, describe_change, same_value
from kdmt.verify.source import Source


@cache
def _range_gap(language: Language) -> re.Pattern[str]:
    return re.compile(rf"\s?(?:[-–‑/,;x×±~～、]|{language.cues.shared_unit})\s?")


class _Side:
    """The units of one text."""

    def __init__(self, text: str, language: Language, numbers: Sequence[Number]) -> None:
        self._text, self._ages = text, language.units.ages
        self.mentions = unit_mentions(text, language)
        self.counts = Counter(unit for _, unit in self.mentions)
        # Those that follow no number, as in "$5" or "dose in mg: 5".
        self.loose = self.counts - Counter(unit for number in numbers for unit in number.unit)
        # The numbers of a range or a list share a unit: "from 5 mg to 10 mg" is "de 5 à 10 mg".
        self.shared = {number.span: number.unit for number in numbers}
        for number, following in reversed(list(pairwise(numbers))):
            if _range_gap(language).fullmatch(text, number.whole.end, following.whole.start):
                self.shared[number.span] = self.shared[following.span]

    def is_age(self, number: Number) -> bool:
        return self._text.endswith(self._ages, 0, number.whole.end)

    def implies(self, number: Number, unit: str, other: "_Side") -> bool:
        """Whether this side gives `number` a unit that the other side writes beside it."""
        return unit in self.shared[number.span] or self.loose[unit] > other.loose[unit]


def check_units(
    source: Source, text: str, found: Sequence[Number], pairs: Sequence[Pair]
) -> list[Finding]:
    src_side = _Side(source.prose, source.language, source.numbers)
    if not src_side.mentions and all(src.unit == tgt.unit for src, tgt in pairs):
        return []
    tgt_side = _Side(text, source.target_language, found)
    findings = []
    for src, tgt in pairs:
        if severity := _unit_fault(src, tgt, src_side, tgt_side):
            message = describe_change(source, text, src, tgt)
            findings.append(Finding("unit", severity, message, src.whole, tgt.whole))
    return findings or list(_check_swap(source, text, src_side, tgt_side))


def _unit_fault(src: Number, tgt: Number, src_side: _Side, tgt_side: _Side) -> Severity | None:
    rescaled = src.value != tgt.value and same_value(src, tgt)  # 2 million, 2 000 000
    if src.unit == tgt.unit or rescaled or (src.clock and tgt.unit == ("h",)):
        return None
    if any(a != b for a, b in zip(src.unit, tgt.unit, strict=False)):
        return "error"
    lost = [u for u in src.unit[len(tgt.unit) :] if not tgt_side.implies(tgt, u, src_side)]
    added = [u for u in tgt.unit[len(src.unit) :] if not src_side.implies(src, u, tgt_side)]
    if any(unit not in TIMES for unit in lost + added):
        return "error"
    if src.unit and tgt.unit:  # the day of "mg/day" may be part of a compound: "Tagesdosis"
        return None
    if lost == ["year"] and src_side.is_age(src):
        return None
    # Years and hours are often implied: "aged 65", "at 10".
    return "warning" if lost or set(added) - {"year", "h"} else None


def _check_swap(source: Source, text: str, src: _Side, tgt: _Side) -> Iterator[Finding]:
    """A unit that follows no figure is changed if it is gone and one of its sort has come."""
    if src.counts == tgt.counts:
        return
    lost, added = src.counts - tgt.counts, tgt.counts - src.counts
    if {*lost, *added} == {"h", "min"} and 30 in (
        implied_values(source.prose, source.language) ^ implied_values(text, source.target_language)
    ):
        return
    for sort in ("time", "measure"):
        gone, come = (
            [span for span, unit in side.mentions if unit in units and _sort(unit) == sort]
            for side, units in ((src, lost), (tgt, added))
        )
        if gone and come:
            message = f"“{gone[-1].of(source.text)}” became “{come[-1].of(text)}”"
            yield Finding("unit", "error", message, gone[-1], come[-1])


def _sort(unit: str) -> str:
    return "magnitude" if unit in MAGNITUDES else "time" if unit in TIMES else "measure"
