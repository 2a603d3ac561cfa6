"""Checking that figures keep their value."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from kdmt.languages import Language
from kdmt.languages.numbers import Number, localise
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding
from kdmt.verify.pairing import Affinity, pair_up
from kdmt.verify.source import Source

DIGIT_GROUP = re.compile(r"\d{1,18}")
_RANGE_MARKS = ("-", "–", "‑", "/", ":", "~", "～")
_AFTERNOON = re.compile(r"(?::\d\d){0,2} ?p\.?m\b", re.IGNORECASE)
_PM = re.compile(r"\bp\.? ?m\b", re.IGNORECASE)

Pair = tuple[Number, Number]  # of the source, and of the translation


def same_value(src: Number, tgt: Number) -> bool:
    if src.role != "amount" and src.text == tgt.text:
        return True
    # Version 2.10 is not 2.1, and the dialling code 030 is not 30.
    if src.value is None or src.role == "label":
        return src.text.isdecimal() and src.digits == tgt.digits
    return src.value == tgt.value or src.amount == tgt.amount


def miswritten(src: Number, tgt: Number) -> bool:
    """Whether paired numbers differ in their separators, in a way that matters."""
    return not same_value(src, tgt) or (src.role == "amount" and not tgt.native)


def describe_change(source: Source, text: str, src: Number, tgt: Number) -> str:
    return f"“{src.whole.of(source.text)}” became “{tgt.whole.of(text)}”"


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
    src: Sequence[Number], tgt: Sequence[Number], alignment: Affinity | None, layout: Affinity
) -> list[Number | None]:
    """For each source number, the one with its value or, failing that, with its digits."""
    pairs: list[Number | None] = [None] * len(src)
    free = {number.span: number for number in tgt}
    for key in _ROUNDS:
        waiting = [index for index, pair in enumerate(pairs) if pair is None]
        if not (waiting and free):
            break
        groups = defaultdict(list)
        for span, number in free.items():
            groups[key(number)].append(span)
        keys = [key(src[index]) for index in waiting]
        options = [groups[same] for same in keys]
        # Where equal numbers are all kept, it does not matter which is which.
        wanted = Counter(keys)
        contested = any(0 < len(groups[same]) != count for same, count in wanted.items())
        affinity = alignment or (layout if contested else None)
        chosen = pair_up([src[index].span for index in waiting], options, affinity)
        for index, place in zip(waiting, chosen, strict=True):
            pairs[index] = free.pop(place) if place else None
    return pairs


def check_numbers(source: Source, text: str, pairs: Sequence[Number | None]) -> Iterator[Finding]:
    for src, tgt in zip(source.numbers, pairs, strict=True):
        if tgt:
            yield from _check_figures(source, text, src, tgt)
    yield from _check_ranges(source, text, pairs)


def _check_figures(source: Source, text: str, src: Number, tgt: Number) -> Iterator[Finding]:
    change = describe_change(source, text, src, tgt)
    if miswritten(src, tgt):
        # A label with other separators can still be looked up; an amount is misread.
        mild = same_value(src, tgt) or (src.role == "label" and src.digits == tgt.digits)
        message = f"{change}; write {localise(src, source.target_language)}"
        yield Finding("number", "warning" if mild else "error", message, src.whole, tgt.whole)
    elif afternoon_hour(source, src) and not _says_late(text, source.target_language):
        message = f"the hour “{src.text}” is in the afternoon, and the translation does not say so"
        yield Finding("date", "warning", message, src.span, tgt.whole)


def _says_late(text: str, language: Language) -> bool:
    return bool(_PM.search(text) or language.cues.late.search(text))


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
        in_words = mark in source.language.cues.range_words
        is_range = (in_words or mark in _RANGE_MARKS) and low.value != high.value
        if not (first and second and is_range):
            continue
        if first.span < second.span:
            broken = text[first.span.end : second.span.start].strip() in ("", ",", ".")
        else:
            broken = not in_words and first.span.start - second.span.end < 8
        if broken:
            span = Span(low.span.start, high.span.end)
            message = f"“{span.of(source.text)}” has lost its order or its mark"
            yield Finding("number", "error", message, span, first.span)
