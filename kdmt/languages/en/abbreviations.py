"""Whose the full stop after an abbreviation is."""

import re

from kdmt.text.edits import Edit
from kdmt.text.spans import Span

_GOES_ON = re.compile(
    r"\.(?:[,;:!?)/–-]| +(?:[a-z\d(×+&–-]|[A-Z][A-Z.\d]{1,5}(?![\w ]{12})"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Eastern|Central|Pacific))"
)


def with_its_stop(abbreviation: re.Match[str], plain: str) -> Edit:
    """Replace it, and the stop after it unless that also ends the sentence."""
    stop = bool(_GOES_ON.match(abbreviation.string, abbreviation.end()))
    return Edit(Span(abbreviation.start(), abbreviation.end() + stop), plain)
