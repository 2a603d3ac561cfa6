"""The names of months. Chinese and Japanese number them: `3月`, `三月`."""

import re
from functools import cache

from babel import Locale, UnknownLocaleError

from kdmt.text.folding import narrow
from kdmt.text.languages import base_language, uses_ideographs
from kdmt.text.scripts import has_ideographs
from kdmt.text.spans import Span
from kdmt.text.words import WORD

# "6月龄" is an age in months.
_NUMBERED = re.compile(
    r"(?<![\d.])0?(1[0-2]|[1-9]) ?月(?![龄齡])|(十[一二]?|[一二三四五六七八九])月"
)
_YEAR = re.compile(r"(?<![\d,.])((?:1\d|20)\d\d(?:[-–/]\d\d)? ?)年")
_DAYS = re.compile(r"月(?: ?\d\d? ?日?[-–~～、至到和及或]?){1,8}")


@cache
def month_names(language: str) -> dict[str, int]:
    """Full and short names in lower case, with each month's number."""
    try:
        months = Locale.parse(base_language(language)).months["format"]
    except (UnknownLocaleError, ValueError):
        return {}
    widths = (months["abbreviated"], months["wide"])
    return {name.lower().rstrip("."): n for names in widths for n, name in names.items()}


def find_months(text: str, language: str) -> list[tuple[Span, int]]:
    """Whatever is spelled like a month, the "may" of "may cause" too."""
    if uses_ideographs(language):
        return [
            (Span(*found.span()), int(found[1] or month_names("zh")[found[0]]))
            for found in _NUMBERED.finditer(narrow(text))
        ]
    names = month_names(language)
    return [(Span(*w.span()), n) for w in WORD.finditer(text) if (n := names.get(w[0].lower()))]


def without_calendar(text: str) -> str:
    """In `2020年3月5日` the month is no number, and the year and the day have no unit."""
    if not has_ideographs(text):
        return text
    text = _DAYS.sub(lambda days: days[0].replace("日", "号"), _YEAR.sub(r"\1号", text))
    return _NUMBERED.sub(lambda month: "号" * len(month[0]), text)
