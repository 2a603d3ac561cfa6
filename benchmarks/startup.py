"""How long a new process takes, beside `import torch`, and how much memory it needs.

python benchmarks/startup.py --data DIR
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path


def run(command, text=b""):
    """Seconds, and peak resident megabytes (as Linux counts them)."""
    start = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes) as process:
        process.stdin.write(text)
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    kdmt = Path(sys.executable).with_name("kdmt")
    french = [
        kdmt,
        "translate",
        "--to",
        "fr",
        "--glossary",
        data / "glossaries/tico-wmt21.en-fr.csv",
    ]
    commands = {
        "`import torch`": ([sys.executable, "-c", "import torch"], b""),
        "`kdmt --help`": ([kdmt, "--help"], b""),
        "one sentence, t5-base, one term repaired": (french, b"The outbreak began in May."),
    }
    print("| Command | Seconds | Against `import torch` | Peak MB |\n|---|---|---|---|")
    unit = None
    for name, command in commands.items():
        runs = [run(*command) for _ in range(8)][1:]  # the first may fill caches
        seconds = statistics.median(seconds for seconds, _ in runs)
        unit = unit or seconds
        print(f"| {name} | {seconds:.2f} | {seconds / unit:.2f}× | {runs[-1][1]:.0f} |", flush=True)
    seconds, peak = run([*french, data / "terms/tico.en-fr.jsonl"])
    print(f"| all of tico, t5-base | {seconds:.0f} | | {peak:.0f} |")


if __name__ == "__main__":
    main()
