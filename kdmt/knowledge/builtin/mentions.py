"""The built-in concepts that a document mentions, each in the senses that fit its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import Literal, get_args

from kdmt.knowledge.builtin.fields import SPECIALISED, fields_around
from kdmt.knowledge.builtin.files import builtin_index
from kdmt.knowledge.concepts import Ambiguity, Concept, LinkKind
from kdmt.knowledge.matching.entries import Entry
from kdmt.knowledge.matching.finder import clear_of
from kdmt.knowledge.matching.overlaps import Readings
from kdmt.knowledge.matching.readings import Reader, unique
from kdmt.knowledge.matching.senses import Reading
from kdmt.languages import Language
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.morphology import PLURAL
from kdmt.languages.tags import DEFAULT_SOURCE
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD

Certainty = Literal["sure", "likely", "unsure"]
_AMBIGUITIES = get_args(Ambiguity)
_AS_ORDER = 0.2  # likelihood of a verb that suffices where an order would stand
_CLAUSE = re.compile("[,:;]")
_SHORT = 4  # letters
_BRIEF = 20  # words
_NEAR = 60  # characters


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
    preferred: tuple[str, ...]  # the first of each of the likeliest senses
    synonyms: tuple[str, ...]  # in the source language
    rivals: tuple[Rival, ...]
    certainty: Certainty  # that it has one of these senses here


class Knowledge:
    """For one language pair. Several threads may read at once."""

    def __init__(self, source: Language, target: Language) -> None:
        self._source, self._target, self._index = source, target, builtin_index()
        self._reader = Reader(self._index, source, target.tag)
        self._is_to_reader = lru_cache(maxsize=16)(self._speaks_to_reader)
        self._rivals = lru_cache(maxsize=1 << 13)(self._rivals_of)

    def read(
        self,
        sentences: Sequence[str],
        skip: Sequence[Sequence[Span]],
        taken: Sequence[Sequence[Span]],
        domain: str | None,
        alone: bool = False,
    ) -> list[tuple[Mention, ...]]:
        """For each sentence of one document, or `alone`. No mention touches its `skip` spans, and
        those that a glossary has `taken` only as parts of a longer term."""
        document = list(map(self._readings, sentences, skip, taken))
        words = [len(text.split()) for text in sentences]
        fields = fields_around([[one for _, one in own] for own in document], words, domain, alone)
        return [
            tuple(
                self._mention(text, span, reading, around)
                for (span, reading), around in zip(readings, own, strict=True)
                if reading.senses
            )
            for text, readings, own in zip(sentences, document, fields, strict=True)
        ]

    def _readings(self, text: str, skip: Sequence[Span], taken: Sequence[Span]) -> Readings:
        """A glossary's words still tell the field, or it would change the sense of the others."""
        found, is_free = self._reader.read(text, skip, ())[0], clear_of(taken)
        touched = [(span, one) for span, one in found if not is_free(span)]
        if not touched:
            return found
        longer = [
            span
            for span, _ in touched
            if all(span.contains(own) and span != own for own in taken if own.overlaps(span))
        ]
        return [
            *self._reader.read(text, [*skip, *taken, *longer], ())[0],
            *((span, one if span in longer else replace(one, senses=())) for span, one in touched),
        ]

    def of_type(self, translation: str, semantic_type: str) -> Iterator[tuple[Span, Rival]]:
        """The words of a translation that may be things of this type."""
        for span, reading in self._backwards.read(translation, (), ())[0]:
            for concept in reading.concepts if reading.senses else ():
                if concept.semantic_type == semantic_type:
                    yield span, self._rival(concept.id, "confused_with")

    @cached_property
    def _backwards(self) -> Reader:
        return Reader(self._index, self._target, self._source.tag)

    def _mention(self, text: str, span: Span, reading: Reading, fields: set[str]) -> Mention:
        entries = [entry for sense in reading.senses for entry in sense]
        fitting = [e for e in entries if not fields.isdisjoint(e.concept.domains or fields)]
        entries = fitting or entries
        before = "".join(text[max(span.start - _NEAR, 0) : span.start].split()[-1:])
        if entries[1:] and self._source.words.address.fullmatch(before):  # "your calf"
            entries = [e for e in entries if e.concept.semantic_type == "anatomy"] or entries
        rank = partial(_rank, reading.part_of_speech)
        entries.sort(key=rank)
        alike = [entry for entry in entries if rank(entry)[0] == rank(entries[0])[0]]
        in_field = bool(fitting) if fields else None
        first, own = entries[0], {entry.concept.id: entry.concept for entry in entries}
        synonyms = (t.text for t in first.concept.terms if t.language == self._source.code)
        return Mention(
            span,
            first.term.text,
            tuple(own),
            reading.part_of_speech,
            bool(reading.form & PLURAL) and reading.part_of_speech != "verb",
            first.concept.semantic_type,
            unique(word for entry in entries for word in self._renderings(entry.concept)),
            unique(self._renderings(e.concept)[0] for e in entries if rank(e) == rank(first)),
            tuple(term for term in synonyms if term != first.term.text),
            tuple(
                rival for name in own for rival in self._rivals(name) if rival.concept not in own
            ),
            self._certainty(text, span, reading, alike, in_field),
        )

    def _certainty(
        self, text: str, span: Span, reading: Reading, entries: list[Entry], in_field: bool | None
    ) -> Certainty:
        """`in_field` is None where nothing tells the text's field."""
        ambiguities, source = set(map(_ambiguity, entries)), self._source
        # A rarer sense with a row of its own adds renderings, and no doubt that one must be there.
        if (usual := _ambiguity(entries[0])) in ("", "field"):
            ambiguities = {usual}
        before, after = text[max(span.start - _NEAR, 0) : span.start], text[span.end :][:_NEAR]
        opens = all(map(source.is_function_word, WORD.findall(_CLAUSE.split(before)[-1])))
        is_order = reading.part_of_speech == "verb" and opens
        is_order = is_order and (not before.strip() or self._is_to_reader(text))
        if reading.likelihood <= (_AS_ORDER if is_order else 0.5):
            return "unsure"
        if ambiguities == {""}:
            return "sure"
        is_label = all(map(source.is_function_word, WORD.findall(f"{before} {after}")))
        if is_label and span.end - span.start <= _SHORT and after.startswith("."):
            return "unsure"  # "Rev." is an abbreviation
        if in_field is False or ("general" in ambiguities and not is_label):
            return "unsure"
        fields = {field for entry in entries for field in entry.concept.domains}
        specialised = bool(fields) and fields.issubset(SPECIALISED)
        # With nothing to tell the field, a label or a word to the reader is taken to be in one.
        if not (in_field or is_label or is_order or (specialised and self._is_to_reader(text))):
            return "unsure"
        if ambiguities <= {"", "field"}:
            return "sure"
        is_free = reading.part_of_speech != "verb" and not source.syntax.is_bound(text, span)
        in_own_field = in_field and fields
        return "likely" if (specialised or in_own_field) and is_free else "unsure"

    def _speaks_to_reader(self, text: str) -> bool:
        source = self._source
        if len(text.split()) > _BRIEF:  # it would have told its field
            return False
        return bool(source.words.address.search(text)) or source.syntax.is_instruction(text)

    def _rivals_of(self, concept_id: str) -> list[Rival]:
        links = self._index.links_of(concept_id)
        return [self._rival(two if one == concept_id else one, kind) for one, kind, two in links]

    def _rival(self, concept_id: str, kind: LinkKind) -> Rival:
        concept = self._index.concept(concept_id)
        assert concept is not None
        return Rival(concept.id, kind, concept.label(self._source.code), self._renderings(concept))

    def _renderings(self, concept: Concept) -> tuple[str, ...]:
        """Those of all regions, and then those of the target's own."""
        tags = self._target.code, self._target.tag
        return tuple(term.text for term in concept.terms if term.language in tags)


def _ambiguity(entry: Entry) -> Ambiguity:
    """It is "faint" that has several senses, and not its synonym "pass out"."""
    own, first = entry.concept.ambiguity, entry.concept.terms[0]
    return "field" if own and " " in entry.term.text and " " not in first.text else own


def _rank(kind: PartOfSpeech | None, entry: Entry) -> tuple[bool, int, int]:
    """Of a word's senses, the one that is likeliest to be meant comes first."""
    fields = [*SPECIALISED, *entry.concept.domains]
    field = min(map(fields.index, entry.concept.domains), default=0)
    return kind not in entry.parts_of_speech, _AMBIGUITIES.index(_ambiguity(entry)), field


@cache
def get_knowledge(source: Language, target: Language) -> Knowledge | None:
    """None for a pair that it lacks. Only its first language has its ambiguous words marked."""
    if source.code != DEFAULT_SOURCE or not target.has_knowledge:
        return None
    return Knowledge(source, target)
