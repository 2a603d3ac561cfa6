"""Whether the article before a noun fits it, where its gender can be told from its form."""

import re
from functools import lru_cache

from kdmt.text import lexicon
from kdmt.text.folding import fold
from kdmt.text.languages import base_language
from kdmt.text.morphology import plural, split_head
from kdmt.text.phrases import inside_word
from kdmt.text.spans import Span

_STEMS = ("ein", "kein", "mein", "dein", "sein", "ihr", "unser", "dies", "jed", "welch")
# Determiners that a singular noun never takes, by language and by whether it is feminine.
_NEVER = {
    ("de", True): {
        *("das", "dem", "den", "des", "im", "zum", "am", "vom", "beim", "ins", "ein", "kein"),
        *(stem + ending for stem in _STEMS for ending in ("em", "en", "es")),
    },
    ("de", False): {"die", "zur", "einer", "keiner", "seiner", *(stem + "e" for stem in _STEMS)},
    ("fr", True): {"un", "le", "du", "au", "ce", "cet", "aucun", "tout"},
    ("fr", False): {"une", "la", "cette", "sa", "ma", "aucune", "toute"},
}
_ARTICLES = {
    "de": re.compile(
        rf"\b(?:d(?:e[rmns]|ie|as)|[iz]u?m|[av]o?m|beim|zur|ins|(?:{'|'.join(_STEMS)})(?:e[mnrs]?)?)"
        r" (?:[\w-]+e[mnrs]? ){0,2}[\w-]*$"
    ),
    "fr": re.compile(
        r"\b(?:(?:l[ae]s?|une?|d[ue]s?|aux?|ces?|cet(?:te)?|[sm](?:a|on|es)|[vn]o(?:tre|s)|leurs?)"
        r" (?:\w+ )?|[ld]')\w*$"
    ),
}
_FRENCH_FEMININE = re.compile(
    r"(?:[st]ion|ité|[ae]nce|[^a]ure|ette|ise|ite|ine|ade|[^u]ie|[oè]se|esse|elle|ille|ère|[^cd]ule)$"
)
_FRENCH_MASCULINE = re.compile(
    r"(?:ment|[a-z]{3}age|[ia]sme|ige|ège|ème|[oô]me|acle|phone|scope|mètre|gramme|eau|ier|teur|oir"
    r"|[^ïo]ide|derme|[bcdfghklmpz]|[^inr]t|it|[^io]n|in|[ui]s|[io])$"
)
_FRENCH_EXCEPTIONS = frozenset(
    """site satellite parasite termite mérite incendie génie comité silence murmure mercure chlorure
    fluorure squelette stade grade domaine magazine glucose lactose fructose saccharose dextrose
    caractère critère cathétère uretère ministère mystère hémisphère ampère globule granule ovule
    tubule lobule eau peau hauteur lenteur pesanteur clef nef soif faim main fin nuit forêt fois
    souris vis loi foi paroi radio photo vidéo météo moto tige crème aide bride ride pyramide
    carotide""".split()
)


def has_agreeing_endings(language: str) -> bool:
    """Whether adjectives and participles far from a noun show its gender and number."""
    return base_language(language) == "fr"


@lru_cache(maxsize=1 << 12)
def wrong_determiners(term: str, language: str) -> frozenset[str]:
    """Those that cannot stand before the term in the singular; none if its gender is unclear."""
    language = base_language(language)
    feminine = None
    if language == "fr":
        feminine = _is_french_feminine(term.split()[0].lower())
    elif language == "de" and term.split()[-1][0].isupper():
        feminine = _is_german_feminine(term.split()[-1])
    return frozenset() if feminine is None else frozenset(_NEVER[language, feminine])


def _is_french_feminine(noun: str) -> bool | None:
    if noun in _FRENCH_EXCEPTIONS or not noun.isalpha():
        return None
    if _FRENCH_FEMININE.search(noun):
        return True
    return False if _FRENCH_MASCULINE.search(noun) else None


def _is_german_feminine(noun: str) -> bool | None:
    if re.search("(?:(?<!spr)(?<!schw)ung|heit|keit|schaft|tion|tät)$", noun.lower()):
        return True
    head = split_head(noun, "de")[1]
    if not head[0].isupper() or not lexicon.lemma(head, "de"):
        return None
    # Only masculine and neuter nouns have a genitive in -s, though loans have such a plural.
    if lexicon.lemma(head + "s", "de") or lexicon.lemma(head + "es", "de"):
        loan = head[-1] in "aeiouyt" and not lexicon.lemma(head + "es", "de")
        return None if loan or plural(noun, "de") == noun else False
    # Weak masculines have none either, but they are people and animals: Kollege, Experte.
    weak = re.search(r"(?:[egm]e|te|nde|nge|ffe|[^a]be)$", head)
    counted = lexicon.lemma(head + ("n" if head[-1] == "e" else "en"), "de")
    umlauted = set(head) & set("äöü") and lexicon.lemma(head, "de") != head  # a plural: Kräfte
    return (
        True
        if head.endswith(("e", "ik", "ur", "nz")) and counted and not (weak or umlauted)
        else None
    )


def follows_article(text: str, at: int, language: str) -> bool:
    rule = _ARTICLES.get(base_language(language))
    at += text[at : at + 1] == " "
    return bool(rule and rule.search(fold(text[max(at - 60, 0) : at])))


def disagrees(text: str, span: Span, term: str, language: str) -> bool:
    """Whether the determiner right before a term in the singular does not fit it."""
    written = fold(span.of(text))
    before = re.search(r"(\w+) \w*$", fold(text[max(span.start - 40, 0) : span.start]))
    ends = not (inside_word(text, span.end) or text.startswith("-", span.end))
    if not (before and ends and written == fold(term)):
        return False
    unelided = before[1] in ("le", "la", "de", "que") and written[0] in "aeiouéèêœ"
    return (unelided and base_language(language) == "fr") or before[1] in wrong_determiners(
        term, language
    )
