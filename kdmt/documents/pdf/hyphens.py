"""Whether the hyphen at a line's end belongs to its word."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kdmt.languages import Language
from kdmt.text.scripts import is_wide

_WORD = re.compile(r"[^\W\d_]+(?:[-‐][^\W\d_]+)*")
_LAST = re.compile(r"([^\W\d_]*)([-‐\xad])$")
_FIRST = re.compile(r"[^\W\d_]*")
_TIGHT = re.compile(r"\w[–—/]$")  # a line may end after these with no space
_CUT_ADDRESS = re.compile(r"(https?:|ftp:|www\.)(\S*[-./_=?#&:])?$")


class Hyphens:
    """The document's own spelling decides, and else the lexicon."""

    def __init__(self, lines: Sequence[str], language: Language) -> None:
        self._language = language
        self._words = {word.lower() for line in lines for word in _WORD.findall(line)}
        self._hyphenates = any(self._is_divided(*pair) for pair in pairwise(lines))

    def _is_divided(self, line: str, after: str) -> bool:
        """Whether a word is plainly cut in syllables. Many programs never do that."""
        found, first = _LAST.search(line[-60:]), _FIRST.match(after)
        if not (found and first and found[1] and first[0]):
            return False
        is_word = self._language.is_word
        return is_word(found[1] + first[0]) and not (is_word(found[1]) and is_word(first[0]))

    def joint(self, line: str, after: str, is_spaced: bool) -> tuple[bool, str]:
        """Whether the line loses its last character, and what goes between the two."""
        if is_wide(line[-1:]) or is_wide(after[:1]) or (_TIGHT.search(line) and not is_spaced):
            return False, ""
        if _CUT_ADDRESS.search(line[-200:]) and not after[:1].isupper():
            return False, ""
        found = _LAST.search(line[-60:])
        if not found or not line[-2:-1].strip():
            return False, " "
        head, tail = found[1], _FIRST.match(after)[0]  # type: ignore[index]
        if not head or not tail or tail[0].isupper() != head[-1].isupper():  # 5-10, anti-Xa
            return False, ""
        whole, language = head + tail, self._language
        if f"{head}-{tail}".lower() in self._words:
            return False, ""
        if found[2] == "\xad" or whole.lower() in self._words or language.is_word(whole):
            return True, ""
        is_linked = is_spaced and language.is_function_word(tail)
        if is_linked or re.fullmatch(language.words.conjunction, tail):  # "pre- and postoperative"
            return False, " "
        is_compound = len(head) == 1 or (language.is_word(head) and language.is_word(tail))
        is_own = (is_compound and len(tail) > 2) or head.isupper() or not self._hyphenates
        return not is_own, ""
