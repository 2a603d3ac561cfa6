"""One message, with its placeholders and tags, to pieces and back."""

import re
from collections.abc import Sequence

from kdmt.documents.document import Result
from kdmt.documents.html.tags import SCRIPTS
from kdmt.documents.inline import Kind, Markup, Piece
from kdmt.documents.po.accelerators import put_key

_PRINTF = (
    r"%(?:\d+\$|\([^()]*\))?[-+#0']*+(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh|ll|[hlLqjzt])?[a-zA-Z@%]"
)
_PLACEHOLDERS = {
    "brace": r"\{\{|\}\}|\{[^{}]*\}",
    "java": r"\{[^{}]*\}",
    "csharp": r"\{\{|\}\}|\{[^{}]*\}",
    "qt": r"%L?(?:\d+|n)",
    "kde": r"%\d+",
    "sh": r"\$\w+|\$\{\w+\}",
}
# What a format string must write twice to mean it once.
_DOUBLED = {"python-brace-format": "[{}]", "csharp-format": "[{}]", "java-format": "(?<!')'(?!')"}
_TAG = r"<(?P<slash>/?)(?P<tag>[a-zA-Z][\w:-]*)(?:\s+[\w:-]+=[^<>]*+)?\s*/?>"
_UNNUMBERED = re.compile(r"%(?!\d+\$|\(|%)|\{(?=[}:!])")


def _placeholder_pattern(flags: Sequence[str]) -> str | None:
    for flag in flags:
        if flag.endswith("-format") and not flag.startswith("no-"):
            kinds = [kind for kind in _PLACEHOLDERS if kind in flag.split("-")]
            return _PLACEHOLDERS[kinds[0]] if kinds and "printf" not in flag else _PRINTF
    return None


def read_message(message: str, flags: Sequence[str]) -> list[Piece]:
    """A message's text, placeholders and tags. Only an element that is closed counts as a tag."""
    pattern = _placeholder_pattern(flags)
    matches = list(re.finditer(f"{_TAG}|{pattern}" if pattern else _TAG, message))
    opened = {match["tag"] for match in matches if not match["slash"]}
    closed = opened & {match["tag"] for match in matches if match["slash"]}
    pieces = []
    done = 0
    for match in matches:
        name = match["tag"]
        if name and name != "br" and name not in closed:
            continue
        pieces.append(Piece(Kind.TEXT, message[done : match.start()]))
        if name == "br":
            pieces.append(Piece(Kind.BREAK, "\n", match[0]))
        elif name:
            kind = Kind.CLOSE if match["slash"] else Kind.OPEN
            pieces.append(Piece(kind, "", match[0], name, SCRIPTS.get(name)))
        else:
            pieces.append(Piece(Kind.ATOM, match[0], match[0]))
        done = match.end()
    return [*pieces, Piece(Kind.TEXT, message[done:])]


def write_message(
    markup: Markup, result: Result, flags: Sequence[str], key: str
) -> tuple[str, list[str]]:
    """The translated message, still a valid format string, and any warning about it."""
    pieces = markup.restore(result)
    pattern = _placeholder_pattern(flags)
    before, after = (
        [p for p in side if p.kind is Kind.ATOM and _UNNUMBERED.match(p.text) and p.text != "%%"]
        for side in (markup.pieces, pieces)
    )
    numbers: dict[int, int] = {}
    notes = []
    if pattern and list(map(id, before)) != list(map(id, after)):
        # Arguments are taken in order, so placeholders that moved must say which they mean.
        if pattern == _PRINTF and ("python-format" in flags or any("*" in p.text for p in before)):
            in_order = iter(before)
            moved = set(map(id, after))
            pieces = [next(in_order) if id(piece) in moved else piece for piece in pieces]
            notes.append("The placeholders cannot be reordered; check that each is in its place.")
        else:
            numbers = {id(piece): number for number, piece in enumerate(before)}
    doubled = "%" if pattern == _PRINTF else next(filter(None, map(_DOUBLED.get, flags)), None)
    parts = []
    for piece in put_key(pieces, key) if key else pieces:
        part = piece.text if piece.kind is Kind.TEXT else piece.data
        if id(piece) in numbers:
            number = numbers[id(piece)]
            part = f"%{number + 1}${part[1:]}" if part[0] == "%" else f"{{{number}{part[1:]}"
        elif piece.kind is Kind.TEXT:
            part = re.sub(doubled, r"\g<0>\g<0>", part) if doubled else part
        parts.append(part)
    return "".join(parts), notes
