import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

from kdmt import KdmtError, Translator
from kdmt.files import cache_dir
from kdmt.knowledge import InlineTerm
from kdmt.model import load_model
from kdmt.prepare import finish
from kdmt.repair import attempt
from kdmt.translator import Text
from tests.conftest import T5_SMALL
from tests.model.test_parity import needs_int8, random_batch, stepped_logits


@pytest.fixture
def folder(tiny, tmp_path):
    return Path(shutil.copytree(tiny("t5"), tmp_path / "model"))


def logits(folder, **options):
    model = load_model(str(folder), "en", "de", **options)
    return stepped_logits(model, *random_batch(model, (5, 9), 4))


@pytest.mark.parametrize(
    ("family", "source", "target", "message"),
    [
        ("t5-small", "en", "es", "translates en to de, en to fr, en to ro; not en to es"),
        ("marian-swish", "en", "es", "not en to es"),
        ("marian-swish", "fr", "de", "not fr to de"),
        ("nllb", "en", "fr", "lacks the language fr"),
    ],
)
def test_a_pair_that_the_model_lacks(tiny, family, source, target, message):
    with pytest.raises(KdmtError, match=message):
        load_model(T5_SMALL if family == "t5-small" else tiny(family), source, target)


@pytest.mark.parametrize(("tag", "label"), [("zh", "zho_Hans"), ("zh-TW", "zho_Hant")])
def test_nllb_takes_the_script_of_the_language(tiny, tag, label):
    vocabulary = load_model(tiny("nllb"), "en", tag).vocabulary
    assert vocabulary.target.names[vocabulary.frame.forced[0]] == label


def test_special_tokens_in_text_stay_text():
    tokens, _ = load_model(T5_SMALL, "en", "de").vocabulary.encode("a </s> <pad> <extra_id_0> b")
    assert [token for token in tokens if token in (0, 1, 32099)] == [1]


def test_sharded_pickled_weights_load(folder):
    expected = logits(folder, precision="float32")
    tensors = load_file(folder / "model.safetensors")
    (folder / "model.safetensors").unlink()
    shards = {name: f"part-{index % 2}.bin" for index, name in enumerate(tensors)}
    for shard in set(shards.values()):
        torch.save(
            {name: t for name, t in tensors.items() if shards[name] == shard}, folder / shard
        )
    (folder / "pytorch_model.bin.index.json").write_text(json.dumps({"weight_map": shards}))
    np.testing.assert_array_equal(logits(folder, precision="float32"), expected)


def test_code_in_a_pickle_is_not_run(folder, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    (folder / "model.safetensors").unlink()
    torch.save({"shared.weight": Trap()}, folder / "pytorch_model.bin")
    with pytest.raises(KdmtError, match="holds more than weights"):
        load_model(str(folder), "en", "de")
    assert not (tmp_path / "ran").exists()


def test_a_models_own_code_is_not_run(folder, tmp_path):
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    classes = {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    with pytest.raises(KdmtError, match="transformers cannot load it"):
        load_model(str(folder), "en", "de")
    assert not (tmp_path / "ran").exists()


def test_weights_that_do_not_fit_the_config(folder):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"d_ff": 128}))
    with pytest.raises(KdmtError, match="its config says"):
        load_model(str(folder), "en", "de")


@needs_int8
@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: data[: len(data) // 2], id="half-written"),
        pytest.param(lambda data: b"", id="empty"),
        pytest.param(lambda data: bytes(len(data) // 2) + data[len(data) // 2 :], id="hole"),
    ],
)
def test_a_damaged_cache_is_rebuilt(folder, damage):
    expected = logits(folder)
    (path,) = cache_dir().glob("models/*.int8")
    whole = path.read_bytes()
    path.unlink()
    path.write_bytes(damage(whole))
    np.testing.assert_array_equal(logits(folder), expected)
    assert path.read_bytes() == whole


@needs_int8
def test_the_cache_is_kept_until_the_weights_change(folder):
    before = logits(folder)
    (path,) = cache_dir().glob("models/*.int8")
    written = path.stat().st_ino
    logits(folder)
    assert path.stat().st_ino == written
    tensors = load_file(folder / "model.safetensors")
    save_file({name: -tensor for name, tensor in tensors.items()}, folder / "model.safetensors")
    assert not np.allclose(logits(folder), before)


@needs_int8
def test_first_runs_at_once_agree(folder):
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(logits, [folder] * 3)
    assert all(np.array_equal(first, other) for other in others)
    assert len(list(cache_dir().glob("models/*.int8"))) == 1


@pytest.mark.parametrize("family", ["marian-gelu-separate", "m2m100", "bart"])
def test_even_a_random_model_can_be_made_to_write_the_term(tiny, family, monkeypatch):
    tried = []
    monkeypatch.setattr(attempt, "finish", lambda *given: tried.append(finish(*given)) or tried[-1])
    text = Text("Take the tablet.", (InlineTerm("tablet", ("Pille",)),))
    Translator.load(tiny(family), target="de").translate(text)
    assert "Pille" not in tried[0].text
    assert any("Pille" in draft.text for draft in tried)


def test_torch_settings_are_left_as_they_were(tiny):
    before = torch.get_num_threads(), torch.is_grad_enabled(), torch.get_default_dtype()
    Translator.load(tiny("t5"), target="de", precision="float32", threads=5).translate("Take it.")
    assert (torch.get_num_threads(), torch.is_grad_enabled(), torch.get_default_dtype()) == before


@needs_int8
def test_a_cached_model_needs_no_network_and_no_torch():
    load_model(T5_SMALL, "en", "de")
    program = (
        "import socket, sys; socket.socket.connect = None; from kdmt.model import load_model; "
        f"load_model({T5_SMALL!r}, 'en', 'de'); assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
