"""Changing stretches of a text file while the rest stays as it is."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterable

from kdmt.text.spans import Span

LINE_END = re.compile(r"\r\n|\r|\n")

Edit = tuple[Span, str]


class Lines:
    """Where the lines of a text are. Only CR and LF end a line, unlike in `str.splitlines`."""

    def __init__(self, text: str) -> None:
        ends = list(LINE_END.finditer(text))
        self.newline = ends[0].group() if ends else "\n"
        self.starts = [0, *(end.end() for end in ends)]
        stops = [*(end.start() for end in ends), len(text)]
        self.spans = [Span(*pair) for pair in zip(self.starts, stops, strict=True)]

    def index(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def place(self, offset: int) -> str:
        return f"line {self.index(offset) + 1}"


def trimmed(span: Span, text: str) -> Span:
    """`span` without the whitespace at its ends."""
    part = span.of(text)
    start = span.end - len(part.lstrip())
    return Span(start, start + len(part.strip()))


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Replace spans that do not overlap. Insertions at one offset keep their order."""
    parts = []
    done = 0
    for span, new in sorted(edits, key=lambda edit: edit[0]):
        parts += [text[done : span.start], new]
        done = span.end
    return "".join([*parts, text[done:]])


def paired_surrogates(text: str) -> str:
    """Escapes that count in UTF-16 write an emoji as two halves."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def as_utf8(text: str, original: bytes) -> bytes:
    """UTF-8, with a byte order mark if the original had one."""
    marked = original.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return text.encode("utf-8-sig" if marked else "utf-8")
