"""Making a repair change no more than it must: reuse the draft's start, and favour its wording."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare import DecodeOptions, Draft
from kdmt.repair.renderings import own_words
from kdmt.text.alignment import touching
from kdmt.text.scripts import is_ideograph
from kdmt.verify import Source

_LEAD_IN = 4  # tokens before a fault that are decoded again, so that articles can agree
_REACH = 6  # tokens after a fault that may have to change with it
_Bias = dict[tuple[int, ...], dict[int, float]]


def biased(
    options: DecodeOptions, source: Source, draft: Draft, vocabulary: Vocabulary
) -> DecodeOptions:
    (blame, located), profile = _blame(draft), draft.alignment.profile
    missing = [use.match for use in draft.verdict.terms if not use.target]
    for own in (
        own for term in missing for own in own_words(source, draft, term.span, profile.aimed)
    ):
        blame[:-1] += touching(draft.alignment.target, own)
    first = max(int(np.argmax(blame > profile.blame[1])) - _LEAD_IN, 0) * located
    while first and not _begins_word(vocabulary.texts[draft.tokens[first]]):
        first -= 1
    logit_bias = _keeping(source, draft, blame, vocabulary)
    if not located:  # the model must be free to put it in anywhere
        logit_bias.update(
            {key: dict.fromkeys(bonuses, profile.loose) for key, bonuses in logit_bias.items()}
        )
    return replace(
        options, prefix=draft.tokens[len(vocabulary.frame.forced) : first], logit_bias=logit_bias
    )


def _begins_word(piece: str) -> bool:
    return piece.startswith(" ") or is_ideograph(piece[:1])


def _blame(draft: Draft) -> tuple[NDArray[np.float64], bool]:
    """Each token's share in the faults, and whether all have a place: one left out has none."""
    alignment, total = draft.alignment, np.zeros(len(draft.tokens) + 1)
    located = True
    places = [(f.source, f.target) for f in draft.findings if f.kind != "term-not-in-source"]
    for source, target in [*places, *((placeholder.span, None) for placeholder in draft.lost)]:
        blame = alignment.received(source) if source else np.zeros(len(draft.tokens))
        if target:
            blame = blame + touching(alignment.target, target)
        located &= bool(blame.max(initial=0) >= alignment.profile.blame[1])
        total[:-1] += blame
    return total, located


def _keeping(
    source: Source, draft: Draft, blame: NDArray[np.float64], vocabulary: Vocabulary
) -> _Bias:
    logit_bias: _Bias = defaultdict(dict)
    chain = (vocabulary.frame.start, *draft.tokens, vocabulary.frame.end)
    texts = [vocabulary.texts[token] for token in chain]
    profile = draft.alignment.profile
    innocent, _, guilty = profile.blame
    articles = source.target_language.stop_words
    for at in np.flatnonzero((blame < innocent) & (np.append(blame[1:], 0) < guilty)).tolist():
        text, favoured = texts[at + 1], [chain[at + 1]]
        # The articles before a fault agree with the word that is to go.
        if text.strip().lower() in articles and blame[at : at + _LEAD_IN].max() > guilty:
            continue
        near = blame[max(at - _REACH, 0) : at + _LEAD_IN].max() > guilty
        logit_bias[chain[at],] |= dict.fromkeys(favoured, profile.loose)
        logit_bias[chain[max(at - 1, 0) : at + 1]] |= dict.fromkeys(
            favoured, profile.loose if near else profile.firm
        )
    return logit_bias
