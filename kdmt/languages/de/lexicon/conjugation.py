"""A verb's table of forms."""

import re
from enum import Enum, auto
from functools import cache

from kdmt.languages.de.lexicon import dictionary

MODALS = frozenset("dürfen können mögen müssen sollen wollen".split())
PREFIX = "be|emp|ent|er|ge|miss|ver|zer|durch|hinter|über|um|unter|voll|wider|wieder"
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


def is_form_of(word: str, lemma: str) -> bool:
    return lemma in dictionary.lemmas(word, "verb") or dictionary.other_lemma(word) == lemma


def stem_of(infinitive: str) -> str:
    return infinitive.removesuffix("n").removesuffix("e")


def conjugation(infinitive: str, particle: str) -> dict[Form, tuple[str, ...]]:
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
    unstressed = re.match(f"(?:{PREFIX}).*[aeiouäöüy].*(?:en|eln|ern)$|.{{3,}}ieren$", base)
    listed = (
        is_form_of(f"ge{padded}t", base),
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
        elif stem.endswith("sieh"):
            forms[Form.IMPERATIVE] = stem + "e"
        elif "i" in third:
            forms[Form.IMPERATIVE] = stem
    return {form: prefix + text for form, text in forms.items()}


def _principal_parts(infinitive: str, base: str) -> tuple[str, list[str]]:
    table = _strong_verbs()
    if parts := table.get(infinitive) or table.get(base):
        return "", parts
    prefix = re.match(f"(?:miss(?=ver))?(?:{PREFIX})", base)
    if prefix and base not in _ONLY_LOOK_STRONG:
        return prefix[0], table.get(base[prefix.end() :], [])
    return "", []


@cache
def _strong_verbs() -> dict[str, list[str]]:
    return {row[0]: row[1:] for row in map(str.split, dictionary.lines_of("strong_verbs.txt"))}
