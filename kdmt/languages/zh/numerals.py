"""Numbers in Chinese characters: 两千五百."""

import re
from collections.abc import Iterator

from kdmt.languages.language import Language
from kdmt.languages.tables import NumberWord
from kdmt.languages.units import read_unit
from kdmt.text.spans import Span

_DIGITS = dict(zip("零〇一二两兩三四五六七八九", (0, 0, 1, 2, 2, 2, *range(3, 10)), strict=True))
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_RELATIVES = dict.fromkeys("首单單", 1) | dict.fromkeys("双雙俩倆半", 2)
_NUMERAL = re.compile(
    f"(?![百千]分[之比点點率]|千[克米瓦卡帕赫])[{''.join([*_DIGITS, *_POWERS])}]{{1,30}}?"
    f"(?=千[克米瓦卡帕赫]|[^{''.join([*_DIGITS, *_POWERS])}]|$)|[{''.join(_RELATIVES)}]"
)
# A numeral counts something only before such a word. Elsewhere it may be part of one: 十分, 四肢.
_CLASSIFIERS = tuple("个個次回片粒滴名位人例种種倍项項份支剂劑条條件台家类類组組只张張根块塊瓶袋步")


def find_numerals(text: str, language: Language) -> Iterator[NumberWord]:
    for found in _NUMERAL.finditer(text):
        start, end = found.span()
        before = text[max(start - 3, 0) : start].rstrip()
        if found[0] in _RELATIVES:
            yield NumberWord(Span(start, end), _RELATIVES[found[0]], False)
        elif not (before[-1:].isdigit() and found[0][0] in _POWERS):  # the 万 of 5万 is a unit
            counts = text.startswith(_CLASSIFIERS, end) or read_unit(text, end, language)[0]
            # 数十 is "dozens", 三四 "three or four", and 一种 often just "a".
            vague = before.endswith(tuple("数數几幾上")) or found[0][0] in "百千万萬亿億"
            vague |= len(found[0]) == 2 and all(map(_DIGITS.get, found[0]))
            exact = bool(counts or before.endswith(("第", "分之"))) and not vague
            if exact or found[0] != "一":
                yield NumberWord(Span(start, end), numeral_value(found[0]), exact)


def numeral_value(numeral: str) -> int:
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
