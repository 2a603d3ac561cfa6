"""Going part of the way back to the starting weights, which undoes most of what was forgotten."""

from collections.abc import Callable, Mapping

from torch import Tensor

_SHARES = (0.4, 0.5, 0.6, 0.8)
_KEPT = 0.8  # of the gain in development loss


def blend(
    weights: Mapping[str, Tensor],  # changed in place
    start: Mapping[str, Tensor],
    losses: tuple[float, float],  # of `start`, and of `weights`
    judge: Callable[[], float],
) -> tuple[float, float]:
    """The least share of the change that keeps nearly all its gain, and the loss with it."""
    (before, after), now = losses, 1.0
    for share in (*_SHARES, 1.0):
        for name, tensor in weights.items():
            tensor.lerp_(start[name].to(tensor.device), 1 - share / now)
        now, loss = share, judge() if share < 1 else after
        if before - loss >= _KEPT * (before - after):
            break
    return now, loss
