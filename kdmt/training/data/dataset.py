"""From the user's files to training, development and general pairs."""

import logging
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kdmt.corpus import iter_pairs
from kdmt.errors import KdmtError
from kdmt.training.config import TrainConfig
from kdmt.training.data.cleaning import Pair, apart_from, clean, hold_out
from kdmt.training.data.files import files_for, untranslated

Texts = list[tuple[str, str]]
# Translates source texts into a language, and counts those that it leaves out.
Teach = Callable[[list[str], str, Counter[str]], Texts]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Data:
    train: list[Pair]
    dev: list[Pair]
    general: list[Pair]
    dropped: Counter[str]


def gather(job: TrainConfig, teach: Teach | None, most: int | None) -> Data:
    """`most` is the number of pairs beyond which the time would not suffice."""
    data = Data([], [], [], Counter())
    for target in job.targets:
        paths = files_for(job.data, target, job)
        alone = untranslated(paths, target, job) if teach else {}
        texts = _read([path for path in paths if path not in alone], target, job, most)
        sources = [source for source, reference in texts if not reference] if teach else []
        sources += [text for own in alone.values() for text in own][:most]
        pairs = clean((t for t in texts if t[1] or not teach), job.source, target, data.dropped)
        # References are the better judge, if there are enough of them.
        if teach and len(pairs) < max(len(sources) // 10, 20):
            taught = teach([*sources, *(pair.source for pair in pairs)], target, data.dropped)
            pairs = [*pairs, *_linked(taught, job.source, target)]
            train, dev = _split(pairs, job, paths, data.dropped)
        else:
            train, dev = _split(pairs, job, paths, data.dropped)
            if teach:
                taught = teach([*sources, *(pair.source for pair in train)], target, data.dropped)
                train += apart_from(_linked(taught, job.source, target), dev)
        data.train.extend(train)
        data.dev.extend(dev)
        if general := _read(files_for(job.general, target, job), target, job, most):
            others = clean(general, job.source, target, data.dropped)
            data.general.extend(Pair(p.source, p.target, target, True, p.links) for p in others)
    # Languages share their sources, and one's development sentence must not be another's lesson.
    for pairs in (data.train, data.general):
        kept = apart_from(pairs, data.dev)
        data.dropped["also held out"] += len(pairs) - len(kept)
        pairs[:] = kept
    return data


def _linked(texts: Texts, source: str, target: str) -> list[Pair]:
    """A teacher's pairs have been verified, and are cleaned only to align their words."""
    linked = {pair.source: pair for pair in clean(texts, source, target, Counter())}
    return [linked.get(one) or Pair(one, other, target) for one, other in texts]


def _split(
    pairs: list[Pair], job: TrainConfig, paths: Sequence[Path], dropped: Counter[str]
) -> tuple[list[Pair], list[Pair]]:
    try:
        train, dev = hold_out(pairs, job.schedule.dev_size, job.schedule.max_minutes)
    except KdmtError as error:
        raise KdmtError(f"{paths[0]}: {error}{describe(dropped, '; dropped: ')}") from None
    dropped["also held out"] += len(pairs) - len(train) - len(dev)
    return train, dev


def describe(dropped: Counter[str], lead: str) -> str:
    reasons = [f"{count:,} {reason}" for reason, count in (+dropped).most_common()]
    return lead + ", ".join(reasons) if reasons else ""


def _read(paths: Sequence[Path], target: str, job: TrainConfig, most: int | None) -> Texts:
    texts = list(iter_pairs(paths, job.source, target, job.encoding)) if paths else []
    if most and len(texts) > most:
        log.info("The time allows a sample of %s of the %s pairs.", f"{most:,}", f"{len(texts):,}")
        return random.Random(0).sample(texts, most)
    return texts
