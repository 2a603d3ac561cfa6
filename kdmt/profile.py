"""The thresholds that depend on the model: on how it attends, and on how sure it is."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Sharpness(NamedTuple):
    """Lower quartiles of attention in right translations. The defaults are those of t5-base's upper
    layers, on which the thresholds of `Profile` were set."""

    linked: float = 0.64  # a target word's share on its source word
    covered: float = 0.7  # the most that a source word gets
    seen: float = 0.53  # the mean of that over a sentence's tokens


@dataclass(frozen=True, slots=True)
class Profile:
    """The defaults were set on T5. Calibration scales those of attention to each model."""

    attends: bool = True  # its attention shows what it translates; else the lexicon must

    # Shares of a target token's cross-attention on some source words, from which ...
    noticed: float = 0.05  # a term that the model writes by itself counts in search
    placed: float = 0.12  # a term stands where its source is translated
    carried: float = 0.15  # a word has taken over a negation
    linked: float = 0.3  # it has to do with them, and a term may be forced there
    changed: float = 0.45  # it translates what differs from a fuzzy match
    aimed: float = 0.5  # it translates them
    sure: float = 0.6  # it translates nothing else
    # Likewise for the source words of a fault: up to which a token of the draft is kept, from
    # which the fault has a place, and from which a token has to go.
    blame: tuple[float, float, float] = (0.2, 0.25, 0.4)
    # The most attention that a source word gets, up to which it is neglected, ignored, unseen.
    coverage: tuple[float, float, float] = (0.2, 0.1, 0.03)
    # The mean of that is above 0.3 in a translation, and near 0.1 in recited training text.
    recited: float = 0.2

    # Log-probabilities.
    margin: float = 1.5  # below the best, at which search drops a hypothesis
    repair_margin: float = 4.0
    unforced: float = -1.0  # a token this likely is the model's own choice, wherever it attends
    disrupted: float = 6.0  # what the other words lose where a term has broken their phrase
    soft_penalty: float = 16.0  # for a missed soft term of weight 1
    tentative_penalty: float = 6.0  # for a term that may have another sense in the sentence
    stray_cost: float = 4.0  # for the model's own word in a term's place, or beside it
    own_word_cost: float = 8.0  # for the word that a term replaces
    copying_cost: float = 4.0  # for two source words in a row, which may be a name
    unwanted_cost: float = 10.0  # for text that the source does not have
    refuted: float = 4.0  # a fuzzy match's word that the new sentence makes this less likely

    # Logit biases.
    loose: float = 2.0  # for the draft's wording near a fault, and for a fuzzy match's
    firm: float = 5.0  # for the draft's wording far from one
    most_favour: float = 9.0  # for any token of a fuzzy match

    # Nearest-neighbour decoding.
    vote: float = 4.0  # of a memory's token, in the very state that preceded it; the model has 1
    temperature: float = 0.08  # the cosine distance over which that falls to 1/e
    doubt: float = 1.0  # of the log-probability that the token has lost, what its vote loses

    longest: int = 128  # source tokens; the model drops parts of longer sentences

    @classmethod
    def of(cls, sharpness: Sharpness) -> "Profile":
        base = cls()
        linked, covered, seen = (min(a / b, 1) for a, b in zip(sharpness, Sharpness(), strict=True))
        shares = ("noticed", "placed", "carried", "linked", "changed", "aimed", "sure")
        scaled: dict[str, Any] = {name: getattr(base, name) * linked for name in shares}
        scaled["blame"] = tuple(share * linked for share in base.blame)
        scaled["coverage"] = tuple(share * covered for share in base.coverage)
        return cls(recited=base.recited * seen, **scaled)
