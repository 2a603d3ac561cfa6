"""The numbers of sections and versions in the tables of Word and PowerPoint."""

from collections.abc import Iterator

from kdmt.documents.tables import Table
from kdmt.xml import Element


def numbering_paragraphs(within: Element, source: str) -> Iterator[Element]:
    for element in within.iter("{*}tbl"):
        table = Table(source)
        for row in element.iterfind("{*}tr"):
            table.start_row()
            for cell in row.iterfind("{*}tc"):
                if table.is_numbering("".join(run.text or "" for run in cell.iter("{*}t"))):
                    yield from cell.iter("{*}p")
