"""Checking that numbers keep their signs and comparisons."""

import re
from collections.abc import Iterator, Sequence

from kdmt.text.folding import fold
from kdmt.text.negation import negations
from kdmt.text.numbers import Number
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.numbers import Pair, describe_change
from kdmt.verify.source import Source

_LESS = (
    r"less|under|below|fewer|lower|younger|(?<!au )moins|inf[ée]rieure?s?|dessous|sous"
    r"|weniger|unter|unterhalb|kleiner|niedriger|jünger|sub"
)
_MORE = (
    r"more|over|above|greater|higher|older|plus|sup[ée]rieure?s?|dessus|delà|dépass\w+"
    r"|mehr|über|oberhalb|größer|höher|älter|peste"
)
_AT_MOST = r"at most|up to|max\w*|au plus|jusqu|höchstens|bis zu|cel mult"
_AT_LEAST = r"at least|min(?:im\w+|d\w*)|au moins|partir|wenigstens|ab|cel puțin"
_CHINESE_LESS = "[小低少][于於]|以下|不足|不到|[不未][满滿]"
_CHINESE_MORE = "[大高多][于於]|以上|超[过過]"
_CHINESE = {
    "<": _CHINESE_LESS,
    ">": _CHINESE_MORE,
    "≤": f"{_CHINESE_LESS}|不(?:{_CHINESE_MORE})|[最至]多|以[内內]",
    "≥": f"{_CHINESE_MORE}|不(?:{_CHINESE_LESS})|[最至]少",
    "~": "[约約]|左右|近",
    "±": "正[负負]",
    "≠": "不等",
    "-": "零下|[负負]",
    "+": "零上|[阳陽]性|以上",
}
# Words that may say what a sign says.
_SAYS = {
    mark: re.compile(rf"\b(?:{words})\b|{_CHINESE[mark]}")
    for mark, words in {
        "<": _LESS,
        ">": _MORE,
        "≤": f"{_LESS}|{_AT_MOST}",
        "≥": f"{_MORE}|{_AT_LEAST}",
        "~": r"about|approx\w*|around|environ|près|quelque|etwa|ca|circa|rund|ungefähr|aproximativ",
        "±": "plus",
        "≠": r"not|différente?s?|ungleich",
        "-": r"below zero|minus|n[eé]gati\w+|(?:sous|dessous de) zéro|unter null",
        "+": r"plus|positi\w+",
    }.items()
}
_BOUND = re.compile(
    r"\b(?:(?P<upper>(?:less|fewer|lower|younger) than|below|under|at most|(?<!au )moins de"
    r"|inférieure?s? à|(?:weniger|kleiner|jünger) als|unter|höchstens)"
    r"|(?P<lower>(?:more|greater|higher|older) than|above|at least|plus de|au moins"
    r"|supérieure?s? à|(?:mehr|größer|älter) als|über|mindestens)) $"
)
_CHINESE_BOUND = re.compile(
    r"(?<!不)(?:(?P<upper>[小低少][于於]|不足|不到|[不未][满滿]|[最至]多|不(?:超[过過]|[大高多][于於]))"
    r"|(?P<lower>[大高多][于於]|超[过過]|[最至]少|不[小低少][于於])) ?$"
)
_CHINESE_BOUND_AFTER = re.compile(r" ?[及或]?(?:(?P<upper>以下)|(?P<lower>以上))")
_REACH = 20  # characters on each side of a number in which a word may say its sign


def check_signs(source: Source, text: str, pairs: Sequence[Pair]) -> Iterator[Finding]:
    for ours, theirs in pairs:
        if _sign_differs(source.text, text, ours, theirs):
            harmless = {ours.sign, theirs.sign} == {"+", ""} and ours.relation == theirs.relation
            message = describe_change(source, text, ours, theirs)
            severity: Severity = "warning" if harmless else "error"
            yield Finding("sign", severity, message, ours.whole, theirs.whole)
    bounds = [(_bound(source.text, a), _bound(text, b), a, b) for a, b in pairs]
    opposed = [(a, b) for one, other, a, b in bounds if {one, other} == {"upper", "lower"}]
    # "No more than" is rightly "at most".
    if opposed and not _is_negated(source, text):
        for ours, theirs in opposed:
            message = f"the comparison with “{ours.whole.of(source.text)}” is reversed"
            yield Finding("sign", "error", message, ours.whole, theirs.whole)


def _sign_differs(source: str, text: str, ours: Number, theirs: Number) -> bool:
    # A dash before a number may be a pause or a bullet, if the source has one in that place.
    paused = not ours.sign and _before(source, ours).rstrip().endswith(("-", "–", "—"))
    signs = ("", "") if paused else (ours.sign, theirs.sign)
    for our_mark, their_mark in (signs, (ours.relation, theirs.relation)):
        if our_mark == their_mark:
            continue
        if our_mark and their_mark:
            return True
        words = _around(text, theirs) if our_mark else _around(source, ours)
        if not _SAYS[our_mark or their_mark].search(words):
            return True
    return False


def _before(text: str, number: Number) -> str:
    return fold(text[max(number.whole.start - _REACH, 0) : number.whole.start])


def _around(text: str, number: Number) -> str:
    return f"{_before(text, number)} {fold(text[number.whole.end : number.whole.end + _REACH])}"


def _bound(text: str, number: Number) -> str | None:
    before = _before(text, number)
    found = _BOUND.search(before)
    if not (found or text.isascii()):
        found = _CHINESE_BOUND.search(before) or _CHINESE_BOUND_AFTER.match(text, number.whole.end)
    return found and found.lastgroup


def _is_negated(source: Source, text: str) -> bool:
    sides = ((negations(source.language), source.text), (negations(source.target_language), text))
    return any(rule and rule.search(side) for rule, side in sides)
