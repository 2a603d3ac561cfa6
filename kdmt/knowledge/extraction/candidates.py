"""The phrases of a corpus that could be terms."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kdmt.languages import Language
from kdmt.languages.morphology import ADJECTIVE, CASE, PLURAL
from kdmt.text.spans import Span
from kdmt.text.tokens import COMPOUND_OR_MARK


@dataclass(frozen=True, slots=True)
class Side:
    """One sentence of a pair."""

    text: str
    spans: list[Span]
    words: list[str]
    keys: list[str]  # the same for a word's inflected forms

    def phrase(self, start: int, end: int) -> str:
        return self.text[self.spans[start].start : self.spans[end - 1].end]


class Sighting(NamedTuple):
    """A source phrase in one sentence, and the words that translate it there."""

    phrase: str
    sentence: str
    target: Side
    start: int
    end: int


@dataclass(slots=True)
class TermCandidate:
    """What the corpus shows about a source phrase."""

    sentences: set[int] = field(default_factory=set)
    before: Counter[str] = field(default_factory=Counter)
    after: Counter[str] = field(default_factory=Counter)
    translations: dict[tuple[str, ...], list[Sighting]] = field(
        default_factory=lambda: defaultdict(list)
    )


def read_sides(sentences: list[str], language: Language) -> list[Side]:
    tokens = [list(COMPOUND_OR_MARK.finditer(sentence)) for sentence in sentences]
    vocabulary = {token[0] for sentence in tokens for token in sentence}
    present = {language.morphology.key(word) for word in vocabulary}
    rules = language.morphology
    forms = (PLURAL, CASE, *(ADJECTIVE, ADJECTIVE | PLURAL) * rules.inflects_adjectives)
    keys = {}
    for word in vocabulary:
        own = language.morphology.key(word)
        bases = [
            key
            for key, form in language.morphology.base_forms(word)
            if form in forms and (form in (PLURAL, CASE) or word.islower())
            if key in present or form == ADJECTIVE
        ]
        is_fixed = not bases or language.is_function_word(word)
        keys[word] = own if is_fixed else min(bases, key=lambda key: (len(key), key))
    return [
        Side(
            sentence,
            [Span(*token.span()) for token in found],
            [token[0] for token in found],
            [keys[token[0]] for token in found],
        )
        for sentence, found in zip(sentences, tokens, strict=True)
    ]


def is_content(word: str, language: Language) -> bool:
    is_long_enough = len(word) > 1 or not language.spaced
    return word[0].isalpha() and is_long_enough and not language.is_function_word(word)


def phrases_of(side: Side, language: Language) -> Iterator[tuple[int, int]]:
    """Runs of words that could be a term."""
    shortest, longest = (1, 4) if language.spaced else (2, 7)
    content = [is_content(word, language) for word in side.words]
    for start in (start for start, starts in enumerate(content) if starts):
        for end in range(start + 1, min(start + longest, len(content)) + 1):
            if content[end - 1]:
                if end - start >= shortest:
                    yield start, end
            elif (
                side.keys[end - 1] not in language.words.inside_term
                and side.words[end - 1] not in "'’"
            ):
                break


def find_candidates(
    sides: list[Side], language: Language, min_count: int
) -> dict[tuple[str, ...], TermCandidate]:
    counts = Counter(tuple(s.keys[a:b]) for s in sides for a, b in phrases_of(s, language))
    candidates = {keys: TermCandidate() for keys, count in counts.items() if count >= min_count}
    for number, side in enumerate(sides):
        for start, end in phrases_of(side, language):
            if candidate := candidates.get(tuple(side.keys[start:end])):
                candidate.sentences.add(number)
                candidate.before[side.keys[start - 1] if start else "."] += 1
                candidate.after[side.keys[end] if end < len(side.keys) else "."] += 1
    return candidates
