"""The memory's interface: load it, and ask it for a sentence's best match."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from kdmt.documents.codes import Tagged, misuse, recoded
from kdmt.documents.formats import read_returned
from kdmt.errors import KdmtError
from kdmt.languages import get_language
from kdmt.languages.sentences import split_sentences
from kdmt.languages.tags import parse_language
from kdmt.memory.index import Entry, Index, build_index, exact_key, open_index
from kdmt.memory.neighbours import NeighbourFinder, Neighbours
from kdmt.memory.similarity import similarity, tokens, weighted
from kdmt.text.spans import Span

if TYPE_CHECKING:
    from kdmt.corpus.pairs import MemoryUnit
    from kdmt.documents.xliff.corrections import ReturnedFile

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

    def __init__(
        self, index: Index, source: str, target: str, returned: Sequence["ReturnedFile"] = ()
    ) -> None:
        self._index, self._language = index, get_language(source)
        self._finder = NeighbourFinder(index, self._language, get_language(target))
        self.returned = returned  # these correct the documents that they were made from

    @classmethod
    def load(
        cls, *paths: str | Path, source: str, target: str, encoding: str | None = None
    ) -> "Memory":
        """From TMX, XLIFF, TSV, CSV, JSON Lines, or parallel files."""
        from kdmt.corpus import iter_memory

        files, source, target = list(map(Path, paths)), *map(parse_language, (source, target))
        returned = {path: read_returned(path, source, target, encoding) for path in files}
        # A file that comes back with nothing but drafts still gives its document.
        files = [path for path in files if not returned[path] or _has_pairs(returned[path])]

        def read() -> Iterator[Entry]:
            return _entries(iter_memory(files, source, target, encoding), source, target)

        index = open_index(files, f"{source} {target} {encoding}", read)
        if files and not len(index):
            raise KdmtError(f"{files[0]}: no sentence pair from {source} to {target}")
        return cls(index, source, target, [file for own in returned.values() for file in own])

    @classmethod
    def from_pairs(
        cls, pairs: Iterable[tuple[str | Tagged, str | Tagged]], *, source: str, target: str
    ) -> "Memory":
        tagged = ([s if isinstance(s, Tagged) else Tagged(s) for s in pair] for pair in pairs)
        units = ((one.text, other.text, "", (one, other)) for one, other in tagged)
        return cls.from_units(units, source=source, target=target)

    @classmethod
    def from_units(cls, units: Iterable["MemoryUnit"], *, source: str, target: str) -> "Memory":
        return cls(build_index(_entries(units, source, target)), source, target)

    def with_codes(self, source: Tagged, context: str = "") -> Tagged | None:
        """The exact match with its codes as they were placed, if the source's are as they were."""
        entry = self._index.exact(source.text, context)
        if not entry or not entry[4] or entry[4][0].outline() != source.outline():
            return None
        old, target = entry[4]
        codes = {was.key: now for was, now in zip(old.codes, source.codes, strict=True)}
        if any(code.key not in codes for code in target.codes):
            return None
        target = recoded(target, codes)
        return None if misuse(source.codes, target.codes) else target

    def exact(self, text: str, context: str = "") -> Match | None:
        entry = self._index.exact(text, context)
        return Match(entry[0], entry[1], 1.0) if entry else None

    def find(self, text: str, entities: Iterable[Span] = (), context: str = "") -> Match | None:
        """The best match. The words in `entities` count double."""
        return self.exact(text, context) or self.nearest(
            text, entities, not self._is_label(text), context
        )

    def _is_label(self, text: str) -> bool:
        """A label's meaning is in its context alone, so its translation in another is no guide."""
        return len(text.split()) <= _LONGEST_LABEL and self._index.has_contexts(text)

    def neighbours(self, text: str) -> Neighbours:
        """Some pairs that show how its words and phrases were translated."""
        return Neighbours() if self._is_label(text) else self._finder.find(text)

    def sample(self, count: int) -> list[tuple[str, str]]:
        return [entry[:2] for entry in self._index.sample(count)]

    def concordance(self, phrase: str) -> list[str]:
        """The translations of some segments that have these words."""
        words = tokens(phrase)
        entries = (entry for _, entry in self._index.candidates(words))
        wanted = f" {' '.join(words)} "
        return [entry[1] for entry in entries if wanted in f" {' '.join(tokens(entry[0]))} "]

    def nearest(
        self, text: str, entities: Iterable[Span] = (), itself: bool = True, context: str = ""
    ) -> Match | None:
        """Never called exact. Without `itself`, this source and its sentences are passed over."""
        words = tokens(text)
        own = [] if itself else [Span(0, len(text)), *split_sentences(text, self._language)]
        keys = {exact_key(span.of(text)) for span in own}
        heavy = {word for span in entities for word in tokens(span.of(text))}
        wanted = weighted(words, heavy)
        scored = (
            (similarity(wanted, weighted(tokens(source), heavy)), number, source, target)
            for number, (source, target, *_) in self._index.candidates(words)
            if exact_key(source) not in keys
        )
        score, _, source, target = max(scored, default=(0.0, 0, "", ""))
        if score < LEAST_SCORE:
            return None
        # The source's current translation need not be among the candidates.
        current = self.exact(source, context)
        return Match(source, current.target if current else target, min(score, _BEST_INEXACT))


def _has_pairs(files: Sequence["ReturnedFile"]) -> bool:
    return any(target and target.text for file in files for _, target in file.pairs())


def _entries(pairs: Iterable["MemoryUnit"], source: str, target: str) -> Iterator[Entry]:
    """A paragraph is also entered sentence by sentence, which nobody has approved."""
    languages = get_language(source), get_language(target)
    for one, other, context, tagged in pairs:
        if (one := one.strip()) and (other := other.strip()):
            yield one, other, True, context, tagged
            if _MAY_SPLIT.search(one):
                src, tgt = map(split_sentences, (one, other), languages)
                if len(src) == len(tgt) > 1:
                    for left, right in zip(src, tgt, strict=True):
                        yield left.of(one), right.of(other), False, context, None
