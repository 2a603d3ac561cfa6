"""Telling a line end inside a sentence from one between items, such as the lines of an address."""

import re
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, pairwise

import regex

from kdmt.languages.generic.mixed import ABBREVIATION
from kdmt.languages.language import Language
from kdmt.text.scripts import is_ideograph, is_wide

CLOSED = re.compile(r"[.!?:;。！？：；][\"'”’»)\]）」』]*$")
ITEM = re.compile(r"[-*+•–>#|]|\(?(\d+|\w)[.)]\s")
_STOP = re.compile(r"[.!?。！？][\"'”’»)\]）」』]*(?:\s|$)")
# No address, no label of a value, and no name such as "pH".
_SMALL_WORD = regex.compile(r"[(\"“]?\p{Ll}+(?:[-'’/]\p{L}+)*(?=[,.;!?)\"”]*(?:\s(?!=)|$)|:$)")
_AMOUNT = regex.compile(r"[<>≤≥±~]? ?\d[\d.,/–-]*+\s?[\p{Ll}%°]|\ufffc")


class _Sign(Enum):
    """What says that a line goes on with the one before it."""

    NONE = auto()
    OPEN_END = auto()  # "with", "not": no item ends so
    SMALL_START = auto()  # a sentence goes on so, but a list may too
    OBJECT = auto()  # an amount or a name, which may also follow a heading


def continued_lines(
    lines: Sequence[str], language: Language, headings: Collection[int] = ()
) -> Iterator[int]:
    """The index of each line that goes on with a sentence. `headings` are lines set off whole."""
    signs = [
        _sign(line, after, language, index in headings)
        for index, (line, after) in enumerate(pairwise(lines))
    ]
    for has_sign, gaps in groupby(range(len(signs)), lambda gap: signs[gap] is not _Sign.NONE):
        run = list(gaps)
        if not has_sign:
            continue
        first, last = run[0], run[-1] + 1
        opens, closes = not _SMALL_WORD.match(lines[first]), bool(_STOP.search(lines[last]))
        is_listed = first > 0 and lines[first - 1].endswith((":", "："))
        words = (word for line in lines[first : last + 1] for word in line.split())
        is_phrase = len(run) == 1 or any(map(language.is_function_word, words))
        sure = {
            _Sign.OPEN_END: True,
            _Sign.SMALL_START: (closes or is_phrase) if opens else (closes and not is_listed),
            _Sign.OBJECT: opens and (closes or _denies(lines[first], language)),
        }
        yield from (gap + 1 for gap in run if sure[signs[gap]])


def ends_open(line: str, language: Language) -> bool:
    """Whether the line ends in a word that no sentence or item ends in."""
    *before, last = line.rsplit(maxsplit=1) or [""]
    is_letter = len(last) == 1 and (last.isupper() or not before)  # as in "Vitamin A"
    return last.lower() in language.words.open_ended and not is_letter


def surely_continued(lines: Sequence[str], language: Language) -> Iterator[int]:
    """For lines that may each be a segment: those of a whole sentence, with every end left open."""
    goes_on = [
        ends_open(line, language)
        and not ITEM.match(after)
        and (_SMALL_WORD.match(after) or _AMOUNT.match(after)) is not None
        for line, after in pairwise(lines)
    ]
    for is_open, gaps in groupby(range(len(goes_on)), goes_on.__getitem__):
        run = list(gaps)
        if is_open and not _SMALL_WORD.match(lines[run[0]]) and _STOP.search(lines[run[-1] + 1]):
            yield from (gap + 1 for gap in run)


def _sign(line: str, after: str, language: Language, is_heading: bool) -> _Sign:
    if not (line and after) or ITEM.match(after):
        return _Sign.NONE
    words, following = line.split(), after.split()
    last, first = words[-1], following[0]
    is_small, is_amount = _SMALL_WORD.match(after), _AMOUNT.match(after)
    if CLOSED.search(last):
        is_cut = ABBREVIATION.fullmatch(last[:-1].lower()) and (is_small or is_amount)
        return _Sign.OPEN_END if is_cut else _Sign.NONE
    if is_heading and not is_small:
        return _Sign.NONE
    if ends_open(line, language):
        return _Sign.OPEN_END
    if first.lower() == words[0].lower() and language.spaced:
        return _Sign.NONE
    if is_small:
        return _Sign.SMALL_START
    if line.isupper() and after.isupper():
        goes_on = language.is_function_word(first) and not _denies(after, language)
        return _Sign.SMALL_START if goes_on and len(words) > 1 else _Sign.NONE
    if is_amount or (is_wide(line[-1]) and is_ideograph(after[0])):
        return _Sign.OBJECT
    name = first.rstrip(",.")
    if last.islower() and name.isalpha() and _denies(line, language):
        return _Sign.NONE if language.is_ordinary_word(name) else _Sign.OBJECT
    return _Sign.NONE


def _denies(line: str, language: Language) -> bool:
    return bool(language.negation.outright and language.negation.outright.search(line))
