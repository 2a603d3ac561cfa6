import math

import pytest
import torch
from torch.nn import functional

from kdmt.training.losses import encoder_divergence, losses_and_gradient
from kdmt.training.network.dropout import Dropout
from kdmt.training.network.head import project
from kdmt.training.trainer.interpolation import interpolate_weights

# One token with two choices: the copies give it 1/2 and 3/4.
COPIES = torch.tensor([[[0.5, 0.5]], [[0.75, 0.25]]]).log()
KL = (0.5 * math.log(2 / 3) + 0.5 * math.log(2) + 0.75 * math.log(1.5) + 0.25 * math.log(0.5)) / 2


def test_values_worked_out_by_hand():
    found = losses_and_gradient(COPIES.clone(), torch.tensor([0]), torch.tensor([3.0]), alpha=2)
    entropy = (math.log(2) + math.log(4 / 3)) / 2
    assert float(found.plain) == pytest.approx(entropy)
    assert float(found.divergence) == pytest.approx(KL) == pytest.approx(math.log(3) / 8)
    assert float(found.objective) == pytest.approx(3 * entropy + 2 * KL)
    assert float(encoder_divergence(COPIES)) == pytest.approx(KL)


@pytest.mark.parametrize(("copies", "smoothing"), [(1, 0.0), (1, 0.1), (2, 0.0), (2, 0.1)])
def test_value_and_gradient_equal_torchs(copies, smoothing):
    torch.manual_seed(0)
    logits = (3 * torch.randn(copies, 9, 40_000)).requires_grad_()  # several chunks of rows
    labels, weights = torch.randint(40_000, (9,)), torch.rand(9) + 1
    options = {"label_smoothing": smoothing, "reduction": "none"}
    expected = (
        sum(functional.cross_entropy(c, labels, **options) @ weights for c in logits) / copies
    )
    for one, other in [(0, 1), (1, 0)] * (copies - 1):
        logs = logits.log_softmax(-1)
        expected += (
            0.7 / 2 * functional.kl_div(logs[one], logs[other], reduction="sum", log_target=True)
        )
    (0.25 * expected).backward()

    gradient = logits.detach().clone()
    found = losses_and_gradient(gradient, labels, weights, 0.25, smoothing, 0.7)
    torch.testing.assert_close(found.objective, expected.detach(), rtol=1e-5, atol=0)
    torch.testing.assert_close(gradient, logits.grad, rtol=1e-3, atol=1e-6)


def test_soft_labels_give_the_gradient_of_the_divergence_from_them():
    torch.manual_seed(0)
    logits = torch.randn(1, 5, 50, requires_grad=True)
    best, labels = torch.randn(5, 50).topk(4)
    wanted = torch.zeros(5, 50).scatter_(1, labels, best.softmax(-1))
    functional.kl_div(logits[0].log_softmax(-1), wanted, reduction="sum").backward()
    gradient = logits.detach().clone()
    losses_and_gradient(gradient, labels, torch.ones(5), masses=best.softmax(-1))
    torch.testing.assert_close(gradient, logits.grad)


def test_a_token_of_no_weight_counts_for_nothing():
    gradient = COPIES.clone()
    found = losses_and_gradient(gradient, torch.tensor([0]), torch.zeros(1), smoothing=0.1, alpha=2)
    assert not (found.objective or found.plain or found.divergence or gradient.any())


def test_the_sparing_head_is_within_bfloat16s_error():
    torch.manual_seed(0)
    x, weight = torch.randn(20, 32, requires_grad=True), torch.randn(3000, 32, requires_grad=True)
    labels = torch.randint(3000, (20,))
    exact, spared = (
        torch.autograd.grad(
            functional.cross_entropy(project(rows, weight).float(), labels), (x, weight)
        )
        for rows in (x, x.bfloat16())
    )
    assert len(spared[1].coalesce().values()) < 1500
    for ours, theirs in zip(spared, exact, strict=True):
        assert (ours.to_dense() - theirs).norm() < 0.03 * theirs.norm()


def test_dropout_keeps_the_mean_and_draws_anew():
    torch.manual_seed(0)
    one, other = (Dropout(0.25)(torch.ones(200, 500)) for _ in range(2))
    assert float(one.mean()) == pytest.approx(1, abs=0.01)
    assert float(((one == 0) & (other == 0)).float().mean()) == pytest.approx(0.25**2, abs=0.005)


@pytest.mark.parametrize(
    ("best_loss_at", "best_accuracy_at", "share"),
    [(0.5, 0.5, 0.6), (0.82, 0.5, 0.7), (0.5, 0.9, 0.8), (0.5, 1.0, 1.0), (1.0, 0.5, 1.0)],
)
def test_interpolation_keeps_the_least_change_that_costs_nothing_in_the_domain(
    best_loss_at, best_accuracy_at, share
):
    """Training took an old row and a new one from 2 to 3."""
    table = torch.full((2, 1), 3.0)

    def validate():
        moved = float(table[0]) - 2
        return abs(moved - best_loss_at), 1 - abs(moved - best_accuracy_at)

    start = {"w": torch.full((2, 1), 2.0)}
    found = interpolate_weights({"w": table}, start, {table: [1]}, validate(), validate)
    assert found == pytest.approx((share, abs(share - best_loss_at)), abs=1e-5)
    assert table[:, 0].tolist() == pytest.approx([2 + share, 3])
