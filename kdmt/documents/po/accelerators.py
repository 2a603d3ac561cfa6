"""Keyboard accelerators in the labels of a program: `&File`, `E&xit`, `_Open`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kdmt.documents.inline import Kind, Piece

_MOST_WORDS = 12
# The whole word is letters, which rules out entities, addresses and most identifiers.
_MARKED = re.compile(
    r"(?<![^\s(\"'>/-])(?P<before>[^\W\d_]*)(?P<key>[&_][^\W\d_])(?P<after>[^\W\d_]*)"
    r"(?![\w;=&@]|\.\w)"
)
_UNDERSCORED_LABEL = re.compile(r"(?<!\S)_[A-Z][a-z]*(?!\w)")
_PLAIN_WORD = re.compile(r"(?<![^\s(\"'’])[^\W\d_]+(?![\w/@]|[.:]\S*\w)")
_ENDING = re.compile(r"(?<![…:：\s])(?:\.\.\.|[…:：\s])*+\Z")


def markers_of(messages: Iterable[str]) -> str:
    """The signs that mark a key. An underscore does only where some label plainly shows it."""
    return "&_" if any(map(_UNDERSCORED_LABEL.search, messages)) else "&"


def take_key(message: str, markers: str) -> tuple[str, str]:
    """The message without its marker, and the marker with its letter, if it has one."""
    found = [m for m in _MARKED.finditer(message) if m["key"][0] in markers and _is_key(m)]
    if len(found) != 1 or len(message.split()) > _MOST_WORDS:
        return message, ""
    at = found[0].start("key")
    return message[:at] + message[at + 1 :], found[0]["key"]


def _is_key(match: re.Match[str]) -> bool:
    before, marker, letter = match["before"], match["key"][0], match["key"][1]
    if before and letter.isupper():  # R&D, AT&T, LC_ALL
        return False
    # "Pre_ferences" and "hi_dden" are marked words, and "file_name" is a name.
    return marker == "&" or len(before) < 3 or before.istitle()


def put_key(pieces: Sequence[Piece], key: str) -> list[Piece]:
    """Mark the same letter if the translation has it, best where a word starts, or else another."""
    marker, wanted = key[0], key[1]
    letters = [
        (piece.text[at].lower() != wanted.lower(), at > word.start(), index, at)
        for index, piece in enumerate(pieces)
        for word in (_PLAIN_WORD.finditer(piece.text) if piece.kind is Kind.TEXT else ())
        for at in range(*word.span())
        if piece.text[at].isascii()
    ]
    marked = list(pieces)
    if letters:
        *_, index, at = min(letters)
    else:
        # The custom in scripts that have no such key: "ファイル(&F)...".
        marked += [] if marked and marked[-1].kind is Kind.TEXT else [Piece(Kind.TEXT)]
        index, marker = -1, f"({key.upper()})"
        at = len(_ENDING.sub("", marked[index].text))
    text = marked[index].text
    marked[index] = replace(marked[index], text=text[:at] + marker + text[at:])
    return marked
