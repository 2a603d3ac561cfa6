"""French inflection and gender."""

import re
import unicodedata
from typing import ClassVar

from kdmt.languages.generic.romance import Romance
from kdmt.languages.morphology import (
    ADJECTIVE,
    PLURAL,
    SAME,
    VERB,
    Bases,
    endings,
    undone,
)
from kdmt.languages.tables import word_set
from kdmt.text.folding import fold, fold_fully, without_accents

_PLURALS = endings("s: ux:u aux:al aux:ail")
_NOT_PLURAL = word_set("cours fonds mois pois poids fils temps sens frais vers fois corps taux")
_FEMININES = endings("e: ve:f euse:eux euse:eur rice:eur lle:l nne:n ère:er ë:")
_VERBS = endings(
    "e:er es:er ez:er ons:er ent:er é:er ée:er és:er ées:er ant:er ait:er aient:er era:er "
    "i:ir ie:ir is:ir ies:ir it:ir issez:ir issent:ir"
)
_FEMININE = re.compile(
    r"(?:[st]ion|ité|[ae]nce|[^a]ure|ette|ise|ite|ine|ade|[^u]ie|[oè]se|esse|elle|ille|ère|[^cd]ule)$"
)
_MASCULINE = re.compile(
    r"(?:ment|[a-z]{3}age|[ia]sme|ige|ège|ème|[oô]me|acle|phone|scope|mètre|gramme|eau|ier|teur|oir"
    r"|[^ïo]ide|derme|[bcdfghklmpz]|[^inr]t|it|[^io]n|in|[ui]s|[io])$"
)
_EXCEPTIONS = frozenset(
    """site satellite parasite termite mérite incendie génie comité silence murmure mercure chlorure
    fluorure squelette stade grade domaine magazine glucose lactose fructose saccharose dextrose
    caractère critère cathétère uretère ministère mystère hémisphère ampère globule granule ovule
    tubule lobule eau peau hauteur lenteur pesanteur clef nef soif faim main fin nuit forêt fois
    souris vis loi foi paroi radio photo vidéo météo moto tige crème aide bride ride pyramide
    carotide""".split()
)
# Determiners that a singular noun never takes.
_NEVER_FEMININE = word_set("un le du au ce cet aucun tout")
_NEVER_MASCULINE = word_set("une la cette sa ma aucune toute")


class FrenchMorphology(Romance):
    guessed_endings: ClassVar = {
        "": "s e es",
        "és": "é ée ées",
        "s": "es",
        "u": "ux",
        "al": "aux",
        "aux": "al ale ales",
        "eux": "euse euses",
        "if": "ive ives",
        "el": "elle elles",
        "en": "enne ennes",
    }
    infinitive = re.compile(
        r"(se |s')?(?!(cancer|laser|scanner|fer|hiver|amer|plancher|danger)\b)"
        r"[a-zà-ÿ]+([^iy]er|ifier|[^oau]ir)( .+)?"
    )
    article_before = re.compile(
        r"\b(?:(?:l[ae]s?|une?|d[ue]s?|aux?|ces?|cet(?:te)?|[sm](?:a|on|es)|[vn]o(?:tre|s)|leurs?)"
        r" (?:\w+ )?|[ld]')\w*$"
    )
    agreeing_piece = re.compile(r"(?:e?s|e|.*ée?s?|.*(?:if|ive|al|ale|aux|nte?)s?)")
    agreeing_endings = ("e", "s", "es")
    prepositions = ("de", "du", "des", "à", "au", "aux", "en", "pour", "par", "sans", "sur", "avec")

    def _key(self, word: str) -> str:
        """French drops accents on capitals."""
        return without_accents(fold_fully(word))

    def _bases(self, word: str) -> Bases:
        if word == "yeux":
            yield "oeil", PLURAL
        if word not in _NOT_PLURAL and word not in self._function_words:
            yield from undone(word, _PLURALS, PLURAL)
        number = PLURAL if word.endswith("s") else SAME
        yield from undone(word.removesuffix("s"), _FEMININES, ADJECTIVE | number, stem=3)
        yield from undone(word, _VERBS, VERB, stem=3)

    def same_accents(self, listed: str, seen: str) -> bool:
        """The word "côte" is not "côté", but a capital may lose its accent."""
        for wanted, letter in zip(listed, unicodedata.normalize("NFC", seen), strict=False):
            if without_accents(fold_fully(wanted)) != without_accents(fold_fully(letter)):
                break
            if wanted != letter and wanted.islower() and letter.islower():
                # The last letter of an infinitive's stem changes: "injecter", "injecté".
                return letter == "é" and listed.endswith("er")
        return True

    def _plural_word(self, word: str) -> str:
        return word[:-1] + "ux" if word.endswith(("al", "eau")) else self._with_s(word)

    def singular(self, term: str) -> str | None:
        words = term.split()
        for index in self._inflecting(words):
            if (word := words[index]).endswith(("s", "x")) and not word.isupper():
                if not (headword := self.lexicon.lemma(word.lower())):
                    return None
                # The lemma of a feminine adjective is masculine, so only the ending is taken off.
                if headword.endswith("al") and word.endswith("aux"):
                    words[index] = word[:-2] + "l"
                elif headword != word.lower():
                    words[index] = word[:-1]
        return " ".join(words)

    def wrong_determiners(self, term: str) -> frozenset[str]:
        noun = term.split()[0].lower()
        if noun in _EXCEPTIONS or not noun.isalpha():
            return frozenset()
        if _FEMININE.search(noun):
            return _NEVER_FEMININE
        return _NEVER_MASCULINE if _MASCULINE.search(noun) else frozenset()

    def _misfit(self, determiner: str, term: str) -> bool:
        unelided = determiner in ("le", "la", "de", "que") and fold(term[0]) in "aeiouéèêœ"
        return unelided or super()._misfit(determiner, term)
