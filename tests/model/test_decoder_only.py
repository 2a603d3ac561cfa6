"""Decoder-only models against transformers, and under constraints."""

from functools import partial

import numpy as np
import pytest
import torch
import transformers

from kdmt import InlineTerm, KdmtError, Text, Translator
from kdmt.model import load_model
from kdmt.search import Ban, Constraint, PieceIndex, SearchRequest, SearchSettings, search
from kdmt.text.phrases import Phrase
from kdmt.training import train
from tests.model.test_parity import TEXTS, needs_int8, outputs, stepped_logits
from tests.model.tiny_causal import CAUSAL, NATIVE


@pytest.fixture
def short(tmp_path):
    """A prompt with no examples."""
    path = tmp_path / "short.jinja"
    path.write_text("Into {{ target_language }}: {{ text }}{{ assistant }}Answer:")
    return str(path)


@pytest.fixture
def load(tiny, short):
    return lambda family, **options: load_model(tiny(family), "en", "de", prompt=short, **options)


def batch(model, steps=12):
    texts = ["Stop.", TEXTS[1], TEXTS[1], TEXTS[1][:30]]  # they share more and less of a prompt
    chance, start = np.random.default_rng(0), model.vocabulary.frame.start
    sources = [model.vocabulary.encode(text)[0] for text in texts]
    return sources, [[start, *chance.integers(70, 90, steps).tolist()] for _ in texts]


def of_words(model, logits):
    """Without the tokens that end a sentence, which kdmt merges."""
    return np.delete(logits, model.vocabulary.frame.ends, -1)


@pytest.mark.parametrize("family", CAUSAL)
def test_logits_are_those_of_transformers(tiny, load, family):
    model = load(family, precision="float32")
    oracle = transformers.AutoModelForCausalLM.from_pretrained(tiny(family)).eval()
    sources, targets = batch(model)
    for source, target, found in zip(
        sources, targets, stepped_logits(model, sources, targets), strict=True
    ):
        with torch.no_grad():
            expected = oracle(torch.tensor([source + target])).logits[0, len(source) :].numpy()
        np.testing.assert_allclose(of_words(model, found), of_words(model, expected), atol=2e-3)


@needs_int8
@pytest.mark.parametrize("family", NATIVE)
def test_int8_is_close_to_float32(load, family):
    models = [load(family, precision=precision) for precision in ("float32", "int8")]
    exact, rough = (of_words(one, stepped_logits(one, *batch(one))) for one in models)
    assert 0 < np.linalg.norm(rough - exact) < 0.12 * np.linalg.norm(exact)


@pytest.mark.parametrize("family", ["llama", "qwen3", "gpt2"])
def test_batched_equals_one_at_a_time(load, family):
    decode = partial(outputs, load(family), settings=SearchSettings(), length=10)
    together = decode(TEXTS, rows=12)
    assert [o[0].tokens for o in together] == [decode([text])[0][0].tokens for text in TEXTS]


def constrained(model, **rules):
    frame, found = model.vocabulary.frame, []

    def task():
        source = model.vocabulary.encode("Stop.")[0]
        found.extend((yield SearchRequest(source, frame.start, frame.end, 40, **rules)))

    list(search(model.decoder(), PieceIndex(model.vocabulary.texts), iter([task()])))
    return [model.vocabulary.decode(output.tokens[:-1])[0] for output in found]


@pytest.mark.parametrize("family", ["llama", "mistral"])
@pytest.mark.parametrize("term", ["Größe", "Öl", "阀门", "кран", "5 µg 🙂"])
def test_a_term_is_spelled_from_bytes(load, family, term):
    texts = constrained(load(family), constraints=(Constraint((Phrase.exactly(term),)),))
    assert texts
    assert all(term.casefold() in text.casefold() for text in texts)


def test_a_ban_holds_across_bytes(load):
    model, banned = load("llama"), Ban(Phrase.exactly("öl"), 1000.0)
    prefix = (*model.vocabulary.target.as_text("Öl")[0], model.vocabulary.frame.end)
    frame, found = model.vocabulary.frame, []

    def task(bans):
        source = model.vocabulary.encode("Oil")[0]
        found.extend(
            (yield SearchRequest(source, frame.start, frame.end, 9, prefix=prefix, bans=bans))
        )

    list(search(model.decoder(), PieceIndex(model.vocabulary.texts), map(task, [(), (banned,)])))
    assert found[0].score - found[1].score == pytest.approx(1000 / len(prefix))


@pytest.mark.parametrize("family", ["llama", "mamba"])
def test_the_noise_of_a_model_that_cannot_translate_is_never_silent(tiny, short, family):
    translator = Translator.load(tiny(family), target="de", prompt=short, beam=2)
    assert not translator.model.profile.attends
    result = translator.translate(Text("Is the valve shut?", (InlineTerm("valve", ("Ventil",)),)))
    assert result.text == "Is the valve shut?"
    assert "untranslated" in {finding.kind for finding in result.findings}


def test_it_is_not_tuned(tiny, tmp_path):
    (tmp_path / "pairs.tsv").write_text("Stop.\tHalt.\n")
    with pytest.raises(KdmtError, match="decoder-only"):
        train(tmp_path / "pairs.tsv", tmp_path / "out", target="de", model=tiny("llama"))
