"""Set phrases, whose words cannot be exchanged one by one."""

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import government
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.syntax.tagging import skip_adverbs

_MAX_PHRASE = 8  # tokens from a verb to the rest of its set phrase


def locution_at(s: Sentence, at: int) -> range | None:
    """The tokens of a phrase such as "à l'aide" that begins at one."""
    for words in closed.LOCUTIONS if not s[at].content else ():
        if all(s[at + n].text == word for n, word in enumerate(words)):
            return range(at, at + len(words))
    return None


def set_phrase(s: Sentence, verb: int) -> range | None:
    """The words that make another verb of one, such as "en compte" after "prendre"."""
    for phrase in (p for lemma in s[verb].infinitives for p in government.set_phrases(lemma)):
        words = phrase.replace("'", "' ").split()
        # Only a phrase with a preposition lets an object in: "mettre le pilote à jour".
        reach = _MAX_PHRASE if len(words) > 1 else skip_adverbs(s, verb + 1) - verb + 1
        for at in range(verb + 1, verb + reach):
            if all(s[at + n].text.replace("œ", "oe") == word for n, word in enumerate(words)):
                return range(at, at + len(words))
    return None


def is_frozen(s: Sentence, at: int) -> bool:
    """Whether a noun is part of a set phrase, such as "à l'aide de" or "avoir besoin"."""
    if s[at].text == "fois":  # it counts, and no other noun does so
        return True
    if any(at in (locution_at(s, start) or ()) for start in (at - 1, at - 2)):
        return True
    light = closed.LIGHT_VERBS | {"être"}
    verbs = (n for n in s.onwards(at - 1, -1) if s[n].infinitives & light)
    return any(at in (set_phrase(s, verb) or ()) for verb in verbs)
