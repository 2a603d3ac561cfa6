"""How text looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Family = Literal["sans", "serif", "mono"]
ASCENT, DESCENT = 0.78, 0.22  # of a line, in ems


@dataclass(frozen=True, slots=True)
class Face:
    name: str  # of the typeface, without its weight and slant
    family: Family
    bold: bool
    italic: bool
    # In ems, of the letters that the file uses: a substitute is narrowed to match them.
    widths: Mapping[str, float] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Paint:
    values: tuple[float, ...] = (0.0,)
    space: Any = field(default=None, compare=False)  # None for the device's grey, RGB or CMYK
    name: str = ""  # of that, since two spot colours may have the same tint
    is_pattern: bool = False  # it may have gaps; text is drawn in black instead
    is_ink: bool = False  # the values are tints of spot colours
    alpha: float = 1.0

    @property
    def rgb(self) -> tuple[float, ...]:
        """Roughly, for all but RGB and grey."""
        values = tuple(min(max(value, 0.0), 1.0) for value in self.values)
        if self.is_ink:
            return (1 - max(values),) * 3
        if len(values) == 4:
            return tuple((1 - value) * (1 - values[3]) for value in values[:3])
        return values if len(values) == 3 else values[:1] * 3


@dataclass(frozen=True, slots=True)
class Style:
    face: Face
    size: float
    paint: Paint
    layer: tuple[int, int] | None = None  # the object of its optional content group
    rise: float = 0.0  # of a superscript; negative for a subscript
    underline: bool = False
    strike: bool = False
    shade: Paint | None = None
    link: int | None = None  # the number of its destination


class Original(NamedTuple):
    """A glyph that is drawn again in its own font, at an offset from the start of its run."""

    font: Any
    code: bytes
    x: float
    rise: float
    size: float


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    style: Style
    originals: tuple[Original, ...] = ()  # of a symbol, a bullet or a formula
    width: float = 0.0  # of those
