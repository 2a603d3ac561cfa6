"""Words counted by how much of them a memory had, as a translation job is priced."""

from collections.abc import Iterable, Iterator

from kdmt.memory.index import exact_key
from kdmt.review.rows import Row
from kdmt.text.scripts import IDEOGRAPH_RUN

_FUZZY = {"95-99": 95, "85-94": 85, "75-84": 75, "50-74": 50}  # the least percentage of each
BANDS = ("exact", "repetition", *_FUZZY, "new")


def percent(score: float) -> int:
    return round(100 * score)


def bands_of(rows: Iterable[Row]) -> Iterator[str]:
    seen: set[str] = set()
    for row in rows:
        match, key = row.segment.match, exact_key(row.source.text)
        score = percent(match.score) if match else 0
        fuzzy = next((band for band, least in _FUZZY.items() if score >= least), "new")
        yield "exact" if match and match.exact else "repetition" if key in seen else fuzzy
        seen.add(key)


def count_words(text: str) -> int:
    """As word processors count: what stands between spaces, and each ideograph."""
    ideographs = sum(len(run[0]) for run in IDEOGRAPH_RUN.finditer(text))
    words = IDEOGRAPH_RUN.sub(" ", text).split()
    return ideographs + sum(any(map(str.isalnum, word)) for word in words)
