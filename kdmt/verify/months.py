"""Checking that dates keep their month."""

import re
from collections.abc import Iterator, Sequence

from kdmt.languages.months import find_months, month_names
from kdmt.languages.numbers import Number
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source


def check_months(source: Source, text: str, found: Sequence[Number]) -> Iterator[Finding]:
    numbered = source.language.ideographic or source.target_language.ideographic
    if not (source.numbers or numbered) or not month_names(source.target_language):
        return
    if not (src := find_months(source.prose, source.language)):
        return
    named = {month for _, month in find_months(text, source.target_language)}
    figures = {int(group) for number in found for group in re.findall(r"\d{1,18}", number.text)}
    # A month that has come in its place shows that a word was one, too.
    replaced = numbered and named - {month for _, month in src}
    for span, month in src:
        is_verb = span.of(source.text).islower() and source.language.capitalises_months
        if (
            not is_verb
            and (replaced or _is_dated(source, span))
            and month not in (named or figures)
        ):
            yield Finding("date", "error", f"“{span.of(source.text)}” is missing or changed", span)


def _is_dated(source: Source, month: Span) -> bool:
    """Only beside a number is "May" sure to be a month: "5th of May", "May 5"."""
    return source.language.ideographic or any(
        0 <= month.start - number.span.end < 5 or 0 <= number.span.start - month.end < 3
        for number in source.numbers
    )
