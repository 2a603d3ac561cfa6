"""Checking the numbers that found no partner, and numbers in words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from kdmt.languages import Language
from kdmt.languages.months import find_months
from kdmt.languages.number_words import find_number_words, has_number_words
from kdmt.languages.numbers import Number
from kdmt.languages.qualifiers import implied_values
from kdmt.languages.tables import NumberWord
from kdmt.languages.units import magnitude, unit_mentions
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding
from kdmt.verify.numbers import DIGIT_GROUP, afternoon_hour, digit_groups
from kdmt.verify.source import Source, blanked


def check_unmatched(
    source: Source, text: str, found: Sequence[Number], pairs: Sequence[Number | None]
) -> Iterator[Finding]:
    paired = {number.span for number in pairs if number}
    unmatched = _Unmatched(source, text, [number for number in found if number.span not in paired])
    for src, tgt in zip(source.numbers, pairs, strict=True):
        if not tgt:
            yield from unmatched.check_missing(src)
    yield from unmatched.check_words()
    yield from unmatched.check_spare()


class _Unmatched:
    """The figures without a partner, and the number words that might stand for them.

    Each check takes away what it has explained, so they run in the order given here.
    """

    def __init__(self, source: Source, text: str, spare: list[Number]) -> None:
        self._source, self._text, self._spare = source, text, spare
        self._src_words = find_number_words(source.prose, source.language)
        self._groups = Counter(group for number in spare for group in digit_groups(number))
        self._explained: set[int] = set()
        # Between these scripts, figures and words follow different customs.
        self._across = source.language.ideographic != source.target_language.ideographic

    @cached_property
    def _tgt_words(self) -> list[NumberWord]:
        return find_number_words(self._text, self._source.target_language)

    @cached_property
    def _tgt_values(self) -> Counter[object]:
        return Counter(word.value for word in self._tgt_words)

    @cached_property
    def _tgt_implied(self) -> set[int]:
        implied = _implied if self._across else implied_values
        return implied(self._text, self._source.target_language)

    def check_missing(self, number: Number) -> Iterator[Finding]:
        if self._is_regrouped(number):
            return
        shown = number.whole.of(self._source.text)
        value = number.amount if self._tgt_values[number.amount] > 0 else number.value
        if self._tgt_values[value] > 0:
            self._tgt_values[value] -= 1
            if not self._across:
                yield Finding("number", "warning", f"“{shown}” is written as a word", number.whole)
        elif number.amount not in self._tgt_implied:
            yield Finding("number", "error", f"“{shown}” is missing or changed", number.whole)

    def _is_regrouped(self, number: Number) -> bool:
        """Times and lists are cut into numbers in other ways: 10:30 is 10.30, and 3 pm is 15 h."""
        text, groups = self._source.text, digit_groups(number)
        near = text[max(number.span.start - 3, 0) : number.span.end + 3]
        if number.clock or re.search(r"\d:\d", near):
            if afternoon_hour(self._source, number) and self._groups[groups[0] + 12]:
                groups[0] += 12
            groups = [group for group in groups if group]
        elif self._across and self._explains_decade(number):
            return True
        elif text.startswith("s", number.span.end):  # the 1990s are the 90s
            groups = [groups[0] % 100]
        else:
            dotted = len(groups) == 3 and number.value is None and groups[2] > 999  # 1.3.2020
            if number.unit or not (dotted or re.search(r"\d,? \d", near)):
                return False
        if Counter(groups) - Counter({group: self._groups[group] for group in groups}):
            return False
        self._groups.subtract(groups)
        self._explained.update(groups, [0])
        return True

    def _explains_decade(self, number: Number) -> bool:
        """The 1960s are the 60s of the 20th century: 20世纪60年代."""
        if not self._source.language.cues.decade.match(self._source.text, number.span.end):
            return False
        src = digit_groups(number)[0]
        for tgt in self._groups:
            year, part = max(src, tgt), min(src, tgt)
            if year > 999 and part in (parts := (year % 100, year // 100 + 1)):
                self._explained.update(parts, [year])
                return True
        return False

    def check_words(self) -> Iterator[Finding]:
        """A number word is changed if it is gone and another has come."""
        spelled = any(word.exact for word in self._src_words)
        if not (spelled and has_number_words(self._source.target_language)):
            return
        src: set[object] = {word.value for word in self._src_words}
        src |= {n for number in self._source.numbers for n in (number.value, number.amount)}
        src |= implied_values(self._source.prose, self._source.language)
        tgt = {word.value for word in self._tgt_words} | {n.amount for n in self._spare}
        tgt |= implied_values(self._text, self._source.target_language)
        tgt |= {0, *(number.value for number in self._spare)}
        new = (w for w in self._tgt_words if w.exact and w.value > 1 and w.value not in src)
        # Articles look like "one", so it is judged last, and only by what has come.
        for word in sorted(self._src_words, key=lambda word: word.value == 1):
            if word.exact and (word.value == 1 or word.value not in tgt):
                yield from self._report_word(word, next(new, None))
        # Of two equal ones, the changed one is that in the new word's place.
        counts = Counter(word.value for word in self._src_words if word.exact and word.value > 1)
        fewer = {value for value, count in counts.items() if 0 < self._tgt_values[value] < count}
        if fewer and (other := next(new, None)):
            place = other.span.start * len(self._source.text) / len(self._text)
            words = (word for word in self._src_words if word.value in fewer)
            yield from self._report_word(min(words, key=lambda w: abs(w.span.start - place)), other)

    def _report_word(self, word: NumberWord, other: NumberWord | None) -> Iterator[Finding]:
        shown = word.span.of(self._source.text)
        if other and (word.value, other.value) not in self._source.target_language.numerals.idioms:
            message = f"“{shown}” became “{other.span.of(self._text)}”"
            yield Finding("number", "error", message, word.span, other.span)
        elif not other and word.value > 1 and not self._is_part(word.span):
            yield Finding("number", "warning", f"“{shown}” is missing or changed", word.span)

    def _is_part(self, span: Span) -> bool:
        """Terms, names and compounds have their own translations: "two-sided" is "bilatéral"."""
        in_term = any(term.span.overlaps(span) for term in self._source.terms)
        text = self._source.text
        in_name = span.start > 0 and span.of(text).istitle() and text[span.end + 1 :][:1].isupper()
        return in_term or in_name or text.startswith("-", span.end)

    def check_spare(self) -> Iterator[Finding]:
        if not self._spare:
            return
        source = self._source
        # A figure may stand for a word ("two", "May"), or be part of a name or a term.
        known: set[object] = {word.value for word in self._src_words}
        known |= {month for _, month in find_months(source.text, source.language)}
        known |= _implied(source.text, source.language) if self._across else set()
        known |= implied_values(source.prose, source.language)
        names = [item.span.of(source.text) for item in source.protected]
        names += [name for term in source.terms for name in (term.source, *term.targets)]
        named = {int(group) for group in DIGIT_GROUP.findall(" ".join(names))}
        repeated = {number.digits for number in source.numbers}
        for number in self._spare:
            groups = set(digit_groups(number))
            if (
                {number.value, number.amount} & known
                or groups <= self._explained
                or groups <= named
            ):
                continue
            if number.digits in repeated:
                message = f"“{number.text}” is not in the source so often"
                yield Finding("number", "warning", message, target=number.span)
            else:
                message = f"“{number.text}” is not in the source"
                yield Finding("number", "error", message, target=number.span)


def _implied(text: str, language: Language) -> set[int]:
    """Numbers that a text gives without naming them: "a day", "half a million", a month."""
    values = {month for _, month in find_months(text, language) if language.ideographic}
    text = blanked(text, (word.span for word in find_number_words(text, language) if word.exact))
    for span, unit in unit_mentions(text, language):
        if (whole := magnitude((unit,))) > 1 and not text[: span.start].rstrip()[-1:].isdigit():
            values |= {whole, whole // 2}
    return values | ({1} if language.numerals.one.search(text) else set())
