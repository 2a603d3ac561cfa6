"""Dates, times, decades and units, written as a style asks. Each keeps its value."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kdmt.languages.style.guide import Decades, Style
from kdmt.languages.style.typography import SPACES
from kdmt.languages.tables import NEVER
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

if TYPE_CHECKING:
    from kdmt.languages.language import Language
    from kdmt.languages.numbers import Number

DATE_FIELD = re.compile(r"(?<![^\W\d_])(?:d{1,2}|m{1,4}|y{1,4})(?![^\W\d_])", re.IGNORECASE)
TIME_FIELD = re.compile(r"HH?(?![a-gi-z])|mm|hh(?=[:.])|h(?=[:.])|(?<=[:.])MM")
_ISO = re.compile(
    r"(?<![\w./-])(?P<year>[12]\d{3})-(?P<month>0\d|1[012])-(?P<day>[0-3]\d)(?![\w/-])"
)


@dataclass(frozen=True, slots=True)
class Formats:
    """A language's ways to write them."""

    date: re.Pattern[str] = NEVER  # groups: day, month (a name, or a figure) and year
    long_date: str = "d MMMM yyyy"
    first_day: str = "1"  # before a month's name
    time: re.Pattern[str] = NEVER  # groups: hour and minute
    decade: re.Pattern[str] = NEVER  # groups: figures or word, and perhaps an ending
    decade_words: tuple[str, ...] = ()  # from the twenties to the nineties
    decade_forms: tuple[str, str] = ("", "")  # templates for figures and for words


def dates(text: str, source: str, pattern: str, language: "Language") -> Iterator[Edit]:
    """One in figures that is copied from the source may have its month first, and stays."""
    from kdmt.languages.months import month_names

    for found in (*language.formats.date.finditer(text), *_ISO.finditer(text)):
        name, day = found["month"].lower().rstrip("."), int(found["day"])
        month = int(name) if name.isdecimal() else month_names(language).get(name, 0)
        is_copied = name.isdecimal() and found[0] in source
        if 1 <= month <= 12 and 1 <= day <= 31 and not is_copied:
            yield Edit(Span(*found.span()), _date(pattern, day, month, found["year"], language))


def _date(pattern: str, day: int, month: int, year: str, language: "Language") -> str:
    from babel.dates import get_month_names

    def field(found: re.Match[str]) -> str:
        letter, width = found[0][0].lower(), len(found[0])
        if letter == "y":
            return year
        if width > 2:
            names = get_month_names("wide" if width > 3 else "abbreviated", locale=language.code)
            return str(names[month])
        if (letter, width, day) == ("d", 1, 1) and "mmm" in pattern.lower():
            return language.formats.first_day
        return str(day if letter == "d" else month).zfill(width)

    return DATE_FIELD.sub(field, pattern)


def times(text: str, pattern: str, language: "Language") -> Iterator[Edit]:
    for found in language.formats.time.finditer(text):
        parts = {name.rstrip("2"): value for name, value in found.groupdict().items() if value}
        hour, minute = str(int(parts["hour"])), parts.get("minute", "00")
        yield Edit(Span(*found.span()), _time(pattern, hour, minute))


def _time(pattern: str, hour: str, minute: str) -> str:
    return TIME_FIELD.sub(lambda f: minute if f[0][0] in "mM" else hour.zfill(len(f[0])), pattern)


def decades(text: str, source: str, wanted: Decades, language: "Language") -> Iterator[Edit]:
    """Words do not tell the century, so they serve only the twentieth."""
    formats = language.formats
    for found in formats.decade.finditer(text):
        figures, word = found["figures"], (found["word"] or "").lower()
        tens = int(figures[-2]) if figures else formats.decade_words.index(word) + 2
        stated = re.search(rf"\b(1\d|20)?{tens}0['’]?s", source)
        century = figures[:-2] if figures and figures[2:] else stated and stated[1]
        ending = found.groupdict().get("ending") or ""
        if wanted == "words" and tens > 1 and (century or "19") == "19":
            name = formats.decade_words[tens - 2]
            new = formats.decade_forms[1].format(name, ending=ending, title=name.capitalize())
        elif wanted == "figures" and (figures or stated):
            new = formats.decade_forms[0].format(f"{century or ''}{tens}0", ending=ending)
        else:
            continue
        yield Edit(Span(*found.span()), new)


def amounts(
    text: str, numbers: Sequence["Number"], style: Style, language: "Language"
) -> Iterator[Edit]:
    """The spaces in and after a number, and the spelling of its unit."""
    from kdmt.languages.numbers import separators

    spellings, typography = dict(style.units), language.typography
    for number in numbers:
        if (group := separators(language)[1]) in SPACES and typography.spaces is not None:
            inside = (at for at in range(number.span.start, number.span.end) if text[at] == " ")
            yield from (Edit(Span(at, at + 1), group) for at in inside)
        written = text[number.span.end : number.whole.end]
        if not number.unit or not (unit := written.lstrip(SPACES)) or unit[0] in "-‑":
            continue
        gap = written[: -len(unit)]
        new = "".join(spellings.get(part, part) for part in re.split(r"(\s?/\s?)", unit))
        space = (
            typography.percent_space
            if new == "%" and style.unit_space is None
            else style.unit_space
        )
        # An angle touches its number, and a word never does.
        if space is None or new in ("°", "′", "″"):
            space = gap
        is_word = len(new) > 3 and new.isalpha() and language.is_word(new)
        yield Edit(Span(number.span.end, number.whole.end), (space or " " * is_word) + new)
