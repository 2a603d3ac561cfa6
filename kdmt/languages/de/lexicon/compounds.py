"""Closed and hyphenated compounds: telling their parts, and joining new ones."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

from kdmt.languages.de.lexicon import dictionary
from kdmt.languages.de.lexicon.declension import PREPOSITIONS

_LINKS = ("", "s", "n", "en", "es", "e", "er", "ns", "ens")
_SUFFIXES_WITH_S = ("ung", "heit", "keit", "schaft", "ion", "tät", "ling", "tum")
_SHORT_WORDS = ("öl", "ei")
# Look like words, but only derive them.
_PREFIXES = frozenset("ver ent zer miss des dis kon sub inter".split())
_SUFFIXES = frozenset(
    """bar chen ern haft heit ieren innen ion ionen isch ismus keit lein lich ling loge logen los
    mus nis sam
    schaft schaften tum ung ungen ator atoren ender ens ent ant ist""".split()
)
_PARTICLES = frozenset(PREPOSITIONS) | {"ein", "her", "hin", "vor", "weg", "rück"}


def joints(word: str) -> Iterator[int]:
    """Where the head may begin, the longest head first. The head itself is not looked up."""
    start = word.rfind("-") + 1
    if start:
        yield start
    for at in range(start + 2, len(word) - 1):
        head = word[at:].lower()
        long_enough = len(head) > 2 or head in _SHORT_WORDS
        long_enough = long_enough and not (head == "ei" and word.endswith(("erei", "elei")))
        if long_enough and head not in _SUFFIXES and is_front(word[start:at].lower()):
            yield at


@lru_cache(maxsize=1 << 16)
def is_front(letters: str) -> bool:
    """Whether lower-case letters can begin a compound: words, with their linking letters."""
    if letters in _PREFIXES:
        return False
    if is_particle(letters) or is_one_front(letters):
        return True
    splits = range(3, len(letters) - 3)
    return any(_is_stem(letters[:at]) and is_front(letters[at:]) for at in splits)


def is_one_front(letters: str) -> bool:
    return any(_is_stem(letters.removesuffix(link)) for link in _LINKS)


@lru_cache(maxsize=1 << 14)
def is_tail(letters: str) -> bool:
    """Whether lower-case letters can follow a part of a compound: they are or begin a word."""
    if letters in _SUFFIXES or (len(letters) < 3 and letters not in _SHORT_WORDS):
        return False
    if _is_word(letters):
        return True
    starts = (letters[:at] for at in range(4, len(letters) - 2))
    return any(start not in _SUFFIXES and _is_stem(start) for start in starts)


@lru_cache(maxsize=1 << 16)
def is_word(word: str) -> bool:
    """Whether it is listed, or is a compound of listed words. An adjective may have any ending."""
    lower = word.lower()
    for stem in dict.fromkeys(
        lower.removesuffix(end) for end in ("", "e", "em", "en", "er", "es", "s", "n")
    ):
        if _is_word(stem) or any(_is_word(stem[at:]) for at in joints(stem) if len(stem) - at > 2):
            return True
    return False


def is_particle(letters: str) -> bool:
    """With such a front a word has a meaning of its own: `Vorteil` is no kind of `Teil`."""
    return letters in _PARTICLES


@lru_cache(maxsize=1 << 16)
def _is_stem(letters: str) -> bool:
    if len(letters) < 3:
        return letters in _SHORT_WORDS
    # A front may drop a noun's -e (Farbfilter) or a verb's -en (Messgerät).
    verb = any(letters + end in dictionary.lemmas(letters + end, "verb") for end in ("en", "n"))
    return verb or _is_word(letters) or bool(dictionary.lemmas(letters.capitalize() + "e", "noun"))


def _is_word(letters: str) -> bool:
    noun = letters.capitalize()
    if len(letters) > 4:  # simplemma's short words are mostly names and abbreviations
        return dictionary.is_listed(noun) or dictionary.is_listed(letters)
    adjective = letters in dictionary.lemmas(letters, "adjective")
    return (
        adjective or bool(dictionary.lemmas(noun, "noun")) or len(dictionary.other_forms(noun)) > 1
    )


@lru_cache(maxsize=1 << 12)
def as_front(noun: str, forms: tuple[str, ...]) -> str:
    """A noun as it begins a compound, by the lexicon's majority: `Flaschen`, but `Eingabe`."""
    starts = (0, *joints(noun))
    for at in starts:
        if listed := _listed_fronts().get(noun[at:].capitalize()):
            return noun[: at + 1] + listed[1:]
    if noun.endswith(_SUFFIXES_WITH_S):
        return noun + "s"
    for at in starts:
        head = noun[at:].capitalize()
        fronts = [head + form[len(noun) :] for form in (noun, *forms) if form.startswith(noun)]
        votes = Counter(
            front
            for word in dictionary.beginning_with(head)
            for front in set(fronts)
            if word.startswith(front) and len(rest := word[len(front) :]) > 3
            if dictionary.lemmas(rest.capitalize(), "noun")
        )
        if votes:
            return noun[: at + 1] + max(fronts, key=votes.__getitem__)[1:]
    return noun + "n" if noun.endswith("e") and noun + "n" in forms else noun


@cache
def _listed_fronts() -> dict[str, str]:
    return dict(
        entry.split("/") for row in dictionary.lines_of("fronts.txt") for entry in row.split()
    )


def joined(front: str, head: str) -> str:
    """Two parts as one word, with a hyphen if either is more than a plain word."""
    plain = all(part.isalpha() and part[1:].islower() for part in (front, head))
    if plain:
        return front + head.lower()
    return f"{front.removesuffix('-')}-{head[:1].upper()}{head[1:]}"
