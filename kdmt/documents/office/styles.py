"""Office's flat runs as nested pairs, so that formatting can follow words like any other tag."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, Self

from lxml import etree

from kdmt.documents.inline import OBJECT, Kind, Markup, Piece, Script
from kdmt.documents.inline.pieces import pair_up
from kdmt.documents.trees import Slot
from kdmt.xml import Element, local_name

# Proofing state splits runs, and changes nothing that a reader sees.
_UNSEEN = frozenset(
    {"altLang", "dirty", "err", "hint", "lang", "noProof", "smtClean", "smtId", "webHidden"}
)
_SYMBOL_FONTS = ("Symbol", "Webdings", "Wingdings")
_FONT_SETTINGS = ("rFonts.ascii", "latin.typeface", "rFont.val")
_SCRIPTS = {"subscript": Script.SUB, "superscript": Script.SUPER}
_LOOKS = {
    "b": "bold",
    "i": "italic",
    "u": "underline",
    "strike": "strikethrough",
    "hlinkClick": "link",
}
# The properties whose place the schemas fix, before and after all others.
_FIRST = "rStyle ln noFill solidFill gradFill blipFill pattFill effectLst".split()
_LAST = "latin ea cs sym hlinkClick hlinkMouseOver extLst rPrChange".split()
_ORDER = {name: at for at, name in enumerate([*_FIRST, "", *_LAST], -len(_FIRST))}
_OFF = ("0", "false", "none", "noStrike")


@dataclass(frozen=True, slots=True)
class Style:
    """How a run looks. Two are equal when their text looks the same."""

    settings: frozenset[tuple[str, str]] = frozenset()
    properties: Element | None = field(default=None, compare=False)

    def get(self, name: str) -> str | None:
        return next((value for key, value in self.settings if key == name), None)

    @property
    def script(self) -> Script | None:
        baseline = (self.get(".baseline") or "0").rstrip("%")
        if baseline.strip("-0."):
            return Script.SUB if baseline.startswith("-") else Script.SUPER
        return _SCRIPTS.get(self.get("vertAlign.val") or "")

    @property
    def looks(self) -> list[str]:
        """Word has an element for each, and DrawingML an attribute."""
        looks = [
            look
            for name, look in _LOOKS.items()
            if (self.get(name) is not None and self.get(f"{name}.val") not in _OFF)
            or self.get(f".{name}") not in (None, *_OFF)
        ]
        return looks + self.script_looks

    @property
    def script_looks(self) -> list[str]:
        return [name for name, script in _SCRIPTS.items() if script is self.script]

    @property
    def draws_symbols(self) -> bool:
        """In the Symbol font "m" is drawn as µ, so the letters are not text."""
        return any(font.startswith(_SYMBOL_FONTS) for font in self.fonts)

    @property
    def fonts(self) -> list[str]:
        return [value for key, value in self.settings if key in _FONT_SETTINGS]

    @property
    def can_spread(self) -> bool:
        """Whether words that had no counterpart in the source may take this style."""
        return self.script is None and self.get("hlinkClick") is None

    def combined(self, style: Self, around: Self) -> "Style":
        """With what `style` changed in `around`: a reviewer has moved italics into bold."""
        empty = etree.Element(
            next(s.properties for s in (style, around) if s.properties is not None).tag
        )
        merged, new = (
            deepcopy(empty if s.properties is None else s.properties) for s in (self, style)
        )
        changed = {setting for setting, _ in style.settings ^ around.settings}
        for attribute in (setting[1:] for setting in changed if setting.startswith(".")):
            merged.attrib.pop(attribute, None)
            merged.attrib.update({key: value for key, value in new.items() if key == attribute})
        names = {setting.partition(".")[0] for setting in changed}
        added = {one.tag: one for one in new if not names.isdisjoint(map(local_name, one.iter()))}
        kept = [one for one in merged if one.tag not in added and local_name(one) not in names]
        merged[:] = sorted([*kept, *added.values()], key=lambda one: _ORDER.get(local_name(one), 0))
        return read_style(merged)


def read_style(properties: Element | None) -> Style:
    if properties is None:
        return Style()
    settings: set[tuple[str, str]] = set()
    for element in properties.iter("{*}*"):
        name = "" if element is properties else local_name(element)
        if name not in _UNSEEN:
            keys = ((key.rpartition("}")[2], value) for key, value in element.items())
            settings.update((f"{name}.{key}", value) for key, value in keys if key not in _UNSEEN)
            if name not in ("", "rFonts"):
                settings.add((name, ""))
    return Style(frozenset(settings), properties)


def text_piece(text: str, style: Style, whole: object) -> Piece:
    """The piece for a run's text. `whole` is what to write where the run must stay as it is."""
    if style.settings and text.strip() and style.draws_symbols:
        return Piece(Kind.ATOM, OBJECT, whole)
    if len(text) > 2 and text.isspace() and "underline" in style.looks:
        return Piece(Kind.BREAK, "\t", whole)  # an underlined blank to fill in
    return Piece(Kind.TEXT, text, style)


def settle_pictures(pieces: Sequence[Piece]) -> list[Piece]:
    """A picture before or after all the text is an ornament, not a word of the sentence."""
    worded = [i for i, piece in enumerate(pieces) if piece.kind is Kind.TEXT and piece.text.strip()]
    return [
        replace(piece, kind=Kind.POINT, text="")
        if piece.label == "picture" and not (worded and worded[0] < index < worded[-1])
        else piece
        for index, piece in enumerate(pieces)
    ]


def styled_slot(
    pieces: Sequence[Piece],
    place: str,
    write: Callable[[Iterable[tuple[Piece, Any]]], None],
    plain: Style | None = None,
) -> Slot:
    """A slot for pieces whose TEXT has a Style as data. `write` gets each piece with its style.

    `plain` is the style of words that are added to a paragraph without any.
    """
    pairs = pair_up(pieces)
    base = _main_style(pieces, pairs, 0, len(pieces), plain or Style())
    nested = list(_nest(pieces, pairs, 0, len(pieces), base))
    return Slot(Markup(nested, place), lambda restored: write(_flatten(restored, base)))


def _own(pieces: Sequence[Piece], pairs: dict[int, int], start: int, stop: int) -> Iterator[int]:
    """The positions in a stretch that are not inside one of its pairs."""
    index = start
    while index < stop:
        yield index
        index = pairs.get(index, index) + 1


def _main_style(
    pieces: Sequence[Piece], pairs: dict[int, int], start: int, stop: int, plain: Style
) -> Style:
    sizes: Counter[Style] = Counter()
    for index in _own(pieces, pairs, start, stop):
        if pieces[index].kind is Kind.TEXT:
            sizes[pieces[index].data] += len(pieces[index].text.split())
    if not sizes:
        # All the text is inside a link or a bookmark, and what falls outside should look the same.
        return next((p.data for p in pieces[start:stop] if p.kind is Kind.TEXT), plain)
    return max(sizes, key=lambda style: (style.can_spread, sizes[style], -len(style.settings)))


def _nest(
    pieces: Sequence[Piece], pairs: dict[int, int], start: int, stop: int, base: Style
) -> Iterator[Piece]:
    """A style that adds to the one before it, as bold italic does to italic, nests inside it."""
    opened: list[Style] = []
    waiting: list[Piece] = []  # spaces and objects, which go outside where a style ends

    def close_until(style: Style | None) -> Iterator[Piece]:
        while opened and (style is None or not opened[-1].settings <= style.settings):
            yield Piece(Kind.CLOSE, data=opened.pop(), key=Style)
        yield from waiting
        waiting.clear()

    for index in _own(pieces, pairs, start, stop):
        piece, end = pieces[index], pairs.get(index, index)
        if end > index and any(inner.text for inner in pieces[index:end]):
            yield from close_until(None)
            style = _main_style(pieces, pairs, index + 1, end, base)
            inside = _nest(pieces, pairs, index + 1, end, style)
            yield from (piece, replace(_opening(style, base), implied=True), *inside)
            yield from (Piece(Kind.CLOSE, data=style, key=Style), pieces[end])
        elif piece.kind is not Kind.TEXT or not piece.text.strip():
            waiting += pieces[index : end + 1]
        else:
            style = piece.data
            yield from close_until(None if style == base else style)
            if style != (opened[-1] if opened else base):
                yield _opening(style, opened[-1] if opened else base)
                opened.append(style)
            yield piece
    yield from close_until(None)


def _opening(style: Style, around: Style) -> Piece:
    label = ", ".join(look for look in style.looks if look not in around.looks)
    label = label or ("plain" if around.looks and not style.looks else "format")
    styling = style.get("hlinkClick") is None
    return Piece(Kind.OPEN, "", (style, around), Style, style.script, label=label, styling=styling)


def _flatten(pieces: Sequence[Piece], base: Style) -> Iterator[tuple[Piece, Style]]:
    styles = [base]
    for piece in pieces:
        if piece.key is not Style:
            yield piece, styles[-1]
        elif piece.kind is Kind.OPEN:
            style, around = piece.data
            styles.append(style if styles[-1] == around else styles[-1].combined(style, around))
        else:
            styles.pop()
