"""A noun's table of forms."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from kdmt.languages.de.lexicon import adjectives
from kdmt.languages.de.lexicon.declension import CELLS, ENDINGS, PLURAL, Cell

_ONE_SYLLABLE = re.compile("[^aeiouäöüy]*[aeiouäöüy]+[^aeiouäöüy]+")


@dataclass(frozen=True, slots=True)
class Noun:
    singular: str  # "" if it has none
    genders: str  # the usual one first
    plurals: tuple[str, ...]
    weak: bool = False  # has the plural's -n in the other cases of the singular
    genitives: tuple[str, ...] = ()  # where the rule does not give them
    adjectival: bool = False  # declined like an adjective, with `singular` as the stem
    certain: bool = True  # if not, the forms are only likely and there may be more

    @property
    def lemma(self) -> str:
        return self.singular + "e" * self.adjectival if self.singular else self.plurals[0]

    def forms(self, cell: Cell, ending: str = "") -> tuple[str, ...]:
        """The usual form first. `ending` is the one that an adjective would have in its place."""
        if cell.gender != PLURAL and not (self.singular and cell.gender in self.genders):
            return ()
        word = self.singular
        if self.adjectival:
            return tuple(word + end for end in ([ending] if ending else ENDINGS))
        if cell.gender == PLURAL:
            return tuple(map(dative_plural, self.plurals)) if cell.case == "dat" else self.plurals
        if cell.case == "nom":
            return (word,)
        if cell.gender == "f":
            like_adjective = (
                cell.case != "acc" and word[-1] == "e" and adjectives.can_be_noun(word[:-1].lower())
            )
            return (word, word + "n") if like_adjective else (word,)
        oblique = word + ("n" if word.endswith(("e", "er", "ar", "rr")) else "en")
        if cell.case == "gen":
            return self.genitives or ((oblique,) if self.weak else _genitives(word, self.plurals))
        if self.weak and cell != ("acc", "n"):
            return (oblique,)
        return (word,)

    def all_forms(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(form for cell in CELLS for form in self.forms(cell)))

    def after(self, front: str) -> "Noun":
        """The compound that has this noun as its head."""

        def join(form: str) -> str:
            return form and front + (form if front.endswith("-") else form[0].lower() + form[1:])

        plurals, genitives = tuple(map(join, self.plurals)), tuple(map(join, self.genitives))
        return replace(self, singular=join(self.singular), plurals=plurals, genitives=genitives)


def key(form: str) -> str:
    """The same for a form in capitals, and in Swiss spelling."""
    return form.lower().replace("ß", "ss")


@lru_cache(maxsize=1 << 15)
def cells(noun: Noun, form: str) -> frozenset[Cell]:
    """Where a form can stand in its noun's table."""
    wanted = key(form)
    found = {cell for cell in CELLS if wanted in map(key, noun.forms(cell))}
    if wanted == key(noun.singular) + "e" and _ONE_SYLLABLE.fullmatch(noun.singular.lower()):
        # The old dative: im Falle, zu Hause.
        found |= {Cell("dat", gender) for gender in noun.genders if gender != "f"}
    return frozenset(found)


def dative_plural(plural: str) -> str:
    return plural + "n" if re.search("(e|el|er)$", plural) else plural


def _genitives(word: str, plurals: tuple[str, ...]) -> tuple[str, ...]:
    if plurals[:1] == (word + "s",):  # a loan
        return plurals[:1]
    if word.endswith("nis"):
        return (word + "ses",)
    if re.search("[^aeiou](us|os|is|es|as|ius|ans|ens)$|(?<!pl)(?<!fl)ex$", word) and len(word) > 4:
        return (word, word + "es", word + "ses")
    if word.endswith(("s", "ß", "x", "z")):
        return (word + "es", word + "ses") if word.endswith("us") else (word + "es",)
    if re.search("([^ie]e[lr]?|ee|en|em|[^a]um|[^ae]i|[aoy])$", word):
        return (word + "s",)
    return (
        (word + "es", word + "s")
        if word.endswith(("sch", "st", "zt"))
        else (word + "s", word + "es")
    )
