"""ICU's and Java's MessageFormat, from a message's pieces to a tree and back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from kdmt.documents.inline import BOUNDARY, OBJECT, Kind, Piece, text_of
from kdmt.documents.inline.pieces import pair_up

NUMBER = Piece(Kind.ATOM, "#", "#")  # in a branch of a plural
_MOST_LEVELS = 20
_COUNTING = ("plural", "selectordinal")
_WORDS = re.compile(r".[^'{}|#\0]*", re.DOTALL)
_HEAD = re.compile(
    r"\{\s*[\w.]+\s*,\s*((?i:plural|selectordinal|select|choice))\s*,(?:\s*offset\s*:\s*\d+)?"
)
_ARGUMENT = re.compile(r"\{\s*[\w.]+\s*(?:,\s*\w+\s*(?:,(?:[^{}'\0]|'[^'\0]*')*+)?)?\}")
# Angular's keys may have spaces.
_KEY = re.compile(r"\s*+[^{}\0]+\{")
_CHOICE_KEY = re.compile(r"\|?\s*-?[\d.∞]+\s*[#<≤]")
_END = re.compile(r"\s*\}")
_QUOTED = {
    False: re.compile(r"''|'(?:[{}]|(?P<number>#))(?:''|[^'\0])*+'"),
    True: re.compile(r"''|'[{}|#](?:''|[^'\0])*+'"),
}
_LOOSE = re.compile(rf"(\{{[\w.]+\}}|(?:{_HEAD.pattern}|\}})(?:\s*=?\w+\s*\{{)?)")


@dataclass(frozen=True, slots=True)
class Choice:
    """A plural or select argument. It is the data of an atom."""

    kind: str
    head: str
    keys: tuple[str, ...]  # as they are written, with the sign that opens the branch
    branches: tuple[Sequence[Piece], ...]
    end: str
    # Whether the branches hold the words before the argument, and those after it.
    took_in: tuple[bool, bool] = (False, False)

    @property
    def name(self) -> str:
        return self.head.partition(",")[0][1:].strip()

    @property
    def names(self) -> list[str]:
        return [key.strip("{|").strip() for key in self.keys]


def has_choice(text: str) -> bool:
    return _HEAD.search(text) is not None


def parse(pieces: Sequence[Piece], java: bool) -> Sequence[Piece] | None:
    """Arguments become atoms, and quoted signs text. None for a message that is malformed."""
    parser = _Parser(pieces, java)
    try:
        return parser.message("", 0)
    except ValueError:
        return None


def fenced(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """For a message that cannot be parsed, as one cut into segments: its syntax stays in place."""
    for piece in pieces:
        if piece.kind is not Kind.TEXT:
            yield piece
            continue
        done = 0
        for match in _LOOSE.finditer(piece.text):
            yield Piece(Kind.TEXT, piece.text[done : match.start()])
            is_word = _ARGUMENT.fullmatch(match[0])
            yield _literal(match[0]) if is_word else Piece(Kind.BREAK, BOUNDARY, match[0])
            done = match.end()
        yield Piece(Kind.TEXT, piece.text[done:])


def spelled(pieces: Sequence[Piece], java: bool, within: str = "") -> Iterator[Piece]:
    """The reverse of `parse`. Syntax comes as atoms whose data is their text."""
    for index, piece in enumerate(pieces):
        if isinstance(choice := piece.data, Choice):
            yield _literal(choice.head)
            for key, branch in zip(choice.keys, choice.branches, strict=True):
                yield _literal(key)
                yield from spelled(branch, java, choice.kind)
                if choice.kind != "choice":
                    yield _literal("}")
            yield _literal(choice.end)
        elif piece.kind is Kind.TEXT:
            after = pieces[index + 1].data if index + 1 < len(pieces) else "}" * bool(within)
            before_syntax = isinstance(after, Choice) or str(after).startswith(("{", "}", "#"))
            yield replace(piece, text=_quoted(piece.text, java, within, before_syntax))
        else:
            yield piece


def joined(pieces: Sequence[Piece]) -> list[Piece]:
    """With each run of text as one piece."""
    runs = [list(run) for _, run in groupby(pieces, lambda piece: piece.kind is Kind.TEXT)]
    merged = ([Piece(Kind.TEXT, text_of(r))] if r[0].kind is Kind.TEXT else r for r in runs)
    return [piece for run in merged for piece in run if piece.text or piece.kind is not Kind.TEXT]


def _quoted(text: str, java: bool, within: str, before_syntax: bool) -> str:
    if within == "choice":
        # Java unquotes a branch once or twice, as it has arguments or not; no quote suits both.
        text, signs = text.replace("'", "’"), "{}|#<≤"
    else:
        signs = "{}#" if within in _COUNTING else "{}"
        # ICU needs an apostrophe doubled only beside syntax, and Angular never undoubles one.
        needless = not java and not re.search(f"[{signs}]|''", text)
        text = (
            text + "'" * (before_syntax and text.endswith("'"))
            if needless
            else text.replace("'", "''")
        )
    return re.sub(f"[{signs}]+(?:''|[{signs}])*", r"'\g<0>'", text)


def _literal(text: str) -> Piece:
    return Piece(Kind.ATOM, text, text)


class _Parser:
    def __init__(self, pieces: Sequence[Piece], java: bool) -> None:
        self._java = java
        self._codes = (piece for piece in pieces if piece.kind is not Kind.TEXT)
        self._text = "".join(p.text if p.kind is Kind.TEXT else "\0" for p in pieces)
        self._at = 0

    def message(self, within: str, level: int) -> list[Piece]:
        """Up to the end of the text, or of a branch of the kind `within`."""
        pieces: list[Piece] = []
        counts = within in _COUNTING
        while self._at < len(self._text):
            sign = self._text[self._at]
            if within and (sign == "}" or (sign == "|" and within == "choice")):
                break
            quoted = _QUOTED[self._java].match(self._text, self._at)
            if quoted and (counts or quoted.lastgroup != "number"):
                self._at = quoted.end()
                pieces.append(Piece(Kind.TEXT, quoted[0][1:-1].replace("''", "'") or "'"))
            elif sign in "{}":
                pieces.append(self._argument(level))
            elif sign == "\0" or (sign == "#" and counts):
                self._at += 1
                pieces.append(next(self._codes) if sign == "\0" else _literal(sign))
            else:
                pieces.append(Piece(Kind.TEXT, self._need(_WORDS)))
        tags = sum(piece.kind in (Kind.OPEN, Kind.CLOSE) for piece in pieces)
        if within and tags != 2 * len(pair_up(pieces)):
            raise ValueError("a pair of tags runs out of its branch")
        return joined(pieces)

    def _argument(self, level: int) -> Piece:
        head = self._take(_HEAD) if level < _MOST_LEVELS else None
        if head is None:
            return _literal(self._need(_ARGUMENT))
        kind, keys, branches = head[1].lower(), [], []
        while not (end := self._take(_END)):
            keys.append(self._need(_CHOICE_KEY if kind == "choice" else _KEY))
            branches.append(self.message(kind, level + 1))
            if kind != "choice":
                self._need(_END)
        if not keys:
            raise ValueError("no branch")
        return Piece(Kind.ATOM, OBJECT, Choice(kind, head[0], tuple(keys), tuple(branches), end[0]))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _need(self, pattern: re.Pattern[str]) -> str:
        if match := self._take(pattern):
            return match[0]
        raise ValueError("not MessageFormat")
