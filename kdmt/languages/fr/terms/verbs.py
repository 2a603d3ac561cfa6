"""A verb in a sentence: finding and judging it."""

from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import derivation, lookup
from kdmt.languages.fr.lexicon.determiners import DETERMINERS, WITH_PREPOSITION
from kdmt.languages.fr.lexicon.paradigms import (
    ANY,
    CELLS,
    GERUND,
    IMPERATIVE,
    INFINITIVE,
    NONE,
    PARTICIPLE,
    PLURAL,
    PRESENT,
    Cells,
    Form,
)
from kdmt.languages.fr.syntax import dependencies, faults, tagging, verb_groups
from kdmt.languages.fr.syntax.revision import Changes, elision_fault
from kdmt.languages.fr.syntax.sentence import Sentence, sentence
from kdmt.languages.fr.terms import slots
from kdmt.languages.fr.terms.nouns import NounTerm
from kdmt.languages.fr.terms.verb_substitution import own_verb, preposition_of, rewritten
from kdmt.languages.grammar import Lexeme, Occurrence, Slot
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span

_REACH = 10  # tokens between a verb and the rest of its phrase
_TIMES = frozenset("fois seconde secondes minute minutes instant moment peu jour jours".split())
_NAMES = {PRESENT: "conjugated", INFINITIVE: "an infinitive", PARTICIPLE: "a past participle"}
_NAMES[GERUND] = "a present participle"


@dataclass(frozen=True, slots=True)
class VerbTerm:
    verb: verb_groups.Verb
    phrase: Phrase
    stem: Phrase
    finder: slots.Finder
    complement: slots.Finder | None
    nouns: tuple[NounTerm, ...]

    @classmethod
    def of(cls, verb: verb_groups.Verb) -> "VerbTerm":
        own = lookup.paradigm(verb.entry)
        # The simple past and "tu" are found, but search is not offered them.
        usual = [f.text for f in own if f.tense != "past" and f.person not in ("1s", "2s")]
        names = [] if verb.complement else derivation.nominalisations(verb.entry.lemma)
        rest = [[text] for text in verb.complement.split()]
        texts = [form.text for form in own]
        if prefix := derivation.again(verb.entry.lemma):
            texts += [prefix + text for text in texts]
        return cls(
            verb,
            slots.phrase_of([usual, *rest]),
            slots.phrase_of([usual]),
            slots.Finder.of([[*texts, *names, *(name + "s" for name in names)]]),
            slots.Finder.of(rest) if rest else None,
            tuple(NounTerm.of(Lexeme(name, "noun")) for name in names),
        )

    def find(self, text: str) -> Iterator[Occurrence]:
        verb = self.verb
        for span in self.finder.find(text):
            if not (verb.reflexive or verb.complement or verb.preposition):
                yield Occurrence(span)
                continue
            s = sentence(text)
            at = s.tokens(span)[0]
            rest = self._complement(s, at)
            if rest is None and verb.complement:
                continue
            pronoun = verb_groups.reflexive_pronoun(s, at) if verb.reflexive else None
            others = [s.span(n) for n in (pronoun, self._preposition(s, at)) if n is not None]
            yield Occurrence(span, tuple(sorted([*others, *([rest] if rest else [])])))

    def fault(self, s: Sentence, found: range) -> str | None:
        at = found[0]
        this = s[at]
        if self.verb.entry.lemma not in this.infinitives:
            noun = self._noun(s, at)
            return noun.fault(s, found) if noun else None
        if message := elision_fault(s, at):
            return message
        if s.is_name(at) or (
            this.nouns and not tagging.is_finite(s, at) and tagging.auxiliary(s, at) is None
        ):
            return None
        if tense := self._wanted_tense(s, at):
            return f"“{this.raw}” must be {_NAMES[tense]} here"
        if this.persons and (person := _wanted_person(s, at)):
            return f"“{this.raw}” does not agree with its subject, in person {person[0]}"
        if PARTICIPLE in this.tenses and tagging.is_modifier(s, at):
            noun_at = faults.disagreement(s, at)
            if noun_at is not None:
                return f"“{this.raw}” does not agree with “{s[noun_at].raw}”"
        return self._pronoun_fault(s, at) or self._preposition_fault(s, at)

    def corrections(self, s: Sentence, found: range) -> Iterator[Changes]:
        at, entry = found[0], self.verb.entry
        if entry.lemma not in s[at].infinitives:
            if noun := self._noun(s, at):
                yield from noun.corrections(s, found)
            return
        tense = self._wanted_tense(s, at)
        forms = [form for form in verb_groups.readings(s, at) if form.entry.lemma == entry.lemma]
        if tense == PRESENT or (s[at].persons and not tense and _wanted_person(s, at)):
            own = next(
                (f.tense for f in s[at].verbs if f.person and f.tense != IMPERATIVE), PRESENT
            )
            person = _subject_person(s, at)
            forms = [Form("", entry, tense=own if person else IMPERATIVE, person=person or "2p")]
        elif tense in (INFINITIVE, GERUND):
            forms = [Form("", entry, tense=tense)]
        elif tense or (forms and forms[0].tense == PARTICIPLE):
            forms = self._participles(s, at, ANY)
        for form in forms:
            yield from rewritten(s, at, form, self.verb, (), self._complement(s, at) is not None)

    def substitutions(self, s: Sentence, slot: Slot) -> Iterator[Changes]:
        at, rest = own_verb(s, slot)
        if at is None:
            return
        forms = verb_groups.readings(s, at)
        if not forms and s[at].text.removesuffix("s").endswith(("ion", "age", "ment", "ure")):
            for noun in self.nouns:
                yield from noun.substitutions(s, slot)
        elif not forms and tagging.is_modifier(s, at):  # "est actif" for "is activated"
            forms = self._participles(s, at, s[at].adjective_cells)
        complete = self._complement(s, at)
        if complete:
            rest = tuple(n for n in rest if not complete.overlaps(s.span(n)))
        for form in forms:
            yield from rewritten(s, at, form, self.verb, rest, complete is not None)

    def _participles(self, s: Sentence, at: int, cells: Cells) -> list[Form]:
        """Those among `cells` that fit what the token depends on."""
        auxiliary = tagging.auxiliary(s, at)
        if nouns := dependencies.controllers(s, at):
            listed = dependencies.is_coordinated(s, tagging.noun_phrase(s, nouns[0]))
            cells = cells & (tagging.cells_of(s, nouns[0]) | (PLURAL if listed else NONE)) or cells
        elif auxiliary is not None and "avoir" in s[auxiliary].infinitives:
            cells = Cells({"ms"})
        return [Form("", self.verb.entry, cell, PARTICIPLE) for cell in CELLS if cell in cells]

    def _noun(self, s: Sentence, at: int) -> NounTerm | None:
        return next((noun for noun in self.nouns if s[at].text in noun.phrase.words[0]), None)

    def _complement(self, s: Sentence, at: int) -> Span | None:
        for span in self.complement.find(s.text) if self.complement else ():
            between = range(at + 1, s.tokens(span)[0])
            parted = (s[n].text in closed.STOPS or tagging.is_finite(s, n) for n in between)
            if span.start > s.starts[at] and len(between) <= _REACH and not any(parted):
                return span
        return None

    def _preposition(self, s: Sentence, at: int) -> int | None:
        later = s.onwards(at + 1) if self.verb.preposition else ()
        return next((n for n in later if preposition_of(s, n) == self.verb.preposition), None)

    def _wanted_tense(self, s: Sentence, at: int) -> str | None:
        this = s[at]
        is_infinitive = this.tenses == {INFINITIVE}
        only_finite = (
            all(form.person for form in this.verbs) and not this.nouns and not this.adjectives
        )
        if not is_infinitive and not only_finite:
            return None
        tense = verb_groups.required_tense(s, at)
        if tense == PRESENT:
            return tense if is_infinitive else None
        may_be_noun = (
            s[at - 1].text in ("de", "d'") and "3s" in this.persons
        )  # one that is unlisted
        return None if tense == INFINITIVE and (is_infinitive or may_be_noun) else tense

    def _pronoun_fault(self, s: Sentence, at: int) -> str | None:
        this = s[at]
        if not self.verb.reflexive:
            return None
        if PARTICIPLE in this.tenses and not tagging.is_finite(s, at):
            auxiliary = tagging.auxiliary(s, at)
            if auxiliary is None or "avoir" not in s[auxiliary].infinitives:
                return None
            return f"“{this.raw}” takes a reflexive pronoun and “être”"
        pronoun = verb_groups.reflexive_pronoun(s, at)
        if pronoun is None:
            causative = s[tagging.skip_adverbs(s, at - 1, -1)].infinitives & {"faire", "laisser"}
            is_adjective = GERUND in this.tenses and this.adjectives
            return (
                None if causative or is_adjective else f"“{this.raw}” lacks its reflexive pronoun"
            )
        if s[pronoun].text in ("se", "s'"):
            governor = s[tagging.governing_verb(s, at)]
            if governor.persons and governor.persons <= {"1p", "2p"}:
                return f"“{s[pronoun].raw}” does not agree with “{governor.raw}”"
        return None

    def _preposition_fault(self, s: Sentence, at: int) -> str | None:
        if not self.verb.preposition or self._preposition(s, at) is not None:
            return None
        after = tagging.skip_adverbs(s, at + 1)
        text = s[after].text
        if text not in DETERMINERS or text in WITH_PREPOSITION or s[after + 1].text in _TIMES:
            return None
        return f"“{s[at].raw}” needs “{self.verb.preposition}” before its object"


def _subject_person(s: Sentence, at: int) -> str | None:
    first = tagging.before_clitics(s, at)
    for near in (first, first + 1):
        if s[near].text in closed.SUBJECTS:
            return closed.SUBJECTS[s[near].text]
    nouns = dependencies.subjects(s, at)
    return "3" + max(cell[1] for cell in tagging.cells_of(s, nouns[0])) if nouns else None


def _wanted_person(s: Sentence, at: int) -> str | None:
    """The person of a subject that stands right before a verb and disagrees with it."""
    first = tagging.before_clitics(s, at)
    if s[at].nouns or s[at].adjectives or s[first].text == "c'":
        return None
    if s[at + 1].is_enclitic or not verb_groups.is_plain_subject(s, first):
        return None
    if s[first].nouns:
        persons = {"3" + cell[1] for cell in tagging.cells_of(s, first)}
        return None if persons & s[at].persons or s[first].text == "plupart" else min(persons)
    person = closed.SUBJECTS[s[first].text]
    return None if person in s[at].persons else person
