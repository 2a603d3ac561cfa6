"""The words that people write, from wordfreq. It has many that no dictionary lists."""

import sqlite3
from functools import cache
from pathlib import Path

from kdmt.languages.index import Index, package_folder
from kdmt.languages.tags import language_name


def is_attested(word: str, code: str) -> bool:
    return rarity(word, code) is not None


def rarity(word: str, code: str) -> int | None:
    """In centibels: 300 is one word in a thousand, and 600 one in a million."""
    rows = _index(code).rows("SELECT rarity FROM words WHERE word = ?", word.casefold())
    return rows[0][0] if rows else None


@cache
def _index(code: str) -> Index:
    def fill(index: sqlite3.Connection) -> None:
        from wordfreq import read_cBpack

        bands = (band for path in files() for band in enumerate(read_cBpack(str(path))))
        words = {word: rarity for rarity, band in bands for word in band}
        index.execute("CREATE TABLE words (word TEXT PRIMARY KEY, rarity INT) WITHOUT ROWID")
        index.executemany("INSERT INTO words VALUES (?, ?)", sorted(words.items()))

    def files() -> list[Path]:
        return list(package_folder("wordfreq").glob(f"data/large_{code}.*"))

    return Index(f"{language_name(code)} words in use", files, fill)
