"""Any language's word forms and lemmas, from simplemma. It gives a form one lemma, no features."""

import sqlite3
from functools import cache, cached_property, lru_cache
from pathlib import Path

from kdmt.languages.index import Index, package_folder
from kdmt.languages.tags import language_name


class Lexicon:
    def __init__(self, code: str) -> None:
        self._code = code
        self._index = Index(f"{language_name(code)} word list", lambda: self._files, self._fill)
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
        rows = self._index.rows(query, key) if self._files else []
        return rows[0][0] if rows else None

    @cached_property
    def _files(self) -> list[Path]:
        return list(package_folder("simplemma").glob(f"strategies/*/data/{self._code}.*"))

    def _fill(self, index: sqlite3.Connection) -> None:
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory

        words = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(self._code)
        index.execute("CREATE TABLE lemmas (form TEXT PRIMARY KEY, lemma TEXT) WITHOUT ROWID")
        index.execute("CREATE TABLE forms (lemma TEXT PRIMARY KEY, forms TEXT) WITHOUT ROWID")
        index.executemany("INSERT INTO lemmas VALUES (?, ?)", words.items())
        index.execute(
            "INSERT INTO forms SELECT lemma, group_concat(form, char(9)) FROM lemmas GROUP BY lemma"
        )


@cache
def word_list(code: str) -> Lexicon:
    """The one for a language, whatever its region."""
    return Lexicon(code)
