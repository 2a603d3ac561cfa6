"""Forced decoding: how likely the model finds a given translation."""

from collections.abc import Sequence

import numpy as np

from kdmt.model import Model
from kdmt.search import Output, SearchRequest, SearchSettings, Task
from kdmt.text.alignment import Alignment


def log_likelihood(text: str, translation: str, model: Model) -> Task[float]:
    """0 if either is too long for the model."""
    found = yield from scored(text, translation, model)
    return sum(found[0].log_probs) if found else 0.0


def scored(text: str, translation: str, model: Model) -> Task[tuple[Output, Alignment] | None]:
    """None if either is too long for the model."""
    vocabulary = model.vocabulary
    tokens, src = vocabulary.encode(text)
    labels, tgt = vocabulary.target.as_text(translation)
    if not labels or max(len(tokens), len(labels) + 3) > model.max_positions:
        return None
    [output] = yield forcing(tokens, (*labels, vocabulary.frame.end), model)
    offsets = np.array([(0, 0)] * len(vocabulary.frame.forced) + tgt, np.intp)
    return output, Alignment(np.array(src, np.intp), offsets, output.attention[:-1], model.profile)


def forcing(source: Sequence[int], target: tuple[int, ...], model: Model) -> SearchRequest:
    frame = model.vocabulary.frame
    words, room = slice(len(frame.before), len(source) - len(frame.after)), len(target) + 2
    return SearchRequest(
        source, frame.start, frame.end, room, SearchSettings(1), frame.forced, target, words=words
    )
