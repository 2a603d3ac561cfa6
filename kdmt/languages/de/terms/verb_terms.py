"""A term that is a verb, alone or with words that belong to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.languages.de.lexicon import dictionary, nouns, verbs
from kdmt.languages.de.lexicon.conjugation import NON_FINITE, Form
from kdmt.languages.de.lexicon.declension import ENDINGS
from kdmt.languages.de.lexicon.paradigms import Noun
from kdmt.languages.de.lexicon.verbs import Verb
from kdmt.languages.de.syntax import clauses
from kdmt.languages.de.syntax.tokens import Tokens, tokenize
from kdmt.languages.de.terms import noun_substitution, slots, verb_faults
from kdmt.languages.de.terms import verb_substitution as substitution
from kdmt.languages.de.terms.nominals import Nominal
from kdmt.languages.de.terms.noun_terms import NounTerm
from kdmt.languages.de.terms.spelling import any_of, folded, spellings, word_start
from kdmt.languages.grammar import Occurrence, Slot
from kdmt.text.edits import Edit
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span

# How nouns of action are made. Each counts only if the lexicon has it.
_DERIVATIONS = [
    ("(en|(?<=er)n)$", "ung"),
    ("eln$", "lung"),
    ("nen$", "nung"),
    ("izieren$", "ikation"),
    ("ieren$", "ation"),
    ("nehmen$", "nahme"),
    ("geben$", "gabe"),
    ("wählen$", "wahl"),
    ("schließen$", "schluss"),
    ("greifen$", "griff"),
    ("brechen$", "bruch"),
    ("steigen$", "stieg"),
    ("setzen$", "satz"),
    ("e?n$", ""),
    ("en$", "e"),
]
_ACTION = re.compile("(ung|ungen|ion|ionen|nahme|gabe|wahl|satz|schluss)$")


@dataclass(frozen=True, slots=True)
class VerbTerm:
    verb: Verb
    whole: re.Pattern[str]  # the forms in one piece
    finite: re.Pattern[str] | None  # those that leave a particle behind
    particle: re.Pattern[str]
    actions: tuple[NounTerm, ...]

    @classmethod
    def of(cls, verb: Verb) -> "VerbTerm":
        whole = re.compile(
            any_of([*_joined_forms(verb), verb_faults.naive_participle(verb)]) + r"\b"
        )
        finite = re.compile(any_of(_finite_forms(verb)) + r"\b") if verb.particle else None
        particle = re.compile(rf"\b{any_of([verb.particle.strip()])}\b(?!-)")
        actions = tuple(NounTerm.of(Nominal(noun)) for noun in _actions(verb))
        return cls(verb, whole, finite, particle, actions)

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
        if self.finite and self.particle.search(lower):
            others += self._separated(text, lower, self.finite)
        for other in others:
            if not any(other.span.overlaps(each.span) for each in found):
                found.append(other)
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
            for particle in self.particle.finditer(lower, match.end()):
                last = tokens.index(particle.end() - 1)
                if last in clause.words and clauses.stands_as_particle(tokens, last):
                    yield Occurrence(Span(*match.span()), (Span(*particle.span()),))
                    break

    def fault(self, text: str, found: Occurrence) -> str | None:
        if action := self._action_at(text, found):
            return action.fault(text, found)
        fault = verb_faults.fault(self.verb, tokenize(text), found)
        return fault.message if fault else None

    def _action_at(self, text: str, found: Occurrence) -> NounTerm | None:
        if self.whole.fullmatch(folded(text), found.span.start, found.span.end) or found.detached:
            return None
        return next((action for action in self.actions if found in action.find(text)), None)

    def corrections(self, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        if action := self._action_at(text, found):
            yield from action.corrections(text, found)
        elif fault := verb_faults.fault(self.verb, tokenize(text), found):
            yield from fault.corrections

    def substitutions(self, slot: Slot) -> Iterator[list[Edit]]:
        tokens = tokenize(slot.text)
        own = slots.own_words(slot, tokens) or _verbs_of_particles(slot, tokens)
        at = next((at for at in own if _is_verbal(tokens, at)), None)
        if at is None:
            if own and _is_action(tokens[own[0]].word):
                for action in self.actions[:2]:
                    yield from noun_substitution.substitutions(action.nominal, slot)
        elif substitution.is_attribute(tokens, at):
            yield from substitution.declined(self.verb, tokens, at)
        else:
            for dropped in self._other_words(slot, tokens, at, own):
                yield from substitution.conjugated(self.verb, tokens, at, dropped)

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
        if end not in own or end == at:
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


def _actions(verb: Verb) -> list[Noun]:
    """The nouns for doing it: that in -ung or the like, the infinitive, and any others."""
    closed = verb.lemma.replace(" ", "").capitalize()
    derived = (re.sub(pattern, ending, closed) for pattern, ending in _DERIVATIONS)
    words = [
        word for word in dict.fromkeys(derived) if word != closed and dictionary.is_listed(word)
    ]
    found = [noun for word in words for noun in nouns.analyses(word)[:1] if noun.singular == word]
    usual = [noun for noun in found if _ACTION.search(noun.singular)][:1]
    return [*usual, Noun(closed, "n", ()), *(noun for noun in found if noun not in usual)]


def _is_verbal(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word
    return word.islower() and (bool(verbs.readings(word)) or tokens.is_attribute(at))


def _is_action(word: str) -> bool:
    return word[0].isupper() and (bool(_ACTION.search(word)) or verbs.is_infinitive(word.lower()))


def _verbs_of_particles(slot: Slot, tokens: Tokens) -> list[int]:
    """Sometimes only a verb's particle attends to the term."""
    found = []
    for at in (tokens.index(span.start) for span in slot.words):
        clause = clauses.clause_of(tokens, at)
        found += [v for v in clause.verbs[:1] if clauses.particle_of(tokens, clause, v) == at]
    return found
