"""Sentences in, sentences out: the part of a translator that needs the model.

Orders and results can be pickled, so a `Runner` may send them to other processes or machines.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from kdmt.model import Model
from kdmt.search import PieceIndex, Task
from kdmt.text.spans import Span
from kdmt.text.words import function_words
from kdmt.translator.repair import SentenceTranslator
from kdmt.translator.results import Segment
from kdmt.translator.settings import Settings
from kdmt.translator.workers import run_tasks
from kdmt.verify import Source


@dataclass(frozen=True, slots=True)
class Order:
    source: Source
    align: bool = False  # whether the segment's links are wanted


Done = tuple[str, Segment]
# Gives each order's index and result, in the order in which they finish.
Runner = Callable[[Sequence[Order]], Iterator[tuple[int, Done]]]


class Engine:
    def __init__(self, model: Model, target: str, settings: Settings) -> None:
        self.model, self.settings = model, settings
        self.pieces = PieceIndex(model.vocabulary.texts, function_words(target))

    def run(self, orders: Sequence[Order]) -> Iterator[tuple[int, Done]]:
        """The `Runner` that uses this machine's cores."""
        return run_tasks(list(map(self.task, orders)), self.model, self.pieces, self.settings)

    def task(self, order: Order) -> Task[Done]:
        source, align = order.source, order.align
        best, *others = yield from SentenceTranslator(source, self.model, self.settings).run()
        # Only terms, numbers and protected spans are certain; attention stays below their 1.0.
        guesses = (
            (replace(link, weight=min(link.weight, 0.99)) for link in best.alignment.links())
            if align
            else ()
        )
        segment = Segment(
            Span(0, len(source.text)),
            Span(0, len(best.text)),
            math.exp(best.score),
            best.findings,
            best.verdict.terms,
            (*best.verdict.anchors, *guesses) if align else (),
            tuple(other.text for other in others),
        )
        return best.text, segment
