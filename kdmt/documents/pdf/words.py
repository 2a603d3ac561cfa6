"""A translation as measured words, between which a line may end."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import pyphen

from kdmt.documents.pdf.fonts import SOFT_HYPHEN, Fonts
from kdmt.documents.pdf.styles import Run
from kdmt.text.scripts import IDEOGRAPHS

_CLOSING, _OPENING = "，。、；：！？）》〉】」』,.;:!?)%", "（《〈【「『("
_BREAK = re.compile(
    r"(?P<space>[ \t\n]+(?![:;!?»%]))"
    r"|(?<=[^\W\d_]{3}-)(?=[^\W\d_]{3})"
    rf"|(?<=[{IDEOGRAPHS}，。、；：！？])(?![{_CLOSING} ])|(?<![{_OPENING} ])(?=[{IDEOGRAPHS}])"
)
_IN_ADDRESS = re.compile(r"(?<=[/_=&])(?=[^\W\d])|(?<=\w\w[.-])(?=[^\W\d]{2})|(?<=[\u0e00-\u0eff])"
                        r"(?=[\u0e40-\u0e44\u0ec0-\u0ec4])")  # fmt: skip
_LETTERS = re.compile(r"[^\W\d_]{6,}")
_AMOUNT = re.compile(r"[<>≤≥±(（]?[\d.,–-]*\d")
_LONGEST_UNIT = 3  # letters of a word that stays on the line of the number before it


@dataclass(frozen=True, slots=True)
class Word:
    runs: tuple[Run, ...]  # each with its width at full size
    width: float
    space: float  # the width of the one after it, if there is one

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


class Measure:
    def __init__(self, fonts: Fonts, language: str) -> None:
        self.fonts, self._language = fonts, language

    def words(self, runs: Sequence[Run]) -> list[Word]:
        runs = [
            run if run.originals else Run(run.text.replace(SOFT_HYPHEN, ""), run.style)
            for run in runs
        ]
        text = "".join("\ufffc" * len(run.text) if run.originals else run.text for run in runs)
        words, start = [], 0
        for gap in (*_BREAK.finditer(text), None):
            stop, end = gap.span() if gap else (len(text), len(text))
            if gap and gap["space"] and _is_quantity(text[start:stop], text[end : end + 12]):
                continue
            if own := list(_slice(runs, start, stop)):
                words.append(self._word(own, end > stop))
            start = end
        return words

    def divided(
        self, word: Word, room: float, hyphenates: bool, is_overlong: bool = True
    ) -> tuple[Word, Word] | None:
        """As much of a word as fits, and the rest. `is_overlong`: no line can take it whole."""
        text = word.text
        if any(run.originals for run in word.runs):
            return None
        cuts = {gap.start(): (gap.start(), "") for gap in _IN_ADDRESS.finditer(text)}
        if is_overlong:
            cuts |= {gap.start(): (gap.end(), "") for gap in re.finditer(" ", text)}
        hyphenates &= not any(run.style.face.family == "mono" for run in word.runs)
        if hyphenates and "/" not in text and (patterns := _hyphenation(self._language)):
            for found in _LETTERS.finditer(text):
                points = (found.start() + at for at in patterns.positions(found[0]))
                cuts |= {at: (at, SOFT_HYPHEN) for at in points}
        for at, (rest, hyphen) in sorted(cuts.items(), reverse=True):
            *head, last = _slice(word.runs, 0, at)
            first = self._word([*head, replace(last, text=last.text + hyphen)], False)
            if first.width <= room:
                return first, self._word(list(_slice(word.runs, rest, len(text))), word.space > 0)
        return None

    def width(self, text: str, run: Run) -> float:
        face = run.style.face
        return self.fonts.shape(text, face)[1] * run.style.size * self.fonts.narrowing(face)

    def _word(self, runs: Sequence[Run], is_spaced: bool) -> Word:
        measured = tuple(
            run if run.originals else Run(run.text, run.style, (), self.width(run.text, run))
            for run in runs
        )
        # A space after code or a symbol is as wide as those around it.
        space = min(self.width(" ", runs[-1]), 0.33 * runs[-1].style.size) if is_spaced else 0.0
        space = space and max(space, 0.22 * max(run.style.size for run in runs))
        return Word(measured, sum(run.width for run in measured), space)


def _is_quantity(word: str, after: str) -> bool:
    unit = re.match(r"[^\s.,;)/）]*", after)
    is_short = bool(unit and 0 < len(unit[0]) <= _LONGEST_UNIT)
    return is_short and bool(_AMOUNT.fullmatch(word))


def _slice(runs: Sequence[Run], start: int, stop: int) -> Iterator[Run]:
    ends = [0]
    for run in runs:
        ends.append(ends[-1] + len(run.text))
    for run, (first, last) in zip(runs, pairwise(ends), strict=True):
        if first < stop and start < last and start < stop:
            text = run.text[max(start - first, 0) : stop - first]
            yield run if run.originals else Run(re.sub(r"[\t\n]", " ", text), run.style)


@cache
def _hyphenation(language: str) -> pyphen.Pyphen | None:
    found = pyphen.language_fallback(language)
    return pyphen.Pyphen(lang=found, left=3, right=3) if found else None
