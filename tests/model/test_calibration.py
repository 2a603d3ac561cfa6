import numpy as np
import pytest

from kdmt.languages.samples import SHOWN, samples
from kdmt.model import calibration, load_model
from kdmt.model.checkpoint import find_checkpoint
from kdmt.profile import Profile
from kdmt.text.alignment import touching

PAIRS = samples("en", "de")[SHOWN:]


class Planted:
    """Random heads, but for one that has `share` of its attention on the right word."""

    def __init__(self, vocabulary, share):
        self.vocabulary, self.share, self.chance = vocabulary, share, np.random.default_rng(0)
        self.known = {tuple(vocabulary.encode(one.source)[0]): one for one in PAIRS}

    def each_heads_attention(self, source, labels):
        attention = self.chance.dirichlet(np.ones(len(source)), (3, 4, len(labels)))
        if (sample := self.known.get(tuple(source))) and self.share:
            src = np.array(self.vocabulary.encode(sample.source)[1])
            tgt = np.array(self.vocabulary.target.as_text(sample.target)[1])
            attention[1, 2] *= 1 - self.share
            for link in sample.links:
                word = touching(src, link.source)
                attention[1, 2] += (
                    self.share * np.outer(touching(tgt, link.target), word) / word.sum()
                )
        return np.square(attention, dtype=np.float32)


@pytest.fixture(scope="module")
def vocabulary(translator):
    return translator("de").model.vocabulary


def test_the_aligning_head_is_found_and_a_blurred_one_lowers_the_thresholds(vocabulary):
    profiles = []
    for share in (0.8, 0.15):
        heads, sharpness = calibration.measure(Planted(vocabulary, share), vocabulary, PAIRS, True)
        assert np.argwhere(heads).tolist() == [[1, 2]]
        profiles.append(Profile.of(sharpness))
    assert profiles[1].aimed < profiles[0].aimed == Profile().aimed


def test_useless_attention_is_noticed(vocabulary):
    assert calibration.measure(Planted(vocabulary, 0), vocabulary, PAIRS, True)[1] is None


def test_it_is_measured_once_and_again_if_its_file_is_damaged(tiny, monkeypatch):
    measured, measure = [], calibration.measure
    monkeypatch.setattr(calibration, "measure", lambda *a: measured.append(a) or measure(*a))
    first, second = (load_model(tiny("t5"), "en", "de").profile for _ in range(2))
    assert (len(measured), first) == (1, second)
    find_checkpoint(tiny("t5")).cache_file(".heads").write_text('{"cut')
    assert load_model(tiny("t5"), "en", "de").profile == first
    assert len(measured) == 2


def test_a_real_model_is_aligned_by_some_of_its_heads(translator):
    [heads] = translator("de").model.make_decoder.args
    assert 0 < np.count_nonzero(heads) < heads.size * 2 / 3


@pytest.mark.parametrize("language", ["de", "fr", "es", "zh"])
def test_every_language_has_the_same_samples(language):
    assert len(samples("en", language)) == len(samples(language, "en")) == SHOWN + len(PAIRS)
