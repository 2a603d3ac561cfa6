"""What search is asked, and what it answers."""

import math
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kdmt.profile import Profile
from kdmt.search.datastore import Datastore
from kdmt.text.phrases import Phrase
from kdmt.text.utf8 import to_bytes

# After these one or two tokens, what is added to the log-odds of the next.
LogitBias = Mapping[tuple[int, ...], Mapping[int, float]]


@dataclass(frozen=True, slots=True)
class Constraint:
    """One occurrence of any of `phrases`. No two constraints are met by the same characters."""

    phrases: tuple[Phrase, ...]
    source: tuple[int, ...] = ()  # it is forced only while attention is on these source tokens
    penalty: float = math.inf  # log-probability that an output pays for lacking it

    @property
    def letters(self) -> int:
        """The most tokens that it can take."""
        return (
            max(
                sum(max(len(to_bytes(one)) for one in word) + 1 for word in p.words)
                for p in self.phrases
            )
            + 1
        )


@dataclass(frozen=True, slots=True)
class Ban:
    """Text that must not appear, except as part of a constraint's own words."""

    phrase: Phrase
    penalty: float = math.inf  # paid for each occurrence


class Echo(NamedTuple):
    """A term's translation in a prompt. Attention on it is attention on the term."""

    listed: NDArray[np.intp]  # source tokens
    words: NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class SearchSettings:
    beam: int = 4
    n_best: int = 1  # search goes on until this many outputs are settled
    full_grid: bool = False  # `beam` hypotheses in each bank, instead of in all banks together
    length_penalty: float = 1.0
    early_stopping: bool = False  # stop at `beam` outputs even if a better one is under way
    margin: float = math.inf  # drop hypotheses this far below the best of their bank
    merge: int = 0  # of hypotheses that end in this many equal tokens, keep only the best
    profile: Profile = field(default_factory=Profile)


@dataclass(frozen=True, slots=True)
class SearchRequest:
    source: Sequence[int]
    start: int
    end: int
    max_length: int  # of an output, with its end token
    settings: SearchSettings = SearchSettings()  # frozen
    forced: Sequence[int] = ()  # first tokens, which cost nothing: a language label
    prefix: Sequence[int] = ()  # the tokens after those; ending in `end`, they are only scored
    constraints: tuple[Constraint, ...] = ()
    bans: tuple[Ban, ...] = ()
    logit_bias: LogitBias | None = None
    datastore: Datastore | None = None
    words: slice | None = None  # the source tokens that are text, not framing
    echoes: tuple[Echo, ...] = ()

    def shares(self, attention: NDArray[np.float32]) -> NDArray[np.float32]:
        """Attention [rows, source] as shares of the words. Heads rest on framing tokens."""
        words = self.words or slice(None)
        shares = np.zeros_like(attention)
        shares[:, words] = attention[:, words]
        for listed, own in self.echoes:
            shares[:, own] += _normalised(shares[:, own]) * attention[:, listed].sum(1)[:, None]
        shares[:, words] = _normalised(shares[:, words])
        return shares


def _normalised(attention: NDArray[np.float32]) -> NDArray[np.float32]:
    return attention / (attention.sum(1, keepdims=True) + 1e-20)


@dataclass(frozen=True, slots=True)
class Output:
    tokens: tuple[int, ...]  # with the forced ones and the end token
    log_probs: tuple[float, ...]
    attention: NDArray[np.float32]  # [tokens, source] each row sums to 1 over the request's words
    score: float  # log-probability less penalties, normalised by length
    cut: bool  # ended by the length limit, not by the model


T = TypeVar("T")
# Work that searches as often as it needs: it yields a request and is sent its outputs, best first.
Task = Generator[SearchRequest, list[Output], T]
