"""Translating with a near match and a datastore, which guide the model.

The model scores the match's translation twice: under its own source, and under the new sentence.
What has become less likely belongs to the words that changed, and gets no favour.
"""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from kdmt.memory import Adapted, Match, adapt
from kdmt.model import Model
from kdmt.prepare import DecodeOptions, Draft
from kdmt.prepare.layout import QUOTED, FuzzyMatch
from kdmt.prepare.model_input import ModelInput
from kdmt.repair.attempt import Attempt
from kdmt.repair.memory_fidelity import is_faithful, says_the_same
from kdmt.repair.scoring import forcing, scored
from kdmt.repair.stale_words import StaleWord, stale_words
from kdmt.search import Ban, Datastore, Output, Task
from kdmt.text.alignment import Alignment, touching
from kdmt.text.edits import Rewrite
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD

_DOUBT = 1.5  # log-odds taken off for each that a token has lost under the new sentence
_RESUMING = 0.4  # of the favour, where only one token of the match precedes
_TRUSTED = 0.2, 0.7  # scores at which the favour begins, and is whole


@dataclass(frozen=True, slots=True)
class Guide:
    """A near match, in the sentence's placeholders, as the model reads it under its own source."""

    adapted: Adapted
    output: Output
    alignment: Alignment
    stale: list[StaleWord]


def guidance(attempt: Attempt, match: Match, free: Draft) -> Task[Guide | None]:
    source = attempt.source
    assert free.model_input is not None
    # Its source gets the plain wording that the sentence has.
    edits = source.language.rewordings(match.source, source.target_language)
    plain = Rewrite(match.source, (e for e in edits if e.span.of(match.source) not in source.text))
    match = replace(match, source=plain.text)
    if not (adapted := adapt(match, source.text, source.language, source.target_language)):
        return None
    old, shown = adapted.source, adapted.target
    for placeholder in free.model_input.placeholders:
        if placeholder.shown and placeholder.restored:
            real = placeholder.span.of(source.text)
            old, shown = (
                text.replace(real, placeholder.shown.ljust(len(real))) for text in (old, shown)
            )
    if not (found := (yield from scored(old, shown, attempt.model))):
        return None
    adapted = replace(adapted, target=shown)
    return Guide(adapted, *found, stale_words(source, adapted, found[1]))


def remembered(
    attempt: Attempt, guide: Guide | None, datastore: Datastore | None, free: Draft
) -> Task[list[Draft]]:
    """Drafts in the memory's wording that are as sound as the free one, or none."""
    source, model, decode, bare = attempt.source, attempt.model, attempt.decode, attempt.opening
    assert free.model_input is not None
    ways, unwanted = [], []
    if guide:
        # Only the model's own judgement can bring back the translation of a word that has gone.
        unwanted = [one for one in guide.stale if not one.is_kept(free.text)]
        ways = yield from _guided(free.model_input, guide, model, unwanted)
        ways = [replace(way, marked=bare.marked) for way in ways]
    if datastore:
        ways = [*(replace(way, datastore=datastore) for way in ways), *ways]
        ways.append(replace(bare, datastore=datastore))
    for options in ways:
        drafts = yield from decode(options, True)
        if options.fuzzy_match and drafts:
            # Attention was on the match. Read without it, a draft shows what it translates.
            frame = model.vocabulary.frame
            written = (*drafts[0].tokens[len(frame.forced) :], frame.end)
            drafts = yield from decode(replace(bare, prefix=written), False)
        drafts = [draft for draft in drafts if not any(w.is_kept(draft.text) for w in unwanted)]
        if guide and options.logit_bias is not None:
            drafts = [draft for draft in drafts if is_faithful(source, guide.adapted, draft, free)]
        if options.datastore:
            drafts = [draft for draft in drafts if says_the_same(source, draft, free)]
        if drafts:
            return drafts
    return []


def _guided(
    model_input: ModelInput, guide: Guide, model: Model, unwanted: list[StaleWord]
) -> Task[list[DecodeOptions]]:
    """Options for a draft that follows the match wherever the sentence does, the boldest first."""
    source, profile = model_input.source, model.profile
    adapted, output, alignment = guide.adapted, guide.output, guide.alignment
    shown, request = adapted.target, model_input.request
    bans = [Ban(Phrase.exactly(name)) for name in adapted.names]
    alone = (one.word for one in unwanted if one.count == 1 and not one.negation)
    bans += [Ban(Phrase.exactly(word), profile.unwanted_cost) for word in alone]
    forced = len(request.forced)
    [after] = yield forcing(request.source, request.words, output.tokens[forced:], model)
    lost = np.maximum(np.subtract(output.log_probs, after.log_probs), 0)  # [tokens and the end]
    changed = sum((alignment.received(span) for span in adapted.gone), np.zeros(len(lost) - 1))

    trust = np.interp(adapted.score, _TRUSTED, (0, 1))
    favour = (
        trust * np.minimum(profile.loose - np.array(output.log_probs), profile.most_favour)
        - _DOUBT * lost
    )
    for span in adapted.stale:
        favour[:-1][touching(alignment.target, span)] = 0
    for word in WORD.finditer(shown):
        inside = np.flatnonzero(touching(alignment.target, Span(*word.span())))
        if len(inside) and changed[inside].mean() > profile.changed:
            favour[inside] = 0
            stop_words = word[0].lower() in source.target_language.stop_words
            if (
                lost[inside].sum() > profile.refuted
                and not stop_words
                and shown.count(word[0]) == 1
            ):
                bans.append(Ban(Phrase.exactly(word[0]), profile.own_word_cost))

    logit_bias: dict[tuple[int, ...], dict[int, float]] = defaultdict(dict)
    chain = (request.start, *output.tokens)
    for at in (np.flatnonzero(favour[forced:] > 0) + forced).tolist():
        logit_bias[chain[at],].setdefault(chain[at + 1], min(_RESUMING * favour[at], profile.loose))
        logit_bias[chain[max(at - 1, 0) : at + 1]][chain[at + 1]] = float(favour[at])
    options = DecodeOptions(logit_bias=logit_bias, bans=tuple(bans))
    if model.reads_matches and adapted.score >= QUOTED:
        return [replace(options, fuzzy_match=FuzzyMatch.of(adapted, source.terms)), options]
    return [options]
