"""Numbers in running text: their values, signs and units, and how a language writes them."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Literal

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol, get_group_symbol

from kdmt.text.languages import base_language
from kdmt.text.spans import Span
from kdmt.text.units import read_unit

# An amount takes the target's separators; a label (4.2, 1.0.3) keeps its own; `either` is after a
# name, where "USB 2.0" and "BMI 25.5" look alike.
Role = Literal["amount", "label", "either"]

_SPACES = " \xa0\u202f\u2009"
_FIGURES = r"(?:\d+|(?<![\w.,)%\]])[.](?=\d))(?:[.,·'’]?\d)*"
_NUMBER = re.compile(rf"[1-9]\d{{0,2}}(?:[{_SPACES}]\d{{3}}(?!\d))+(?:[.,]\d+)?|{_FIGURES}")
_LABEL_WORD = re.compile(
    r"(?:\b(?:versions?|ver|v|rev|revision|release|build|firmware|sections?|subsections?|sect?|chapters?"
    r"|clauses?|paragraphs?|articles?|annex|appendix|figures?|figs?|tables?|steps?|items?|rules?|equations?"
    r"|no|code|model|abschnitte?n?|kapitel|abbildung|abb|tabelle|schritt|artikel|anhang|nr"
    r"|rubriques?|chapitres?|paragraphes?|tableaux?|étapes?|annexe)\b\.?|§|\bv)\s?$",
    re.IGNORECASE,
)
_LIST_GAP = re.compile(r",? ?(?:and|or|to|und|oder|bis|et|ou|à|&|[-–,]) ?")
_NAME_BEFORE = re.compile(r"\S (?:[A-Z]\w+|[a-z]+[A-Z]{2}\w*) $|^[A-Z]\w*[A-Z]\w* $")
_SIGN = re.compile(
    r"(?:(?:^|(?<=[\s(\[=:;<>≤≥~/«„“]))([-−–‑+])|(−) |\b(minus|moins) )$", re.IGNORECASE
)
_RELATION = re.compile(r"(<=|>=|[<>≤≥⩽⩾±≈~≠]|\+/[-−])\s?[-−+]?$")
_RELATIONS = {"<=": "≤", ">=": "≥", "⩽": "≤", "⩾": "≥", "+/-": "±", "+/−": "±", "≈": "~"}
_CLOCK = re.compile(r" ?([ap])\.?m\b", re.IGNORECASE)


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
    def digits(self) -> str:
        return "".join(str(unicodedata.digit(c)) for c in self.text if c.isdecimal())


@cache
def separators(language: str) -> tuple[str, str]:
    """The decimal mark and the mark between thousands."""
    for tag in (language, base_language(language)):
        try:
            locale = Locale.parse(tag, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
        return get_decimal_symbol(locale), get_group_symbol(locale)
    return ".", ","


def find_numbers(text: str, language: str) -> list[Number]:
    text = re.sub(f"[{_SPACES}]", " ", original := text)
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


def _number(text: str, span: Span, language: str, previous: Number | None) -> Number:
    figures, before = span.of(text), text[max(span.start - 24, 0) : span.start]
    gap = text[previous.whole.end : span.start] if previous else "?"
    value, native = _value(figures, language)
    skip = text[span.end : span.end + 1] in (" ", "-", "‑")
    unit, end = read_unit(text, span.end + skip, language)
    clock = _CLOCK.match(text, span.end)
    if clock or (unit == ("s",) and not skip and figures.endswith("0")):  # the 1990s
        unit = ()

    role: Role = "amount"
    listed = previous and previous.role == "label" and _LIST_GAP.fullmatch(gap)
    heading = not before.strip() and re.match(r" [A-ZÀ-Ý]", text[span.end : span.end + 2])
    if value is None or (not unit and (listed or clock or _LABEL_WORD.search(before))):
        role = "label" if figures.count(",") == 0 or not native or value is None else "amount"
    elif not unit and re.fullmatch(r"\d\d?\.\d\d?", figures):
        role = "label" if heading else "either" if _NAME_BEFORE.search(before) else "amount"

    start, sign, relation = span.start, "", ""
    # A dash after another number makes a range: 10 -20.
    if (
        (mark := _SIGN.search(before))
        and gap.strip() not in ("-", "–", "‑")
        and "au moins" not in before[-9:].lower()
    ):
        sign, start = "+" if mark[1] == "+" else "-", span.start - len(mark[0])
    if mark := _RELATION.search(before):
        relation, start = _RELATIONS.get(mark[1], mark[1]), span.start - len(mark[0])
        sign = "" if relation == "±" else sign
    whole = Span(start, end if unit else span.end)
    half = clock[1].lower() if clock else ""
    return Number(span, figures, value, native, role, sign, relation, unit, whole, half)


def _value(figures: str, language: str) -> tuple[Decimal | None, bool]:
    own = separators(language)[0]
    for decimal in (own, "," if own == "." else "."):
        # French has no use for a full stop, so it is taken as the decimal mark it is elsewhere.
        spaced = decimal == own and separators(language)[1] in _SPACES
        group = "[ '’]" if spaced else f"[ '’{',' if decimal == '.' else '.'}]"
        rule = rf"(\d*|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)(?:[{decimal}·](\d+))?"
        if found := re.fullmatch(rule, figures):
            whole = re.sub(r"\D", "", found[1]) or "0"
            return Decimal(f"{whole}.{found[2]}" if found[2] else whole), decimal == own
    return None, True


def localise(number: Number, language: str) -> str:
    """The same figures with the separators of `language`."""
    if number.value is None or number.role == "label" or number.text.isdecimal():
        return number.text
    decimal, group = separators(language)
    whole, _, fraction = f"{number.value:f}".partition(".")
    if sum(not c.isdecimal() for c in number.text) > bool(fraction):
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", group, whole)
    return whole + (decimal + fraction if fraction else "")
