"""What the graph says about one source term, for one language pair."""

from dataclasses import dataclass, replace
from functools import cache
from typing import cast, get_args

import langcodes

from kdmt.knowledge.concepts import Concept, Term
from kdmt.knowledge.matching.inference import infer_parts_of_speech, reads_as_label, stays_as_it_is
from kdmt.languages import get_language
from kdmt.languages.grammar import Gender, Lexeme, PartOfSpeech
from kdmt.languages.morphology import ADJECTIVE, VERB
from kdmt.languages.tags import base_language

# A wrong drug or dose harms more than a wrong word for a menu.
_WEIGHTS = {
    "drug": 2.0,
    "substance": 2.0,
    "dose": 2.0,
    "unit": 2.0,
    "hazard": 2.0,
    "disease": 1.5,
    "symptom": 1.5,
    "anatomy": 1.5,
    "procedure": 1.5,
    "device": 1.5,
    "product": 1.5,
}
_DECLARED: dict[str, frozenset[PartOfSpeech]] = {
    "proper noun": frozenset({"noun"}),
    **{kind: frozenset({kind}) for kind in get_args(PartOfSpeech)},
}
_NAME_TYPES = frozenset({"product", "brand", "name", "organization", "organisation"})


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A source term of a concept, with that concept's terms in the target language."""

    concept: Concept
    term: Term
    targets: tuple[str, ...]
    forbidden: tuple[str, ...]
    abbreviations: tuple[str, ...]  # in the target language, admitted ones included
    parts_of_speech: frozenset[PartOfSpeech]  # in which it applies; empty for any
    is_label: bool  # a command or caption, which applies only where the text names it
    lexemes: tuple[Lexeme, ...]  # those of its targets whose gender or plural is given
    is_preferred: bool  # False if `targets` are only admitted terms

    @property
    def is_verb(self) -> bool:
        return "verb" in self.parts_of_speech

    @property
    def weight(self) -> float:
        return _WEIGHTS.get(self.concept.semantic_type.casefold(), 1.0)

    @property
    def is_kept(self) -> bool:
        return self.concept.keep or stays_as_it_is(self.term.text, self.targets)

    @property
    def is_declared_name(self) -> bool:
        is_typed = self.concept.semantic_type.casefold() in _NAME_TYPES
        return is_typed or self.term.part_of_speech == "proper noun"

    def is_name(self, lower_case_is_usual: bool) -> bool:
        """Whether the term's capitals are part of it, as opposed to how the glossary was typed."""
        text = self.term.text
        return (
            self.is_kept
            or self.is_declared_name
            or (lower_case_is_usual and " " in text and text.istitle())
        )

    def takes(self, form: int) -> bool:
        """Whether the term is the kind of word that has such a form."""
        if form & VERB and not self.is_verb:
            # Where the translation says nothing, a word that is mostly a verb is one.
            usual = get_language(self.term.language).syntax.usual_uses(self.term.text)
            return not (self.parts_of_speech or self.is_kept) and usual.get("verb", 0) > 0.5
        if not form & ADJECTIVE or "adjective" in self.parts_of_speech:
            return True
        return get_language(self.term.language).morphology.has_adjective(self.term.text)


def choose_terms(
    concept: Concept, term: Term, target: str
) -> tuple[list[Term], list[Term], tuple[str, ...]]:
    """For a source term: the target terms to use, all that are allowed, and the forbidden."""
    offered = target_terms(concept, term.language, target)
    forbidden = tuple(other.text for other in offered if other.status == "forbidden")
    allowed = [other for other in offered if other.text not in forbidden]
    preferred = [other for other in allowed if other.status == "preferred"]
    # An abbreviation stays one if the target language prefers one too.
    best = (
        [other for other in preferred if other.abbreviation == term.abbreviation]
        or preferred
        or allowed
    )
    return best, allowed, forbidden


def make_entry(concept: Concept, term: Term, target: str) -> Entry:
    best, allowed, forbidden = choose_terms(concept, term, target)
    targets = (term.text,) if concept.keep else tuple(other.text for other in best)
    declared = next(filter(None, (other.part_of_speech for other in (term, *best))), "")
    languages = get_language(term.language), get_language(target)
    kinds = _DECLARED.get(declared) or infer_parts_of_speech(term.text, targets, *languages)
    kinds = frozenset() if concept.keep and not declared else kinds
    inferred = declared not in _DECLARED and reads_as_label(term.text, targets, *languages)
    if term.text[0].isupper() and not (declared or inferred) and "noun" in kinds:
        kinds = frozenset({"noun"})  # as anything else, it would be a label
    lexemes = (
        Lexeme(other.text, None, cast(Gender, other.gender or None), other.plural)
        for other in best
        if other.gender or other.plural
    )
    return Entry(
        concept,
        term,
        targets,
        forbidden,
        tuple(other.text for other in allowed if other.abbreviation),
        kinds,
        declared == "label" or inferred,
        tuple(lexemes),
        any(other.status == "preferred" for other in best) or concept.keep,
    )


def in_singular(entry: Entry, target: str) -> Entry | None:
    """An entry that is listed in the plural, if it is no name and its singular is known."""
    targets = tuple(filter(None, map(get_language(target).grammar.singular, entry.targets)))
    if not targets or entry.is_name(lower_case_is_usual=True):
        return None
    return replace(entry, targets=targets, lexemes=())


def in_force(entries: list[Entry]) -> list[Entry]:
    """Those that no translation from a later base overrides."""
    if len({entry.concept.priority for entry in entries}) < 2:
        return entries
    rivals = [entry.concept for entry in entries if entry.targets]
    return [e for e in entries if not any(rival.overrides(e.concept) for rival in rivals)]


def target_terms(concept: Concept, source: str, target: str) -> list[Term]:
    """The concept's terms in the variant of the target language that is nearest to `target`."""
    terms = [
        term
        for term in concept.terms
        if term.language != source and language_distance(term.language, target) is not None
    ]
    usable = [term.language for term in terms if term.status != "forbidden"]
    nearest = min(usable, key=lambda tag: language_distance(tag, target) or 0, default=None)
    wanted = (nearest, target, base_language(target))
    return [
        term
        for term in terms
        if nearest in (term.language, None)
        or (term.status == "forbidden" and term.language in wanted)
    ]


@cache
def language_distance(offered: str, wanted: str) -> int | None:
    """How well text in `offered` serves a reader of `wanted`: 0 is best, None not at all."""
    if offered == wanted:
        return 0
    if base_language(offered) != base_language(wanted):
        return None
    one, other = (langcodes.Language.get(tag).maximize() for tag in (offered, wanted))
    if one.script != other.script:
        return None
    if one.territory == other.territory:
        return 1
    return 2 if "-" not in offered else 3
