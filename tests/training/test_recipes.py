"""Each recipe learns the toy task, and what it writes runs in the translator."""

import json
import os
import shutil
import subprocess
import sys
from string import ascii_lowercase

import pytest
import torch
import transformers
from safetensors.torch import load_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from kdmt import KdmtError, TermGraph, Translator
from kdmt.model import checkpoint
from kdmt.training import train
from kdmt.training.config import TrainConfig
from kdmt.training.data.files import untranslated
from kdmt.training.network import initialisation
from kdmt.training.trainer import loop
from tests.model.tiny import FAMILIES
from tests.training import toy


@pytest.fixture(scope="module", autouse=True)
def small_sizes(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(initialisation.SIZES, "tiny", (64, 1, 2, 100))
        # Weights of throwaway models stay out of the user's cache.
        patch.setattr(checkpoint, "cache_dir", lambda: tmp_path_factory.getbasetemp() / "cache")
        yield


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return toy.write_table(tmp_path_factory.mktemp("data") / "toy.tsv", ("en", "de", "fr"))


EN = "Keep this medicine out of the sight and reach of children."
DE = "Bewahren Sie dieses Arzneimittel für Kinder unzugänglich auf."
QUICK = {"batch_tokens": 160, "dev_size": 6, "threads": 1}


@pytest.fixture(scope="module")
def scratch(table, small_sizes):
    output = table.parent / "scratch"
    train(
        table,
        output,
        target="de,fr",
        from_scratch="tiny",
        max_steps=250,
        learning_rate=4e-3,
        **QUICK,
    )
    return output


@pytest.fixture(scope="module")
def random_model(tmp_path_factory):
    FAMILIES["marian-swish"](folder := tmp_path_factory.mktemp("random"))
    return folder


@pytest.mark.parametrize("language", ["de", "fr"])
def test_from_scratch_gives_one_model_for_two_languages(scratch, language):
    translator = Translator.load(scratch, target=language)
    assert toy.right(translator) >= 7
    with pytest.raises(KdmtError, match="trained for en to de, fr; not en to it"):
        Translator.load(scratch, target="it")


def test_the_folder_is_transformers_own_and_holds_no_sentence(scratch):
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(scratch)
    tokenizer = transformers.AutoTokenizer.from_pretrained(scratch)
    [text], [wanted] = (toy.sentences(toy.UNSEEN[:1], language) for language in ("en", "de"))
    written = model.generate(**tokenizer([f">>de<< {text}"], return_tensors="pt"))
    assert tokenizer.batch_decode(written, skip_special_tokens=True) == [wanted]
    assert (scratch / "loss.png").read_bytes().startswith(b"\x89PNG")
    assert not scratch.with_name("scratch.training").exists()
    everything = b"".join(path.read_bytes() for path in scratch.iterdir())
    assert not any(text.encode() in everything for text in toy.sentences(toy.SEEN, "en"))


def test_a_glossary_is_enforced_on_a_new_model(scratch):
    terms = TermGraph.from_pairs([("pump", "Matte")], source="en", target="de")
    result = Translator.load(scratch, target="de", glossary=terms).translate("red pump leaks")
    assert "Matte" in result.text


def test_fine_tuning_with_every_part_tells_two_domains_apart(scratch, tmp_path):
    general, own = (toy.write_table(tmp_path / name) for name in ("general.tsv", "own.tsv"))
    own.write_text(own.read_text("utf-8").replace("Pumpe", "Wœlle"), "utf-8")  # a new letter too
    options = {"model": scratch, "general": general, "domain": "plant", "recipe": "full", **QUICK}
    train(
        own,
        tmp_path / "out",
        target="de",
        max_steps=200,
        learning_rate=0.02,
        blend=False,
        **options,
    )
    [text] = toy.sentences([one for one in toy.UNSEEN if one[1] == 0][:1], "en")
    for domain, word in ((None, "Wœlle"), ("Plant", "Wœlle"), ("general", "Pumpe")):
        translator = Translator.load(tmp_path / "out", target="de", domain=domain)
        assert translator.translate(text).text.split()[1] == word


def test_lora_learns_a_new_word_and_is_merged(scratch, tmp_path):
    table = toy.write_table(tmp_path / "new.tsv")
    table.write_text(table.read_text("utf-8").replace("leckt", "summt"), "utf-8")
    train(table, tmp_path / "out", target="de", model=scratch, lora=4, max_steps=40, **QUICK)
    assert (
        Translator.load(tmp_path / "out", target="de")
        .translate("red hose leaks")
        .text.endswith("summt")
    )
    before, after = (load_file(f / "model.safetensors") for f in (scratch, tmp_path / "out"))
    assert before.keys() == after.keys()
    changed = {name for name in before if not torch.equal(before[name], after[name])}
    assert changed
    assert all(name.endswith(("proj.weight", "fc1.weight", "fc2.weight")) for name in changed)


def test_lora_trains_the_rows_of_new_tokens_and_no_others(scratch, tmp_path):
    table = toy.write_table(tmp_path / "new.tsv")
    table.write_text(table.read_text("utf-8").replace("leckt", "leçkt"), "utf-8")
    tables = []
    for steps in (20, 40):  # with one seed, the new row starts alike
        output = tmp_path / str(steps)
        train(table, output, target="de", model=scratch, lora=4, max_steps=steps, **QUICK)
        tables.append(load_file(output / "model.safetensors")["model.shared.weight"])
    old = load_file(scratch / "model.safetensors")["model.shared.weight"]
    assert torch.equal(tables[1][: len(old)], old)
    assert not torch.equal(tables[0][len(old) :], tables[1][len(old) :])


def test_a_student_learns_from_source_text_alone(scratch, tmp_path):
    (text := tmp_path / "text.en").write_text("\n".join(toy.sentences(toy.SEEN, "en")))
    options = {"from_scratch": "tiny", "teacher": scratch, "recipe": "plain", "learning_rate": 4e-3}
    train(text, tmp_path / "out", target="de", max_steps=150, **options, **QUICK)
    assert toy.right(Translator.load(tmp_path / "out", target="de")) >= 7


def test_a_warm_start_joins_two_models_with_their_own_tokenizers(table, tmp_path):
    torch.manual_seed(0)
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "hidden_size": 48}
    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *ascii_lowercase,
        *" ".join(toy.WORDS["en"]).split(),
    ]
    transformers.BertTokenizer({w: at for at, w in enumerate(words)}).save_pretrained(
        tmp_path / "bert"
    )
    config = transformers.BertConfig(vocab_size=len(words), intermediate_size=96, **sizes)
    transformers.BertModel(config).save_pretrained(tmp_path / "bert")
    pieces = Tokenizer(models.BPE())
    pieces.pre_tokenizer, pieces.decoder = pre_tokenizers.ByteLevel(False), decoders.ByteLevel()
    pieces.train_from_iterator(
        toy.sentences(toy.SEEN, "de"),
        trainers.BpeTrainer(special_tokens=["<|endoftext|>"], show_progress=False),
    )
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=pieces, bos_token="<|endoftext|>", eos_token="<|endoftext|>"
    )
    tokenizer.save_pretrained(tmp_path / "gpt")
    config = transformers.GPT2Config(vocab_size=len(tokenizer), n_layer=1, n_head=2, n_embd=32)
    transformers.GPT2LMHeadModel(config).save_pretrained(tmp_path / "gpt")

    options = {"encoder": tmp_path / "bert", "decoder": tmp_path / "gpt", "recipe": "plain"}
    train(
        table, tmp_path / "out", target="de", max_steps=250, learning_rate=5e-3, **options, **QUICK
    )
    assert toy.right(Translator.load(tmp_path / "out", target="de")) >= 7


def test_a_run_that_does_harm_keeps_the_original_weights(scratch, table, tmp_path):
    outcome = train(
        table, tmp_path / "out", target="de", model=scratch, max_steps=5, learning_rate=2.0, **QUICK
    )
    assert outcome.kept == "original"
    torch.testing.assert_close(
        *(load_file(f / "model.safetensors") for f in (scratch, tmp_path / "out"))
    )
    assert toy.right(Translator.load(tmp_path / "out", target="de")) >= 7


def test_a_resumed_run_ends_where_an_unbroken_one_does(table, random_model, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(loop, "_SAVING", float("inf"))
    options = {"target": "de", "model": random_model, "max_steps": 8, **QUICK}
    whole = train(table, tmp_path / "whole", **options)

    def stop(status):
        if status.step == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(table, tmp_path / "broken", progress=stop, **options)
    assert not (tmp_path / "broken").exists()
    with pytest.raises(KdmtError, match="unfinished run with other data or options"):
        train(table, tmp_path / "broken", **options | {"seed": 2})
    steps = []
    resumed = train(table, tmp_path / "broken", progress=lambda s: steps.append(s.step), **options)
    assert steps == [6, 7, 8]
    assert resumed.history.losses == whole.history.losses
    assert resumed.history.checks == whole.history.checks


def test_two_processes_take_the_steps_of_one_with_twice_the_batch(table, random_model, tmp_path):
    given = (
        f"-m kdmt train --data {table} --to de --model {random_model} --max-steps 60 --dropout 0"
    )
    launchers = {
        "one": ([sys.executable], 200),
        "two": (
            [
                sys.executable,
                "-m",
                "torch.distributed.run",
                "--standalone",
                "--local-addr=127.0.0.1",
                "--nproc-per-node=2",
            ],
            100,
        ),
    }
    # AVX2 means float32: bfloat16 would round the two halves otherwise than the whole.
    settings = os.environ | {"ATEN_CPU_CAPABILITY": "avx2", "OMP_NUM_THREADS": "1"}
    checks = []
    for name, (launcher, tokens) in launchers.items():
        command = [
            *launcher,
            *given.split(),
            "--batch-tokens",
            str(tokens),
            "-o",
            str(tmp_path / name),
        ]
        subprocess.run(command, check=True, env=settings, capture_output=True)
        checks.append(json.loads((tmp_path / name / "kdmt.json").read_text())["training"]["checks"])
    assert checks[0][-1]["loss"] < 0.8 * checks[0][0]["loss"]
    assert [c["loss"] for c in checks[1]] == pytest.approx([c["loss"] for c in checks[0]], rel=1e-3)


def test_a_model_or_an_input_is_never_overwritten_unasked(scratch, table, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for output, options, message in [
        (scratch, {}, "pass --overwrite"),
        (scratch, {"overwrite": True, "model": scratch}, "is or holds an input"),
        (tmp_path, {"overwrite": True}, "files that kdmt did not train"),
    ]:
        with pytest.raises(KdmtError, match=message):
            train(table, output, target="de", **options)


def test_a_newer_record_is_refused(tmp_path):
    FAMILIES["t5"](tmp_path)
    (tmp_path / "kdmt.json").write_text('{"format": 2}')
    with pytest.raises(KdmtError, match="has format 2"):
        Translator.load(tmp_path, target="de")


def test_overwriting_replaces_the_model_and_nothing_else(scratch, table, tmp_path):
    shutil.copytree(scratch, tmp_path / "out")
    (tmp_path / "out/notes.txt").write_text("mine")
    (tmp_path / "t5").mkdir()
    FAMILIES["t5"](tmp_path / "t5")
    train(table, tmp_path / "out", target="de", model=tmp_path / "t5", max_steps=2, overwrite=True)
    assert (tmp_path / "out/notes.txt").read_text() == "mine"
    assert not (tmp_path / "out/vocab.json").exists()
    assert Translator.load(tmp_path / "out", target="de").translate("red pump leaks").text


@pytest.mark.parametrize(
    ("files", "alone"),
    [
        pytest.param({"source.txt": EN, "target.txt": DE}, [], id="unnamed-pair"),
        pytest.param(
            {"c_en.txt": EN, "c_de.txt": DE, "more.en": EN}, ["more.en"], id="pair-and-more"
        ),
        pytest.param({"a.txt": EN, "b.txt": EN}, ["a.txt", "b.txt"], id="two-texts"),
        pytest.param({"a.jsonl": json.dumps({"source": EN})}, ["a.jsonl"], id="json-lines"),
        pytest.param({"a.tsv": f"en\n{EN}"}, ["a.tsv"], id="one-column"),
    ],
)
def test_a_teacher_is_given_only_what_has_no_translation(files, alone, tmp_path):
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    config = TrainConfig(tuple(tmp_path / name for name in files), "en", ("de",), tmp_path / "out")
    assert untranslated(config.data, "de", config) == {tmp_path / name: [EN] for name in alone}
