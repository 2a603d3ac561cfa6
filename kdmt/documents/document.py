"""What every format has in common: units of plain text out, their translations back in."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from kdmt.charsets import decode
from kdmt.documents.codes import Code, misuse
from kdmt.errors import KdmtError
from kdmt.text.spans import Link, Span

MAX_DOCUMENT_BYTES = 1 << 30
MAX_TEXT_BYTES = 256 << 20
MAX_NESTING = 200


@dataclass(frozen=True, slots=True)
class Unit:
    """A paragraph, cell, attribute or group of cues, without its markup."""

    text: str
    place: str
    protected: tuple[Span, ...] = ()  # words of the sentence that must come through unchanged
    needs_links: bool = False
    marked: tuple[Span, ...] = ()  # what a pair of tags sets off, such as bold or a link
    context: str = ""  # tells messages with one text apart, as gettext's msgctxt does
    # For a placeholder, by its index in `protected`: a number that the words around it agree with.
    counts: tuple[tuple[int, int], ...] = ()
    ordered: tuple[int, ...] | None = None  # the indices of those that are filled in order
    limit: int | None = None  # characters, beyond which the file keeps the source
    codes: tuple[Code, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Result:
    """The translation of one unit. Links point into the unit's text and into `text`."""

    text: str
    links: tuple[Link, ...] = ()
    notes: tuple[str, ...] = ()
    codes: tuple[Code, ...] | None = None  # as a person placed them; else they follow the links

    def changes(self, unit: Unit) -> bool:
        return self.text != unit.text or self.codes not in (None, unit.codes)


@dataclass(frozen=True, slots=True)
class Fault:
    """A translation that can be written, but not well."""

    unit: int  # its index
    message: str
    is_unreadable: bool


@dataclass(frozen=True, slots=True)
class Input:
    """A file's bytes, and what the user said about them."""

    data: bytes
    name: str
    source: str
    target: str
    encoding: str | None = None
    anchors: Collection[str] = ()  # those in it that other files link to
    output: str = ""  # the extension of the file to be written, if that is known

    def text(self, declared: str | None = None) -> str:
        """Of a file in the source language alone."""
        return decode(self.data, self.name, self.encoding, [self.source], declared)


@dataclass(frozen=True, slots=True)
class Content:
    """What a format's reader returns. `write` may edit a parsed tree, so it is called once."""

    units: Sequence[Unit]
    write: Callable[[Sequence[Result]], bytes]
    warnings: Sequence[str] = ()
    faults: Callable[[Sequence[Result]], Sequence[Fault]] | None = None


class Document:
    """A file that has been read, and can be written again with its text replaced."""

    def __init__(self, read: Callable[[], Content], name: str = "") -> None:
        content = read()
        self._read, self._name = read, name
        self._unwritten: Content | None = content
        self.units: Sequence[Unit] = tuple(content.units)
        # One line each, about text that is left untranslated on purpose.
        self.warnings: Sequence[str] = tuple(content.warnings)
        # Where text has a fixed room: tells which of some results cannot be set well in it.
        self.faults = content.faults

    @property
    def needs_links(self) -> bool:
        return any(unit.needs_links for unit in self.units)

    def render(self, results: Sequence[Result]) -> bytes:
        """The file with each unit replaced by the result in the same position."""
        if len(results) != len(self.units):
            raise ValueError(f"{len(results)} results for {len(self.units)} units")
        for unit, result in zip(self.units, results, strict=True):
            if result.codes is not None and (fault := misuse(unit.codes, result.codes)):
                raise KdmtError(f"{self._name}, {unit.place}: in the correction, {fault}")
        content, self._unwritten = self._unwritten or self._read(), None
        return content.write(results)
