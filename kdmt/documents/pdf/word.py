"""The translation as a Word file: paragraphs, lists, tables and pictures in reading order."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import docx
import pikepdf
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from kdmt.documents.document import Result
from kdmt.documents.pdf import omissions
from kdmt.documents.pdf.blocks import Block
from kdmt.documents.pdf.geometry import Box, turn
from kdmt.documents.pdf.layout import Layout
from kdmt.documents.pdf.marks import Shape
from kdmt.documents.pdf.paragraphs import Paragraph
from kdmt.documents.pdf.rows import BULLETS
from kdmt.documents.pdf.running import find_running
from kdmt.documents.pdf.styles import Run
from kdmt.text.scripts import UNKNOWN

_FONTS = {"sans": "Arial", "serif": "Times New Roman", "mono": "Courier New"}
_ALIGNMENTS = {
    "centre": WD_ALIGN_PARAGRAPH.CENTER,
    "right": WD_ALIGN_PARAGRAPH.RIGHT,
    "justified": WD_ALIGN_PARAGRAPH.JUSTIFY,
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_MARGIN, _INDENT, _SMALLEST_PICTURE = 57, 20, 8  # points
_HEADING = 1.12  # times the size of the body
_MOST_COLUMNS = 63  # that Word allows


class WordWriter:
    def __init__(self, layout: Layout, language: str) -> None:
        self._layout, self._language = layout, language
        self._alignments = {f.block: f.alignment for flow in layout.flows for f in flow.frames}
        sizes: Counter[int] = Counter()
        for paragraph in layout.everything:
            sizes[round(paragraph.style.size)] += len(paragraph.markup.unit.text)
            lines = (line for block in paragraph.blocks for line in block.lines)
            if any(UNKNOWN in line.text for line in lines):
                layout.left_out.add(omissions.SYMBOL, paragraph.blocks[0].page)
        self._body = sizes.most_common(1)[0][0] if sizes else 11
        self._headings = sorted((s for s in sizes if s > _HEADING * self._body), reverse=True)
        self._pictures: dict[int, list[tuple[Box, bytes]]] = {}
        self._results: dict[Paragraph, Result] = {}
        for page in layout.pages:
            frame = turn(page.layers[0].angle if page.layers else 0)
            shapes = [
                s for s in page.pictures if min(s.box.width, s.box.height) > _SMALLEST_PICTURE
            ]
            found = [(s.box.through(frame), data) for s in shapes if (data := _picture(s))]
            self._pictures[page.number] = sorted(found, key=lambda pair: pair[0].y0)
            if page.has_drawings or len(found) < len(shapes):
                layout.left_out.add(omissions.DRAWING, page.number)

    def write(self, results: Sequence[Result]) -> bytes:
        self._results = dict(zip(self._layout.paragraphs, results, strict=True))
        document = docx.Document()
        room = self._set_up(document)
        running = find_running(self._layout.everything, len(self._layout.pages))
        body = [one for one in self._layout.everything if one not in running.repeated]
        for is_table, group in groupby(body, lambda one: one.blocks[0].cell is not None):
            own = list(group)
            for table in _tables(own) if is_table else ():
                self._add_pictures(document, table[0].blocks[0], room)
                self._add_table(document, table)
            for paragraph in () if is_table else own:
                self._add_pictures(document, paragraph.blocks[0], room)
                self._fill(document.add_paragraph(), paragraph, True)
        self._add_pictures(document, None, room)
        for paragraph, counter in running.shown.items():
            self._add_running(document.sections[0], paragraph, counter)
        document.save(file := io.BytesIO())
        return file.getvalue()

    def _set_up(self, document: Any) -> float:
        """Returns the width of its text."""
        layers = (page.layers[0] for page in self._layout.pages if page.layers)
        page = next((layer.page for layer in layers), Box(0, 0, 595, 842))
        width, height = (min(max(side, 300), 1584) for side in (page.width, page.height))
        section, normal = document.sections[0], document.styles["Normal"]
        section.page_width, section.page_height = Pt(width), Pt(height)
        section.left_margin = section.right_margin = Pt(_MARGIN)
        normal.font.size, normal.paragraph_format.space_after = Pt(self._body), Pt(self._body / 2)
        normal.paragraph_format.line_spacing = 1.0
        for language in document.styles.element.iter(qn("w:lang")):
            language.set(qn("w:val"), self._language)
        properties = document.core_properties
        properties.author, properties.comments, properties.language = "", "", self._language
        return width - 2 * _MARGIN

    def _add_pictures(self, document: Any, before: Block | None, room: float) -> None:
        for number in list(self._pictures):
            if before and number > before.page:
                return
            waiting = []
            for box, data in self._pictures.pop(number):
                is_due = not before or number < before.page
                if before and not is_due and not (box.y0 < before.box.y0 and box.x0 < before.edge):
                    waiting.append((box, data))
                else:
                    document.add_picture(io.BytesIO(data), width=Pt(min(box.width, room)))
            if waiting:
                self._pictures = {number: waiting} | self._pictures

    def _add_table(self, document: Any, paragraphs: Sequence[Paragraph]) -> None:
        rows = _rows(paragraphs)
        columns = [_extent(cell) for cell in max(rows, key=len)][:_MOST_COLUMNS]
        table = document.add_table(0, len(columns), "Table Grid")
        for row in rows:
            cells = table.add_row().cells
            for number, own in enumerate(row):
                box = _extent(own)
                if len(row) != len(columns):
                    number = max(range(len(columns)), key=lambda n: columns[n].within(box).width)
                cell = cells[number]
                for paragraph in own:
                    first = cell.paragraphs[0]
                    self._fill(cell.add_paragraph() if first.text else first, paragraph, False)
        document.add_paragraph()

    def _add_running(self, section: Any, paragraph: Paragraph, counter: str | None) -> None:
        block = paragraph.blocks[0]
        page = self._layout.pages[block.page - 1].layers[0].page
        part = section.header if block.box.y0 < (page.y0 + page.y1) / 2 else section.footer
        target = part.add_paragraph() if part.paragraphs[0].runs else part.paragraphs[0]
        for run in self._runs(paragraph):
            before, *after = (
                re.split(rf"\b{counter}\b", run.text, maxsplit=1) if counter else [run.text]
            )
            self._add_run(target, Run(before, run.style))
            if after:
                target._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
                self._add_run(target, Run(after[0], run.style))
                counter = None

    def _runs(self, paragraph: Paragraph) -> list[Run]:
        return paragraph.runs(self._results.get(paragraph, Result(paragraph.markup.unit.text)))

    def _fill(self, target: Any, paragraph: Paragraph, may_be_heading: bool) -> None:
        block, size = paragraph.blocks[0], round(paragraph.style.size)
        runs, marker = self._runs(paragraph), block.lines[0].marker
        is_heading = may_be_heading and size in self._headings and not block.lines[3:]
        if is_heading:
            target.style = f"Heading {min(self._headings.index(size) + 1, 6)}"
        if marker and marker.text in BULLETS and not is_heading:
            target.style = "List Bullet"
        elif marker:
            runs = [Run(marker.text + (" " if is_heading else "\t"), marker.style), *runs]
            if not is_heading:
                target.paragraph_format.left_indent = Pt(_INDENT)
                target.paragraph_format.first_line_indent = Pt(-_INDENT)
        target.alignment = _ALIGNMENTS.get(self._alignments.get(block, ""))
        for run in runs:
            self._add_run(target, run)

    def _add_run(self, target: Any, run: Run) -> None:
        style, added = run.style, target.add_run(_NOT_IN_XML.sub("", run.text))
        font = added.font
        font.name = _FONTS[style.face.family]
        font.bold, font.italic = style.face.bold, style.face.italic
        font.underline, font.strike = style.underline or None, style.strike or None
        if style.rise:
            setattr(font, "superscript" if style.rise > 0 else "subscript", True)
        else:
            font.size = Pt(min(max(round(2 * style.size) / 2, 1), 1638))
        # White text has lost the ground that it stood on.
        rgb = (0, 0, 0) if min(style.paint.rgb) > 0.9 else style.paint.rgb
        font.color.rgb = RGBColor(*(round(255 * value) for value in rgb))
        if style.link is not None and (address := self._layout.links.address(style.link)):
            address = _NOT_IN_XML.sub("", address)
            name = target.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            target._p.append(link := OxmlElement("w:hyperlink", {qn("r:id"): name}))
            link.append(added._r)


def _rows(paragraphs: Sequence[Paragraph]) -> list[list[list[Paragraph]]]:
    cells = groupby(paragraphs, lambda one: one.blocks[0].cell or (0, 0))
    listed = [(row, list(own)) for (row, _), own in cells]
    return [[cell for _, cell in row] for _, row in groupby(listed, lambda pair: pair[0])]


def _tables(paragraphs: Sequence[Paragraph]) -> Iterator[list[Paragraph]]:
    """A table ends with its page."""
    return (list(own) for _, own in groupby(paragraphs, lambda one: one.blocks[0].page))


def _extent(cell: Sequence[Paragraph]) -> Box:
    return Box.around(paragraph.blocks[0].box for paragraph in cell)


def _picture(shape: Shape) -> bytes | None:
    file = io.BytesIO()
    try:
        image = pikepdf.PdfImage(shape.picture).as_pil_image()
        if image.format == "JPEG" or image.mode == "CMYK":
            image.convert("RGB").save(file, "JPEG", quality=90)
        else:
            image.save(file, "PNG")
    except Exception:  # of many libraries, for many codecs; the picture is then reported
        return None
    return file.getvalue()
