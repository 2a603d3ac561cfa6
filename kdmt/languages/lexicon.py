"""A language's word forms and lemmas, from simplemma's dictionaries.

Those take a second and 300 MB to load, so they are copied once into an index on disk.
"""

import logging
import os
import sqlite3
import threading
from contextlib import closing
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from kdmt.files import building, cache_dir, replacing
from kdmt.languages.tags import language_name

FORMAT = 1

log = logging.getLogger(__name__)
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):  # a forked worker must not inherit a look-up half done
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class Lexicon:
    def __init__(self, code: str) -> None:
        self._code = code
        self.lemma = lru_cache(maxsize=1 << 16)(self._lemma)

    def _lemma(self, word: str) -> str | None:
        """None for a word that the lexicon lacks, in this letter case."""
        return self._look_up("SELECT lemma FROM lemmas WHERE form = ?", word)

    def forms(self, headword: str) -> list[str]:
        found = self._look_up("SELECT forms FROM forms WHERE lemma = ?", headword)
        return found.split("\t") if found else []

    def beginning_with(self, start: str) -> list[str]:
        """Some of the lemmas that begin so."""
        query = (
            "SELECT group_concat(lemma, char(9)) FROM "
            "(SELECT lemma FROM forms WHERE lemma > ?1 AND lemma < ?1 || char(255) LIMIT 200)"
        )
        return (self._look_up(query, start) or "").split()

    def is_word(self, word: str) -> bool:
        return any(map(self.lemma, (word.lower(), word.capitalize())))

    def _look_up(self, query: str, key: str) -> str | None:
        with _lock:
            index = _index(self._code)
            row = index and index.execute(query, (key,)).fetchone()
        return row[0] if row else None


@cache
def _index(language: str) -> sqlite3.Connection | None:
    package = find_spec("simplemma")
    assert package is not None and package.origin is not None
    data = next(Path(package.origin).parent.glob(f"strategies/*/data/{language}.*"), None)
    if data is None:
        return None
    path = cache_dir() / "lexicons" / f"{language}-{FORMAT}-{data.stat().st_size}.sqlite"
    if index := _open(path):
        return index
    with building(path):
        if not _open(path):  # another process may have done it while we waited
            log.info("Indexing the %s lexicon; this happens once.", language_name(language))
            with replacing(path) as scratch:
                _build(scratch, language)
    return _open(path)


def _open(path: Path) -> sqlite3.Connection | None:
    try:
        uri = f"{path.absolute().as_uri()}?immutable=1&mode=ro"
        index = sqlite3.connect(uri, uri=True, check_same_thread=False)
        index.execute("SELECT * FROM forms ORDER BY lemma DESC LIMIT 1").fetchone()
    except sqlite3.Error:
        return None
    return index


def _build(path: Path, language: str) -> None:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    words = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language)
    with closing(sqlite3.connect(path)) as index, index:
        index.execute("PRAGMA journal_mode = OFF")
        index.execute("CREATE TABLE lemmas (form TEXT PRIMARY KEY, lemma TEXT) WITHOUT ROWID")
        index.execute("CREATE TABLE forms (lemma TEXT PRIMARY KEY, forms TEXT) WITHOUT ROWID")
        index.executemany("INSERT INTO lemmas VALUES (?, ?)", words.items())
        index.execute(
            "INSERT INTO forms SELECT lemma, group_concat(form, char(9)) FROM lemmas GROUP BY lemma"
        )
