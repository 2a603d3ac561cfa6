"""Calibrated heads and thresholds, beside the upper layers and the constants that were set on T5.

    python benchmarks/calibration.py --data DIR [--lines 200] MODEL...

DIR holds terms/*.jsonl. Nearly every line of the two sets needs a term put in its place.
"""

import argparse
from pathlib import Path
from unittest.mock import patch

import numpy as np

from kdmt import Translator
from kdmt.evaluate import TestSet, read_test_set, score
from kdmt.model import calibration, loading
from kdmt.profile import Profile

SETS = {"wmt25-software": "de", "tico": "fr"}


def constants(*arguments):
    heads = np.zeros_like(calibration.calibrated(*arguments).heads)
    heads[len(heads) // 3 :] = 1
    return calibration.Calibration(heads, Profile())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--lines", type=int, default=200)
    options = parser.parse_args()
    print("| Model | Set | Constants: chrF, terms, findings | Calibrated |\n|---|---|---|---|")
    for model in options.models:
        for name, language in SETS.items():
            whole = read_test_set(
                [options.data / f"terms/{name}.en-{language}.jsonl"], "en", language
            )
            test, cells = (
                TestSet(whole.texts[: options.lines], whole.references[: options.lines]),
                [],
            )
            for profile in (constants, calibration.calibrated):
                with patch.object(loading, "calibrated", profile):
                    translator = Translator.load(model, target=language)
                results = translator.translate(test.texts)
                found = score(test, [result.text for result in results], translator.glossary)
                findings = sum(len(result.findings) for result in results)
                terms = found.terms_found / found.terms
                cells.append(f"{found.chrf.score:.1f}, {terms:.1%}, {findings}")
            print(f"| {model} | {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
