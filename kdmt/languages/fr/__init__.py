"""French."""

import re
from typing import ClassVar

from kdmt.languages.fr.morphology import FrenchMorphology
from kdmt.languages.fr.quantities import CUES, NUMERALS, UNITS
from kdmt.languages.fr.words import NEGATION, WORDS
from kdmt.languages.language import Language
from kdmt.text.scripts import UNKNOWN

_SPELLING = (
    (re.compile(rf"(?<=[aou]){UNKNOWN}(?=l$|ls$|l+[ie])|(?<=gu){UNKNOWN}(?=s?$)"), "ë"),
    (re.compile(rf"(?<=[aou]){UNKNOWN}"), "ï"),
    (re.compile(rf"(?<![aeiouy]){UNKNOWN}(?=u|il|dèm|dém|so|st|no|t[au]|li)"), "œ"),
)


class French(Language):
    words, negation, numerals, units, cues = WORDS, NEGATION, NUMERALS, UNITS, CUES
    morphology_type = FrenchMorphology
    letters, length, latinate = "œÀÉÊÈÇÂÔÎŒïëüæÿàéèêçâôîûù", 1.2, True
    ligatures: ClassVar = {"oe": "œ", "Oe": "Œ", "OE": "Œ"}
    spaced_marks = ";:"

    def spell(self, word: str) -> str:
        for rule, letter in _SPELLING:
            word = rule.sub(letter, word)
        return word


LANGUAGE = French
