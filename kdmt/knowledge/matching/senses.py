"""Choosing between the senses of a word, from the concepts around it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.matching.entries import Entry
from kdmt.knowledge.store.index import TermIndex
from kdmt.knowledge.store.network import distances
from kdmt.languages.grammar import PartOfSpeech
from kdmt.text.spans import Span

_WINDOW = 12  # terms on each side that count as a word's own sentence; keeps time linear
_HALF_WEIGHT_AT = 20  # characters between two terms
_LINK_WEIGHTS = {1: 1.0, 2: 0.35}  # by number of steps
_TIE = 0.8  # a sense with this share of the best score stays in the running

Sense = tuple[Entry, ...]  # rows that nothing tells apart, and so are all accepted


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """What a piece of text may mean."""

    key: str
    senses: tuple[Sense, ...]  # empty if the term has nothing to enforce in this language pair
    forbidden: tuple[str, ...]  # by entries that only forbid, whatever the sense
    concepts: tuple[Concept, ...]  # all that have this term, as evidence for other words
    form: int
    part_of_speech: PartOfSpeech | None = None
    likelihood: float = 1.0  # of that part of speech
    tentative: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    senses: tuple[Sense, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class _Profile:
    """What speaks for a sense."""

    steps: dict[str, int]  # the concepts near it in the graph
    traits: frozenset[str]  # its subject fields, and its own and its neighbours' types


_Evidence = dict[str, tuple[float, str]]  # concept id or trait: its weight, the word that gave it


class SenseChooser:
    def __init__(self, index: TermIndex, domain: str | None) -> None:
        self._index = index
        self._domain = domain.strip().casefold() if domain else None
        self._profile = lru_cache(maxsize=1 << 12)(self._make_profile)

    def choose(
        self, document: Sequence[Sequence[tuple[Span, Reading]]]
    ) -> dict[tuple[int, int], Choice]:
        """A choice for each ambiguous word, by its sentence's number and its offset."""
        choices = {}
        undecided = []
        settled: dict[str, Counter[str]] = defaultdict(Counter)  # by word, a count for each sense
        latest: dict[str, str] = {}
        for number, sentence in enumerate(document):
            for position, (span, reading) in enumerate(sentence):
                if len(reading.senses) < 2:
                    continue
                nearby = sentence[max(0, position - _WINDOW) : position + _WINDOW + 1]
                evidence = _gather(
                    (other, _nearness(span, place))
                    for place, other in nearby
                    if other.key != reading.key
                )
                choice = self._by_evidence(reading.senses, evidence, "sentence")
                if len(choice.senses) == 1:
                    choices[number, span.start] = choice
                    latest[reading.key] = _id(choice.senses[0])
                    settled[reading.key][latest[reading.key]] += 1
                else:
                    place = (number, span.start)
                    undecided.append((place, reading.key, choice.senses, latest.get(reading.key)))
        if undecided:
            # Ambiguous words would vouch for their own senses.
            evidence = _gather(
                (reading, 1.0)
                for sentence in document
                for _, reading in sentence
                if len(reading.senses) < 2
            )
            for place, key, senses, previous in undecided:
                choices[place] = self._by_document(senses, settled[key], previous, evidence)
        return choices

    def _by_document(
        self,
        senses: tuple[Sense, ...],
        settled: Counter[str],
        previous: str | None,
        evidence: _Evidence,
    ) -> Choice:
        known = {_id(sense): sense for sense in senses}
        if usual := [name for name in settled if name in known]:
            best = max(usual, key=lambda name: (settled[name], name == previous))
            return Choice((known[best],), "the sense that it has elsewhere in the document")
        choice = self._by_evidence(senses, evidence, "document")
        senses = choice.senses
        if len(senses) == 1:
            return choice
        if self._domain:
            inside = tuple(s for s in senses if self._domain in s[0].concept.fields)
            general = tuple(s for s in senses if not s[0].concept.domains)
            senses = inside or general or senses
            if len(senses) == 1:
                why = "its subject field is" if inside else "the other senses are not in the field"
                return Choice(senses, f"{why} {self._domain}, the chosen domain")
        return Choice(senses, f"the graph does not separate {len(senses)} senses: the model chose")

    def _by_evidence(self, senses: tuple[Sense, ...], evidence: _Evidence, scope: str) -> Choice:
        if not evidence:
            return Choice(senses, "")
        weigh: Callable[[_Profile, _Evidence], list[tuple[float, str]]]
        for weigh in (_weigh_links, _weigh_traits):
            clues = [weigh(self._profile(_id(sense)), evidence) for sense in senses]
            scores = [sum(weight for weight, _ in found) for found in clues]
            best = max(scores)
            senses = tuple(s for s, n in zip(senses, scores, strict=True) if n >= _TIE * best)
            if len(senses) == 1:
                return Choice(senses, f"{max(clues[scores.index(best)])[1]} in the {scope}")
        return Choice(senses, "")

    def _make_profile(self, concept_id: str) -> _Profile:
        concept = self._index.concept(concept_id)
        assert concept is not None
        steps = distances(self._index, concept_id, max(_LINK_WEIGHTS))
        traits = set(_traits(concept))
        for other in (self._index.concept(name) for name, n in steps.items() if n == 1):
            if other and other.semantic_type:
                traits.add(f"type {other.semantic_type.casefold()}")
        return _Profile(steps, frozenset(traits))


def _id(sense: Sense) -> str:
    return sense[0].concept.id


def _traits(concept: Concept) -> list[str]:
    traits = [f"field {field}" for field in concept.fields]
    return (
        [*traits, f"type {concept.semantic_type.casefold()}"] if concept.semantic_type else traits
    )


def _nearness(one: Span, other: Span) -> float:
    gap = max(one.start - other.end, other.start - one.end, 0)
    return _HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + gap)


def _gather(readings: Iterable[tuple[Reading, float]]) -> _Evidence:
    evidence: _Evidence = {}
    for reading, weight in readings:
        share = weight / max(1, len(reading.senses))
        for concept in reading.concepts:
            for name in (f"id {concept.id}", *_traits(concept)):
                total, word = evidence.get(name, (0.0, ""))
                evidence[name] = (total + share, word or _word(reading, concept))
    return evidence


def _word(reading: Reading, concept: Concept) -> str:
    entries = (entry for sense in reading.senses for entry in sense if entry.concept is concept)
    return next((entry.term.text for entry in entries), reading.key)


def _weigh_links(profile: _Profile, evidence: _Evidence) -> list[tuple[float, str]]:
    clues = []
    for name, steps in profile.steps.items():
        if clue := evidence.get(f"id {name}"):
            how = "linked to" if steps == 1 else "two links from"
            clues.append((clue[0] * _LINK_WEIGHTS[steps], f'{how} "{clue[1]}"'))
    return clues


def _weigh_traits(profile: _Profile, evidence: _Evidence) -> list[tuple[float, str]]:
    return [
        (clue[0], f'fits the {trait} of "{clue[1]}"')
        for trait in sorted(profile.traits)
        if (clue := evidence.get(trait))
    ]
