"""One domain's data, and its trained models and their translations, all kept in a work folder."""

import json
import shutil
import subprocess
import sys
import time
import zlib
from collections import Counter
from functools import cached_property
from pathlib import Path

from kdmt import Text, Translator
from kdmt.corpus import read_pairs
from kdmt.evaluate import TestSet, read_test_set
from kdmt.model.checkpoint import find_checkpoint
from kdmt.training.data.cleaning import clean, hold_out

SMALL = "google-t5/t5-small"
DEV_SIZE = 500
_OLD_TOKENS = 32100


def kdmt(*arguments):
    subprocess.run([sys.executable, "-m", "kdmt", *map(str, arguments)], check=True)


def write_pairs(path, pairs):
    lines = (json.dumps({"source": one, "target": other}) + "\n" for one, other in pairs)
    path.write_text("".join(lines), "utf-8")
    return path


def as_test(pairs):
    return TestSet([Text(text) for text, _ in pairs], [reference for _, reference in pairs])


class Domain:
    """With `dev`, the memory and the glossary come from what is left when that is held out."""

    def __init__(self, data, work, name, dev=False, pairs=None, threads=None):
        """`pairs`: as if the user had no more than these, besides those held out."""
        self.work = work / (name + "-dev" * dev + f"-{pairs}" * bool(pairs))
        self.work.mkdir(parents=True, exist_ok=True)
        folder = data / "domains" / name
        self.memory = self.train = [folder / f"train.{side}" for side in ("en", "de")]
        self.test = read_test_set(sorted(folder.glob("test.*"), reverse=True), "en", "de")
        self.options = ["--threads", threads] if threads else []
        self.threads = threads
        if dev:
            every = clean(read_pairs(self.train, "en", "de"), "en", "de", Counter())
            rest, held = ([(p.source, p.target) for p in one] for one in hold_out(every, DEV_SIZE))
            self.memory = self.train = [write_pairs(self.work / "memory.jsonl", rest)]
            self.dev = as_test(held)
        if pairs:
            first = read_pairs(self.train, "en", "de")[:pairs]
            self.memory = self.train = [write_pairs(self.work / "first.jsonl", first)]

    @cached_property
    def glossary(self) -> Path:
        if not (path := self.work / "terms.csv").exists():
            kdmt("terms", "extract", *self.memory, "--from", "en", "--to", "de", "-o", path)
        return path

    def model(self, name, *options, data=None) -> Path:
        """Trained unless it is there. A run that was stopped resumes."""
        if not (folder := self.work / name).exists():
            start = [] if "--model" in options else ["--model", SMALL]
            given = ["--data", *(data or self.train), "--glossary", self.glossary, "--to", "de"]
            began = time.monotonic()
            kdmt("train", *given, *start, *self.options, *options, "-o", folder)
            (self.work / f"{name}.minutes").write_text(f"{(time.monotonic() - began) / 60:.1f}")
        return folder

    def minutes(self, model) -> str:
        """Of the whole command that trained it."""
        path = self.work / f"{Path(model).name}.minutes"
        return path.read_text() if path.exists() else ""

    def translator(self, model, glossary=True, memory=True) -> Translator:
        return Translator.load(
            model,
            target="de",
            glossary=self.glossary if glossary else None,
            memory=self.memory if memory else None,
            threads=self.threads,
        )

    def outputs(self, model, glossary=True, memory=True, test=None) -> list[str]:
        texts = (test or self.test).texts
        of = zlib.crc32(repr([text.text for text in texts]).encode())
        name = f"{Path(model).name}-{of:x}{'-glossary' * glossary}{'-memory' * memory}.json"
        if not (path := self.work / name).exists():
            translations = self.translator(model, glossary, memory).translate(texts)
            path.write_text(json.dumps([translation.text for translation in translations]))
        return json.loads(path.read_text())

    def unblended(self, model: Path) -> Path:
        """The t5-small model as it was before its blend, which leaves new tokens alone."""
        from safetensors.torch import load_file, save_file

        if not (folder := self.work / f"{model.name}-unblended").exists():
            share = json.loads((model / "kdmt.json").read_text())["training"]["share_of_change"]
            tuned, base = load_file(model / "model.safetensors"), find_checkpoint(SMALL).tensors()
            for name, tensor in tuned.items():
                tensor[:_OLD_TOKENS].lerp_(base[name][:_OLD_TOKENS], 1 - 1 / share)
            shutil.copytree(model, folder)
            save_file(tuned, folder / "model.safetensors", {"format": "pt"})
        return folder
