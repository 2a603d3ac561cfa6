"""Numbers written as words: "twenty-five", "zweimal", "quatre-vingt-dix", "两千五百"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from kdmt.text.languages import base_language, uses_ideographs
from kdmt.text.spans import Span
from kdmt.text.units import magnitude, read_unit
from kdmt.text.words import WORD

_VALUES = (*range(21), 30, 40, 50, 60, 70, 80, 90, 100, 1000)
# A word for each of the values; "-" where the language builds it from others.
_CARDINALS = {
    "en": """zero one/once two/twice three/thrice four five six seven eight nine ten eleven twelve
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty
        sixty seventy eighty ninety hundred thousand""",
    "de": """null ein/eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn
        vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig/dreissig vierzig
        fünfzig sechzig siebzig achtzig neunzig hundert tausend""",
    "fr": """zéro un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze
        quinze seize - - - vingt/vingts trente quarante cinquante soixante septante huitante nonante
        cent/cents mille""",
    "ro": """zero un/una/unu/o doi/două trei patru cinci șase șapte opt nouă zece unsprezece
        doisprezece/douăsprezece treisprezece paisprezece cincisprezece șaisprezece șaptesprezece
        optsprezece nouăsprezece douăzeci treizeci patruzeci cincizeci șaizeci șaptezeci optzeci
        nouăzeci sută/sute mie/mii""",
}
# Beginnings of words that may stand for a number without being its name.
_RELATIVES = {
    "en": """1=first=single=unique 2=second=both=double=dual=couple=pair=half=twin
        3=third=triple 4=quarter=quadr 5=fifth 8=eighth 9=ninth 10=decade 12=twelfth=dozen=noon
        14=fortnight 20=twentieth 24=midnight 100=centur""",
    "de": """1=erst 2=beid=doppel=verdoppel=paar=halb=hälfte 3=dritt=verdreifach 7=siebt
        10=jahrzehnt=dekade 12=dutzend 100=jahrhundert""",
    "fr": """1=premi=seul=uniqu 2=second=doubl=paire=demi=moitié 3=tiers=tripl 4=quatr=quart=quadr
        5=cinqu 9=neuvi 10=dizaine=décennie 12=douz 15=quinz 30=trent 40=quarant 100=siècle""",
    "ro": "1=prim 2=amb=dubl",
}
# What may follow a number's name within a word. In German, any word may.
_ENDINGS = {"en": "s|th|fold", "fr": "s|ièmes?|aines?", "ro": "le|lea|ui|ei"}
_JOINTS = frozenset({" ", "-", "‑", " and ", " et ", "-et-", " și "})
_SECONDS = ("seconds", "seconde", "secondes")  # twenty of them are not the twenty-second
_DIGITS = dict(zip("零〇一二两兩三四五六七八九", (0, 0, 1, 2, 2, 2, *range(3, 10)), strict=True))
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_CHINESE_RELATIVES = dict.fromkeys("首单單", 1) | dict.fromkeys("双雙俩倆半", 2)
_NUMERAL = re.compile(
    f"(?![百千]分[之比点點率]|千[克米瓦卡帕赫])[{''.join([*_DIGITS, *_POWERS])}]{{1,30}}?"
    f"(?=千[克米瓦卡帕赫]|[^{''.join([*_DIGITS, *_POWERS])}]|$)|[{''.join(_CHINESE_RELATIVES)}]"
)
# A numeral counts something only before such a word. Elsewhere it may be part of one: 十分, 四肢.
_CLASSIFIERS = tuple("个個次回片粒滴名位人例种種倍项項份支剂劑条條件台家类類组組只张張根块塊瓶袋步")


@dataclass(frozen=True, slots=True)
class NumberWord:
    span: Span
    value: int
    exact: bool  # the number's own name, not an ordinal or a word such as "both"


def find_number_words(text: str, language: str) -> list[NumberWord]:
    language = base_language(language)
    if uses_ideographs(language):
        return list(_chinese_numerals(text, language))
    return [_with_magnitude(word, text, language) for word in _spelled_numbers(text, language)]


def _with_magnitude(word: NumberWord, text: str, language: str) -> NumberWord:
    unit, end = read_unit(text, word.span.end + 1, language) if word.exact else ((), 0)
    if magnitude(unit) == 1:
        return word
    return NumberWord(Span(word.span.start, end), word.value * magnitude(unit), True)


def _chinese_numerals(text: str, language: str) -> Iterator[NumberWord]:
    for found in _NUMERAL.finditer(text):
        start, end = found.span()
        before = text[max(start - 3, 0) : start].rstrip()
        if found[0] in _CHINESE_RELATIVES:
            yield NumberWord(Span(start, end), _CHINESE_RELATIVES[found[0]], False)
        elif not (before[-1:].isdigit() and found[0][0] in _POWERS):  # the 万 of 5万 is a unit
            counts = text.startswith(_CLASSIFIERS, end) or read_unit(text, end, language)[0]
            # 数十 is "dozens", 三四 "three or four", and 一种 often just "a".
            vague = before.endswith(tuple("数數几幾上")) or found[0][0] in "百千万萬亿億"
            vague |= len(found[0]) == 2 and all(map(_DIGITS.get, found[0]))
            exact = bool(counts or before.endswith(("第", "分之"))) and not vague
            if exact or found[0] != "一":
                yield NumberWord(Span(start, end), _numeral_value(found[0]), exact)


def _numeral_value(numeral: str) -> int:
    total = group = digits = 0  # the myriads, the four places below them, and what is pending
    for character in numeral:
        power = _POWERS.get(character)
        if power is None:
            digits = digits * 10 + _DIGITS[character]  # years are read digit by digit
        elif power < 10**4:
            group, digits = group + (digits or 1) * power, 0
        else:
            higher, lower = divmod(total, power)
            total, group, digits = (higher + (lower + group + digits or 1)) * power, 0, 0
    if len(numeral) > 2 and numeral[-2] in _POWERS:  # 两千五 is 2,500
        digits *= _POWERS[numeral[-2]] // 10
    return total + group + digits


def _spelled_numbers(text: str, language: str) -> list[NumberWord]:
    numbers: list[NumberWord] = []
    parts: tuple[int, ...] = ()
    for word in WORD.finditer(text):
        values, exact = _read_word(word[0], language)
        if not values:
            continue
        start = word.start()
        last = numbers[-1] if numbers else None
        joint = text[last.span.end : start] if last and last.exact else ""
        if joint == "-" and (parts[-1], values[0]) == (4, 20):  # quatre-vingt
            start, values = numbers.pop().span.start, (*parts[:-1], 80)
        elif joint in _JOINTS and word[0] not in _SECONDS and _continues(parts, values[0], joint):
            start, values = numbers.pop().span.start, parts + values
        parts = values
        numbers.append(NumberWord(Span(start, word.end()), _total(parts), exact))
    return numbers


def has_number_words(language: str) -> bool:
    return base_language(language) in _CARDINALS or uses_ideographs(language)


@cache
def _names(language: str) -> tuple[dict[str, int], re.Pattern[str], dict[str, int]]:
    words = zip(_VALUES, _CARDINALS.get(language, "").split(), strict=False)
    cardinals = {name: value for value, names in words for name in names.split("/")}
    groups = (group.split("=") for group in _RELATIVES.get(language, "").split())
    relatives = {name: int(value) for value, *names in groups for name in names}
    either = "|".join(sorted([*cardinals, *relatives], key=len, reverse=True)) or "(?!)"
    return (
        cardinals,
        re.compile(f"(?:und)?({either})" if language == "de" else f"({either})"),
        relatives,
    )


@lru_cache(maxsize=1 << 15)
def _read_word(word: str, language: str) -> tuple[tuple[int, ...], bool]:
    """The values in one word, as in fünf-und-zwanzig, and whether it holds nothing else."""
    cardinals, pattern, relatives = _names(language)
    values, at, lower = [], 0, word.lower()
    while (found := pattern.match(lower, at)) and (at or not found[0].startswith("und")):
        if found[1] not in cardinals:
            return ((), False) if at else ((relatives[found[1]],), False)
        values.append(cardinals[found[1]])
        at = found.end()
        if language != "de":
            break
    if lower[at:] and not re.fullmatch(_ENDINGS.get(language, ".*"), lower[at:]):
        return (), False
    return tuple(values), lower[at:] in ("", "mal") and not (word.isupper() and len(word) < 4)


def _continues(parts: tuple[int, ...], value: int, joint: str) -> bool:
    """Whether the next word belongs to the same number. "Two three" is two numbers."""
    last = parts[-1]
    if len(parts) > 12:
        return False
    if value >= 100:
        return last < value and len(joint) == 1
    if last == 10 and 7 <= value <= 9:  # dix-sept
        return joint == "-"
    tens = last >= 20 and value < min(last, 20) and (joint != " and ")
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
