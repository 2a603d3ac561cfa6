"""An alignment from the terms and the lexicon, for a model whose attention shows none."""

from dataclasses import replace

import numpy as np

from kdmt.text.alignment import Alignment, touching
from kdmt.text.spans import Link
from kdmt.verify import Source, verify
from kdmt.verify.anchors import find_anchors
from kdmt.verify.concepts import locate_concepts

_SPREAD = 0.1  # of the sentence: how far a word is likely to be from where its neighbours point


def by_lexicon(source: Source, text: str, alignment: Alignment) -> Alignment:
    """Words that surely translate each other are linked. The others share what is left, by their
    places between those."""
    known = [*verify(source, text).anchors, *locate_concepts(source, text, None)[0]]
    anchors = sorted(find_anchors(source, text, known), key=lambda link: link.target)
    src, tgt = alignment.source, alignment.target
    sure = np.zeros((len(tgt), len(src)), bool)
    for link in anchors:
        sure |= np.outer(touching(tgt, link.target), touching(src, link.source))
    theirs, ours = zip((0, 0), *map(_middles, anchors), (len(text), len(source.text)), strict=True)
    expected = np.interp(tgt.mean(1), theirs, ours)  # [target pieces] in the source
    apart = np.abs(expected[:, None] - src.mean(1)) / (_SPREAD * len(source.text))
    is_free = (src[:, 1] > 0) * np.where(sure.any(0), 0.01, 1)
    weights = np.where(sure.any(1, keepdims=True), sure, np.exp(-(apart**2) / 2) * is_free)
    weights /= weights.sum(1, keepdims=True) + 1e-30
    return replace(alignment, weights=weights.astype(np.float32))


def _middles(link: Link) -> tuple[float, float]:
    return (link.target.start + link.target.end) / 2, (link.source.start + link.source.end) / 2
