"""Our Transformer and search against transformers, which is the oracle."""

import numpy as np
import pytest
import torch
import transformers

from kdmt.model import load_model
from kdmt.model.families import marian
from kdmt.model.int8.jit import INSTRUCTIONS
from kdmt.search import PieceIndex, SearchRequest, SearchSettings, search
from tests.conftest import SHARED, T5_SMALL
from tests.model.tiny import FAMILIES, LINES

TEXTS = [line for line in LINES if line][:7]
NATIVE = [family for family in FAMILIES if family != "bart"]
needs_int8 = pytest.mark.skipif(not INSTRUCTIONS, reason="this CPU has no int8 path")


def oracle(name):
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name, dtype=torch.float32).eval()
    if model.config.model_type == "marian":
        model.final_logits_bias[0, model.config.pad_token_id] += marian.PAD_BIAS
    return model


def stepped_logits(model, sources, targets):
    """[rows, steps, vocab], with the rows reordered at every step."""
    decoder, order, steps = model.decoder(), list(range(len(sources))), []
    decoder.encode(sources)
    for position in range(len(targets[0])):
        parents = list(range(len(order)))[::-1]
        order = order[::-1]
        step = decoder.step(parents, [targets[row][position] for row in order], 2, True)
        steps.append(step.logits[np.argsort(order)])
    return np.stack(steps, 1)


def random_batch(model, lengths=(3, 140, 17), steps=140):
    chance = np.random.default_rng(0)
    sources = [chance.integers(4, 100, length).tolist() for length in lengths]
    start = model.vocabulary.frame.start
    return sources, [[start, *chance.integers(4, 100, steps).tolist()] for _ in lengths]


def outputs(model, texts, settings, length=24, rows=64):
    frame, results = model.vocabulary.frame, {}

    def task(index, text):
        source = model.vocabulary.encode(text)[0]
        results[index] = yield SearchRequest(
            source, frame.start, frame.end, length, settings, frame.forced
        )

    tasks = (task(index, text) for index, text in enumerate(texts))
    list(search(model.decoder(), PieceIndex(model.vocabulary.texts), tasks, rows))
    return [results[index] for index in range(len(texts))]


@pytest.fixture
def named(tiny):
    return lambda family: T5_SMALL if family == "t5-small" else tiny(family)


@pytest.mark.parametrize("family", NATIVE)
@pytest.mark.parametrize("precision", ["float32", pytest.param("int8", marks=needs_int8)])
def test_pairs_read_in_one_pass_are_as_if_decoded(named, family, precision):
    model = load_model(named(family), "en", "de", precision=precision)
    sources, targets = random_batch(model, steps=11)
    labels = [target[1 : 12 - 4 * row] for row, target in enumerate(targets)]
    for source, own, reading in zip(sources, labels, model.read(sources, labels), strict=True):
        decoder = model.decoder()
        decoder.encode([source])
        for at, token in enumerate([targets[0][0], *own[:-1]]):
            step = decoder.step([0], [token], 2, True)
            np.testing.assert_allclose(reading.keys[at], step.states[0], atol=1e-3)
            np.testing.assert_allclose(reading.attention[at], step.attention[0], atol=1e-3)
            assert reading.log_probs[at] == pytest.approx(step.log_prob(0, own[at]), abs=1e-3)


@pytest.mark.parametrize("family", [*FAMILIES, "t5-small"])
def test_float32_logits(named, family):
    model, reference = (
        load_model(named(family), "en", "de", precision="float32"),
        oracle(named(family)),
    )
    sources, targets = random_batch(model, steps=10 if family == "t5-small" else 140)
    actual = stepped_logits(model, sources, targets)
    for row, (source, target) in enumerate(zip(sources, targets, strict=True)):
        with torch.no_grad():
            expected = reference(torch.tensor([source]), decoder_input_ids=torch.tensor([target]))
        np.testing.assert_allclose(actual[row], expected.logits[0], atol=5e-4, rtol=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        pytest.param(SearchSettings(1), id="greedy"),
        pytest.param(SearchSettings(4, 4, early_stopping=True), id="early"),
        pytest.param(SearchSettings(3, 3, length_penalty=0.6), id="patient"),
    ],
)
@pytest.mark.parametrize("family", [*FAMILIES, "t5-small"])
def test_float32_beams(named, family, settings):
    model, reference = (
        load_model(named(family), "en", "de", precision="float32"),
        oracle(named(family)),
    )
    vocabulary, frame = model.vocabulary, model.vocabulary.frame
    banned = [t for t, text in enumerate(vocabulary.texts) if not text and t != frame.end]
    beams = {"early_stopping": settings.early_stopping, "length_penalty": settings.length_penalty}
    for text, actual in zip(TEXTS, outputs(model, TEXTS, settings), strict=True):
        expected = reference.generate(
            torch.tensor([vocabulary.encode(text)[0]]),
            num_beams=settings.beam,
            num_return_sequences=settings.beam,
            max_new_tokens=24,
            suppress_tokens=[token for token in banned if token not in frame.forced],
            bad_words_ids=[
                [before, t] for t in frame.forced for before in range(3, vocabulary.size)
            ]
            or None,
            forced_bos_token_id=frame.forced[0] if frame.forced else None,
            forced_eos_token_id=frame.end,
            return_dict_in_generate=True,
            output_scores=True,
            use_cache=False,  # its cache fails when the decoder is deeper than the encoder
            **(beams if settings.beam > 1 else {}),
        )
        rows = [row[1 : row.index(frame.end, 1) + 1] for row in expected.sequences.tolist()]
        assert [list(output.tokens) for output in actual] == rows
        if settings.beam > 1:
            assert [o.score for o in actual] == pytest.approx(expected.sequences_scores, abs=1e-3)


@pytest.mark.parametrize("precision", ["float32", pytest.param("int8", marks=needs_int8)])
@pytest.mark.parametrize("family", ["t5-gated", "marian-swish", "nllb", "t5-small"])
def test_batched_equals_one_at_a_time(named, family, precision):
    model, settings = load_model(named(family), "en", "de", precision=precision), SearchSettings()
    together = outputs(model, TEXTS, settings, rows=12)  # sentences join as others end
    alone = [outputs(model, [text], settings)[0] for text in TEXTS]
    scores = [[o[0].score for o in own] for own in (together, alone)]
    # In float32 the order of sums differs, and a random model has outputs that all but tie.
    assert scores[0] == (scores[1] if precision == "int8" else pytest.approx(scores[1], abs=1e-4))
    if precision == "int8" or family == "t5-small":
        assert [o[0].tokens for o in together] == [o[0].tokens for o in alone]


@pytest.mark.parametrize("precision", ["half", pytest.param("int8", marks=needs_int8)])
@pytest.mark.parametrize("family", NATIVE)
def test_lower_precision_is_close_to_float32(tiny, family, precision):
    exact, rough = (
        load_model(tiny(family), "en", "de", precision=p) for p in ("float32", precision)
    )
    batch = random_batch(exact)
    texts = ~exact.vocabulary.banned
    expected, found = (stepped_logits(model, *batch)[..., texts] for model in (exact, rough))
    assert 0 < np.linalg.norm(found - expected) < 0.12 * np.linalg.norm(expected)


@needs_int8
def test_the_outlying_gains_of_a_real_model_cost_int8_little():
    models = [load_model(T5_SMALL, "en", "de", precision=p) for p in ("float32", "int8")]
    sources = [models[0].vocabulary.encode(text)[0] for text in TEXTS]
    labels = [list(found[0].tokens) for found in outputs(models[0], TEXTS, SearchSettings(1))]
    exact, rough = (
        np.concatenate([one.log_probs for one in model.read(sources, labels)]) for model in models
    )
    assert np.abs(exact - rough).mean() < 0.045  # 0.032, and 0.058 with the gains left as they are


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize(("precision", "error"), [("float32", 0.002), ("half", 0.12)])
@pytest.mark.parametrize("family", NATIVE)
def test_gpu_is_close_to_cpu(tiny, family, precision, error):
    cpu = load_model(tiny(family), "en", "de", precision="float32")
    gpu = load_model(tiny(family), "en", "de", "cuda", precision)
    batch = random_batch(cpu)
    expected, found = (stepped_logits(m, *batch)[..., ~cpu.vocabulary.banned] for m in (cpu, gpu))
    assert np.linalg.norm(found - expected) < error * np.linalg.norm(expected)


def test_the_cache_grows_without_changing_a_result(tiny):
    model = load_model(tiny("t5"), "en", "de")
    sources, targets = random_batch(model, lengths=[120] * 30, steps=30)
    crowded = stepped_logits(model, sources, targets)
    np.testing.assert_allclose(
        crowded[:1], stepped_logits(model, sources[:1], targets[:1]), atol=1e-4
    )


@pytest.mark.parametrize(
    ("family", "kind", "options", "prefix"),
    [
        ("t5-small", "AutoTokenizer", {}, "translate English to German: "),
        ("marian-swish", "MarianTokenizer", {}, ">>deu<< "),
        ("m2m100", "M2M100Tokenizer", {"src_lang": "en"}, ""),
        ("bart", "AutoTokenizer", {}, ""),
    ],
)
def test_source_ids(named, family, kind, options, prefix):
    reference = getattr(transformers, kind).from_pretrained(named(family), **options)
    vocabulary = load_model(named(family), "en", "de", precision="float32").vocabulary
    for text in [*TEXTS, "Give 5 ☃ now."]:
        assert vocabulary.encode(text)[0] == reference(prefix + text)["input_ids"]
    if family == "m2m100":
        assert vocabulary.frame.forced == (reference.get_lang_id("de"),)


@pytest.mark.skipif(not SHARED.exists(), reason="needs the shared data")
def test_ids_of_a_published_marian_tokenizer():
    from kdmt.model.checkpoint import find_checkpoint

    folder = str(SHARED / "data/marian-fr-en")
    reference = transformers.MarianTokenizer.from_pretrained(folder)
    actual = marian.vocabulary(find_checkpoint(folder), 53017, "fr", "en")
    french, english = "Fermez l’œil gauche à 5 µg ☃.", "Close the left eye."
    assert actual.encode(french)[0] == reference(french)["input_ids"]
    labels = reference(text_target=english)["input_ids"][:-1]
    assert actual.target.split(english)[0] == labels
    assert actual.decode(labels)[0] == english
