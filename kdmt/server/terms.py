"""A request's terms: the stored glossaries that it names, over those of `--glossary`."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from weakref import WeakValueDictionary

from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary, InlineTerm, TermGraph
from kdmt.knowledge.matching.finder import longest_first
from kdmt.knowledge.matching.glossary import reconcile
from kdmt.knowledge.matching.match import SentenceTerms
from kdmt.server.pairs import Pair
from kdmt.server.store import Store
from kdmt.server.term_details import as_concepts
from kdmt.text.spans import Span


class Terms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._indexed = lru_cache(maxsize=32)(self._index)
        # Requests for one new glossary wait for one index of it, and hold up no others.
        self._locks: WeakValueDictionary[tuple[str, Pair], threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def over(self, base: Glossary, glossary_ids: Sequence[str]) -> Glossary:
        """The first of the ids overrides the rest."""
        pair, layers = Pair(base.source, base.target).base, []
        for stored in map(self._store.get, glossary_ids):
            if pair not in stored.sizes:
                raise KdmtError(f"the glossary {stored.name!r} has no terms from {pair}")
            with self._lock:
                lock = self._locks.setdefault((stored.id, pair), threading.Lock())
            with lock:
                layers.append(self._indexed(stored.id, stored.revision, pair))
        return _Layered(layers, base) if layers else base

    def _index(self, glossary_id: str, revision: int, pair: Pair) -> Glossary:
        _, dictionaries, details = self._store.read_whole(glossary_id)
        graph = TermGraph(as_concepts(dictionaries.get(pair, {}), details.get(pair, []), pair))
        return graph.glossary(pair.source, pair.target)


class _Layered(Glossary):
    """As in one glossary, the longest match wins; of two as long, the upper one."""

    def __init__(self, layers: Sequence[Glossary], base: Glossary) -> None:
        super().__init__(None, base.source, base.target, base.domain)
        self._layers = (*layers, base)

    def read(
        self,
        sentences: Sequence[str],
        *,
        skip: Sequence[Sequence[Span]] | None = None,
        inline: Sequence[InlineTerm] = (),
        marked: Sequence[Sequence[Span]] | None = None,
    ) -> list[SentenceTerms]:
        if inline:  # this comes back here for the words that the inline terms leave free
            return super().read(sentences, skip=skip, inline=inline, marked=marked)
        found = (layer.read(sentences, skip=skip, marked=marked) for layer in self._layers)
        return list(map(_merged, zip(*found, strict=True)))


def _merged(layers: Sequence[SentenceTerms]) -> SentenceTerms:
    spanned = [(term.span, term) for layer in layers for term in layer.matches]
    matches = reconcile([term for _, term in longest_first(spanned)])
    return SentenceTerms(matches, tuple(one for layer in layers for one in layer.passed_over))
