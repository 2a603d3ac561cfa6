"""A verb in a sentence: finding and judging it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import derivation, lookup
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
    SUBJUNCTIVE,
    Cells,
    Form,
)
from kdmt.languages.fr.syntax import dependencies, faults, tagging, verb_groups
from kdmt.languages.fr.syntax.complements import preposition_of
from kdmt.languages.fr.syntax.linking import relinked
from kdmt.languages.fr.syntax.revision import Changes, elision_fault
from kdmt.languages.fr.syntax.sentence import Sentence, sentence
from kdmt.languages.fr.terms import polarity, slots, verb_faults
from kdmt.languages.fr.terms.nouns import NounTerm
from kdmt.languages.fr.terms.own_verb import Predicate, own_verb
from kdmt.languages.fr.terms.verb_substitution import conjugated, replaced
from kdmt.languages.grammar import Lexeme, Occurrence, Slot
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span

_REACH = 10  # tokens between a verb and the rest of its phrase
_ACTIONS = ("ion", "age", "ment", "ure", "ée", "prise")  # endings of nouns made from verbs
_NAMES = {PRESENT: "conjugated", INFINITIVE: "an infinitive", PARTICIPLE: "a past participle"}
_NAMES |= {GERUND: "a present participle", SUBJUNCTIVE: "a subjunctive"}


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
        is_verb = tagging.is_finite(s, at) or tagging.auxiliary(s, at) is not None
        if s.is_name(at) or (this.nouns and not is_verb and s[at - 1].text not in closed.SUBJECTS):
            return None
        if tense := verb_faults.wanted_tense(s, at):
            return f"“{this.raw}” must be {_NAMES[tense]} here"
        if this.persons and (person := verb_faults.wanted_person(s, at)):
            return f"“{this.raw}” does not agree with its subject, in person {person[0]}"
        if verb_faults.has_false_agreement(s, at):
            return f"“{this.raw}” must not agree after “avoir”"
        if PARTICIPLE in this.tenses and tagging.is_modifier(s, at):
            noun_at = faults.disagreement(s, at)
            if noun_at is not None:
                return f"“{this.raw}” does not agree with “{s[noun_at].raw}”"
        forms = (f for f in verb_groups.readings(s, at) if f.entry.lemma == self.verb.entry.lemma)
        if (form := next(forms, None)) is None:
            return None
        return verb_faults.fault(s, Predicate.of(s, at, form), self.verb, self._rest(s, at))

    def corrections(self, s: Sentence, found: range) -> Iterator[Changes]:
        at, entry = found[0], self.verb.entry
        if entry.lemma not in s[at].infinitives:
            if noun := self._noun(s, at):
                yield from noun.corrections(s, found)
            return
        tense = verb_faults.wanted_tense(s, at)
        forms = [form for form in verb_groups.readings(s, at) if form.entry.lemma == entry.lemma]
        if tense == PRESENT or (s[at].persons and not tense and verb_faults.wanted_person(s, at)):
            own = next(
                (f.tense for f in s[at].verbs if f.person and f.tense != IMPERATIVE), PRESENT
            )
            is_joined = s[tagging.before_clitics(s, at)].text in ("et", "puis")
            person = None if is_joined and not s[at].persons else verb_faults.subject_person(s, at)
            forms = [Form("", entry, tense=own if person else IMPERATIVE, person=person or "2p")]
        elif tense == SUBJUNCTIVE:
            forms = [replace(form, tense=tense) for form in forms]
        elif tense in (INFINITIVE, GERUND):
            forms = [Form("", entry, tense=tense)]
        elif tense or (forms and forms[0].tense == PARTICIPLE):
            forms = self._participles(s, at, ANY)
        for form in forms:
            old = Predicate.of(s, at, form)
            stray = verb_faults.stray_complements(s, old, self.verb, self._rest(s, at))
            reflexive = self.verb.reflexive or old.pronoun is not None
            if (links := relinked(s, stray, self.verb.frame(reflexive))) is not None:
                yield from conjugated(s, old, self.verb, reflexive, links)

    def substitutions(self, s: Sentence, slot: Slot) -> Iterator[Changes]:
        if (own := own_verb(s, slot)) is None:
            return
        at, rest = own
        forms = verb_groups.readings(s, at)
        if not forms and s[at].text.removesuffix("s").endswith(_ACTIONS):
            for noun in self.nouns:
                yield from noun.substitutions(s, slot)
        elif not forms and tagging.is_modifier(s, at):  # "est actif" for "is activated"
            forms = self._participles(s, at, s[at].adjective_cells)
        elif tagging.is_modifier(s, at):  # "le nom correspondant"
            forms = [form for form in forms if form.tense != GERUND]
        if complete := self._complement(s, at):
            rest = tuple(s.tokens(complete))
        is_reversed = polarity.is_reversed(s, at, self.verb.entry.lemma)
        negation = polarity.own_negation(s, at, slot) if is_reversed else ()
        for form in forms:
            old = replace(Predicate.of(s, at, form, rest), negation=negation)
            yield from replaced(s, old, self.verb, bool(complete))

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
        if self.complement is None:
            return None
        start, end = s.ends[at], s.ends[min(at + 2 * _REACH, len(s) - 1)]
        for found in self.complement.find(s.text[start:end]):
            span = Span(start + found.start, start + found.end)
            between = range(at + 1, s.tokens(span).start)
            parted = (s[n].text in closed.STOPS or tagging.is_finite(s, n) for n in between)
            if len(between) <= _REACH and not any(parted):
                return span
        return None

    def _preposition(self, s: Sentence, at: int) -> int | None:
        later = s.onwards(at + 1) if self.verb.preposition else ()
        return next((n for n in later if preposition_of(s, n) == self.verb.preposition), None)

    def _rest(self, s: Sentence, at: int) -> range:
        span = self._complement(s, at)
        return s.tokens(span) if span else range(0)
