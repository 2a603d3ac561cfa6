"""Sentence alignment on real parallel text, with sentences dropped and merged.

python benchmarks/alignment.py SOURCE TRANSLATION --to de [--paragraphs]
"""

import argparse
import random
import time
from pathlib import Path

from kdmt.corpus import read_pairs
from kdmt.languages import get_language
from kdmt.memory.aligning import Side, align
from kdmt.memory.bitext import sure_beads

DOCUMENT = 200  # pairs
# The share of pairs that lose a side, and that are merged on one; the pairs in a lost block.
DAMAGES = {
    "none": (0, 0, 0),
    "5% dropped, 5% merged": (0.05, 0.05, 0),
    "15% dropped, 15% merged": (0.15, 0.15, 0),
    "a block of 30 dropped": (0, 0, 30),
}


def damaged(pairs, dropped, merged, block, chance):
    """The true beads, each as its source sentences and its target sentences."""
    beads, rest = [], iter(pairs)
    gap, gap_side = chance.randrange(len(pairs)), chance.randrange(2)
    for number, pair in enumerate(rest):
        bead, side, draw = [[pair[0]], [pair[1]]], chance.randrange(2), chance.random()
        if gap <= number < gap + block:
            bead[gap_side] = []
        elif draw < dropped:
            bead[side] = []
        elif draw < dropped + merged and (following := next(rest, None)):
            bead = [[one, other] for one, other in zip(pair, following, strict=True)]
            bead[side] = [" ".join(bead[side])]
        beads.append(bead)
    return beads


def measure(beads, languages, paragraphs, chance):
    """The true pairs; those that are found; and those of them that an import takes."""
    texts, ends, truth = ([], []), ([], []), set()
    for bead in beads:
        starts, is_end = list(map(len, texts)), not paragraphs or chance.random() < 1 / 3
        for own, marks, sentences in zip(texts, ends, bead, strict=True):
            own += sentences
            marks += [not paragraphs] * len(sentences)
            marks[-1:] = [mark or is_end for mark in marks[-1:]]
        if all(bead):
            truth.add(tuple(range(at, len(own)) for at, own in zip(starts, texts, strict=True)))
    found = align(*map(Side, texts, ends, languages))
    paired = {(bead.source, bead.target) for bead in found if bead.source and bead.target}
    sure = {(b.source, b.target) for b, ok in zip(found, sure_beads(found), strict=True) if ok}
    return truth, paired, sure


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--to", required=True)
    parser.add_argument("--pairs", type=int, default=2000)
    parser.add_argument("--paragraphs", action="store_true", help="of three pairs on average")
    options = parser.parse_args()
    pairs = read_pairs(options.files, "en", options.to)[: options.pairs]
    languages = get_language("en"), get_language(options.to)
    print("| Damage | Precision / recall | Of what is imported | Seconds |\n|---|---|---|---|")
    for name, damage in DAMAGES.items():
        chance, start = random.Random(0), time.process_time()
        results = [
            measure(damaged(part, *damage, chance), languages, options.paragraphs, chance)
            for at in range(0, len(pairs), DOCUMENT)
            if (part := pairs[at : at + DOCUMENT])
        ]
        cells = []
        for index in (1, 2):
            right = sum(len(one[0] & one[index]) for one in results)
            totals = (sum(len(one[at]) for one in results) for at in (index, 0))
            cells.append(" / ".join(f"{100 * right / total:.1f}" for total in totals))
        print(f"| {name} | {' | '.join(cells)} | {time.process_time() - start:.1f} |")


if __name__ == "__main__":
    main()
