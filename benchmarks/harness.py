"""Runs the rows of features.py: their inputs, their interfaces, the timing and the table."""

import argparse
import csv
import gc
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from http_client import Client
from samples import write_pairs, write_sample
from server import serving

from kdmt import KdmtError, Translator
from kdmt.corpus import read_pairs
from kdmt.files import cache_dir

GLOSSARY = "medical"


@dataclass(frozen=True, slots=True)
class Row:
    feature: str
    interface: str
    size: int
    unit: str
    prepare: Callable[["Bench", int], Callable[[], object]]  # makes an input; its result is timed


class Bench:
    """The data and the three interfaces. A server is started when a row first needs it."""

    def __init__(self, data, model, stack):
        self.data, self.model, self._stack = data, model, stack
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._chance = random.Random(0)
        self.translator = Translator.load(model, target="fr", glossary=GLOSSARY)
        self.translator.translate("Close the valve.")  # a first run fills the cache
        # The user's cache lends its weights and kernels, and gets nothing made from our inputs.
        user_cache = cache_dir().resolve()
        for name in ("kernels", "lexicons"):
            (user_cache / name).mkdir(exist_ok=True)
            (self._folder / name).symlink_to(user_cache / name)
        (self._folder / "models").mkdir()
        for path in user_cache.glob("models/*.int8"):
            (self._folder / "models" / path.name).symlink_to(path)
        os.environ["KDMT_CACHE"] = str(self._folder)

    @cached_property
    def corpus(self):
        files = [self.data / f"domains/medical.en-fr/train.{side}" for side in ("en", "fr")]
        return dict(read_pairs(files, "en", "fr"))

    @cached_property
    def _sentences(self):
        """Of middling length, so that ten times as many is ten times the work."""
        return [text for text in self.corpus if re.fullmatch(r"[A-Z][^.]{30,150}\.", text)]

    @cached_property
    def _concepts(self):
        with (self.data / "orphanet/orphanet_concepts.tsv").open(encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t")
            return list({row["en"]: row["fr"] for row in rows if row["en"] and row["fr"]}.items())

    def pairs(self, count):
        return self._sample(list(self.corpus.items()), count)

    def concepts(self, count):
        return self._sample(self._concepts, count)

    def sentences(self, count):
        return self._sample(self._sentences, count)

    def many_sentences(self, count):
        """More than the corpus has. Numbered, since a repeated sentence is translated once."""
        chosen = self._chance.choices(self._sentences, k=count)
        return [f"{text[:-1]} ({number})." for number, text in enumerate(chosen)]

    def _sample(self, items, count):
        if count > len(items):
            raise SystemExit(f"{self.data} has {len(items)} of the {count} needed; lower --scale")
        return self._chance.sample(items, count)

    def path(self, name):
        return Path(tempfile.mkdtemp(dir=self._folder), name)

    def file(self, kind, count, many=False):
        sentences = self.many_sentences(count) if many else self.sentences(count)
        return write_sample(self.path(f"in.{kind}"), sentences)

    def table(self, pairs):
        return write_pairs(self.path("pairs.csv"), pairs)

    @property
    def options(self):
        return ["--to", "fr", "--model", self.model, "--glossary", GLOSSARY]

    @cached_property
    def server(self):
        return self.serve()

    def serve(self, *options):
        return Client(self._stack.enter_context(serving(self.model, GLOSSARY, *options))[1])


def command(*arguments, stdin=b""):
    def run():
        program = Path(sys.executable).with_name("kdmt")
        done = subprocess.run([program, *arguments], input=stdin, capture_output=True)
        if done.returncode:
            raise RuntimeError(done.stderr.decode().strip().rpartition("\n")[2])

    return run


def timed(row, bench, size):
    """The seconds for the small input and for the large."""
    seconds = []
    for count in [size] * (row.interface != "CLI") + [size, 10 * size]:
        run = row.prepare(bench, count)
        gc.collect()  # so that this run does not pay for what earlier ones left
        start = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - start)
    return seconds[-2:]


def main(rows, description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument(
        "--only",
        action="append",
        metavar="NAME",
        help='rows that have all its words, such as "docx", "HTTP" or "term CLI"; may be repeated',
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies the size of each input")
    options = parser.parse_args()

    def words(text):
        return set(re.findall(r"\w+", text.lower()))

    wanted = list(map(words, options.only or [""]))
    chosen = [r for r in rows if any(w <= words(f"{r.feature} {r.interface}") for w in wanted)]
    if not chosen:
        names = "; ".join(dict.fromkeys(row.feature for row in rows))
        parser.error(f"no row has that name; there are: {names}")

    print("| Feature | Interface | Small input | Seconds | Seconds at ten times | Growth |")
    print("|---|---|---|---|---|---|", flush=True)
    failed = False
    with ExitStack() as stack:
        bench = Bench(options.data, options.model, stack)
        for row in chosen:
            size = max(1, round(row.size * options.scale))
            try:
                small, large = timed(row, bench, size)
                cells = f"{small:.3f} | {large:.3f} | {large / small:.1f}×"
            except (RuntimeError, KdmtError) as error:  # the other rows are still worth having
                cells, failed = f"failed: {error} | |", True
            print(f"| {row.feature} | {row.interface} | {size} {row.unit} | {cells} |", flush=True)
    sys.exit(failed)
