"""Sentences in, sentences out: the part of a translator that needs the model."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from kdmt.languages import get_language
from kdmt.model import Model
from kdmt.prepare import Draft
from kdmt.repair.neighbours import NeighbourReader
from kdmt.results import Segment
from kdmt.runtime.interfaces import Done, SentenceRequest
from kdmt.runtime.local import run_locally
from kdmt.search import PieceIndex, Task
from kdmt.settings import Settings
from kdmt.text.alignment import touching
from kdmt.text.edits import Rewrite
from kdmt.text.spans import Link, Span
from kdmt.translator.sentence import reuse, translate_sentence
from kdmt.translator.typesetting import set_segment, set_text
from kdmt.verify import Source
from kdmt.verify.style import check_style
from kdmt.verify.triage import triaged


class Engine:
    def __init__(self, model: Model, target: str, settings: Settings) -> None:
        self.model, self.settings = model, settings
        self.pieces = PieceIndex(model.vocabulary.texts, get_language(target).stop_words)
        self._reader = NeighbourReader(model)

    def run(self, requests: Sequence[SentenceRequest]) -> Iterator[tuple[int, Done]]:
        """The `Runner` that uses this machine's cores."""
        return run_locally(self, requests)

    def task(self, request: SentenceRequest) -> Task[Done]:
        source, match = request.source, request.match
        settings = replace(self.settings, n_best=request.n_best or self.settings.n_best)
        if match and match.exact:
            text, verdict, draft = yield from reuse(
                source, self.model, settings, match, request.align
            )
            findings = (*verdict.findings, *check_style(source, text, verdict))
            confidence, others, rewrite = None, list[Draft](), Rewrite(text, ())
            links = _links(source, draft) if draft and request.align else []
            repaired = text != match.target
        else:
            datastore = partial(self._reader.datastore, source, request.neighbours)
            best, *others = yield from translate_sentence(
                source, self.model, settings, match, datastore
            )
            text, verdict, findings, repaired = (
                best.text,
                best.verdict,
                best.findings,
                best.repaired,
            )
            rewrite = set_text(source, text, verdict)
            confidence, links = (
                math.exp(best.score),
                _links(source, best) if request.align else [],
            )
        # Only terms, numbers and protected spans are certain; attention stays below their 1.0.
        guesses = (replace(link, weight=min(link.weight, 0.99)) for link in links)
        segment = Segment(
            Span(0, len(source.text)),
            Span(0, len(text)),
            confidence,
            triaged(findings, source.text, text),
            verdict.terms,
            (*verdict.anchors, *guesses) if request.align else (),
            tuple(set_text(source, other.text, other.verdict).text for other in others),
            match,
            verdict.passed_over,
            repaired=repaired,
        )
        return rewrite.text, set_segment(segment, rewrite)


def _links(source: Source, draft: Draft) -> list[Link]:
    """A command's pronoun translates no word, and attends to the next. It belongs to its verb."""
    alignment, weights = draft.alignment, draft.alignment.weights.copy()
    for found in source.target_language.command_subject.finditer(draft.text):
        verb, pronoun = (touching(alignment.target, Span(*found.span(n))) for n in (1, 2))
        if verb.any() and not source.language.syntax.addressee(source.text).words.get("subject"):
            weights[pronoun] = weights[verb.argmax()]
    return replace(alignment, weights=weights).links()
