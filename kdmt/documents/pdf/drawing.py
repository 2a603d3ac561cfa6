"""From set text to the instructions that draw it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from typing import Any

import pikepdf

from kdmt.documents.pdf.embedding import Embedded
from kdmt.documents.pdf.fitting import Setting
from kdmt.documents.pdf.fonts import Font
from kdmt.documents.pdf.geometry import Box, apply, turn
from kdmt.documents.pdf.styles import ASCENT, DESCENT, Paint, Run, Style
from kdmt.documents.pdf.words import Measure, Word

# What a source may have left in force where text is put in among its own instructions.
_RESET = "0 Tc 0 Tw 100 Tz 0 Ts 0 Tr"
_DEVICE = {1: "g", 3: "rg", 4: "k"}
_LOOSEST = 0.8  # ems that justifying may add to a space; a looser line is left ragged
_SLANT = 0.2
_RULE = 0.05  # ems, the thickness of an underline


@dataclass(frozen=True, slots=True)
class _Placed:
    run: Run
    x: float
    end: float
    is_spaced: bool = False


@dataclass(slots=True)
class Canvas:
    """Draws on one page, and collects the resources and links that this needs."""

    pdf: pikepdf.Pdf
    measure: Measure
    fonts: dict[Font, Embedded]
    prefix: str  # of the names of new resources
    resources: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    links: list[tuple[int, Box]] = field(default_factory=list)

    def draw(self, setting: Setting) -> str:
        parts = ["q", _RESET]
        layer = setting.frame.block.lines[0].runs[0].style.layer
        for number, words in enumerate(setting.lines):
            placed = list(self._line(setting, number, words))
            y = setting.baseline + number * setting.pitch
            parts += self._decorations(placed, y, setting)
            parts.append("BT")
            for paint, group in groupby(placed, lambda one: one.run.style.paint):
                parts.append(self._paint(paint))
                parts += (text for one in group for text in self._text(one, y, setting))
            parts.append("ET")
        parts.append("Q\n")
        if layer:
            name = self._name("/Properties", self.pdf.get_object(layer))
            parts = [f"/OC {name} BDC", *parts, "EMC\n"]
        return "\n".join(parts)

    def _line(self, setting: Setting, number: int, words: Sequence[Word]) -> Iterator[_Placed]:
        frame, factor = setting.frame, setting.scale * setting.narrowing
        block, is_last = frame.block, number == len(setting.lines) - 1
        if not number and (marker := block.lines[0].marker):
            yield _Placed(marker, block.lines[0].left, block.lines[0].left)
        x = frame.left if number else frame.first
        spare = frame.right - x - factor * (sum(w.width + w.space for w in words) - words[-1].space)
        x += {"centre": spare / 2, "right": spare}.get(frame.alignment, 0)
        extra = spare / max(sum(word.space > 0 for word in words[:-1]), 1)
        is_justified = frame.alignment == "justified" and (setting.goes_on or not is_last)
        extra = extra if is_justified and extra < _LOOSEST * block.size * setting.scale else 0
        for word in words:
            for run in word.runs:
                is_spaced = run is word.runs[-1] and word.space > 0
                yield _Placed(run, x, x := x + run.width * factor, is_spaced)
            x += word.space and word.space * factor + extra
        if is_last and (end := block.lines[-1].leader):
            plain = replace(block.lines[-1].runs[0].style, rise=0, underline=False, link=None)
            step = self.measure.width(". ", Run("", plain)) * factor
            dots = " ".join("." * int((end - x) / step))
            start = end - self.measure.width(dots, Run("", plain)) * factor
            yield _Placed(Run(dots, plain), start, end)

    def _text(self, placed: _Placed, y: float, setting: Setting) -> Iterator[str]:
        run, scale, angle = placed.run, setting.scale, setting.frame.block.angle
        style, narrowing = run.style, setting.narrowing
        for glyph in run.originals:
            x = placed.x + glyph.x * scale * narrowing
            matrix = _matrix(x, y - glyph.rise * scale, angle, narrowing, 0)
            font = f"{self._name('/Font', glyph.font)} {glyph.size * scale:.2f} Tf"
            yield f"{font} {matrix} <{glyph.code.hex()}> Tj"
        if run.originals or not run.text:
            return
        size, x = style.size * scale, placed.x
        narrowing *= self.measure.fonts.narrowing(style.face)
        glyphs = self.measure.fonts.shape(run.text, style.face)[0]
        glyphs += self.measure.fonts.shape(" ", style.face)[0] if placed.is_spaced else ()
        for (font, lift), group in groupby(glyphs, lambda shaped: (shaped.font, shaped.y)):
            if font not in self.fonts:
                self.fonts[font] = Embedded(self.pdf, font)
            embedded, shown, start = self.fonts[font], [], x
            for shaped in group:
                kerning = font.advance(shaped.glyph) - shaped.advance + shaped.x
                shown.append(f">{-1000 * shaped.x:.0f}<" if shaped.x else "")
                shown.append(f"{embedded.code(shaped):04x}")
                shown.append(f">{1000 * kerning:.0f}<" if abs(kerning) > 5e-4 else "")
                x += shaped.advance * size * narrowing
            slant = _SLANT * (style.face.italic and not font.is_italic)
            matrix = _matrix(start, y - style.rise * scale - lift * size, angle, narrowing, slant)
            text = f"{self._name('/Font', embedded.object)} {size:.2f} Tf {matrix}"
            text += f" [<{''.join(shown)}>] TJ"
            if style.face.bold and font.weight < 600:
                text = f"{self._paint(style.paint, True)} {size / 45:.2f} w 2 Tr {text} 0 Tr"
            yield text

    def _decorations(self, placed: Sequence[_Placed], y: float, setting: Setting) -> Iterator[str]:
        frame = turn(setting.frame.block.angle)
        for kind, top, bottom in (
            ("shade", -ASCENT - 0.1, DESCENT),
            ("underline", 0.1, 0.1 + _RULE),
            ("strike", -0.3, _RULE - 0.3),
            ("link", -ASCENT, DESCENT),
        ):
            for value, group in groupby(placed, attrgetter(f"run.style.{kind}")):
                own = list(group)
                if value is None or value is False or own[0].x == own[-1].end:
                    continue
                style: Style = own[0].run.style
                size, level = style.size * setting.scale, y - style.rise * setting.scale
                box = Box(own[0].x, level + top * size, own[-1].end, level + bottom * size)
                if kind == "link":
                    self.links.append((value, box.through(frame)))
                else:
                    paint = self._paint(value if kind == "shade" else style.paint)
                    area = f"{box.x0:.2f} {box.y0:.2f} {box.width:.2f} {box.height:.2f} re f"
                    yield f"q {paint} {' '.join(f'{v:.5f}' for v in frame)} cm {area} Q"

    def _paint(self, paint: Paint, strokes: bool = False) -> str:
        values = " ".join(f"{value:.4f}" for value in paint.values)
        if paint.space is not None:
            space = self._name("/ColorSpace", paint.space)
            colour = f"{space} CS {values} SCN" if strokes else f"{space} cs {values} scn"
        elif operator := _DEVICE.get(len(paint.values)):
            colour = f"{values} {operator.upper() if strokes else operator}"
        else:
            colour = "0 G" if strokes else "0 g"
        alpha = round(paint.alpha, 2)
        name = f"{self.prefix}Alpha{round(100 * alpha)}"
        self.resources["/ExtGState"][name] = pikepdf.Dictionary(ca=alpha, CA=alpha)
        return f"{colour} {name} gs"

    def _name(self, kind: str, value: Any) -> str:
        named = self.resources[kind]
        if value.is_indirect:
            name = f"{self.prefix}{value.objgen[0]}"
        else:
            known = (name for name, other in named.items() if other == value)
            name = next(known, f"{self.prefix}Own{len(named)}")
        named[name] = value
        return name


def _matrix(x: float, y: float, angle: int, narrowing: float, slant: float) -> str:
    frame = turn(angle)
    cos, sin = frame[:2]
    axes = cos * narrowing, sin * narrowing, slant * cos - sin, slant * sin + cos
    x, y = apply(frame, x, y)
    return " ".join(f"{value:.4f}".rstrip("0").rstrip(".") for value in (*axes, x, y)) + " Tm"
