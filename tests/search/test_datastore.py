import numpy as np
import pytest

from kdmt.decoding import Step
from kdmt.profile import Profile
from kdmt.search import Datastore

HERE, ELSEWHERE = [1, 0], [0, 1]


def voted(probs, entries, count=2):
    """The best tokens and all probabilities. An entry is a key, a token and its own probability."""
    logits = np.log(np.array([probs], np.float32))
    best = np.argsort(-logits)[:, :count]
    states, totals = np.array([HERE], np.float32), np.zeros(1, np.float32)
    step = Step(best, np.take_along_axis(logits, best, 1), states, logits, totals, states)
    keys, tokens, own = map(np.array, zip(*sorted(entries, key=lambda e: e[1]), strict=True))
    Datastore(keys, tokens, np.log(own), np.zeros(2)).vote(step, slice(1), Profile(vote=4))
    after = np.exp([step.log_prob(0, token) for token in range(len(probs))])
    np.testing.assert_allclose(np.exp(step.log_probs[0]), after[step.tokens[0]], rtol=1e-5)
    return step.tokens[0].tolist(), after


@pytest.mark.parametrize(
    ("entries", "best", "probs"),
    [
        pytest.param([(HERE, 2, 0.01)], [2, 0], [0.14, 0.058, 0.802], id="as-odd-in-its-own"),
        pytest.param([(HERE, 2, 1)], [0, 1], [0.673, 0.279, 0.048], id="odd-only-here"),
        pytest.param([(ELSEWHERE, 2, 0.01)], [0, 1], [0.7, 0.29, 0.01], id="distant"),
        pytest.param(
            [(HERE, 1, 0.1), (HERE, 2, 0.01), (HERE, 1, 0.1)],
            [1, 2],
            [0.054, 0.638, 0.308],
            id="majority",
        ),
    ],
)
def test_votes(entries, best, probs):
    found, after = voted([0.7, 0.29, 0.01], entries)
    assert found == best
    np.testing.assert_allclose(after, probs, atol=1e-3)


@pytest.mark.parametrize("seed", range(20))
def test_the_best_tokens_are_those_of_the_whole_distribution(seed):
    chance = np.random.default_rng(seed)
    angles = chance.uniform(0, 1, 12)
    entries = [([np.cos(a), np.sin(a)], chance.integers(30), chance.uniform()) for a in angles]
    best, after = voted(chance.dirichlet(np.ones(30)), entries, count=8)
    assert after.sum() == pytest.approx(1, abs=1e-4)
    assert best == np.argsort(-after)[:8].tolist()
