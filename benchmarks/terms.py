"""Measure the term layer: opening and matching at scale, and locating a test set's terms.

    python benchmarks/terms.py --data DIR [--entries 500000]

DIR holds terms/*.jsonl, glossaries/tico-wmt21.en-fr.csv and domains/medical.en-de/train.{en,de}.
"""

import argparse
import csv
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from kdmt.knowledge import Glossary, InlineTerm, TermGraph

SMALL = 500
ROUNDS = 5
FIRST_MATCH = """
import sys, time
start = time.perf_counter()
from kdmt.knowledge import TermGraph
TermGraph.load(sys.argv[1]).glossary("en", sys.argv[2]).match(["Report any side effects."])
print(time.perf_counter() - start)
"""


def first_match_seconds(path: Path, target: str) -> float:
    """Import, open and match one sentence, in a new process."""
    command = [sys.executable, "-c", FIRST_MATCH, str(path), target]
    return float(subprocess.run(command, check=True, capture_output=True).stdout)


def invented_terms(sentences: list[str], count: int) -> list[str]:
    """500 of the text's own terms, then random phrases of its words.

    So nearly every word of the text starts some term of the large base, the slow case for a trie,
    while both bases have about as many matches to build.
    """
    words = Counter(re.findall(r"\b[a-z]{4,}\b", " ".join(sentences)))
    vocabulary = sorted(words)
    generator = random.Random(0)
    terms = dict.fromkeys(generator.sample([w for w, _ in words.most_common(2000)], SMALL))
    while len(terms) < count:
        terms[" ".join(generator.choices(vocabulary, k=generator.randint(2, 4)))] = None
    return list(terms)


def write_base(path: Path, terms: list[str]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ([term, f"{term.title().replace(' ', '')}ung"] for term in terms)
        csv.writer(file).writerows([["en", "de"], *rows])
    return path


def microseconds(glossary: Glossary, sentences: list[str]) -> tuple[float, int]:
    start = time.perf_counter()
    matches = sum(len(glossary.match([sentence])[0]) for sentence in sentences)
    return (time.perf_counter() - start) / len(sentences) * 1e6, matches


def measure_scale(data: Path, entries: int, folder: Path) -> None:
    sentences = (data / "domains/medical.en-de/train.en").read_text("utf-8").splitlines()
    terms = invented_terms(sentences, entries)
    bases = {size: write_base(folder / f"{size}.csv", terms[:size]) for size in (SMALL, entries)}
    print(f"{entries} entries, first import: {first_match_seconds(bases[entries], 'de'):.1f} s")
    opening = statistics.median(first_match_seconds(bases[entries], "de") for _ in range(ROUNDS))
    print(f"{entries} entries, new process to first match: {opening:.2f} s")
    graphs = {size: TermGraph.load(path) for size, path in bases.items()}
    rounds: dict[int, list[tuple[float, float, int]]] = {size: [] for size in graphs}
    for _ in range(ROUNDS):
        for size, graph in graphs.items():
            glossary = graph.glossary("en", "de")  # a new one has looked nothing up yet
            new, matches = microseconds(glossary, sentences)
            rounds[size].append((new, microseconds(glossary, sentences)[0], matches))
    for size, results in rounds.items():
        new, again, found = map(statistics.median, zip(*results, strict=True))
        print(
            f"{size} entries: {new:.1f} µs a sentence, {again:.1f} µs when seen before; "
            f"{found} matches in {len(sentences)} sentences"
        )


def measure_inline(path: Path) -> None:
    glossary = Glossary.empty("en", path.stem.rpartition("-")[2])
    listed = located = 0
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        terms = [InlineTerm(term["source"], tuple(term["target"])) for term in row["terms"]]
        matches = glossary.match([row["source"]], inline=terms)[0]
        placed = Counter(match.source for match in matches if match.span.end)
        listed += len(terms)
        located += (Counter(term.source for term in terms) & placed).total()
    print(f"{path.stem}: {located} of {listed} listed terms have a place of their own")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--entries", type=int, default=500_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KDMT_CACHE"] = folder
        small = arguments.data / "glossaries/tico-wmt21.en-fr.csv"
        seconds = statistics.median(first_match_seconds(small, "fr") for _ in range(ROUNDS))
        print(f"{small.name}, new process to first match: {seconds * 1000:.0f} ms")
        for path in sorted(arguments.data.glob("terms/*.jsonl")):
            measure_inline(path)
        measure_scale(arguments.data, arguments.entries, Path(folder))


if __name__ == "__main__":
    main()
