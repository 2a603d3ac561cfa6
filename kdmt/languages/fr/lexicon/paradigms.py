"""A headword's forms, each with its features, from the table that inflects it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from kdmt.languages.grammar import PartOfSpeech

# A cell is a gender and a number. Two words agree if they have one in common.
Cells = frozenset[str]
CELLS = ("ms", "fs", "mp", "fp")
ANY, NONE = Cells(CELLS), Cells()
SINGULAR, PLURAL = Cells(CELLS[:2]), Cells(CELLS[2:])

INFINITIVE, PARTICIPLE, GERUND, IMPERATIVE = "infinitive", "participle", "gerund", "imperative"
PRESENT, SUBJUNCTIVE = "present", "subjunctive"
_PERSONS = ("1s", "2s", "3s", "1p", "2p", "3p")
# The commonest first. The imperfect subjunctive is left out: it only adds false readings.
_TENSES = {"p": PRESENT, "ip": IMPERATIVE, "s": SUBJUNCTIVE, "f": "future", "c": "conditional"}
_TENSES |= {"i": "imperfect", "ps": "past"}

# Nouns with a second common sense in the other gender, which the lexicon lacks. Model-written.
_BOTH_GENDERS = frozenset("cache interligne manche moule pendule poêle solde vase voile".split())
_CIRCUMFLEX = ("devoir", "redevoir", "mouvoir", "croître")  # "dû", but "due" and "accru"
_ASSEOIR = (("ssois$", "ssieds"), ("ssoit$", "ssied"), ("sso(?:y|i(?=e))", "ssey"))
BEFORE_VOWEL = {"beau": "bel", "nouveau": "nouvel", "vieux": "vieil"}


@dataclass(frozen=True, slots=True)
class Entry:
    lemma: str
    part_of_speech: PartOfSpeech
    table: str = ""
    genders: str = "mf"  # that a noun can have
    aspirated: bool = False  # its h blocks elision
    transitive: bool = True
    intransitive: bool = False  # it can do without an object
    pronominal: bool = False  # it often has a reflexive pronoun
    takes_etre: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    text: str
    entry: Entry
    cell: str = ""  # of a noun, adjective or past participle
    tense: str = ""  # or mood. The present participle is called a gerund.
    person: str = ""  # of a finite verb, with its number: "2p"


def inflections(entry: Entry, table: dict[str, Any]) -> Iterator[Form]:
    """Where two forms have the same features, the usual one comes first."""
    stem = entry.lemma.removesuffix(table["ending"])
    if entry.part_of_speech == "adverb":
        yield Form(entry.lemma, entry)
    elif entry.part_of_speech == "verb":
        forms = list(_conjugated(entry, stem, table.get("t", {})))
        yield from forms
        yield from _variants(forms)
    else:
        cells = {
            gender + number: stem + row["val"]
            for row in table["declension"]
            for gender in row.get("g", "x").replace("x", "mf")
            for number in row.get("n", "x").replace("x", "sp")
        }
        if entry.part_of_speech == "noun":
            yield from _noun(entry, cells)
        else:
            yield from (Form(text, entry, cell) for cell, text in cells.items())
            if entry.lemma in BEFORE_VOWEL:
                yield Form(BEFORE_VOWEL[entry.lemma], entry, "ms")


def regular_plural(word: str) -> str:
    if word.endswith(("s", "x", "z")):
        return word
    if word.endswith("al"):
        return word[:-1] + "ux"
    return word + ("x" if word.endswith(("au", "eu")) else "s")


def _noun(entry: Entry, cells: dict[str, str]) -> Iterator[Form]:
    genders = "mf" if entry.lemma in _BOTH_GENDERS else entry.genders
    if len(of_table := {cell[0] for cell in cells}) == 1:
        if len(genders) == 1:  # where an entry and its table differ, the table is right
            genders = of_table.pop()
        cells = {gender + cell[1]: text for gender in genders for cell, text in cells.items()}
    for gender in genders:
        singular, plural = cells.get(gender + "s"), cells.get(gender + "p")
        plurals = [singular if singular and singular.endswith(("s", "x", "z")) else plural]
        # Loans and compounds may also take a regular plural, and mass nouns are listed with none.
        if singular and plural in (None, singular):
            plurals.insert("-" in singular, regular_plural(singular))
        elif singular and plural and not plural.endswith(("s", "x")):
            plurals.insert(0, singular + "s")
        if singular:
            yield Form(singular, entry, gender + "s")
        yield from (Form(text, entry, gender + "p") for text in dict.fromkeys(plurals) if text)


def _conjugated(entry: Entry, stem: str, endings: dict[str, Any]) -> Iterator[Form]:
    yield Form(entry.lemma, entry, tense=INFINITIVE)
    for code, tense in _TENSES.items():
        for person, ending in zip(_PERSONS, endings.get(code) or (), strict=False):
            if ending is not None:
                yield Form(stem + ending, entry, tense=tense, person=person)
    if isinstance(ending := endings.get("pr"), str):
        yield Form(stem + ending, entry, tense=GERUND)
    listed = endings.get("pp")
    listed = listed if isinstance(listed, list) else [listed, None, None, None]
    if entry.lemma.endswith("er"):  # the tables misplace the accents of "pesé" and "révélé"
        stem, listed = entry.lemma[:-2], ["é", None, None, None]
    if listed[0] is not None:
        base = (stem + listed[0]).replace("û", "u")
        regular = (base, base + "e", regular_plural(base), base + "es")
        for cell, ending, text in zip(CELLS, listed, regular, strict=True):
            if ending and "û" in ending and (cell != "ms" or entry.lemma not in _CIRCUMFLEX):
                ending = None
            yield Form(text if ending is None else stem + ending, entry, cell, PARTICIPLE)


def _variants(forms: list[Form]) -> Iterator[Form]:
    """Second spellings: "paye" beside "paie", and "cèdera" beside "cédera"."""
    lemma = forms[0].text
    if lemma.endswith("ayer"):
        at = len(lemma) - 3
        yield from (replace(f, text=f"{f.text[:at]}y{f.text[at + 1 :]}") for f in forms)
    elif lemma.endswith("asseoir"):
        for old, new in _ASSEOIR:
            yield from (replace(f, text=re.sub(old, new, f.text)) for f in forms)
    elif found := re.search("é[^aeiouyéâ]+(?:(?<=[gq])u)?er$", lemma):
        at = found.start()
        for form in forms:
            if form.tense in ("future", "conditional"):
                other = "è" if form.text[at] == "é" else "é"
                yield replace(form, text=form.text[:at] + other + form.text[at + 1 :])
