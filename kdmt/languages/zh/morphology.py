"""Chinese has no spaces, so a term's characters may belong to the words on either side."""

from functools import lru_cache

from kdmt.languages.attested import rarity
from kdmt.languages.morphology import Uninflected
from kdmt.text.scripts import is_ideograph
from kdmt.text.spans import Span

_LONGEST = 4  # characters in a word that is looked up
_UNKNOWN = 900  # centibels, for a character that the list lacks
_TERM = 450  # a listed term is at least as likely in its user's text as a fairly common word


class ChineseMorphology(Uninflected):
    def straddles_words(self, text: str, span: Span) -> bool:
        """By the likeliest way to cut the text around it into words: 发热 in 开发|热情."""
        if span.end - span.start < 2 or not all(map(is_ideograph, span.of(text))):
            return False
        start = max(span.start - _LONGEST, 0)
        term = span.shifted(-start)
        cuts = _cuts(text[start : span.end + _LONGEST], term)
        return any(term.start < at < term.end for at in cuts) and not {term.start, term.end} <= cuts


@lru_cache(maxsize=1 << 14)
def _cuts(text: str, term: Span) -> frozenset[int]:
    best: list[tuple[int, frozenset[int]]] = [(0, frozenset({0}))]
    for end in range(1, len(text) + 1):
        options = [(best[term.start][0] + _TERM, term.start)] if end == term.end else []
        for start in range(max(end - _LONGEST, 0), end):
            if cost := rarity(text[start:end], "zh") or _UNKNOWN * (end - start == 1):
                options.append((best[start][0] + cost, start))
        cost, start = min(options)
        best.append((cost, best[start][1] | {end}))
    return best[-1][1]
