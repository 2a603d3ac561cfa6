"""Fonts for the translation. Those in a PDF hold only the letters that its source text uses.

The source's own typeface is taken if it is installed, then a common one of its kind, and last
DejaVu or STIX, which come with matplotlib. A letter that none has is looked for in all fonts.
"""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from kdmt.documents.pdf.styles import Face, Family
from kdmt.languages.index import package_folder

SOFT_HYPHEN = "\xad"  # drawn as a hyphen, and no part of the word for one who searches
_USUAL: dict[Family, str] = {
    "sans": "liberationsans arial arimo helvetica nimbussans notosans dejavusans",
    "serif": "liberationserif timesnewroman tinos times nimbusroman stixgeneral dejavuserif",
    "mono": "liberationmono couriernew cousine dejavusansmono",
}
_FOLDERS = {
    "win32": r"%WINDIR%\Fonts;%LOCALAPPDATA%\Microsoft\Windows\Fonts",
    "darwin": "/System/Library/Fonts;/Library/Fonts;~/Library/Fonts",
}
_UNIX_FOLDERS = "/usr/share/fonts;/usr/local/share/fonts;~/.local/share/fonts;~/.fonts"
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_NARROWEST = 0.78  # of its own width, to which a substitute is narrowed
_FEATURES = {"liga": False, "clig": False}  # a search for "fi" must find it in any viewer
_RESTRICTED, _WHOLE_ONLY = 0x2, 0x300  # of the OS/2 table's fsType
_OUTLINES = {"glyf", "CFF ", "CFF2"}


class Shaped(NamedTuple):
    """A glyph of the translation. Lengths are in ems."""

    font: "Font"
    glyph: int  # 0 for a letter that no font has
    text: str
    advance: float
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Font:
    face: hb.Face
    family: str
    name: str
    weight: float
    is_italic: bool
    width: float  # per cent of normal

    @cached_property
    def shaper(self) -> hb.Font:
        return hb.Font(self.face)

    def has(self, text: str) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(character)) for character in text)

    def advance(self, glyph: int) -> float:
        return self.shaper.get_glyph_h_advance(glyph) / self.face.upem

    def shape(self, text: str, language: str) -> Iterator[Shaped]:
        buffer, em = hb.Buffer(), self.face.upem
        buffer.add_codepoints(list(map(ord, text.replace(SOFT_HYPHEN, "-"))))
        buffer.guess_segment_properties()
        buffer.language = language
        hb.shape(self.shaper, buffer, _FEATURES)
        starts = sorted({info.cluster for info in buffer.glyph_infos})
        ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            own = text[info.cluster : ends.pop(info.cluster, info.cluster)]
            moves = (value / em for value in (at.x_advance, at.x_offset, at.y_offset))
            yield Shaped(self, info.codepoint, own, *moves)


class Fonts:
    """Shapes the text of one document."""

    def __init__(self, language: str) -> None:
        self._language = language
        self.shape = lru_cache(maxsize=1 << 14)(self._shape)
        self.narrowing = cache(self._narrowing)
        self._ranked, self._font_for = cache(self._rank), cache(self._find)

    def lacks(self, text: str) -> str:
        """The characters that no font has."""
        plain = Face("", "sans", False, False)
        return "".join(c for c in dict.fromkeys(text) if not self._font_for(c, plain).has(c))

    def _shape(self, text: str, face: Face) -> tuple[tuple[Shaped, ...], float]:
        """Its glyphs, and their width."""
        fonts: list[Font] = []
        for character in text:
            is_attached = unicodedata.category(character) in ("Mn", "Mc", "Cf")
            keeps = fonts and is_attached and fonts[-1].has(character)
            fonts.append(fonts[-1] if keeps else self._font_for(character, face))
        glyphs = tuple(
            glyph
            for font, group in groupby(zip(fonts, text, strict=True), lambda pair: pair[0])
            for glyph in font.shape("".join(character for _, character in group), self._language)
        )
        return glyphs, sum(glyph.advance for glyph in glyphs)

    def _narrowing(self, face: Face) -> float:
        font = self._ranked(face)[0]
        letters = [letter for letter in face.widths if font.has(letter)]
        own = sum(font.advance(font.shaper.get_nominal_glyph(ord(one))) for one in letters)
        ratio = sum(face.widths[letter] for letter in letters) / own if own else 1.0
        return 1.0 if ratio > 0.985 else round(max(ratio, _NARROWEST), 2)

    def _rank(self, face: Face) -> list[Font]:
        families = [_key(face.name), *_USUAL[face.family].split(), *_USUAL["sans"].split()]

        def distance(font: Font) -> tuple[object, ...]:
            is_other_style = (font.weight >= 600) != face.bold or font.is_italic != face.italic
            place = families.index(font.family) if font.family in families else len(families)
            if place == 0 and (is_other_style or not font.has("ae")):
                place = len(families)
            return (
                place,
                is_other_style,
                abs(font.weight - (700 if face.bold else 400)) + abs(font.width - 100),
                ("serif" in font.family) != (face.family == "serif"),
            )

        return sorted(installed(), key=distance)

    def _find(self, character: str, face: Face) -> Font:
        ranked = self._ranked(face)
        return next((font for font in ranked if font.has(character)), ranked[0])


def folders() -> list[Path]:
    listed = _FOLDERS.get(sys.platform, _UNIX_FOLDERS).split(";")
    return [Path(os.path.expandvars(os.path.expanduser(folder))) for folder in listed]


@cache
def installed() -> list[Font]:
    """Files are mapped, not read, so that thousands of them take little time."""
    bundled = package_folder("matplotlib") / "mpl-data" / "fonts" / "ttf"
    paths = [path for folder in folders() for path in sorted(folder.rglob("*"))]
    paths += sorted([*bundled.glob("DejaVu*.ttf"), *bundled.glob("STIXGeneral*.ttf")])
    return [font for path in paths if path.suffix.lower() in _SUFFIXES for font in _fonts_in(path)]


def _fonts_in(path: Path) -> Iterator[Font]:
    try:
        blob = hb.Blob.from_file_path(path)
    except (hb.HarfBuzzError, OSError):
        return
    for index in range(hb.Face(blob).count):
        face = hb.Face(blob, index)
        rights = int.from_bytes(face.reference_table("OS/2").data[8:10])
        family = face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or ""
        name = face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or path.stem
        may_embed = rights & 0xF != _RESTRICTED and not rights & _WHOLE_ONLY
        # A last-resort font has a box for every character.
        if may_embed and _OUTLINES & set(face.table_tags) and "lastresort" not in _key(family):
            style = hb.Font(face).get_style_value
            is_italic = bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))
            weight, width = style(hb.StyleTag.WEIGHT), style(hb.StyleTag.WIDTH)
            yield Font(face, _key(family), name, weight, is_italic, width)


def _key(family: str) -> str:
    return re.sub(r"[^a-z0-9]", "", family.lower())
