"""How much to train on what: the examples, their order, and the number of steps."""

import logging
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary
from kdmt.memory import Memory
from kdmt.model.tuning import GENERAL
from kdmt.training.augmentation import Example, ExampleBuilder, LanguageResources
from kdmt.training.config import TrainConfig
from kdmt.training.data.batches import batches, epoch_size
from kdmt.training.data.cleaning import Pair
from kdmt.training.data.dataset import Dataset, describe
from kdmt.training.network.trainable import TrainableModel

_SMALL = 250_000  # target tokens, up to which a corpus gets all its default epochs
_FEWEST_STEPS = 40  # in a run; a tiny corpus gets smaller batches

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TrainingPlan:
    batches: Iterator[list[Pair]]
    builder: ExampleBuilder
    dev: Sequence[Example]
    steps: int
    batch_tokens: int  # of all processes
    seed: int
    interpolate: bool  # whether the run ends with weight interpolation


def plan_training(
    config: TrainConfig,
    data: Dataset,
    trainable: TrainableModel,
    glossaries: Mapping[str, Glossary],
    processes: int,
) -> TrainingPlan:
    schedule, resources = config.schedule, {}
    for target, vocabulary in trainable.vocabularies.items():
        pairs = ((pair.source, pair.target) for pair in data.train if pair.language == target)
        fuzzy = trainable.recipe.fuzzy
        resources[target] = LanguageResources(
            trainable.tuning.applied(vocabulary, None),
            trainable.tuning.applied(vocabulary, GENERAL),
            glossaries[target],
            Memory.from_pairs(pairs, source=config.source, target=target) if fuzzy else None,
        )
    builder = ExampleBuilder(resources, trainable.recipe, trainable.max_positions)
    train, general, dev = (
        [(pair, size) for pair in pairs if (size := builder.size(pair))]
        for pairs in (data.train, data.general, data.dev)
    )
    data.dropped["too long"] += len(data.train) + len(data.general) - len(train) - len(general)
    if not (train and dev):
        raise KdmtError(
            f"{config.data[0]}: too few pairs are left{describe(data.dropped, '; dropped: ')}"
        )
    mixed = f" and {len(general):,} general ones" * bool(general)
    dropped = describe(data.dropped, " Dropped: ") + "." * any(data.dropped.values())
    log.info("%s", f"Training on {len(train):,} pairs{mixed}; {len(data.dev):,} held out.{dropped}")

    count, tokens = epoch_size(train, general)
    # The more text, the fewer passes it needs.
    usual = trainable.hyperparameters.epochs
    epochs = schedule.epochs or max(usual * min(_SMALL / tokens, 1) ** 0.5, 1)
    mean = tokens / count
    batch = min(schedule.batch_tokens * processes, max(epochs * tokens / _FEWEST_STEPS, 4 * mean))
    steps = math.ceil(epochs * tokens / (batch + mean / 2))
    if schedule.max_steps:
        steps = min(steps, schedule.max_steps) if schedule.epochs else schedule.max_steps
    order = batches(train, general, int(batch), schedule.seed)
    dev_examples = [builder.make(pair) for pair, _ in dev]
    interpolate = schedule.blend and bool(config.base)
    return TrainingPlan(order, builder, dev_examples, steps, int(batch), schedule.seed, interpolate)
