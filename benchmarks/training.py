"""Training speed on the plain loss, beside a tuned transformers loop.

    python benchmarks/training.py --data ../shared/data

Both train t5-small on the same pairs, with dropout, clipping and fused AdamW. Each round runs
each side in a new process, and the first steps are not timed.
"""

import argparse
import multiprocessing
import random
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from domain import SMALL, write_pairs

from kdmt.corpus import read_pairs

UNTIMED = 6  # steps


def transformers_loop(pairs):
    """Batches of 32 that are grouped by length, in bfloat16."""
    import torch
    import transformers

    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(SMALL).train()
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMALL)
    optimiser = torch.optim.AdamW(model.parameters(), 5e-4, fused=True)
    rows = [tokenizer(f"translate English to German: {one}", text_target=two) for one, two in pairs]
    rows.sort(key=lambda row: max(len(row.input_ids), len(row.labels)))
    batches = [rows[at : at + 32] for at in range(0, len(rows), 32)]
    random.Random(0).shuffle(batches)
    collate = transformers.DataCollatorForSeq2Seq(tokenizer)
    for step, batch in enumerate(batches[:UNTIMED] + batches):
        if step == UNTIMED:
            start = time.perf_counter()
        with torch.autocast("cpu", torch.bfloat16):
            loss = model(**collate(batch), use_cache=False).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
    return sum(len(row.labels) for row in rows) / (time.perf_counter() - start)


def kdmt_loop(pairs):
    """A real run, timed from the end of one step to the end of its last."""
    from kdmt.training import train
    from kdmt.training.trainer.trainer import Trainer

    ends, step = [], Trainer.step

    def counted(self, examples, *settings):
        loss = step(self, examples, *settings)
        ends.append((time.perf_counter(), sum(len(example.labels) for example in examples)))
        return loss

    Trainer.step = counted
    with tempfile.TemporaryDirectory() as folder:
        data = write_pairs(Path(folder) / "pairs.jsonl", pairs)
        options = {"model": SMALL, "recipe": "plain", "max_steps": 45, "epochs": 3, "dev_size": 4}
        train(data, Path(folder) / "model", target="de", **options)
    return sum(tokens for _, tokens in ends[UNTIMED:]) / (ends[-1][0] - ends[UNTIMED - 1][0])


def measured(loop, pairs):
    return loop(pairs), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    files = [options.data / "domains/medical.en-de" / f"train.{side}" for side in ("en", "de")]
    short = [pair for pair in read_pairs(files, "en", "de") if max(map(len, pair)) < 600]
    pairs = random.Random(0).sample(short, 960)
    print("| Round | Loop | Target tokens/s | Peak memory |\n|---|---|---|---|")
    for number in range(1, options.rounds + 1):
        for name, loop in (("transformers", transformers_loop), ("kdmt", kdmt_loop)):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                speed, peak = pool.submit(measured, loop, pairs).result()
            print(f"| {number} | {name} | {speed:.0f} | {peak:.1f} GB |", flush=True)


if __name__ == "__main__":
    main()
