"""How long a translation is expected to be."""

import math
from functools import cache

from kdmt.text.languages import base_language, uses_spaces
from kdmt.text.scripts import size
from kdmt.verify.source import Source

# The size of a text for one character of English.
_LENGTHS = {"en": 1.0, "de": 1.17, "fr": 1.2, "ro": 1.1, "es": 1.15, "it": 1.14, "pt": 1.1,
            "nl": 1.12, "zh": 1.0, "ja": 1.0, "ko": 0.52}  # fmt: skip
_ACROSS_SCRIPTS = 1.3  # how much further lengths stray


def length_score(source: Source, length: float, left_out: float = 0) -> float:
    """How far a translation's length is from the usual one, in standard deviations."""
    ours, theirs, doubt = _rates(source.language, source.target_language)
    english = max(size(source.text) - left_out, 1) / ours
    return math.log(max(length, 1) / theirs / english) / (math.sqrt(0.008 + 0.9 / english) * doubt)


@cache
def _rates(source: str, target: str) -> tuple[float, float, float]:
    """Each language's size for one character of English, and how much wider the spread is."""
    ours, theirs = (_LENGTHS.get(base_language(language)) for language in (source, target))
    doubt = 1 if ours and theirs else 1.5
    across = _ACROSS_SCRIPTS if uses_spaces(source) != uses_spaces(target) else 1
    return ours or 1.05, theirs or 1.05, doubt * across
