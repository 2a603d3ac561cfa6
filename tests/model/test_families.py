"""What published checkpoints of each family get wrong, or name in their own way."""

import json
import shutil
from types import SimpleNamespace

import huggingface_hub
import numpy as np
import pytest
import torch
from huggingface_hub.errors import RepositoryNotFoundError
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from kdmt import KdmtError, Translator
from kdmt.languages.labels import closest_label
from kdmt.model import default_model, load_model
from kdmt.model.checkpoint import Checkpoint
from kdmt.model.families import t5
from kdmt.training.network import initialisation
from kdmt.training.network.forward import Network
from tests.model.test_parity import needs_int8, random_batch, stepped_logits

CHINESE = "cmn cmn_Hant cmn_Hans yue"


@pytest.fixture
def marian(tiny, tmp_path):
    return shutil.copytree(tiny("marian-swish"), tmp_path / "model")


def rewrite(folder, change):
    change(tensors := load_file(folder / "model.safetensors"))
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})


@pytest.mark.parametrize("precision", ["float32", pytest.param("int8", marks=needs_int8)])
def test_marians_padding_takes_no_probability(marian, precision):
    def as_published(tensors):  # every real token's logit is below the padding's 0
        tensors["final_logits_bias"] -= 20
        tensors["final_logits_bias"][0, 2] = tensors["model.shared.weight"][2] = 0

    rewrite(marian, as_published)
    decoder = load_model(str(marian), "en", "de", precision=precision).decoder()
    step = decoder.step([decoder.encode([[5, 6, 0]])], [2], 100, False)
    assert np.exp(step.log_probs).sum() > 0.9
    model = initialisation.pretrained(Checkpoint("tiny", marian), marian.parent)
    logits, _ = Network(model, torch.float32)([[5, 6, 0]], [[2, 7]])
    assert logits.softmax(-1)[:, 2].max() < 1e-9


def test_a_stale_head_beside_a_tied_table_is_ignored(marian):
    def logits():
        model = load_model(str(marian), "en", "de", precision="float32")
        return stepped_logits(model, *random_batch(model, (5,), 3))

    before = logits()
    rewrite(marian, lambda t: t.update({"lm_head.weight": t["model.shared.weight"].flip(0)}))
    np.testing.assert_array_equal(logits(), before)
    model = initialisation.pretrained(Checkpoint("tiny", marian), marian.parent)
    table = load_file(marian / "model.safetensors")["model.shared.weight"]
    assert model.lm_head.weight is model.get_encoder().embed_tokens.weight
    assert torch.equal(model.lm_head.weight, table)


@pytest.mark.parametrize(
    ("source", "target", "name"),
    [
        ("en", "fr-CA", "google-t5/t5-base"),
        ("de", "en", "Helsinki-NLP/opus-mt-de-en"),
        ("en", "pt-BR", "Helsinki-NLP/opus-mt-tc-big-en-pt"),
        ("en", "fil", "Helsinki-NLP/opus-mt-en-tl"),
        ("de", "nb", "Helsinki-NLP/opus-mt-de-no"),
        ("nb", "en", "Helsinki-NLP/opus-mt-tc-big-gmq-en"),
    ],
)
def test_default_models(source, target, name):
    assert default_model(source, target) == name


def test_a_pair_with_no_model_says_what_to_try(monkeypatch):
    def refuse(name):
        response = SimpleNamespace(status_code=401, headers={}, request=None)
        raise RepositoryNotFoundError("Invalid username or password.", response=response)

    monkeypatch.setattr(huggingface_hub, "list_repo_files", refuse)
    with pytest.raises(KdmtError, match=r"no default model from th to fi.*--model facebook"):
        Translator.load(source="th", target="fi")
    with pytest.raises(KdmtError, match="the hub has no public model of that name"):
        Translator.load("nobody/nothing", target="de")


@pytest.mark.parametrize(
    ("tag", "labels", "label"),
    [
        ("pt-BR", "por pob", "pob"),
        ("pt", "pob por", "por"),
        ("pt-PT", "pt_br pt pt_PT", "pt_PT"),
        ("pt-AO", "pt_br pt", "pt"),
        ("no", "dan nno nob", "nob"),
        ("nb", "da nn no", "no"),
        ("nn", "da nob", None),
        ("zh", CHINESE, "cmn_Hans"),
        ("zh-TW", CHINESE, "cmn_Hant"),
        ("zh-HK", "zh zh_cn zh_tw", "zh_tw"),
        ("sr", "hrv srp_Latn srp_Cyrl", "srp_Cyrl"),
        ("sr-Latn", "srp srp_Cyrl srp_Latn", "srp_Latn"),
        ("fil", "tgl_Latn", "tgl_Latn"),
    ],
)
def test_a_language_gets_its_own_label(tag, labels, label):
    assert closest_label(tag, labels.split()) == label


@pytest.mark.parametrize("tag", ["zh-TW", "sr-Latn"])
def test_another_script_is_refused_unless_the_model_was_tuned_for_it(tiny, tmp_path, tag):
    folder = shutil.copytree(tiny("m2m100"), tmp_path / "model")
    assert load_model(str(folder), tag, "en").vocabulary.frame.language == "en"
    with pytest.raises(KdmtError, match=f"but {tag} is in"):
        load_model(str(folder), "en", tag)
    (folder / "kdmt.json").write_text(json.dumps({"format": 1, "source": "en", "targets": [tag]}))
    assert load_model(str(folder), "en", tag).tuning.written(tag) == tag
    with pytest.raises(KdmtError, match=f"writes {tag}"):
        load_model(str(folder), "en", tag[:2])


def test_madlad_is_given_its_label_and_its_bytes_are_written_as_letters(tmp_path):
    pieces = ["<unk>", "<s>", "</s>", "<2de>", "<2fr>", "▁", "▁K", "se", "<0xC3>", "<0xA4>"]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 0, True))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    (tmp_path / "config.json").write_text('{"eos_token_id": 2}')
    vocabulary = t5.vocabulary(Checkpoint("madlad", tmp_path), len(pieces), "en", "de")
    written = ["▁K", "<0xC3>", "<0xA4>", "se"]
    assert [pieces[at] for at in vocabulary.encode("Käse")[0]] == ["▁", "<2de>", *written, "</s>"]
    assert vocabulary.decode(list(map(pieces.index, written)))[0] == "Käse"
    with pytest.raises(KdmtError, match="lacks the language ja"):
        t5.vocabulary(Checkpoint("madlad", tmp_path), len(pieces), "en", "ja")
