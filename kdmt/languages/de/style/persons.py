"""A verb from the polite form into the familiar one, and back."""

from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.conjugation import PLURAL_OF, Form
from kdmt.languages.de.lexicon.verbs import Reading

_POLITE = frozenset(PLURAL_OF.values())
# To one reader and to several.
_PRESENT = {"sein": ("bist", "seid"), "werden": ("wirst", "werdet")}
_COMMANDS = {
    "sein": ("sei", "seid"),
    "werden": ("werde", "werdet"),
    "lassen": ("lass", "lasst"),
    "sehen": ("sieh", "seht"),
    "tun": ("tu", "tut"),
    "wissen": ("wisse", "wisst"),
}


def polite_reading(word: str) -> Reading | None:
    """The verb as it is after "Sie", which is also its infinitive."""
    return next((one for one in verbs.readings(word) if one.forms & _POLITE), None)


def familiar(word: str, plural: bool) -> str:
    reading = polite_reading(word)
    assert reading is not None
    verb = reading.verb
    if Form.INFINITIVE in reading.forms:
        if verb.lemma in _PRESENT:
            return _PRESENT[verb.lemma][plural]
        return verb.joined(Form.SECOND_PLURAL if plural else Form.SECOND)
    stem = word.removesuffix("n")
    if Form.PAST_PLURAL in reading.forms:
        stem = verb.joined(Form.PAST) if not word.endswith("ten") else stem
    padded = stem.endswith(("d", "t") if plural else ("d", "t", "s", "ß", "z"))
    return stem + "e" * padded + ("t" if plural else "st")


def command(word: str, plural: bool) -> str:
    reading = polite_reading(word)
    assert reading is not None
    if reading.verb.lemma in _COMMANDS:
        return _COMMANDS[reading.verb.lemma][plural]
    return reading.verb.joined(Form.SECOND_PLURAL if plural else Form.IMPERATIVE)


def from_familiar(word: str) -> str | None:
    """The polite form of a verb that goes with "du"."""
    for reading in verbs.readings(word):
        if Form.SECOND in reading.forms and word not in ("möchtest", "solltest"):
            return reading.verb.particle + verbs.inflected(reading.verb, Form.INFINITIVE)
    for stem in (word[:-2], word[:-3]) if word.endswith("st") else ():
        for reading in verbs.readings(stem):
            if past := [form for form in (Form.PAST, Form.SUBJUNCTIVE) if form in reading.forms]:
                return stem + "n" if stem.endswith("e") else reading.verb.joined(PLURAL_OF[past[0]])
    return None


def from_command(word: str) -> str | None:
    """The polite form of a command to one reader, which may lack its -e."""
    if word == "sei":
        return "seien"
    readings = (*verbs.readings(word), *verbs.readings(word + "e"))
    return next((one.verb.lemma for one in readings if Form.IMPERATIVE in one.forms), None)
