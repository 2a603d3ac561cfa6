"""From a pair to an example: its tokens and entity weights, with hints and a fuzzy match."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kdmt.knowledge import Glossary
from kdmt.languages import get_language
from kdmt.languages.numbers import find_numbers
from kdmt.memory import Memory, adapt
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare.layout import FuzzyMatch, lay_out
from kdmt.text.alignment import touching
from kdmt.text.edits import Edit
from kdmt.training.config import Recipe
from kdmt.training.data.cleaning import Pair
from kdmt.verify import read_source
from kdmt.verify.terms import locate_terms

MAX_TOKENS = 256  # on one side
_NUMBER_WEIGHT = 2.0  # as a dose's
_WITH_MATCH = 0.65  # of the pairs that have a match; the rest teach the model to do without
_WITH_HINTS = 0.25  # of the pairs
_CACHED = 50_000  # pairs whose terms and match are kept between epochs


@dataclass(frozen=True, slots=True)
class Example:
    source: list[int]
    inputs: list[int]  # the decoder's
    labels: list[int]
    weights: NDArray[np.float32]  # of the labels


@dataclass(frozen=True, slots=True)
class LanguageResources:
    """What is known for one target language."""

    vocabulary: Vocabulary
    general: Vocabulary  # the same, with the tag for other text
    glossary: Glossary
    memory: Memory | None


@dataclass(frozen=True, slots=True)
class _Annotations:
    weights: NDArray[np.float32]  # of the target's pieces
    terms: list[Edit]  # hints from the glossary
    fuzzy_match: FuzzyMatch | None


class ExampleBuilder:
    def __init__(
        self, resources: Mapping[str, LanguageResources], recipe: Recipe, max_positions: int
    ) -> None:
        self._resources, self._recipe, self._max_positions = resources, recipe, max_positions
        self._annotations = lru_cache(_CACHED)(self._annotate)

    def size(self, pair: Pair) -> int:
        """Its target tokens; 0 if either side has too many."""
        vocabulary = self._resources[pair.language].vocabulary
        frame = vocabulary.frame
        size = len(vocabulary.target.split(pair.target)[0]) + len(frame.forced) + 1
        longest = max(size, len(vocabulary.encode(pair.source)[0]))
        return size if longest <= min(MAX_TOKENS, self._max_positions) else 0

    def make(self, pair: Pair, rng: random.Random | None = None) -> Example:
        """Without `rng`, the pair is not augmented."""
        resources = self._resources[pair.language]
        vocabulary = resources.general if pair.general else resources.vocabulary
        frame, labels = vocabulary.frame, vocabulary.target.as_text(pair.target)[0]
        source, offsets = vocabulary.encode(pair.source)
        # Search is given a language label, so the model need not learn it.
        weights = np.array([0] * len(frame.forced) + [1] * (len(labels) + 1), np.float32)
        if rng:
            annotations = self._annotations(pair)
            weights[len(frame.forced) : -1] = annotations.weights
            fuzzy_match = annotations.fuzzy_match if rng.random() < _WITH_MATCH else None
            hinted = self._recipe.hints and rng.random() < _WITH_HINTS
            hints = (
                _hints(pair, annotations.terms, resources.glossary.source, rng) if hinted else []
            )
            marked = lay_out(source, np.array(offsets), vocabulary, hints, fuzzy_match).tokens
            source = marked if len(marked) <= self._max_positions else source
        labels = [*frame.forced, *labels, frame.end]
        return Example(source, [frame.start, *labels[:-1]], labels, weights)

    def _annotate(self, pair: Pair) -> _Annotations:
        resources, recipe = self._resources[pair.language], self._recipe
        pieces = np.array(resources.vocabulary.target.split(pair.target)[1]).reshape(-1, 2)
        weights = np.ones(len(pieces), np.float32)
        if not (recipe.knowledge or recipe.hints or recipe.fuzzy):
            return _Annotations(weights, [], None)
        languages = get_language(resources.glossary.source), get_language(pair.language)
        [terms] = resources.glossary.match([pair.source])
        source = read_source(pair.source, *languages, terms)
        uses = [use for use in locate_terms(source, pair.target, None)[0] if use.target]
        entities = [(use.target, use.match.weight) for use in uses]
        # Only the source's own: a memory's stray page numbers must not be learnt twice as well.
        values = {number.digits for number in source.numbers}
        numbers = find_numbers(pair.target, source.target_language) if values else ()
        entities += [(n.whole, _NUMBER_WEIGHT) for n in numbers if n.digits in values]
        for span, weight in sorted(entities, key=lambda entity: entity[1]):
            weights[touching(pieces, span)] = 1 + recipe.knowledge * weight  # type: ignore[arg-type]
        fuzzy_match = None
        if resources.memory and not pair.general:
            match = resources.memory.nearest(pair.source, [t.span for t in terms], itself=False)
            if adapted := match and adapt(match, pair.source, *languages):
                fuzzy_match = FuzzyMatch.of(adapted, terms)
        return _Annotations(weights, [Edit(use.match.span, use.form) for use in uses], fuzzy_match)


def _hints(pair: Pair, terms: Sequence[Edit], language: str, rng: random.Random) -> list[Edit]:
    """Glossary terms, and the dictionary forms of some aligned words. A glossary's few terms would
    be learnt by heart, and only the others teach the model to read a hint."""
    source, target = get_language(language), get_language(pair.language)
    hints = [term for term in terms if rng.random() < 0.5]
    links = [
        (source_span, target_span.of(pair.target))
        for source_span, target_span in pair.links
        if len(word := source_span.of(pair.source).lower()) > 3
        and word.isalpha()
        and word not in source.stop_words
        and target_span.of(pair.target).lower() not in (word, *target.stop_words)
        and not any(source_span.overlaps(term.span) for term in terms)
    ]
    for span, word in rng.sample(links, min(len(links), rng.randint(1, 3))):
        word = word if target.capitalises_nouns or not word.istitle() else word.lower()
        if not any(span.overlaps(hint.span) for hint in hints):
            hints.append(Edit(span, target.lexicon.lemma(word) or word))
    return hints
