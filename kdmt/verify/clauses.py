"""Finding a clause that a translation left out, without a model."""

import math
import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from kdmt.text.scripts import size
from kdmt.text.spans import Span
from kdmt.verify.cognates import weigh_words
from kdmt.verify.length import score_for
from kdmt.verify.source import Source

_PAUSE = re.compile(r"[,;:](?=\s)|[，；：、]|。(?=\S)|(?<=[^\W\d]{3})[.!?](?= \S)|\s[–—-]\s")
_BRACKET = re.compile(r"(?<=\s)(?=\()|(?<=\))")
_SHORTEST_CLAUSE = 14  # characters
_MOST_CLAUSES = 8  # in one omission


def likeliest_omission(source: Source, text: str) -> tuple[float, Span | None]:
    """The log-odds that some run of clauses is left out, and the likeliest run.

    Each run is weighed by how well its loss explains the translation's length, and by whether
    its words have left a trace there. Lost punctuation adds to the odds.
    """
    whole = source.text
    pauses = [pause.end() for pause in _PAUSE.finditer(whole)]
    starts = (*_BRACKET.finditer(whole), *source.language.words.clause_start.finditer(whole))
    cuts = sorted({0, len(whole), *pauses, *(found.start() for found in starts)})
    if len(cuts) < 3:
        return -math.inf, None
    evidence = [0.0] * len(cuts)
    for start, weight in weigh_words(source, text):
        evidence[bisect_right(cuts, start)] += weight
    totals = dict(zip(cuts, accumulate(evidence), strict=True))
    length, full = size(text), size(whole)
    intact = _log_density(score_for(source, length, full))
    sizes = (size(whole[start:end]) for start, end in pairwise(cuts))
    reached = dict(zip(cuts, accumulate(sizes, initial=0.0), strict=True))
    runs = {}
    for index, start in enumerate(cuts):
        for end in cuts[index + 1 : index + 1 + _MOST_CLAUSES]:
            clause = reached[end] - reached[start]
            if clause >= _SHORTEST_CLAUSE and end - start < len(whole):
                fit = _log_density(score_for(source, length, full - clause)) - intact
                runs[start, end] = fit + totals[end] - totals[start]
    if not runs:
        return -math.inf, None
    best = max(runs, key=runs.__getitem__)
    most = runs[best]
    mean = sum(math.exp(odds - most) for odds in runs.values()) / len(runs)
    lost = max(-2, min(2, len(pauses) - len(_PAUSE.findall(text))))
    return most + math.log(mean) + 0.5 * lost, Span(*best)


def _log_density(score: float) -> float:
    """Student's t, because free translations stray further than a normal curve allows."""
    return -4 * math.log1p(score**2 / 5)
