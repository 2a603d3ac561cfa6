"""A term that is a noun or a noun phrase."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kdmt.languages.de.lexicon import compounds, dictionary, nouns, paradigms, verbs
from kdmt.languages.de.lexicon.declension import ENDINGS, PLURAL, Cell
from kdmt.languages.de.lexicon.paradigms import Noun
from kdmt.languages.de.syntax import (
    agreement,
    case_faults,
    chunking,
    clauses,
    noun_phrases,
    predicates,
    references,
)
from kdmt.languages.de.syntax.tokens import tokenize
from kdmt.languages.de.terms import noun_substitution
from kdmt.languages.de.terms.clause_faults import Fault, wrong_number
from kdmt.languages.de.terms.nominals import Modifier, Nominal
from kdmt.languages.de.terms.redeclension import rewritten
from kdmt.languages.de.terms.spelling import (
    any_of,
    folded,
    spellings,
    truncations,
    word_end,
    word_start,
)
from kdmt.languages.grammar import Occurrence, Slot
from kdmt.text.edits import Edit
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span


@dataclass(frozen=True, slots=True)
class NounTerm:
    nominal: Nominal
    forms: frozenset[str]  # folded
    fronts: tuple[str, ...]  # folded, the longest first
    pattern: re.Pattern[str]  # matches up to the end of the noun's shortest stem

    @classmethod
    def of(cls, nominal: Nominal) -> "NounTerm":
        forms = spellings(nominal.noun.all_forms())
        fronts = spellings(nominal.fronts())
        stems = {min(filter(form.startswith, forms + fronts), key=len) for form in forms}
        modifiers = "".join(any_of(_declined(each)) + " +" for each in nominal.modifiers)
        pattern = re.compile(f"{modifiers}({any_of(stems)})")
        return cls(nominal, frozenset(forms), tuple(sorted(fronts, key=len)[::-1]), pattern)

    def phrase(self) -> Phrase:
        nominal, noun = self.nominal, self.nominal.noun
        forms = [noun.plurals[0] if nominal.listed_in_plural else noun.lemma, *noun.all_forms()]
        if not noun.certain:
            forms += [noun.lemma + ending for ending in ("s", "e", "en", "n")]
        if nominal.is_one_word:
            return Phrase((spellings([*forms, nominal.as_front()]),), True, True)
        before = [_declined(each)[each.declined :] for each in nominal.modifiers]
        after = [[word] for word in nominal.tail.split()]
        return Phrase(tuple(map(spellings, [*before, forms, *after])))

    def plural(self) -> str | None:
        noun = self.nominal.noun
        forms = (
            noun.forms(Cell("nom", PLURAL), "e")
            if noun.certain and not self.nominal.is_coordination
            else ()
        )
        return self.nominal.written(forms[0], "e") if forms else None

    def find(self, text: str) -> Iterator[Occurrence]:
        lower = folded(text)
        for found in self.pattern.finditer(lower):
            if self.nominal.is_one_word:
                end = self._end_in_word(text, lower, found.start())
            else:
                end = self._end_of_phrase(lower, found)
            if end:
                yield Occurrence(Span(found.start(), end))
        if self.nominal.is_one_word:
            yield from truncations(text, self.forms)

    def _end_of_phrase(self, lower: str, found: re.Match[str]) -> int | None:
        end, tail = word_end(lower, found.end()), folded(self.nominal.tail)
        whole = word_start(lower, found.start()) == found.start()
        if not (whole and self._is_form(lower[found.start(1) : end])):
            return None
        for spelling in spellings([tail]):
            if lower.startswith(spelling, end) and not lower[end + len(spelling) :][:1].isalnum():
                return end + len(spelling)
        return None

    def _end_in_word(self, text: str, lower: str, at: int) -> int | None:
        start = word_start(lower, at)
        end = word_end(lower, at + self.nominal.noun.lemma.rfind("-") + 1)
        word, front, rest = text[start:end], lower[start:at], lower[at:end]
        if front and (compounds.is_particle(front) or not _can_be_front(front)):
            return None
        if self._is_form(rest):
            return end if self._is_this_noun(word, front, text[end : end + 5]) else None
        for own in filter(rest.startswith, self.fronts):
            tail = rest[len(own) :]
            if compounds.is_tail(tail) if tail else lower.startswith("-", end):
                is_verb = word.islower() and verbs.readings(word)
                return None if is_verb else at + len(own)
        return None

    def _is_form(self, letters: str) -> bool:
        """A right form, or the noun with an ending that makes no other word of it."""
        if letters in self.forms:
            return True
        noun = self.nominal.noun
        stems = (paradigms.key(stem) for stem in (noun.lemma, *noun.plurals))
        letters = paradigms.key(letters)
        if not any(letters.removeprefix(stem) in nouns.PLAUSIBLE_ENDINGS for stem in stems):
            return False
        word = letters.capitalize()
        lemmas = {*dictionary.lemmas(word, "noun"), dictionary.other_lemma(word)} - {None}
        return noun.lemma in lemmas or not (lemmas or verbs.readings(letters))

    def _is_this_noun(self, word: str, front: str, following: str) -> bool:
        if word.islower() or (following.rstrip(" ,.") == " Sie" and verbs.readings(word.lower())):
            return not dictionary.is_listed(word.lower())
        if not front or not dictionary.lemmas(word, "noun"):
            return True
        # A listed word with another head only looks like a compound: Legende, Ende.
        genders = set(self.nominal.noun.genders)
        return not genders or any(genders & set(noun.genders) for noun in nouns.analyses(word))

    def fault(self, text: str, found: Occurrence) -> str | None:
        noun = self.nominal.noun
        head = self._head(text, found) if noun.certain or self.nominal.gender_given else None
        if head is None:
            return None
        phrase, form = head
        is_lemma = paradigms.key(form) == paradigms.key(noun.lemma)
        if not noun.certain:  # only its gender is known
            noun = replace(noun, singular=form, plurals=(form,), genitives=(form,))
        elif not noun.plurals and not is_lemma:  # the lexicon may only lack the plural
            noun = replace(noun, plurals=(form,))
        if agreement.agrees(phrase, [noun], form):
            distant = self._distant_fault(phrase)
            return case_faults.fault(phrase) or (distant.message if distant else None)
        word = phrase.tokens[phrase.noun].word
        others = [other for other in nouns.analyses(word) if self._may_be(other, is_lemma)]
        if others and agreement.agrees(phrase, others, word):
            return None
        return agreement.explain(phrase, noun, form)

    def _may_be(self, other: Noun, is_lemma: bool) -> bool:
        """`zum Speichern` holds no `Speicher`, and `Band` may be either of two words."""
        if other.lemma.lower().endswith(self.nominal.noun.lemma.lower()):
            return other.certain and not self.nominal.gender_given
        return not is_lemma

    def corrections(self, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        if head := self._head(text, found):
            phrase, form = head
            word = phrase.tokens[phrase.noun].word
            noun = self.nominal.noun
            noun = noun.after(word[: -len(form)]) if len(word) > len(form) else noun
            case = case_faults.required_case(phrase)
            if not case and (distant := self._distant_fault(phrase)):
                yield from distant.corrections
            else:
                yield from rewritten(Nominal(noun), phrase, word, required=case)

    def _distant_fault(self, phrase: noun_phrases.NounPhrase) -> Fault | None:
        """Of its verb or its relative pronoun, if the phrase agrees in itself."""
        tokens, readings = phrase.tokens, noun_phrases.readings(phrase)
        if not readings or self.nominal.gender_given or not all(n.certain for n, _ in readings):
            return None
        if ways := references.relative_corrections(phrase):
            pronoun, noun = tokens[phrase.noun + 2].word, tokens[phrase.noun].word
            return Fault(f"“{pronoun}” does not agree with “{noun}”", ways)
        clause = clauses.clause_of(tokens, phrase.noun)
        finite = predicates.finite_verb(tokens, clause)
        is_subject = phrase.start in clause.words[: 1 + clause.subordinate]
        return wrong_number(tokens, clause, finite) if finite and is_subject else None

    def _head(self, text: str, found: Occurrence) -> tuple[noun_phrases.NounPhrase, str] | None:
        """The phrase that the term is the head of, and the letters of its noun."""
        tokens = tokenize(text)
        at = tokens.index(found.span.start) + len(self.nominal.modifiers)
        token = tokens[at]
        if not token.is_noun or token.end > found.span.end or token.word.isupper():
            return None
        return chunking.read(tokens, at), text[max(token.start, found.span.start) : token.end]

    def substitutions(self, slot: Slot) -> Iterator[list[Edit]]:
        return noun_substitution.substitutions(self.nominal, slot)


def _declined(modifier: Modifier) -> list[str]:
    """The bare stem comes first."""
    return [modifier.stem + ending for ending in ("", *ENDINGS[::-1] * modifier.declined)]


def _can_be_front(letters: str) -> bool:
    # Long runs of letters are names that no lexicon has.
    return len(letters) > 5 or compounds.is_front(letters)
