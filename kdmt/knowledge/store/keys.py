"""The keys under which terms are stored: a trie of words, as a flat table."""

from collections.abc import Iterable

from kdmt.languages import Language
from kdmt.text.tokens import TERM_TOKEN

# What a key is: a whole term, the start of a longer one, or both.
TERM, PREFIX = 1, 2


def key_kinds(keys: Iterable[str]) -> dict[str, int]:
    """Every key, and every run of words that starts one."""
    kinds: dict[str, int] = {}
    for key in keys:
        kinds[key] = kinds.get(key, 0) | TERM
        while (key := key.rpartition(" ")[0]) and not kinds.get(key, 0) & PREFIX:
            kinds[key] = kinds.get(key, 0) | PREFIX
    return kinds


def term_keys(text: str, language: Language) -> tuple[str, ...]:
    """The keys of a term: its words, the closed form of two, and a verb's without its auxiliary."""
    words = TERM_TOKEN.findall(text)
    key = " ".join([language.morphology.key(word) for word in words])
    # Short halves make other words when joined: "in patient", "re-cover".
    if len(words) == 2 and all(len(word) > 3 and word.isalpha() for word in words):
        return key, language.morphology.key("".join(words))
    if (shorter := language.morphology.without_helper(words)) != words:
        return key, " ".join(map(language.morphology.key, shorter))
    return (key,) if key else ()
