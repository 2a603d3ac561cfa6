"""How much to train on what: the examples, their order, and the number of steps."""

import logging
import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary
from kdmt.memory import Memory
from kdmt.model.tuning import GENERAL
from kdmt.training.augmentation import Example, ExampleBuilder, LanguageResources
from kdmt.training.config import TrainConfig
from kdmt.training.data.batches import batches, epoch_size, general_per_epoch
from kdmt.training.data.cleaning import Pair
from kdmt.training.data.dataset import Dataset, describe
from kdmt.training.network.trainable import TrainableModel
from kdmt.training.network.vocabulary import NewRows
from kdmt.training.regularisation import Regularisation

_SMALL = 250_000  # target tokens, up to which a corpus gets all its default epochs
_OWN, _GENERAL = 150, 250  # pairs that whitening is measured on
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
    regularisation: Regularisation
    new_rows: NewRows


def example_builder(
    config: TrainConfig,
    data: Dataset,
    trainable: TrainableModel,
    glossaries: Mapping[str, Glossary],
) -> ExampleBuilder:
    resources, fuzzy = {}, trainable.recipe.fuzzy
    for target, vocabulary in trainable.vocabularies.items():
        own = [pair for pair in data.train if pair.language == target]
        pairs = ((pair.source, pair.target) for pair in own)
        resources[target] = LanguageResources(
            trainable.tuning.applied(vocabulary, None),
            trainable.tuning.applied(vocabulary, GENERAL),
            glossaries[target],
            Memory.from_pairs(pairs, source=config.source, target=target) if fuzzy else None,
            own,
        )
    return ExampleBuilder(resources, trainable.recipe, trainable.max_positions)


def whitening_sample(data: Dataset, builder: ExampleBuilder) -> list[Example]:
    """The domain's text, and the general text that is not to be forgotten."""
    rng = random.Random(0)
    parts = ((data.train, _OWN), (data.general or data.replay, _GENERAL))
    pairs = [pair for part, most in parts for pair in rng.sample(part, min(most, len(part)))]
    return [builder.make(pair, rng) for pair in pairs if builder.size(pair)]


def plan_training(
    config: TrainConfig,
    data: Dataset,
    trainable: TrainableModel,
    builder: ExampleBuilder,
    processes: int,
    soften: Callable[[Sequence[Example]], list[Example]],
) -> TrainingPlan:
    schedule = config.schedule
    train, general, dev, replay = (
        [(pair, size) for pair in pairs if (size := builder.size(pair))]
        for pairs in (data.train, data.general, data.dev, data.replay)
    )
    data.dropped["too long"] += len(data.train) + len(data.general) - len(train) - len(general)
    if not (train and dev):
        raise KdmtError(
            f"{config.data[0]}: too few pairs are left{describe(data.dropped, '; dropped: ')}"
        )
    mixed = f" and {len(general):,} general ones" * bool(general)
    mixed += f", replaying {len(replay):,} general sentences" * bool(replay)
    dropped = describe(data.dropped, " Dropped: ") + "." * any(data.dropped.values())
    log.info("%s", f"Training on {len(train):,} pairs{mixed}; {len(data.dev):,} held out.{dropped}")

    builder.replayed = dict(
        zip((pair for pair, _ in replay), soften([builder.bare(p) for p, _ in replay]), strict=True)
    )
    general = general or replay
    mixed_in = general_per_epoch(train, general, trainable.recipe.replay * bool(replay))
    count, tokens = epoch_size(train, general, mixed_in)
    # The more text, the fewer passes it needs.
    usual = trainable.hyperparameters.epochs
    epochs = schedule.epochs or max(usual * min(_SMALL / tokens, 1) ** 0.5, 1)
    mean = tokens / count
    batch = min(schedule.batch_tokens * processes, max(epochs * tokens / _FEWEST_STEPS, 4 * mean))
    steps = math.ceil(epochs * tokens / (batch + mean / 2))
    if schedule.max_steps:
        steps = min(steps, schedule.max_steps) if schedule.epochs else schedule.max_steps
    order = batches(train, general, mixed_in, int(batch), schedule.seed)
    dev_examples = [builder.as_translated(pair) for pair, _ in dev]
    return TrainingPlan(
        order,
        builder,
        dev_examples,
        steps,
        int(batch),
        schedule.seed,
        schedule.blend and bool(config.base),
        Regularisation.of(config, tokens / (batch + mean / 2)),
        trainable.new_rows,
    )
