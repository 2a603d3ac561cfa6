"""Writing the translated PDF, a page at a time."""

import io
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pikepdf

from kdmt.documents.pdf.content import read_marks
from kdmt.documents.pdf.drawing import Canvas
from kdmt.documents.pdf.embedding import Embedded
from kdmt.documents.pdf.erasing import Eraser, with_entries
from kdmt.documents.pdf.fitting import Setting
from kdmt.documents.pdf.fonts import Font
from kdmt.documents.pdf.layout import Layout
from kdmt.documents.pdf.marks import Marks
from kdmt.documents.pdf.opening import Source
from kdmt.documents.pdf.words import Measure


def write_pdf(
    source: Source, layout: Layout, settings: Sequence[Setting], measure: Measure, language: str
) -> bytes:
    pdf, by_page = source.pdf, defaultdict(list)
    for setting in settings:
        by_page[setting.frame.block.page].append(setting)
    words = (word for setting in settings for line in setting.lines for word in line)
    placed = {run.style.link for word in words for run in word.runs}
    # It differs from that of an earlier translation of the file, which has fewer objects.
    prefix = f"/Kdmt{len(pdf.objects)}n"
    eraser, fonts = Eraser(pdf, prefix), dict[Font, Embedded]()
    for page, read in zip(pdf.pages, layout.pages, strict=True):
        own, marks = by_page[read.number], read_marks(source, page)
        lines = [line for setting in own for line in setting.frame.block.lines]
        glyphs = {serial for line in lines for serial in line.serials}
        canvas, over = Canvas(pdf, measure, fonts, prefix), []
        beneath: dict[int, bytes] = defaultdict(bytes)
        slanted = {layer.angle for layer in read.layers if layer.is_beneath}
        for setting in own:
            data, block = canvas.draw(setting).encode(), setting.frame.block
            if block.angle in slanted and (stop := _stop(marks, block.lines[-1].serials[-1])):
                beneath[stop[0]] += b"q %b cm\n%b Q" % (stop[1], data)
            else:
                over.append(data)
        shapes = {shape for line in lines for shape in line.shapes}
        if erased := eraser.erase(marks, glyphs, shapes, beneath):
            page.obj.Contents = pdf.make_stream(b"\n".join([erased[0], *over]))
            page.obj.Resources = with_entries(erased[1], canvas.resources)
            layout.links.move(pdf, page, read.links, glyphs, canvas.links, placed)
            _drop(page.obj, "/PieceInfo", "/Thumb")  # an editor's own copy, and a picture, of it
    eraser.finish()
    for font in fonts.values():
        font.finish()
    if settings:
        _drop_claims(pdf)
    pdf.Root.Lang = pikepdf.String(language)
    file = io.BytesIO()
    # A file that anyone may open keeps its restrictions.
    pdf.save(
        file,
        encryption=pdf.is_encrypted or None,
        deterministic_id=not pdf.is_encrypted,
        min_version="1.4",
        fix_metadata_version=False,
    )
    return file.getvalue()


def _stop(marks: Marks, serial: int) -> tuple[int, bytes] | None:
    """The first place after a glyph where text can go, and the way back to page coordinates."""
    for shown, index, (a, b, c, d, e, f) in marks.stops:
        if shown > serial and abs(a * d - b * c) > 1e-12:
            inverse = np.linalg.inv([[a, b, 0], [c, d, 0], [e, f, 1]])[:, :2]
            return index, " ".join(f"{value:.8f}" for value in inverse.flat).encode()
    return None


def _drop_claims(pdf: pikepdf.Pdf) -> None:
    """Tags describe the source text, a signature covers it, and no standard has been checked."""
    _drop(pdf.Root, "/StructTreeRoot", "/MarkInfo", "/Perms", "/PieceInfo")
    if "/Metadata" in pdf.Root:
        with suppress(Exception), pdf.open_metadata(False, False) as metadata:
            for key in [key for key in metadata if "aiim.org/pdf" in key and "/ns/id/" in key]:
                del metadata[key]


def _drop(dictionary: pikepdf.Object, *keys: str) -> None:
    for key in keys:
        if key in dictionary:
            del dictionary[key]
