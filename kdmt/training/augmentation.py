"""From a pair to an example: its tokens and entity weights, with hints and a fuzzy match."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kdmt.knowledge import Glossary
from kdmt.languages import Language, get_language
from kdmt.languages.numbers import find_numbers
from kdmt.memory import Memory, adapt
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare.layout import QUOTED, FuzzyMatch, lay_out, term_marks
from kdmt.text.alignment import touching
from kdmt.text.edits import Edit
from kdmt.training.config import Recipe
from kdmt.training.data.cleaning import Pair
from kdmt.verify import read_source
from kdmt.verify.terms import locate_terms

MAX_TOKENS = 256  # on one side
_NUMBER_WEIGHT = 2.0  # as a dose's
_WITH_MATCH = 0.65  # of the pairs that have a match; the rest teach the model to do without
_WITH_TERMS = 0.5  # of the pairs that have terms
_WITH_WORDS = 0.25  # of all pairs
_MISFIT = 0.08  # of the matches and of the words' hints: another pair's, to be ignored
_CACHED = 50_000  # pairs whose terms and match are kept between epochs


class SoftLabels(NamedTuple):
    labels: NDArray[np.int64]  # [tokens, choices]
    masses: NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Example:
    source: list[int]
    inputs: list[int]  # the decoder's
    labels: list[int]
    weights: NDArray[np.float32]  # of the labels
    soft: SoftLabels | None = None  # to be learnt in their place


@dataclass(frozen=True, slots=True)
class LanguageResources:
    """What is known for one target language."""

    vocabulary: Vocabulary
    general: Vocabulary  # the same, with the tag for other text
    glossary: Glossary
    memory: Memory | None
    pairs: Sequence[Pair]


@dataclass(frozen=True, slots=True)
class _Annotations:
    weights: NDArray[np.float32]  # of the target's pieces
    terms: Sequence[Edit] = ()  # hints from the glossary, whether the reference follows them or not
    fuzzy_match: FuzzyMatch | None = None
    is_near: bool = False  # enough to be shown in translation


class ExampleBuilder:
    def __init__(
        self, resources: Mapping[str, LanguageResources], recipe: Recipe, max_positions: int
    ) -> None:
        self._resources, self._recipe, self._max_positions = resources, recipe, max_positions
        self._annotations = lru_cache(_CACHED)(self._annotate)
        self.replayed: dict[Pair, Example] = {}

    def size(self, pair: Pair) -> int:
        """Its target tokens; 0 if either side has too many."""
        vocabulary = self._resources[pair.language].vocabulary
        frame = vocabulary.frame
        size = len(vocabulary.target.split(pair.target)[0]) + len(frame.forced) + 1
        longest = max(size, len(vocabulary.encode(pair.source)[0]))
        return size if longest <= min(MAX_TOKENS, self._max_positions) else 0

    def bare(self, pair: Pair) -> Example:
        return self._example(pair)

    def as_translated(self, pair: Pair) -> Example:
        """With the marks that translation would give it, for the development set."""
        found = self._annotations(pair)
        return self._example(pair, found.terms, found.fuzzy_match if found.is_near else None)

    def make(self, pair: Pair, rng: random.Random) -> Example:
        """For training. Each mark is at times left out, and at times does not fit."""
        if pair in self.replayed:
            return self.replayed[pair]
        found, resources = self._annotations(pair), self._resources[pair.language]
        fuzzy_match = found.fuzzy_match if rng.random() < _WITH_MATCH else None
        # A memory has misaligned pairs too.
        other = rng.choice(resources.pairs).target
        if fuzzy_match and other != pair.target and rng.random() < _MISFIT:
            fuzzy_match = replace(fuzzy_match, text=other)
        hints = list(found.terms) if rng.random() < _WITH_TERMS else []
        if self._recipe.hints and rng.random() < _WITH_WORDS:
            hints += _word_hints(pair, found.terms, resources, rng)
        example = self._example(pair, hints, fuzzy_match)
        example.weights[-1 - len(found.weights) : -1] = found.weights
        return example

    def _example(
        self, pair: Pair, hints: Sequence[Edit] = (), fuzzy_match: FuzzyMatch | None = None
    ) -> Example:
        resources = self._resources[pair.language]
        vocabulary = resources.general if pair.general else resources.vocabulary
        frame, labels = vocabulary.frame, vocabulary.target.as_text(pair.target)[0]
        source, offsets = vocabulary.encode(pair.source)
        # Search is given a language label, so the model need not learn it.
        weights = np.array([0] * len(frame.forced) + [1] * (len(labels) + 1), np.float32)
        marked = lay_out(source, np.array(offsets), vocabulary, hints, fuzzy_match).tokens
        source = marked if len(marked) <= self._max_positions else source
        labels = [*frame.forced, *labels, frame.end]
        return Example(source, [frame.start, *labels[:-1]], labels, weights)

    def _annotate(self, pair: Pair) -> _Annotations:
        resources, recipe = self._resources[pair.language], self._recipe
        pieces = np.array(resources.vocabulary.target.split(pair.target)[1]).reshape(-1, 2)
        weights = np.ones(len(pieces), np.float32)
        if not (recipe.knowledge or recipe.hints or recipe.fuzzy):
            return _Annotations(weights)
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
        marks = term_marks(terms) if recipe.hints else ()
        if resources.memory and not pair.general:
            match = resources.memory.nearest(pair.source, [t.span for t in terms], itself=False)
            if adapted := match and adapt(match, pair.source, *languages):
                shown = FuzzyMatch.of(adapted, terms)
                return _Annotations(weights, marks, shown, adapted.score >= QUOTED)
        return _Annotations(weights, marks)


def _word_hints(
    pair: Pair, terms: Sequence[Edit], resources: LanguageResources, rng: random.Random
) -> list[Edit]:
    """The dictionary forms of some aligned words. A glossary's few terms would be learnt by heart,
    and only these teach the model to read a hint, and to inflect it."""
    words = _aligned_words(pair, *resources.glossary.languages)
    words = [word for word in words if not any(word.span.overlaps(term.span) for term in terms)]
    hints: list[Edit] = []
    for word in rng.sample(words, min(len(words), rng.randint(1, 3))):
        if rng.random() < _MISFIT:
            others = _aligned_words(rng.choice(resources.pairs), *resources.glossary.languages)
            word = Edit(word.span, rng.choice(others).text) if others else word
        if not any(word.span.overlaps(hint.span) for hint in hints):
            hints.append(word)
    return hints


def _aligned_words(pair: Pair, source: Language, target: Language) -> list[Edit]:
    words = []
    for span, target_span in pair.links:
        own, word = span.of(pair.source).lower(), target_span.of(pair.target)
        is_content = len(own) > 3 and own.isalpha() and own not in source.stop_words
        if is_content and word.lower() != own and word.lower() not in target.stop_words:
            word = word if target.capitalises_nouns or not word.istitle() else word.lower()
            words.append(Edit(span, target.lexicon.lemma(word) or word))
    return words
