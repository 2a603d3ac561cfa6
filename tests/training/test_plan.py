"""A plan's steps against the batches that they take, and state that another plan left."""

from collections import Counter
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pytest

from kdmt import KdmtError
from kdmt.training.config import RECIPES, Schedule, TrainConfig
from kdmt.training.data.batches import batches, epoch_size, general_per_epoch
from kdmt.training.data.cleaning import Pair
from kdmt.training.data.dataset import Dataset
from kdmt.training.network.initialisation import FINE_TUNING
from kdmt.training.trainer import plan
from kdmt.training.trainer.workspace import Workspace

TOKENS = 10  # of every pair
MIXES = pytest.mark.parametrize(
    ("general", "in_epoch"),
    [
        pytest.param(0, 0, id="no-general-text"),
        pytest.param(5, 10, id="little-is-seen-twice"),
        pytest.param(15, 20, id="less-is-repeated-up-to-the-domain"),
        pytest.param(50, 20, id="much-is-cut-to-the-domain"),
    ],
)


def pairs(count, general=False):
    return [Pair(f"source {at}", f"target {at}", "de", general) for at in range(count)]


@MIXES
def test_an_epochs_size_is_what_the_batches_hold(general, in_epoch):
    sized = [[(pair, TOKENS) for pair in part] for part in (pairs(20), pairs(general, True))]
    sized.append(general_per_epoch(*sized))
    count, tokens = epoch_size(*sized)
    assert (count, tokens) == (20 + in_epoch, TOKENS * (20 + in_epoch))
    for epoch in islice(batches(*sized, tokens, seed=1), 3):
        assert Counter(pair for pair in epoch if not pair.general) == Counter(pairs(20))
        assert sum(pair.general for pair in epoch) == in_epoch


@MIXES
def test_the_smallest_batch_is_four_pairs_whatever_the_mix(general, in_epoch):
    builder = SimpleNamespace(size=lambda pair: TOKENS, as_translated=lambda pair: None)
    model = SimpleNamespace(recipe=RECIPES["plain"], hyperparameters=FINE_TUNING, new_rows={})
    config = TrainConfig((Path("a.tsv"),), "en", ("de",), Path("out"), schedule=Schedule(epochs=1))
    data = Dataset(pairs(20), pairs(2), pairs(general, True), Counter())
    assert plan.plan_training(config, data, model, builder, 1, list).batch_tokens == 4 * TOKENS


def test_replay_is_a_share_of_the_tokens_however_long_its_sentences():
    own, short = [(pair, 40) for pair in pairs(100)], [(pair, 10) for pair in pairs(500, True)]
    assert general_per_epoch(own, short, replay=0.1) == 40


def test_the_state_of_another_version_is_refused_until_a_restart(tmp_path):
    workspace = Workspace(tmp_path / "out", True)
    workspace.folder.mkdir()
    (workspace.folder / "run.txt").write_text("1 key\n")
    workspace.save("last", {})
    with (
        pytest.raises(KdmtError, match=r"another version of kdmt.*--restart"),
        workspace.claimed("key", restart=False),
    ):
        pass
    with workspace.claimed("key", restart=True):
        assert workspace.load("last") is None
