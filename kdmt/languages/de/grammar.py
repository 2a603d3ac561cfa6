"""German grammar for terms. Each kind of term has a module of its own."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from kdmt.languages.de.lexicon import adjectives, dictionary, nouns, verbs
from kdmt.languages.de.lexicon.analysis import analyses
from kdmt.languages.de.lexicon.conjugation import MODALS
from kdmt.languages.de.lexicon.declension import (
    FUNCTION_WORDS,
    PREPOSITIONS,
    PRONOUNS,
    SMALL_LEMMAS,
)
from kdmt.languages.de.terms import nominals
from kdmt.languages.de.terms.adjective_terms import AdjectiveTerm
from kdmt.languages.de.terms.fixed_terms import FixedTerm
from kdmt.languages.de.terms.noun_terms import NounTerm
from kdmt.languages.de.terms.prepositional_terms import PrepositionalTerm
from kdmt.languages.de.terms.verb_terms import VerbTerm
from kdmt.languages.grammar import Lexeme, Occurrence, PartOfSpeech, Slot
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span

MAX_CANDIDATES = 6
_PLACEHOLDERS = frozenset("etwas etw. jdn. jdm. jemanden jemandem".split())


class GermanGrammar:
    def parts_of_speech(self, term: str) -> frozenset[PartOfSpeech]:
        return frozenset(_parts_of_speech(term))

    def lemmas(self, word: str) -> frozenset[str]:
        if lemma := SMALL_LEMMAS.get(word.lower()):
            return frozenset([lemma, "er"] if word.lower() == "ihr" else [lemma])
        found = [each.lemma for each in analyses(word) or analyses(word.capitalize())]
        return frozenset(lemma.lower() for lemma in found or [dictionary.other_lemma(word) or word])

    def word_classes(self, word: str) -> frozenset[PartOfSpeech]:
        return frozenset(each.part_of_speech for each in analyses(word))

    def is_modal(self, word: str) -> bool:
        return verbs.helper(word.lower()) in MODALS

    def phrase(self, lexeme: Lexeme) -> Phrase:
        return _term(lexeme).phrase()

    def stem(self, lexeme: Lexeme) -> Phrase | None:
        term = _term(lexeme)
        term = term.head if isinstance(term, PrepositionalTerm) else term
        return term.stem() if isinstance(term, VerbTerm) else None

    def plural(self, lexeme: Lexeme) -> str:
        term = _term(lexeme)
        if isinstance(term, PrepositionalTerm) and isinstance(term.head, NounTerm):
            head = term.head.plural()
            return f"{head} {term.preposition}" if head else lexeme.text
        return (isinstance(term, NounTerm) and term.plural()) or lexeme.plural or lexeme.text

    def singular(self, term: str) -> str | None:
        nominal = nominals.parse(Lexeme(term))
        if not (nominal and nominal.noun.certain and nominal.noun.singular):
            return None
        return nominal.cited() if nominal.listed_in_plural else term

    def find(self, lexeme: Lexeme, text: str) -> Iterator[Occurrence]:
        return _term(lexeme).find(text)

    def fault(self, lexeme: Lexeme, text: str, found: Occurrence) -> str | None:
        return _term(lexeme).fault(text, found)

    def corrections(self, lexeme: Lexeme, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        return _distinct(text, _term(lexeme).corrections(text, found))

    def substitutions(self, lexeme: Lexeme, slot: Slot) -> Iterator[list[Edit]]:
        return _distinct(slot.text, _term(lexeme).substitutions(slot))


@lru_cache(maxsize=1 << 13)
def _term(lexeme: Lexeme) -> NounTerm | VerbTerm | AdjectiveTerm | PrepositionalTerm | FixedTerm:
    text, preposition = _without_preposition(lexeme.text)
    if preposition:
        head = replace(lexeme, text=text)
        # A participle may be listed as a verb: Gespeichert von.
        if term := _inflected(head, preposition) or _inflected(Lexeme(text)):
            return PrepositionalTerm(term, preposition)
    return _inflected(lexeme) or FixedTerm.of(lexeme.text, lexeme.part_of_speech != "adverb")


def _without_preposition(term: str) -> tuple[str, str]:
    *words, last = [word for word in term.split() if word not in _PLACEHOLDERS] or [""]
    return (" ".join(words), last) if words and last in PREPOSITIONS else (term, "")


def _inflected(lexeme: Lexeme, preposition: str = "") -> NounTerm | VerbTerm | AdjectiveTerm | None:
    text = lexeme.text
    kind = lexeme.part_of_speech or next(iter(_parts_of_speech(text)), None)
    if kind == "verb" and (infinitive := _infinitive(text, lexeme.part_of_speech == "verb")):
        return VerbTerm.of(verbs.verb(infinitive), preposition)
    word = text.rpartition(" ")[2].lower()
    declines = kind == "adjective" or (kind == "adverb" and adjectives.is_adjective(word))
    if declines and word[-1:].isalpha():
        return AdjectiveTerm.of(text[: -len(word)] + word if text.istitle() else text)
    if kind in ("noun", None) and text.strip() and (nominal := nominals.parse(lexeme)):
        return NounTerm.of(nominal)
    return None


@lru_cache(maxsize=1 << 14)
def _parts_of_speech(term: str) -> tuple[PartOfSpeech, ...]:
    """The likeliest first."""
    words = term.split()
    if not words or any(word.lower() in PRONOUNS - {"sich", "etwas"} for word in words):
        return ()
    head, preposition = _without_preposition(term)
    if preposition and _parts_of_speech(head)[:1] == ("verb",):
        return ("verb",)
    found: list[PartOfSpeech] = []
    nominal = nominals.parse(Lexeme(term))
    word = words[-1].lower() if len(words) == 1 and term.istitle() else words[-1]
    if nominal and (nouns.analyses(nominal.noun.lemma) or nominal.modifiers):
        found.append("noun")
    if _infinitive(term):
        # Without a plural, the noun is only the infinitive with a capital.
        found.insert(len(found) if nominal and nominal.noun.plurals else 0, "verb")
    plain = all(adjectives.is_adverb(other) or other == "nicht" for other in words[:-1])
    if plain and word not in FUNCTION_WORDS:
        if any(not each.ending for each in adjectives.readings(word)):
            found += ["adjective", "adverb"]
        elif dictionary.lemmas(word, "adverb"):
            found.append("adverb")
        elif adjectives.ending_of(word) and not found:
            found.append("adjective")
    is_guessed = not (adjectives.is_sure(word) or dictionary.lemmas(word, "adverb"))
    if nominal and term.istitle() and not words[1:] and "adjective" in found and is_guessed:
        return tuple(dict.fromkeys(["noun", *found]))
    # A capital on an adjective or an adverb makes no noun of it that the lexicon does not list.
    if found[:1] == ["noun"] and found[1:] and nominal and not nominal.noun.certain:
        return tuple(found[1:])
    return tuple(found)


def _infinitive(term: str, declared: bool = False) -> str | None:
    """The term as `verbs.verb` takes it, if it is an infinitive and what belongs to that."""
    words = [word.strip("()") for word in term.split() if word not in _PLACEHOLDERS]
    if words[1:] and words[-1] == "sich":  # anmelden (sich)
        words = ["sich", *(word.rstrip(",") for word in words[:-1])]
    if not words or not all(word.isalpha() for word in words) or "zu" in words[-2:]:
        return None
    if len(words) == 1 or (words[0].lower() in FUNCTION_WORDS or not nouns.analyses(words[0])):
        words[0] = words[0].lower() if words[0].istitle() else words[0]
    known = verbs.is_infinitive(words[-1]) or (declared and words[-1].endswith(("en", "ln", "rn")))
    return " ".join(words) if known and words[-1].islower() else None


def _distinct(text: str, ways: Iterable[list[Edit]]) -> Iterator[list[Edit]]:
    def changing() -> Iterator[list[Edit]]:
        seen = {text}
        for edits in map(_merged, ways):
            if (result := Rewrite(text, edits).text) not in seen:
                seen.add(result)
                yield [edit for edit in edits if edit.text != edit.span.of(text)]

    return islice(changing(), MAX_CANDIDATES)


def _merged(edits: list[Edit]) -> list[Edit]:
    """In the text's order. Insertions at one place become one, in the order given: `sich aus`."""
    texts: dict[Span, str] = {}
    for edit in edits:
        is_insertion = edit.span.start == edit.span.end
        texts[edit.span] = texts.get(edit.span, "") * is_insertion + edit.text
    return sorted(Edit(span, text) for span, text in texts.items())
