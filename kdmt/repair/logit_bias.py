"""Making a repair change no more than it must: reuse the draft's start, and favour its wording."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from kdmt.knowledge import TermMatch
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare import DecodeOptions, Draft
from kdmt.repair.hints import compound_hint, own_words
from kdmt.text.alignment import touching
from kdmt.text.scripts import is_ideograph
from kdmt.text.spans import Span
from kdmt.verify import Source

_LEAD_IN = 4  # tokens before a fault that are decoded again, so that articles can agree
_REACH = 6  # tokens after a fault that may have to change with it
_WRONG = -8.0  # log-odds for a wrong article
_Bias = dict[tuple[int, ...], dict[int, float]]


def biased(
    options: DecodeOptions, source: Source, draft: Draft, vocabulary: Vocabulary
) -> DecodeOptions:
    (blame, located), profile = _blame(draft), draft.alignment.profile
    missing = [use.match for use in draft.verdict.terms if not use.target]
    for own in (own for term in missing for own in own_words(draft, term.span)):
        blame[:-1] += touching(draft.alignment.target, own)
    first = max(int(np.argmax(blame > profile.blame[1])) - _LEAD_IN, 0) * located
    while first and not _begins_word(vocabulary.texts[draft.tokens[first]]):
        first -= 1
    logit_bias = _keeping(source, draft, blame, vocabulary)
    if not located:  # the model must be free to put it in anywhere
        logit_bias.update(
            {key: dict.fromkeys(bonuses, profile.loose) for key, bonuses in logit_bias.items()}
        )
    for term in missing:
        _steer(logit_bias, source, draft, term, vocabulary)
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
    morphology = source.target_language.morphology
    endings = list(filter(None, map(vocabulary.piece, morphology.agreeing_endings)))
    for at in np.flatnonzero((blame < innocent) & (np.append(blame[1:], 0) < guilty)).tolist():
        text, favoured = texts[at + 1], [chain[at + 1]]
        # The articles before a fault agree with the word that is to go.
        if text.strip().lower() in articles and blame[at : at + _LEAD_IN].max() > guilty:
            continue
        # So may any adjective or participle after it: their endings are left to the model.
        if morphology.agreeing_endings and at and blame[:at].max() > guilty:
            last = not "".join(texts[at + 2 : at + 3])[:1].isalpha()
            if last and morphology.agreeing_piece.fullmatch(text):
                continue
            if not text[:1].isalpha() and texts[at][-1:].isalpha():
                favoured += endings
        near = blame[max(at - _REACH, 0) : at + _LEAD_IN].max() > guilty
        logit_bias[chain[at],] |= dict.fromkeys(favoured, profile.loose)
        logit_bias[chain[max(at - 1, 0) : at + 1]] |= dict.fromkeys(
            favoured, profile.loose if near else profile.firm
        )
    return logit_bias


def _steer(
    logit_bias: _Bias, source: Source, draft: Draft, term: TermMatch, vocabulary: Vocabulary
) -> None:
    """Lead the model into a missing term: by the draft's compound, and past a wrong article."""
    own = next(own_words(draft, term.span), None)
    if own is None:
        return
    language, chain = source.target_language, (vocabulary.frame.start, *draft.tokens)
    profile = draft.alignment.profile
    start = int(np.argmax(touching(draft.alignment.target, own)))
    if compound := compound_hint(term, term.targets[0], source, draft):
        path = (chain[start], *vocabulary.target.split(compound.text)[0])
        for at in range(1, len(path)):
            logit_bias[path[max(at - 2, 0) : at]][path[at]] = profile.firm

    # A model picks the article for its own word. A compound has that of its last part.
    ends_it = draft.alignment.share(term.span, Span(own.end - 3, own.end)) > profile.blame[2]
    if term.plural or (language.capitalises_nouns and not ends_it):
        return
    wrong = frozenset.intersection(
        *(language.morphology.wrong_determiners(form) for form in term.targets)
    )
    for at in range(max(start - 3, 0), start):
        if not vocabulary.texts[draft.tokens[at]].startswith(" "):
            continue
        for word in sorted(wrong | set(map(str.capitalize, wrong))):
            tokens, longer = (vocabulary.target.split(text)[0] for text in (word, word + "e"))
            if longer[:-1] != tokens:  # else this also begins the other gender's word
                logit_bias[(*chain[: at + 1], *tokens[:-1])[-2:]][tokens[-1]] = _WRONG
