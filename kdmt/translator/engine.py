"""Sentences in, sentences out: the part of a translator that needs the model."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from kdmt.languages import get_language
from kdmt.model import Model
from kdmt.repair.neighbours import NeighbourReader
from kdmt.results import Segment
from kdmt.runtime.interfaces import Done, SentenceRequest
from kdmt.runtime.local import run_locally
from kdmt.search import PieceIndex, Task
from kdmt.settings import Settings
from kdmt.text.spans import Span
from kdmt.translator.sentence import reuse, translate_sentence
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
            findings, confidence, others = verdict.findings, None, []
            links = draft.alignment.links() if draft and request.align else []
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
            confidence, links = (
                math.exp(best.score),
                best.alignment.links() if request.align else [],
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
            tuple(other.text for other in others),
            match,
            verdict.passed_over,
            repaired=repaired,
        )
        return text, segment
