"""From the user's files to training, development and general pairs."""

import logging
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kdmt.corpus import holds_pairs, iter_pairs
from kdmt.errors import KdmtError
from kdmt.text.languages import base_language, find_language
from kdmt.training.cleaning import Pair, apart_from, clean, hold_out
from kdmt.training.job import Job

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


def gather(job: Job, teach: Teach | None, most: int | None) -> Data:
    """`most` is the number of pairs beyond which the time would not suffice."""
    data = Data([], [], [], Counter())
    for target in job.targets:
        paths = _files_for(job.data, target, job)
        alone = [path for path in paths if teach and _is_alone(path, paths, job.source)]
        texts = _read([path for path in paths if path not in alone], target, job, most)
        sources = [source for source, reference in texts if not reference] if teach else []
        sources += [text for path in alone for text in _source_texts(path, job, target)][:most]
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
        if general := _read(_files_for(job.general, target, job), target, job, most):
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
    pairs: list[Pair], job: Job, paths: Sequence[Path], dropped: Counter[str]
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


def _read(paths: Sequence[Path], target: str, job: Job, most: int | None) -> Texts:
    texts = list(iter_pairs(paths, job.source, target, job.encoding)) if paths else []
    if most and len(texts) > most:
        log.info("The time allows a sample of %s of the %s pairs.", f"{most:,}", f"{len(texts):,}")
        return random.Random(0).sample(texts, most)
    return texts


def _files_for(paths: Sequence[Path], target: str, job: Job) -> list[Path]:
    """With several target languages, each file serves those that it holds."""
    if len(job.targets) == 1 or not paths:
        return list(paths)
    chosen = [path for path in paths if holds_pairs(path) and _holds(path, target, job)]
    texts = [path for path in paths if not holds_pairs(path)]
    for path in (path for path in texts if _language_of(path) == base_language(target)):
        beside = (p for p in texts if (p.parent, _stem(p)) == (path.parent, _stem(path)))
        chosen += [*{p for p in beside if _language_of(p) == base_language(job.source)}, path]
    if not chosen and job.teacher:
        chosen = [path for path in texts if _is_alone(path, texts, job.source)]
    if not chosen and paths is job.data:
        raise KdmtError(f"no file of --data has pairs from {job.source} to {target}")
    return chosen


def _holds(path: Path, target: str, job: Job) -> bool:
    """A file's fault is raised only if it serves no target language."""
    faults = {}
    for language in job.targets:
        try:
            next(iter_pairs([path], job.source, language, job.encoding))
        except KdmtError as error:
            faults[language] = error
    if len(faults) == len(job.targets):
        raise faults[target]
    return target not in faults


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".txt")).stem


def _language_of(path: Path) -> str | None:
    tag = find_language(Path(path.name.removesuffix(".txt")).suffix[1:])
    return tag and base_language(tag)


def _is_alone(path: Path, paths: Sequence[Path], source: str) -> bool:
    """Whether a file is source text with no translation, in it or beside it."""
    if holds_pairs(path):
        return False
    twins = [p for p in paths if (p.parent, _stem(p)) == (path.parent, _stem(path))]
    return {_language_of(twin) for twin in twins} <= {None, base_language(source)}


def _source_texts(path: Path, job: Job, target: str) -> Iterator[str]:
    """The lines of a corpus file, or the sentences of any document that kdmt translates."""
    from kdmt.corpus.parallel import read_lines
    from kdmt.documents import open_document
    from kdmt.text.sentences import split_sentences

    if _language_of(path) == base_language(job.source):
        yield from read_lines(path, job.encoding)
        return
    for unit in open_document(path, job.source, target, job.encoding).units:
        text = unit.text.replace("\ufffc", "")
        yield from (span.of(text) for span in split_sentences(text, job.source))
