"""What a glossary does to quality: each term set with its terms off, hard and soft.

    python benchmarks/quality.py --data DIR [--model NAME] [--keep FOLDER] [--domains]

DIR holds terms/*.jsonl. The last rows swap a fifth of the entries for wrong ones, where soft
should beat hard. `--keep` saves the translations, for an independent scorer. `--domains` scores
the built-in knowledge and a program's labels instead, on DIR/domains.
"""

import argparse
import random
from dataclasses import replace
from itertools import product
from pathlib import Path

from kdmt import Translator
from kdmt.evaluate import read_test_set, score

SETS = {
    "iate-exact": "de",
    "iate-inflected": "de",
    "tico": "fr",
    "wmt25-software": "de",
}


def with_wrong_terms(texts, share=0.2):
    """The same texts, with some glossary entries given another entry's translation."""
    chance = random.Random(0)
    entries = sorted({(term.source, term.targets) for text in texts for term in text.terms})
    wrong = {source: chance.choice(entries)[1] for source, _ in entries if chance.random() < share}
    return [
        replace(
            text,
            terms=tuple(replace(t, targets=wrong.get(t.source, t.targets)) for t in text.terms),
        )
        for text in texts
    ]


def domains(data, model):
    print("| Set | No knowledge | Default | With `labels.csv` |\n|---|---|---|---|")
    for name, language in product(("medical", "manual"), ("de", "fr")):
        folder = data / f"domains/{name}.en-{language}"
        files = ["dev.jsonl"] if name == "manual" else ["test.en", f"test.{language}"]
        test, cells = read_test_set([folder / file for file in files], "en", language), []
        labels = [{"glossary": path} for path in folder.glob("labels.csv")]
        for options in ({"knowledge": False}, {}, *labels):
            translator = Translator.load(model, target=language, **options)
            texts = [result.text for result in translator.translate(test.texts)]
            scores = score(test, texts, translator.glossary)
            cells.append(f"{scores.bleu.score:.2f} / {scores.chrf.score:.2f}")
        print(f"| {folder.name} | {' | '.join(cells)} |{' |' * (not labels)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-base")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--domains", action="store_true")
    args = parser.parse_args()
    if args.domains:
        domains(args.data, args.model)
        return

    runs = [(name, mode, False) for name in SETS for mode in ("off", "hard")]
    runs += [
        ("iate-exact", "soft", False),
        ("iate-exact", "hard", True),
        ("iate-exact", "soft", True),
    ]
    print("| Set | Constraints | BLEU | chrF | Terms | Findings |\n|---|---|---|---|---|---|")
    for name, mode, spoiled in runs:
        language = SETS[name]
        test = read_test_set([args.data / f"terms/{name}.en-{language}.jsonl"], "en", language)
        translator = Translator.load(args.model, target=language, constraints=mode)
        results = translator.translate(with_wrong_terms(test.texts) if spoiled else test.texts)
        texts = [result.text for result in results]
        scores = score(test, texts, translator.glossary)
        label = mode + ", a fifth wrong" * spoiled
        findings = sum(len(result.findings) for result in results)
        print(
            f"| {name} | {label} | {scores.bleu.score:.2f} | {scores.chrf.score:.2f} "
            f"| {scores.terms_found / scores.terms:.1%} | {findings} |",
            flush=True,
        )
        if args.keep:
            args.keep.mkdir(parents=True, exist_ok=True)
            path = args.keep / f"{name}.{mode}{'-wrong' * spoiled}.txt"
            path.write_text("".join(text + "\n" for text in texts), encoding="utf-8")


if __name__ == "__main__":
    main()
