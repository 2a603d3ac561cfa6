"""English forms with their features, from LemmInflect, and how common each reading is, from HanTa.

LemmInflect's words are those of the SPECIALIST Lexicon, which is strong in medicine. HanTa's
counts are from general prose.
"""

import csv
import gzip
import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.index import Index, package_folder

Form = Literal["base", "s", "past", "participle", "ing", "comparative", "superlative"]
_Entry = tuple[str, str, PartOfSpeech, Form]  # a word, its lemma, and what it is

_CATEGORIES: dict[str, tuple[PartOfSpeech, tuple[Form, ...]]] = {
    "noun": ("noun", ("s",)),
    "verb": ("verb", ("past", "participle", "ing", "s")),
    "adj": ("adjective", ("comparative", "superlative")),
    "adv": ("adverb", ("comparative", "superlative")),
}
# HanTa's tags begin so.
_TAGS: dict[str, PartOfSpeech] = {"NN": "noun", "VV": "verb", "AJ": "adjective", "AV": "adverb"}
_USUAL = 0.15  # the share from which a reading that only the corpus has counts
_RARE = 0.02  # the share of a reading that the corpus lacks


class Analysis(NamedTuple):
    lemma: str
    part_of_speech: PartOfSpeech
    form: Form
    share: float  # of the word's uses that have this part of speech


@lru_cache(maxsize=1 << 16)
def analyses(word: str) -> tuple[Analysis, ...]:
    """Of a word in lower case."""
    query = "SELECT lemma, part_of_speech, form, share FROM words WHERE word = ?"
    return tuple(Analysis(*row) for row in _INDEX.rows(query, word))


def shares(word: str) -> dict[PartOfSpeech, float]:
    return {analysis.part_of_speech: analysis.share for analysis in analyses(word)}


@lru_cache(maxsize=1 << 14)
def inflections(lemma: str, part_of_speech: PartOfSpeech) -> dict[Form, list[str]]:
    """The usual spelling of each form comes first. A new noun or verb is regular."""
    query = "SELECT form, word FROM words WHERE lemma = ? AND part_of_speech = ? ORDER BY rowid"
    forms: dict[Form, list[str]] = {}
    for form, word in _INDEX.rows(query, lemma, part_of_speech):
        forms.setdefault(form, []).append(word)
    if not forms and part_of_speech in ("noun", "verb"):
        stem = re.sub("(?<=[^aeiou])y$", "ie", lemma)
        forms["s"] = [stem + ("es" if re.search("(?:[sxz]|[cs]h)$", stem) else "s")]
        if part_of_speech == "verb":
            forms["past"] = forms["participle"] = [stem.removesuffix("e") + "ed"]
            forms["ing"] = [lemma.removesuffix("e") + "ing"]
    return {"base": [lemma], **forms}


def _sources() -> list[Path]:
    return [
        package_folder("lemminflect") / "resources" / "infl_lu.csv.gz",
        package_folder("HanTa") / "morphmodel_en.pgz",
    ]


def _entries() -> Iterator[_Entry]:
    with gzip.open(_sources()[0], "rt", encoding="utf-8") as table:
        for lemma, category, *cells in csv.reader(table):
            if category in _CATEGORIES and lemma.islower():
                part_of_speech, forms = _CATEGORIES[category]
                if category == "verb":  # a participle is listed only where it differs
                    cells[1] = cells[1] or cells[0]
                yield lemma, lemma, part_of_speech, "base"
                for form, cell in zip(forms, cells, strict=False):
                    words = (word for word in cell.split("/") if word)
                    yield from ((word, lemma, part_of_speech, form) for word in words)


def _seen(tags: list[tuple[str, float]]) -> dict[PartOfSpeech, float]:
    """Shares, from HanTa's tags and their log-probabilities."""
    found: dict[PartOfSpeech, float] = defaultdict(float)
    total = sum(math.exp(log_probability) for _, log_probability in tags)
    for tag, log_probability in tags:
        if tag[:2] in _TAGS and total:
            found[_TAGS[tag[:2]]] += math.exp(log_probability) / total
    return found


def _missing(own: list[_Entry], kinds: set[PartOfSpeech]) -> list[_Entry]:
    """LemmInflect lacks some common readings: the nouns "bar" and "log", the adjective "rear"."""
    word, lemma, _, form = own[0]
    if any(entry[3] not in ("base", "s") and entry[0] != entry[1] for entry in own):
        return []
    usable = kinds & ({"noun", "adjective"} if form == "base" else {"noun"})
    return [(word, lemma, kind, form) for kind in sorted(usable)]


def _fill(index: sqlite3.Connection) -> None:
    from HanTa.HanoverTagger import HanoverTagger

    tagger, entries = HanoverTagger(str(_sources()[1])), list(_entries())
    listed: dict[str, list[_Entry]] = defaultdict(list)
    for entry in entries:
        listed[entry[0]].append(entry)
    counts: dict[str, dict[str, float]] = {}
    for word, own in listed.items():
        kinds = {entry[2] for entry in own}
        seen = _seen(tagger.tag_word(word)) if len(kinds) > 1 or word in tagger.cache else {}
        if word in tagger.cache:  # the corpus has it, so its tags are no guess
            missing = _missing(own, {kind for kind in seen.keys() - kinds if seen[kind] > _USUAL})
            entries += missing
            kinds |= {entry[2] for entry in missing}
        total = sum(seen.get(kind, 0.0) for kind in kinds)
        counts[word] = {
            kind: max(seen.get(kind, 0.0) / total, _RARE) if total else 1 / len(kinds)
            for kind in kinds
        }
    index.execute("CREATE TABLE words (word, lemma, part_of_speech, form, share)")
    rows = ((*entry, counts[entry[0]][entry[2]]) for entry in entries)
    index.executemany("INSERT INTO words VALUES (?, ?, ?, ?, ?)", rows)
    index.execute("CREATE INDEX by_word ON words (word)")
    index.execute("CREATE INDEX by_lemma ON words (lemma)")


_INDEX = Index("English lexicon", _sources, _fill)
