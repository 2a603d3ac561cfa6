"""Adjectives: their degrees and endings."""

import re
from dataclasses import dataclass
from functools import lru_cache

from kdmt.languages.de.lexicon import dictionary
from kdmt.languages.de.lexicon.declension import ENDINGS, FUNCTION_WORDS

_SUFFIX = re.compile(
    r"..(ig|lich|isch|bar|los|haft|sam|iv|al|ell|ös|är|ar|ant|ent|end|iert|ogen|oid|[ai]bel|frei)$"
)
_OWN_SUFFIXES = ("ig", "lich", "isch", "bar", "los", "haft", "sam", "ös", "frei")
_INVARIABLE = frozenset("rosa lila prima extra super klasse magenta online offline gratis".split())
_IRREGULAR = {
    "gut": ("gut", "besser", "best"),
    "hoch": ("hoh", "höher", "höchst"),
    "nah": ("nah", "näher", "nächst"),
    "groß": ("groß", "größer", "größt"),
    "gesund": ("gesund", "gesünder", "gesündest"),
    "viel": ("viel", "mehr", "meist"),
}
_WITH_UMLAUT = frozenset(
    "alt arm grob hart jung kalt klug krank kurz lang scharf schwach schwarz stark warm".split()
)
# These have no form without an ending, so lexicons list them in several ways.
_BOUND_STEMS = frozenset(
    """ander beid besonder mehrer einig etlich sämtlich solch manch jeglich inner äußer ober unter
    vorder
    hinter mittler link recht letzt erst zweit dritt viert fünft sechst siebt neunt zehnt
    weiter""".split()
)
_UMLAUTS = str.maketrans("aou", "äöü")


@dataclass(frozen=True, slots=True)
class Adjective:
    lemma: str
    stems: tuple[str, ...]  # of the positive, comparative and superlative

    @property
    def invariable(self) -> bool:
        return self.lemma in _INVARIABLE

    def form(self, degree: int, ending: str) -> str:
        if self.invariable or not (degree or ending):
            return self.lemma
        return self.stems[degree] + ending

    def forms(self) -> list[str]:
        forms = (self.form(degree, end) for degree in range(3) for end in ("", *ENDINGS))
        return list(dict.fromkeys(forms))


@dataclass(frozen=True, slots=True)
class Reading:
    adjective: Adjective
    degree: int
    ending: str


@lru_cache(maxsize=1 << 14)
def adjective(lemma: str) -> Adjective:
    for head, stems in _IRREGULAR.items():
        if lemma == head or (head == "hoch" and lemma.endswith(head)):
            return Adjective(lemma, tuple(lemma.removesuffix(head) + stem for stem in stems))
    stem = lemma.removesuffix("e")
    if re.search("(?<!i)(?<!ll)el$|[ae]uer$", stem) and not stem.endswith(("eel", "fidel")):
        stem = stem[:-2] + stem[-1]
    graded = lemma.translate(_UMLAUTS) if lemma in _WITH_UMLAUT else ""
    superlative = graded or lemma.removesuffix("e")
    needs_e = re.search("([dtsßxz]|sch|[ae]u)$", lemma) and not re.search(
        "(end|isch|..[^i]et)$", lemma
    )
    return Adjective(
        lemma, (stem, (graded or stem) + "er", superlative + ("est" if needs_e else "st"))
    )


@lru_cache(maxsize=1 << 15)
def is_adjective(lemma: str) -> bool:
    """Participles count, since they are declined in the same way."""
    if lemma in _BOUND_STEMS or lemma in _INVARIABLE or _is_listed(lemma):
        return True
    if not lemma[-1:].islower() or lemma in FUNCTION_WORDS or dictionary.lemmas(lemma, "adverb"):
        return False
    if (
        lemma + "en" in dictionary.lemmas(lemma + "en", "verb")
        or dictionary.other_lemma(lemma + "st") == lemma + "en"
    ):
        return False  # only a verb's stem: anzeig-, einstell-
    if _SUFFIX.search(lemma) or is_participle(lemma):
        return True
    if dictionary.lemmas(lemma, "verb") or dictionary.lemmas(lemma + "en", "verb"):
        return False
    return any(_is_listed(lemma[at:]) for at in range(2, len(lemma) - 3))


def is_sure(word: str) -> bool:
    """Whether it is surely an adjective as it stands. `Opioid` and `Wärmer` only look like one."""
    return _is_listed(word) or is_participle(word) or word.endswith(_OWN_SUFFIXES)


def is_participle(lemma: str) -> bool:
    if lemma in dictionary.lemmas(lemma, "participle") or lemma.endswith(("iert", "end")):
        return True
    verb = dictionary.other_lemma(lemma) or ""
    return verb.endswith("n") and lemma.endswith("t") and lemma.count("ge") > verb.count("ge")


def _is_listed(lemma: str) -> bool:
    if lemma in dictionary.lemmas(lemma, "adjective") + dictionary.lemmas(lemma, "participle"):
        return True
    return lemma.islower() and lemma.removesuffix("e") + "em" in dictionary.other_forms(lemma)


@lru_cache(maxsize=1 << 15)
def readings(word: str) -> tuple[Reading, ...]:
    """What a lower-case word can be as an adjective. Those with an ending come first."""
    if word in FUNCTION_WORDS or not word.rpartition("-")[2].islower():
        return ()
    found = []
    for ending in (*ENDINGS, ""):
        if word.endswith(ending):
            for lemma in _possible_lemmas(word.removesuffix(ending)):
                entry = adjective(lemma)
                degrees = [d for d in range(3) if entry.form(d, ending) == word]
                if degrees and is_adjective(lemma):
                    found.append(Reading(entry, degrees[0], "" if entry.invariable else ending))
    return tuple(found)


def _possible_lemmas(stem: str) -> list[str]:
    lemmas = [lemma for lemma, stems in _IRREGULAR.items() if stem in stems]
    graded = [stem.removesuffix(end) for end in ("er", "est", "st") if stem.endswith(end)]
    # "weiter" is no longer felt as a degree of "weit".
    for root in [stem] if stem in _BOUND_STEMS else [*graded, stem]:
        plain = root.translate(str.maketrans("äöü", "aou"))
        lemmas += [root, plain, root[:-1] + "e" + root[-1:], root + "e"]
        lemmas += [root[:-1] + "ch"] * root.endswith("hoh")
    return [lemma for lemma in dict.fromkeys(lemmas) if len(lemma) > 2]


@lru_cache(maxsize=1 << 15)
def ending_of(word: str) -> str:
    """The ending of a declined adjective, and "" for any other word."""
    return next((reading.ending for reading in readings(word)), "")


def is_adverb(word: str) -> bool:
    return bool(dictionary.lemmas(word, "adverb")) or any(not r.ending for r in readings(word))


def can_be_noun(stem: str) -> bool:
    """Morphy must list it, since a suffix would make one of `Eizell`."""
    return bool(
        dictionary.lemmas(stem + "em", "participle") or dictionary.lemmas(stem + "em", "adjective")
    )
