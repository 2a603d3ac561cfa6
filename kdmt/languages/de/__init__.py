"""German."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import ClassVar, get_args

from kdmt.languages.de.citation import citation_form
from kdmt.languages.de.lexicon import compounds, nouns
from kdmt.languages.de.morphology import GermanMorphology
from kdmt.languages.de.qualifiers import QUALIFIERS
from kdmt.languages.de.quantities import CUES, NUMERALS, UNITS
from kdmt.languages.de.style.locales import BY_REGION, FORMATS
from kdmt.languages.de.words import NEGATION, WORDS
from kdmt.languages.grammar import Gender, Grammar, Lexeme
from kdmt.languages.language import Language
from kdmt.languages.style.wording import Wording
from kdmt.languages.syntax import Syntax
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

# Always after a diphthong, and in the stems that a lexicon has in both spellings.
_SHARP = re.compile(
    "(?i:ie|ei|eu|(?<!^)au|gr[oö]|gef[aä]|f[uü]|st[oö]|stra|mä|sü|blo)ß|^[aAäÄ]ußer"
)


class German(Language):
    words, negation, numerals, units, cues = WORDS, NEGATION, NUMERALS, UNITS, CUES
    has_knowledge = True
    qualifiers, formats, typographies = QUALIFIERS, FORMATS, BY_REGION
    morphology_type = GermanMorphology
    ordinal_endings: ClassVar = {"other": "."}
    capitalises_nouns, name_endings = True, ("s",)
    command_subject = re.compile(r"(\w+n) (Sie)\b")
    letters, length = "ÄÖÜäöüßé", 1.17
    samples = Path(__file__).with_name("samples.txt")

    @cached_property
    def grammar(self) -> Grammar:
        from kdmt.languages.de.grammar import GermanGrammar

        return GermanGrammar()

    @cached_property
    def wording(self) -> Wording:
        from kdmt.languages.de.style.wording import GermanWording

        return GermanWording()

    def is_word(self, word: str) -> bool:
        return super().is_word(word) or compounds.is_word(word)

    def keeps_capital(self, text: str) -> bool:
        from kdmt.languages.de.syntax.tokens import tokenize

        first = tokenize(text)[0].word
        is_polite = first in ("sie", "ihnen") or first.startswith("ihr")
        return is_polite or not first.islower()

    def standard_spelling(self, text: str) -> Iterator[Edit]:
        """Where the Swiss write "ss", the lexicon may know a word only with its "ß"."""
        for word in re.finditer(r"\w+ss\w*", text) if self.typography.letters else ():
            for double in re.finditer("(?<=[aeiouäöü])ss", word[0]):
                sharp = f"{word[0][: double.start()]}ß{word[0][double.end() :]}"
                if self.is_word(sharp) and (_SHARP.search(sharp) or not self.is_word(word[0])):
                    yield Edit(Span(*double.span()).shifted(word.start()), "ß")

    def adopt(self, name: str) -> str:
        return re.sub("(?<=..(?:in|ol|id|on|at|an|im))e$", "", name).capitalize()

    @cached_property
    def syntax(self) -> Syntax:
        from kdmt.languages.de.source_syntax import GermanSyntax

        return GermanSyntax()

    def is_common_noun(self, word: str) -> bool:
        own = (noun for noun in nouns.analyses(word) if noun.certain and noun.lemma == word)
        return any(noun.plurals or noun.genders != "n" for noun in own)

    def genders(self, term: str) -> tuple[Gender, ...] | None:
        from kdmt.languages.de.terms.nominals import parse

        nominal = parse(Lexeme(term))
        if not (nominal and nominal.noun.singular) or nominal.listed_in_plural:
            return None
        if nominal.noun.genders == nouns.ANY_GENDER:  # "der Angestellte" is "die Angestellte" too
            return None if nominal.noun.adjectival or not nominal.noun.lemma[-1].islower() else ()
        return tuple(one for one in get_args(Gender) if one[0] in nominal.noun.genders)

    def citation_form(self, phrase: str, plural: bool) -> str:
        return citation_form(phrase, plural)


LANGUAGE = German
