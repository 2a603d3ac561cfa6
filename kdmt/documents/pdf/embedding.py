"""The glyphs that a translation uses, embedded as TrueType with the text that each stands for."""

import hashlib
import io
import re
from itertools import count

import pikepdf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import Dictionary, Name

from kdmt.documents.pdf.fonts import Font, Shaped

_MOST_A_SECTION = 100  # entries of a CMap
_SYMBOLIC, _ITALIC = 4, 64


class Embedded:
    """One font. A code stands for a glyph with its text, so that any word can be copied."""

    def __init__(self, pdf: pikepdf.Pdf, font: Font) -> None:
        self._pdf, self._font = pdf, font
        self._codes: dict[tuple[int, str], int] = {}
        self.object = pdf.make_indirect(Dictionary(Type=Name.Font, Subtype=Name.Type0))

    def code(self, shaped: Shaped) -> int:
        return self._codes.setdefault((shaped.glyph, shaped.text), len(self._codes) + 1)

    def finish(self) -> None:
        font, scale = self._font, 1000 / self._font.face.upem
        program, box = self._program()
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name = Name(f"/{tag}+{re.sub(r'[^A-Za-z0-9-]', '', font.name)}")
        extents = font.shaper.get_font_extents("ltr")
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=name,
            Flags=_SYMBOLIC | _ITALIC * font.is_italic,
            FontBBox=[round(value * scale) for value in box],
            FontWeight=round(font.weight / 100) * 100,
            ItalicAngle=-12 * font.is_italic,
            Ascent=round(extents.ascender * scale),
            Descent=round(extents.descender * scale),
            CapHeight=700,
            StemV=80,
            FontFile2=self._pdf.make_stream(program, Length1=len(program)),
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=name,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            FontDescriptor=self._pdf.make_indirect(descriptor),
            CIDToGIDMap=Name.Identity,
            W=[1, [round(1000 * font.advance(glyph), 1) for glyph, _ in self._codes]],
        )
        self.object.BaseFont, self.object.Encoding = name, Name("/Identity-H")
        self.object.DescendantFonts = [self._pdf.make_indirect(glyphs)]
        self.object.ToUnicode = self._pdf.make_stream(self._to_unicode())

    def _program(self) -> tuple[bytes, tuple[int, ...]]:
        """Drawn anew from the outlines, which serves collections, CFF and variable fonts alike."""
        font, em = self._font, self._font.face.upem
        outlines, metrics = {}, {}
        numbers = [0, *(glyph for glyph, _ in self._codes)]
        names = [".notdef", *(f"g{code}" for code in self._codes.values())]
        for name, number in zip(names, numbers, strict=True):
            pen = TTGlyphPen(None)
            font.shaper.draw_glyph_with_pen(number, Cu2QuPen(pen, em / 1000))
            outlines[name] = pen.glyph()
        builder = FontBuilder(em)
        builder.setupGlyphOrder(names)
        builder.setupCharacterMap({})
        builder.setupGlyf(outlines)
        for name, number in zip(names, numbers, strict=True):
            metrics[name] = round(font.advance(number) * em), outlines[name].xMin
        builder.setupHorizontalMetrics(metrics)
        builder.setupHorizontalHeader(ascent=em, descent=-em // 4)
        builder.setupPost(keepGlyphNames=False)
        builder.updateHead(created=0x7C259DC0, modified=0x7C259DC0)  # the same bytes each time
        builder.font.recalcTimestamp = False
        builder.save(file := io.BytesIO())
        head = builder.font["head"]
        return file.getvalue(), (head.xMin, head.yMin, head.xMax, head.yMax)

    def _to_unicode(self) -> bytes:
        entries = [
            f"<{code:04X}> <{text.encode('utf-16-be', 'replace').hex()}>"
            for code, (_, text) in zip(count(1), self._codes)
        ]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange <0000> <FFFF> endcodespacerange",
        ]
        for start in range(0, len(entries), _MOST_A_SECTION):
            section = entries[start : start + _MOST_A_SECTION]
            lines += [f"{len(section)} beginbfchar", *section, "endbfchar"]
        lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
        return "\n".join(lines).encode()
