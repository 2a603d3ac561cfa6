"""Weight interpolation between the tuned model and its base, which undoes some forgetting."""

from collections.abc import Callable, Mapping

from torch import Tensor

from kdmt.training.network.vocabulary import NewRows

_SHARES = (0.6, 0.7, 0.8, 0.9)
_LOST_ACCURACY = 0.001  # of tokens; a point of accuracy is worth up to 3 BLEU

Scores = tuple[float, float]  # loss and accuracy


def interpolate_weights(
    weights: Mapping[str, Tensor],  # changed in place
    start: Mapping[str, Tensor],
    new_rows: NewRows,  # these began as noise, and stay as they were learnt
    tuned: Scores,
    validate: Callable[[], Scores],
) -> tuple[float, float]:
    """The least share of the change that does as well in the domain, and the loss with it."""
    now = 1.0
    for share in (*_SHARES, 1.0):
        for name, tensor in weights.items():
            learnt = tensor[rows := new_rows.get(tensor, [])]
            tensor.lerp_(start[name].to(tensor.device), 1 - share / now)
            tensor[rows] = learnt
        now, (loss, accuracy) = share, validate() if share < 1 else tuned
        if loss <= tuned[0] and accuracy >= tuned[1] - _LOST_ACCURACY:
            break
    return now, loss
