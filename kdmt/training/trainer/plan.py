"""How much to train on what: the examples, their order, and the number of steps."""

import logging
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary
from kdmt.memory import Memory
from kdmt.model.tuning import GENERAL
from kdmt.training.augmentation import Example, Examples, Knowledge
from kdmt.training.config import TrainConfig
from kdmt.training.data.batches import batches, epoch_tokens
from kdmt.training.data.cleaning import Pair
from kdmt.training.data.dataset import Data, describe
from kdmt.training.network.trainable import Student

_SMALL = 250_000  # target tokens, up to which a corpus gets all its style's epochs
_FEWEST_STEPS = 40  # in a run; a tiny corpus gets smaller batches

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Course:
    batches: Iterator[list[Pair]]
    examples: Examples
    dev: Sequence[Example]
    steps: int
    batch_tokens: int  # of all processes
    seed: int
    blend: bool


def plan_course(
    job: TrainConfig,
    data: Data,
    student: Student,
    glossaries: Mapping[str, Glossary],
    processes: int,
) -> Course:
    schedule, known = job.schedule, {}
    for target, vocabulary in student.vocabularies.items():
        pairs = ((pair.source, pair.target) for pair in data.train if pair.language == target)
        fuzzy = student.recipe.fuzzy
        known[target] = Knowledge(
            student.tuning.applied(vocabulary, None),
            student.tuning.applied(vocabulary, GENERAL),
            glossaries[target],
            Memory.from_pairs(pairs, source=job.source, target=target) if fuzzy else None,
        )
    examples = Examples(known, student.recipe, student.max_positions)
    train, general, dev = (
        [(pair, size) for pair in pairs if (size := examples.size(pair))]
        for pairs in (data.train, data.general, data.dev)
    )
    data.dropped["too long"] += len(data.train) + len(data.general) - len(train) - len(general)
    if not (train and dev):
        raise KdmtError(
            f"{job.data[0]}: too few pairs are left{describe(data.dropped, '; dropped: ')}"
        )
    mixed = f" and {len(general):,} general ones" * bool(general)
    dropped = describe(data.dropped, " Dropped: ") + "." * any(data.dropped.values())
    log.info("%s", f"Training on {len(train):,} pairs{mixed}; {len(data.dev):,} held out.{dropped}")

    tokens = epoch_tokens(train, general)
    # The more text, the fewer passes it needs.
    epochs = schedule.epochs or max(student.style.epochs * min(_SMALL / tokens, 1) ** 0.5, 1)
    mean = tokens / (len(train) + min(len(general), len(train)))
    batch = min(schedule.batch_tokens * processes, max(epochs * tokens / _FEWEST_STEPS, 4 * mean))
    steps = math.ceil(epochs * tokens / (batch + mean / 2))
    if schedule.max_steps:
        steps = min(steps, schedule.max_steps) if schedule.epochs else schedule.max_steps
    order = batches(train, general, int(batch), schedule.seed)
    bare = [examples.make(pair) for pair, _ in dev]
    blend = schedule.blend and bool(job.base)
    return Course(order, examples, bare, steps, int(batch), schedule.seed, blend)
