"""Pieces as Markdown, with no more escapes than they need."""

import re
from collections.abc import Sequence
from typing import Any

from kdmt.documents.inline import Kind, Piece
from kdmt.documents.markdown.inlines import InlineReader, escape
from kdmt.documents.spliced import Copy, Splicer
from kdmt.text.spans import Span

_BLOCK_START = re.compile(
    r"\s*(?:\d{1,9}(?=[.)](?:\s|$))|(?=[#+*-]+(?:\s|$)|[>=]|```|~~~|!!!|\?\?\?|///|:::|\[!|-+8<|\$\$|<[!?/a-zA-Z]))",
    re.ASCII,
)
_JSX = re.compile(r"(\\.)|[{<]")


def write_inline(
    pieces: Sequence[Piece], copy: Copy, parent: str, opens_line: bool, env: dict[str, Any]
) -> str:
    """The plainest Markdown that reads back as these pieces."""
    pieces = _without_last_break(_without_empty_emphasis(pieces))
    for quote, as_html in ((str, False), (escape, False), (escape, True)):
        parts = []
        starts_line = opens_line
        for piece in pieces:
            part = quote(piece.text) if piece.kind is Kind.TEXT else _markup(piece, copy, as_html)
            if piece.kind is Kind.TEXT and env["mdx"]:
                part = _JSX.sub(lambda found: found[1] or f"\\{found[0]}", part)
            if piece.kind is Kind.TEXT and starts_line and (block := _BLOCK_START.match(part)):
                part = f"{part[: block.end()]}\\{part[block.end() :]}"
            starts_line = part.rstrip(" \t>").endswith(("\r", "\n"))
            parts.append(part)
        plain = re.sub(r"(?:\r\n?|\n)[ \t>]*", "\n", "".join(parts))
        if _outline(InlineReader(plain, 0, Splicer(plain), env).pieces()) == _outline(pieces):
            break
    if parent in ("th_open", "td_open"):
        parts = [
            part.replace("|", "\\|") if piece.kind is Kind.TEXT else part
            for piece, part in zip(pieces, parts, strict=True)
        ]
    source = "".join(parts)
    return re.sub(r"(?<!\S)#+$", r"\\\g<0>", source) if parent == "heading_open" else source


def _is_emphasis(piece: Piece) -> bool:
    return isinstance(piece.key, tuple)


def _markup(piece: Piece, copy: Copy, as_html: bool) -> str:
    # Asterisks do not work everywhere: not between punctuation and a letter, for one.
    if as_html and isinstance(piece.key, tuple):
        return f"<{'/' * (piece.kind is Kind.CLOSE)}{piece.key[1]}>"
    return copy(piece.data) if isinstance(piece.data, Span) else piece.data


def _without_empty_emphasis(pieces: Sequence[Piece]) -> list[Piece]:
    kept: list[Piece] = []
    for piece in pieces:
        closes = piece.kind is Kind.CLOSE and _is_emphasis(piece)
        if closes and kept and kept[-1].kind is Kind.OPEN and kept[-1].key == piece.key:
            kept.pop()
        else:
            kept.append(piece)
    return kept


def _without_last_break(pieces: Sequence[Piece]) -> list[Piece]:
    """A hard break after the last word would be shown as a backslash, or end the paragraph."""
    words = [i for i, piece in enumerate(pieces) if piece.text.strip()]
    last = max(words, default=0)
    return [p for i, p in enumerate(pieces) if i < last or p.key != "hardbreak" or p.text != "\n"]


def _outline(pieces: Sequence[Piece]) -> list[str]:
    """What must survive being written and read again: the words, and where markup stands."""
    return "".join(piece.text if piece.kind is Kind.TEXT else " \0 " for piece in pieces).split()
