"""The tags that an English word can have, whatever its place, each with a weight."""

from collections.abc import Mapping
from functools import lru_cache

from kdmt.languages.en.lexicon import analyses
from kdmt.languages.tables import word_set

Tags = Mapping[str, float]

DETERMINERS = word_set("a an the your my our their his its every another no any each whose")
OBJECTS = word_set("it them him her me us you yourself itself themselves")
MODALS = word_set("can cannot could may might must shall should will would")
PREPOSITIONS = word_set(
    """of in on at by for with from into onto under over between during without within against
    through throughout per via about above below after before behind across along near upon
    among around beyond despite except inside outside toward towards until than as beneath"""
)
ORDINALS = word_set("first second third fourth fifth last next")
PARTICLES = word_set("off up out down away apart back on in over")
STOPS = word_set(". ! ?")

_TAGS = {
    "det": DETERMINERS | word_set("her this these those all both some several many few such"),
    "det:0.2": "that which what either neither more most less much",
    "number": "one two three four five six seven eight nine ten twelve twenty thirty hundred half",
    "it": "it he she this there nothing something anything everything someone anyone everyone",
    "it:0.1": "that",
    "they": "i you we they",
    "they:0.3": "these those both some all many others",
    "object": OBJECTS | word_set("this nothing something anything everything someone anyone"),
    "object:0.1": "that these those both some all any more less much",
    "object:0.02": "each",
    "modal": MODALS | word_set("do does did don doesn didn won ll couldn shouldn mustn wouldn"),
    "is": "am is are was were isn aren wasn weren",
    "is:0.1": "s re",
    "be": "be been being",
    "has": "has have had hasn haven ve",
    "base:0.3": "have do",
    "s:0.3": "has does",
    "ing": "having doing",
    "possessive": "s",
    "to": "to",
    "of": "of",
    "prep": PREPOSITIONS - {"of"},
    "prep:0.4": "to",
    "prep:0.1": "up down off out like since",
    "particle": PARTICLES - word_set("on in over"),
    "particle:0.1": "on in over above below before through around inside outside about",
    "and": "and or but nor & / +",
    "comma": ",",
    "if": "if when while unless because although though whether where whenever whereas how why",
    "if:0.3": "that before after until as since once so what",
    "which": "which who that",
    "adverb": """not t never also always then now often still just only already again please very
        too quite here there however therefore thus yet so once twice more most less least well""",
    "adjective": ORDINALS | word_set("other same own"),
    "adverb:0.2": "first next last",
    "singular:0.05": "can will may second back well inside outside",
    "break": STOPS | word_set(": ; - – — • > |"),
    "open": "( [",
    "close": ") ]",
}
# Words of those tables that are verbs of full meaning as well.
_ALSO_LISTED = word_set("last like back")
# Verbs after which a clause goes on in a way of their own.
_VERB_CLASSES = {
    **dict.fromkeys("become remain feel seem stay appear look get turn".split(), "linking"),
    "help": "helping",
    "let": "letting",
}
_BY_FORM = {
    ("noun", "base"): "singular",
    ("noun", "s"): "plural",
    **{("verb", form): form for form in ("base", "s", "past", "participle", "ing")},
}
_BY_ENDING = {
    "ly": {"adverb": 1.0},
    "ed": {"participle": 1.0, "past": 1.0},
    "ing": {"ing": 1.0, "singular": 0.3},
    "s": {"plural": 1.0, "singular": 0.3, "s": 0.2},
    "": {"singular": 1.0, "adjective": 0.3},
}


def _closed_classes() -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = {}
    for name, words in _TAGS.items():
        tag, _, weight = name.partition(":")
        for word in words.split() if isinstance(words, str) else sorted(words):
            found.setdefault(word, {})[tag] = float(weight or 1)
    return found


CLOSED = _closed_classes()


def verb_class(word: str) -> str:
    return next(filter(None, (_VERB_CLASSES.get(one.lemma) for one in analyses(word))), "")


@lru_cache(maxsize=1 << 15)
def tags_of(word: str) -> Tags:
    """Of a token in lower case. None for a mark that says nothing, such as a quotation mark."""
    closed = CLOSED.get(word, {})
    if word[0].isdigit():
        return {"number": 1.0}
    if (closed and word not in _ALSO_LISTED) or not word[0].isalpha():
        return closed
    tags: dict[str, float] = {}
    for one in analyses(word):
        tag = _BY_FORM.get((one.part_of_speech, one.form), one.part_of_speech)
        # The shares are those of general prose, so they count for less than they would there.
        tags[tag] = one.share**0.5 * (0.2 if closed else 1)
    if not tags:
        return next(tags for ending, tags in _BY_ENDING.items() if word.endswith(ending))
    if "singular" in tags and "plural" in tags:  # the lexicon lists a mass noun as its own plural
        tags["plural"] *= 0.02
    if "base" in tags and "participle" in tags:  # "set"
        tags["past"] = tags["base"] * 0.3
    if not tags.keys() & {"singular", "plural"}:  # technical text makes nouns of anything
        tags["plural" if "s" in tags else "singular"] = 0.3 if "ing" in tags else 0.02
    return tags | closed
