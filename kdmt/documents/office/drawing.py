"""DrawingML text: the shapes, tables, charts and diagrams of all three programs."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import partial

from lxml import etree

from kdmt.documents.inline import OBJECT, Kind, Piece
from kdmt.documents.office.charts import relabel_workbook
from kdmt.documents.office.package import Package
from kdmt.documents.office.styles import Style, read_style, styled_slot, text_piece
from kdmt.documents.office.tables import numbering_paragraphs
from kdmt.documents.office.values import is_file_name, value_slot
from kdmt.documents.trees import Slot, namespace, xml_text
from kdmt.xml import Element, local_name

_GRAPHICS = {
    "drawingml.chart+xml": "chart",
    "chartex+xml": "chart",
    "drawingml.chartshapes+xml": "chart",
    "diagramData+xml": "diagram",
    "diagramDrawing+xml": "diagram",
}
_PARAGRAPHS = (
    "{http://schemas.openxmlformats.org/drawingml/2006/main}p",
    "{http://purl.oclc.org/ooxml/drawingml/main}p",
)
_LABEL_LISTS = ("{*}strCache", "{*}strLit", "{*}multiLvlStrCache", "{*}strDim")
# The attributes that hold alt text, and the tips of links.
_DESCRIPTIONS = {
    "docPr": ("title", "descr"),
    "cNvPr": ("title", "descr"),
    "hlinkClick": ("tooltip",),
    "hyperlink": ("tooltip",),
    "shape": ("alt",),
    "table": ("altText", "altTextSummary"),
    "tblCaption": ("val",),
    "tblDescription": ("val",),
}


def add_graphics(package: Package, places: dict[str, str] | None = None) -> None:
    """Add all charts and diagrams. `places` tells where those that it lists are shown."""
    for kind, word in _GRAPHICS.items():
        for number, part in enumerate(package.parts(kind), 1):
            place = f"{places[part]}, {word}" if places and part in places else f"{word} {number}"
            add_shapes(package, part, package.root(part), place)
            labels = {label: label.text or "" for label in _labels(package.root(part))}
            package.add(part, (value_slot(label, place) for label in labels))
            for workbook in package.related(part).values():
                if workbook.endswith((".xlsx", ".xlsm")):
                    package.remakers[workbook] = partial(
                        relabel_workbook, package, workbook, labels
                    )


def add_shapes(package: Package, part: str, within: Element, place: str) -> None:
    # First, since writing a paragraph copies the tips of its links.
    package.add(part, description_slots(within, place))
    kept = set(numbering_paragraphs(within, package.file.source))
    for paragraph in list(within.iter(*_PARAGRAPHS)):
        prefix = namespace(paragraph)
        for properties in paragraph.iter(f"{prefix}rPr", f"{prefix}endParaRPr"):
            if "lang" in properties.attrib:
                package.set(part, properties, "lang", package.language)
        if paragraph not in kept:
            pieces = list(_pieces(paragraph))
            package.add(part, [styled_slot(pieces, place, partial(_write, paragraph))])


def description_slots(within: Element, place: str) -> Iterator[Slot]:
    for element in within.iter(*(f"{{*}}{name}" for name in _DESCRIPTIONS)):
        wanted = _DESCRIPTIONS[local_name(element)]
        for attribute, value in element.items():
            if attribute.rpartition("}")[2] in wanted and not is_file_name(value):
                yield value_slot(element, f"{place}, alt text", attribute)


def _labels(chart: Element) -> Iterator[Element]:
    """The names of series and categories."""
    for labels in chart.iter(*_LABEL_LISTS):
        yield from (item for item in labels.iter("{*}v", "{*}pt") if len(item) == 0)
    yield from chart.iterfind(".//{*}tx/{*}v")
    yield from chart.iterfind(".//{*}txData/{*}v")


def _pieces(paragraph: Element) -> Iterator[Piece]:
    for child in paragraph:
        name = local_name(child)
        if name == "r":
            yield text_piece(child.findtext("{*}t") or "", read_style(child.find("{*}rPr")), child)
        elif name == "br":
            yield Piece(Kind.BREAK, "\n", child)
        elif name in ("fld", "m", "AlternateContent"):
            yield Piece(Kind.ATOM, (child.findtext("{*}t") or "").strip() or OBJECT, child)
        elif name not in ("pPr", "endParaRPr"):
            yield Piece(Kind.POINT, data=child)


def _write(paragraph: Element, pieces: Iterable[tuple[Piece, Style]]) -> None:
    prefix = namespace(paragraph)
    ending = paragraph.findall("{*}endParaRPr")
    paragraph[:] = paragraph.findall("{*}pPr")
    for piece, style in pieces:
        if piece.kind is Kind.TEXT:
            run = etree.SubElement(paragraph, f"{prefix}r")
            if style.properties is not None:
                run.append(deepcopy(style.properties))
                run[0].attrib.pop("err", None)
            etree.SubElement(run, f"{prefix}t").text = xml_text(piece.text)
        else:
            paragraph.append(piece.data)
    paragraph.extend(ending)
