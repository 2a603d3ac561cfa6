"""pyrealb's French lexicon (CC BY-SA 4.0), copied once into an index on disk.

Only its two data files are read. They list headwords, each with the table that inflects it.
"""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Any

from kdmt.languages.fr.lexicon.paradigms import BEFORE_VOWEL, Entry, inflections
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.index import Index, package_folder
from kdmt.text.folding import without_accents

_PARTS: dict[str, PartOfSpeech] = {"N": "noun", "V": "verb", "A": "adjective", "Adv": "adverb"}

# Feminine nouns that the lexicon has as masculine.
_FEMININE = frozenset("boussole fiançailles gouge lombes météorite moustiquaire teneur".split())
# Common words of manuals and leaflets that it lacks, by class, gender and table. Model-written.
_MISSING = {
    ("N", "m", "n3"): """antalgique anxiolytique clic consommable contraceptif développeur diaporama
        exécutable générique identifiant média neuroleptique pack patch périphérique score script
        suivi tutoriel""",
    ("N", "m", "n5"): "antirétroviral antiviral",
    ("N", "x", "n49"): "diététicien informaticien obstétricien opticien praticien",
    ("N", "f", "n17"): "archive connectique diapo macro pharmacocinétique plateforme",
    ("A", "x", "n28"): "second",
    ("A", "x", "n47"): "antirétroviral antiviral",
}


def entries(form: str) -> list[Entry]:
    """The headwords that may have this form, whatever its accents."""
    query = "SELECT entries.* FROM forms JOIN entries ON entry = entries.rowid WHERE form = ?"
    return [Entry(*row) for row in _INDEX.rows(query, without_accents(form))]


def rhyming_verb(infinitive: str) -> Entry | None:
    """A verb with the longest ending in common, which is conjugated alike."""
    query = "SELECT * FROM entries WHERE part_of_speech = 'verb' AND lemma LIKE ? LIMIT 1"
    for length in range(min(len(infinitive), 7), 1, -1):
        if rows := _INDEX.rows(query, "%" + infinitive[-length:]):
            return Entry(*rows[0])
    return None


@cache
def table(name: str) -> dict[str, Any]:
    return json.loads(_INDEX.rows("SELECT rules FROM tables WHERE name = ?", name)[0][0])


def _sources() -> list[Path]:
    return [package_folder("pyrealb") / "data" / f"{name}-fr.json" for name in ("rules", "lexicon")]


def _fill(index: sqlite3.Connection) -> None:
    rules, lexicon = (json.loads(path.read_bytes()) for path in _sources())
    tables = rules["declension"] | rules["conjugation"] | {"av": {"ending": ""}}
    for (code, gender, name), words in _MISSING.items():
        for word in words.split():
            lexicon.setdefault(word, {})[code] = {"g": gender, "tab": name}
    found = list(_read(lexicon, tables))
    forms = {
        (without_accents(form.text), row)
        for row, entry in enumerate(found, 1)
        for form in inflections(entry, tables[entry.table])
    }
    index.executescript("""
        CREATE TABLE tables (name PRIMARY KEY, rules);
        CREATE TABLE entries (
            lemma, part_of_speech, rules, genders, h, transitive, intransitive, pronominal, etre
        );
        CREATE TABLE forms (form, entry, PRIMARY KEY (form, entry)) WITHOUT ROWID;
    """)
    index.executemany(
        "INSERT INTO tables VALUES (?, ?)", ((k, json.dumps(v)) for k, v in tables.items())
    )
    index.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", map(astuple, found))
    index.executemany("INSERT INTO forms VALUES (?, ?)", sorted(forms))


def _read(lexicon: dict[str, Any], tables: dict[str, Any]) -> Iterator[Entry]:
    for lemma, parts in lexicon.items():
        for code, part_of_speech in _PARTS.items():
            if (part := parts.get(code)) and part["tab"] in tables and lemma.islower():
                if lemma in BEFORE_VOWEL.values():
                    continue  # "vieil" is a form of "vieux"
                if code == "N" and "-" in lemma and part["tab"] == "nI":
                    continue  # these have the gender of their last word, not of their head
                if code == "N" and lemma in _FEMININE:
                    part = part | {"g": "f", "tab": "n15" if lemma.endswith("s") else "n17"}
                patterns = part.get("pat") or []
                yield Entry(
                    lemma,
                    part_of_speech,
                    part["tab"],
                    part.get("g", "x").replace("x", "mf"),
                    aspirated="h" in part,
                    transitive="tdir" in patterns,
                    intransitive="intr" in patterns or "tdir" not in patterns,
                    pronominal="réfl" in patterns,
                    takes_etre=part.get("aux") == "êt" and "réfl" not in patterns,
                )


_INDEX = Index("French lexicon", _sources, _fill)
