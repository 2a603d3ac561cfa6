"""Whether the article before a noun fits it, where its gender can be told from its form."""

import re

from kdmt.text import lexicon
from kdmt.text.languages import base_language
from kdmt.text.morphology import plural, split_head
from kdmt.text.phrases import fold, inside_word
from kdmt.text.spans import Span

_GERMAN_STEMS = "ein|kein|mein|dein|sein|ihr|unser|dies|jed|welch"
# Determiners that a singular noun of one gender never takes.
_NEVER = {
    ("de", True): re.compile(
        rf"das|de[mns]|[iz]u?m|[av]o?m|beim|ins|ein|kein|(?:{_GERMAN_STEMS})e[mns]"
    ),
    ("de", False): re.compile(rf"die|zur|(?:{_GERMAN_STEMS})e|(?:ein|kein|sein|ihr)er"),
    ("fr", True): re.compile("un|le|du|au|ce|cet|aucun"),
    ("fr", False): re.compile("une|la|cette|sa|ma|aucune"),
}
_FRENCH_FEMININE = re.compile(
    r"(?:[st]ion|ité|[ae]nce|[^a]ure|ette|ise|ite|ine|ade|[^u]ie|ose|esse|elle|ille)$"
)
_FRENCH_MASCULINE = re.compile(
    r"(?:ment|[a-z]{3}age|[ia]sme|ige|ège|ème|[oô]me|acle|phone|scope|mètre|gramme|eau|ier|teur|oir|[bcdfghklmpz]|[^inr]t|it|[^io]n|in|[ui]s|[io])$"
)
_EXCEPTIONS = frozenset(
    "tige crème site satellite parasite termite mérite incendie génie comité silence murmure mercure chlorure "
    "fluorure squelette stade grade domaine magazine glucose lactose fructose saccharose dextrose "
    "eau peau hauteur lenteur pesanteur clef nef soif faim main fin nuit forêt fois souris vis loi foi "
    "paroi radio photo vidéo météo moto".split()
)


_ARTICLES = {
    "de": re.compile(
        rf"\b(?:d(?:e[rmns]|ie|as)|[iz]u?m|[av]o?m|beim|zur|ins|(?:{_GERMAN_STEMS})(?:e[mnrs]?)?) (?:[\w-]+e[mnrs]? ){{0,2}}[\w-]*$"
    ),
    "fr": re.compile(
        r"\b(?:(?:l[ae]s?|une?|d[ue]s?|aux?|ces?|cet(?:te)?|[sm](?:a|on|es)|[vn]o(?:tre|s)|leurs?) (?:\w+ )?|[ld]')\w*$"
    ),
}


def follows_article(text: str, at: int, language: str) -> bool:
    rule = _ARTICLES.get(base_language(language))
    at += text[at : at + 1] == " "
    return bool(rule and rule.search(fold(text[max(at - 60, 0) : at])))


def _is_feminine(noun: str, language: str) -> bool | None:
    if language == "fr":
        noun = noun.lower()
        if noun in _EXCEPTIONS or not noun.isalpha():
            return None
        return (
            True
            if _FRENCH_FEMININE.search(noun)
            else False
            if _FRENCH_MASCULINE.search(noun)
            else None
        )
    if noun.endswith(
        ("ung", "heit", "keit", "schaft", "tion", "tät")
    ) and not noun.lower().endswith(("sprung", "schwung")):
        return True
    head = split_head(noun, language)[1]
    forms = lexicon.forms(head, language)
    if len(forms) < 2 or not head[0].isupper() or plural(noun, language) == noun:
        return None
    # Only masculine and neuter nouns have a genitive in -s. Weak ones (Patient) have none.
    if head + "s" in forms or head + "es" in forms:
        return None if head[-1] in "aeiouyt" and head + "es" not in forms else False
    return (
        True
        if head.endswith(("ie", "ik", "ur", "enz", "anz", "se", "me", "le", "ne", "re"))
        else None
    )


def disagrees(text: str, span: Span, term: str, language: str) -> bool:
    """Whether the determiner right before a term in the singular has the other gender."""
    language, written = base_language(language), fold(span.of(text))
    if (
        language not in ("de", "fr")
        or inside_word(text, span.end)
        or text[span.end :].startswith("-")
    ):
        return False
    noun = term.split()[0 if language == "fr" else -1]
    before = re.search(r"(\w+) (\w*)$", fold(text[max(span.start - 40, 0) : span.start]))
    if (
        not before
        or fold(noun) not in written.split()
        or (language == "de" and not noun[0].isupper())
    ):
        return False
    if language == "fr" and before[1] in ("le", "la", "de", "que") and written[0] in "aeiouéèêœ":
        return True  # not elided
    feminine = _is_feminine(noun, language)
    return feminine is not None and bool(_NEVER[language, feminine].fullmatch(before[1]))
