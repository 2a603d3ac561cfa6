"""Evening out the output layer's inputs before they are quantised, as in SmoothQuant."""

from dataclasses import replace

from kdmt.model.spec import Weight, Weights

_LEAST = 0.01  # of the median gain; a channel with less is as good as unused


def balanced(weights: Weights) -> Weights:
    """The same model, with part of the last norm's gains moved into the output layer.

    A few of T5's gains are 60 times the rest. A row has one scale, so they would leave the other
    channels only a few steps. That was nine tenths of int8's error, and more after tuning.
    """
    norm: Weight | None = None
    for weight in weights:
        if weight.name == "decoder.norm":
            norm = weight
        elif weight.name == "head" and norm:
            gains, sizes = norm.weight.abs(), weight.weight.norm(dim=0)  # [width]
            gains, sizes = ((one / one.median()).clamp(min=_LEAST) for one in (gains, sizes))
            moved = (gains / sizes).sqrt()
            bias = None if norm.bias is None else norm.bias / moved
            yield replace(norm, weight=norm.weight / moved, bias=bias)
            yield replace(weight, weight=weight.weight * moved)
        else:
            yield weight
