"""A concept and its neighbourhood, as text and as a picture."""

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from xml.sax.saxutils import escape

from kdmt.knowledge.concepts import Concept, Term
from kdmt.knowledge.graph import TermGraph

# By kind of link, and whether it leads away from the concept shown.
_LINK_NAMES = {
    ("is_a", True): "is a",
    ("synonym", True): "synonym of",
    ("abbreviation", True): "short for",
    **{("opposite", outgoing): "opposite" for outgoing in (True, False)},
    **{("confused_with", outgoing): "confused with" for outgoing in (True, False)},
    ("is_a", False): "narrower",
    ("synonym", False): "synonym",
    ("abbreviation", False): "abbreviation",
    ("related", True): "related",
    ("related", False): "related",
}
_LEFT = ("is a", "synonym of", "short for", "synonym", "abbreviation")
_COLOURS = {"is a": "#1f5fa8", "narrower": "#1f5fa8", "related": "#5f6b76"}
_OTHER_COLOUR = "#1c7a4a"
_MOST_NEIGHBOURS = 12  # on one side of the picture
_BOX, _GAP, _LINE, _PAD, _MARGIN = 270, 140, 18, 10, 20  # pixels
_COLUMNS = 32  # characters that fit in a box


def neighbours(graph: TermGraph, concept: Concept) -> list[tuple[str, Concept]]:
    """Each linked concept, with the name of the link as seen from `concept`."""
    found = {
        (_LINK_NAMES[kind, one == concept.id], other if one == concept.id else one): None
        for one, other, kind in graph.neighbourhood(concept.id).edges
    }
    order = list(_LINK_NAMES.values())
    return [(name, graph.concept(n)) for name, n in sorted(found, key=lambda f: order.index(f[0]))]


def describe(graph: TermGraph, concept: Concept, language: str = "") -> str:
    facts = {
        "type": concept.semantic_type,
        "field": ", ".join(concept.domains),
        "definition": concept.definition,
        "keep": "do not translate" if concept.keep else "",
        "mode": concept.mode,
    }
    rows = [(name, value) for name, value in facts.items() if value]
    rows += [(term.language, _marked(term)) for term in _by_language(concept)]
    rows += [(name, f"{c.label(language)} [{c.id}]") for name, c in neighbours(graph, concept)]
    lines = (f"  {name:<13}{value}" for name, value in rows)
    return "\n".join([f"{concept.label(language)} [{concept.id}]", *lines])


def _by_language(concept: Concept) -> list[Term]:
    order = [term.language for term in concept.terms]
    return sorted(concept.terms, key=lambda term: order.index(term.language))


def _marked(term: Term) -> str:
    marks = [term.status] * (term.status != "preferred") + ["abbreviation"] * term.abbreviation
    return f"{term.text} ({', '.join(marks)})" if marks else term.text


@dataclass(frozen=True, slots=True)
class _Box:
    lines: list[tuple[str, str]]  # text and style
    link: str = ""

    @property
    def height(self) -> int:
        return len(self.lines) * _LINE + 2 * _PAD


def draw(graph: TermGraph, concepts: Sequence[Concept], language: str = "") -> str:
    """An SVG with one panel a concept: broader and equal ones left, narrower and related right."""
    panels = []
    for concept in concepts:
        linked = neighbours(graph, concept)
        left = _column([item for item in linked if item[0] in _LEFT], language)
        right = _column([item for item in linked if item[0] not in _LEFT], language)
        panels.append((left, [_main_box(concept, language)], right))
    used = [side for side in range(3) if any(panel[side] for panel in panels)]
    lefts = {side: _MARGIN + n * (_BOX + _GAP) for n, side in enumerate(used)}
    shapes = []
    top = _MARGIN
    for panel in panels:
        height = max(map(_height, panel))
        middle = top + height // 2
        for side in used:
            y = middle - _height(panel[side]) // 2
            for box in panel[side]:
                if box.link:
                    shapes.append(_edge(box, lefts[side], y + box.height // 2, middle, side == 0))
                shapes.append(_box(box, lefts[side], y, is_main=side == 1))
                y += box.height + _PAD
        top += height + 2 * _MARGIN
    width, height = len(used) * (_BOX + _GAP) - _GAP + 2 * _MARGIN, top - _MARGIN
    title = escape(", ".join(concept.label(language) for concept in concepts))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">\n'
        f'<title>{title}</title>\n<rect width="{width}" height="{height}" fill="white"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def _height(column: list[_Box]) -> int:
    return sum(box.height + _PAD for box in column) - _PAD


def _wrapped(text: str, style: str) -> list[tuple[str, str]]:
    wide = any(unicodedata.east_asian_width(character) in "WF" for character in text)
    width = _COLUMNS // 2 if wide else _COLUMNS - 4 * ("bold" in style or text.isupper())
    return [(line, style) for line in textwrap.wrap(text, width, max_lines=4, placeholder="…")]


def _heading(concept: Concept, language: str, style: str) -> list[tuple[str, str]]:
    kind = " · ".join(filter(None, [concept.semantic_type, *concept.domains[:2]]))
    return _wrapped(concept.label(language), style) + _wrapped(kind, 'fill="#5f6b76"')


def _main_box(concept: Concept, language: str) -> _Box:
    lines = _heading(concept, language, 'font-weight="bold"')
    if concept.keep:
        lines += _wrapped("do not translate", 'font-style="italic"')
    for term in _by_language(concept):
        style = 'fill="#b3261e"' if term.status == "forbidden" else ""
        lines += _wrapped(f"{term.language}: {_marked(term)}", style)
    return _Box(lines)


def _column(linked: list[tuple[str, Concept]], language: str) -> list[_Box]:
    boxes = [_Box(_heading(c, language, ""), name) for name, c in linked[:_MOST_NEIGHBOURS]]
    if more := len(linked) - len(boxes):
        boxes.append(_Box(_wrapped(f"and {more} more", 'font-style="italic"')))
    return boxes


def _box(box: _Box, x: int, y: int, *, is_main: bool) -> str:
    fill, stroke = ("#fff6dd", "#a87b00") if is_main else ("#f4f6f8", "#b8c1c9")
    texts = (
        f'<text x="{x + _PAD}" y="{y + _PAD + 13 + n * _LINE}" {style}>{escape(line)}</text>'
        for n, (line, style) in enumerate(box.lines)
    )
    return (
        f'<rect x="{x}" y="{y}" width="{_BOX}" height="{box.height}" rx="6" fill="{fill}" '
        f'stroke="{stroke}"/>{"".join(texts)}'
    )


def _edge(box: _Box, x: int, y: int, middle: int, is_left: bool) -> str:
    """From a neighbour's box to the main one, with the link's name on its level part."""
    start, way = (x + _BOX, 1) if is_left else (x, -1)
    bend, trunk, end = start + way * 90, start + way * (90 + _GAP) // 2, start + way * _GAP
    colour = _COLOURS.get(box.link, _OTHER_COLOUR)
    return (
        f'<path d="M{start},{y} H{bend} C{trunk},{y} {trunk},{middle} {end},{middle}" fill="none" '
        f'stroke="{colour}"/><text x="{start + way * 45}" y="{y - 5}" text-anchor="middle" '
        f'font-size="12" fill="{colour}">{box.link}</text>'
    )
