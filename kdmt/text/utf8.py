"""Pieces of text that may begin or end inside a character, as a tokenizer's bytes do.

A byte that makes no character by itself is held as Python's `surrogateescape` holds it.
"""

import codecs
import re
from collections.abc import Sequence

_LOOSE = re.compile("[\udc80-\udcff]")


def from_bytes(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def has_loose_bytes(text: str) -> bool:
    return not text.isascii() and bool(_LOOSE.search(text))


def joined(pieces: Sequence[str]) -> list[str]:
    """The characters that each piece completes. Bytes that make none become U+FFFD."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    return [decoder.decode(to_bytes(one), at == len(pieces)) for at, one in enumerate(pieces, 1)]


def loose(character: str) -> str:
    """Its bytes, each by itself."""
    return to_bytes(character).decode("ascii", "surrogateescape")


def complete(text: str) -> tuple[str, str]:
    """What its bytes make, and those at its end that may still become a character."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    return decoder.decode(to_bytes(text)), from_bytes(decoder.getstate()[0])
