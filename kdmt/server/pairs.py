"""The language pairs that are served, and which of them a request means."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import langcodes

from kdmt.errors import KdmtError
from kdmt.languages import Language, get_language
from kdmt.languages.tags import base_language, find_language
from kdmt.runtime.streaming.inputs import InputFile
from kdmt.text.tokens import WORD

_LONGEST_CODE = 35
_SAME_SCRIPT = 10  # CLDR distance: regions are nearer than this, and scripts further
_SAMPLE = 1000  # characters that detection reads


@dataclass(frozen=True, slots=True)
class Pair:
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source} to {self.target}"

    @property
    def base(self) -> "Pair":
        return Pair(base_language(self.source), base_language(self.target))


class Pairs:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.all = tuple(pairs)
        self.sources = tuple(dict.fromkeys(pair.source for pair in self.all))
        self.targets = tuple(dict.fromkeys(pair.target for pair in self.all))
        self.languages = tuple(dict.fromkeys(self.sources + self.targets))

    def find(self, source: str | None, target: str) -> tuple[Pair, ...]:
        """The pair for two codes. Without a source, one for each source that has this target."""
        sources = _serving(source, self.sources) if source else self.sources
        targets = _serving(target, self.targets)
        nearest: dict[str, Pair] = {}
        for pair in (Pair(one, other) for one in sources for other in targets):
            if pair in self.all:
                nearest.setdefault(pair.base.source, pair)
        if not nearest:
            asked = f"{source} to {target}" if source else f"translation to {target}"
            served = ", ".join(map(str, self.all))
            raise KdmtError(f"{asked} is not served here; this server has {served}")
        return tuple(nearest.values())


def likeliest(pairs: tuple[Pair, ...], file: InputFile) -> Pair:
    """The one whose source language the file's first texts seem to be in."""
    if len(pairs) == 1:
        return pairs[0]
    sample = " ".join(islice((text.text for texts in file.documents for text in texts), 100))
    return max(pairs, key=lambda pair: likeness(sample, pair.source))


def likeness(text: str, tag: str) -> float:
    """How much of the text is in this language's lexicon, from 0 to 1."""
    words, language = WORD.findall(text[:_SAMPLE]), get_language(tag)
    if language.spaced:
        known = [word for word in words if _is_known(word, language)]
    else:
        known = [word for word in words if unicodedata.category(word[0]) == "Lo"]
    return sum(map(len, known)) / max(sum(map(len, words)), 1)


def _is_known(word: str, language: Language) -> bool:
    return word.lower() in language.stop_words or language.lexicon.is_word(word)


def has_formality(code: str) -> bool:
    return get_language(base_language(language(code))).wording is not None


def language(code: str) -> str:
    """The standard tag for a client's code."""
    # CAT tools have regions of their own, such as memoQ's `eng-CB`, which are dropped.
    parts = re.split("[-_]", code) if 0 < len(code) <= _LONGEST_CODE else []
    codes = ("-".join(parts[:count]) for count in range(len(parts), 0, -1))
    # Past find_language's cache, which has no bound and so would keep all that clients send.
    tag = next(filter(None, map(find_language.__wrapped__, codes)), None)
    if tag is None:
        raise KdmtError(f"unknown language {code[:_LONGEST_CODE]!r}; use a code such as de")
    return tag


@lru_cache(maxsize=256)
def _serving(code: str, served: tuple[str, ...]) -> tuple[str, ...]:
    """Nearest first: `en` serves `EN-GB`, but `zh` does not serve `zh-Hant`."""
    tag = language(code)
    distances = {
        other: langcodes.tag_distance(tag, other)
        for other in served
        if base_language(other) == base_language(tag)
    }
    near = [other for other in distances if distances[other] <= _SAME_SCRIPT or "-" not in tag]
    return tuple(sorted(near, key=lambda other: (other != tag, distances[other])))
