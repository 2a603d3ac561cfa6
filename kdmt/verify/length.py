"""How long a translation is expected to be."""

import math
from functools import cache

from kdmt.languages import Language
from kdmt.text.scripts import size
from kdmt.verify.source import Source

_ACROSS_SCRIPTS = 1.3  # how much further lengths stray


def length_score(source: Source, length: float, left_out: float = 0) -> float:
    """How far a translation's length is from the usual one, in standard deviations."""
    return score_for(source, length, size(source.text) - left_out)


def score_for(source: Source, length: float, translated: float) -> float:
    """`length_score`, where `translated` is the size of what is translated of the source."""
    src, tgt, doubt = length_rates(source.language, source.target_language)
    english = max(translated, 1) / src
    return math.log(max(length, 1) / tgt / english) / (math.sqrt(length_variance(english)) * doubt)


def length_variance(english: float) -> float:
    """Of the log ratio of two lengths, for a text of so many characters in English."""
    return 0.008 + 0.9 / english


@cache
def length_rates(source: Language, target: Language) -> tuple[float, float, float]:
    """Each language's size for one character of English, and how much wider the spread is."""
    src, tgt = source.length, target.length
    doubt = 1 if src and tgt else 1.5
    across = _ACROSS_SCRIPTS if source.spaced != target.spaced else 1
    return src or 1.05, tgt or 1.05, doubt * across
