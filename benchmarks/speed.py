"""kdmt, with its glossary enforced, beside CTranslate2 int8 and transformers, which enforce none.

    python benchmarks/speed.py --data DIR [--every N] [SCENARIO...]

DIR holds terms/*.jsonl, glossaries/tico-wmt21.en-fr.csv and marian-fr-en/. Every engine gets the
same sentences, each once, and its time includes tokenising. Loading is not timed.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import peers
import torch
import transformers
from peers import timed

from kdmt import Translator
from kdmt.evaluate import TestSet, read_test_set, score
from kdmt.files import cache_dir
from kdmt.knowledge import InlineTerm
from kdmt.model import load_model
from kdmt.runtime.local import run_locally
from kdmt.search import PieceIndex, SearchRequest
from kdmt.translator import Settings, Text

SMALL, BASE = "google-t5/t5-small", "google-t5/t5-base"
LANGUAGES = {"tico": "fr", "iate-exact": "de", "wmt25-software": "de"}
AVX2_ONLY = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx2,+fma,+f16c,+bmi,+bmi2",
    "CT2_FORCE_CPU_ISA": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}


class Benchmark:
    def __init__(self, data, every):
        self._data, self._every = data, every

    def test_set(self, name, every=1):
        """Without repeated segments, which kdmt would translate only once."""
        path = self._data / f"terms/{name}.en-{LANGUAGES[name]}.jsonl"
        whole = read_test_set([path], "en", LANGUAGES[name])
        pairs = {t.text: (t, r) for t, r in zip(whole.texts, whole.references, strict=True)}
        kept = list(pairs.values())[:: every * self._every]
        # tico goes with its glossary file, and the others with each line's own terms.
        texts = [Text(text.text) if name == "tico" else text for text, _ in kept]
        return TestSet(texts, [reference for _, reference in kept])

    @cache  # noqa: B019
    def peer(self, model, language, beam, one_by_one):
        name = "tico" if language == "fr" else "iate-exact"
        texts = self.test_set(name).texts
        count = 8 if one_by_one else 192 if model == SMALL else 96
        trial = [text.text for text in texts[:: max(len(texts) // count, 1)]]
        return peers.best_ctranslate2(model, language, trial, one_by_one, beam_size=beam)

    def race(self, label, model, name, test=None, beam=4, one_by_one=False, others=()):
        test, language = test or self.test_set(name), LANGUAGES[name]
        given = any(text.terms for text in test.texts)
        glossary = None if given else self._data / "glossaries/tico-wmt21.en-fr.csv"
        ours = Translator.load(model, target=language, glossary=glossary, beam=beam)
        ours.translate(["Warm up.", Text("Shut the valve.", (InlineTerm("valve", ("Hahn",)),))])
        peer, setting = self.peer(model, language, beam, one_by_one)

        def run(translate, inputs):
            outputs, seconds = timed(peers.singly(translate) if one_by_one else translate, inputs)
            return len(inputs) / seconds, score(test, outputs, ours.glossary)

        def kdmt(translator):
            return lambda texts: [result.text for result in translator.translate(texts)]

        sentences = [text.text for text in test.texts]
        theirs = run(peer, sentences)
        label = f"{label}, {model.partition('/')[2]}, {len(sentences)} segments"
        _row(label, f"CTranslate2 ({setting})", *theirs, theirs[0])
        _row("", "kdmt", *run(kdmt(ours), test.texts), theirs[0])
        if "float32" in others:
            plain = Translator.load(model, target=language, glossary=glossary, precision="float32")
            _row("", "kdmt, float32", *run(kdmt(plain), test.texts), theirs[0])
        if "transformers" in others:
            engine = peers.transformers_engine(model, language)
            _row("", "transformers", *run(engine, sentences), theirs[0])

    def main(self):
        for model in (SMALL, BASE):
            for name in ("tico", "iate-exact"):
                self.race(name, model, name)

    def repairs(self):
        for model in (SMALL, BASE):
            self.race("wmt25-software", model, "wmt25-software")

    def transformers(self):
        self.race(
            "tico", SMALL, "tico", self.test_set("tico", 4), others=("float32", "transformers")
        )

    def greedy(self):
        self.race("tico, greedy", SMALL, "tico", beam=1)

    def latency(self):
        for model in (SMALL, BASE):
            self.race(
                "tico, one at a time", model, "tico", self.test_set("tico", 20), one_by_one=True
            )

    def terms(self):
        whole = self.test_set("tico")
        segments = zip(whole.texts, whole.references, _word_pairs(whole), strict=True)
        rows = [(t.text, reference, found) for t, reference, found in segments if len(found) >= 20]
        for count in (1, 5, 20):
            texts = [Text(text, tuple(found[:count])) for text, _, found in rows]
            test = TestSet(texts, [reference for _, reference, _ in rows])
            self.race(f"tico, {count} term{'s' * (count > 1)} each", SMALL, "tico", test)

    def marian(self, length=32):
        """Random weights write no language, so this times the engine without the verifier."""
        folder = _random_marian(self._data / "marian-fr-en")
        sentences = self.test_set("tico", 2).references
        fixed = {"beam_size": 4, "min_decoding_length": length, "max_decoding_length": length}
        peer, setting = peers.best_ctranslate2(folder, None, sentences[::4], **fixed)
        model = load_model(str(folder), "fr", "en")
        vocabulary, frame = model.vocabulary, model.vocabulary.frame

        def task(sentence):
            job = SearchRequest(vocabulary.encode(sentence)[0], frame.start, frame.end, length + 1)
            best = (yield job)[0]
            assert len(best.tokens) == length + 1
            return vocabulary.decode(best.tokens)

        def ours(sentences):
            pieces = PieceIndex(vocabulary.texts)
            engine = SimpleNamespace(model=model, pieces=pieces, settings=Settings(), task=task)
            return list(run_locally(engine, sorted(sentences, key=len, reverse=True)))

        ours(sentences[:2])
        theirs = len(sentences) / timed(peer, sentences)[1]
        label = f"random Marian, {length} tokens, {len(sentences)} segments"
        _row(label, f"CTranslate2 ({setting})", theirs, None, theirs)
        _row("", "kdmt", len(sentences) / timed(ours, sentences)[1], None, theirs)

    def avx2(self):
        if AVX2_ONLY.items() <= os.environ.items():
            self.race("tico, AVX2 only", SMALL, "tico", self.test_set("tico", 2))
            return
        # The libraries read these as they are imported.
        options = ["--data", self._data, "--every", str(self._every), "--no-header", "avx2"]
        subprocess.run([sys.executable, __file__, *options], env=os.environ | AVX2_ONLY, check=True)


def _word_pairs(test):
    """Each segment's words with their translations in its reference, the surest pairs first.

    Words are paired by how often they occur together in the set, and how alike they look.
    """
    words = re.compile(r"[^\W\d_]{4,}")
    texts = zip(test.texts, test.references, strict=True)
    sides = [(set(words.findall(t.text)), set(words.findall(r))) for t, r in texts]
    alone = Counter(key for pair in sides for side in (0, 1) for key in product([side], pair[side]))
    together = Counter(pair for ours, theirs in sides for pair in product(ours, theirs))

    def doubt(pair):
        dice = 2 * together[pair] / (alone[0, pair[0]] + alone[1, pair[1]] + 1)
        return -dice - SequenceMatcher(None, *pair).ratio(), pair

    for ours, theirs in sides:
        terms = []
        for word, translation in (
            sorted(product(ours, theirs), key=doubt) if len(ours) >= 24 else ()
        ):
            if word in ours and translation in theirs:
                ours.remove(word)
                theirs.remove(translation)
                terms.append(InlineTerm(word, (translation,)))
        yield terms


def _random_marian(tokenizer_folder):
    """OPUS-MT's usual size, and a head that never ends a sentence."""
    folder = cache_dir() / "benchmarks" / "random-marian"
    if not (folder / "model.safetensors").exists():
        shutil.copytree(tokenizer_folder, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        folder.chmod(0o755)
        config = transformers.MarianConfig.from_pretrained(folder, d_model=512)
        config.encoder_attention_heads = config.decoder_attention_heads = 8
        config.encoder_ffn_dim = config.decoder_ffn_dim = 2048
        config.activation_function = "swish"
        torch.manual_seed(0)
        model = transformers.MarianMTModel(config).float()
        model.final_logits_bias[0, config.eos_token_id] = -100
        model.save_pretrained(folder)
    return folder


def _row(label, engine, speed, scores, peer_speed):
    quality = ["", "", ""]
    if scores:
        rate = scores.terms_found / max(scores.terms, 1)
        quality = [f"{scores.bleu.score:.2f}", f"{scores.chrf.score:.2f}", f"{rate:.1%}"]
    cells = [label, engine, f"{speed:.1f}", f"{speed / peer_speed:.2f}×", *quality]
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    scenarios = ["main", "repairs", "transformers", "greedy", "latency", "terms", "marian", "avx2"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="*", default=scenarios, help=", ".join(scenarios))
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--every", type=int, default=1, help="take every Nth segment")
    parser.add_argument("--no-header", action="store_true")
    args = parser.parse_args()
    if unknown := set(args.scenario) - set(scenarios):
        parser.error(f"no scenario {unknown.pop()}")
    if not args.no_header:
        print("| Input | Engine | Segments/s | Speed | BLEU | chrF | Terms |")
        print("|---|---|---|---|---|---|---|", flush=True)
    benchmark = Benchmark(args.data, args.every)
    for scenario in args.scenario:
        getattr(benchmark, scenario)()
