"""Files to units of plain text and back. This layer knows nothing of models."""

from kdmt.documents.document import Document, Result, Unit
from kdmt.documents.formats import (
    is_bilingual,
    is_supported,
    open_document,
    read_bilingual,
)

__all__ = [
    "Document",
    "Result",
    "Unit",
    "is_bilingual",
    "is_supported",
    "open_document",
    "read_bilingual",
]
