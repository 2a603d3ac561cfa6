"""Numbers written as words: "twenty-five", "zweimal", "quatre-vingt-dix", "两千五百"."""

import re
from functools import cache, lru_cache

from kdmt.languages.language import Language
from kdmt.languages.tables import NumberWord, Numerals
from kdmt.languages.units import magnitude, read_unit
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD

_VALUES = (*range(21), 30, 40, 50, 60, 70, 80, 90, 100, 1000)


def find_number_words(text: str, language: Language) -> list[NumberWord]:
    if (own := language.find_numerals(text)) is not None:
        return own
    return [_with_magnitude(word, text, language) for word in _spelled_numbers(text, language)]


def _with_magnitude(word: NumberWord, text: str, language: Language) -> NumberWord:
    unit, end = read_unit(text, word.span.end + 1, language) if word.exact else ((), 0)
    if magnitude(unit) == 1:
        return word
    return NumberWord(Span(word.span.start, end), word.value * magnitude(unit), True)


def _spelled_numbers(text: str, language: Language) -> list[NumberWord]:
    numbers: list[NumberWord] = []
    parts: tuple[int, ...] = ()
    rules = language.numerals
    for word in WORD.finditer(text):
        values, exact = _read_word(word[0], language)
        if not values:
            continue
        start = word.start()
        last = numbers[-1] if numbers else None
        joint = text[last.span.end : start] if last and last.exact else ""
        if rules.by_twenties and joint == "-" and (parts[-1], values[0]) == (4, 20):
            start, values = numbers.pop().span.start, (*parts[:-1], 80)
        elif word[0] not in rules.not_ordinals and _continues(parts, values[0], joint, rules):
            start, values = numbers.pop().span.start, parts + values
        parts = values
        numbers.append(NumberWord(Span(start, word.end()), _total(parts), exact))
    return numbers


def has_number_words(language: Language) -> bool:
    return bool(language.numerals.cardinals) or language.ideographic


@cache
def _names(language: Language) -> tuple[dict[str, int], re.Pattern[str], dict[str, int]]:
    words = zip(_VALUES, language.numerals.cardinals.split(), strict=False)
    cardinals = {name: value for value, names in words for name in names.split("/")}
    groups = (group.split("=") for group in language.numerals.relatives.split())
    relatives = {name: int(value) for value, *names in groups for name in names}
    either = "|".join(sorted([*cardinals, *relatives], key=len, reverse=True)) or "(?!)"
    return (
        cardinals,
        re.compile(f"(?:{language.numerals.closed_joint or ''})?({either})"),
        relatives,
    )


@lru_cache(maxsize=1 << 15)
def _read_word(word: str, language: Language) -> tuple[tuple[int, ...], bool]:
    """The values in one word, as in fünf-und-zwanzig, and whether it holds nothing else."""
    cardinals, pattern, relatives = _names(language)
    values, at, lower, rules = [], 0, word.lower(), language.numerals
    while (found := pattern.match(lower, at)) and (at or found.start(1) == 0):
        if found[1] not in cardinals:
            return ((), False) if at else ((relatives[found[1]],), False)
        values.append(cardinals[found[1]])
        at = found.end()
        if rules.closed_joint is None:
            break
    if lower[at:] and not re.fullmatch(rules.ending, lower[at:]):
        return (), False
    return tuple(values), lower[at:] in ("", rules.times) and not (word.isupper() and len(word) < 4)


def _continues(parts: tuple[int, ...], value: int, joint: str, rules: Numerals) -> bool:
    """Whether the next word belongs to the same number. "Two three" is two numbers."""
    if joint not in (" ", "-", "‑", *rules.joints) or len(parts) > 12:
        return False
    last = parts[-1]
    if value >= 100:
        return last < value and len(joint) == 1
    if rules.by_twenties and last == 10 and 7 <= value <= 9:
        return joint == "-"
    tens = last >= 20 and value < min(last, 20) and joint != rules.after_hundreds
    return last >= 100 or tens


def _total(parts: tuple[int, ...]) -> int:
    thousands = rest = 0
    for value in parts:
        if value == 1000:
            thousands, rest = thousands + max(rest, 1) * 1000, 0
        elif value == 100:
            rest = max(rest, 1) * 100
        else:
            rest += value
    return thousands + rest
