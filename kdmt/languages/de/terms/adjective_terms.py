"""A term that is an adjective or an adverb, alone or after words that do not change."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kdmt.languages.de.lexicon import adjectives, compounds, dictionary, nouns, paradigms, verbs
from kdmt.languages.de.lexicon.adjectives import Adjective
from kdmt.languages.de.lexicon.declension import ENDINGS
from kdmt.languages.de.syntax import (
    agreement,
    case_faults,
    chunking,
    noun_phrases,
    places,
    roles,
)
from kdmt.languages.de.syntax.noun_phrases import NounPhrase
from kdmt.languages.de.syntax.tokens import Tokens, tokenize
from kdmt.languages.de.terms import slots
from kdmt.languages.de.terms.spelling import any_of, folded, spellings, word_end, word_start
from kdmt.languages.grammar import Occurrence, Slot
from kdmt.text.edits import Edit
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span

# These may stay undeclined before a noun: mit ausreichend Wasser.
_AMOUNT = re.compile("ausreichend|genügend|hinreichend|reichlich|viel|wenig|m..imal|halb|ganz")


@dataclass(frozen=True, slots=True)
class AdjectiveTerm:
    before: str  # with its trailing space: "frei " in "frei verkäuflich"
    adjective: Adjective
    pattern: re.Pattern[str]

    @classmethod
    def of(cls, term: str) -> "AdjectiveTerm":
        before, space, word = term.rpartition(" ")
        declined = [r for r in adjectives.readings(word) if r.ending and not r.degree]
        if declined and not adjectives.is_adverb(word):  # listed with an ending: obere
            word = declined[0].adjective.lemma
        entry = adjectives.adjective(word)
        wrong = [word + ending for ending in ENDINGS]
        pattern = any_of([before + space]) + any_of([*entry.forms(), *wrong])
        return cls(before + space, entry, re.compile(pattern))

    def phrase(self) -> Phrase:
        before = (spellings([word]) for word in self.before.split())
        return Phrase((*before, spellings(self.adjective.forms())), gaps=" ")

    def find(self, text: str) -> Iterator[Occurrence]:
        lower = folded(text)
        for found in self.pattern.finditer(lower):
            start, end = found.span()
            if word_start(lower, start) < start:
                continue
            if text[start].islower() and re.match("-[A-ZÄÖÜ]", text[end : end + 2]):
                continue  # a model's way to avoid declining it
            last = word_end(lower, end)
            front = start + len(self.before + self.adjective.lemma)
            if last == end:
                yield Occurrence(Span(start, end))
            elif front <= end and compounds.is_tail(lower[front:last]):  # Sterilfilter
                yield Occurrence(Span(start, front))

    def fault(self, text: str, found: Occurrence) -> str | None:
        tokens = tokenize(text)
        at = tokens.index(found.span.end - 1)
        if not self._endings(tokens, at, found):
            return None
        noun = tokens.noun_after(at) or at
        return f"“{text[tokens[at].start : tokens[noun].end]}” has the wrong adjective ending"

    def corrections(self, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        tokens = tokenize(text)
        at = tokens.index(found.span.end - 1)
        degree = self._degree(tokens[at].word, attributive=True)
        for ending in self._endings(tokens, at, found):
            yield [tokens.replace(at, self.adjective.form(degree, ending))]

    def _degree(self, word: str, attributive: bool) -> int:
        found = adjectives.readings(word)
        fitting = (each for each in found if bool(each.ending) == attributive)
        return next((each.degree for each in (*fitting, *found)), 0)

    def _endings(self, tokens: Tokens, at: int, found: Occurrence) -> list[str]:
        """The endings that it could have, if its own is certainly wrong."""
        word, lemma = tokens[at].word, self.adjective.lemma
        if not word.islower() or tokens[at].end != found.span.end or self.adjective.invariable:
            return []
        if word.startswith(lemma) and lemma.endswith("hoch") and word != lemma:
            return [word.removeprefix(lemma)]
        noun = tokens.noun_after(at)
        bare = word == lemma and not word.endswith("e")
        if noun is None:
            return [""] * _is_declined_predicate(tokens, at)
        if bare and noun > at + 1:
            return []
        known = [each for each in nouns.analyses(tokens[noun].word) if each.certain]
        form = tokens[noun].word
        if bare and any(each.adjectival for each in known):  # bei oral Behandelten
            return []
        if bare:
            # Without a determiner of its own before it, it is an adverb.
            phrase = replace(chunking.read(tokens, at), noun=noun)
            counted = phrase.preposition is not None or phrase.numeral is not None
            if not (
                agreement.has_determiner(phrase, known)
                if phrase.determiner is not None
                else counted and not _AMOUNT.match(word)
            ):
                return []
        else:
            phrase = chunking.read(tokens, noun)
            if at not in phrase.adjectives:
                return []
            if agreement.agrees(phrase, known, form):
                case = case_faults.required_case(phrase)
                phrase = replace(phrase, adjectives=())
                cells = (cell for _, cell in noun_phrases.readings(phrase) if cell.case == case)
                return list(dict.fromkeys(map(phrase.ending, cells)))
            phrase = replace(phrase, adjectives=tuple(a for a in phrase.adjectives if a != at))
        return _fitting_endings(phrase, known, form)

    def substitutions(self, slot: Slot) -> Iterator[list[Edit]]:
        tokens = tokenize(slot.text)
        own = slots.own_words(slot, tokens)
        if not own or not tokens[own[0]].word.islower():
            return
        first = at = own[0]
        if tokens[at - 1].word == "zu" and re.search("nde[mnrs]?$", tokens[at].word):
            return  # die zu prüfende Datei
        if (
            at + 1 in own
            and not tokens.is_attribute(at)
            and adjectives.readings(tokens[at + 1].word)
        ):
            at += slots.share(slot, tokens, at + 1) >= slots.SURE
        before = tokens[first - 1].word
        sure = first - 1 in own and slots.share(slot, tokens, first - 1) >= slots.SURE
        if (sure and adjectives.is_adverb(before)) or before + " " == self.before:
            first -= 1
        if (new := self._in_place_of(tokens, at)) is not None:
            yield [tokens.replace(first, self.before + new, at)]

    def _in_place_of(self, tokens: Tokens, at: int) -> str | None:
        word = tokens[at].word
        attributive = tokens.noun_after(at) is not None
        found = adjectives.readings(word)
        if not found and not adjectives.is_adverb(word):
            if dictionary.is_listed(word):
                return None
            ending = next((end for end in ENDINGS if attributive and word.endswith(end)), "")
            return self.adjective.form(0, ending)
        if any(each.adjective.invariable for each in found) and attributive:
            phrase = chunking.read(tokens, at + 1)
            endings = _fitting_endings(
                phrase, nouns.analyses(tokens[at + 1].word), tokens[at + 1].word
            )
            return self.adjective.form(0, endings[0] if endings else "")
        declined = [each for each in found if each.ending]
        plain = [each for each in found if not each.ending]
        if declined and attributive and plain:  # schneller: it is declined only in a noun phrase
            noun = tokens.noun_after(at) or at
            phrase = chunking.read(tokens, noun)
            known = nouns.analyses(tokens[noun].word)
            attributive = at in phrase.adjectives and (
                not known or bool(_fitting_endings(phrase, known, tokens[noun].word))
            )
        reading = next(iter(declined + plain if attributive else plain + declined), None)
        if reading is None:
            return self.adjective.lemma
        return self.adjective.form(reading.degree, reading.ending)


def _is_declined_predicate(tokens: Tokens, at: int) -> bool:
    """`Die Nadel ist sterile`."""
    word, before, after = (tokens[at + step].word for step in (0, -1, 1))
    if not adjectives.ending_of(word) or adjectives.is_adverb(word) or verbs.readings(word):
        return False
    follows = verbs.helper(before) == "sein" and before != "sein" and after == "."
    precedes = after == "sein" and places.ends_phrase(tokens, at + 1)
    return follows or (precedes and chunking.read(tokens, at + 1).determiner is None)


def _fitting_endings(phrase: NounPhrase, known: Sequence[paradigms.Noun], form: str) -> list[str]:
    cells = [cell for noun in known for cell in noun_phrases.noun_cells(phrase, noun, form)]
    cases = roles.likely_cases(phrase, (cell.case for cell in cells)) if cells else []
    endings = (phrase.ending(cell) for case in cases for cell in cells if cell.case == case)
    return list(dict.fromkeys(endings))
