"""A term that is a verb, alone or with words that belong to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.languages.de.lexicon import dictionary, government, verbs
from kdmt.languages.de.lexicon.actions import is_action, nouns_for
from kdmt.languages.de.lexicon.conjugation import NON_FINITE, Form
from kdmt.languages.de.lexicon.declension import ENDINGS
from kdmt.languages.de.lexicon.government import ACCUSATIVE, Frame, Government
from kdmt.languages.de.lexicon.verbs import Verb
from kdmt.languages.de.syntax import clauses, places
from kdmt.languages.de.syntax.arguments import combined
from kdmt.languages.de.syntax.tokens import Tokens, tokenize
from kdmt.languages.de.terms import noun_substitution, slots, valency, verb_faults
from kdmt.languages.de.terms import verb_substitution as substitution
from kdmt.languages.de.terms.nominals import Nominal
from kdmt.languages.de.terms.noun_terms import NounTerm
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
class VerbTerm:
    verb: Verb
    government: Government
    forms: frozenset[str]  # those in one piece, folded
    whole: re.Pattern[str]  # the same, and some wrong ones
    finite: re.Pattern[str] | None  # those that leave a particle behind
    particle: re.Pattern[str]
    actions: tuple[NounTerm, ...]

    @classmethod
    def of(cls, verb: Verb, preposition: str = "") -> "VerbTerm":
        whole = re.compile(
            any_of([*_joined_forms(verb), verb_faults.naive_participle(verb)]) + r"\b"
        )
        finite = re.compile(any_of(_finite_forms(verb)) + r"\b") if verb.particle else None
        particle = re.compile(rf"\b{any_of([verb.particle.strip()])}\b(?!-)")
        actions = tuple(NounTerm.of(Nominal(noun)) for noun in nouns_for(verb))
        governs = government.narrowed(government.of(verb.lemma), verb.reflexive, preposition)
        return cls(
            verb,
            governs,
            frozenset(spellings(_joined_forms(verb))),
            whole,
            finite,
            particle,
            actions,
        )

    def phrase(self) -> Phrase:
        *before, _ = self.verb.lemma.split()
        forms = (form.rpartition(" ")[2] for form in _joined_forms(self.verb))
        return Phrase((*(spellings([word]) for word in before), spellings(forms)), gaps=" ")

    def stem(self) -> Phrase | None:
        return Phrase((spellings(_finite_forms(self.verb)),)) if self.verb.particle else None

    def find(self, text: str) -> Iterator[Occurrence]:
        lower = folded(text)
        found = [
            Occurrence(Span(*match.span()))
            for match in self.whole.finditer(lower)
            if word_start(lower, match.start()) == match.start() and self._is_verb(text, match)
        ]
        others = [each for action in self.actions for each in action.find(text)]
        others += truncations(text, self.forms)
        if self.finite and self.particle.search(lower):
            others += self._separated(text, lower, self.finite)
        covered = {at for each in found for at in range(each.span.start, each.span.end)}
        for other in others:
            if covered.isdisjoint(letters := range(other.span.start, other.span.end)):
                found.append(other)
                covered.update(letters)
        return iter(sorted(found, key=lambda each: each.span))

    def _is_verb(self, text: str, match: re.Match[str]) -> bool:
        """`Stelle` is no form of `stellen`, but `das Stellen` is."""
        word = text[match.start() : match.end()]
        if not word.istitle() or match[0].removesuffix("s") == self.verb.lemma:
            return True
        tokens = tokenize(text)
        return not tokens[tokens.index(match.start())].is_noun or not dictionary.lemmas(
            word, "noun"
        )

    def _separated(self, text: str, lower: str, finite: re.Pattern[str]) -> Iterator[Occurrence]:
        for match in finite.finditer(lower):
            if word_start(lower, match.start()) < match.start():
                continue
            tokens = tokenize(text.lower() if text.isupper() else text)
            at = tokens.index(match.start())
            clause = clauses.clause_of(tokens, at, is_verb=True)
            end = tokens[clause.words[-1]].end
            for particle in self.particle.finditer(lower, match.end(), end + 1):
                last = tokens.index(particle.end() - 1)
                if last in clause.words and places.stands_as_particle(tokens, last):
                    yield Occurrence(Span(*match.span()), (Span(*particle.span()),))
                    break

    def fault(self, text: str, found: Occurrence) -> str | None:
        if action := self._action_at(text, found):
            return action.fault(text, found)
        fault = verb_faults.fault(self.verb, self.government, tokenize(text), found)
        return fault.message if fault else None

    def _action_at(self, text: str, found: Occurrence) -> NounTerm | None:
        tokens = tokenize(text)
        if found.detached or not tokens[tokens.index(found.span.start)].is_noun:
            return None
        word = text[word_start(text, found.span.start) : word_end(text, found.span.end) + 1]
        return next((action for action in self.actions if any(action.find(word))), None)

    def corrections(self, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        if action := self._action_at(text, found):
            yield from action.corrections(text, found)
        elif fault := verb_faults.fault(self.verb, self.government, tokenize(text), found):
            yield from fault.corrections

    def substitutions(self, slot: Slot) -> Iterator[list[Edit]]:
        tokens = tokenize(slot.text)
        own = slots.own_words(slot, tokens) or _verbs_of_particles(slot, tokens)
        own = _full_verb_haben(slot, tokens) or own
        at = next((at for at in own if _is_verbal(tokens, at)), None)
        if at is None:
            if own and _is_invented(tokens, own[0]):
                if self.government.frames[0] == Frame((ACCUSATIVE,)):
                    yield substitution.for_invented(self.verb, tokens, own[0])
            elif own and is_action(tokens[own[0]].word):
                for action in self.actions[:3]:
                    yield from noun_substitution.substitutions(action.nominal, slot)
        elif substitution.is_attribute(tokens, at):
            if valency.fits_attribute(self.government, tokens, at):
                yield from substitution.declined(self.verb, tokens, at)
        else:
            for dropped in self._other_words(slot, tokens, at, own):
                if not self._leaves_words(slot, tokens, at, dropped):
                    fittings = valency.fittings(self.government, tokens, at, dropped)
                    ways = list(substitution.conjugated(self.verb, tokens, at, dropped))
                    yield from combined(fittings, ways)

    def _leaves_words(self, slot: Slot, tokens: Tokens, at: int, dropped: frozenset[int]) -> bool:
        """Whether more than the verb renders the term: `Kontakt aufnehmen`, `nicht mehr nehmen`."""
        clause = clauses.clause_of(tokens, at, is_verb=True)
        repeated = {action.nominal.noun.lemma for action in self.actions}
        for other in set(clause.words) - dropped - {at}:
            word = tokens[other].word
            is_verb = other in clause.verbs and not verbs.helper(word)
            if tokens[other].is_noun or is_verb or word == "nicht" or word.startswith("kein"):
                least = slots.LIKELY if word in repeated else slots.SURE
                if slots.share(slot, tokens, other) >= least:
                    return True
        return False

    def _other_words(
        self, slot: Slot, tokens: Tokens, at: int, own: list[int]
    ) -> list[frozenset[int]]:
        """What may belong to the own verb: `starten ... neu`, `nehmen ... in Betrieb`."""
        clause = clauses.clause_of(tokens, at, is_verb=True)
        end = at - 1 - (tokens[at - 1].word == "zu")
        if clauses.is_fronted(tokens, clause, at) and at != clause.words[-1]:
            end = clauses.particle_of(tokens, clause, at) or clause.words[-1] + 1
            end -= 1
        listed = self.verb.particle.split()
        words = range(end, max(-1, end - max(len(listed), 1)), -1)
        if listed and [tokens[word].word for word in words] == listed[::-1]:
            return [frozenset(words)]
        if end not in own or end == at or tokens[end].word == "mehr":
            return [frozenset()]
        before = tokens[end - 1].word
        governed = tokens[end].is_noun and before in ("in", "außer", "zur", "zum")
        dropped = frozenset([end - 1, end] if governed else [end])
        if tokens[end].is_noun and not governed:
            return [frozenset()]
        sure = slots.share(slot, tokens, end) >= slots.SURE
        return [dropped] if sure else [frozenset(), dropped]


def _finite_forms(verb: Verb) -> list[str]:
    return [text for form in verb.forms if form not in NON_FINITE for text in verb.forms[form]]


def _joined_forms(verb: Verb) -> list[str]:
    forms = [verb.particle + text for texts in verb.forms.values() for text in texts]
    participles = [verb.particle + text for text in verb.forms[Form.PARTICIPLE]]
    participles.append(verb.lemma + "d")
    if verb.particle:
        forms.append(verb.joined(Form.ZU_INFINITIVE))
        participles.append(forms[-1] + "d")
    return forms + [participle + ending for participle in participles for ending in ENDINGS]


def _is_verbal(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word
    return word.islower() and (bool(verbs.readings(word)) or tokens.is_attribute(at))


def _is_invented(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word.lower()
    asks = at == tokens.sentence(at).start and tokens.written(at + 1) == "Sie"
    return asks and word.endswith("n") and not dictionary.is_listed(word)


def _full_verb_haben(slot: Slot, tokens: Tokens) -> list[int]:
    """`wenn Sie Schmerzen haben` may render "experience"."""
    return [
        at
        for at in (tokens.index(span.start) for span in slot.words[:1])
        if verbs.helper(tokens[at].word) == "haben"
        and clauses.clause_of(tokens, at).verbs == [at]
        and slots.share(slot, tokens, at) >= slots.SURE
    ]


def _verbs_of_particles(slot: Slot, tokens: Tokens) -> list[int]:
    """Sometimes only a verb's particle attends to the term."""
    found = []
    for at in (tokens.index(span.start) for span in slot.words):
        clause = clauses.clause_of(tokens, at)
        found += [v for v in clause.verbs[:1] if clauses.particle_of(tokens, clause, v) == at]
    return found
