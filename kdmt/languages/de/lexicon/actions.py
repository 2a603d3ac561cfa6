"""The nouns for what a verb does: `Einnahme`, `Prüfung`, `das Drucken`."""

import re

from kdmt.languages.de.lexicon import dictionary, nouns, verbs
from kdmt.languages.de.lexicon.paradigms import Noun
from kdmt.languages.de.lexicon.verbs import Verb

# How nouns of action are made. Each counts only if the lexicon has it.
_DERIVATIONS = [
    ("(en|(?<=er)n)$", "ung"),
    ("eln$", "lung"),
    ("nen$", "nung"),
    ("izieren$", "ikation"),
    ("ieren$", "ation"),
    ("nehmen$", "nahme"),
    ("geben$", "gabe"),
    ("wählen$", "wahl"),
    ("schließen$", "schluss"),
    ("greifen$", "griff"),
    ("brechen$", "bruch"),
    ("steigen$", "stieg"),
    ("setzen$", "satz"),
    ("e?n$", ""),
    ("en$", "e"),
]
_ACTION = re.compile("(ung|ungen|ion|ionen|nahme|gabe|wahl|satz|schluss)$")


def nouns_for(verb: Verb) -> list[Noun]:
    """That in -ung or the like, the infinitive, and any others."""
    closed = verb.lemma.replace(" ", "").capitalize()
    derived = (re.sub(pattern, ending, closed) for pattern, ending in _DERIVATIONS)
    words = [
        word for word in dict.fromkeys(derived) if word != closed and dictionary.is_listed(word)
    ]
    found = [noun for word in words for noun in nouns.analyses(word)[:1] if noun.singular == word]
    usual = [noun for noun in found if _ACTION.search(noun.singular)][:2]
    return [*usual, Noun(closed, "n", ()), *(noun for noun in found if noun not in usual)]


def is_action(word: str) -> bool:
    return word[0].isupper() and (bool(_ACTION.search(word)) or verbs.is_infinitive(word.lower()))
