"""One message, with its placeholders and tags, to pieces and back."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import pairwise

from kdmt.documents.document import Input, Result, Unit
from kdmt.documents.html.tags import SCRIPTS, tag_label
from kdmt.documents.inline import Kind, Markup, Piece
from kdmt.documents.messages.message import Message, variant_pairs
from kdmt.documents.messages.plurals import before_words, counting, example, with_number
from kdmt.documents.messages.syntax import has_choice
from kdmt.documents.po.accelerators import put_key, take_key
from kdmt.documents.po.formats import Format, format_names, formats_of
from kdmt.documents.po.syntax import Entry

_TAG = r"<(?P<slash>/?)(?P<tag>[a-zA-Z][\w:-]*)(?:\s+[\w:-]+=[^<>]*+)?\s*/?>"
# It names its argument or has none. Any other placeholder takes the next, wherever it stands.
_NAMED = re.compile(
    r"%(?:\d+[$%:]|(?:L?\d+|L?n|[%m<>'])$|[(|])|\$|~.*[^a-zA-Z]$|.*(?:\[\d|\{[^}:!]|<(?!PRI))"
)
_UNORDERED = "The placeholders cannot be reordered; check that each is in its place."


class PoMessage:
    """A msgid or a translation. `markers` are the signs that mark a keyboard accelerator."""

    def __init__(self, text: str, entry: Entry, markers: str, file: Input) -> None:
        self._file, self._place = file, f"line {entry.line}"
        self._java = "java" in format_names(entry.flags)
        self._formats = formats_of(" ".join(entry.sources), entry.flags)
        if has_choice(text):
            self._formats = [one for one in self._formats if "%" in one.doubled]
        self._doubled = "".join(one.doubled for one in self._formats)
        self._text: str | None = text  # while the pieces are still those of this text
        text, self._key = take_key(text, markers)
        self._read(list(self._split(text)))

    @property
    def markups(self) -> Sequence[Markup]:
        return self._message.markups

    @property
    def units(self) -> list[Unit]:
        """Placeholders that `write` can number are free to move."""
        fixed = {
            piece.text
            for format in self._formats
            if not _can_number(format, unnumbered := _unnumbered(self._pieces, format))
            for piece in unnumbered
        }
        return [
            replace(u, ordered=tuple(n for n, s in enumerate(u.protected) if s.of(u.text) in fixed))
            for u in (markup.unit for markup in self.markups)
        ]

    def pairs(self, translation: "PoMessage") -> list[tuple[Unit, str]]:
        """One for each variant."""
        source, target = self._pieces, translation._pieces
        for format in (one for one in self._formats if one.numbered):
            # A translator numbers the placeholders that change places.
            new = _with_numbers(_unnumbered(source, format), format)
            if any(piece in target for piece in new.values()):
                source = [new.get(id(piece), piece) for piece in source]
        return variant_pairs(source, target, self._place, self._file) or [
            (Markup(source, self._place).unit, Markup(target, self._place).unit.text)
        ]

    def lacks(self, other: "PoMessage") -> Piece | None:
        """The first of the other's placeholders that this one does not have."""
        atoms = (piece for piece in other._pieces if piece.kind is Kind.ATOM)
        return next((piece for piece in atoms if piece not in self._pieces), None)

    def form(self, singular: "PoMessage", counts: Sequence[int], is_singular: bool) -> "PoMessage":
        """The message for the form of this plural that `counts` take."""
        if not (number := self._number(singular)):
            return singular if is_singular else self
        if is_singular and (number in singular._pieces or counts == [1]):
            return singular._with(counting(singular._pieces, number, 1), singular._text)
        # "One file" would be shown for 0 or for 21.
        if is_singular:
            if pieces := with_number(singular._pieces, self._pieces, number, self._file.source):
                return singular._with(counting(pieces, number, 1), None)
            if max(counts) == 1:
                return singular
        return self._with(counting(self._pieces, number, example(counts)), self._text)

    def _number(self, singular: "PoMessage") -> Piece | None:
        """The placeholder that only this plural has, or else the one before its changed word."""
        counted = before_words(self._pieces)
        after, others = (dict(pairwise(p for p in m._pieces if p.text)) for m in (self, singular))
        changed = (piece for piece in counted if after[piece] != others.get(piece))
        return singular.lacks(self) or next(changed, None)

    def _with(self, pieces: list[Piece], text: str | None) -> "PoMessage":
        other = copy(self)
        other._text = text
        other._read(pieces)
        return other

    def write(self, results: Sequence[Result]) -> tuple[str, list[str]]:
        """The translated message, still a valid format string, and any warning about it."""
        if self._text is not None and not self._message.is_changed_by(results):
            return self._text, []
        pieces, notes = self._numbered(self._message.restore(results))
        doubling = str.maketrans({sign: 2 * sign for sign in self._doubled})
        parts = (
            piece.text.translate(doubling) if piece.kind is Kind.TEXT else piece.data
            for piece in (put_key(pieces, self._key) if self._key else pieces)
        )
        return "".join(parts), notes

    def _read(self, pieces: list[Piece]) -> None:
        self._pieces = pieces
        self._message = Message(pieces, self._place, self._file, self._java)

    def _split(self, text: str) -> Iterator[Piece]:
        """Only an element that is closed counts as a tag."""
        twice = "|".join(re.escape(2 * sign) for sign in self._doubled) or "(?!)"
        placeholders = "".join(f"|{one.placeholder}" for one in self._formats)
        matches = list(re.finditer(f"(?P<twice>{twice}){placeholders}|{_TAG}", text))
        opened = {match["tag"] for match in matches if not match["slash"]}
        closed = opened & {match["tag"] for match in matches if match["slash"]}
        matches = [m for m in matches if m["tag"] in (None, "br") or m["tag"] in closed]
        starts = [0, *(match.end() for match in matches)]
        ends = [*(match.start() for match in matches), len(text)]
        between = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        # A sign that stands alone shows that the program does not format this message with it.
        self._doubled = "".join(sign for sign in self._doubled if sign not in "".join(between))
        for words, match in zip(between, matches, strict=False):
            yield Piece(Kind.TEXT, words)
            if match["twice"] and match[0][0] in self._doubled:
                yield Piece(Kind.TEXT, match[0][0])
            elif (name := match["tag"]) == "br":
                yield Piece(Kind.BREAK, "\n", match[0])
            elif name:
                kind = Kind.CLOSE if match["slash"] else Kind.OPEN
                yield Piece(kind, "", match[0], name, SCRIPTS.get(name), label=tag_label(name))
            else:
                yield Piece(Kind.ATOM, " ".join(match[0].split()), match[0])
        yield Piece(Kind.TEXT, between[-1])

    def _numbered(self, pieces: Sequence[Piece]) -> tuple[Sequence[Piece], list[str]]:
        """Arguments are taken in order, so placeholders that moved must say which they mean."""
        notes = []
        for format in self._formats:
            before, after = _unnumbered(self._pieces, format), _unnumbered(pieces, format)
            if len(before) != len(after) or list(map(id, before)) == list(map(id, after)):
                continue
            if _can_number(format, before):
                new = _with_numbers(before, format)
            else:
                new = dict(zip(map(id, after), before, strict=True))
                notes = [_UNORDERED]
            pieces = [new.get(id(piece), piece) for piece in pieces]
        return pieces, notes


def _unnumbered(pieces: Sequence[Piece], format: Format) -> list[Piece]:
    atoms = (piece for piece in pieces if piece.kind is Kind.ATOM and not _NAMED.match(piece.data))
    return [piece for piece in atoms if re.fullmatch(format.placeholder, piece.data)]


def _with_numbers(unnumbered: Sequence[Piece], format: Format) -> dict[int, Piece]:
    """By the id of each piece, since equal ones take different arguments."""
    texts = (format.numbered.format(n, n + 1) + one.data[1:] for n, one in enumerate(unnumbered))
    pairs = zip(unnumbered, texts, strict=True)
    return {id(piece): replace(piece, text=text, data=text) for piece, text in pairs}


def _can_number(format: Format, unnumbered: Sequence[Piece]) -> bool:
    return bool(format.numbered) and not any("*" in piece.data for piece in unnumbered)
