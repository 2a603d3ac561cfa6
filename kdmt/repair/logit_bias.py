"""Making a repair change no more than it must: reuse the draft's start, and favour its wording."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from kdmt.knowledge import TermMatch
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare import DecodeOptions, Draft
from kdmt.repair.hints import compound_hint, own_words
from kdmt.text.agreement import has_agreeing_endings, wrong_determiners
from kdmt.text.alignment import touching
from kdmt.text.morphology import capitalises_nouns
from kdmt.text.scripts import is_ideograph
from kdmt.text.spans import Span
from kdmt.text.words import function_words
from kdmt.verify import Source

_LEAD_IN = 4  # tokens before a fault that are decoded again, so that articles can agree
_REACH = 6  # tokens after a fault that may have to change with it
# Log-odds for the draft's wording near a fault and far from one, and for a wrong article.
_LOOSE, _FIRM, _WRONG = 2.0, 5.0, -8.0
_ENDING = re.compile(r"(?:e?s|e|.*ée?s?|.*(?:if|ive|al|ale|aux|nte?)s?)")
_Bias = dict[tuple[int, ...], dict[int, float]]


def biased(
    options: DecodeOptions, source: Source, draft: Draft, vocabulary: Vocabulary
) -> DecodeOptions:
    blame, located = _blame(draft)
    missing = [use.match for use in draft.verdict.terms if not use.target]
    for own in (own for term in missing for own in own_words(draft, term)):
        blame[:-1] += touching(draft.alignment.target, own)
    first = max(int(np.argmax(blame > 0.25)) - _LEAD_IN, 0) * located
    while first and not _begins_word(vocabulary.texts[draft.tokens[first]]):
        first -= 1
    logit_bias = _guide(source, draft, blame, vocabulary)
    if not located:  # the model must be free to put it in anywhere
        logit_bias.update(
            {key: dict.fromkeys(bonuses, _LOOSE) for key, bonuses in logit_bias.items()}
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
        located &= bool(blame.max(initial=0) >= 0.25)
        total[:-1] += blame
    return total, located


def _guide(
    source: Source, draft: Draft, blame: NDArray[np.float64], vocabulary: Vocabulary
) -> _Bias:
    logit_bias: _Bias = defaultdict(dict)
    chain = (vocabulary.frame.start, *draft.tokens, vocabulary.frame.end)
    texts = [vocabulary.texts[token] for token in chain]
    articles = function_words(source.target_language)
    agrees = has_agreeing_endings(source.target_language)
    endings = [token for ending in ("e", "s", "es") if (token := vocabulary.piece(ending))]
    for at in np.flatnonzero((blame < 0.2) & (np.append(blame[1:], 0) < 0.4)).tolist():
        text, favoured = texts[at + 1], [chain[at + 1]]
        # The articles before a fault agree with the word that is to go.
        if text.strip().lower() in articles and blame[at : at + _LEAD_IN].max() > 0.4:
            continue
        # So may any adjective or participle after it: their endings are left to the model.
        if agrees and at and blame[:at].max() > 0.4:
            last = not "".join(texts[at + 2 : at + 3])[:1].isalpha()
            if last and _ENDING.fullmatch(text):
                continue
            if not text[:1].isalpha() and texts[at][-1:].isalpha():
                favoured += endings
        near = blame[max(at - _REACH, 0) : at + _LEAD_IN].max() > 0.4
        logit_bias[chain[at],] |= dict.fromkeys(favoured, _LOOSE)
        logit_bias[chain[max(at - 1, 0) : at + 1]] |= dict.fromkeys(
            favoured, _LOOSE if near else _FIRM
        )
    return logit_bias


def _steer(
    logit_bias: _Bias, source: Source, draft: Draft, term: TermMatch, vocabulary: Vocabulary
) -> None:
    """Lead the model into a missing term: by the draft's compound, and past a wrong article."""
    own = next(own_words(draft, term), None)
    if own is None:
        return
    language, chain = source.target_language, (vocabulary.frame.start, *draft.tokens)
    start = int(np.argmax(touching(draft.alignment.target, own)))
    if compound := compound_hint(term, term.targets[0], source, draft):
        path = (chain[start], *vocabulary.target.split(compound.text)[0])
        for at in range(1, len(path)):
            logit_bias[path[max(at - 2, 0) : at]][path[at]] = _FIRM

    # A model picks the article for its own word. A compound has that of its last part.
    ends_it = draft.alignment.share(term.span, Span(own.end - 3, own.end)) > 0.4
    if term.plural or (capitalises_nouns(language) and not ends_it):
        return
    wrong = frozenset.intersection(*(wrong_determiners(form, language) for form in term.targets))
    for at in range(max(start - 3, 0), start):
        if not vocabulary.texts[draft.tokens[at]].startswith(" "):
            continue
        for word in sorted(wrong | set(map(str.capitalize, wrong))):
            tokens, longer = (vocabulary.target.split(text)[0] for text in (word, word + "e"))
            if longer[:-1] != tokens:  # else this also begins the other gender's word
                logit_bias[(*chain[: at + 1], *tokens[:-1])[-2:]][tokens[-1]] = _WRONG
