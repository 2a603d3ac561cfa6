"""A whole file, read into paragraphs and the flows that they are set in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from kdmt.documents.pdf import omissions
from kdmt.documents.pdf.blocks import Block, is_code
from kdmt.documents.pdf.frames import Flow, find_flows
from kdmt.documents.pdf.geometry import Box
from kdmt.documents.pdf.hyphens import Hyphens
from kdmt.documents.pdf.links import Links
from kdmt.documents.pdf.opening import MAX_GLYPHS, Source
from kdmt.documents.pdf.order import Reader, mark_running
from kdmt.documents.pdf.pages import Page, PageReader
from kdmt.documents.pdf.paragraphs import Paragraph, as_paragraph, join_blocks
from kdmt.documents.tables import Table
from kdmt.errors import KdmtError
from kdmt.languages import get_language

_TYPED = 0.8  # the share of lines in a typewriter font, above which that is the document's own
_COUNT = re.compile(r"\d+|[ivx]+")  # as of pages
_WORD = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True, slots=True)
class Layout:
    pages: Sequence[Page]
    everything: Sequence[Paragraph]  # in the order of reading
    paragraphs: Sequence[Paragraph]  # those to translate
    flows: Sequence[Flow]
    links: Links
    left_out: omissions.Omissions


def read_layout(source: Source, language_tag: str, takes_invisible: bool) -> Layout:
    language, links = get_language(language_tag), Links()
    left_out = omissions.Omissions(source.name)
    pages = list(_pages(PageReader(source, language, links, left_out, takes_invisible)))
    mark_running([(p.layers[0].page, p.layers[0].blocks) for p in pages if p.layers])
    reader, layers = Reader(), [layer for page in pages for layer in page.layers]
    for layer in layers:
        layer.blocks = reader.in_order(layer.blocks, layer.edges, layer.page)
    blocks = [block for layer in layers for block in layer.blocks]
    lines = [line for block in blocks for line in block.lines]
    marks_code = sum(map(is_code, lines)) < _TYPED * len(lines)
    hyphens = Hyphens([line.text for line in lines], language)
    everything = [as_paragraph(one, hyphens, marks_code) for one in join_blocks(blocks, language)]
    numbering, paragraphs = set(_numbering(blocks, language_tag)), []
    for paragraph in everything:
        first, text = paragraph.blocks[0], paragraph.markup.unit.text
        if reason := _kept(paragraph):
            left_out.add(reason, first.page)
        elif paragraph.markup.translatable and not (_COUNT.fullmatch(text) or first in numbering):
            paragraphs.append(paragraph)
    moving = {block for paragraph in paragraphs for block in paragraph.blocks}
    flows = []
    for layer in layers:
        if own := [block for block in layer.blocks if block in moving]:
            fixed = [*layer.fixed, *(block.box for block in layer.blocks if block not in moving)]
            edges = list(map(Box._make, layer.edges.boxes.tolist()))
            # No text may reach down among the footers.
            page, running = layer.page, [block.box for block in layer.blocks if block.is_running]
            fixed += [Box(page.x0, box.y0 - 1, page.x1, box.y0 - 1) for box in running]
            flows += find_flows(own, fixed, edges, layer.margins)
    return Layout(pages, everything, paragraphs, flows, links, left_out)


def _pages(reader: PageReader) -> Iterator[Page]:
    source, glyphs = reader.source, 0
    for number, page in enumerate(source.pdf.pages, 1):
        with source.reading(number):
            found = reader.read(page, number)
        if (glyphs := glyphs + found.glyphs) > MAX_GLYPHS:
            raise KdmtError(f"{source.name}: has more than the limit of {MAX_GLYPHS:,} characters")
        yield found


def _kept(paragraph: Paragraph) -> str | None:
    unit = paragraph.markup.unit
    atoms = [code for code in unit.codes if code.text]
    if not atoms:
        return None
    edges = [0, *(at for code in atoms for at in (code.at, code.end)), len(unit.text)]
    free = " ".join(unit.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    if _WORD.search(free) or not any(map(str.isalpha, unit.text)):
        return None
    return omissions.CODE if any(code.label == "code" for code in atoms) else omissions.FORMULA


def _numbering(blocks: Sequence[Block], language: str) -> Iterator[Block]:
    """Cells such as 5.2 that are no amounts."""
    for is_table, cells in groupby(blocks, lambda block: block.cell is not None):
        table, row = Table(language), None
        for block in cells if is_table else ():
            assert block.cell
            if block.cell[0] != row:
                row = block.cell[0]
                table.start_row()
            if table.is_numbering(block.text, block.cell[1] + 1):
                yield block
