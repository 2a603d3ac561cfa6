"""Finding the heads that show what a model translates, and the thresholds that suit them.

The model reads sentence pairs whose alignment is known. See docs/models.md for the method.
"""

import hashlib
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kdmt.errors import KdmtError
from kdmt.files import replacing
from kdmt.languages.samples import SHOWN, Sample
from kdmt.model.backend import Backend, Floats
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.vocabulary import Vocabulary
from kdmt.profile import Profile, Sharpness
from kdmt.text.alignment import touching

_FORMAT = 1
_POWER, _LEAST = 4, 0.1  # of a head's precision, against the best head's
_USABLE = 0.6  # of the known links, found by the most attended word

log = logging.getLogger(__name__)


class Calibration(NamedTuple):
    heads: Floats  # [layers, heads] what each counts
    profile: Profile


class _Observed(NamedTuple):
    """One sample's attention."""

    attention: Floats  # [all heads, target tokens, the sentence's source tokens]
    sources: NDArray[np.bool_]  # [links, source tokens]
    targets: NDArray[np.bool_]  # [links, target tokens]

    def shares(self, heads: Floats) -> Floats:
        """[target tokens, source tokens]"""
        summed = np.tensordot(heads, self.attention, 1)
        return summed / (summed.sum(1, keepdims=True) + 1e-20)


def calibrated(
    checkpoint: Checkpoint,
    backend: Backend,
    vocabulary: Vocabulary,
    samples: Sequence[Sample],
    precision: str,
) -> Calibration:
    """It is measured once for a model's files, a prompt and a precision."""
    path, stamp = checkpoint.cache_file(".heads"), checkpoint.stamp()
    key = hashlib.sha256(repr((_FORMAT, vocabulary.frame, samples, precision)).encode()).hexdigest()
    known = {}
    with suppress(OSError, ValueError, KeyError, TypeError):
        known = dict(json.loads(path.read_bytes())[stamp])
        return _calibration(*known[key])
    log.info("Finding the model's alignment heads; this happens once.")
    heads, sharp = measure(backend, vocabulary, samples[SHOWN:], checkpoint.is_decoder_only)
    known[key] = heads.tolist(), sharp
    with suppress(KdmtError), replacing(path) as scratch:  # then it is measured again
        scratch.write_text(json.dumps({stamp: known}))
    return _calibration(*known[key])


def measure(
    backend: Backend, vocabulary: Vocabulary, samples: Sequence[Sample], is_decoder_only: bool
) -> tuple[Floats, Sharpness | None]:
    """The heads' weights, and how sharp their attention is; None where it is of no use."""
    shape = backend.each_heads_attention(vocabulary.encode("1")[0], [vocabulary.frame.end]).shape
    observed = [_observe(backend, vocabulary, one) for one in samples if shape[0]]
    if observed and accuracy(observed, heads := _head_weights(observed)) >= _USABLE:
        return heads.reshape(shape[:2]), sharpness(observed, heads)
    heads = np.zeros(shape[:2], np.float32)
    if is_decoder_only:
        return heads, None
    # The samples are general text, and may be beyond a small model of one domain. Cross-attention
    # has nothing but the source to look at, and the upper layers have proved to align it.
    heads[len(heads) // 3 :] = 1
    return heads, Sharpness()


def accuracy(observed: Sequence[_Observed], heads: Floats) -> float:
    """The share of the links whose target word attends most to its source word."""
    hits = []
    for one in observed:
        received = one.targets @ one.shares(heads)  # [links, source tokens]
        hits += one.sources[np.arange(len(received)), received.argmax(1)].tolist()
    return float(np.mean(hits))


def sharpness(observed: Sequence[_Observed], heads: Floats) -> Sharpness:
    linked, covered, seen = [], [], []
    for one in observed:
        shares = one.shares(heads)
        linked += ((one.targets @ shares * one.sources).sum(1) / one.targets.sum(1)).tolist()
        covered += (shares.max(0) * one.sources).max(1).tolist()
        seen.append(shares.max(0).mean())
    return Sharpness(*(float(np.quantile(values, 0.25)) for values in (linked, covered, seen)))


def _observe(backend: Backend, vocabulary: Vocabulary, sample: Sample) -> _Observed:
    frame = vocabulary.frame
    tokens, offsets = vocabulary.encode(sample.source)
    labels, written = vocabulary.target.as_text(sample.target)
    words = vocabulary.words(offsets)
    attention = backend.each_heads_attention(tokens, [*frame.forced, *labels])
    attention = attention[:, :, len(frame.forced) :, words]
    src, tgt = np.array(offsets[words]), np.array(written)
    sources = np.array([touching(src, link.source) for link in sample.links])
    targets = np.array([touching(tgt, link.target) for link in sample.links])
    kept = sources.any(1) & targets.any(1)
    return _Observed(attention.reshape(-1, *attention.shape[2:]), sources[kept], targets[kept])


def _head_weights(observed: Sequence[_Observed]) -> Floats:
    """Many good heads carry over to other text better than the few best."""
    on_links, on_words = np.zeros((2, len(observed[0].attention)), np.float32)
    for one in observed:
        links, tokens = one.targets.nonzero()
        on_links += (one.attention[:, tokens] * one.sources[links]).sum((1, 2))
        on_words += one.attention[:, tokens].sum((1, 2))
    precision = on_links / (on_words + 1e-20)
    weights = (precision / (precision.max() + 1e-20)) ** _POWER
    return weights * (weights > _LEAST)


def _calibration(heads: list[list[float]], sharp: Sequence[float] | None) -> Calibration:
    profile = Profile.of(Sharpness(*sharp)) if sharp else Profile(attends=False)
    return Calibration(np.array(heads, np.float32), profile)
