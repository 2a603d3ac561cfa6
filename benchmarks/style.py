"""Whether address and instructions come out as they were asked for.

    python benchmarks/style.py --data DIR [--model NAME] [--keep FOLDER]

DIR holds formality/cocoa.en-LANG.jsonl and domains/. `--keep` saves the instructions, to be read.
"""

import argparse
import json
import random
import re
from pathlib import Path

import sacrebleu

from kdmt import Translator
from kdmt.languages.style.guide import Style

LEVELS = ("formal", "informal")
INSTRUCTIONS = 50  # of each domain
# Chosen without kdmt's parser, which is under test.
COMMAND = re.compile(
    r"(?:(?:If|To|When|Before|After) [^,.:;]+, )?(?:[Pp]lease |[Dd]o not |[Nn]ever |[Aa]lways )?"
    r"(?i:take|use|keep|tell|ask|store|remove|check|wash|stop|read|talk|contact|hold|press|put"
    r"|click|select|enter|choose|open|drag|type|set|specify|place|turn|pull|push|inject|make) "
    r"[a-z][^•]{10,140}\."
)


def has(text, marks):
    """As in the IWSLT 2022 formality task: any of the reference's marked phrases."""
    return any(re.search(rf"(?<!\w){re.escape(mark)}(?!\w)", text) for mark in marks)


def address(data, model):
    print("| Language | Asked | As asked | Can be told | BLEU | With no rule for address |")
    print("|---|---|---|---|---|---|")
    for language in ("de", "fr"):
        lines = (data / f"formality/cocoa.en-{language}.jsonl").read_text("utf-8").splitlines()
        rows = list(map(json.loads, lines))
        sources, translator = (
            [row["source"] for row in rows],
            Translator.load(model, target=language),
        )
        unruled = translator.using()
        unruled.style = Style(is_learnt=True)
        plain = [result.text for result in unruled.translate(sources)]
        for level, other in (LEVELS, LEVELS[::-1]):
            texts = [one.text for one in translator.using(formality=level).translate(sources)]
            right = told = 0
            for row, text in zip(rows, texts, strict=True):
                own, wrong = (has(text, row[f"{one}_marks"]) for one in (level, other))
                right, told = right + (own and not wrong), told + (own != wrong)
            references = [[row[level] for row in rows]]
            scores = (sacrebleu.corpus_bleu(one, references).score for one in (texts, plain))
            cells = f"{right / told:.1%}", f"{told / len(rows):.0%}", *(f"{s:.1f}" for s in scores)
            print("|", language, "|", level, "|", " | ".join(cells), "|", flush=True)


def instructions(data, model, keep):
    sources = []
    for name in ("medical", "manual"):
        lines = (data / f"domains/{name}.en-fr/train.en").read_text("utf-8").splitlines()
        commands = sorted(set(filter(COMMAND.fullmatch, lines)))
        sources += random.Random(8).sample(commands, INSTRUCTIONS)
    keep.mkdir(parents=True, exist_ok=True)
    for language in ("de", "fr"):
        for form in ("imperative", "infinitive"):
            translator = Translator.load(model, target=language, style=Style(instructions=form))
            lines = (
                f"{one.source}\t{one.text}\t{[f.kind for f in one.findings]}\n"
                for one in translator.translate(sources)
            )
            (keep / f"{language}.{form}.tsv").write_text("".join(lines), "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-base")
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    if options.keep:
        instructions(options.data, options.model, options.keep)
    address(options.data, options.model)


if __name__ == "__main__":
    main()
