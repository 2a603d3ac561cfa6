"""From a pair to what the model sees: tokens, entity weights, hints and a fuzzy match."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kdmt.knowledge import Glossary
from kdmt.memory import Memory, adapt
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare.layout import FuzzyMatch, lay_out
from kdmt.text import lexicon
from kdmt.text.alignment import touching
from kdmt.text.edits import Edit
from kdmt.text.morphology import capitalises_nouns
from kdmt.text.numbers import find_numbers
from kdmt.text.words import function_words
from kdmt.training.config import Recipe
from kdmt.training.data.cleaning import Pair
from kdmt.verify import read_source
from kdmt.verify.terms import locate_terms

MAX_TOKENS = 256  # on one side
_NUMBER_WEIGHT = 2.0  # as a dose's
_QUOTED = 0.65  # of the pairs that have a match; the rest teach the model to do without
_HINTED = 0.25  # of the pairs
_REMEMBERED = 50_000  # pairs whose terms and match are kept between epochs


@dataclass(frozen=True, slots=True)
class Example:
    source: list[int]
    inputs: list[int]  # the decoder's
    labels: list[int]
    weights: NDArray[np.float32]  # of the labels


@dataclass(frozen=True, slots=True)
class Knowledge:
    """What is known for one target language."""

    vocabulary: Vocabulary
    general: Vocabulary  # the same, with the tag for other text
    glossary: Glossary
    memory: Memory | None


@dataclass(frozen=True, slots=True)
class _Notes:
    weights: NDArray[np.float32]  # of the target's pieces
    terms: list[Edit]  # hints from the glossary
    fuzzy_match: FuzzyMatch | None


class Examples:
    def __init__(self, known: Mapping[str, Knowledge], recipe: Recipe, max_positions: int) -> None:
        self._known, self._recipe, self._room = known, recipe, max_positions
        self._notes = lru_cache(_REMEMBERED)(self._take_notes)

    def size(self, pair: Pair) -> int:
        """Its target tokens; 0 if either side has too many."""
        vocabulary = self._known[pair.language].vocabulary
        frame = vocabulary.frame
        size = len(vocabulary.target.split(pair.target)[0]) + len(frame.forced) + 1
        longest = max(size, len(vocabulary.encode(pair.source)[0]))
        return size if longest <= min(MAX_TOKENS, self._room) else 0

    def make(self, pair: Pair, chance: random.Random | None = None) -> Example:
        """Without `chance`, the bare pair."""
        known = self._known[pair.language]
        vocabulary = known.general if pair.general else known.vocabulary
        frame, labels = vocabulary.frame, vocabulary.target.as_text(pair.target)[0]
        source, offsets = vocabulary.encode(pair.source)
        # Search is given a language label, so the model need not learn it.
        weights = np.array([0] * len(frame.forced) + [1] * (len(labels) + 1), np.float32)
        if chance:
            notes = self._notes(pair)
            weights[len(frame.forced) : -1] = notes.weights
            fuzzy_match = notes.fuzzy_match if chance.random() < _QUOTED else None
            hinted = self._recipe.hints and chance.random() < _HINTED
            hints = _hints(pair, notes.terms, known.glossary.source, chance) if hinted else []
            marked = lay_out(source, np.array(offsets), vocabulary, hints, fuzzy_match).tokens
            source = marked if len(marked) <= self._room else source
        labels = [*frame.forced, *labels, frame.end]
        return Example(source, [frame.start, *labels[:-1]], labels, weights)

    def _take_notes(self, pair: Pair) -> _Notes:
        known, recipe = self._known[pair.language], self._recipe
        language = known.glossary.source
        pieces = np.array(known.vocabulary.target.split(pair.target)[1]).reshape(-1, 2)
        weights = np.ones(len(pieces), np.float32)
        if not (recipe.knowledge or recipe.hints or recipe.fuzzy):
            return _Notes(weights, [], None)
        [terms] = known.glossary.match([pair.source])
        source = read_source(pair.source, language, pair.language, terms)
        uses = [use for use in locate_terms(source, pair.target, None) if use.target]
        entities = [(use.target, use.match.weight) for use in uses]
        # Only the source's own: a memory's stray page numbers must not be learnt twice as well.
        values = {number.digits for number in source.numbers}
        numbers = find_numbers(pair.target, pair.language) if values else ()
        entities += [(n.whole, _NUMBER_WEIGHT) for n in numbers if n.digits in values]
        for span, weight in sorted(entities, key=lambda entity: entity[1]):
            weights[touching(pieces, span)] = 1 + recipe.knowledge * weight  # type: ignore[arg-type]
        fuzzy_match = None
        if known.memory and not pair.general:
            match = known.memory.nearest(pair.source, [t.span for t in terms], itself=False)
            if adapted := match and adapt(match, pair.source, language, pair.language):
                fuzzy_match = FuzzyMatch.of(adapted, terms)
        return _Notes(weights, [Edit(use.match.span, use.form) for use in uses], fuzzy_match)


def _hints(pair: Pair, terms: Sequence[Edit], language: str, chance: random.Random) -> list[Edit]:
    """Glossary terms, and the dictionary forms of some aligned words. A glossary's few terms would
    be learnt by heart, and only the others teach the model to read a hint."""
    hints = [term for term in terms if chance.random() < 0.5]
    links = [
        (ours, theirs.of(pair.target))
        for ours, theirs in pair.links
        if len(word := ours.of(pair.source).lower()) > 3
        and word.isalpha()
        and word not in function_words(language)
        and theirs.of(pair.target).lower() not in (word, *function_words(pair.language))
        and not any(ours.overlaps(term.span) for term in terms)
    ]
    for span, word in chance.sample(links, min(len(links), chance.randint(1, 3))):
        word = word if capitalises_nouns(pair.language) or not word.istitle() else word.lower()
        if not any(span.overlaps(hint.span) for hint in hints):
            hints.append(Edit(span, lexicon.lemma(word, pair.language) or word))
    return hints
