"""Figures that differ and say the same: a time on another clock, or a converted unit."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from kdmt.languages.clock import find_times
from kdmt.languages.numbers import Number
from kdmt.languages.units import SIZES
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding
from kdmt.verify.numbers import Pair
from kdmt.verify.source import Source

_ROUNDING = 0.04  # of a value that is converted between metric and customary units
_OF_FIGURES = ("number", "unit", "date")


def without_equivalents(
    source: Source,
    text: str,
    numbers: Sequence[Number],
    paired: Sequence[Pair],
    findings: list[Finding],
) -> list[Finding]:
    """The findings, less those about such figures. A time that changed is one finding."""
    doubted = any(finding.kind in _OF_FIGURES for finding in findings)
    kept = {tgt.span for src, tgt in paired if src.unit == tgt.unit}
    found = _conversions(source, numbers, kept) if doubted else ()
    settled = [(src.whole, tgt.whole) for src, tgt in found]
    changed: list[Finding] = []
    if times := find_times(source.prose, source.language):
        spare, lost = find_times(text, source.target_language), []
        for time in times:
            if same := next((other for other in spare if other.readings & time.readings), None):
                spare.remove(same)
                settled.append((time.span, same.span))
            else:
                lost.append(time)
        for old, new in zip(lost, spare, strict=True) if len(lost) == len(spare) else ():
            places = [f.source for f in findings if f.source and f.kind in _OF_FIGURES]
            if not (old.span.of(source.text).isalpha() or any(map(old.span.overlaps, places))):
                continue  # its figures are there, so it is a section or a duration
            message = f"“{old.span.of(source.text)}” became “{new.span.of(text)}”"
            changed.append(Finding("number", "error", message, old.span, new.span))
            settled.append((old.span, new.span))

    def is_settled(finding: Finding) -> bool:
        return finding.kind in _OF_FIGURES and any(
            (finding.source and src.overlaps(finding.source))
            or (finding.target and tgt.overlaps(finding.target))
            for src, tgt in settled
        )

    return [*changed, *(finding for finding in findings if not is_settled(finding))]


def _conversions(source: Source, numbers: Sequence[Number], kept: set[Span]) -> Iterator[Pair]:
    alike: dict[Hashable, list[Number]] = defaultdict(list)
    for at, tgt in enumerate(numbers):
        if tgt.span not in kept:
            unit = _unit(numbers, at)
            alike[tgt.text, tgt.sign, unit].append(replace(tgt, unit=unit))
    for index, src in enumerate(source.numbers):
        inches = source.language.units.inches.match(source.text, src.span.end)
        unit = ("inch",) if inches else _unit(source.numbers, index)
        for group in alike.values():
            if group and _is_converted(src, unit, group[0]):
                yield src, group.pop(0)


def _unit(numbers: Sequence[Number], index: int) -> tuple[str, ...]:
    """The first number of "36 to 46 °F" has the unit of the second."""
    number, following = numbers[index], numbers[index + 1 : index + 2]
    near = [other for other in following if other.span.start - number.span.end <= len(" and +")]
    return number.unit or (near[0].unit if near else ())


def _is_converted(src: Number, old: tuple[str, ...], tgt: Number) -> bool:
    new = tgt.unit
    if src.value is None or tgt.value is None or not (old and new) or old[1:] != new[1:]:
        return False
    given, written = (float(n.value or 0) * (-1 if n.sign == "-" else 1) for n in (src, tgt))
    if (old[0], new[0]) in (("°F", "°C"), ("°C", "°F")):
        exact = (given - 32) / 1.8 if old[0] == "°F" else given * 1.8 + 32
        return abs(exact - written) <= _last_digit(tgt.value)
    for metric, customary in SIZES:
        sizes = metric | customary
        if old[0] != new[0] and old[0] in sizes and new[0] in sizes:
            rounded = (old[0] in metric) != (new[0] in metric)
            exact = given * sizes[old[0]] / sizes[new[0]]
            return math.isclose(exact, written, rel_tol=_ROUNDING if rounded else 1e-9)
    return False


def _last_digit(value: Decimal) -> float:
    return 10.0 ** int(value.as_tuple().exponent)
