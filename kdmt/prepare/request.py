"""What the model is shown of a sentence, and the constraints that search must meet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from kdmt.knowledge import TermMatch
from kdmt.model import Model
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare.capitals import is_shouted, lowered
from kdmt.prepare.layout import Quotation, lay_out
from kdmt.prepare.letters import look_alike, writable
from kdmt.prepare.masks import Mask, find_masks
from kdmt.search import Ban, Constraint, Guide, Job, SearchSettings
from kdmt.text.alignment import touching
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.morphology import term_phrase
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span
from kdmt.verify import Source


@dataclass(frozen=True, slots=True)
class Plan:
    """One way to translate a sentence. The default is a free draft."""

    terms: Mapping[TermMatch, float] = field(default_factory=dict)  # enforced, by their penalty
    hints: tuple[Edit, ...] = ()  # target words, written into the source
    marked: tuple[Edit, ...] = ()  # or marked beside its own, for a model that has learnt that
    quotation: Quotation | None = None  # likewise
    opaque: Mapping[Span, str] = field(default_factory=dict)  # hidden, and put back as this text
    needs: Mapping[Span, tuple[Phrase, ...]] = field(default_factory=dict)
    bans: tuple[Ban, ...] = ()
    strict: bool = False  # every stand-in must be written
    wide: bool = False  # no pruning: a penalty falls due only after the alternatives to it
    calm: bool = False  # show the model capitalised words in lower case
    bulleted: bool = False  # show it as a list item, which shakes a model out of a rut
    prefix: tuple[int, ...] = ()  # the sound beginning of an earlier draft
    guide: Guide | None = None  # and its other sound parts


@dataclass(frozen=True, slots=True)
class Request:
    source: Source
    job: Job
    pieces: NDArray[np.intp]  # [source tokens, 2] offsets into the real source
    masks: tuple[Mask, ...]
    shouted: bool
    framing: Plan
    size: int  # of the input in tokens, without its marks and quotation


def prepare(source: Source, plan: Plan, model: Model, settings: SearchSettings) -> Request:
    vocabulary, text = model.vocabulary, source.text
    masks = find_masks(source, vocabulary, plan.opaque)
    terms = {term: cost for term, cost in plan.terms.items() if term.span not in plan.opaque}
    hints = [Edit(hint.span, _shown(hint.text, vocabulary)) for hint in plan.hints]
    masks = [mask for mask in masks if not any(edit.span.overlaps(mask.span) for edit in hints)]
    # A term's translation decides about the odd letters and marks inside it.
    for index, mask in enumerate(masks):
        for term in (t for t in source.terms if t.targets and t.span.contains(mask.span)):
            if mask.is_code and term.keep:  # the model could not write it anyway
                terms.pop(term, None)
            elif not (mask.is_code or mask.span in plan.opaque) and (
                mask.stand_in or term in terms
            ):
                masks[index] = replace(mask, restored=None)
    shouted = is_shouted(source)
    calmed = lowered(source) if shouted or plan.calm else ()
    bullet = [Edit(Span(0, 0), "- ")] if plan.bulleted and text[0].isalpha() else []
    rewrite = Rewrite(text, [*bullet, *hints, *(mask.edit(text) for mask in masks), *calmed])
    tokens, offsets = vocabulary.encode(rewrite.text)
    replaced = [*(hint.span for hint in hints), *plan.opaque]
    marked = [
        Edit(mark.span, _shown(mark.text, vocabulary))
        for mark in plan.marked
        if not any(map(mark.span.overlaps, replaced))
    ]
    marked = [mark for mark in marked if all(map(vocabulary.reads, mark.text))]
    pieces = rewrite.backward(np.array(offsets, np.intp))
    quotation = plan.quotation and replace(
        plan.quotation, text=_shown(plan.quotation.text, vocabulary)
    )
    size, layout = len(tokens), lay_out(tokens, pieces, vocabulary, marked, quotation)
    if len(layout.tokens) > model.max_positions:
        layout = lay_out(tokens, pieces, vocabulary)
    tokens, pieces, words = layout.tokens, layout.pieces, layout.words

    def at(span: Span) -> tuple[int, ...]:
        return tuple(np.flatnonzero(touching(pieces, span)).tolist())

    constraints = [
        Constraint(tuple(_phrases(term, term.targets, source, vocabulary)), at(term.span), penalty)
        for term, penalty in terms.items()
        if term.targets
    ]
    constraints += [
        Constraint(phrases, at(span))
        for span, phrases in plan.needs.items()
        if not any(span.overlaps(m.span) for m in masks)
    ]
    bans = [
        Ban(replace(phrase, open_start=False, open_end=False), penalty)
        for term, penalty in plan.terms.items()
        for phrase in _phrases(term, term.forbidden, source, vocabulary)
    ]
    if plan.strict:
        kept = (mask for mask in masks if mask.stand_in and mask.restored is not None)
        constraints += [Constraint((Phrase.exactly(m.stand_in),), at(m.span)) for m in kept]

    frame = vocabulary.frame
    letters = sum(constraint.letters for constraint in constraints)
    room = min(3 * (words.stop - words.start) + 16 + letters, model.max_positions - 1)
    job = Job(
        tokens,
        frame.start,
        frame.end,
        room,
        settings,
        frame.forced,
        prefix=plan.prefix,
        guide=plan.guide,
        constraints=tuple(constraints),
        bans=(*dict.fromkeys(bans), *plan.bans),
        words=words,
    )
    return Request(
        source,
        job,
        pieces,
        tuple(masks),
        shouted,
        Plan(
            hints=plan.hints,
            marked=plan.marked,
            calm=plan.calm,
            bulleted=plan.bulleted,
        ),
        size,
    )


def _shown(text: str, vocabulary: Vocabulary) -> str:
    return "".join(look_alike(c, vocabulary.reads) or c for c in text)


def _phrases(
    term: TermMatch, forms: tuple[str, ...], source: Source, vocabulary: Vocabulary
) -> Iterator[Phrase]:
    for form in forms:
        phrase = term_phrase(form, source.target_language, term.keep)
        words = (tuple(writable(word, vocabulary.writes)) for word in phrase.words)
        yield replace(phrase, words=tuple(words))
