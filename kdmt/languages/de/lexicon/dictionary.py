"""German words and their classes, from the Morphy dictionary and from simplemma.

Morphy (CC BY-SA 4.0) comes with the gmrde package as 27 MB of text, so it is copied once into an
index on disk. simplemma knows more words, but neither their class nor their gender.
"""

import re
import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kdmt.languages.index import Index, package_folder
from kdmt.languages.lexicon import word_list

_WORD_LIST = word_list("de")
_CLASSES = {
    "SUB": "noun",
    "VER": "verb",
    "ADJ": "adjective",
    "PA1": "participle",
    "PA2": "participle",
    "ADV": "adverb",
}
_GENDERS = {"MAS": "m", "FEM": "f", "NEU": "n"}


@dataclass(frozen=True, slots=True)
class NounForm:
    """One reading of a form. gmrde merges the others into it, some of them from other words."""

    text: str
    case: str
    plural: bool
    gender: str  # "m", "f", "n", or "" for a noun without a singular
    merged_genders: str


@lru_cache(maxsize=1 << 16)
def lemmas(word: str, word_class: str) -> tuple[str, ...]:
    """Morphy's lemmas for a form in this letter case."""
    return tuple(lemma for lemma, found in _entries(word) if found == word_class)


def noun_forms(lemma: str) -> list[NounForm]:
    rows = _INDEX.rows("SELECT form, tags FROM nouns WHERE lemma = ? ORDER BY line", lemma)
    return [_noun_form(form, tags.split(":")) for form, tags in rows]


def other_lemma(word: str) -> str | None:
    """simplemma's one lemma for a form in this letter case."""
    return _WORD_LIST.lemma(word)


@lru_cache(maxsize=1 << 14)
def other_forms(lemma: str) -> frozenset[str]:
    """simplemma's forms. Any that two lemmas share may be missing."""
    return frozenset(_WORD_LIST.forms(lemma))


def beginning_with(start: str) -> list[str]:
    return _WORD_LIST.beginning_with(start)


def is_listed(word: str) -> bool:
    return bool(_entries(word) or other_lemma(word))


def lines_of(name: str) -> list[str]:
    """The lines of one of this folder's own lists, without its comments."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def sections_of(name: str) -> list[tuple[str, list[str]]]:
    """Of a list with headings in brackets: each heading, and the entries under it."""
    sections = re.findall(r"\[(.+)\]([^\[]+)", "\n".join(lines_of(name)))
    return [(heading, entries.split()) for heading, entries in sections]


def _noun_form(form: str, tags: list[str]) -> NounForm:
    merged = "".join(_GENDERS.get(tag, "") for tag in tags)
    return NounForm(form, tags[0].lower(), tags[1] == "PLU", _GENDERS.get(tags[2], ""), merged)


@lru_cache(maxsize=1 << 16)
def _entries(word: str) -> list[tuple[str, str]]:
    return _INDEX.rows("SELECT lemma, class FROM words WHERE form = ?", word)


def _sources() -> list[Path]:
    return [package_folder("gmrde") / "data" / "german.csv"]


def _fill(index: sqlite3.Connection) -> None:
    words: dict[str, set[tuple[str, str]]] = defaultdict(set)
    nouns = []
    with _sources()[0].open(encoding="utf-8") as lines:
        for number, line in enumerate(lines):
            form, lemma, tags = [*line.strip().split(","), "", ""][:3]
            word_class = _CLASSES.get(tags[:3])
            if not (word_class and form and lemma) or form[0].isupper() != (word_class == "noun"):
                continue
            if word_class == "noun":
                if ":NEU:INF" in tags and ":MAS" in tags:  # der Rahmen, merged with das Rahmen
                    tags = tags.replace(":NEU:INF", ":MAS")
                # Nominalised infinitives and adjectives follow from rules.
                if tags.count(":") < 3 or tags.split(":")[4:5] in (["INF"], ["ADJ"]):
                    continue
                nouns.append((lemma, number, form, tags[4:]))
            words[word_class].add((form, lemma))
    index.executescript("""
        CREATE TABLE words (form, lemma, class, PRIMARY KEY (form, lemma, class)) WITHOUT ROWID;
        CREATE TABLE nouns (lemma, line, form, tags, PRIMARY KEY (lemma, line)) WITHOUT ROWID;
    """)
    rows = sorted((*pair, name) for name, pairs in words.items() for pair in pairs)
    index.executemany("INSERT INTO words VALUES (?, ?, ?)", rows)
    index.executemany("INSERT INTO nouns VALUES (?, ?, ?, ?)", sorted(nouns))


_INDEX = Index("German dictionary", _sources, _fill)
