"""Weight interpolation between the tuned model and its base, which undoes most forgetting."""

from collections.abc import Callable, Mapping

from torch import Tensor

_SHARES = (0.4, 0.5, 0.6, 0.8)
# Of the gains on the development set. Loss can fall a long way while the old word still wins.
_KEPT_LOSS, _KEPT_ACCURACY = 0.8, 0.6

Scores = tuple[float, float]  # loss and accuracy


def interpolate_weights(
    weights: Mapping[str, Tensor],  # changed in place
    start: Mapping[str, Tensor],
    before: Scores,  # of `start`
    after: Scores,  # of `weights`
    validate: Callable[[], Scores],
) -> tuple[float, float]:
    """The least share of the change that keeps most of its gain, and the loss with it."""
    most_loss = before[0] + _KEPT_LOSS * (after[0] - before[0])
    least_accuracy = before[1] + _KEPT_ACCURACY * (after[1] - before[1])
    now = 1.0
    for share in (*_SHARES, 1.0):
        for name, tensor in weights.items():
            tensor.lerp_(start[name].to(tensor.device), 1 - share / now)
        now, (loss, accuracy) = share, validate() if share < 1 else after
        if loss <= most_loss and accuracy >= least_accuracy:
            break
    return now, loss
