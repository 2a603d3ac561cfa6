"""The format's entry. Its libraries are an extra, and are imported only for a PDF."""

from kdmt.documents.document import Content, Input
from kdmt.errors import KdmtError, require_extra


def read(file: Input) -> Content:
    try:
        require_extra(
            "pdf", "pikepdf", "pdfminer", "fontTools", "uharfbuzz", "pyphen", "matplotlib", "docx"
        )
    except KdmtError as error:
        raise KdmtError(f"{file.name}: {error}") from None
    from kdmt.documents.pdf.document import read_pdf

    return read_pdf(file)
