"""Closed compounds, as German writes them: telling their parts, and joining new ones."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from kdmt.text import lexicon
from kdmt.text.morphology import split_head
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Span

_LINKS = ("", "s", "n", "en", "es", "e", "er")  # between the parts
_PREFIXES = ("ver", "ent", "zer")


def is_compound_part(text: str, span: Span, language: str) -> bool:
    """Whether the letters around `span` are words too: `Ventil` is no part of `Ventilator`."""
    word = whole_words(text, span)
    before, after = text[word.start : span.start], text[span.end : word.end]
    if before and not any(_could_be_part(before.removesuffix(link), language) for link in _LINKS):
        return False
    if not after or (after in _LINKS and text.startswith("-", word.end)):
        return True
    return any(_could_be_part(after.removeprefix(link), language) for link in _LINKS)


def _could_be_part(part: str, language: str) -> bool:
    # Long runs of letters are compounds themselves, or names that no lexicon has.
    return len(part) > 5 or (part.lower() not in _PREFIXES and _is_part(part, language))


def _is_part(part: str, language: str) -> bool:
    known = any(lexicon.is_word(part + ending, language) for ending in ("", "e", "en"))
    return (len(part) > 2 and known) or part.lower() in ("öl", "ei")


def is_sound_front(front: str, language: str) -> bool:
    """Whether letters can begin a compound: they are a word, or end in one."""
    stems = {front.removesuffix(link) for link in _LINKS}
    return any(_is_part(stem, language) or any(joints(stem, language)) for stem in stems)


def joints(word: str, language: str) -> Iterator[int]:
    """Where the last part of a compound may begin."""
    for at in range(2, len(word) - 2):
        front, back = word[:at], word[at:]
        if front.endswith("-") or (
            len(back) > 3
            and lexicon.lemma(back.capitalize(), language)
            and any(_is_part(front.removesuffix(link), language) for link in _LINKS)
        ):
            yield at


@lru_cache(maxsize=1 << 12)
def linked(noun: str, language: str) -> str:
    """A noun as it begins a compound, by the lexicon's majority: `Flaschen`, but `Eingabe`."""
    if noun.endswith(("ung", "heit", "keit", "schaft", "ion", "tät")):
        return noun + "s"
    head = split_head(noun, language)[1]
    rests = [word[len(head) :] for word in lexicon.beginning_with(head, language)]
    votes = Counter(
        link
        for rest in rests
        for link in _LINKS
        if rest.startswith(link) and len(part := rest[len(link) :]) > 3
        if lexicon.lemma(part.capitalize(), language)
    )
    return noun + max(_LINKS, key=votes.__getitem__)
