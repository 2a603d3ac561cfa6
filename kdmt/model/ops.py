"""What the Transformer asks of a set of operations. Rows are ragged: nothing is padded."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from kdmt.decoding import Allowed, Step

Ints = NDArray[np.int32]
Rows = Any  # [rows, width], in the array type of the operations that made it


@dataclass(frozen=True, slots=True)
class AttentionIndex:
    """Which cache slots each query attends to. The queries of a sentence are neighbours."""

    slots: Ints  # [sentences if shared else rows, longest] by position, padded with slot 0
    shared: bool
    lengths: Ints  # [sentences]
    starts: Ints  # [sentences + 1] first query row of each
    positions: Ints  # [rows] of each query
    causal: bool = False  # whether a query ignores the shared slots after its own position

    @classmethod
    def for_sentences(cls, lengths: Ints, slots: Ints) -> "AttentionIndex":
        """Whole sentences that attend to themselves, with their tokens in `slots`."""
        present = np.arange(lengths.max()) < lengths[:, None]  # [sentences, longest]
        table = np.zeros(present.shape, np.int32)
        table[present] = slots
        starts = np.cumsum([0, *lengths], dtype=np.int32)
        return cls(table, True, lengths, starts, present.nonzero()[1].astype(np.int32))

    @classmethod
    def numbered(
        cls, sentences: Sequence[Sequence[int]], first_slot: int
    ) -> tuple["AttentionIndex", Ints]:
        """The same, with the tokens in consecutive slots, and those slots."""
        lengths = np.array([len(sentence) for sentence in sentences], np.int32)
        slots = np.arange(first_slot, first_slot + lengths.sum(), dtype=np.int32)
        return cls.for_sentences(lengths, slots), slots


class Ops(Protocol):
    """Weights are given by their names in `Weight`."""

    def embed(self, stack: str, tokens: Ints, positions: Ints) -> Rows: ...

    def norm(self, x: Rows, name: str) -> Rows: ...

    def linear(
        self,
        x: Rows,
        name: str,
        *,
        norm: str | None = None,
        activate: bool = False,
        add_to: Rows | None = None,
    ) -> Rows:
        """Normalise or activate `x`, then multiply. May overwrite `x` (activated) and `add_to`."""

    def cache(self, slots: int) -> Rows:
        """Room for the keys and values of `slots` tokens in one layer. Slot 0 is never used."""

    def write_kv(self, cache: Rows, slots: Ints, x: Rows) -> None:
        """Store the keys and values that end each row of `x`."""

    def rotate(self, qkv: Rows, block: str, positions: Ints) -> None:
        """Give queries and keys their rotary positions, in place."""

    def plan(self, index: AttentionIndex, stack: str | None) -> Any:
        """What `attend` needs in every layer, with the stack's distance bias if it has one."""

    def head_weights(self, weights: NDArray[np.float32]) -> Any:
        """One layer's [views, heads], as `attend` wants them."""

    def attend(self, x: Rows, cache: Rows, plan: Any, watch: tuple[Any, Rows] | None) -> Rows:
        """Attend with the queries that begin each row.

        `watch` is head weights, and [views, rows, longest] to which the weighted sums of the heads'
        squared attention are added.
        """

    def zeros(self, *shape: int) -> Rows: ...

    def numpy(self, x: Rows) -> NDArray[np.float32]: ...

    def rank(self, logits: Rows, attention: Rows, count: int, allowed: Allowed, full: bool) -> Step:
        """May overwrite `logits`."""
