"""Sentences in, sentences out: the part of a translator that needs the model.

Orders and results can be pickled, so a `Runner` may send them to other processes or machines.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from kdmt.languages import get_language
from kdmt.memory import Match
from kdmt.model import Model
from kdmt.repair.memory_guidance import reused
from kdmt.search import PieceIndex, Task
from kdmt.settings import Settings
from kdmt.text.spans import Span
from kdmt.translator.results import Segment
from kdmt.translator.sentence import translate_sentence
from kdmt.translator.workers import run_tasks
from kdmt.verify import Source


@dataclass(frozen=True, slots=True)
class SentenceRequest:
    source: Source
    align: bool = False  # whether the segment's links are wanted
    match: Match | None = None


Done = tuple[str, Segment]
# Gives each order's index and result, in the order in which they finish.
Runner = Callable[[Sequence[SentenceRequest]], Iterator[tuple[int, Done]]]


class Engine:
    def __init__(self, model: Model, target: str, settings: Settings) -> None:
        self.model, self.settings = model, settings
        self.pieces = PieceIndex(model.vocabulary.texts, get_language(target).stop_words)

    def run(self, orders: Sequence[SentenceRequest]) -> Iterator[tuple[int, Done]]:
        """The `Runner` that uses this machine's cores."""
        return run_tasks(list(map(self.task, orders)), self.model, self.pieces, self.settings)

    def task(self, order: SentenceRequest) -> Task[Done]:
        source, match = order.source, order.match
        if match and match.exact:
            verdict, links = yield from reused(source, match, self.model, order.align)
            text, findings, confidence, others = match.target, verdict.findings, None, []
        else:
            best, *others = yield from translate_sentence(source, self.model, self.settings, match)
            text, verdict, findings = best.text, best.verdict, best.findings
            confidence, links = math.exp(best.score), best.alignment.links() if order.align else []
        # Only terms, numbers and protected spans are certain; attention stays below their 1.0.
        guesses = (replace(link, weight=min(link.weight, 0.99)) for link in links)
        segment = Segment(
            Span(0, len(source.text)),
            Span(0, len(text)),
            confidence,
            findings,
            verdict.terms,
            (*verdict.anchors, *guesses) if order.align else (),
            tuple(other.text for other in others),
            match,
        )
        return text, segment
