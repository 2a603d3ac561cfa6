"""From some of a memory's pairs to the datastore that guides one sentence.

A word votes only if those that it translates are in the sentence too. So the translation of
"intravenously" is not offered for "intrathecally", however alike the model finds them.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kdmt.languages import Language
from kdmt.memory.neighbours import Neighbour, Neighbours
from kdmt.memory.similarity import bases, token_spans, tokens
from kdmt.model import Model
from kdmt.model.vocabulary import Vocabulary
from kdmt.search.datastore import Datastore, Floats, directions
from kdmt.text.alignment import touching
from kdmt.text.tokens import WORD
from kdmt.verify import Source

_CACHED = 1000  # pairs, of about 40 kB each
_SAMPLE = 8, 8  # sentences and tokens


class _Entries(NamedTuple):
    """Those of one pair."""

    keys: NDArray[np.float16]  # [tokens, width]
    labels: NDArray[np.intp]
    log_probs: Floats
    words: list[set[str]]  # the base forms of each source word that carries meaning
    shares: Floats  # [tokens, words] of the attention
    written: list[tuple[int, str]]  # each word or mark of the target, after its first token


class NeighbourReader:
    """Several threads may read at once."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._cache: dict[Neighbour, _Entries] = {}

    def datastore(self, source: Source, neighbours: Neighbours) -> Datastore | None:
        if not neighbours.pairs:
            return None
        present, parts = bases(tokens(source.text), source.language), []
        for one in self._entries(neighbours.pairs, source.language):
            strayed = one.shares[:, list(map(present.isdisjoint, one.words))].sum(1)  # [tokens]
            starts, written = zip(*one.written, strict=True)
            is_sound = np.maximum.reduceat(strayed, starts) < self._model.profile.linked
            is_sound &= [word not in neighbours.barred for word in written]
            kept = np.repeat(is_sound, np.diff(starts, append=len(strayed)))
            kept &= one.labels != self._model.vocabulary.target.unknown
            parts.append((one.keys[kept], one.labels[kept], one.log_probs[kept]))
        if not any(len(labels) for _, labels, _ in parts):
            return None
        keys, labels, log_probs = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(labels, kind="stable")
        keys = keys[order].astype(np.float32)
        return Datastore(keys, labels[order], log_probs[order], self._centre)

    def _entries(self, pairs: Sequence[Neighbour], language: Language) -> list[_Entries]:
        if len(self._cache) > _CACHED:
            self._cache = {}
        cache = self._cache
        if new := [pair for pair in pairs if pair not in cache]:
            cache |= self._read(new, language)
        return [cache[pair] for pair in pairs if pair in cache]

    def _read(self, pairs: list[Neighbour], language: Language) -> dict[Neighbour, _Entries]:
        model, vocabulary = self._model, self._model.vocabulary
        frame, found = vocabulary.frame, {}
        sources = {pair: vocabulary.encode(pair.source) for pair in pairs}
        labels = {
            pair: [*frame.forced, *vocabulary.target.as_text(pair.target)[0], frame.end]
            for pair in pairs
        }
        pairs = [p for p in pairs if model.holds(len(sources[p][0]), len(labels[p]))]
        if not (pairs and model.read):
            return {}
        readings = model.read(
            [sources[pair][0] for pair in pairs], list(map(labels.__getitem__, pairs))
        )
        for pair, reading in zip(pairs, readings, strict=True):
            keys, log_probs, attention = (rows[len(frame.forced) :] for rows in reading)
            own, pieces = labels[pair][len(frame.forced) :], np.array(sources[pair][1])
            attention = attention * (pieces[:, 1] > 0)  # heads rest on framing tokens
            attention /= attention.sum(1, keepdims=True) + 1e-20
            words = {
                span: word
                for span in token_spans(pair.source)
                if (word := span.of(pair.source))[0].isalnum()
                and word.lower() not in language.stop_words
            }
            inside = np.array([touching(pieces, span) for span in words], np.float32)
            found[pair] = _Entries(
                directions(keys, self._centre).astype(np.float16),
                np.array(own),
                log_probs,
                [bases([word], language) for word in words.values()],
                np.vecdot(attention[:, None], inside.reshape(-1, len(pieces))),
                _written(pair.target, vocabulary),
            )
        return found

    @cached_property
    def _centre(self) -> Floats:
        """What all of a model's states have in common. Random text shows it in any language."""
        vocabulary, chance = self._model.vocabulary, np.random.default_rng(0)
        frame, read = vocabulary.frame, self._model.read
        words = chance.integers(len(vocabulary.source.names), size=_SAMPLE).tolist()
        labels = chance.choice(np.flatnonzero(~vocabulary.banned), _SAMPLE).tolist()
        assert read is not None
        readings = read([[*frame.before, *own, *frame.after] for own in words], labels)
        return np.concatenate([reading.keys for reading in readings]).mean(0)


def _written(text: str, vocabulary: Vocabulary) -> list[tuple[int, str]]:
    """Where the pieces begin a new word, and that word. The end token is one."""
    offsets, words = vocabulary.target.split(text)[1], list(WORD.finditer(text))
    owners = [next((w for w in words if w.start() < end <= w.end()), None) for _, end in offsets]
    owners.append(None)
    return [
        (at, word[0].casefold() if word else "")
        for at, word in enumerate(owners)
        if not (at and word and word is owners[at - 1])
    ]
