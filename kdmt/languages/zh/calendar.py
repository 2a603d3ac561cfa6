"""Dates in Chinese and Japanese, which number their months: `3月`, `三月`."""

import re

from kdmt.languages.zh.numerals import numeral_value
from kdmt.text.folding import narrow
from kdmt.text.spans import Span

# "6月龄" is an age in months.
_NUMBERED = re.compile(
    r"(?<![\d.])0?(1[0-2]|[1-9]) ?月(?![龄齡])|(十[一二]?|[一二三四五六七八九])月"
)
_YEAR = re.compile(r"(?<![\d,.])((?:1\d|20)\d\d(?:[-–/]\d\d)? ?)年")
_DAYS = re.compile(r"月(?: ?\d\d? ?日?[-–~～、至到和及或]?){1,8}")


def find_months(text: str) -> list[tuple[Span, int]]:
    return [
        (Span(*found.span()), int(found[1] or numeral_value(found[2])))
        for found in _NUMBERED.finditer(narrow(text))
    ]


def without_calendar(text: str) -> str:
    """In `2020年3月5日` the month is no number, and the year and the day have no unit."""
    text = _DAYS.sub(lambda days: days[0].replace("日", "号"), _YEAR.sub(r"\1号", text))
    return _NUMBERED.sub(lambda month: "号" * len(month[0]), text)
