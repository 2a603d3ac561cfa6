"""The built-in concepts that a document mentions, each in the senses that fit its place."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from kdmt.knowledge.builtin.files import builtin_index
from kdmt.knowledge.concepts import LinkKind
from kdmt.knowledge.matching.readings import Reader, unique
from kdmt.knowledge.matching.senses import Reading
from kdmt.languages import Language
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.morphology import PLURAL
from kdmt.languages.tags import DEFAULT_SOURCE
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD

# What a concept says about its text's field, by how ambiguous it is.
_EVIDENCE = {"": 1.0, "field": 0.5, "context": 0.25}
_ENOUGH, _A_SENTENCE = 0.5, 0.2  # evidence for a field: in a sentence, and for each of a document
# In these fields, nine of ten ambiguous nouns have the field's own sense.
_SPECIALISED = frozenset({"medicine", "engineering"})
_DOMAINS = {
    "medic": "medicine",
    "pharma": "medicine",
    "techn": "engineering",
    "engineer": "engineering",
    "soft": "software",
}


@dataclass(frozen=True, slots=True)
class Rival:
    """An opposite or a look-alike."""

    concept: str
    kind: LinkKind
    term: str  # in the source language
    renderings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Mention:
    """A built-in concept in a sentence."""

    span: Span
    term: str
    concepts: tuple[str, ...]  # one for each sense that may be meant
    part_of_speech: PartOfSpeech | None
    plural: bool
    semantic_type: str
    renderings: tuple[str, ...]  # all that are acceptable
    preferred: tuple[str, ...]  # the first of each sense
    synonyms: tuple[str, ...]  # in the source language
    rivals: tuple[Rival, ...]
    certainty: Literal["sure", "likely", "unsure"]  # that it has one of these senses here


class Knowledge:
    """For one language pair. Several threads may read at once."""

    def __init__(self, source: Language, target: Language) -> None:
        self._source, self._target, self._index = source, target, builtin_index()
        self._reader = Reader(self._index, source, target.tag)
        self._rivals = lru_cache(maxsize=1 << 13)(self._rivals_of)

    def read(
        self, sentences: Sequence[str], skip: Sequence[Sequence[Span]], domain: str | None
    ) -> list[tuple[Mention, ...]]:
        """For each sentence of one document. No mention touches its `skip` spans."""
        document = [
            self._reader.read(text, spans, ())[0]
            for text, spans in zip(sentences, skip, strict=True)
        ]
        clues = [[_evidence(reading) for _, reading in readings] for readings in document]
        overall = sum((clue for sentence in clues for clue in sentence), Counter[str]())
        named = {
            field
            for start, field in _DOMAINS.items()
            if (domain or "").casefold().startswith(start)
        }
        enough, results = max(_ENOUGH, _A_SENTENCE * len(sentences)), []
        for text, readings, own in zip(sentences, document, clues, strict=True):
            near, mentions = sum(own, Counter[str]()), []
            for (span, reading), clue in zip(readings, own, strict=True):
                if reading.senses:
                    fields = (
                        named or _fields(near - clue, _ENOUGH) or _fields(overall - clue, enough)
                    )
                    mentions.append(self._mention(text, span, reading, fields))
            results.append(tuple(mentions))
        return results

    def _mention(self, text: str, span: Span, reading: Reading, fields: set[str]) -> Mention:
        entries = [entry for sense in reading.senses for entry in sense]
        fitting = [e for e in entries if not fields.isdisjoint(e.concept.domains or fields)]
        rest = WORD.findall(text[: span.start][-60:] + " " + text[span.end :][:60])
        is_label = all(map(self._source.is_function_word, rest))
        # With nothing to tell the field, a label is taken for a term, and a word in prose is not.
        in_field = bool(fitting) or (is_label and not fields)
        entries = fitting or entries
        ambiguities = {entry.concept.ambiguity for entry in entries}
        sure = ambiguities <= {"", "field"} if in_field else ambiguities == {""}
        specialised = any(_SPECIALISED.intersection(entry.concept.domains) for entry in entries)
        likely = in_field and specialised and reading.part_of_speech == "noun"
        first, own = entries[0], {entry.concept.id: entry.concept for entry in entries}
        synonyms = (t.text for t in first.concept.terms if t.language == self._source.code)
        return Mention(
            span,
            first.term.text,
            tuple(own),
            reading.part_of_speech,
            bool(reading.form & PLURAL) and reading.part_of_speech != "verb",
            first.concept.semantic_type,
            unique(target for entry in entries for target in entry.targets),
            unique(entry.targets[0] for entry in entries),
            tuple(term for term in synonyms if term != first.term.text),
            tuple(
                rival for name in own for rival in self._rivals(name) if rival.concept not in own
            ),
            "unsure"
            if reading.likelihood <= 0.5
            else "sure"
            if sure
            else "likely"
            if likely
            else "unsure",
        )

    def _rivals_of(self, concept_id: str) -> list[Rival]:
        rivals = []
        for one, kind, other in self._index.links_of(concept_id):
            concept = self._index.concept(other if one == concept_id else one)
            assert concept is not None
            renderings = tuple(t.text for t in concept.terms if t.language == self._target.code)
            rivals.append(Rival(concept.id, kind, concept.label(self._source.code), renderings))
        return rivals


@cache
def get_knowledge(source: Language, target: Language) -> Knowledge | None:
    """None for a pair that it lacks. Only its first language has its ambiguous words marked."""
    if source.code != DEFAULT_SOURCE or not target.has_knowledge:
        return None
    return Knowledge(source, target)


def _evidence(reading: Reading) -> Counter[str]:
    found: Counter[str] = Counter()
    for concept in reading.concepts:
        for field in concept.domains:
            found[field] += _EVIDENCE[concept.ambiguity] / len(reading.concepts)  # type: ignore[assignment]
    return found


def _fields(evidence: Counter[str], enough: float) -> set[str]:
    """Those with enough evidence, and at least a third of the strongest one's."""
    least = max(enough, max(evidence.values(), default=0) / 3)
    return {field for field, weight in evidence.items() if weight >= least}
