"""A phrase and its accepted spellings: what search must write and the verifier must find."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kdmt.text.folding import fold
from kdmt.text.scripts import IDEOGRAPHS, UNKNOWN, has_ideographs
from kdmt.text.spans import Span

_PHRASE_WORD = re.compile(rf"[{IDEOGRAPHS}]+|[^\s{IDEOGRAPHS}]+")


@lru_cache(maxsize=1 << 14)
def joins(character: str) -> bool:
    """Whether a character continues a word. In scripts without spaces, none does."""
    if unicodedata.east_asian_width(character) == "W" or "\u0e00" <= character <= "\u0eff":
        return False
    return character.isalnum() or character == UNKNOWN or unicodedata.category(character)[0] == "M"


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words in a row. It stands as whole words unless it is open."""

    words: tuple[tuple[str, ...], ...]  # each word's folded spellings, the listed one first
    open_start: bool = False  # may end a compound
    open_end: bool = False  # may begin one
    gaps: str = " -"  # what may stand between its words
    tight: bool = False  # they may also touch: `SOS警报` is `SOS 警报`

    @classmethod
    def exactly(cls, text: str) -> "Phrase":
        return cls(tuple((word,) for word in words_of(fold(text))), tight=has_ideographs(text))

    @property
    def gap_pattern(self) -> str:
        return f"[{self.gaps}]" + "?" * self.tight

    def find(self, folded: str) -> Iterator[Span]:
        """Occurrences from left to right, each with its longest spelling."""
        pattern, at = _pattern(self.words, self.gap_pattern), 0
        while found := pattern.search(folded, at):
            start, end = found.span()
            starts = self.open_start or not inside_word(folded, start)
            if starts and (self.open_end or not inside_word(folded, end)):
                yield Span(start, end)
                at = end
            else:
                at = start + 1


def words_of(text: str) -> list[str]:
    """A phrase's words: it is cut at spaces, and where ideographs begin or end."""
    return _PHRASE_WORD.findall(text)


def padded(text: str, span: Span, new: str) -> str:
    """`new`, to stand in place of `span`, with a space wherever it would run into a word."""
    left = inside_word(text[: span.start][-1:] + new[:1], 1)
    right = inside_word(new[-1:] + text[span.end :][:1], 1)
    return " " * left + new + " " * right


def inside_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and joins(text[at - 1]) and joins(text[at])


def whole_words(text: str, span: Span) -> Span:
    start, end = span.start, span.end
    while inside_word(text, start):
        start -= 1
    while inside_word(text, end):
        end += 1
    return Span(start, end)


@lru_cache(maxsize=1 << 12)
def _pattern(words: Sequence[tuple[str, ...]], gap: str) -> re.Pattern[str]:
    choices = ("|".join(map(re.escape, sorted(word, key=len, reverse=True))) for word in words)
    return re.compile(gap.join(f"(?:{choice})" for choice in choices))
