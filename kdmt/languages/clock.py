"""Times of day in running text: "19:30", "19 h 30", "halb acht"."""

import re
from dataclasses import dataclass

from kdmt.languages.language import Language
from kdmt.languages.number_words import find_number_words
from kdmt.text.spans import Span

_FIGURES = re.compile(r"(?<![\w:.,])(?P<hour>[012]?\d):(?P<minute>[0-5]\d)(?![\d:]|[.,]\d)")
_DAY = 24 * 60
_NEAR = 20  # characters around a time, in which "in the evening" belongs to it


@dataclass(frozen=True, slots=True)
class Time:
    span: Span
    readings: frozenset[int]  # minutes after midnight


def find_times(text: str, language: Language) -> list[Time]:
    times: list[Time] = []
    for pattern, offset in (*language.cues.times, (_FIGURES, 0)):
        for found in pattern.finditer(text):
            span, parts = Span(*found.span()), found.groupdict()
            hour, minute = (_value(parts.get(part), language) for part in ("hour", "minute"))
            if hour is None or minute is None or any(span.overlaps(t.span) for t in times):
                continue
            time = hour * 60 + minute + offset
            late = language.cues.late.search(text, max(span.start - _NEAR, 0), span.end + _NEAR)
            either = "hour" in parts and (late or (offset < 0 and hour == 1))  # "halb eins"
            readings = {time % _DAY, (time + _DAY // 2 * bool(either and hour <= 12)) % _DAY}
            times.append(Time(span, frozenset(readings)))
    return sorted(times, key=lambda time: time.span)


def _value(written: str | None, language: Language) -> int | None:
    if not written or written.isdecimal():
        return int(written or 0)
    return next((word.value for word in find_number_words(written, language) if word.exact), None)
