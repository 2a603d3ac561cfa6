import os
import subprocess
import sys

import numpy as np
import pytest
import torch

from kdmt.model.int8 import rows
from kdmt.model.int8.jit import INSTRUCTIONS
from kdmt.model.int8.product import INPUT_SHIFT, multiply, pack

pytestmark = pytest.mark.skipif(not INSTRUCTIONS, reason="this CPU has no int8 path")


@pytest.mark.parametrize("count", [1, 2, 3, 7, 15, 300])
@pytest.mark.parametrize("values", [(-127, 127), range(-127, 128)], ids=["extreme", "any"])
def test_the_product_is_exact(count, values):
    """Extreme values saturate a product that adds pairs in 16 bits."""
    chance = np.random.default_rng(count)
    inputs, weights = chance.choice(values, (count, 2048)), chance.choice(values, (70, 2048))
    weights[:, 0] = 127
    bias = chance.integers(-9, 9, 70)
    packed = pack(weights.astype(np.float32), bias.astype(np.float32))
    out = np.ones((count, 96), np.float32)
    shifted = (inputs + INPUT_SHIFT).astype(np.int8)
    multiply(shifted, np.ones(count, np.float32), *packed.values(), out, True)
    np.testing.assert_array_equal(out[:, :70], inputs @ weights.T + bias + 1)


@pytest.mark.parametrize(
    ("how", "function"),
    [
        (rows.RELU, torch.nn.ReLU()),
        (rows.SILU, torch.nn.SiLU()),
        (rows.GELU, torch.nn.GELU()),
        (rows.GELU_TANH, torch.nn.GELU("tanh")),
    ],
)
def test_activations(how, function):
    # One value in each row is quantised without loss.
    x = np.zeros((403, 32), np.float32)
    x[:, 0] = [*np.linspace(-10, 10, 401), -500, 500]
    nothing = np.zeros((0, 0), np.float32)
    identity = pack(np.eye(32, dtype=np.float32), None).values()
    found = rows.linear(x, how, nothing, 0.0, 0, *identity, nothing)
    np.testing.assert_allclose(found, function(torch.from_numpy(x)), atol=1e-4, rtol=1e-5)


def test_rank_skips_banned_tokens_but_counts_them():
    logits = np.random.default_rng(0).normal(0, 6, (5, 1024)).astype(np.float32)
    expected = torch.from_numpy(logits[:, :1001].copy()).log_softmax(-1).numpy()
    banned = np.zeros(1001, bool)
    banned[expected.argmax(1)] = True
    tokens, log_probs, _ = rows.rank(logits, 1001, 8, banned)
    best = np.argsort(-np.where(banned, -np.inf, expected))[:, :8]
    np.testing.assert_array_equal(tokens, best)
    np.testing.assert_allclose(log_probs, np.take_along_axis(expected, best, 1), atol=1e-4)


@pytest.mark.skipif(INSTRUCTIONS not in ("avx512-vnni", "avx-vnni"), reason="no VNNI to turn off")
def test_all_of_this_without_vnni():
    narrow = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+f16c"}
    parity = f"{os.path.dirname(__file__)}/test_parity.py::test_lower_precision_is_close_to_float32"
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", __file__, parity]
    done = subprocess.run(command, env=os.environ | narrow, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "1 skipped" in done.stdout  # this test, so VNNI was off
