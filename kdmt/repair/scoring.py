"""Forced decoding: how likely the model finds a given translation."""

from collections.abc import Iterable, Sequence

import numpy as np

from kdmt.model import Model
from kdmt.search import Output, SearchRequest, SearchSettings, Task
from kdmt.text.alignment import Alignment, touching
from kdmt.text.spans import Span


class Scorer:
    """Scores translations of one source, each once. One that is too long scores 0."""

    def __init__(self, text: str, model: Model) -> None:
        self._text, self._model = text, model
        self._known: dict[str, tuple[Output, Alignment] | None] = {}

    def log_likelihood(self, translation: str, without: Iterable[Span] = ()) -> Task[float]:
        """Of all its tokens but those that touch `without`."""
        if translation not in self._known:
            self._known[translation] = yield from scored(self._text, translation, self._model)
        if not (found := self._known[translation]):
            return 0.0
        log_probs, pieces = np.array(found[0].log_probs), found[1].target
        for span in without:
            log_probs[:-1][touching(pieces, span)] = 0
        return float(log_probs.sum())


def scored(text: str, translation: str, model: Model) -> Task[tuple[Output, Alignment] | None]:
    """None if either is too long for the model."""
    vocabulary = model.vocabulary
    tokens, src = vocabulary.encode(text)
    labels, tgt = vocabulary.target.as_text(translation)
    if not (labels and model.holds(len(tokens), len(labels) + 3)):
        return None
    [output] = yield forcing(tokens, vocabulary.words(src), (*labels, vocabulary.frame.end), model)
    offsets = np.array([(0, 0)] * len(vocabulary.frame.forced) + tgt, np.intp)
    alignment = Alignment(np.array(src, np.intp), offsets, output.attention[:-1], model.profile)
    return output, alignment


def forcing(
    source: Sequence[int], words: slice | None, target: tuple[int, ...], model: Model
) -> SearchRequest:
    frame, room = model.vocabulary.frame, len(target) + 2
    return SearchRequest(
        source, frame.start, frame.end, room, SearchSettings(1), frame.forced, target, words=words
    )
