"""The training forward pass and vocabulary changes, against transformers."""

import pytest
import torch
import transformers
from torch.nn import functional

from kdmt.model import load_model
from kdmt.model.checkpoint import Checkpoint
from kdmt.training.network import initialisation
from kdmt.training.network.forward import Network
from kdmt.training.network.vocabulary import extend
from tests.model.tiny import FAMILIES

NATIVE = [name for name in FAMILIES if name != "bart"]


@pytest.fixture(params=NATIVE)
def folder(request, tmp_path):
    (path := tmp_path / request.param).mkdir()
    FAMILIES[request.param](path)
    return path


def sentences(*lengths):
    return [torch.randint(5, 100, (length,)).tolist() for length in lengths]


def test_logits_and_gradients_equal_transformers(folder):
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder).eval()
    network = Network(model, torch.float32).eval()
    torch.manual_seed(0)
    sources, inputs = sentences(3, 140, 17, 20, 1), sentences(30, 135, 1, 22, 4)
    labels, results = torch.randint(5, 100, (192,)), []
    for forward in (network, network.by_transformers):
        network.clear_gradients()
        logits, states = forward(sources, inputs)
        logits = logits[:, 3:]  # without Marian's padding, which only kdmt masks
        functional.cross_entropy(logits, labels).backward()
        named = model.named_parameters()
        gradients = {n: t.grad.clone() for n, t in named if t.requires_grad}
        results.append({"logits": logits, "states": states, **gradients})
    torch.testing.assert_close(*results, rtol=1e-3, atol=2e-4)


def test_new_characters_and_marks_leave_the_rest_alone(folder, tmp_path):
    (new := tmp_path / "new").mkdir()
    model = initialisation.pretrained(Checkpoint("tiny", folder), new).eval()
    old = load_model(str(folder), "en", "de", precision="float32").vocabulary

    def logits(vocabulary):
        frame, text = vocabulary.frame, vocabulary.target.split("the dose")[0]
        fed = [frame.start, *frame.forced, *text]
        with torch.no_grad():
            found = Network(model, torch.float32).eval()([vocabulary.encode("Take it")[0]], [fed])
        return found[0][:, text]

    before = logits(old)
    extend(new, model, old, ["Ж", "œ"], ["term", "match"])
    model.save_pretrained(new)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(new).eval()
    vocabulary = load_model(str(new), "en", "de", precision="float32").vocabulary
    torch.testing.assert_close(logits(vocabulary), before)

    assert vocabulary.reads("Ж") > old.reads("Ж")
    assert vocabulary.decode(vocabulary.target.split("a Жtœt")[0])[0] == "a Жtœt"
    assert vocabulary.marks.keys() == {"term", "match"}
    assert not set(vocabulary.encode("a <kdmt:term>")[0]) & set(vocabulary.marks.values())
    kind = (
        transformers.PreTrainedTokenizerFast
        if folder.name == "nllb"
        else transformers.AutoTokenizer
    )
    reference = kind.from_pretrained(new)
    assert vocabulary.source.split("Ж")[0][-1] in reference("a Жt").input_ids
    if folder.name == "m2m100":  # its languages have moved
        assert reference("a").input_ids[0] == vocabulary.frame.before[0] > old.frame.before[0]
