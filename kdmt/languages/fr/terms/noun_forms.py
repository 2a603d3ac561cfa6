"""The forms of a noun or noun phrase, which takes the gender and number of its head."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from kdmt.languages.fr.lexicon import derivation, lookup
from kdmt.languages.fr.lexicon.paradigms import ANY, CELLS, PLURAL, Cells, regular_plural
from kdmt.languages.fr.syntax.agreement import before_noun
from kdmt.languages.fr.syntax.sentence import word
from kdmt.languages.fr.terms.slots import spelled_like
from kdmt.languages.grammar import Lexeme

Forms = dict[str, tuple[str, ...]]  # a word's spellings in each cell, the usual one first
# Nouns whose singular has another sense. Model-written.
_MASS_PLURALS = frozenset(
    "ciseaux coordonnées données lunettes menstruations oreillons règles selles toilettes".split()
)


@dataclass(frozen=True, slots=True)
class Declension:
    words: tuple[Forms, ...]
    head: int
    listed: Cells  # what the phrase can be as it is listed
    certain: bool  # whether the head's forms are known rather than guessed

    @property
    def cells(self) -> Cells:
        return Cells(self.words[self.head])

    def text(self, cell: str) -> str:
        words = [forms[cell][0] for forms in self.words]
        for at in range(self.head):
            words[at] = before_noun(words[at], cell, words[at + 1])
        return " ".join(words)


@lru_cache(maxsize=1 << 13)
def declension(lexeme: Lexeme) -> Declension:
    words = lexeme.text.split()
    head = head_of(words)
    forms, certain = _head_forms(words[head], (lexeme.gender or "")[:1].strip("n"))
    listed = Cells(cell for cell, texts in forms.items() if words[head] in texts)
    all_forms, agreeing = [], True
    for at, text in enumerate(words):
        agreeing = (
            agreeing
            and (word(text).content or text in ("non", "et"))
            and "'" not in word(text).text
        )
        if at == head:
            all_forms.append(forms)
        elif agreeing and (modifier := _modifier_forms(text, listed)):
            all_forms.append(modifier)
            listed = Cells(cell for cell in listed if text in modifier[cell]) or listed
        else:
            all_forms.append(dict.fromkeys(CELLS, (text,)))
    if len(plural := lexeme.plural.split()) == len(words):
        for one, text in zip(all_forms, plural, strict=True):
            one.update({cell[0] + "p": (text,) for cell in listed})
        listed, certain = listed - PLURAL or listed, True
    return Declension(tuple(all_forms), head, listed, certain)


def plural(lexeme: Lexeme) -> str:
    found = declension(lexeme)
    cell = max(found.listed)[0] + "p"
    return lexeme.plural or (found.text(cell) if cell in found.cells else lexeme.text)


def singular(phrase: str) -> str | None:
    """The singular of a noun phrase in the plural; None if it is no such thing or has none."""
    if not phrase.strip():
        return None
    found = declension(Lexeme(phrase))
    cells = [cell[0] + "s" for cell in sorted(found.listed & PLURAL, reverse=True)]
    if not found.certain or not cells or cells[0] not in found.cells:
        return None
    return text if (text := found.text(cells[0])) != " ".join(phrase.split()) else None


def citation_form(phrase: str, plural: bool) -> str:
    """A noun in the singular, unless its source is `plural`; a lone adjective in the masculine."""
    words = phrase.split()
    if plural or not words or not phrase.islower():
        return phrase
    head = word(words[head_of(words)])
    if len(words) == 1 and head.adjectives and not head.nouns and not head.persons:
        return lookup.declined(head.adjectives[0], "ms") or phrase
    if head.text in _MASS_PLURALS or not head.nouns or (len(words) == 1 and head.persons - {"2s"}):
        return phrase
    return singular(phrase) or phrase


def head_of(words: list[str]) -> int:
    at = 0
    while at + 1 < len(words) and word(words[at]).may_precede_noun:
        this, after = word(words[at]), word(words[at + 1])
        if not after.nouns or (
            this.nouns and after.adjectives and not this.adjective_cells & after.noun_cells
        ):
            break
        at += 1
    return at


def _head_forms(text: str, gender: str) -> tuple[Forms, bool]:
    forms: Forms = {}
    is_acronym = any(map(str.isupper, text[1:])) and (len(text) < 5 or not text.isupper())
    readings = () if is_acronym else lookup.forms_as(text, "noun")
    # "cours" is its own headword before it is the plural of "cour".
    readings = tuple(r for r in readings if r.entry.lemma == lookup.key(text)) or readings
    if not readings and not is_acronym and not word(text).is_epicene:
        readings = word(text).adjectives[:1]  # as a noun, "suivi" has the gender that it shows
    if not readings and text.islower() and "-" not in text:
        entry = derivation.noun(text.removesuffix("s"))
        readings = lookup.paradigm(entry)[:1] if entry else ()
    for entry in dict.fromkeys(reading.entry for reading in readings):
        for form in (form for form in lookup.paradigm(entry) if form.cell):
            same = lookup.key(form.text) == lookup.key(text)
            spelling = text if same else spelled_like(form.text, text)
            forms[form.cell] = (*forms.get(form.cell, ()), spelling)
    certain = any(text in texts for texts in forms.values())
    if not certain:
        forms = {} if is_acronym else _compound_forms(text)
        certain = any(text in texts for texts in forms.values())
        forms = forms if certain else _guessed_forms(text)
    if gender:
        own = {cell: texts for cell, texts in forms.items() if cell[0] == gender}
        if not any(text in texts for texts in own.values()):
            listed = next(cell[0] for cell, texts in forms.items() if text in texts)
            own = {gender + cell[1]: texts for cell, texts in forms.items() if cell[0] == listed}
        forms = own
    return forms, certain


def _compound_forms(text: str) -> Forms:
    """For a compound whose head is sure, as in "stylo-injecteur" but not "porte-aiguille"."""
    first, _, rest = text.partition("-")
    if rest == f"à-{first}":  # "un goutte-à-goutte"
        return {"ms": (text,), "mp": (text,)}
    if not rest or text.count("-") > 3 or not word(first).known:
        return {}
    if "3s" in word(first).persons and word(rest).nouns and not _is_usually_adjective(rest):
        return {}  # a verb and its object, or two nouns
    parts = declension(Lexeme(text.replace("-", " ")))
    if not parts.certain:
        return {}
    return {
        cell: tuple(map("-".join, product(*(one[cell] for one in parts.words))))
        for cell in parts.cells
    }


def _is_usually_adjective(text: str) -> bool:
    return bool(word(text).adjectives) and not word(text).is_epicene


def _guessed_forms(text: str) -> Forms:
    """Either gender. Names and acronyms do not change, and a loan need not."""
    plurals = [text, text + "s"]
    if re.fullmatch(r"[^\W\d]\D{2,}", text) and text[1:].islower():
        plurals.insert(not text.islower(), regular_plural(text))
    return {cell: tuple(plurals) if cell in PLURAL else (text,) for cell in ANY}


def _modifier_forms(text: str, listed: Cells) -> Forms:
    """An adjective agrees with the head. A noun in apposition may."""
    this = word(text)
    if not text.islower():
        return {}
    adjectives = [form for form in this.adjectives if form.cell in listed]
    if not this.known and (entry := derivation.adjective(text)):
        adjectives = [f for f in lookup.paradigm(entry) if f.text == text and f.cell in listed]
    if adjectives:
        usual = {cell: lookup.declined(adjectives[0], cell) or text for cell in CELLS}
        usual |= {form.cell: text for form in adjectives if form.entry == adjectives[0].entry}
        return {cell: (spelled_like(form, text),) for cell, form in usual.items()}
    if this.adverb:
        return {}
    other = regular_plural(text)
    plurals = (other, text) if this.nouns else (text, other)
    singulars = [form for noun in this.nouns if (form := lookup.declined(noun, noun.cell[0] + "s"))]
    singular = spelled_like(singulars[0], text) if singulars and listed <= PLURAL else text
    return {cell: plurals if cell in PLURAL else (singular,) for cell in CELLS}
