import numpy as np
import pytest
import torch
import transformers

from kdmt.training.augmentation import Example
from kdmt.training.network.forward import Network
from kdmt.training.trainer import whitening
from kdmt.training.trainer.whitening import Whitened, preconditioners
from tests.model.tiny import FAMILIES


@pytest.fixture
def network(tmp_path):
    FAMILIES["t5"](tmp_path)
    return Network(transformers.AutoModelForSeq2SeqLM.from_pretrained(tmp_path), torch.float32)


def batch(*sources):
    return [Example(one, [0, *one], [*one, 1], np.ones(len(one) + 1)) for one in sources]


def test_a_preconditioner_inverts_the_damped_covariance_of_the_layers_inputs(network):
    layer = network.model.encoder.block[0].layer[0]
    sources = [list(range(start, start + 20)) for start in (3, 13, 23)]
    found = preconditioners(network, [batch(*sources[:2]), batch(sources[2])])
    x = layer.layer_norm(network.model.shared(torch.tensor(sources).ravel())).detach()
    identity = torch.eye(x.shape[1])
    damped = x.T @ x / x.square().sum(0).median() + whitening._DAMPING * identity
    inverse = found[layer.SelfAttention.q.weight]
    torch.testing.assert_close(inverse @ damped, identity, atol=1e-3, rtol=0)
    assert found[layer.SelfAttention.v.weight] is inverse
    assert network.model.lm_head.weight not in found


def test_a_layer_that_is_too_wide_is_left_to_adamw(network, monkeypatch):
    block = network.model.encoder.block[0].layer[1].DenseReluDense
    monkeypatch.setattr(whitening, "_WIDEST", block.wi.in_features)
    found = preconditioners(network, [batch([3, 4, 5])])
    assert block.wi.weight in found
    assert block.wo.weight not in found


def test_whitened_steps_fit_a_layer_whose_inputs_are_much_alike():
    torch.manual_seed(0)
    x = torch.randn(400, 16) + 30 * torch.randn(400, 1)
    wanted, errors = x @ torch.randn(16, 4), []
    for inverse in (torch.linalg.inv(x.T @ x), torch.eye(16)):
        weight = torch.zeros(4, 16, requires_grad=True)
        optimiser = Whitened([{"params": [weight]}], {weight: inverse})
        for step in range(200):
            optimiser.param_groups[0]["lr"] = 0.05 * (1 - step / 200)
            optimiser.zero_grad()
            (error := (x @ weight.T - wanted).square().mean()).backward()
            optimiser.step()
        errors.append(float(error.detach()))
    assert errors[0] < errors[1] / 20
