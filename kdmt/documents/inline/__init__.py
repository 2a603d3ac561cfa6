"""The one inline-markup mechanism: tags come out of a paragraph and follow their words back."""

from kdmt.documents.inline.markup import Markup
from kdmt.documents.inline.pieces import BOUNDARY, OBJECT, Kind, Piece, Script, text_of

__all__ = ["BOUNDARY", "OBJECT", "Kind", "Markup", "Piece", "Script", "text_of"]
