"""Punctuation and spacing where Chinese or Japanese is one of the two languages."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kdmt.text.edits import Edit
from kdmt.text.folding import NARROW
from kdmt.text.languages import base_language, uses_ideographs
from kdmt.text.scripts import IDEOGRAPHS, WIDE_MARKS, has_ideographs, is_ideograph
from kdmt.text.spans import Span

_TO_WIDE = dict(zip(",;:!?.()", "，；：！？。（）", strict=True))
_TO_NARROW = NARROW | {ord("、"): ",", ord("。"): "."}
_PAUSE = re.compile(r"[,;:!?]|(?<!\.)\.(?!\.)")
_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_NEEDLESS_SPACE = re.compile(
    rf"(?<=[{IDEOGRAPHS}“”]) +(?=[{IDEOGRAPHS}“”])|(?<=[{WIDE_MARKS}]) +| +(?=[{WIDE_MARKS}])"
)
_LIST_NUMBER = re.compile(r"(?<=\d)、")


def typeset(text: str, language: str) -> Iterator[Edit]:
    """Full-width punctuation, and no spaces between ideographs.

    Most tokenizers turn full-width marks into ASCII ones, so their models write those.
    """
    if not (uses_ideographs(language) and has_ideographs(text)):
        return
    marks = list(text)
    for pair in _BRACKETS.finditer(text):
        start, end = pair.span()
        if has_ideographs(text[max(start - 1, 0) : end]):
            marks[start], marks[end - 1] = "（", "）"
    bracketed = "".join(marks)
    for pause in _PAUSE.finditer(text):
        if _is_in_wide_text(bracketed, pause.start()):
            marks[pause.start()] = _wide(pause[0], language)
    changes = enumerate(zip(text, marks, strict=True))
    yield from (Edit(Span(at, at + 1), new) for at, (old, new) in changes if old != new)
    yield from (Edit(Span(*gap.span()), "") for gap in _NEEDLESS_SPACE.finditer("".join(marks)))


def _wide(mark: str, language: str) -> str:
    return "、" if mark == "," and base_language(language) == "ja" else _TO_WIDE.get(mark, mark)


def _is_wide(character: str) -> bool:
    return is_ideograph(character) or (character != "" and character in WIDE_MARKS)


def _is_in_wide_text(text: str, at: int) -> bool:
    """False inside a number or a run of Latin words: `1,000`, `CI: 3.5`, `et al.报告`."""
    before, after = text[:at].rstrip()[-1:], text[at + 1 :].lstrip()[:1]
    if text[at] == ".":  # between ideographs it may also part a foreign name
        return not after.strip("”’)）") or (_is_wide(before) and text[at + 1] == " ")
    if _is_wide(before) or _is_wide(after) or after in "“”":
        return True
    return text[at] in ",;" and text[at + 1] != " " and not (before + after).isdigit()


def gap_in(language: str, before: str, gap: str, after: str) -> str:
    """What stands between two translated parts, given what stood between their sources.

    It may hold a mark or a list number. Line ends and wider gaps are layout, and stay.
    """
    if not uses_ideographs(language):
        gap = _LIST_NUMBER.sub(".", gap).translate(_TO_NARROW)
        lead = " " * bool(before and gap[:1].strip().strip(",;:"))
        return lead + gap + " " * bool((before or gap) and not gap[-1:].isspace())
    if before and gap.strip(" ") in (",", ";", ":"):
        return _wide(gap.strip(), language)
    if gap in ("", " ") and before:
        return "" if _is_wide(before.rstrip("”’")[-1:]) or _is_wide(after[:1]) else " "
    return gap


def join_lines(lines: Sequence[str]) -> str:
    """Wrapped lines as one. Beside an ideograph, a line break stands for no space."""
    gaps = (" " * (not (_is_wide(a[-1:]) or _is_wide(b[:1]))) for a, b in pairwise(lines))
    return "".join(gap + line for gap, line in zip(("", *gaps), lines, strict=True))
