"""A listed noun phrase, taken apart into what is declined and what is not."""

import re
from dataclasses import dataclass, replace

from kdmt.languages.de.lexicon import adjectives, compounds, nouns, verbs
from kdmt.languages.de.lexicon.conjugation import stem_of
from kdmt.languages.de.lexicon.declension import ENDINGS, FUNCTION_WORDS, PLURAL, Cell
from kdmt.languages.de.lexicon.paradigms import Noun
from kdmt.languages.grammar import Lexeme

_GENDER_OF_ARTICLE = {"der": "m", "die": "f", "das": "n"}
# Names of bodies and the like, by their adjective's stem and their noun.
_NAMES = re.compile(
    r"(Vereint|Vereinigt|Heilig) |Rot Kreuz|Erst Hilfe|(Nah|Mittler|Fern) Osten"
    r"|(Europäisch|International|Deutsch|National|Schweizerisch|Österreichisch|Amerikanisch) "
    r"|\w+ (?i:[\w-]*(agentur|amt|arzneibuch|gesellschaft|institut|kommission|republik))$"
)
_GENDER_OF_ENDING = {"er": "m", "e": "f", "es": "n"}


@dataclass(frozen=True, slots=True)
class Modifier:
    stem: str
    declined: bool  # an adverb before an adjective is not


@dataclass(frozen=True, slots=True)
class Nominal:
    noun: Noun
    modifiers: tuple[Modifier, ...] = ()
    tail: str = ""  # with its leading space: " der Lunge", " zum Einnehmen"
    listed_in_plural: bool = False
    gender_given: bool = False

    @property
    def is_one_word(self) -> bool:
        return not self.modifiers and not self.tail

    @property
    def is_coordination(self) -> bool:
        """`Datum und Zeit`, which has no one gender or number."""
        return self.tail.startswith((" und ", " oder ", " & "))

    def written(self, form: str, ending: str) -> str:
        words = [modifier.stem + ending * modifier.declined for modifier in self.modifiers]
        return " ".join([*words, form]) + self.tail

    def cited(self) -> str:
        """In the nominative singular with no article, as a glossary lists it."""
        endings = {gender: ending for ending, gender in _GENDER_OF_ENDING.items()}
        return self.written(self.noun.lemma, endings[self.noun.genders[0]])

    def fronts(self) -> tuple[str, ...]:
        """All that a compound may make of the noun."""
        lemma = self.noun.lemma
        shortened = [lemma[:-1]] if lemma.endswith("e") and len(lemma) > 4 else []
        shortened += [stem_of(lemma)] * self._is_infinitive()
        plural = self.noun.forms(Cell("nom", PLURAL))
        genitive = self.noun.forms(Cell("gen", self.noun.genders[:1] or PLURAL))
        return tuple(dict.fromkeys([lemma, lemma + "s", *plural, *genitive, *shortened]))

    def as_front(self) -> str:
        lemma = self.noun.lemma
        if self._is_infinitive():
            return stem_of(lemma)
        return compounds.as_front(lemma, self.fronts()) if self.noun.certain else lemma

    def _is_infinitive(self) -> bool:
        """`Drucken`, but not `Verhalten`, which is a noun of its own."""
        lemma = self.noun.lemma
        own = self.noun.plurals or nouns.is_added(lemma)
        return not own and verbs.is_infinitive(lemma.lower())


def parse(lexeme: Lexeme) -> Nominal | None:
    """None if the term is not a noun with adjectives before it and an attribute after it."""
    words = lexeme.text.split()
    gender = lexeme.gender[0] if lexeme.gender else ""
    hint = _GENDER_OF_ARTICLE.get(words[0], "") if words[1:] else ""
    words = words[bool(hint) :]
    if lexeme.part_of_speech == "noun" and lexeme.text.islower() and words:
        words[-1] = words[-1][0].upper() + words[-1][1:]
    head = next((at for at in range(len(words)) if _is_head(words, at)), None)
    if head is None or any(word.lower() in FUNCTION_WORDS for word in words[: head + 1]):
        return None
    word, tail = words[head], words[head + 1 :]
    modifiers = [_modifier(word, last=at == head - 1) for at, word in enumerate(words[:head])]
    if not all(map(_is_word, words[: head + 1])) or (modifiers and not modifiers[-1].declined):
        return None
    if any(verbs.readings(word) and not adjectives.ending_of(word) for word in tail[-1:]):
        return None
    if modifiers:
        hint = _GENDER_OF_ENDING.get(words[head - 1][len(modifiers[-1].stem) :], "")
        # A glossary may give every entry a capital.
        if not _NAMES.match(f"{modifiers[0].stem} {word}"):
            modifiers = [replace(each, stem=_in_lower_case(each.stem)) for each in modifiers]
    noun = _noun(word, gender, hint)
    if tail and tail[0] not in FUNCTION_WORDS and not adjectives.ending_of(tail[0]):
        if tail[0][1:].islower() and tail[0][0].isupper():  # a name, or English
            return None
        # Vitamin D, Diabetes mellitus
        noun = Noun(word, noun.genders or nouns.ANY_GENDER, (word,), False, (word,), certain=False)
    if lexeme.plural:
        listed = lexeme.plural.split()
        plural = listed[min(head, len(listed) - 1)]
        plural = word + plural[1:] if plural.startswith("-") else plural
        noun = replace(noun, plurals=(plural,), certain=noun.certain or bool(gender))
    in_plural = word != noun.singular and not noun.adjectival
    attribute = "".join(" " + word for word in tail)
    return Nominal(noun, tuple(modifiers), attribute, in_plural, bool(gender))


def _in_lower_case(stem: str) -> str:
    """An adjective from a name keeps its capital: `Ohmsches Gesetz`."""
    known = adjectives.is_adverb(stem.lower()) or adjectives.ending_of(stem.lower() + "em")
    named = re.search("[^i]sch$", stem) and not adjectives.can_be_noun(stem.lower())
    return stem.lower() if stem.istitle() and known and not named else stem


def _is_word(word: str) -> bool:
    return bool(re.fullmatch(r"\w[\w'’-]*", word)) and word[-1].isalpha()


def _is_head(words: list[str], at: int) -> bool:
    word = words[at]
    before_noun = any(other[0].isupper() for other in words[at + 1 : at + 2])
    if before_noun and adjectives.ending_of(word.lower()):
        return False
    return word[word.rfind("-") + 1 :][:1].isupper()


def _modifier(word: str, last: bool) -> Modifier:
    ending = adjectives.ending_of(word.lower())
    if not ending and not adjectives.is_adverb(word.lower()):  # a technical word
        ending = next((end for end in ENDINGS if word.endswith(end)), "")
    if not last and adjectives.is_adverb(word.lower()):
        ending = ""
    return Modifier(word.removesuffix(ending), bool(ending))


def _noun(word: str, gender: str, hint: str) -> Noun:
    """`gender` overrules the lexicon. `hint` only chooses among what it allows."""
    # As listed, `Speichern` is no dative of `Speicher`.
    found = sorted(nouns.analyses(word), key=lambda n: word not in (n.lemma, *n.plurals))
    noun = next((n for n in found if (gender or hint) in n.genders), next(iter(found), None))
    noun = noun or nouns.unknown(word)
    if word != noun.singular and not noun.adjectival:
        if word not in noun.plurals:
            noun = nouns.unknown(word)
        elif noun.singular:
            others = (plural for plural in noun.plurals if plural != word)
            noun = replace(noun, plurals=(word, *others))
    if noun.singular and (gender or (hint and hint in noun.genders and noun.certain)):
        same = (gender or hint) in noun.genders
        return replace(noun, genders=gender or hint, weak=noun.weak and same)
    return replace(noun, genders=hint) if noun.singular and hint and hint in noun.genders else noun
