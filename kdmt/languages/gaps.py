"""What stands between two translated parts, where either language has no spaces."""

import re

from kdmt.languages.language import Language
from kdmt.text.folding import NARROW
from kdmt.text.scripts import is_wide

_TO_NARROW = NARROW | {ord("、"): ",", ord("。"): "."}
_LIST_NUMBER = re.compile(r"(?<=\d)、")


def gap_in(language: Language, before: str, gap: str, after: str) -> str:
    """What stands between two translated parts, given what stood between their sources.

    It may hold a mark or a list number. Line ends and wider gaps are layout, and stay.
    """
    if not language.ideographic:
        gap = _LIST_NUMBER.sub(".", gap).translate(_TO_NARROW)
        lead = " " * bool(before and gap[:1].strip().strip(",;:"))
        return lead + gap + " " * bool((before or gap) and not gap[-1:].isspace())
    if before and gap.strip(" ") in (",", ";", ":"):
        return language.pause(gap.strip())
    if gap in ("", " ") and before:
        return "" if is_wide(before.rstrip("”’")[-1:]) or is_wide(after[:1]) else " "
    return gap
