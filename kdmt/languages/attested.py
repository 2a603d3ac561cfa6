"""The words that people write, from wordfreq. It has many that no dictionary lists."""

import sqlite3
from functools import cache
from pathlib import Path

from kdmt.languages.index import Index, package_folder
from kdmt.languages.tags import language_name


def is_attested(word: str, code: str) -> bool:
    return bool(_index(code).rows("SELECT 1 FROM words WHERE word = ?", word.casefold()))


@cache
def _index(code: str) -> Index:
    def fill(index: sqlite3.Connection) -> None:
        from wordfreq import read_cBpack

        words = (word for path in files() for band in read_cBpack(str(path)) for word in band)
        index.execute("CREATE TABLE words (word TEXT PRIMARY KEY) WITHOUT ROWID")
        index.executemany("INSERT INTO words VALUES (?)", ((word,) for word in sorted(set(words))))

    def files() -> list[Path]:
        return list(package_folder("wordfreq").glob(f"data/large_{code}.*"))

    return Index(f"{language_name(code)} words in use", files, fill)
