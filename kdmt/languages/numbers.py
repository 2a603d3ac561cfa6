"""Numbers in running text: their values, signs and units, and how a language writes them."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Literal

from babel import Locale, UnknownLocaleError
from babel.numbers import format_compact_decimal, get_decimal_symbol, get_group_symbol

from kdmt.languages.language import Language
from kdmt.languages.units import is_decade, magnitude, read_unit
from kdmt.text.folding import NARROW
from kdmt.text.scripts import IDEOGRAPHS
from kdmt.text.spans import Span

# An amount takes the target's separators; a label (4.2, 1.0.3) keeps its own; `either` is after a
# name, where "USB 2.0" and "BMI 25.5" look alike.
Role = Literal["amount", "label", "either"]

_SPACES = " \xa0\u202f\u2009"
_ANY_SPACE = re.compile(f"[{_SPACES}]")
_FIGURES = r"(?:\d+|(?<![\w.,)%\]])[.](?=\d))(?:[.,·'’]?\d)*"
_NUMBER = re.compile(rf"[1-9]\d{{0,2}}(?:[{_SPACES}]\d{{3}}(?!\d)){{1,8}}(?:[.,]\d+)?|{_FIGURES}")
_CAPITAL_NEXT = re.compile(r" [A-ZÀ-Ý]")
_NAME_BEFORE = re.compile(r"\S (?:[A-Z]\w+|[a-z]+[A-Z]{2}\w*) $|^[A-Z]\w*[A-Z]\w* $")
_RELATION = re.compile(r"(<=|>=|[<>≤≥⩽⩾±≈~≠]|\+/[-−])\s?[-−–+]?$")
_RELATIONS = {"<=": "≤", ">=": "≥", "⩽": "≤", "⩾": "≥", "+/-": "±", "+/−": "±", "≈": "~"}
# After a currency sign, "m" is no metre.
_MONEY_SCALE = re.compile(r"[mM]\b")
_CLOCK = re.compile(r" ?([ap])\.?m\b", re.IGNORECASE)

# A full-width comma or stop ends a clause, unless it stands between full-width digits.
_WIDE_FORM = re.compile(r"(?![，．])[！-～]|(?<=[０-９])[，．](?=[０-９])")
_AFTER_IDEOGRAPH = re.compile(rf"[{IDEOGRAPHS}][-−]$")


@dataclass(frozen=True, slots=True)
class Number:
    span: Span
    text: str
    value: Decimal | None  # as a reader of the language takes it; None for 1.2.3
    native: bool  # written with the language's own separators
    role: Role
    sign: str  # "-", "+" or ""
    relation: str  # such as "<" or "±"
    unit: tuple[str, ...]
    whole: Span  # with its relation, sign and unit
    clock: str = ""  # "a" or "p", before "m"

    @property
    def amount(self) -> Decimal | None:
        """The value with its magnitude: 2.5 million is 250万."""
        factor = magnitude(self.unit)  # even a product with 1 would round a very long number
        return self.value * factor if self.value and factor > 1 else self.value

    @property
    def digits(self) -> str:
        return "".join(str(unicodedata.digit(c)) for c in self.text if c.isdecimal())


def _locale(language: Language) -> Locale:
    for tag in (language.tag, language.code):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(tag, sep="-")
    return Locale("en")


@cache
def separators(language: Language) -> tuple[str, str]:
    """The decimal mark and the mark between thousands."""
    locale = _locale(language)
    return get_decimal_symbol(locale), get_group_symbol(locale)


def find_numbers(text: str, language: Language) -> list[Number]:
    """The numbers in figures, in order."""
    text = _ANY_SPACE.sub(" ", original := text)
    if not text.isascii():
        text = _WIDE_FORM.sub(lambda form: NARROW[ord(form[0])], text)
        text = language.without_calendar(text)
    numbers: list[Number] = []
    at = 0
    while found := _NUMBER.search(text, at):
        start, at = found.span()
        # English has "two 500 mg tablets" as "2 500 mg tablets", but no count begins with 0.
        grouped = separators(language)[0] == "," or re.search(r" 0|\d \d+ \d", found[0])
        if " " in original[start:at] and not grouped:
            at = start + found[0].index(" ")
        numbers.append(_number(text, Span(start, at), language, numbers[-1] if numbers else None))
    return numbers


def _number(text: str, span: Span, language: Language, previous: Number | None) -> Number:
    figures, before = span.of(text), text[max(span.start - 24, 0) : span.start]
    gap = text[previous.whole.end : span.start] if previous else ""
    value, native = _value(figures, language)
    clock = _CLOCK.match(text, span.end)
    unit, end = ((), span.end) if clock else _unit_after(text, span, language)

    role: Role = "amount"
    listed = previous and previous.role == "label" and language.cues.list_gap.fullmatch(gap)
    if value is None or (not unit and re.fullmatch(r"0\d{2,}", figures)):
        role = "label"
    elif not unit and (listed or clock or language.cues.label.search(before)):
        role = "amount" if native and "," in figures else "label"
    elif not unit and re.fullmatch(r"\d\d?\.\d\d?", figures):
        heading = not before.strip() and _CAPITAL_NEXT.match(text, span.end)
        role = "label" if heading else "either" if _NAME_BEFORE.search(before) else "amount"

    sign, relation, length = _marks(before, language, in_range=gap.strip() in ("-", "–", "‑", "~"))
    if unit and len(gap) != 1 and _AFTER_IDEOGRAPH.search(before):
        sign, length = "-", 1  # without a unit, the dash is a name's: 白介素-6
    whole, half = Span(span.start - length, end), clock[1].lower() if clock else ""
    return Number(span, figures, value, native, role, sign, relation, unit, whole, half)


def _unit_after(text: str, span: Span, language: Language) -> tuple[tuple[str, ...], int]:
    if text.endswith(("$", "€", "£"), 0, span.start) and _MONEY_SCALE.match(text, span.end):
        return ("1e6",), span.end + 1
    gap = language.units.gap.match(text, span.end)
    unit, end = read_unit(text, gap.end() if gap else span.end, language)
    decade = unit == ("s",) and is_decade(text, span.end)
    return (unit, end) if unit and not decade else ((), span.end)


@cache
def _sign(language: Language) -> re.Pattern[str]:
    opening = rf'\s(\[=:;<>≤≥~/«„“"，。、{language.cues.before_sign}'
    word = r"\b" * language.spaced + language.cues.minus
    return re.compile(rf"(?:(?:^|(?<=[{opening}]))([-−–‑+])[$€£]?|− |{word})$", re.IGNORECASE)


def _marks(before: str, language: Language, in_range: bool) -> tuple[str, str, int]:
    """The sign and the relation that end `before`, and how many characters they take."""
    sign, relation, length = "", "", 0
    # A dash after another number makes a range: 10 -20.
    if not in_range and (mark := _sign(language).search(before)):
        sign, length = "+" if mark[1] == "+" else "-", len(mark[0])
    if (mark := _RELATION.search(before)) and not (in_range and mark[1] == "~"):
        relation, length = _RELATIONS.get(mark[1], mark[1]), len(mark[0])
    return "" if relation == "±" else sign, relation, length


def _value(figures: str, language: Language) -> tuple[Decimal | None, bool]:
    if figures.isdecimal():
        return Decimal(figures), True
    own, thousands = separators(language)
    for decimal in (own, "," if own == "." else "."):
        # French has no use for a full stop, so it is taken as the decimal mark it is elsewhere.
        spaced = decimal == own and thousands in _SPACES
        group = "[ '’]" if spaced else f"[ '’{',' if decimal == '.' else '.'}]"
        rule = rf"(\d*|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)(?:[{decimal}·](\d+))?"
        if found := re.fullmatch(rule, figures):
            whole = re.sub(r"\D", "", found[1]) or "0"
            # The Swiss group with an apostrophe, and would read "1,250 mg" as 1.25 mg.
            native = decimal == own and set(found[1]) & set(".,") <= {thousands}
            return Decimal(f"{whole}.{found[2]}" if found[2] else whole), native
    return None, True


def localise(number: Number, language: Language) -> str:
    """The same figures with the separators of `language`."""
    if number.value is None or number.role == "label" or number.text.isdecimal():
        return number.text
    decimal, group = separators(language)
    whole, _, fraction = f"{number.value:f}".partition(".")
    if sum(not c.isdecimal() for c in number.text) > bool(fraction):
        whole = f"{Decimal(whole):,f}".replace(",", group)
    return whole + (decimal + fraction if fraction else "")


def write_amount(amount: Decimal, language: Language) -> str:
    """A large number as the language says it: `2.5 million`, `250万`."""
    locale = _locale(language)
    return format_compact_decimal(amount, format_type="long", locale=locale, fraction_digits=12)
