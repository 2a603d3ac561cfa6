"""The languages without a folder. Some have a few facts here; the rest are a plain `Language`."""

import re

from kdmt.languages.generic.compounding import Compounding
from kdmt.languages.generic.romance import Romance
from kdmt.languages.language import Language
from kdmt.languages.morphology import Uninflected
from kdmt.languages.tables import Negation, Words, any_word
from kdmt.languages.zh import Ideographic

_IBERIAN = Words(infinitive=re.compile("(?:[aeií]r|p[oô]r|re)(?:-?se)?$"))


class Portuguese(Language):
    morphology_type, words = Romance, _IBERIAN
    negation = Negation(any_word(r"não|nunca|jamais|nenhum\w*|nada|ninguém|sem"))
    letters, length, latinate = "ÁÀÉÍÓÚáàâãçéêíóôõú", 1.1, True


class Italian(Language):
    words = Words(infinitive=re.compile("[aeir]r(?:e|si)$"))
    negation = Negation(any_word(r"non|mai|nessun\w*|niente|senza"))
    letters, length, latinate = "ÈÀàèéìòù", 1.14, True


class Iberian(Language):
    morphology_type, words, latinate = Romance, _IBERIAN, True


class Dutch(Language):
    morphology_type, length = Compounding, 1.12
    words = Words(infinitive=re.compile("(?:en|aan)$"))
    negation = Negation(any_word("niet|geen|nooit|niemand|niets|zonder"))


class WithCompounds(Language):
    morphology_type = Compounding


class Polish(Language):
    words = Words(infinitive=re.compile("[ćc]$"))


class Russian(Language):
    words = Words(infinitive=re.compile("(?:т[ьи]|чь)(?:ся|сь)?$"))


class Luxembourgish(Language):
    capitalises_nouns = True


class Greek(Language):
    letters_are_symbols = True


class Korean(Language):
    morphology_type, length, script = Uninflected, 0.52, "east-asian"
    bleu_tokeniser = "char"  # sacrebleu's own choice needs MeCab, which is not installed with it


class ComplexScript(Language):
    script = "complex"


class Unspaced(Language):
    spaced = False


class Thai(ComplexScript, Unspaced):
    pass


LANGUAGES: dict[str, type[Language]] = {
    "pt": Portuguese,
    "it": Italian,
    "nl": Dutch,
    "pl": Polish,
    **dict.fromkeys(("ru", "uk"), Russian),
    "lb": Luxembourgish,
    "el": Greek,
    "ko": Korean,
    "th": Thai,
    "yue": Ideographic,
    **dict.fromkeys(("ca", "gl"), Iberian),
    **dict.fromkeys(("sv", "da", "no", "nb", "fi", "hu", "et", "is"), WithCompounds),
    **dict.fromkeys(("ar", "fa", "he", "hi", "ur"), ComplexScript),
    **dict.fromkeys(("lo", "km", "my", "bo"), Unspaced),
}
