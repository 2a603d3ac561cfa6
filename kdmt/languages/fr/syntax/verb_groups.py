"""The forms of a verb or verbal phrase, and the words that surround a verb in a sentence."""

import re
from dataclasses import dataclass
from functools import lru_cache

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import derivation, government, lookup
from kdmt.languages.fr.lexicon.government import DIRECT, PLACE, THING, Frame
from kdmt.languages.fr.lexicon.paradigms import (
    GERUND,
    IMPERATIVE,
    INFINITIVE,
    PARTICIPLE,
    PRESENT,
    SUBJUNCTIVE,
    Entry,
    Form,
)
from kdmt.languages.fr.syntax import dependencies, tagging
from kdmt.languages.fr.syntax.sentence import Sentence, Word, word
from kdmt.text.folding import fold

_REFLEXIVE = re.compile(r"^\(?(?:se\)? |s'\)? ?)|\s*\((?:se|s')\)$")
# Their object may have an infinitive of its own: "laissez la solution reposer".
_WITH_INFINITIVE = closed.MODALS | set("laisser faire voir regarder sentir entendre".split())


@dataclass(frozen=True, slots=True)
class Verb:
    entry: Entry
    reflexive: bool = False
    complement: str = ""  # "à jour" in "mettre à jour"
    preposition: str = ""  # "sur" in "appuyer sur"

    def frame(self, reflexive: bool) -> Frame:
        """What it governs, with or without a reflexive pronoun."""
        headword = f"{self.entry.lemma} {self.complement}".strip()
        frame = government.listed(headword, reflexive=reflexive)
        if frame is None:
            frame = government.listed(headword)
            if reflexive:  # the pronoun is its object
                frame = {THING: frame[PLACE]} if frame and PLACE in frame else {}
            elif frame is None:
                frame = self._usual_frame()
        return government.with_preposition(frame, self.preposition) if self.preposition else frame

    def _usual_frame(self) -> Frame:
        words = self.complement.split()
        if words and words[0] not in closed.PREPOSITIONS and word(words[-1]).nouns:
            return {THING: ("de",)}  # "effectuer un contrôle de"
        return {THING: (DIRECT,)} if self.entry.transitive else {}

    def form(self, tense: str, person: str = "", cell: str = "") -> str | None:
        wanted = (tense, person, cell)
        forms = lookup.paradigm(self.entry)
        return next((f.text for f in forms if (f.tense, f.person, f.cell) == wanted), None)


@lru_cache(maxsize=1 << 13)
def parse(text: str, *, guess: bool = False) -> Verb | None:
    """A verb as a glossary lists it. With `guess`, an unknown one follows a verb that rhymes."""
    bare, reflexive = _REFLEXIVE.subn("", fold(text).strip())
    if not (words := bare.split()):
        return None
    forms = lookup.forms_as(words[0].capitalize() if text[0].isupper() else words[0], "verb")
    entry = next((form.entry for form in forms if form.tense == INFINITIVE), None)
    if entry is None and guess and not forms:
        entry = derivation.verb(words[0])
    if entry is None:
        return None
    governs = len(words) > 1 and words[-1] in closed.PREPOSITIONS
    preposition = words.pop().replace("d'", "de") if governs else ""
    return Verb(entry, bool(reflexive), " ".join(words[1:]), preposition)


def readings(s: Sentence, at: int) -> list[Form]:
    """The forms of a verb that a token can be where it stands, the likeliest first."""
    this, finite = s[at], tagging.is_finite(s, at)
    if not finite and tagging.is_noun(s, at) and tagging.noun_phrase(s, at).determiner is not None:
        return []
    participles = [form for form in this.verbs if form.tense == PARTICIPLE]
    if nouns := participles and dependencies.controllers(s, at):
        cells = tagging.cells_of(s, nouns[0])
        participles = [form for form in participles if form.cell in cells] or participles
    elif tagging.auxiliary(s, at) is not None and not s[at - 1].persons & {"1p", "3p"}:
        participles = participles[:1]  # "pris" is also a plural
    if finite:
        return _finite_readings(s, at)
    if tagging.auxiliary(s, at) is not None and this.adjectives:
        return participles
    if not this.persons or s[at - 1].text in closed.PREPOSITIONS:
        return participles or [form for form in this.verbs if not form.person]
    # "Produit" before "des" or a number may be either.
    after = s[tagging.skip_adverbs(s, at + 1)]
    has_object = after.text in ("du", "des") or after.is_number or s.is_first(at)
    if this.adjectives and not (has_object and "3s" in this.persons):
        return participles
    return _finite_readings(s, at) + participles


def _finite_readings(s: Sentence, at: int) -> list[Form]:
    forms = [form for form in s[at].verbs if form.person]
    subject = s[tagging.before_clitics(s, at)].text
    if subject in closed.SUBJECTS:
        person = closed.SUBJECTS[subject]
        forms = [f for f in forms if f.person == person and f.tense != IMPERATIVE]
    elif any(form.person[0] == "3" for form in forms):
        forms = [form for form in forms if form.person[0] == "3"]
    elif subject != "qui" and not tagging.is_question(s, at):
        forms = [form for form in forms if form.tense == IMPERATIVE] or forms
    if any(form.tense == PRESENT for form in forms):
        forms = [form for form in forms if form.tense in (PRESENT, SUBJUNCTIVE)]
    if not any(s[before].text in ("que", "qu'") for before in s.onwards(at, -1)):
        forms = [form for form in forms if form.tense != SUBJUNCTIVE] or forms
    return forms


def reflexive_pronoun(s: Sentence, at: int) -> int | None:
    """A verb's reflexive pronoun. For a participle, pass its auxiliary."""
    if s[at + 1].text in ("-vous", "-nous", "-toi") and s[at - 1].text != s[at + 1].text[1:]:
        return at + 1 if IMPERATIVE in s[at].tenses and not tagging.is_question(s, at) else None
    for before in range(tagging.before_clitics(s, at) + 1, at):
        text = s[before].text
        if text in closed.ONLY_REFLEXIVES:
            return before
        if text in ("nous", "vous") and (
            not s[at].persons or closed.SUBJECTS[text] in s[at].persons
        ):
            return before
    if s[at - 1].text in ("nous", "vous") and s[at + 1].text == "-" + s[at - 1].text:
        return at - 1  # "vous connectez-vous ?"
    return None


def persons_of(s: Sentence, at: int, form: Form) -> list[str]:
    """Who does it. An infinitive takes that from the verb before it, or from the reader."""
    if form.person:
        return [form.person]
    if form.tense == GERUND and s[tagging.before_clitics(s, at) + 1].text != "en":
        return ["3s"]
    verb = tagging.governing_verb(s, at)
    if s[verb].persons and "falloir" not in s[verb].infinitives:
        own = "2p" if s[verb - 1].text == "vous" else max(s[verb].persons)
        return [own]
    addresses = any(s[n].text == "vous" or s[n].persons == {"2p"} for n in range(len(s)))
    return ["2p", "3s"] if addresses else ["3s"]


def after_negation(s: Sentence, at: int) -> int:
    """The last token of a verb with its hyphenated pronouns and "pas"."""
    while s[at + 1].is_enclitic or s[at + 1].text in ("pas", "jamais", "plus", "toujours"):
        at += 1
    return at


def required_tense(s: Sentence, at: int) -> str | None:
    """What the words before a verb demand of it, where they leave no doubt."""
    first = tagging.before_clitics(s, at)
    clitics = [s[n].text for n in range(first + 1, at)]
    before, earlier = s[first].text, s[first - 1].text
    governor = s[skipped := tagging.skip_adverbs(s, first, -1)]
    if not clitics and tagging.auxiliary(s, at) is not None:
        return None if s[tagging.before_clitics(s, skipped)].text in ("c'", "ce") else PARTICIPLE
    if s[at].text == "importe":  # "à n'importe quel moment"
        return None
    if clitics[:1] in (["vous"], ["nous"]) and before in closed.SUBORDINATORS - {
        "comme",
        "qui",
        "où",
    }:
        return PRESENT
    # An infinitive has both words of its negation before it.
    if closed.NE.intersection(clitics) and any(
        s[at + n].text in ("pas", "jamais") for n in (1, 2, 3)
    ):
        return PRESENT
    if before in ("de", "d'", "pour", "sans", "à") or (
        before in ("pas", "jamais") and earlier == "ne"
    ):
        return INFINITIVE
    if governs_infinitive(governor):
        return INFINITIVE
    if before in ("et", "puis") and _follows_imperative(s, first):
        return PRESENT
    if clitics == ["en"] and s.is_first(at - 1):  # but "En informer le médecin." is an order
        return GERUND if any(s[n].text == "," for n in s.onwards(at)) else None
    if is_plain_subject(s, first) or (before == "qui" and tagging.is_noun(s, first - 1)):
        return PRESENT
    ends_phrase = s[first].content and (not s[first].verbs or tagging.is_noun(s, first))
    nouns = dependencies.antecedents(s, first) if ends_phrase else []
    if not nouns or not s[at].raw.islower():
        return None
    if (is_plain_subject(s, nouns[-1]) and not s.is_name(first)) or _lacks_verb(s, at):
        return PRESENT
    return PARTICIPLE if not clitics and _is_epithet(s, at) else None


def governs_infinitive(verb: Word) -> bool:
    return bool(verb.infinitives & closed.MODALS and verb.persons and not verb.nouns)


def _lacks_verb(s: Sentence, at: int) -> bool:
    """Whether a whole sentence has a subject before a token, and no other verb."""
    before, after = list(s.onwards(at - 1, -1)), list(s.onwards(at + 1))
    if s[max(at, *after, -1) + 1].text != "." or not tagging.is_article(s, before[-1]):
        return False
    return not any(tagging.is_finite(s, n) or s[n].text == "," for n in before + after)


def _is_epithet(s: Sentence, at: int) -> bool:
    """Whether a word ends the noun phrase before it: "l'eau purifiée"."""
    ends = s[at + 1].text in (".", ",", ")") or tagging.is_finite(s, at + 1)
    governs = any(s[n].infinitives & _WITH_INFINITIVE for n in s.onwards(at - 1, -1))
    asks = s[at - 2].text.startswith("quel")  # "quel filtre utiliser"
    return ends and not (governs or asks) and s[at - 1].raw.islower() and s[at].text.endswith("er")


def _follows_imperative(s: Sentence, link: int) -> bool:
    """Whether the only verb before a conjunction is an imperative that opens the sentence."""
    before = s.onwards(link, -1)
    found = [at for at in before if INFINITIVE in s[at].tenses or tagging.is_finite(s, at)]
    return len(found) == 1 and s.is_first(found[0]) and s[found[0]].persons == {"2p"}


def is_plain_subject(s: Sentence, at: int) -> bool:
    """Whether a token ends a subject that opens its clause and has no complement."""
    if s[at].text in closed.SUBJECTS:
        return s[at - 1].text not in closed.PREPOSITIONS | closed.COORDINATORS
    if not s[at].nouns or s.is_name(at):
        return False
    phrase = tagging.noun_phrase(s, at)
    opens = s.is_first(phrase.start) or s[phrase.start - 1].text in ("si", "lorsque", "quand")
    return opens and phrase.determiner is not None and not dependencies.is_complement(s, phrase)
