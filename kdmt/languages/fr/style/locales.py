"""French typography and formats."""

import re
from dataclasses import replace

from kdmt.languages.style.formats import Formats
from kdmt.languages.style.typography import NARROW, NO_BREAK, Typography

FRANCE = Typography("«»", "“”", NO_BREAK, "'", dict.fromkeys(":;!?", NO_BREAK), " – ", NO_BREAK)
BY_REGION = {
    "": FRANCE,
    "CA": replace(FRANCE, spaces={":": NO_BREAK}),
    "CH": replace(FRANCE, inner_quotes="‹›", padding=NARROW, spaces=dict.fromkeys(":;!?", NARROW)),
}

_DECADES = tuple(
    "vingt trente quarante cinquante soixante soixante-dix quatre-vingt quatre-vingt-dix".split()
)
FORMATS = Formats(
    date=re.compile(
        r"(?<![\d/.])(?P<day>[0-3]?\d)(?:er)?[\s/.](?P<month>[01]?\d(?=[/.])|[^\W\d]+\.?)[\s/.]"
        r"(?P<year>[12]\d{3})\b"
    ),
    first_day="1er",
    # Without its minutes, or a word such as "à", "8 h" is how long something takes.
    time=re.compile(
        r"(?<![\d:.,])(?<!pendant )(?<!durant )(?P<hour>[01]?\d|2[0-3])\s?h\s?(?P<minute>[0-5]\d)\b"
        r"(?!\s?min)|(?:(?<=\b[àÀ] )|(?<=\bvers )|(?<=\bavant )|(?<=\baprès ))(?!1:\d0)"
        r"(?P<hour2>[01]?\d|2[0-3]):(?P<minute2>[0-5]\d)(?![\d:])"
    ),
    decade=re.compile(
        r"(?<=\bannées\s)(?:(?P<figures>(?:1\d|20)?\d0)"
        rf"|(?P<word>{'|'.join(reversed(_DECADES))})s?)\b(?![-–]| (?:à|et) \d{{3}}[1-9])"
    ),
    decade_words=_DECADES,
    decade_forms=("{}", "{}"),
)
