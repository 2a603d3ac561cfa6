"""Cutting text into words, and the spelling under which a word is looked up."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache

import regex

HYPHENS = "-\u2010\u2011\u2012\u2013\u2212\uff0d"
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]"
_HYPHEN = f"[{regex.escape(HYPHENS)}]"

# A hyphen between words is a gap, like a space; with a space on both sides it is a dash.
# In a script without spaces each character is a token, so that a term may start anywhere.
TOKEN = regex.compile(
    rf"{_LETTER}+(?:[{_INVISIBLE}]+{_LETTER}+)*|\d+|[{_UNSPACED}]\p{{M}}*"
    rf"|[^\s{_INVISIBLE}{regex.escape(HYPHENS)}]|(?<=\s){_HYPHEN}(?=\s)",
    regex.V1,
)
WORD_CHARACTER = regex.compile(rf"[{_LETTER}\d_]", regex.V1)
# Coarser, for alignment: "COVID-19" is one word.
WORD = regex.compile(
    rf"[{_LETTER}\d]+(?:{_HYPHEN}[{_LETTER}\d]+)*|[{_UNSPACED}]\p{{M}}*|\S", regex.V1
)

_SAME_CHARACTERS = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "œ": "oe", "æ": "ae"}
    | dict.fromkeys(HYPHENS, "-")
    | dict.fromkeys(_INVISIBLE, "")
)
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"ae(?=m|sth|di|tio|c[aeou])", "e"),
        (r"^oe(?=[ds])|(?<=rrh)oe|(?<=pn)oe|(?<=^f)oe(?=t)|(?<=^c)oe(?=l)", "e"),
        (r"(?<=...)our$", "or"),
        (r"(?<=...[iy])s(?=(e|ed|er|ing|ation)$)", "z"),
        (r"(?<=..[tb])re$", "er"),
    ]
]

_FUNCTION_WORDS = {
    "en": "a about above after again against all also am an and any are as at be because been "
    "before being below between both but by can could did do does down during each either for "
    "from had has have he her here him his how however i if in into is it its may me might more "
    "most must my neither no nor not of off on once one only or other our out over per s shall "
    "she should since so some such than that the their them then there therefore these they this "
    "those through to too under unless until up upon us very via was we were what when where "
    "whether which while who whom whose why will with within without would you your across along "
    "already although among another around every few further just least less many much now often "
    "same several still throughout thus toward towards yet",
    "de": "ab aber alle allen aller alles als also am an andere anderen anderer auch auf aus bei "
    "beim bis bitte da daher damit dann darf das dass daß dem den denen der deren des dessen die "
    "dies diese diesem diesen dieser dieses doch durch dürfen ein eine einem einen einer eines "
    "er es falls für gegen gegenüber haben hat hatte hatten hier ich ihm ihn ihnen ihr ihre "
    "ihrem ihren ihrer ihres im in innerhalb ins ist je jede jeden jeder jedoch kann kein keine "
    "keinen können man mehr mit muss müssen nach nicht noch nur ob oder ohne pro sehr sein seine "
    "sich sie sind so soll sollte sollten sowie um und uns unter vom von vor war waren was wenn "
    "werden wie wir wird wurde wurden während zu zum zur zwischen über",
    "fr": "a afin ainsi après au aucun aucune aussi autre autres aux avant avec avez avoir c car "
    "ce ces cet cette chaque chez comme d dans de des doit doivent donc dont du elle elles en "
    "entre est et eu il ils j je l la le les leur leurs lors lorsque lui mais même n ne ni non "
    "nous on ont ou où par pas pendant peut peuvent plus pour qu que qui s sa sans se ses si son "
    "sont sous sur tous tout toute toutes très un une vos votre vous y à était été être "
    "jusqu jusque lorsqu puisqu",
}
FUNCTION_WORDS = {name: frozenset(words.split()) for name, words in _FUNCTION_WORDS.items()}


def is_function_word(word: str, language: str) -> bool:
    return word.lower() in FUNCTION_WORDS.get(language, ())


def fold(text: str) -> str:
    """The same string for every letter case and Unicode form of `text`."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().translate(_SAME_CHARACTERS)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


@lru_cache(maxsize=1 << 16)
def spelling(word: str, language: str) -> str:
    """The key of one word. English drops accents at will, and French drops them on capitals."""
    key = fold(word)
    if language in ("en", "fr"):
        key = without_accents(key)
    if language == "en":
        for pattern, american in _BRITISH:
            key = pattern.sub(american, key)
    return key


def term_keys(text: str, language: str) -> tuple[str, ...]:
    """The keys of a term: its words, and for a compound of two also their closed form."""
    words = TOKEN.findall(text)
    key = " ".join([spelling(word, language) for word in words])
    # Short halves make other words when joined: "in patient", "re-cover".
    if len(words) == 2 and all(len(word) > 3 and word.isalpha() for word in words):
        return key, spelling("".join(words), language)
    return (key,) if key else ()


def is_ordinary_word(word: str, language: str) -> bool:
    """Whether the word exists in lower case. This may load a dictionary, so ask it last."""
    return is_function_word(word, language) or _dictionary(language).get(word.lower(), "").islower()


@cache
def _dictionary(language: str) -> Mapping[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(language)
    except ValueError:  # no dictionary for this language
        return {}
