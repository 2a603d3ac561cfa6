"""The few pairs that between them have the most of a sentence's words and word pairs.

They are chosen by feature decay (Biçici and Yuret, 2011): what one pair covers is worth less in
the next. The best matches would all share the same words.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, zip_longest
from typing import NamedTuple

from kdmt.languages import Language
from kdmt.memory.index import Index, features
from kdmt.memory.similarity import bases, tokens
from kdmt.text.tokens import WORD

_CANDIDATES, _MOST = 64, 6
_DECAY = 0.5
_LONGEST = 400  # characters
_FEWEST, _SAMPLED = 3, 12  # sources, that tell what a word translates
_ALWAYS = 0.75  # of those


class Neighbour(NamedTuple):
    source: str
    target: str


@dataclass(frozen=True, slots=True)
class Neighbours:
    pairs: tuple[Neighbour, ...] = ()
    # Words of their translations that the memory has only for words which the sentence lacks.
    barred: tuple[str, ...] = ()

    @classmethod
    def merged(cls, layers: Sequence["Neighbours"]) -> "Neighbours":
        """The best of several memories in turn. For one source, the first memory's pair holds."""
        targets = dict(pair for layer in reversed(layers) for pair in layer.pairs)
        in_turn = chain.from_iterable(zip_longest(*(layer.pairs for layer in layers)))
        sources = list(dict.fromkeys(pair.source for pair in in_turn if pair))[:_MOST]
        barred = {word for layer in layers for word in layer.barred}
        return cls(tuple(Neighbour(one, targets[one]) for one in sources), tuple(sorted(barred)))


class NeighbourFinder:
    def __init__(self, index: Index, source: Language, target: Language) -> None:
        self._index, self._source, self._target = index, source, target
        self._needs = lru_cache(maxsize=1 << 15)(self._needs_of)

    def find(self, text: str) -> Neighbours:
        words = tokens(text)
        pairs, present = self._covering(words), bases(words, self._source)
        written = {word for pair in pairs for word in WORD.findall(pair.target.casefold())}
        written -= self._target.stop_words
        barred = (word for word in written if any(map(present.isdisjoint, self._needs(word))))
        return Neighbours(pairs, tuple(sorted(barred)))

    def _covering(self, words: list[str]) -> tuple[Neighbour, ...]:
        index = self._index
        counts = {feature: index.frequency(feature) for feature in features(words)}
        worth = {one: math.log(1 + len(index) / count) for one, count in counts.items() if count}
        # Of pairs with one source, the last holds.
        found = {entry[0]: entry[1] for _, entry in sorted(index.candidates(words, _CANDIDATES))}
        shared, costs = {}, {}
        for pair in map(Neighbour._make, reversed(found.items())):
            if max(map(len, pair)) <= _LONGEST:
                own = tokens(pair.source)
                shared[pair] = sorted(worth.keys() & features(own))
                costs[pair] = math.sqrt(len(own) + 5)  # the model must read each word
        chosen: list[Neighbour] = []
        while shared and len(chosen) < _MOST:
            best = max(shared, key=lambda p: sum(map(worth.__getitem__, shared[p])) / costs[p])
            for feature in shared.pop(best):
                worth[feature] *= _DECAY
            chosen.append(best)
        return tuple(chosen)

    def _needs_of(self, written: str) -> list[set[str]]:
        """The source words that nearly always come with a word, each by its base forms."""
        sources = set(self._index.sources_for(written, _SAMPLED))
        if len(sources) < _FEWEST:
            return []
        counts = Counter(word for text in sources for word in set(WORD.findall(text.casefold())))
        usual = {word for word, count in counts.items() if count >= _ALWAYS * len(sources)}
        return [bases([word], self._source) for word in usual - self._source.stop_words]
