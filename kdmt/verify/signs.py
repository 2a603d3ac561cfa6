"""Checking that numbers keep their signs and comparisons."""

from collections.abc import Iterator, Sequence

from kdmt.languages import Language
from kdmt.languages.numbers import Number
from kdmt.languages.tables import NEVER
from kdmt.text.folding import fold
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.numbers import Pair, describe_change
from kdmt.verify.source import Source

_REACH = 20  # characters on each side of a number in which a word may say its sign


def check_signs(source: Source, text: str, pairs: Sequence[Pair]) -> Iterator[Finding]:
    for src, tgt in pairs:
        if _sign_differs(source, text, src, tgt):
            harmless = {src.sign, tgt.sign} == {"+", ""} and src.relation == tgt.relation
            message = describe_change(source, text, src, tgt)
            severity: Severity = "warning" if harmless else "error"
            yield Finding("sign", severity, message, src.whole, tgt.whole)
    bounds = [
        (bound, _bound(text, b, source.target_language), a, b)
        for a, b in pairs
        if (bound := _bound(source.text, a, source.language))
    ]
    opposed = [(a, b) for one, other, a, b in bounds if {one, other} == {"upper", "lower"}]
    # "No more than" is rightly "at most".
    if opposed and not _is_negated(source, text):
        for src, tgt in opposed:
            message = f"the comparison with “{src.whole.of(source.text)}” is reversed"
            yield Finding("sign", "error", message, src.whole, tgt.whole)


def _sign_differs(source: Source, text: str, src: Number, tgt: Number) -> bool:
    # A dash before a number may be a pause or a bullet, if the source has one in that place.
    paused = not src.sign and _before(source.text, src).rstrip().endswith(("-", "–", "—"))
    signs = ("", "") if paused else (src.sign, tgt.sign)
    for src_mark, tgt_mark in (signs, (src.relation, tgt.relation)):
        if src_mark == tgt_mark:
            continue
        if src_mark and tgt_mark:
            return True
        words = _around(text, tgt) if src_mark else _around(source.text, src)
        language = source.target_language if src_mark else source.language
        if not language.cues.says.get(src_mark or tgt_mark, NEVER).search(words):
            return True
    return False


def _before(text: str, number: Number) -> str:
    return fold(text[max(number.whole.start - _REACH, 0) : number.whole.start])


def _around(text: str, number: Number) -> str:
    return f"{_before(text, number)} {fold(text[number.whole.end : number.whole.end + _REACH])}"


def _bound(text: str, number: Number, language: Language) -> str | None:
    found = language.cues.bound.search(_before(text, number))
    found = found or language.cues.bound_after.match(text, number.whole.end)
    return found and found.lastgroup


def _is_negated(source: Source, text: str) -> bool:
    sides = (
        (source.language.negation.outright, source.text),
        (source.target_language.negation.outright, text),
    )
    return any(rule and rule.search(side) for rule, side in sides)
