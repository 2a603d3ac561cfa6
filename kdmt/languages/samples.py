"""Sentence pairs whose alignment is known. They show a model its task, and calibrate it."""

import re
from dataclasses import dataclass
from functools import cache

from kdmt.languages.language import get_language
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.spans import Link, Span

SAMPLED = "en", "fr"  # a pair that has samples, and that nearly every model knows
SHOWN = 4  # the first samples are examples in a prompt, so they cannot calibrate
_WORD = re.compile(r"\{(\d+) ([^}]+)\}")


@dataclass(frozen=True, slots=True)
class Sample:
    source: str
    target: str
    links: tuple[Link, ...]  # of the words that carry meaning, by their numbers


@cache
def samples(source: str, target: str) -> list[Sample]:
    """There are none unless both languages have them."""
    return [
        Sample(
            src,
            tgt,
            tuple(Link(span, theirs[number], 1.0) for number, span in sorted(ours.items())),
        )
        for (src, ours), (tgt, theirs) in zip(_read(source), _read(target), strict=False)
    ]


def _read(tag: str) -> list[tuple[str, dict[str, Span]]]:
    path = get_language(tag).samples
    lines = path.read_text("utf-8").splitlines() if path else []
    return [_unmarked(line) for line in lines if not line.startswith("#")]


def _unmarked(line: str) -> tuple[str, dict[str, Span]]:
    edits = {word[1]: Edit(Span(*word.span()), word[2]) for word in _WORD.finditer(line)}
    rewrite = Rewrite(line, edits.values())
    return rewrite.text, {number: rewrite.moved(edit.span) for number, edit in edits.items()}
