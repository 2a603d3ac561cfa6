"""Turning a German noun phrase, as a sentence had it, into the form that a glossary lists."""

from dataclasses import replace

from kdmt.languages.de.lexicon import adjectives, nouns, paradigms
from kdmt.languages.de.lexicon.declension import PLURAL
from kdmt.languages.de.terms.nominals import Modifier, Nominal


def citation_form(phrase: str, plural: bool) -> str:
    """The nominative with no article. A noun that the lexicon lacks changes nothing."""
    *words, last = phrase.split()
    endings = [adjectives.ending_of(word.lower()) for word in words]
    known = [noun for noun in nouns.analyses(last) if noun.certain and not noun.adjectival]
    if not (last[0].isupper() and known and all(endings)):
        return phrase
    stems = (word.lower().removesuffix(end) for word, end in zip(words, endings, strict=True))
    nominal = Nominal(known[0], tuple(Modifier(stem, declined=True) for stem in stems))
    if plural or not known[0].singular:
        for noun in known:
            if any(cell.gender == PLURAL for cell in paradigms.cells(noun, last)):
                form = last if last in noun.plurals else last.removesuffix("n")
                return replace(nominal, noun=noun).written(form, "e")
    return nominal.cited()
