"""Entity-weighted cross-entropy, and R-Drop's symmetric KL term.

Logits are the largest tensor in training. So the losses and their gradient are worked out together,
a few rows at a time, and the gradient takes the logits' place.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

_CPU_ELEMENTS, _GPU_ELEMENTS = 1 << 17, 1 << 26  # at a time; on a CPU they should stay in the cache


@dataclass(frozen=True, slots=True)
class Losses:
    """Sums over one copy's tokens, averaged over the copies."""

    objective: Tensor  # what the gradient is of, before its scale
    plain: Tensor  # cross-entropy with no weights and no smoothing
    divergence: Tensor


@torch.no_grad()
def losses_and_gradient(
    logits: Tensor,  # [copies, tokens, vocab]; becomes `scale` times the objective's gradient
    labels: Tensor,  # [tokens], or with `masses` [tokens, choices]
    weights: Tensor,  # [tokens]; a token of weight 0 counts in no term
    scale: float = 1.0,
    smoothing: float = 0.0,
    alpha: float = 0.0,  # of the KL term, with two copies
    masses: Tensor | None = None,  # [tokens, choices] soft labels, whose rows sum to 1
) -> Losses:
    """The objective is the mean of the copies' weighted cross-entropies, plus alpha times
    ½ [KL(P1‖P2) + KL(P2‖P1)]."""
    copies, count, vocab = logits.shape
    step = max((_CPU_ELEMENTS if logits.device.type == "cpu" else _GPU_ELEMENTS) // vocab, 1)
    if masses is None:
        labels, masses = labels[:, None], torch.ones_like(weights)[:, None]
    right, mean = (logits.new_zeros(copies, count, dtype=torch.float32) for _ in range(2))
    divergence = torch.zeros_like(weights)
    shares, counted = weights[:, None] * (scale / copies), (weights > 0).float()
    for rows in (slice(at, at + step) for at in range(0, count, step)):
        logs = logits[:, rows].float().log_softmax(-1)  # [copies, rows, vocab]
        label, share = labels[rows].expand(copies, -1, -1), shares[rows]
        right[:, rows] = (logs.gather(-1, label) * masses[rows]).sum(-1)
        # Far smaller probabilities would be subnormal, which a CPU multiplies slowly.
        probs = logs.clamp(min=-40).exp_()
        if smoothing:
            mean[:, rows] = logs.mean(-1)
        if copies == 2:
            # d KL / d logits of a copy = ½ [p (gap - KL(p‖q)) + p - q], with gap = log p - log q.
            pulls = (logs - logs.flip(0)).mul_(probs)
            one_way = pulls.sum(-1, keepdim=True)
            divergence[rows] = one_way.mean(0)[:, 0]
            half = counted[rows, None] * (alpha * scale / 2)
            grad = (
                pulls.sub_(probs.flip(0)).mul_(half).addcmul_(probs, share + half * (1 - one_way))
            )
        else:
            grad = probs.mul_(share)
        if smoothing:
            grad.sub_(share * (smoothing / vocab))
        pull = share * (smoothing - 1) * masses[rows]
        logits[:, rows] = grad.scatter_add_(-1, label, pull.expand_as(label))
    entropy = -torch.lerp(right, mean, smoothing).mean(0) @ weights
    total = divergence @ counted
    return Losses(entropy + alpha * total, -right.mean(0) @ counted, total)


def encoder_divergence(states: Tensor) -> Tensor:
    """The symmetric KL between two copies' encoder vectors [2, tokens, width], each taken as the
    logits of a distribution. Summed over tokens."""
    logs = states.float().log_softmax(-1)
    return ((logs[0].exp() - logs[1].exp()) * (logs[0] - logs[1])).sum() / 2
