"""Inline codes: a text's markup as plain data, which a reviewer can see and move."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal
from unicodedata import normalize

from kdmt.text.scripts import is_wide
from kdmt.text.spans import Span

CodeKind = Literal["open", "close", "single"]
LINE_BREAK = "line break"
_LINE_END = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")


@dataclass(frozen=True, slots=True)
class Code:
    id: int  # counted within a unit; the two ends of a pair share it
    kind: CodeKind
    at: int  # the offset; outside the text for a code in the white space around it
    label: str = ""  # such as "bold" or "footnote"
    text: str = ""  # the characters from `at` on that it stands for, such as a field's value
    optional: bool = False  # it may be left out, and if it is a pair also repeated
    scripted: bool = False  # a pair that raises or lowers its text

    @property
    def end(self) -> int:
        return self.at + len(self.text)

    @property
    def key(self) -> tuple[int, CodeKind]:
        return self.id, self.kind

    def moved(self, at: int) -> "Code":
        return replace(self, at=at)


Run = str | Code


@dataclass(frozen=True, slots=True)
class Tagged:
    """A text, and its codes in their order."""

    text: str
    codes: tuple[Code, ...] = ()

    @classmethod
    def of(cls, runs: Iterable[Run]) -> "Tagged":
        text, codes = "", []
        for run in runs:
            if isinstance(run, Code):
                codes.append(run.moved(len(text)))
            text += run if isinstance(run, str) else run.text
        return cls(text, tuple(codes))

    def runs(self) -> Iterator[Run]:
        done = 0
        for code in self.codes:
            if done < code.at:
                yield self.text[done : code.at]
            yield code
            done = max(done, code.end)
        if done < len(self.text):
            yield self.text[done:]

    def pairs(self) -> Iterator[tuple[Code, Span]]:
        """The opening code of each pair, and the text inside it."""
        opened = {}
        for code in self.codes:
            if code.kind == "open":
                opened[code.id] = code
            elif code.kind == "close" and (first := opened.pop(code.id, None)):
                yield first, Span(first.at, code.at)

    def outline(self) -> list[str | list[CodeKind]]:
        """Its words, and the kinds of the codes between them: what every editor keeps."""
        return [
            normalize("NFC", " ".join(run.split())) if isinstance(run, str) else [run.kind]
            for run in self.runs()
            if not (isinstance(run, str) and run.isspace())
        ]

    def within(self, span: Span, codes: Iterable[Code]) -> "Tagged":
        """A part of the text with some of the codes. Those beside it move to its edge."""
        size = span.end - span.start
        moved = (code.moved(min(max(code.at - span.start, 0), size)) for code in codes)
        return Tagged(span.of(self.text), tuple(moved))

    def on_one_line(self) -> "Tagged":
        """As a segment, without the line ends and outer spaces that an editor may add."""
        runs = (_LINE_END.sub(" ", run) if isinstance(run, str) else run for run in self.runs())
        whole = Tagged.of(runs)
        # A single code may stand for a word whose text is not known yet.
        singles = [code for code in whole.codes if code.kind == "single"]
        start = min([len(whole.text) - len(whole.text.lstrip()), *(code.at for code in singles)])
        end = max([start, len(whole.text.rstrip()), *(code.end for code in singles)])
        return whole.within(Span(start, end), whole.codes)


TaggedPair = tuple[Tagged, Tagged]  # a source and its translation


def joined(parts: Sequence[Tagged]) -> Tagged:
    """Sentences in a row, with the space that their script wants between them."""
    runs: list[Run] = []
    text = ""
    for part in parts:
        is_spaced = text and part.text and not (is_wide(text[-1]) or is_wide(part.text[0]))
        runs += [" " if is_spaced else "", *part.runs()]
        text = part.text or text
    return Tagged.of(runs)


def recoded(tagged: Tagged, codes: Mapping[tuple[int, CodeKind], Code]) -> Tagged:
    """With other codes in the places of its own, by their keys."""
    return Tagged.of(run if isinstance(run, str) else codes[run.key] for run in tagged.runs())


def lone_ends(codes: Sequence[Code]) -> list[Code]:
    """The ends of pairs that go on in another sentence."""
    kinds = {code.key for code in codes}
    return [
        code
        for code in codes
        if code.kind != "single" and not {(code.id, "open"), (code.id, "close")} <= kinds
    ]


def misuse(source: Sequence[Code], target: Sequence[Code]) -> str | None:
    """Why a translation's codes cannot be written, if they cannot."""
    used, lone = Counter(code.key for code in target), lone_ends(source)
    for code in source:
        may_vary = code.optional and code not in lone
        if not used[code.key] and not may_vary:
            return f"{_named(code)} is missing"
        if used[code.key] > 1 and not (may_vary and code.kind != "single"):
            return f"{_named(code)} is there {used[code.key]} times"
    opened = [code for code in reversed(lone) if code.kind == "close"]
    for code in target:
        if code.kind == "open":
            opened.append(code)
        elif code.kind == "close" and not any(code.id == other.id for other in opened):
            return f"{_named(code)} ends before it has begun"
        elif code.kind == "close" and (inner := opened.pop()).id != code.id:
            return f"{_named(code)} and {_named(inner)} cross each other"
    going_on = {code.id for code in lone}
    return next((f"{_named(c)} does not end" for c in opened if c.id not in going_on), None)


def _named(code: Code) -> str:
    return f"code {code.id} ({code.label})"
