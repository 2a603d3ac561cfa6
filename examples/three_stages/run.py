"""Compare three ways to a domain's model, and print a table.

    python examples/three_stages/run.py --train train.en train.de --test test.en test.de \\
        --general other.en other.de --to de --work stages

Terms are mined from the training pairs, which are also the memory. A stage that is in the work
folder is not trained again.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from kdmt import TermGraph, Translator
from kdmt.cli import app
from kdmt.corpus import read_pairs
from kdmt.evaluate import read_test_set, score
from kdmt.training import RECIPES, train


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--train", "--test", "--general"):
        parser.add_argument(name, type=Path, nargs="+", required=True, metavar="FILE")
    parser.add_argument("--from", dest="source", default="en")
    parser.add_argument("--to", dest="target", required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--epochs", type=float, default=1, help="from scratch, ten times as many")
    parser.add_argument("--threads", type=int)
    given = parser.parse_args()
    pair = {"source": given.source, "target": given.target}

    terms = given.work / "terms.csv"
    if not terms.exists():
        options = ["--from", given.source, "--to", given.target, "-o", terms]
        app(["terms", "extract", *map(str, [*given.train, *options])], standalone_mode=False)

    tagged = replace(RECIPES["plain"], domain_tags=True)
    tuned = {"model": given.model, "general": given.general, "epochs": given.epochs}
    stages = {
        "In-domain, from scratch": {
            "from_scratch": "tiny",
            "recipe": "plain",
            "epochs": 10 * given.epochs,
        },
        "Pretrained, tuned with domain tags": tuned | {"recipe": tagged},
        "And fuzzy entity augmentation": tuned | {"recipe": replace(tagged, fuzzy=True)},
    }
    test = read_test_set(given.test, **pair)
    glossary = TermGraph.load(terms).glossary(**pair)
    rows = []
    for number, (name, options) in enumerate(stages.items(), 1):
        if not (folder := given.work / f"stage-{number}").exists():
            train(given.train, folder, glossary=terms, threads=given.threads, **pair, **options)
        for memory in (None, given.train):
            translator = Translator.load(folder, memory=memory, threads=given.threads, **pair)
            found = score(test, [t.text for t in translator.translate(test.texts)], glossary)
            name += f" | {found.bleu.score:.1f} | {found.chrf.score:.1f}"
        rows.append(f"| {name} |")
    print(
        f"{len(read_pairs(given.train, **pair)):,} training pairs, {len(test.texts)} test pairs\n"
    )
    print("| Stage | BLEU | chrF | BLEU with the memory | chrF |\n|---|---|---|---|---|")
    print("\n".join(rows))


if __name__ == "__main__":
    main()
