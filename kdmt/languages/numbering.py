"""Bare numbers such as 5.2 that name a section or a version, and so keep their full stop."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kdmt.languages.generic.mixed import NO
from kdmt.languages.language import Language

# With three decimals, a reader of another language would take it for thousands.
_DOTTED = re.compile(r"\s*(\d{1,4})\.(\d\d?)\s*")


def is_dotted(text: str) -> bool:
    return _DOTTED.fullmatch(text) is not None


def is_caption(text: str, language: Language) -> bool:
    """Whether it introduces such numbers, as "Section" or "Software version:" does."""
    words = text[:80].strip().rstrip(":# ").split()
    is_short = 0 < len(words) < 3 and words[0].casefold() not in NO
    return is_short and language.cues.label.search(words[-1]) is not None


def numbering(sentences: Sequence[str], lines: Sequence[int], language: Language) -> set[int]:
    """Which of a document's sentences are such numbers. The cells of a line share its number."""
    bare = {at: m for at, text in enumerate(sentences) if (m := _DOTTED.fullmatch(text))}
    titled = {
        at: (int(number[1]), int(number[2]))
        for at, number in bare.items()
        if number[1] != "0" and "".join(sentences[at + 1 : at + 2])[:1].isupper()
    }
    found = set()
    for at in bare:
        if at and lines[at - 1] == lines[at]:
            is_label = is_caption(sentences[at - 1], language)
        else:
            is_label = at in titled and lines[at + 1] == lines[at]
        found |= {at} if is_label else set()
    # An outline counts up from x.1, with a title after each number.
    for one, other in pairwise(bare):
        if one in titled and other in titled:
            chapter, section = titled[one]
            counts_up = titled[other] in ((chapter, section + 1), (chapter + 1, 1))
            if counts_up and (one in found or titled[other] == (chapter, 2)):
                found |= {one, other}
    return found
