"""An ablation of term repair: each strategy and guard is turned off in turn.

    python benchmarks/repair.py --data DIR --cases FILE [--model NAME]

FILE has a `source`, `to`, `glossary` rows, and the patterns `must` and `must_not` on each line. DIR
holds terms/wmt25-software.en-de.jsonl, where most terms need repair.
"""

import argparse
import json
import re
from pathlib import Path
from unittest.mock import patch

from kdmt import TermGraph, Translator
from kdmt.evaluate import read_test_set, score
from kdmt.repair import fidelity, options, substitution
from kdmt.translator import sentence


def variants():
    yield "Nothing", patch.object(sentence, "TERM_STRATEGIES", sentence.TERM_STRATEGIES)
    for strategy in sentence.TERM_STRATEGIES:
        others = tuple(one for one in sentence.TERM_STRATEGIES if one is not strategy)
        yield f"`{strategy.__name__}`", patch.object(sentence, "TERM_STRATEGIES", others)
    yield "The rules of fidelity", patch.object(fidelity, "objection", lambda *_: None)
    yield "The grammar's order of edits", patch.object(substitution, "_RANK_COST", 0)
    yield "The model's choice among edits", patch.object(substitution, "_RANK_COST", 1e6)
    yield "The model's veto", patch.object(sentence.Attempt, "is_disrupted", never)
    yield "The ban on the draft's own word", patch.object(options, "_own_word_bans", lambda *_: ())
    yield "The bias to the draft", patch.object(options, "biased", lambda given, *_: given)


def never(*_):
    yield from ()
    return False


def is_right(case, text):
    wanted = all(re.search(pattern, text) for pattern in case.get("must", []))
    return wanted and not any(re.search(pattern, text) for pattern in case.get("must_not", []))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--cases", type=Path, required=True)
    parser.add_argument("--model", default="google-t5/t5-base")
    args = parser.parse_args()

    cases = map(json.loads, args.cases.read_text("utf-8").splitlines())
    cases = [case for case in cases if "translation" not in case]
    test = read_test_set([args.data / "terms/wmt25-software.en-de.jsonl"], "en", "de")
    translators = {to: Translator.load(args.model, target=to, threads=1) for to in ("de", "fr")}
    print(f"| Without | Cases right, of {len(cases)} | BLEU | chrF | Terms | Findings |")
    print("|---|---|---|---|---|---|")
    for name, variant in variants():
        with variant:
            right = 0
            for case in cases:
                graph = TermGraph.from_pairs(case["glossary"], "en", case["to"])
                translator = translators[case["to"]].using(
                    glossary=graph.glossary("en", case["to"])
                )
                right += is_right(case, translator.translate(case["source"]).text)
            results = translators["de"].translate(test.texts)
        scores = score(test, [result.text for result in results], translators["de"].glossary)
        findings = sum(len(result.findings) for result in results)
        print(
            f"| {name} | {right} | {scores.bleu.score:.2f} | {scores.chrf.score:.2f} "
            f"| {scores.terms_found / scores.terms:.1%} | {findings} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
