"""What the model is shown of a sentence, and the constraints that search must meet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from kdmt.knowledge import TermMatch
from kdmt.model import Model
from kdmt.model.prompts.vocabulary import PromptVocabulary
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare.casing import is_all_caps, lowered
from kdmt.prepare.layout import FuzzyMatch, lay_out, lay_out_prompt
from kdmt.prepare.letters import look_alike, writable
from kdmt.prepare.placeholders import Placeholder, find_placeholders
from kdmt.search import Ban, Constraint, Datastore, LogitBias, SearchRequest, SearchSettings
from kdmt.text.alignment import touching
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span
from kdmt.verify import Source


@dataclass(frozen=True, slots=True)
class DecodeOptions:
    """One way to translate a sentence. The default is a free draft."""

    terms: Mapping[TermMatch, float] = field(default_factory=dict)  # enforced, by their penalty
    hints: tuple[Edit, ...] = ()  # target words, written into the source
    marked: tuple[Edit, ...] = ()  # or marked beside its own, for a model that has learnt that
    fuzzy_match: FuzzyMatch | None = None  # likewise
    opaque: Mapping[Span, str] = field(default_factory=dict)  # hidden, and put back as this text
    needs: Mapping[Span, tuple[Phrase, ...]] = field(default_factory=dict)
    bans: tuple[Ban, ...] = ()
    strict: bool = False  # every placeholder must be written
    wide: bool = False  # no pruning: a penalty falls due only after the alternatives to it
    lower_case: bool = False  # show the model capitalised words in lower case
    bulleted: bool = False  # show it as a list item, which shakes a model out of a rut
    prefix: tuple[int, ...] = ()  # the sound beginning of an earlier draft
    logit_bias: LogitBias | None = None  # and its other sound parts
    datastore: Datastore | None = None  # of a memory


@dataclass(frozen=True, slots=True)
class ModelInput:
    source: Source
    request: SearchRequest
    pieces: NDArray[np.intp]  # [source tokens, 2] offsets into the real source
    placeholders: tuple[Placeholder, ...]
    all_caps: bool
    framing: DecodeOptions
    size: int  # of the input in tokens, without its marks and quotation
    positions: int  # that the model has for the sentence, and for its translation


def prepare(
    source: Source, options: DecodeOptions, model: Model, settings: SearchSettings
) -> ModelInput:
    vocabulary, text = model.vocabulary, source.text
    reserved = {span: span.of(text) for span in vocabulary.reserved(text)}
    placeholders = find_placeholders(source, vocabulary, {**reserved, **options.opaque})
    terms = {term: cost for term, cost in options.terms.items() if term.span not in options.opaque}
    hints = [Edit(hint.span, _shown(hint.text, vocabulary)) for hint in options.hints]
    placeholders = [
        placeholder
        for placeholder in placeholders
        if not any(edit.span.overlaps(placeholder.span) for edit in hints)
    ]
    # A term's translation decides about the odd letters and marks inside it.
    for index, placeholder in enumerate(placeholders):
        for term in (t for t in source.terms if t.targets and t.span.contains(placeholder.span)):
            if placeholder.is_code and term.keep:  # the model could not write it anyway
                terms.pop(term, None)
            elif not (placeholder.is_code or placeholder.span in options.opaque) and (
                placeholder.shown or term in terms
            ):
                placeholders[index] = replace(placeholder, restored=None)
    all_caps = is_all_caps(source)
    lower_cased = lowered(source) if all_caps or options.lower_case else ()
    bullet = [Edit(Span(0, 0), "- ")] if options.bulleted and text[0].isalpha() else []
    rewrite = Rewrite(
        text,
        [*bullet, *hints, *(placeholder.edit(text) for placeholder in placeholders), *lower_cased],
    )
    replaced = [*(hint.span for hint in hints), *options.opaque]
    marked = [
        Edit(mark.span, _shown(mark.text, vocabulary))
        for mark in options.marked
        if not any(map(mark.span.overlaps, replaced))
    ]
    marked = [mark for mark in marked if all(map(vocabulary.reads, mark.text))]
    fuzzy_match = options.fuzzy_match and replace(
        options.fuzzy_match, text=_shown(options.fuzzy_match.text, vocabulary)
    )
    if isinstance(vocabulary, PromptVocabulary):
        previous = "" if options.bulleted else source.previous  # it may be what misled the model
        layout = lay_out_prompt(
            rewrite, vocabulary, marked, fuzzy_match, previous, source.style.in_words
        )
        size = layout.words.stop - layout.words.start
        if len(layout.tokens) + 3 * size > model.max_positions:
            layout = lay_out_prompt(rewrite, vocabulary)
        positions = model.max_positions - len(layout.tokens)  # the answer shares them
    else:
        tokens, offsets = vocabulary.encode(rewrite.text)
        pieces = rewrite.backward(np.array(offsets, np.intp))
        size, layout = len(tokens), lay_out(tokens, pieces, vocabulary, marked, fuzzy_match)
        if len(layout.tokens) > (positions := model.max_positions):
            layout = lay_out(tokens, pieces, vocabulary)
    tokens, pieces, words = layout.tokens, layout.pieces, layout.words

    def at(span: Span) -> tuple[int, ...]:
        return tuple(np.flatnonzero(touching(pieces, span)).tolist())

    constraints = [
        Constraint(tuple(_phrases(term, term.offers, source, vocabulary)), at(term.span), penalty)
        for term, penalty in terms.items()
        if term.targets
    ]
    constraints += [
        Constraint(phrases, at(span))
        for span, phrases in options.needs.items()
        if not any(span.overlaps(m.span) for m in placeholders)
    ]
    bans = [
        Ban(replace(phrase, open_start=False, open_end=False), penalty)
        for term, penalty in options.terms.items()
        for phrase in _phrases(term, term.forbidden, source, vocabulary)
    ]
    if options.strict:
        kept = (
            placeholder
            for placeholder in placeholders
            if placeholder.shown and placeholder.restored is not None
        )
        constraints += [Constraint((Phrase.exactly(m.shown),), at(m.span)) for m in kept]

    frame = vocabulary.frame
    letters = sum(constraint.letters for constraint in constraints)
    room = min(3 * (words.stop - words.start) + 16 + letters, positions - 1)
    request = SearchRequest(
        tokens,
        frame.start,
        frame.end,
        room,
        settings,
        frame.forced,
        prefix=options.prefix,
        logit_bias=options.logit_bias,
        datastore=options.datastore,
        constraints=tuple(constraints),
        bans=(*dict.fromkeys(bans), *options.bans),
        words=words,
        echoes=layout.echoes,
    )
    return ModelInput(
        source,
        request,
        pieces,
        tuple(placeholders),
        all_caps,
        DecodeOptions(
            hints=options.hints,
            marked=options.marked,
            opaque=options.opaque,
            lower_case=options.lower_case,
            bulleted=options.bulleted,
        ),
        size,
        positions,
    )


def _shown(text: str, vocabulary: Vocabulary) -> str:
    return "".join(look_alike(c, vocabulary.reads) or c for c in text)


def _phrases(
    term: TermMatch, forms: tuple[str, ...], source: Source, vocabulary: Vocabulary
) -> Iterator[Phrase]:
    for form in forms:
        phrase = term.phrase(form, source.target_language)
        words = (tuple(writable(word, vocabulary.writes)) for word in phrase.words)
        yield replace(phrase, words=tuple(words))
