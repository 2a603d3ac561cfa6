"""Which pairs are fit to train on, and which are held out."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from kdmt.errors import KdmtError
from kdmt.knowledge.extraction.alignment import align
from kdmt.languages import get_language
from kdmt.languages.numbers import find_numbers
from kdmt.languages.tags import base_language
from kdmt.memory.index import exact_key
from kdmt.memory.similarity import token_spans, tokens
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD

_LONGEST = 1200  # characters
_FOREIGN = 25.0  # log-odds for another language, from which a text is in it
_RATIO = 2.0  # times longer or shorter than is usual for the corpus
_SLACK = 15  # characters, since short texts vary more
_FEWEST_ALIGNED, _ALIGNED_AT_ONCE = 200, 10_000  # pairs
_UNRELATED = 0.45  # of the usual agreement between the two sides
_SURE = 0.7
FEWEST_PAIRS = 10
_MOST_HELD, _HELD_A_MINUTE = 500, 20  # pairs; translating them comes out of a run's time


@dataclass(frozen=True, slots=True)
class Pair:
    source: str
    target: str
    language: str  # of the target
    general: bool = False
    links: tuple[tuple[Span, Span], ...] = ()  # words that surely translate each other


def clean(
    texts: Iterable[tuple[str, str]], source: str, target: str, dropped: Counter[str]
) -> list[Pair]:
    """The sound pairs. The others are counted in `dropped`, by their reason."""
    pairs, seen = [], set()
    for one, other in ((exact_key(one), exact_key(other)) for one, other in texts):
        if not (one and other):
            dropped["empty"] += 1
        elif (one, other) in seen:
            dropped["duplicate"] += 1
        elif max(len(one), len(other)) > _LONGEST:
            dropped["too long"] += 1
        elif (
            is_foreign(one, source, other) or is_foreign(other, target, one) or _is_copy(one, other)
        ):
            dropped["wrong language"] += 1
        elif _amounts_conflict(one, source, other, target):
            dropped["other amounts"] += 1
        else:
            pairs.append(Pair(one, other, target))
        seen.add((one, other))
    sound = _of_like_length(pairs) if pairs else []
    if len(sound) >= _FEWEST_ALIGNED:
        parts = np.array_split(np.array(sound), math.ceil(len(sound) / _ALIGNED_AT_ONCE))
        sound = [pair for part in parts for pair in _related(list(part))]
    dropped["misaligned"] += len(pairs) - len(sound)
    return sound


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def is_foreign(text: str, language: str, counterpart: str = "") -> bool:
    """Words that its translation has too, such as Latin names, are no evidence."""
    shared = set(WORD.findall(counterpart.lower()))
    odds = dict(_identifier().rank(WORD.sub(lambda w: w[0] * (w[0] not in shared), text.lower())))
    return max(odds.values()) - odds.get(base_language(language), math.inf) > _FOREIGN


def _is_copy(one: str, other: str) -> bool:
    """Names and codes stay as they are, but a sentence does not."""
    return one == other and sum(word.isalpha() and word.islower() for word in one.split()) > 2


def _amounts_conflict(one: str, source: str, other: str, target: str) -> bool:
    """Whether each side has an amount that the other lacks, in the same unit: 5 mg and 50 mg."""
    source_numbers = find_numbers(one, get_language(source))
    target_numbers = find_numbers(other, get_language(target))
    units = (
        {number.unit for number in side if number.digits not in {n.digits for n in opposite}}
        for side, opposite in ((source_numbers, target_numbers), (target_numbers, source_numbers))
    )
    return any(set.intersection(*units))


def _of_like_length(pairs: list[Pair]) -> list[Pair]:
    lengths = np.array([(len(pair.source), len(pair.target)) for pair in pairs], float)
    lengths[:, 1] /= np.median(lengths[:, 1] / lengths[:, 0])
    ratios = (lengths.max(1) + _SLACK) / (lengths.min(1) + _SLACK)
    return [pair for pair, ratio in zip(pairs, ratios, strict=True) if ratio <= _RATIO]


def _related(pairs: list[Pair]) -> Iterator[Pair]:
    """The pairs whose words translate each other about as well as the others', with their links."""
    spans = [
        [[s for s in token_spans(text) if text[s.start].isalnum()] or [Span(0, 1)] for text in side]
        for side in ([p.source for p in pairs], [p.target for p in pairs])
    ]
    # Five letters stand in for a stem.
    words = [
        [[s.of(text).casefold()[:5] for s in own] for text, own in zip(texts, side, strict=True)]
        for texts, side in zip(
            ([p.source for p in pairs], [p.target for p in pairs]), spans, strict=True
        )
    ]
    tables = align(*words)
    agreements = _agreements(words[0], words[1], tables)
    least = _UNRELATED * np.nanmedian(agreements)
    for pair, source_spans, target_spans, table, agreement in zip(
        pairs, *spans, tables, agreements, strict=True
    ):
        if not agreement < least:
            links = (
                (source_spans[one], target_spans[other])
                for one, other in np.argwhere(table > _SURE)
            )
            yield replace(pair, links=tuple(links))


def _agreements(
    sources: list[list[str]], targets: list[list[str]], tables: list[np.ndarray]
) -> np.ndarray:
    """For each pair, the share of its well-known words whose usual translation is there too."""
    links: Counter[tuple[str, str]] = Counter()
    for source_words, target_words, table in zip(sources, targets, tables, strict=True):
        links.update(
            {(source_words[one], target_words[other]) for one, other in np.argwhere(table > 0.4)}
        )
    usual: dict[str, set[str]] = {}
    for (word, translation), count in links.items():
        if count > 2:
            usual.setdefault(word, set()).add(translation)
    # Words such as "the" find a translation anywhere.
    counts = Counter(word for words in sources for word in set(words))
    common = {word for word, count in counts.items() if count > len(sources) / 12}
    shares = []
    for source_words, target_words in zip(sources, targets, strict=True):
        known = [
            word for word in set(source_words) - common if word in usual or word in target_words
        ]
        found = sum(
            word in target_words or not usual[word].isdisjoint(target_words) for word in known
        )
        shares.append(found / len(known) if len(known) >= 4 else math.nan)
    return np.array(shares)


def hold_out(
    pairs: Sequence[Pair], size: int | None, minutes: float | None = None
) -> tuple[list[Pair], list[Pair]]:
    """Training and development parts that share no sentence, whatever its case or punctuation.
    The choice depends on the text alone, so every seed and recipe has the same development part."""
    if len(pairs) < FEWEST_PAIRS:
        raise KdmtError(f"{len(pairs)} usable pairs are too few to train on; give {FEWEST_PAIRS}")
    most = min(int(max(_HELD_A_MINUTE * minutes, 20)), _MOST_HELD) if minutes else _MOST_HELD
    usual = min(max(len(pairs) // 20, min(len(pairs) // 5, 50)), most)
    size = min(size or usual, len(pairs) // 2)
    ranked = sorted(
        pairs, key=lambda pair: hashlib.sha256(overlap_key(pair.source).encode()).digest()
    )
    held = {overlap_key(pair.source) for pair in ranked[:size]}
    dev = [pair for pair in ranked if overlap_key(pair.source) in held]
    return without_overlap(pairs, dev), dev


def without_overlap(pairs: Iterable[Pair], dev: Sequence[Pair]) -> list[Pair]:
    sources, targets = (
        {overlap_key(pair.source) for pair in dev},
        {overlap_key(pair.target) for pair in dev},
    )
    return [
        p
        for p in pairs
        if overlap_key(p.source) not in sources and overlap_key(p.target) not in targets
    ]


def overlap_key(text: str) -> str:
    return " ".join(word for word in tokens(text) if word[0].isalnum())
