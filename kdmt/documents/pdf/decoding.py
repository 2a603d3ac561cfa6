"""A font of the source: what its codes say, and how wide they are. pdfminer reads its tables."""

import io
import logging
import re
import statistics
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

import pikepdf
from fontTools import agl
from fontTools.cffLib import CFFFontSet
from pdfminer.pdffont import PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdftypes import PDFStream
from pdfminer.psparser import LIT

from kdmt.documents.pdf.styles import Face, Family
from kdmt.text.scripts import UNKNOWN

# It warns of faults in fonts that it then reads well.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())

_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|-bd|^(cm|sf|ec)\w*bx|^cmb\d", re.I)
_ITALIC = re.compile(r"ital|obli|slant|-\w*it$|^(cm|sf|ec)\w*(ti|sl|it)(tt)?\d", re.I)
_MONO = re.compile(r"mono(?!type)|courier|consol|menlo|typewriter|nimbusmon|^\w{2,4}tt\d*$", re.I)
_SANS = re.compile(r"sans|arial|helvet|gothic|grotes|nimbussan|calibri|verdana|^(cm|sf)ss", re.I)
_SERIF = re.compile(
    r"serif|times|roman|rom\b|romno|georgia|garamond|cambria|palat|pallad|minion|century|antiqua|"
    r"baskerv|caslon|charter|libertine|termes|pagella|mincho|song|simsun|^(cm|sf|ec)[a-z]+\d+$",
    re.I,
)
_PICTORIAL = re.compile(r"dings|dingbat|awesome|icons|marlett|barcode|^cmex|^lcircle", re.I)
_FORMULA = re.compile(r"math|^cm(mi|b?sy)|^ms[ab]m|mtextra", re.I)
_SYMBOL = re.compile(r"symbol(mt)?\b|standardsym", re.I)
# The Symbol font has µ at the code of "m", which must not make milligrams of micrograms.
_SYMBOLS = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
        "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(enumerate("′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xA2))
_SYMBOLS |= dict(zip(b"\xd2\xd3\xd4\xe2\xe3\xe4\xd6\xd7", "®©™®©™√⋅", strict=True))
_TEX = {"circlecopyrt": "\u20dd", "negationslash": "\u0338"}  # names beyond Adobe's list
_TYPE1_ENTRY = re.compile(r"dup (\d+) ?/(\w\S*) put")
_SYMBOL_AREA = 0xF000  # where Windows puts the codes of such fonts
_FIXED_PITCH, _HAS_SERIFS, _IS_SYMBOLIC, _IS_ITALIC, _FORCE_BOLD = 1, 2, 4, 64, 1 << 18
_NOT_NEEDED = ("/CharProcs", "/Resources", "/FontFile3", "/CIDToGIDMap", "/CIDSet", "/Metadata")
_DEPTH = 8


class Character(NamedTuple):
    text: str  # UNKNOWN if the file does not say
    width: float  # for a font size of 1
    code: bytes


class SourceFont:
    def __init__(self, font: pikepdf.Object) -> None:
        self.object = font
        self._characters: dict[bytes, Character] = {}
        self._widths: dict[str, float] = {}
        self._is_composite = font.get("/Subtype") == "/Type0"
        self._named: dict[int, str] = {}
        # Whether its codes are only assumed to be those of a common encoding.
        self.is_guessed = False
        self.em = 1.0  # a bitmap font may be of any size at a font size of 1
        self.may_mirror = False  # a bitmap font's glyphs may be stored upside down
        name = re.sub(r"^/([A-Z]{6}\+)?", "", _name_of(font.get("/BaseFont")))
        self._is_symbol = bool(_SYMBOL.match(name))
        self.is_pictorial = bool(_PICTORIAL.search(name))
        self.is_formula = bool(_FORMULA.search(name))
        try:
            spec = _for_pdfminer(font)
            self._font: Any = PDFResourceManager(caching=False).get_font(None, spec)
            if not self._is_composite:
                self._read_simple(spec)
            self.face = self._face(name)
            self.is_vertical = self._font.is_vertical()
        except Exception:  # a damaged font raises anything at all, and its text is reported
            self._font, self.is_vertical = None, False
            self.face = Face(name, "sans", False, False)

    def read(self, data: bytes) -> list[Character]:
        known = self._characters
        return [known.get(code) or self._learn(code) for code in self._codes(data)]

    def _codes(self, data: bytes) -> Iterator[bytes]:
        tree = getattr(getattr(self._font, "cmap", None), "code2cid", None)
        if not tree:
            step = 1 + self._is_composite
            yield from (data[at : at + step] for at in range(0, len(data), step))
            return
        start, node = 0, tree
        for at, byte in enumerate(data, 1):
            if not isinstance(node := node.get(byte), dict):
                yield data[start:at]
                start, node = at, tree

    def _learn(self, code: bytes) -> Character:
        number = next(iter(self._font.decode(code)), None) if self._font else None
        if number is None:
            character = Character(UNKNOWN, 0.5, code)
        else:
            character = Character(self._text(number, code), self._font.char_width(number), code)
        if character.text.isalpha() and len(character.text) == 1:
            self._widths[character.text] = character.width / self.em
        self._characters[code] = character
        return character

    def _text(self, number: int, code: bytes) -> str:
        mapped = getattr(self._font.unicode_map, "cid2unichr", {})
        # A ToUnicode map is by code, and a character collection's by CID.
        text = mapped.get(int.from_bytes(code) if "/ToUnicode" in self.object else number)
        text = text or self._named.get(number)
        if text is None and self._is_symbol and not self._is_composite:
            text = _SYMBOLS.get(number, UNKNOWN)
        if text is None:
            with suppress(PDFUnicodeNotDefined):
                text = self._font.to_unichr(number)
        if text and self._is_symbol and len(text) == 1:
            is_code = text.isascii() and text.isalpha()
            text = _SYMBOLS.get(ord(text) - _SYMBOL_AREA * (not is_code), text)
        if text and text.isspace():
            return " "
        kinds = {unicodedata.category(character) for character in text or UNKNOWN}
        if not text or self.is_pictorial or kinds & {"Cc", "Co", "Cs", "Cn"}:
            return UNKNOWN
        return unicodedata.normalize("NFKC", text) if "\ufb00" <= text <= "\ufb06" else text

    def _read_simple(self, spec: dict[str, Any]) -> None:
        font, encoding = self._font, spec.get("Encoding")
        if widths := spec.get("Widths"):  # pdfminer prefers its own for Arial and the like
            font.widths = dict(enumerate(widths, spec.get("FirstChar", 0)))
        names = dict(self._built_in_names())
        code = 0
        for entry in encoding.get("Differences", ()) if isinstance(encoding, dict) else ():
            if isinstance(entry, int):
                code = entry
            else:
                names[code], code = str(entry.name), code + 1
        self._named = {
            code: text
            for code, name in names.items()
            if (text := agl.toUnicode(name) or _TEX.get(name))
        }
        is_bare = encoding is None and not names and font.flags & _IS_SYMBOLIC
        is_bare = is_bare and "FontFile" not in font.descriptor and not self._is_symbol
        is_obscure = len(self._named) < len(names) / 2
        self.is_guessed = "ToUnicode" not in spec and bool(is_bare or is_obscure)
        if not self.is_guessed:
            unnamed = names.keys() - self._named.keys()
            font.cid2unicode = {c: t for c, t in font.cid2unicode.items() if c not in unnamed}
        if "FontMatrix" in spec and any(widths or ()):
            font.hscale, self.may_mirror = spec["FontMatrix"][0], True
            usual = statistics.median(abs(width * font.hscale) for width in widths or () if width)
            self.em = 1.0 if 0.25 < usual < 1.1 else usual / 0.53

    def _built_in_names(self) -> Iterator[tuple[int, str]]:
        """Those of the font program, where the file names no other encoding."""
        descriptor = self.object.get("/FontDescriptor", pikepdf.Dictionary())
        encoding = self.object.get("/Encoding", pikepdf.Dictionary())
        if isinstance(encoding, pikepdf.Name) or "/BaseEncoding" in encoding:
            return
        with suppress(Exception):  # a damaged program
            if "/FontFile" in descriptor:
                clear = descriptor.FontFile.read_bytes().partition(b"eexec")[0].decode("latin-1")
                yield from ((int(code), name) for code, name in _TYPE1_ENTRY.findall(clear))
            elif "/FontFile3" in descriptor:
                fonts = CFFFontSet()
                fonts.decompile(io.BytesIO(descriptor.FontFile3.read_bytes()), None)
                if isinstance(names := fonts[0].Encoding, list):
                    yield from (pair for pair in enumerate(names) if pair[1] != ".notdef")

    def _face(self, name: str) -> Face:
        font = self._font
        name = name or re.sub(r"^[A-Z]{6}\+", "", str(font.fontname))
        family: Family = "sans"
        is_even = len(set(font.widths.values()) - {0}) == 1  # the flag alone is often wrong
        if _MONO.search(name) or (font.flags & _FIXED_PITCH and is_even):
            family = "mono"
        elif not _SANS.search(name) and (_SERIF.search(name) or font.flags & _HAS_SERIFS):
            family = "serif"
        weight = font.descriptor.get("FontWeight")  # a word, for the standard fonts
        is_heavy = (isinstance(weight, int | float) and weight >= 600) or font.flags & _FORCE_BOLD
        bold = bool(_BOLD.search(name) or is_heavy)
        italic = bool(_ITALIC.search(name) or font.italic_angle or font.flags & _IS_ITALIC)
        typeface = re.sub(r"(PS)?(MT)?([-,].*)?$", "", name)
        return Face(typeface, family, bold, italic, self._widths)


def _name_of(value: pikepdf.Object | None) -> str:
    """Names in old Asian files are not UTF-8."""
    if not isinstance(value, pikepdf.Name):
        return ""
    return re.sub(r"#20|\s", "", value.unparse().decode("ascii", "replace"))


def _for_pdfminer(value: Any, depth: int = 0) -> Any:
    if depth > _DEPTH:
        return None
    if isinstance(value, pikepdf.Stream):
        return PDFStream({"Length1": value.get("/Length1", 0)}, value.read_bytes())
    if isinstance(value, pikepdf.Dictionary):
        return {
            key[1:]: _for_pdfminer(item, depth + 1)
            for key, item in value.items()
            if key not in _NOT_NEEDED and item is not None
        }
    if isinstance(value, pikepdf.Array):
        return [_for_pdfminer(item, depth + 1) for item in value.as_list()]
    if isinstance(value, pikepdf.Name):
        return LIT(_name_of(value)[1:])
    if isinstance(value, pikepdf.String):
        return bytes(value)
    return float(value) if isinstance(value, Decimal) else value
