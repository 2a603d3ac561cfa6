"""Whether a sentence names something on a screen or a device, as opposed to using its words."""

import re
from collections.abc import Collection

from kdmt.languages import Language
from kdmt.text.scripts import STOPS
from kdmt.text.spans import Span
from kdmt.text.tokens import ALPHANUMERIC, WORD

_REACH = 60  # characters
_SURE = 0.9  # that a word is a verb
_OPENING = re.compile(r"""["“„«‘‚'\[]\s?$""")
_CLOSING = re.compile(r"""(?:\.{3}|[.,…])?\s?["”“»’‘'\]]""")
_PATH_BEFORE = re.compile(r"\w\s?(?:-?>|[→▸►›|]| [-–] )\s?$")
_PATH_AFTER = re.compile(r"\s?(?:-?>|[→▸►›|]| [-–] )\s?(\w)")
_STEP_BEFORE = re.compile(r"\w [A-Z]\w+ ?(?:-?>|[-–→▸►›]) ?$")  # "Choose File - "
_GOES_ON = re.compile(r" \w")
_MID_SENTENCE = re.compile(r"[\w,)] [(]?$")


def is_whole(sentence: str, span: Span) -> bool:
    return not (
        ALPHANUMERIC.search(sentence, 0, span.start) or ALPHANUMERIC.search(sentence, span.end)
    )


def how_named(
    sentence: str, span: Span, marked: Collection[Span], language: Language
) -> str | None:
    """What shows that the words are a name. `marked` are the spans in bold, italics or links."""
    if is_whole(sentence, span):
        return "it is the whole segment"
    if not sentence[span.start].isupper():
        return None
    before, after = (
        sentence[max(span.start - _REACH, 0) : span.start],
        sentence[span.end :][:_REACH],
    )
    if _OPENING.search(before) and _CLOSING.match(after):
        return "it is in quotation marks"
    inside = _MID_SENTENCE.search(before)
    # Markup at a sentence's start may only stress an instruction: "**Close** the valve".
    opens_clause = not (inside or _STEP_BEFORE.search(before)) and _GOES_ON.match(after)
    is_command = opens_clause and language.syntax.uses(sentence, span).get("verb", 0) > _SURE
    if span in marked and not is_command:
        return "it is marked up"
    if _is_part_of_name(sentence, span, before, after, language):
        return None
    step = _PATH_AFTER.match(after)
    if (step and step[1].isupper()) or (_PATH_BEFORE.search(before) and not is_command):
        return "it is in a menu path"
    by_capitals = inside and language.syntax.capital_names(sentence, span)
    if by_capitals and not _is_heading(sentence, language):
        return "it has capitals inside the sentence"
    return None


def _is_part_of_name(
    sentence: str, span: Span, before: str, after: str, language: Language
) -> bool:
    """Whether a capitalised word beside it belongs to the same name: "Insert Row Above"."""
    if language.capitalises_nouns:
        return False
    *earlier, previous = before.split() or [""]
    opens = not earlier or earlier[-1].endswith((*STOPS, ":"))
    follows = before.endswith(" ") and previous.isalpha() and previous[0].isupper() and not opens
    return follows or (after[:1] in " -" and after[1:2].isupper())


def _is_heading(sentence: str, language: Language) -> bool:
    """Where every word has a capital, a capital says nothing."""
    words = [
        word for word in WORD.findall(sentence[: 4 * _REACH]) if not language.is_function_word(word)
    ]
    capitalised = all(word[0].isupper() for word in words)
    return sentence.isupper() or (capitalised and not sentence.endswith(STOPS))
