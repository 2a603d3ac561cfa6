"""Follows a page's content streams, as a viewer does (ISO 32000-1, sections 8 and 9)."""

import math
import warnings
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import pikepdf

from kdmt.documents.pdf import omissions
from kdmt.documents.pdf.decoding import Character
from kdmt.documents.pdf.geometry import IDENTITY, Box, apply, multiply, turn
from kdmt.documents.pdf.marks import Glyph, Marks, Scope, Shape, Show, Subpath
from kdmt.documents.pdf.opening import (
    MAX_FORM_DEPTH,
    PageFault,
    Source,
    Tally,
    box_of,
    entry,
    numbers,
)
from kdmt.documents.pdf.state import State
from kdmt.text.scripts import UNKNOWN

_FILLS, _STROKES = {"f", "F", "f*", "B", "B*", "b", "b*"}, {"S", "s", "B", "B*", "b", "b*"}
_SETTINGS = {"Tc": "spacing", "Tw": "word_spacing", "Tz": "stretch", "TL": "leading"}
_SETTINGS |= {"Ts": "rise", "Tr": "mode", "w": "line_width"}
_CLUSTER = 4  # glyphs; a replacement text for more is a description, unless they are unreadable

# Operands that are left over at the end of a stream paint nothing.
warnings.filterwarnings("ignore", "Unexpected end of stream")


def read_marks(source: Source, page: pikepdf.Page) -> Marks:
    tally = Tally()
    scope = Scope(page, page.obj.get("/Resources"), _parse(page, tally))
    marks = Marks(scope)
    _Interpreter(source, marks, scope, State(source.box(page)), tally, ()).run()
    return marks


def _parse(owner: Any, tally: Tally) -> Sequence[Any]:
    contents = owner.obj.get("/Contents") if isinstance(owner, pikepdf.Page) else owner
    streams = contents.as_list() if isinstance(contents, pikepdf.Array) else [contents]
    tally.add_bytes(sum(len(s.read_bytes()) for s in streams if isinstance(s, pikepdf.Stream)))
    return pikepdf.parse_content_stream(owner)


class _Interpreter:
    def __init__(
        self,
        source: Source,
        marks: Marks,
        scope: Scope,
        state: State,
        tally: Tally,
        callers: tuple[tuple[int, int], ...],
    ) -> None:
        self.source, self.marks, self.scope, self.state = source, marks, scope, state
        self.tally, self.callers = tally, callers
        self.saved: list[State] = []
        self.text = self.line = IDENTITY
        self.path: list[Subpath] = []
        self.clips = False
        self.marked: list[tuple[int, int, str | None, tuple[int, int] | None, bool]] = []
        self.layer, self.is_off = state.layer, state.is_off
        self.index = 0

    def run(self) -> None:
        for index, instruction in enumerate(self.scope.instructions):
            self.index = index
            name = instruction.operator.unparse().decode("latin-1")
            if handler := _HANDLERS.get(name):
                try:
                    handler(self, name, instruction.operands)
                except (ValueError, TypeError, IndexError, AttributeError, OverflowError):
                    if handler is _Interpreter.show:  # viewers pass over any other
                        raise PageFault("is damaged: its text cannot be read") from None
            if name in ("ET", "Do") and not self.callers:
                self.marks.stops.append((len(self.marks.glyphs), self.index, self.state.ctm))

    def resource(self, kind: str, name: Any) -> Any:
        return entry(self.scope.resources, kind, name)

    def change_state(self, name: str, operands: Any) -> None:
        if name == "q":
            self.saved.append(copy(self.state))
        elif name == "Q":
            self.state = self.saved.pop()
        elif name == "cm":
            self.state.ctm = multiply(numbers(operands, 6), self.state.ctm)
        elif name == "Tf":
            self.state.font = self.source.font(self.resource("/Font", operands[0]))
            self.state.size = float(operands[1])
        elif name == "gs":
            state, given = self.state, self.resource("/ExtGState", operands[0])
            state.set_parameters(given)
            if "/Font" in given:
                state.font, state.size = self.source.font(given.Font[0]), float(given.Font[1])
        else:
            setattr(self.state, _SETTINGS[name], float(operands[0]))

    def set_colour(self, name: str, operands: Any) -> None:
        space = self.resource("/ColorSpace", operands[0]) if name in ("cs", "CS") else None
        self.state.set_colour(name, operands, space)

    def move_text(self, name: str, operands: Any) -> None:
        if name in ("BT", "Tm"):
            self.line = IDENTITY if name == "BT" else numbers(operands, 6)
        else:
            x, y = (0, -self.state.leading) if name == "T*" else numbers(operands, 2)
            self.line = (*self.line[:4], *apply(self.line, x, y))
            if name == "TD":
                self.state.leading = -y
        self.text = self.line

    def show(self, name: str, operands: Any) -> None:
        state, glyphs = self.state, self.marks.glyphs
        if name == '"':
            state.word_spacing, state.spacing = float(operands[0]), float(operands[1])
        if name in ("'", '"'):
            self.move_text("T*", ())
        font, size, stretch = state.font or self.source.font(None), state.size, state.stretch / 100
        if not size or not operands:
            return
        matrix = multiply(self.text, state.ctm)
        shape = multiply((size * stretch, 0, 0, size, 0, 0), matrix)
        angle, style, left_out = state.look(font, shape, self.layer, self.is_off)
        style = self.source.shared(style)
        framed, clip = multiply(matrix, turn(angle)), state.clip.through(turn(angle)).grown(1)
        along, across, (x, y) = framed[0], framed[1], apply(framed, 0, state.rise)
        show, moved, lift = Show(len(glyphs), []), 0.0, 0.3 * style.size
        for item in operands[-1] if name == "TJ" else [operands[-1]]:
            if not isinstance(item, pikepdf.String):
                show.items.append(float(item))
                moved -= float(item) / 1000 * size * stretch
                continue
            character: Character
            for character in font.read(bytes(item)):
                text, width, code = character
                step = width * size + state.spacing + (state.word_spacing if code == b" " else 0)
                at, level = x + moved * along, y + moved * across
                width *= size * stretch * along
                why = left_out if clip.holds(at + width / 2, level - lift) else omissions.CLIPPED
                glyphs.append(
                    Glyph(len(glyphs), text, at, level, width, angle, style, font, code, why)
                )
                show.items.append((character, -1000 * step / size))
                moved += step * stretch
        self.text = (*self.text[:4], *apply(self.text, moved, 0))
        self.scope.shows[self.index] = show
        self.tally.count_glyphs(len(glyphs))

    def build_path(self, name: str, operands: Any) -> None:
        values, ctm = list(map(float, operands)), self.state.ctm
        if name == "re":
            x, y, width, height = values
            values = [x, y, x + width, y, x + width, y + height, x, y + height, x, y]
        points = [apply(ctm, x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        if name in ("m", "re"):
            self.path.append(Subpath(points[:1]))
            for point in points[1:]:
                self.path[-1].add([point])
        else:
            self.path[-1].add(points or self.path[-1].points[:1])

    def clip(self, name: str, operands: Any) -> None:
        self.clips = True

    def paint_path(self, name: str, operands: Any) -> None:
        state, path = self.state, [one for one in self.path if one.points[1:]]
        clips, self.path, self.clips = self.clips, [], False
        is_filled, is_alone = name in _FILLS, len(path) == 1
        for part in path if name != "n" else ():
            box, edges = Box.of(part.points), [*part.lines, *part.curves]
            if not is_filled:
                box = box.grown(state.line_width * math.hypot(*state.ctm[:2]) / 2)
            shape = Shape(
                box,
                box.sides() if part.is_box and is_filled else edges,
                len(self.marks.glyphs),
                state.fill if is_filled else state.stroke,
                is_filled and name not in _STROKES,
                bool(part.curves),
                part.is_box,
                hides=is_filled and is_alone and part.is_box,
                source=(self.scope, self.index) if is_alone else None,
            )
            self._add(shape)
        if clips and path:
            state.clip = state.clip.within(Box.of(p for part in path for p in part.points))
            state.is_clip_exact &= is_alone and path[0].is_box

    def _add(self, shape: Shape) -> None:
        state, box = self.state, shape.box.within(self.state.clip)
        if box.width < 0 or box.height < 0 or self.is_off:
            return
        is_opaque = state.fill.alpha * state.group_alpha == 1 and not state.blends
        is_opaque &= not (state.fill.is_pattern or state.overprints)
        if shape.hides and not (is_opaque and state.is_clip_exact):
            shape = replace(shape, hides=False)
        if box != shape.box:
            shape = replace(shape, box=box, edges=box.sides() if shape.is_box else shape.edges)
        self.marks.shapes.append(shape)

    def paint_object(self, name: str, operands: Any) -> None:
        state = self.state
        found = self.resource("/XObject", operands[0]) if name == "Do" else None
        if name == "Do" and not isinstance(found, pikepdf.Stream):
            return
        if found is not None and found.get("/Subtype") == "/Form":
            self._call(found)
            return
        box = Box(0, 0, 1, 1).through(state.ctm)
        masks = ("/SMask", "/Mask", "/ImageMask", "/SMaskInData")
        hides = found is not None and all(found.get(key) in (None, False) for key in masks)
        hides &= abs(state.ctm[0] * state.ctm[1]) < 1e-6
        self._add(Shape(box, box.sides(), len(self.marks.glyphs), hides=hides, picture=found))

    def _call(self, form: pikepdf.Stream) -> None:
        if form.objgen in self.callers:
            return
        if len(self.callers) >= MAX_FORM_DEPTH:
            raise PageFault(f"has forms nested deeper than the limit of {MAX_FORM_DEPTH}")
        state = copy(self.state)
        state.ctm = multiply(numbers(form.get("/Matrix", IDENTITY), 6), state.ctm)
        if bounds := box_of(form.get("/BBox")):
            state.clip = state.clip.within(bounds.through(state.ctm))
        if "/Group" in form:
            state.group_alpha *= state.fill.alpha
            state.fill = replace(state.fill, alpha=1.0)
        state.layer, state.is_off = self._layer(form.get("/OC"))
        scope = Scope(form, form.get("/Resources", self.scope.resources), _parse(form, self.tally))
        self.scope.calls[self.index] = scope
        callers = (*self.callers, form.objgen)
        _Interpreter(self.source, self.marks, scope, state, self.tally, callers).run()

    def _layer(self, group: Any) -> tuple[tuple[int, int] | None, bool]:
        if not isinstance(group, pikepdf.Dictionary) or not group.is_indirect:
            return self.layer, self.is_off
        return group.objgen, self.is_off or self.source.is_off(group)

    def begin_marked(self, name: str, operands: Any) -> None:
        given = operands[1] if len(operands) > 1 else None
        given = self.resource("/Properties", given) if isinstance(given, pikepdf.Name) else given
        found = entry(given, "/ActualText")
        text = None if found is None else str(found)
        self.marked.append((self.index, len(self.marks.glyphs), text, self.layer, self.is_off))
        if operands[0] == "/OC":
            self.layer, self.is_off = self._layer(given)

    def end_marked(self, name: str, operands: Any) -> None:
        index, first, text, self.layer, self.is_off = self.marked.pop()
        if text is None or not (glyphs := self.marks.glyphs[first:]):
            return
        self.scope.replaced[index] = range(first, first + len(glyphs))
        is_needed = len(glyphs) <= _CLUSTER or any(glyph.text == UNKNOWN for glyph in glyphs)
        if is_needed and text.strip() and text.replace("\xad", "").isprintable():
            for glyph in glyphs:
                glyph.text = ""
            glyphs[0].text = text


_BY_HANDLER: dict[Callable[[_Interpreter, str, Any], None], str] = {
    _Interpreter.change_state: f"q Q cm Tf gs {' '.join(_SETTINGS)}",
    _Interpreter.set_colour: "g G rg RG k K cs CS sc SC scn SCN",
    _Interpreter.move_text: "BT Tm Td TD T*",
    _Interpreter.show: "Tj TJ ' \"",
    _Interpreter.build_path: "m l c v y h re",
    _Interpreter.clip: "W W*",
    _Interpreter.paint_path: f"n {' '.join(_FILLS | _STROKES)}",
    _Interpreter.begin_marked: "BMC BDC",
    _Interpreter.end_marked: "EMC",
}
_HANDLERS = {name: handler for handler, names in _BY_HANDLER.items() for name in names.split()}
_HANDLERS |= dict.fromkeys(("Do", "INLINE IMAGE"), _Interpreter.paint_object)
