"""German typography and formats."""

import re
from dataclasses import replace

from kdmt.languages.style.formats import Formats
from kdmt.languages.style.typography import NO_BREAK, Typography

GERMANY = Typography("„“", "‚‘", spaces={}, dash=" – ", percent_space=NO_BREAK)
SWITZERLAND = replace(GERMANY, quotes="«»", inner_quotes="‹›", letters=(("ß", "ss"),))
BY_REGION = {"": GERMANY, "CH": SWITZERLAND, "LI": SWITZERLAND}

_DECADES = tuple(
    "zwanziger dreißiger vierziger fünfziger sechziger siebziger achtziger neunziger".split()
)
FORMATS = Formats(
    date=re.compile(
        r"(?<![\d.])(?P<day>[0-3]?\d)\.\s?(?P<month>[01]?\d(?=\.)|[^\W\d]+)\.?\s?(?P<year>[12]\d{3})\b"
    ),
    long_date="d. MMMM yyyy",
    time=re.compile(
        r"(?<![\d:.,])(?P<hour>[01]?\d|2[0-3])(?:[:.](?P<minute>[0-5]\d))?\sUhr\b(?!\s\d)"
        r"|(?:(?<=\b[uU]m )|(?<=\b[aA]b )|(?<=\bgegen ))"
        r"(?P<hour2>[01]?\d|2[0-3]):(?P<minute2>[0-5]\d)(?![\d:]|\sUhr)"
        r"|(?<![\d:.,])(?P<hour22>[01]?\d|2[0-3])[:.](?P<minute22>[0-5]\d)"
        r"(?= (?:und|bis) [\d:.]+\sUhr)"
    ),
    decade=re.compile(
        rf"\b(?:(?P<figures>(?:1\d|20)?\d0)er|(?P<word>{'|'.join(_DECADES)}))"
        r"(?:[- ]?jahre|(?<=er)(?=n?\b(?! ?[-A-ZÄÖÜ])))(?P<ending>n)?\b",
        re.IGNORECASE,
    ),
    decade_words=_DECADES,
    decade_forms=("{}er-Jahre{ending}", "{title}jahre{ending}"),
)
