"""French."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import ClassVar, get_args

from kdmt.languages.fr.lexicon import derivation, index
from kdmt.languages.fr.lexicon.determiners import DETERMINERS
from kdmt.languages.fr.lexicon.elision import is_settled, join
from kdmt.languages.fr.morphology import FrenchMorphology
from kdmt.languages.fr.qualifiers import QUALIFIERS
from kdmt.languages.fr.quantities import CUES, NUMERALS, UNITS
from kdmt.languages.fr.style.locales import BY_REGION, FORMATS
from kdmt.languages.fr.words import NEGATION, WORDS
from kdmt.languages.grammar import Gender, Grammar, Lexeme
from kdmt.languages.language import Language
from kdmt.languages.style.wording import Wording
from kdmt.languages.syntax import Syntax
from kdmt.text.edits import Edit
from kdmt.text.folding import fold
from kdmt.text.scripts import UNKNOWN
from kdmt.text.spans import Span

_SPELLING = (
    (re.compile(rf"(?<=[aou]){UNKNOWN}(?=l$|ls$|l+[ie])|(?<=gu){UNKNOWN}(?=s?$)"), "ë"),
    (re.compile(rf"(?<=[aou]){UNKNOWN}"), "ï"),
    (re.compile(rf"(?<![aeiouy]){UNKNOWN}(?=u|il|dèm|dém|so|st|no|t[au]|li)"), "œ"),
)
_LINK = re.compile(
    r"(?<![\w'’-])((?:[NnDdJjSsLl]e|[Ll]a|[Qq]ue)(?= )|(?:[NnDdJj]|[Qq]u)['’])"
    r" ?(?=([^\W\d_]{2,}|[ay]\b))"
)


class French(Language):
    words, negation, numerals, units, cues = WORDS, NEGATION, NUMERALS, UNITS, CUES
    has_knowledge = True
    qualifiers, formats, typographies = QUALIFIERS, FORMATS, BY_REGION
    morphology_type = FrenchMorphology
    ordinal_endings: ClassVar = {"one": "er", "other": "e"}
    letters, length, latinate = "œÀÉÊÈÇÂÔÎŒïëüæÿàéèêçâôîûù", 1.2, True
    ligatures: ClassVar = {"oe": "œ", "Oe": "Œ", "OE": "Œ"}
    spaced_marks = ";:"
    samples = Path(__file__).with_name("samples.txt")

    @cached_property
    def grammar(self) -> Grammar:
        from kdmt.languages.fr.grammar import FrenchGrammar

        return FrenchGrammar()

    @cached_property
    def syntax(self) -> Syntax:
        from kdmt.languages.fr.source_syntax import FrenchSyntax

        return FrenchSyntax()

    def genders(self, term: str) -> tuple[Gender, ...] | None:
        from kdmt.languages.fr.terms.noun_forms import declension

        found = declension(Lexeme(term))
        own = tuple(one for one in get_args(Gender) if any(c[0] == one[0] for c in found.listed))
        if found.certain or len(own) == 1:
            return own
        return () if term.split()[found.head].islower() else None

    def citation_form(self, phrase: str, plural: bool) -> str:
        from kdmt.languages.fr.terms.noun_forms import citation_form

        return citation_form(phrase, plural)

    @cached_property
    def wording(self) -> Wording:
        from kdmt.languages.fr.style.wording import FrenchWording

        return FrenchWording()

    def is_word(self, word: str) -> bool:
        parts = {word.lower(), derivation.without_prefix(word.lower())}
        listed = (super(French, self).is_word(part) or index.entries(part) for part in parts)
        return word.lower() in DETERMINERS or any(listed)

    def typeset(self, text: str) -> Iterator[Edit]:
        """Models sometimes miss an elision, or make one too many: "Ne ouvrez", "N'prenez"."""
        for found in _LINK.finditer(text):
            word, following = found[1], text[found.end() :]
            if (word[-1] in "'’") == (following[0].lower() in "aeiouéèêâîô"):
                continue
            known = following[0].islower() and self.is_word(found[2])
            if known and is_settled(following):
                linked = join(word, following).removesuffix(following)
                if fold(linked) != fold(found[0]):
                    yield Edit(Span(*found.span()), linked)

    def spell(self, word: str) -> str:
        for rule, letter in _SPELLING:
            word = rule.sub(letter, word)
        return word


LANGUAGE = French
