"""Verbs: their particles and their conjugation."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from pathlib import Path

from kdmt.languages.de.lexicon import dictionary

MODALS = frozenset("dürfen können mögen müssen sollen wollen".split())
AUXILIARIES = frozenset("haben sein werden".split())
PARTICLES = frozenset(
    """ab an auf aus auseinander bei beiseite bereit dar dazu dran drauf durch ein empor entgegen
    entlang fehl
    fern fertig fest fort frei gegenüber her herab heran herauf heraus herbei herein herum herunter
    hervor hin hinab hinauf hinaus hinein hinunter hinweg hinzu hoch kennen los mit nach nahe nieder
    offen sicher statt still teil über überein um unter voll vor voran voraus vorbei wahr weg weiter
    wieder wiederher zu zurecht zurück zusammen zwischen""".split()
)
_PREFIX = "be|emp|ent|er|ge|miss|ver|zer|durch|hinter|über|um|unter|voll|wider|wieder"
# Verbs with these fronts often exist both ways. The lexicon decides where it has only one.
_USUALLY_INSEPARABLE = re.compile(
    "doppel|hinter|über(?!ein|hand)|unter(?!bringen|gehen|tauchen)|wider(?!spiegeln)|wiederholen"
    "|um(fassen|geben|gehen|reißen|schließen)|durch(suchen|laufen|brechen|dringen|stechen|bohren)"
)
_ONLY_LOOK_STRONG = frozenset(["bereiten", "begleiten"])


class Form(Enum):
    INFINITIVE = auto()  # also the first and third person plural
    THIRD = auto()
    FIRST = auto()
    SECOND = auto()
    IMPERATIVE = auto()
    SECOND_PLURAL = auto()
    PAST = auto()
    PAST_PLURAL = auto()
    SUBJUNCTIVE = auto()
    SUBJUNCTIVE_PLURAL = auto()
    PARTICIPLE = auto()
    PRESENT_PARTICIPLE = auto()
    ZU_INFINITIVE = auto()


NON_FINITE = frozenset([Form.PARTICIPLE, Form.PRESENT_PARTICIPLE, Form.ZU_INFINITIVE])
PLURAL_OF = {
    Form.THIRD: Form.INFINITIVE,
    Form.PAST: Form.PAST_PLURAL,
    Form.SUBJUNCTIVE: Form.SUBJUNCTIVE_PLURAL,
}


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
    forms = _conjugation(infinitive, particle)
    complement = "".join(word + " " for word in others if word != "sich")
    return Verb(complement + particle, forms, "sich" in others)


def is_infinitive(word: str) -> bool:
    """Technical verbs in -ieren count although no lexicon has them."""
    return is_known(word) or (word.endswith("ieren") and word.islower() and len(word) > 7)


@lru_cache(maxsize=1 << 14)
def is_known(word: str) -> bool:
    return _is_listed(word) or any(_is_listed(word[len(front) :]) for front in _fronts(word))


def is_also_inseparable(entry: Verb) -> bool:
    """As `durchfließen` is. Then its forms in one piece may stand anywhere."""
    participle = entry.particle + entry.forms[Form.PARTICIPLE][0].removeprefix("ge")
    return bool(re.fullmatch(_PREFIX, entry.particle)) and bool(
        dictionary.lemmas(participle, "participle")
    )


def _fronts(word: str) -> list[str]:
    return [word[:at] for at in range(len(word) - 3, 1, -1) if word[:at] in PARTICLES]


def _is_listed(word: str) -> bool:
    if word in dictionary.lemmas(word, "verb"):
        return True
    forms = dictionary.other_forms(word) if word.islower() and word.endswith("n") else frozenset()
    return not forms.isdisjoint((stem_of(word) + "t", stem_of(word) + "et", word + "d"))


def _is_form_of(word: str, lemma: str) -> bool:
    return lemma in dictionary.lemmas(word, "verb") or dictionary.other_lemma(word) == lemma


def _particle(infinitive: str) -> str:
    if _USUALLY_INSEPARABLE.match(infinitive):
        return ""
    for at in range(len(infinitive) - 3, 1, -1):
        if _is_form_of(f"{infinitive[:at]}zu{infinitive[at:]}", infinitive):
            return infinitive[:at]
    for front in _fronts(infinitive):
        rest = infinitive[len(front) :]
        either_way = re.fullmatch(_PREFIX, front) and _is_listed(infinitive)
        if is_infinitive(rest) and not either_way and len(rest) > 4:
            return front
    return ""


def stem_of(infinitive: str) -> str:
    return infinitive.removesuffix("n").removesuffix("e")


def _conjugation(infinitive: str, particle: str) -> dict[Form, tuple[str, ...]]:
    base = infinitive[len(particle) :]
    weak = _weak(base)
    prefix, parts = _principal_parts(infinitive, base)
    if not parts:
        return {form: (text,) for form, text in weak.items()}
    strong = weak | _strong(base, prefix, *parts[:3])
    tables = (weak, strong) if parts[3:] else (strong,)
    return {form: tuple(dict.fromkeys(table[form] for table in tables)) for form in weak}


def _weak(base: str) -> dict[Form, str]:
    stem = stem_of(base)
    padded = stem + "e" if re.search("([dt]|([^aeiouäöühlmnr]|ch)[mn])$", stem) else stem
    first = stem[:-2] + "le" if base.endswith("eln") else stem + "e"
    unstressed = re.match(f"(?:{_PREFIX}).*[aeiouäöüy].*(?:en|eln|ern)$|.{{3,}}ieren$", base)
    listed = (
        _is_form_of(f"ge{padded}t", base),
        padded + "t" in dictionary.lemmas(padded + "t", "participle"),
    )
    takes_ge = listed[0] or not (unstressed or listed[1])
    return {
        Form.INFINITIVE: base,
        Form.THIRD: padded + "t",
        Form.FIRST: first,
        Form.SECOND: padded + ("t" if padded.endswith(("s", "ß", "x", "z")) else "st"),
        Form.IMPERATIVE: first,
        Form.SECOND_PLURAL: padded + "t",
        Form.PAST: padded + "te",
        Form.PAST_PLURAL: padded + "ten",
        Form.SUBJUNCTIVE: padded + "te",
        Form.SUBJUNCTIVE_PLURAL: padded + "ten",
        Form.PARTICIPLE: "ge" * takes_ge + padded + "t",
        Form.PRESENT_PARTICIPLE: base + "d",
    }


def _strong(base: str, prefix: str, third: str, past: str, participle: str) -> dict[Form, str]:
    subjunctive = past.removesuffix("e") + "e"
    if base not in ("sollen", "wollen"):
        umlauts = str.maketrans("aou", "äöü")
        subjunctive = re.sub("[aou](?=[^aeiou]*e$)", lambda v: v[0].translate(umlauts), subjunctive)
    forms = {
        Form.PAST: past,
        Form.PAST_PLURAL: past.removesuffix("e") + "en",
        Form.SUBJUNCTIVE: subjunctive,
        Form.SUBJUNCTIVE_PLURAL: subjunctive + "n",
        Form.PARTICIPLE: participle.removeprefix("ge") if prefix else participle,
    }
    if third != "-":
        stem = third if stem_of(base).endswith("t") else third.removesuffix("t")
        forms[Form.THIRD] = third
        forms[Form.SECOND] = stem + ("t" if stem.endswith(("s", "ß", "z")) else "st")
        if base in MODALS or base == "wissen":
            forms[Form.FIRST] = third
        elif "i" in third:
            forms[Form.IMPERATIVE] = stem
    return {form: prefix + text for form, text in forms.items()}


def _principal_parts(infinitive: str, base: str) -> tuple[str, list[str]]:
    table = _strong_verbs()
    if parts := table.get(infinitive) or table.get(base):
        return "", parts
    prefix = re.match(f"(?:miss(?=ver))?(?:{_PREFIX})", base)
    if prefix and base not in _ONLY_LOOK_STRONG:
        return prefix[0], table.get(base[prefix.end() :], [])
    return "", []


@cache
def _strong_verbs() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("strong_verbs.txt").read_text(encoding="utf-8").splitlines()
    return {row[0]: row[1:] for row in map(str.split, lines) if row[0] != "#"}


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
