"""From a word to its readings and from a headword to its forms, in lower case."""

from functools import lru_cache

from kdmt.languages.fr.lexicon import derivation, index
from kdmt.languages.fr.lexicon.paradigms import Entry, Form, inflections
from kdmt.languages.grammar import PartOfSpeech
from kdmt.text.folding import fold, without_accents


def key(word: str) -> str:
    """One spelling for "Œil" and "oeil", "connaît" and "connait", or "aigüe" and "aiguë"."""
    return fold(word).replace("œ", "oe").replace("î", "i").replace("güe", "guë")


@lru_cache(maxsize=1 << 12)
def paradigm(entry: Entry) -> tuple[Form, ...]:
    return tuple(inflections(entry, index.table(entry.table)))


@lru_cache(maxsize=1 << 15)
def readings(word: str) -> tuple[Form, ...]:
    """All that a word of running text can be. A capital may lack its accent."""
    wanted = key(word)
    forms = [form for entry in index.entries(wanted) for form in paradigm(entry)]
    found = [form for form in forms if key(form.text) == wanted]
    if word.isupper() and len(word) > 4:
        found += [f for f in forms if without_accents(f.text) == wanted != key(f.text)]
    elif not found and word[:1].isupper():
        found = [f for f in forms if without_accents(f.text[0]) + key(f.text[1:]) == wanted]
    if not found and len(wanted) > 4 and wanted.replace("-", "").isalpha():
        derived = derivation.entries(wanted, is_name=not word.islower())
        found = [form for entry in derived for form in paradigm(entry) if key(form.text) == wanted]
    return tuple(found)


def forms_as(word: str, part_of_speech: PartOfSpeech) -> tuple[Form, ...]:
    return tuple(form for form in readings(word) if form.entry.part_of_speech == part_of_speech)


def declined(form: Form, cell: str) -> str | None:
    """A noun, adjective or past participle in another gender or number."""
    return next((other.text for other in paradigm(form.entry) if other.cell == cell), None)
