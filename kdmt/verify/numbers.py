"""Checking that figures keep their value."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from kdmt.text.alignment import Alignment
from kdmt.text.numbers import Number, localise
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding
from kdmt.verify.pairing import pair_up
from kdmt.verify.source import Source

DIGIT_GROUP = re.compile(r"\d{1,18}")
_RANGE_MARKS = ("-", "–", "‑", "/", ":", "to", "~", "～", "至")
_AFTERNOON = re.compile(r"(?::\d\d){0,2} ?p\.?m\b", re.IGNORECASE)
_LATE = re.compile(
    r"\bp\.? ?m\b|nachmittag|mittag|abend|nacht|midi|soir|nuit|sear|[下中]午|午後|晚|夜",
    re.IGNORECASE,
)

Pair = tuple[Number, Number]  # of the source, and of the translation


def same_value(ours: Number, theirs: Number) -> bool:
    if ours.role != "amount" and ours.text == theirs.text:
        return True
    # Version 2.10 is not 2.1, and the dialling code 030 is not 30.
    if ours.value is None or ours.role == "label":
        return ours.text.isdecimal() and ours.digits == theirs.digits
    return ours.value == theirs.value or ours.amount == theirs.amount


def miswritten(ours: Number, theirs: Number) -> bool:
    """Whether paired numbers differ in their separators, in a way that matters."""
    return not same_value(ours, theirs) or (ours.role == "amount" and not theirs.native)


def describe_change(source: Source, text: str, ours: Number, theirs: Number) -> str:
    return f"“{ours.whole.of(source.text)}” became “{theirs.whole.of(text)}”"


def _identity(number: Number) -> Hashable:
    return number.text if number.value is None else number.value


# Each round pairs what the earlier ones left.
_ROUNDS: tuple[Callable[[Number], Hashable], ...] = (
    lambda number: (_identity(number), number.sign, number.relation, number.unit),
    lambda number: (_identity(number), number.unit[:1]),
    lambda number: number.amount or number.text,
    _identity,
    lambda number: number.digits,
)


def pair_numbers(
    ours: Sequence[Number], theirs: Sequence[Number], alignment: Alignment | None
) -> list[Number | None]:
    """For each source number, the one with its value or, failing that, with its digits."""
    pairs: list[Number | None] = [None] * len(ours)
    free = {number.span: number for number in theirs}
    for key in _ROUNDS:
        waiting = [index for index, pair in enumerate(pairs) if pair is None]
        if not (waiting and free):
            break
        groups = defaultdict(list)
        for span, number in free.items():
            groups[key(number)].append(span)
        options = [groups[key(ours[index])] for index in waiting]
        chosen = pair_up([ours[index].span for index in waiting], options, alignment)
        for index, place in zip(waiting, chosen, strict=True):
            pairs[index] = free.pop(place) if place else None
    return pairs


def check_numbers(source: Source, text: str, pairs: Sequence[Number | None]) -> Iterator[Finding]:
    for ours, theirs in zip(source.numbers, pairs, strict=True):
        if theirs:
            yield from _check_figures(source, text, ours, theirs)
    yield from _check_ranges(source, text, pairs)


def _check_figures(source: Source, text: str, ours: Number, theirs: Number) -> Iterator[Finding]:
    change = describe_change(source, text, ours, theirs)
    if miswritten(ours, theirs):
        # A label with other separators can still be looked up; an amount is misread.
        mild = same_value(ours, theirs) or (ours.role == "label" and ours.digits == theirs.digits)
        message = f"{change}; write {localise(ours, source.target_language)}"
        yield Finding("number", "warning" if mild else "error", message, ours.whole, theirs.whole)
    elif afternoon_hour(source, ours) and not _LATE.search(text):
        message = f"the hour “{ours.text}” is in the afternoon, and the translation does not say so"
        yield Finding("date", "warning", message, ours.span, theirs.whole)


def afternoon_hour(source: Source, number: Number) -> bool:
    is_minute = source.text.endswith(":", 0, number.span.start)
    late = _AFTERNOON.match(source.text, number.span.end)
    return bool(late) and not is_minute and digit_groups(number)[0] < 12


def digit_groups(number: Number) -> list[int]:
    return [int(group) for group in DIGIT_GROUP.findall(number.text)]


def _check_ranges(source: Source, text: str, pairs: Sequence[Number | None]) -> Iterator[Finding]:
    """The two ends of a range, a fraction or a ratio stay in order and apart."""
    for index in range(len(pairs) - 1):
        low, high = source.numbers[index : index + 2]
        first, second = pairs[index : index + 2]
        mark = source.text[low.span.end : high.span.start].strip()
        if not (first and second) or low.value == high.value or mark not in _RANGE_MARKS:
            continue
        if first.span < second.span:
            broken = text[first.span.end : second.span.start].strip() in ("", ",", ".")
        else:
            broken = mark not in ("to", "至") and first.span.start - second.span.end < 8
        if broken:
            span = Span(low.span.start, high.span.end)
            message = f"“{span.of(source.text)}” has lost its order or its mark"
            yield Finding("number", "error", message, span, first.span)
