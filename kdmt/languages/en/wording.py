"""English that models mistranslate, and plain English for it."""

import re
from collections.abc import Iterator
from functools import cache

from kdmt.languages.en.shorthand import spelled_out
from kdmt.languages.en.times import on_the_clock
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

_COUNT = r"\d\d?(?:[-–]\d\d?)?|two|three|four|six|eight|twelve"
_PERIOD = "hour|day|night|morning|evening|week|month|year"
# What follows an adverb, but not an adjective.
_NO_NOUN = (
    r"(?=$|[.,;:!?)]| (?:for|with|after|before|until|and|or|as|at|if|in|on|by|from|during|when"
    r"|thereafter)\b)"
)
_PLAIN = {
    rf"fortnightly{_NO_NOUN}": "every two weeks",
    r"fortnightly ([a-z]+)(?=[.,;:]|$| (?:is|are|was|were|of|for|with|and|or|to|in|at)\b)": (
        r"\1 every two weeks"
    ),
    r"fortnightly": "two-weekly",
    r"(?:every|each) fortnight": "every two weeks",
    r"(once|twice) (?:a|per) fortnight": r"\1 every two weeks",
    r"(?:a|one) fortnight(?!['’])": "two weeks",
    r"(the (?:first|last|next|past)) fortnight": r"\1 two weeks",
    rf"every (?:other|alternate) ({_PERIOD})(?! of| than)": r"every two \1s",
    rf"(?:on|in) alternate ({_PERIOD})s": r"every two \1s",
    rf"(?:every )?({_COUNT})[ -](hour|week|month)ly{_NO_NOUN}": r"every \1 \2s",
    rf"half[ -]hourly{_NO_NOUN}": "every half hour",
    r"anti-clockwise|anticlockwise": "counter-clockwise",
    r"at the longest": "at most",
    r"not? (?:sooner|earlier) than": "at the earliest",
    r"not? later than": "at the latest",
    r"(do|does|did|is|are|was|should|must|ca|wo)n(?: ['’] ?|['’] )t": r"\1n't",
    # A nurse who is to hold a dose is not to give it.
    rf"hold(?= (?:[a-z]+ ){{0,3}}doses?{_NO_NOUN})": "skip",
    rf"hold(?= (?:[a-z]+ ){{0,3}}(?:medications?|treatment|therapy){_NO_NOUN})": "interrupt",
    # Or else it is the machines that are driven.
    r"(?<=do not )drive,? or(?= (?:use|operate)\b)": "drive a vehicle and do not",
    r"(?:(?<=should not )|(?<=must not ))drive(?=,? or (?:use|operate)\b)": "drive a vehicle",
}
# German has no gerund, and models lose the "stop" on the way to a verb.
_OBJECT = r"(?= (?:(?:the|this|these|your|any|all) (?!time|photo|picture)|(?-i:[A-Z])|\w+ine?\b))"
_COMMAND = r"(?:^|(?<=[,:;] )|(?<=please )|(?<=and )|(?<=then )|(?<=must )|(?<=should )|(?<=to ))"
_INTO_GERMAN = {
    rf"{_COMMAND}stop taking{_OBJECT}": "end the intake of",
    rf"{_COMMAND}(do not|don['’]t|never)( suddenly)? stop taking{_OBJECT}": (
        r"\1\2 interrupt the intake of"
    ),
}
_TELLTALE = re.compile(
    "fortnight|every other|alternate|(?:hour|week|month)ly|anti|longest|stop|hold|driv"
    "|r than|n ?['’] ?t"
)


@cache
def _rules(target: str) -> dict[re.Pattern[str], str]:
    rules = _PLAIN | (_INTO_GERMAN if target == "de" else {})
    return {re.compile(rf"\b(?:{rule})\b", re.IGNORECASE): plain for rule, plain in rules.items()}


def rewordings(text: str, target: str) -> Iterator[Edit]:
    yield from spelled_out(text)
    yield from on_the_clock(text)
    for rule, plain in _rules(target).items() if _TELLTALE.search(text.lower()) else ():
        yield from (Edit(Span(*found.span()), found.expand(plain)) for found in rule.finditer(text))
