"""The order of training. It follows from the seed alone, so that a run can resume anywhere."""

import random
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice

from kdmt.training.data.cleaning import Pair

Sized = tuple[Pair, int]  # with its target tokens


def batches(
    pairs: Sequence[Sized], general: Sequence[Sized], mixed_in: int, tokens: int, seed: int
) -> Iterator[list[Pair]]:
    """Without end, with `mixed_in` general pairs an epoch. Nothing is padded, so a batch need not
    be of like lengths."""
    batch: list[Pair] = []
    size = 0
    for pair, length in _shuffled(pairs, general, mixed_in, seed):
        batch.append(pair)
        if (size := size + length) >= tokens:
            yield batch
            batch, size = [], 0


def epoch_size(pairs: Sequence[Sized], general: Sequence[Sized], mixed_in: int) -> tuple[int, int]:
    """The pairs in one epoch of `batches`, and their target tokens on average."""
    general_tokens = mixed_in * sum(size for _, size in general) // max(len(general), 1)
    return len(pairs) + mixed_in, sum(size for _, size in pairs) + general_tokens


def general_per_epoch(pairs: Sequence[Sized], general: Sequence[Sized], replay: float = 0) -> int:
    """Of the user's, as many as the domain's, but none more than twice. Of replayed ones, a share
    of the domain's tokens."""
    if not (replay and general):
        return min(len(pairs), 2 * len(general))
    own, other = (sum(size for _, size in part) for part in (pairs, general))
    return round(replay * own / other * len(general))


def _shuffled(
    pairs: Sequence[Sized], general: Sequence[Sized], mixed_in: int, seed: int
) -> Iterator[Sized]:
    others = cycle(random.Random(seed).sample(general, len(general)))
    for epoch in count():
        mixed = [*pairs, *islice(others, mixed_in)]
        random.Random(f"{seed} {epoch}").shuffle(mixed)
        yield from mixed
