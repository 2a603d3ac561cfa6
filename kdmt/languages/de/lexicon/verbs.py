"""Verbs: their particles and their conjugation."""

import re
from dataclasses import dataclass
from functools import lru_cache

from kdmt.languages.de.lexicon import dictionary
from kdmt.languages.de.lexicon.conjugation import (
    MODALS,
    PREFIX,
    Form,
    conjugation,
    is_form_of,
    stem_of,
)
from kdmt.languages.de.lexicon.declension import PREPOSITIONS

AUXILIARIES = frozenset("haben sein werden".split())
WITH_INFINITIVE = frozenset(
    "beenden beginnen fangen starten stoppen vergessen vermeiden versuchen".split()
)
PARTICLES = frozenset(
    """ab an auf aus auseinander bei beiseite bereit dar dazu dran drauf durch ein empor entgegen
    entlang fehl
    fern fertig fest fort frei gegenüber her herab heran herauf heraus herbei herein herum herunter
    hervor hin hinab hinauf hinaus hinein hinunter hinweg hinzu hoch kennen los mit nach nahe nieder
    offen sicher statt still teil über überein um unter voll vor voran voraus vorbei wahr weg weiter
    wieder wiederher zu zurecht zurück zusammen zwischen""".split()
)
# Verbs with these fronts often exist both ways. The lexicon decides where it has only one.
_USUALLY_INSEPARABLE = re.compile(
    "doppel|hinter|über(?!ein|hand)|unter(?!bringen|gehen|tauchen)|wider(?!spiegeln)|wiederholen"
    "|um(fassen|geben|gehen|reißen|schließen)|durch(suchen|laufen|brechen|dringen|stechen|bohren)"
)


@dataclass(frozen=True, slots=True, eq=False)
class Verb:
    particle: str  # all that goes to the end of a main clause: "aus", "in Betrieb ", "neu auf"
    forms: dict[Form, tuple[str, ...]]  # without the particle, the usual one first
    reflexive: bool = False

    @property
    def lemma(self) -> str:
        return self.joined(Form.INFINITIVE)

    def joined(self, form: Form) -> str:
        if form is Form.ZU_INFINITIVE:
            one_word = self.particle[-1:].isalpha()
            return self.particle + ("zu" if one_word else "zu ") + self.forms[Form.INFINITIVE][0]
        return self.particle + self.forms[form][0]


@dataclass(frozen=True, slots=True)
class Reading:
    verb: Verb
    forms: frozenset[Form]


@lru_cache(maxsize=1 << 13)
def verb(term: str) -> Verb:
    """From an infinitive, with any words that belong to it: `sich anmelden`, `neu starten`."""
    *others, infinitive = term.split()
    particle = _particle(infinitive)
    forms = conjugation(infinitive, particle)
    reflexive = "sich" in others and not any(
        word in PREPOSITIONS for word in others[: others.index("sich")]
    )
    complement = "".join(word + " " for word in others if not (reflexive and word == "sich"))
    return Verb(complement + particle, forms, reflexive)


def is_infinitive(word: str) -> bool:
    """Technical verbs in -ieren count although no lexicon has them."""
    return is_known(word) or (word.endswith("ieren") and word.islower() and len(word) > 7)


@lru_cache(maxsize=1 << 14)
def is_known(word: str) -> bool:
    return _is_listed(word) or any(_is_listed(word[len(front) :]) for front in _fronts(word))


def is_also_inseparable(entry: Verb) -> bool:
    """As `durchfließen` is. Then its forms in one piece may stand anywhere."""
    participle = entry.particle + entry.forms[Form.PARTICIPLE][0].removeprefix("ge")
    return bool(re.fullmatch(PREFIX, entry.particle)) and bool(
        dictionary.lemmas(participle, "participle")
    )


def _fronts(word: str) -> list[str]:
    return [word[:at] for at in range(len(word) - 3, 1, -1) if word[:at] in PARTICLES]


def _is_listed(word: str) -> bool:
    if word in dictionary.lemmas(word, "verb"):
        return True
    forms = dictionary.other_forms(word) if word.islower() and word.endswith("n") else frozenset()
    return not forms.isdisjoint((stem_of(word) + "t", stem_of(word) + "et", word + "d"))


def _particle(infinitive: str) -> str:
    if _USUALLY_INSEPARABLE.match(infinitive):
        return ""
    for at in range(len(infinitive) - 3, 1, -1):
        if is_form_of(f"{infinitive[:at]}zu{infinitive[at:]}", infinitive):
            front = infinitive[:at]
            return front if front in PARTICLES else front.removesuffix("zu")  # fest-zurren
    for front in _fronts(infinitive):
        rest = infinitive[len(front) :]
        either_way = re.fullmatch(PREFIX, front) and _is_listed(infinitive)
        if is_infinitive(rest) and not either_way and len(rest) > 4:
            return front
    return ""


# The forms that no table row can give.
_IRREGULAR = {
    "bin": ("sein", Form.FIRST),
    "bist": ("sein", Form.SECOND),
    "sei": ("sein", Form.SUBJUNCTIVE),
    "seien": ("sein", Form.SUBJUNCTIVE_PLURAL),
    "sind": ("sein", Form.INFINITIVE),
    "wirst": ("werden", Form.SECOND),
    "worden": ("werden", Form.PARTICIPLE),
    "muß": ("müssen", Form.THIRD),
    "möchtest": ("mögen", Form.SECOND),
    "solltest": ("sollen", Form.SECOND),
}


@lru_cache(maxsize=1 << 15)
def readings(word: str) -> tuple[Reading, ...]:
    """What a lower-case word can be as a verb without an adjective's ending."""
    if word in _IRREGULAR:
        lemma, form = _IRREGULAR[word]
        return (Reading(verb(lemma), frozenset([form])),)
    found = []
    for lemma in filter(is_infinitive, _possible_lemmas(word)):
        entry = verb(lemma)
        rest = word.removeprefix(entry.particle).replace("ß", "ss")
        forms = {
            f for f, texts in entry.forms.items() for t in texts if t.replace("ß", "ss") == rest
        }
        if word == entry.joined(Form.ZU_INFINITIVE) and not _is_listed(word):  # hinzufügen
            forms = {Form.ZU_INFINITIVE}
        if forms:
            found.append(Reading(entry, frozenset(forms)))
    if any(Form.ZU_INFINITIVE in reading.forms for reading in found):  # no ein-zugeben
        found = [reading for reading in found if reading.verb.lemma != word]
    # "führen" is far more often itself than the subjunctive of "fahren".
    return tuple(sorted(found, key=lambda reading: min(form.value for form in reading.forms)))


def _possible_lemmas(word: str) -> list[str]:
    def listed(form: str) -> list[str]:
        return [*dictionary.lemmas(form, "verb"), dictionary.other_lemma(form) or form]

    lemmas = listed(word)
    for front in _fronts(word):
        rest = word[len(front) :]
        lemmas += [front + lemma for lemma in (*listed(rest), rest.removeprefix("zu"))]
    lemmas.append(re.sub("(?<=ier)(t|te|ten)$", "en", word))
    return list(dict.fromkeys(lemmas))


@lru_cache(maxsize=1 << 14)
def forms_of(word: str) -> frozenset[Form]:
    return frozenset(form for reading in readings(word) for form in reading.forms)


@lru_cache(maxsize=1 << 14)
def helper(word: str) -> str:
    """The lemma of an auxiliary or a modal, and "" for any other word."""
    lemmas = (reading.verb.lemma for reading in readings(word))
    return next((lemma for lemma in lemmas if lemma in MODALS or lemma in AUXILIARIES), "")


def inflected(entry: Verb, form: Form) -> str:
    """The part of a verb that stands first or second in a main clause."""
    text = entry.forms[form][0]
    return "sind" if text == "sein" else text
