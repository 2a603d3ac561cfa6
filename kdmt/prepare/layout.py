"""Marks in a model's input, the same in training and in translation.

before | <term> source words <as> target term <end> ... <new> uncovered words <old> ...
<known> entity that the match translates ... | <match> the match's translation | after
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kdmt.knowledge import TermMatch
from kdmt.memory import Adapted
from kdmt.model.prompts.prompter import Briefing, Pair
from kdmt.model.prompts.vocabulary import PromptVocabulary
from kdmt.model.vocabulary import Vocabulary
from kdmt.search.request import Echo
from kdmt.text.alignment import touching
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.spans import Span

QUOTED = 0.5  # score from which a model that can read a match is better off for it


@dataclass(frozen=True, slots=True)
class FuzzyMatch:
    """A fuzzy match, as a model is shown it. Spans point into the sentence."""

    source: str
    text: str
    new: tuple[Span, ...]  # what it does not cover
    known: tuple[Span, ...]  # the entities that it translates

    @classmethod
    def of(cls, match: Adapted, terms: Iterable[TermMatch]) -> "FuzzyMatch":
        spans = (term.span for term in terms if term.span.end)
        known = (span for span in spans if not any(map(span.overlaps, match.new)))
        return cls(match.source, match.shown, match.new, tuple(known))


def term_marks(terms: Iterable[TermMatch]) -> tuple[Edit, ...]:
    """The terms that are sure to apply, each with its translation as it is listed."""
    sure = (t for t in terms if t.likelihood == 1 and not (t.tentative or t.senses or t.keep))
    return tuple(
        Edit(term.span, term.targets[0]) for term in sure if term.targets and term.span.end
    )


@dataclass(frozen=True, slots=True)
class Layout:
    tokens: list[int]
    pieces: NDArray[np.intp]  # [tokens, 2] offsets into the sentence; empty where it has none
    words: slice  # the sentence's own part of the tokens
    echoes: tuple[Echo, ...] = ()


def lay_out(
    tokens: list[int],  # as `Vocabulary.encode` gives them
    pieces: NDArray[np.intp],
    vocabulary: Vocabulary,
    hints: Sequence[Edit] = (),
    fuzzy_match: FuzzyMatch | None = None,
) -> Layout:
    frame, marks = vocabulary.frame, vocabulary.marks
    end = len(tokens) - len(frame.after)
    if not (hints or fuzzy_match):
        return Layout(tokens, pieces, slice(len(frame.before), end))
    # What goes in before each token: first what closes, then what opens.
    closing: dict[int, list[tuple[int, Span]]] = defaultdict(list)
    opening: dict[int, list[tuple[int, Span]]] = defaultdict(list)

    def around(span: Span, mark: str, after: list[int], owner: Span) -> None:
        if len(inside := np.flatnonzero(touching(pieces, span))):
            opening[inside[0]].append((marks[mark], owner))
            closing[inside[-1] + 1][:0] = [(token, owner) for token in after]

    nowhere = Span(0, 0)
    for span in fuzzy_match.new if fuzzy_match else ():
        around(span, "new", [marks["old"]], nowhere)
    for span in fuzzy_match.known if fuzzy_match else ():
        around(span, "known", [], nowhere)
    for hint in hints:  # attention on a hint is attention on its term
        written = vocabulary.source.as_text(hint.text)[0]
        around(hint.span, "term", [marks["as"], *written, marks["end"]], hint.span)

    laid: list[tuple[int, Span]] = []
    for at in range(end + 1):
        laid += closing[at] + opening[at]
        laid += [(tokens[at], Span(*pieces[at]))] if at < end else []
    words = slice(len(frame.before), len(laid))
    rest = [marks["match"], *vocabulary.source.as_text(fuzzy_match.text)[0]] if fuzzy_match else []
    laid += [(token, nowhere) for token in (*rest, *frame.after)]
    offsets = np.array([(span.start, span.end) for _, span in laid], np.intp)
    return Layout([token for token, _ in laid], offsets, words)


def lay_out_prompt(
    rewrite: Rewrite,  # of the sentence, as the model is shown it
    vocabulary: PromptVocabulary,
    hints: Sequence[Edit] = (),
    fuzzy_match: FuzzyMatch | None = None,
    previous: str = "",
    style: str = "",
) -> Layout:
    """The same for a decoder-only model, whose prompt lists each term once."""
    places = defaultdict(list)
    for hint in hints:
        places[rewrite.moved(hint.span).of(rewrite.text), hint.text].append(hint.span)
    match = Pair(fuzzy_match.source, fuzzy_match.text) if fuzzy_match else None
    tokens, offsets, terms = vocabulary.prompt(
        rewrite.text, Briefing(list(places), match, previous, style)
    )
    words, pieces = vocabulary.words(offsets.tolist()), np.zeros_like(offsets)
    pieces[words] = rewrite.backward(offsets[words])
    echoes = (
        Echo(listed, np.flatnonzero(np.any([touching(pieces, span) for span in spans], 0)))
        for listed, spans in zip(terms, places.values(), strict=False)  # a template may list none
    )
    return Layout(tokens, pieces, words, tuple(echoes))
