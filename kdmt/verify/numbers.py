"""Checking that numbers keep their value, sign and unit."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from kdmt.text.alignment import Alignment
from kdmt.text.numbers import Number, localise
from kdmt.text.phrases import fold
from kdmt.text.spans import Span
from kdmt.text.units import MAGNITUDES, TIMES, mentions_unit
from kdmt.text.words import WORD, month_names, spelled_numbers
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source

_SAYS = {
    "<": r"less|under|below|fewer|moins|inf[ée]rieur|dessous|sous|weniger|unter|kleiner|niedriger|jünger|\bsub\b",
    ">": r"more|over|above|greater|plus|sup[ée]rieur|dessus|delà|dépass|mehr|über|größer|höher|älter|peste",
    "≤": r"most|up to|max|moins|plus|inf[ée]rieur|jusqu|höchstens|\bbis\b|weniger|kleiner|mult",
    "≥": r"least|more|min|moins|plus|sup[ée]rieur|partir|\bab\b|mehr|höher|größer|älter|puțin",
    "~": r"about|approx|around|environ|près|quelque|etwa|\bca\b|circa|rund|ungefähr|aproximativ",
    "±": r"plus",
    "≠": r"not|différent|ungleich",
}
_BELOW_ZERO = re.compile(
    r"below zero|minus|negati|négati|(?:sous|dessous de) zéro|unter null|baisse|rückgang"
)


def _scaled(number: Number) -> Decimal | None:
    magnitude = number.unit[0] if number.unit and number.unit[0] in MAGNITUDES else 1
    return None if number.value is None else number.value * Decimal(magnitude)


def _same_value(ours: Number, theirs: Number) -> bool:
    if ours.role != "amount" and ours.text == theirs.text:
        return True
    if ours.role == "label" and not ours.text.isdecimal():
        return False
    return ours.value is not None and (
        ours.value == theirs.value or _scaled(ours) == _scaled(theirs)
    )


def pair_numbers(
    ours: Sequence[Number], theirs: Sequence[Number], alignment: Alignment | None
) -> list[Number | None]:
    """For each source number, the one with its value or, failing that, with its digits."""
    tests: list[Callable[[Number, Number], bool]] = [
        lambda a, b: _same_value(a, b) and (a.sign, a.unit) == (b.sign, b.unit),
        _same_value,
        lambda a, b: a.digits == b.digits,
    ]
    chosen: dict[int, Number] = {}
    for test in tests:
        if len(chosen) == len(ours):
            break
        free = [b for b in theirs if b not in chosen.values()]
        pairs = [(i, b) for i, a in enumerate(ours) if i not in chosen for b in free if test(a, b)]
        if (
            alignment
            and len(pairs) > len({b.span for _, b in pairs} | set())
            or len(pairs) > len({i for i, _ in pairs})
        ):
            pairs.sort(
                key=lambda p: -alignment.share(ours[p[0]].span, p[1].span) if alignment else 0
            )
        for index, number in pairs:
            if index not in chosen and number not in chosen.values():
                chosen[index] = number
    return [chosen.get(index) for index in range(len(ours))]


def miswritten(ours: Number, theirs: Number) -> bool:
    """Whether paired numbers differ in their separators, in a way that matters."""
    return not _same_value(ours, theirs) or (ours.role == "amount" and not theirs.native)


def check_numbers(
    source: Source, text: str, found: Sequence[Number], pairs: Sequence[Number | None]
) -> Iterator[Finding]:
    spare = [number for number in found if number not in pairs]
    missing = [ours for ours, theirs in zip(source.numbers, pairs, strict=True) if not theirs]
    for ours, theirs in zip(source.numbers, pairs, strict=True):
        if theirs:
            yield from _compare(source, text, ours, theirs)
    yield from _check_ranges(source, text, pairs)
    if missing or spare:
        yield from _check_unpaired(source, text, missing, spare)
    if source.numbers:
        yield from _check_months(source, text, found)


def _compare(source: Source, text: str, ours: Number, theirs: Number) -> Iterator[Finding]:
    language = source.target_language
    change = f"“{ours.whole.of(source.text)}” became “{theirs.whole.of(text)}”"
    place = (ours.whole, theirs.whole)
    if miswritten(ours, theirs):
        severity = "warning" if _same_value(ours, theirs) or ours.role == "label" else "error"
        yield Finding("number", severity, f"{change}; write {localise(ours, language)}", *place)

    around = fold(text[max(theirs.whole.start - 40, 0) : theirs.whole.end + 30])
    said = fold(source.text[max(ours.whole.start - 40, 0) : ours.whole.end + 30])
    if (ours.sign == "-") != (theirs.sign == "-"):
        # A dash may also be a pause or a bullet, if the other side has one in that place.
        dash = re.search(r"[-–—] ?$", source.text[: ours.span.start]) and theirs.sign
        if not dash and not _BELOW_ZERO.search(said if theirs.sign == "-" else around):
            yield Finding("sign", "error", change, *place)
    elif ours.relation != theirs.relation:
        relation, words = (ours.relation, around) if ours.relation else (theirs.relation, said)
        if (ours.relation and theirs.relation) or not re.search(_SAYS[relation], words):
            yield Finding("sign", "error", change, *place)

    if ours.unit == theirs.unit or (ours.value != theirs.value and _same_value(ours, theirs)):
        return
    if any(a != b for a, b in zip(ours.unit, theirs.unit, strict=False)):
        if not (theirs.unit == ("h",) and ours.clock):
            yield Finding("unit", "error", change, *place)
        return
    # One side may name the unit elsewhere: "from 5 mg to 10 mg" is "de 5 à 10 mg".
    lost = [u for u in ours.unit[len(theirs.unit) :] if not mentions_unit(text, u, language)]
    added = [
        u
        for u in theirs.unit[len(ours.unit) :]
        if not mentions_unit(source.text, u, source.language)
    ]
    # Times are often implied ("aged 65", "daily"), so they count only right beside the number.
    if any(unit not in TIMES for unit in lost + added):
        yield Finding("unit", "error", change, *place)
    elif lost and not theirs.unit:
        yield Finding("unit", "warning", change, *place)


def _check_ranges(source: Source, text: str, pairs: Sequence[Number | None]) -> Iterator[Finding]:
    for index in range(len(pairs) - 1):
        low, high, first, second = *source.numbers[index : index + 2], *pairs[index : index + 2]
        mark = source.text[low.span.end : high.span.start].strip()
        if (
            not (first and second)
            or mark not in ("-", "–", "‑", "/", "to")
            or low.value == high.value
        ):
            continue
        between = text[first.span.end : second.span.start]
        backwards = second.span < first.span and first.span.start - second.span.end < 8
        if (backwards and mark != "to") or (
            first.span < second.span and between.strip() in ("", ",", ".")
        ):
            span = Span(low.span.start, high.span.end)
            yield Finding(
                "number",
                "error",
                f"“{span.of(source.text)}” has lost its order or its mark",
                span,
                first.span,
            )


def _check_unpaired(
    source: Source, text: str, missing: list[Number], spare: list[Number]
) -> Iterator[Finding]:
    # Times, lists and dates are cut into numbers in other ways: 10:30 is 10.30, and 3 pm is 15 h.
    parts = {
        number: [int(part) for part in re.findall(r"\d{1,18}", number.text)] for number in spare
    }
    loose = Counter(part for found in parts.values() for part in found)
    spelled = spelled_numbers(text, source.target_language)
    used: set[int] = set()
    for number in missing:
        own = [int(part) for part in re.findall(r"\d{1,18}", number.text)]
        near = source.text[max(number.span.start - 3, 0) : number.span.end + 8]
        clock = number.clock or re.search(r"\d:\d", near)
        if clock and re.search(r"\d ?p\.?m", near, re.IGNORECASE) and loose[own[0] + 12]:
            own[0] += 12
        listed = re.search(r"\d(?:, | )\d", near) or number.role == "label"
        needed = [part for part in own if part or not clock]
        if (clock or (listed and not number.unit)) and all(loose[part] for part in needed):
            loose.subtract(needed)
            used.update(own)
            continue
        shown = number.whole.of(source.text)
        if number.value in spelled:
            spelled.remove(int(number.value))
            yield Finding("number", "warning", f"“{shown}” is written as a word", number.whole)
        elif source.text[number.span.end :].startswith("s") and loose[own[0] % 100]:  # the 1990s
            used.add(own[0] % 100)
        else:
            yield Finding("number", "error", f"“{shown}” is missing or changed", number.whole)

    # A figure may stand for a word of the source: "two", "half", "May", "noon".
    worded = spelled_numbers(source.text, source.language)
    months = month_names(source.language)
    worded += [months[word] for word in WORD.findall(source.text.lower()) if word in months]
    named = " ".join(
        [
            source.prose == source.text and "" or source.text,
            *(t for term in source.terms for t in term.targets),
        ]
    )
    for number, found in parts.items():
        built = len(worded) > 1 or (worded and (worded[0] >= 100 or "illion" in source.text))
        known = set(found) <= used | {0} and bool(used) or number.value in worded or built
        inside = source.text != source.prose or source.terms
        if not known and not (inside and number.text in named):
            repeated = any(number.digits == other.digits for other in source.numbers)
            message = f"“{number.text}” is not in the source" + (" so often" if repeated else "")
            yield Finding("number", "warning" if repeated else "error", message, target=number.span)


def _check_months(source: Source, text: str, found: Sequence[Number]) -> Iterator[Finding]:
    months, theirs = month_names(source.language), month_names(source.target_language)
    for word in WORD.finditer(source.text):
        month = months.get(word[0].lower())
        if not month or not theirs or (word[0].islower() and source.language.startswith("en")):
            continue
        dated = any(
            -5 <= word.start() - n.span.end <= 4 or 0 <= n.span.start - word.end() <= 2
            for n in source.numbers
        )
        named = {theirs.get(other) for other in WORD.findall(text.lower())}
        figures = {int(part) for number in found for part in re.findall(r"\d{1,4}", number.text)}
        if dated and month not in named and (named - {None} or month not in figures):
            yield Finding("date", "error", f"“{word[0]}” is missing or changed", Span(*word.span()))
