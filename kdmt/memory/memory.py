"""The memory's interface: load it, and ask it for a sentence's best match."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.languages import get_language
from kdmt.languages.sentences import split_sentences
from kdmt.languages.tags import parse_language
from kdmt.memory.index import Entry, Index, build_index, exact_key, open_index
from kdmt.memory.similarity import similarity, tokens, weighted
from kdmt.text.spans import Span

LEAST_SCORE = 0.4
_BEST_INEXACT = 0.99
_LONGEST_LABEL = 3  # words
_MAY_SPLIT = re.compile(r"[.!?]\s+[^\W\da-z]|[。！？].")


@dataclass(frozen=True, slots=True)
class Match:
    source: str
    target: str
    score: float  # 1 only if it is exact

    @property
    def exact(self) -> bool:
        return self.score == 1


class Memory:
    """Of pairs with one source and context, the last wins. Several threads may look up at once."""

    def __init__(self, index: Index) -> None:
        self._index = index

    @classmethod
    def load(
        cls, *paths: str | Path, source: str, target: str, encoding: str | None = None
    ) -> "Memory":
        """From TMX, XLIFF, TSV, CSV, JSON Lines, or parallel files."""
        from kdmt.corpus import iter_memory

        files, source, target = list(map(Path, paths)), *map(parse_language, (source, target))

        def read() -> Iterator[Entry]:
            return _entries(iter_memory(files, source, target, encoding), source, target)

        index = open_index(files, f"{source} {target} {encoding}", read)
        if not len(index):
            raise KdmtError(f"{files[0]}: no sentence pair from {source} to {target}")
        return cls(index)

    @classmethod
    def from_pairs(cls, pairs: Iterable[tuple[str, str]], *, source: str, target: str) -> "Memory":
        return cls(build_index(_entries(((*pair, "") for pair in pairs), source, target)))

    def exact(self, text: str, context: str = "") -> Match | None:
        entry = self._index.exact(text, context)
        return Match(entry[0], entry[1], 1.0) if entry else None

    def find(self, text: str, entities: Iterable[Span] = (), context: str = "") -> Match | None:
        """The best match. The words in `entities` count double."""
        # A label's meaning is in its context alone, so its translation in another is no guide.
        is_label = len(text.split()) <= _LONGEST_LABEL and self._index.has_contexts(text)
        return self.exact(text, context) or self.nearest(text, entities, not is_label, context)

    def concordance(self, phrase: str) -> list[str]:
        """The translations of some segments that have these words."""
        words = tokens(phrase)
        entries = (entry for _, entry in self._index.candidates(words))
        wanted = f" {' '.join(words)} "
        return [entry[1] for entry in entries if wanted in f" {' '.join(tokens(entry[0]))} "]

    def nearest(
        self, text: str, entities: Iterable[Span] = (), itself: bool = True, context: str = ""
    ) -> Match | None:
        """Never called exact. Without `itself`, pairs with this very source are passed over."""
        words, key = tokens(text), exact_key(text)
        heavy = {word for span in entities for word in tokens(span.of(text))}
        wanted = weighted(words, heavy)
        scored = (
            (similarity(wanted, weighted(tokens(source), heavy)), number, source, target)
            for number, (source, target, _, _) in self._index.candidates(words)
            if itself or exact_key(source) != key
        )
        score, _, source, target = max(scored, default=(0.0, 0, "", ""))
        if score < LEAST_SCORE:
            return None
        # The source's current translation need not be among the candidates.
        current = self.exact(source, context)
        return Match(source, current.target if current else target, min(score, _BEST_INEXACT))


def _entries(pairs: Iterable[tuple[str, str, str]], source: str, target: str) -> Iterator[Entry]:
    """A paragraph is also entered sentence by sentence, which nobody has approved."""
    languages = get_language(source), get_language(target)
    for one, other, context in pairs:
        if (one := one.strip()) and (other := other.strip()):
            yield one, other, True, context
            if _MAY_SPLIT.search(one):
                src, tgt = map(split_sentences, (one, other), languages)
                if len(src) == len(tgt) > 1:
                    for left, right in zip(src, tgt, strict=True):
                        yield left.of(one), right.of(other), False, context
