"""The verb that a translation has for a source term, with its voice and complements."""

from dataclasses import dataclass, replace

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.government import DIRECT, PERSON, THING, Frame
from kdmt.languages.fr.lexicon.paradigms import INFINITIVE, PARTICIPLE, Form
from kdmt.languages.fr.syntax import complements, idioms, tagging, verb_groups
from kdmt.languages.fr.syntax.complements import Complement
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.terms import slots
from kdmt.languages.grammar import Slot


@dataclass(frozen=True, slots=True)
class Predicate:
    at: int
    form: Form
    rest: tuple[int, ...]  # the other tokens of its phrase: "en compte"
    auxiliary: int | None
    pronoun: int | None  # a reflexive one
    passive: bool
    negation: tuple[int, ...] = ()  # "n'" and "pas", if they render the term with "oubliez"

    @classmethod
    def of(cls, s: Sentence, at: int, form: Form, rest: tuple[int, ...] = ()) -> "Predicate":
        auxiliary = tagging.auxiliary(s, at) if form.tense == PARTICIPLE else None
        pronoun = verb_groups.reflexive_pronoun(s, at if auxiliary is None else auxiliary)
        has_avoir = auxiliary is not None and "avoir" in s[auxiliary].infinitives
        is_perfect = has_avoir or (auxiliary is not None and form.entry.takes_etre)
        passive = form.tense == PARTICIPLE and pronoun is None and not is_perfect
        return cls(at, form, rest, auxiliary, pronoun, passive)

    @property
    def host(self) -> int:
        """The token that has the pronouns."""
        return self.at if self.auxiliary is None else self.auxiliary

    def stays_negated(self, s: Sentence) -> bool:
        return not self.negation and s[tagging.before_clitics(s, self.at) + 1].text in closed.NE

    def frame(self, s: Sentence) -> Frame:
        words = " ".join(s[at].text for at in self.rest).replace("' ", "'")
        return verb_groups.Verb(self.form.entry, complement=words).frame(self.pronoun is not None)

    def complements(self, s: Sentence) -> list[Complement]:
        frame = self.frame(s)
        if not self.passive:
            before = complements.pronouns(s, self.host, frame, self.pronoun)
        elif self.form.entry.takes_etre or s[tagging.skip_adverbs(s, self.at + 1)].text == "que":
            before = []
        else:  # the subject of a passive is the verb's object
            before = [Complement(THING if DIRECT in frame.get(THING, (DIRECT,)) else PERSON, ("",))]
        found = complements.following(s, self.at, frame, before, self.rest)
        if s[self.at - 1].text in ("et", "ou") and tagging.is_verb(s, self.at - 2):
            return [replace(one, at=None) for one in found]  # the verb before shares them
        role = next((role for role in (THING, PERSON) if role in frame), None)
        if role and not found and shares_object(s, self.at):
            return [Complement(role, (DIRECT,))]
        if role and not found and _has_distant_object(s, self.at):
            return [Complement(role, frame[role][:1])]
        return found


def own_verb(s: Sentence, slot: Slot) -> tuple[int, tuple[int, ...]] | None:
    """The word that renders a source term, and the other tokens that do so with it."""
    tokens = [at for span in slot.words for at in s.tokens(span) if s[at].content]
    # An auxiliary or modal attends to the verb that it serves.
    tokens = [at for at in tokens if not (slots.is_taken(s, slot, at) or _serves_another(s, at))]
    if not tokens:
        return None
    own = tokens[0]
    if not verb_groups.readings(s, own) or "faire" in s[own - 1].infinitives:
        earlier = (at for at in s.onwards(own - 1, -1) if s[at].verbs)
        verb = next((at for at in earlier if not tagging.is_noun(s, at)), -1)
        is_bare = tagging.noun_phrase(s, own).determiner is None
        attends = verb in tokens and slot.share(s.span(verb)) >= slots.PERHAPS
        if not attends and not (is_bare and s[verb].infinitives & closed.LIGHT_VERBS):
            return own, ()
        own = verb
    if phrase := idioms.set_phrase(s, own):
        attends = phrase[-1] in tokens and slot.share(s.span(phrase[-1])) >= slots.PERHAPS
        return (own, tuple(phrase)) if attends else None
    rest: list[int] = []
    for at in s.onwards(own + 1):
        if tagging.is_finite(s, at) or s[at].text in closed.COORDINATORS | {","}:
            break
        belongs = at in tokens and (at == tokens[0] or slot.share(s.span(at)) >= slots.SURE)
        if belongs and not s[at].adverb:
            noun = tagging.noun_phrase(s, at)
            if noun.adjectives or noun.numeral or tagging.is_modifier(s, at + 1):
                return None  # "effectuez un contrôle visuel" says more than "contrôlez"
            start = noun.start - (s[noun.start - 1].text in closed.PREPOSITIONS)
            rest += range(max(start, own + 1), at + 1)
    after = tagging.skip_adverbs(s, own + 1)
    is_bare = s[after].raw.islower() and s[after].content and not s[after].adverb
    if s[own].infinitives & closed.LIGHT_VERBS and is_bare and not rest:
        return None  # "faites bouillir", "prenez patience"
    return own, tuple(rest)


def _serves_another(s: Sentence, at: int) -> bool:
    if not s[at].infinitives & (closed.MODALS | tagging.AUXILIARIES):
        return False
    after = tagging.skip_adverbs(s, at + 1)
    while s[after].text in closed.CLITICS or s[after].text in ("vous", "nous"):
        after += 1
    return bool(s[after].tenses & {PARTICIPLE, INFINITIVE})


def shares_object(s: Sentence, at: int) -> bool:
    """As "ouvrez" does in "ouvrez et lavez le bac"."""
    after = tagging.skip_adverbs(s, at + 1)
    is_joined = s[after].text in ("et", "ou") and tagging.is_verb(s, after + 1)
    return is_joined and tagging.is_article(s, tagging.skip_adverbs(s, after + 2))


def _has_distant_object(s: Sentence, at: int) -> bool:
    """As in "la dose à prendre" and "la dose que vous prenez"."""
    if s[at - 1].text == "à":
        return tagging.is_noun(s, at - 2) or tagging.is_modifier(s, at - 2)
    for before in s.onwards(at, -1):
        text = s[before].text
        if text == "dont" or text.endswith(("quel", "quels", "quelle", "quelles")):
            return s[before - 1].text not in closed.PREPOSITIONS - {"à", "de", "sur"}
        if text in closed.SUBORDINATORS or text == ",":
            is_relative = text in ("que", "qu'") and s[before - 1].text != "fois"
            asks = s.is_first(before) or s[before - 1].text == "ce"
            return is_relative and (asks or tagging.is_noun(s, before - 1))
    return False
