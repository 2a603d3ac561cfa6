"""Lookup time in a large translation memory.

    python benchmarks/memory.py --data ../shared/data

No public memory of this size is at hand, so one is made from the sample domains: each segment
is the start of one real sentence and the end of another. Real sentences are then looked up, and
segments of the memory with a word changed.
"""

import argparse
import os
import random
import resource
import statistics
import tempfile
import time
from pathlib import Path

from kdmt.memory import Memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--segments", type=int, default=1_000_000)
    options, chance = parser.parse_args(), random.Random(0)

    def lines(part):
        files = sorted(options.data.glob(f"domains/*/{part}.en"))
        return [line.split() for file in files for line in file.read_text("utf-8").splitlines()]

    real, changed = lines("train"), []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KDMT_CACHE"], path = folder, Path(folder) / "memory.tsv"
        with path.open("w", encoding="utf-8") as file:
            file.write("en\tde\n")
            for number in range(options.segments):
                one, other = chance.sample(real, 2)
                words = [*one[: len(one) // 2 + 1], *other[len(other) // 2 :]]
                file.write(f"{' '.join(words).replace(chr(34), '')}\tSatz {number}\n")
                if len(words) > 9 and len(changed) < 1000:
                    words[chance.randrange(len(words))] = "something"
                    changed.append(words)
        for name in ("first load, which builds the index", "later load"):
            start = time.perf_counter()
            memory = Memory.load(path, source="en", target="de")
            print(f"{name}: {time.perf_counter() - start:.2f} s")
        for name, queries in (("test sentences", lines("test")), ("one word changed", changed)):
            times, near = [], 0
            for text in map(" ".join, queries):
                start = time.perf_counter()
                match = memory.find(text)
                times.append(1000 * (time.perf_counter() - start))
                near += bool(match and match.score >= 0.7)
            slowest = statistics.quantiles(times, n=100)[-1]
            print(
                f"{name}: mean {statistics.fmean(times):.1f} ms, 99th percentile {slowest:.1f} ms;"
                f" a match of 0.7 or more for {near} of {len(times)}"
            )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main()
