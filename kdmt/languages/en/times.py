"""Times of day on the 24-hour clock, which models copy, where they would miscount the hour."""

import re
from collections.abc import Iterator

from kdmt.languages.en.abbreviations import with_its_stop
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

_HOURS = "one two three four five six seven eight nine ten eleven twelve".split()
_HOUR = rf"(?:1[0-2]|0?[1-9]|{'|'.join(_HOURS)})"
_MINUTES = {"five": 5, "ten": 10, "quarter": 15, "twenty": 20, "twenty-five": 25, "half": 30}
_HALF = r"(?: ?o['’]clock)? ?(?!(?-i:pM))(?P<half>[ap])\.? ?m\b"  # pM is picomolar
_DAY = 24 * 60

_FIGURES = re.compile(
    # The first time of "between 8 and 10 p.m." has no half of its own.
    rf"(?:(?:(?:(?<=between )|(?<=from )|(?<=\bat ))|(?<![\w:./–-])(?=[\d:.]+[-–]\d))"
    rf"(?P<first>{_HOUR}(?:[:.][0-5]\d)?)(?: ?[-–] ?| (?:and|to|or|until|till) ))?"
    rf"(?<![\w:.,])(?P<time>{_HOUR}(?:[:.][0-5]\d)?)(?P<seconds>:[0-5]\d)?{_HALF}",
    re.IGNORECASE,
)
_SPOKEN = re.compile(
    r"\b(?:an? (?=quarter))?(?P<minutes>twenty[- ]five|five|ten|quarter|twenty|half|[12]?\d)"
    r"(?P<unit> minutes)?[ -](?:(?P<side>past|after|to|before)[ -])?"
    rf"(?P<hour>{_HOUR}|noon|midday|midnight)\b(?:{_HALF}|(?P<clock> o['’]clock))?",
    re.IGNORECASE,
)
_BEFORE_TIME = re.compile(r"\b(?:at|until|till) $", re.IGNORECASE)
_AFTER_TIME = re.compile(
    r"$|[.,;:!?)](?!\d)| (?:in|on|at|and|or|to|for|with|every|each|today|tonight|tomorrow|this|the"
    r"|sharp|if|when|so|but)\b",
    re.IGNORECASE,
)
_TWELVE = re.compile(r"\b(?:12(?:[:.]00)?|twelve)(?: o['’]clock)? (?:at )?midnight", re.IGNORECASE)
_TELLTALE = re.compile(r"[ap]\.? ?m\b|past|quarter|half|midnight|(?:five|ten|twenty|minutes)[ -]")


def on_the_clock(text: str) -> Iterator[Edit]:
    if not _TELLTALE.search(text.lower()):
        return
    for found in filter(_is_time, _SPOKEN.finditer(text)):
        yield with_its_stop(found, _written(_spoken(found)))
    for found in _FIGURES.finditer(text):
        time = _minutes(found["time"], found["half"])
        plain = _written(time, found["seconds"] or "")
        if found["first"]:  # the last such hour before the second time
            first = time - (time - _minutes(found["first"], "a")) % (_DAY // 2)
            plain = _written(first) + text[found.end("first") : found.start("time")] + plain
        yield with_its_stop(found, plain)
    yield from (Edit(Span(*found.span()), "midnight") for found in _TWELVE.finditer(text))


def _is_time(found: re.Match[str]) -> bool:
    """Not "five to ten days", "reduce it by a quarter to 6 mg" or "5 minutes after one dose"."""
    text, minutes, side = found.string, found["minutes"].lower(), (found["side"] or "").lower()
    if not (found["half"] or found["clock"] or _AFTER_TIME.match(text, found.end())):
        return False
    before = text[max(found.start() - 6, 0) : found.start()]
    if side == "past" or (minutes == "quarter" and side and not before.endswith("by ")):
        return True
    if not _BEFORE_TIME.search(before):
        return False
    if minutes == "half":  # the British "at half seven"
        return not side
    return bool(side and (found["unit"] or minutes in _MINUTES))


def _spoken(found: re.Match[str]) -> int:
    said, hour = found["minutes"].lower().replace(" ", "-"), found["hour"].lower()
    minutes = _MINUTES.get(said) or int(said)
    minutes *= -1 if (found["side"] or "").lower() in ("to", "before") else 1
    if hour in ("noon", "midday", "midnight"):
        return (hour != "midnight") * _DAY // 2 + minutes
    time = _minutes(hour, found["half"] or "a") + minutes
    return time if found["half"] or time >= 60 else time + _DAY // 2  # twelve is noon


def _minutes(time: str, half: str) -> int:
    hour, _, minute = time.lower().replace(".", ":").partition(":")
    hours = _HOURS.index(hour) + 1 if hour in _HOURS else int(hour)
    return (hours % 12 + 12 * (half in "pP")) * 60 + int(minute or 0)


def _written(time: int, seconds: str = "") -> str:
    hour, minute = divmod(time % _DAY, 60)
    return f"{hour}:{minute:02}{seconds}" if hour or minute or seconds else "midnight"
