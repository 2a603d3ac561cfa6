"""From the user's files to training, development and general pairs."""

import logging
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kdmt.corpus import iter_pairs
from kdmt.errors import KdmtError
from kdmt.training.config import TrainConfig
from kdmt.training.data.cleaning import Pair, clean, hold_out, without_overlap
from kdmt.training.data.files import files_for, untranslated

Texts = list[tuple[str, str]]
# Translates source texts into a language, and counts those that it leaves out.
Distil = Callable[[list[str], str, Counter[str]], Texts]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Dataset:
    train: list[Pair]
    dev: list[Pair]
    general: list[Pair]
    dropped: Counter[str]
    replay: list[Pair] = field(default_factory=list)


def load_dataset(config: TrainConfig, distil: Distil | None, most: int | None) -> Dataset:
    """`most` is the number of pairs beyond which the time would not suffice."""
    data = Dataset([], [], [], Counter())
    for target in config.targets:
        paths = files_for(config.data, target, config)
        alone = untranslated(paths, target, config) if distil else {}
        texts = _read([path for path in paths if path not in alone], target, config, most)
        sources = [source for source, reference in texts if not reference] if distil else []
        sources += [text for own in alone.values() for text in own][:most]
        pairs = clean((t for t in texts if t[1] or not distil), config.source, target, data.dropped)
        # References are better for validation, if there are enough of them.
        if distil and len(pairs) < max(len(sources) // 10, 20):
            distilled = distil([*sources, *(pair.source for pair in pairs)], target, data.dropped)
            pairs = [*pairs, *_linked(distilled, config.source, target)]
            train, dev = _split(pairs, config, paths, data.dropped)
        else:
            train, dev = _split(pairs, config, paths, data.dropped)
            if distil:
                distilled = distil(
                    [*sources, *(pair.source for pair in train)], target, data.dropped
                )
                train += without_overlap(_linked(distilled, config.source, target), dev)
        data.train.extend(train)
        data.dev.extend(dev)
        if general := _read(files_for(config.general, target, config), target, config, most):
            others = clean(general, config.source, target, data.dropped)
            data.general.extend(Pair(p.source, p.target, target, True, p.links) for p in others)
    # Languages share their sources, and one's development sentence must not train another.
    for pairs in (data.train, data.general):
        kept = without_overlap(pairs, data.dev)
        data.dropped["also held out"] += len(pairs) - len(kept)
        pairs[:] = kept
    return data


def _linked(texts: Texts, source: str, target: str) -> list[Pair]:
    """A teacher's pairs have been verified, and are cleaned only to align their words."""
    linked = {pair.source: pair for pair in clean(texts, source, target, Counter())}
    return [linked.get(one) or Pair(one, other, target) for one, other in texts]


def _split(
    pairs: list[Pair], config: TrainConfig, paths: Sequence[Path], dropped: Counter[str]
) -> tuple[list[Pair], list[Pair]]:
    try:
        train, dev = hold_out(pairs, config.schedule.dev_size, config.schedule.max_minutes)
    except KdmtError as error:
        raise KdmtError(f"{paths[0]}: {error}{describe(dropped, '; dropped: ')}") from None
    dropped["also held out"] += len(pairs) - len(train) - len(dev)
    return train, dev


def describe(dropped: Counter[str], lead: str) -> str:
    reasons = [f"{count:,} {reason}" for reason, count in (+dropped).most_common()]
    return lead + ", ".join(reasons) if reasons else ""


def _read(paths: Sequence[Path], target: str, config: TrainConfig, most: int | None) -> Texts:
    texts = list(iter_pairs(paths, config.source, target, config.encoding)) if paths else []
    if most and len(texts) > most:
        log.info("The time allows a sample of %s of the %s pairs.", f"{most:,}", f"{len(texts):,}")
        return random.Random(0).sample(texts, most)
    return texts
