"""How long a translation is expected to be."""

import math

from kdmt.text.languages import base_language, uses_spaces
from kdmt.text.scripts import size
from kdmt.verify.source import Source

# The size of a text for one character of English.
_LENGTHS = {"en": 1.0, "de": 1.17, "fr": 1.2, "ro": 1.1, "es": 1.15, "it": 1.14, "pt": 1.1,
            "nl": 1.12, "zh": 1.0, "ja": 1.0, "ko": 0.52}  # fmt: skip
_ACROSS_SCRIPTS = 1.3  # how much further lengths stray


def length_score(source: Source, length: float, left_out: float = 0) -> float:
    """How far a translation's length is from the usual one, in standard deviations."""
    ours = _LENGTHS.get(base_language(source.language))
    theirs = _LENGTHS.get(base_language(source.target_language))
    english = max(size(source.text) - left_out, 1) / (ours or 1.05)
    spread = math.sqrt(0.008 + 0.9 / english) * (1 if ours and theirs else 1.5)
    if uses_spaces(source.language) != uses_spaces(source.target_language):
        spread *= _ACROSS_SCRIPTS
    return math.log(max(length, 1) / (theirs or 1.05) / english) / spread
