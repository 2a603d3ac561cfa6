"""Word alignment: IBM Model 1, then Model 2 with a preference for the diagonal."""

from collections.abc import Sequence

import numpy as np

_MODEL_1_ROUNDS, _MODEL_2_ROUNDS = 3, 4
_DIAGONAL = 2.0  # low, because German moves words far
_UNALIGNED = 0.08
# Without it a rare word explains every word of the few sentences that it is in.
_SMOOTHING = 0.002

Words = Sequence[str]


def align(sources: Sequence[Words], targets: Sequence[Words]) -> list[np.ndarray]:
    """For each pair, how likely each source word translates each target word: [source, target].

    This is the geometric mean of the two directions, so it is high only where both agree.
    """
    forward, backward = _posteriors(sources, targets), _posteriors(targets, sources)
    return [np.sqrt(one.T * other) for one, other in zip(forward, backward, strict=True)]


def _posteriors(givens: Sequence[Words], explained: Sequence[Words]) -> list[np.ndarray]:
    """For each pair, a distribution over the given words for each explained word."""
    given_ids, _ = _numbered(givens)
    explained_ids, vocabulary = _numbered(explained)
    # One flat list of cells: a row for each explained word, and in it the empty word (0) first.
    cells = np.concatenate(
        [
            (np.append(0, given)[None, :] * vocabulary + words[:, None]).ravel()
            for given, words in zip(given_ids, explained_ids, strict=True)
        ]
    )
    shapes = [(len(words), len(given) + 1) for given, words in zip(givens, explained, strict=True)]
    widths = np.concatenate([np.full(height, width) for height, width in shapes])
    row_starts = np.cumsum(widths) - widths
    word_pairs, cells = np.unique(cells, return_inverse=True)
    given_of_pair = word_pairs // vocabulary
    priors = {shape: _prior(*shape) for shape in set(shapes)}
    prior = np.concatenate([priors[shape] for shape in shapes])

    probability = np.ones(len(word_pairs), np.float32)
    for done in range(_MODEL_1_ROUNDS + _MODEL_2_ROUNDS + 1):
        posterior = probability[cells]
        if done >= _MODEL_1_ROUNDS:
            posterior *= prior
        posterior /= np.repeat(np.add.reduceat(posterior, row_starts), widths)
        counts = np.bincount(cells, posterior)
        totals = np.bincount(given_of_pair, counts)[given_of_pair]
        probability = ((counts + _SMOOTHING) / (totals + _SMOOTHING * vocabulary)).astype("f")
    ends = np.cumsum([height * width for height, width in shapes])
    tables = np.split(posterior, ends[:-1])
    return [table.reshape(shape)[:, 1:] for table, shape in zip(tables, shapes, strict=True)]


def _numbered(sentences: Sequence[Words]) -> tuple[list[np.ndarray], int]:
    numbers: dict[str, int] = {}
    ids = [np.array([numbers.setdefault(w, len(numbers) + 1) for w in s]) for s in sentences]
    return ids, len(numbers) + 1


def _prior(height: int, width: int) -> np.ndarray:
    rows, columns = ((np.arange(size) + 0.5) / size for size in (height, width - 1))
    near = np.exp(-_DIAGONAL * np.abs(rows[:, None] - columns))  # [explained, given]
    near *= (1 - _UNALIGNED) / near.sum(axis=1, keepdims=True)
    return np.hstack([np.full((height, 1), _UNALIGNED), near]).astype("f").ravel()
