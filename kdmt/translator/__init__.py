"""The pipeline: split, match terms, draft, verify and repair."""

from kdmt.results import Passage, Segment, Text, Translation
from kdmt.settings import Settings
from kdmt.translator.translator import Translator

__all__ = ["Passage", "Segment", "Settings", "Text", "Translation", "Translator"]
