"""What training and a translation memory gain, with t5-small.

    python benchmarks/adaptation.py --data ../shared/data --work DIR [--only PART]

Models and translations are kept in the work folder, so a run that is stopped goes on later.
"""

import argparse
from pathlib import Path

from domain import SMALL, Domain, as_test, kdmt, write_pairs

from kdmt import TermGraph, Translator
from kdmt.corpus import read_pairs
from kdmt.evaluate import TestSet, compare, score
from kdmt.knowledge import Glossary
from kdmt.memory import Memory
from kdmt.training.data.cleaning import overlap_key

BASE = "google-t5/t5-base"
PLAIN = ("--recipe", "plain")
NO_TERMS = Glossary.empty("en", "de")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells):
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def bleu(test, outputs, chosen=None, against=None):
    """With `against`, also the difference from it and its p-value by paired bootstrap."""
    chosen = range(len(outputs)) if chosen is None else chosen

    def of(values):
        return [values[at] for at in chosen]

    part = TestSet(of(test.texts), of(test.references))
    if against is None or against == outputs:
        return f"{score(part, of(outputs), NO_TERMS).bleu.score:.1f}"
    ours = compare(part, of(outputs), of(against), NO_TERMS).bleu
    gain = ours.score - score(part, of(against), NO_TERMS).bleu.score
    return f"{ours.score:.1f} ({gain:+.1f}, p = {ours.p_value:.2f})"


def with_terms(domain):
    glossary = TermGraph.load(domain.glossary).glossary("en", "de")
    return [at for at, text in enumerate(domain.test.texts) if glossary.match([text.text])[0]]


def recipes(domain, models):
    """Each model with the glossary and the memory, beside the last but one."""
    terms = with_terms(domain)
    others = [at for at in range(len(domain.test.texts)) if at not in terms]
    names = (f"With entities ({len(terms)})", f"Without ({len(others)})")
    header("Model", "BLEU", *names, "No memory", "No memory, no glossary")
    peer = list(models.values())[-2]
    for at, (name, model) in enumerate(models.items(), 1):
        cells = []
        for chosen, *given in [(None,), (terms,), (others,), (None, 1, 0), (None, 0, 0)]:
            against = domain.outputs(peer, *given) if at == len(models) else None
            cells.append(bleu(domain.test, domain.outputs(model, *given), chosen, against))
        row(name, *cells)


def medical(make, data):
    domain = make("medical.en-de")
    models = {"untuned": SMALL, "plain": domain.model("plain", *PLAIN)}
    recipes(domain, models := models | {"default": domain.model("default")})
    files = [data / "general" / f"newstest2017.{side}" for side in ("en", "de")]
    news = as_test(read_pairs(files, "en", "de")[::3])
    header("Model", "BLEU on every third line of newstest2017")
    for name, model in models.items():
        row(name, bleu(news, domain.outputs(model, False, False, news)))


def software(make, data):
    domain = make("software.en-de")
    plain, default = (
        domain.model(name, *options, "--epochs", 2)
        for name, options in (("plain", PLAIN), ("default", ()))
    )
    recipes(domain, {"untuned": SMALL, "plain": plain, "default": default})


def ablation(make, data):
    domain = make("medical.en-de", dev=True)
    general = ["--general", *make("software.en-de").train]
    parts = {
        "plain": [],
        "rdrop": ["--rdrop"],
        "knowledge": ["--knowledge-loss"],
        "fuzzy": ["--fuzzy"],
        "hints": ["--hints"],
        "characters": ["--new-characters"],
        "domains": ["--domain-tags", *general],
        "full": ["--recipe", "full", *general],
    }
    terms, plain = with_terms(domain), None
    header("Part", "BLEU", f"With entities ({len(terms)})")
    for name, options in parts.items():
        outputs = domain.outputs(
            domain.model(name, *PLAIN, "--no-blend", "--max-steps", 130, *options)
        )
        plain = plain or outputs
        row(name, *(bleu(domain.test, outputs, chosen, plain) for chosen in (None, terms)))


def memory(make, data):
    header("Set", "Match", "Segments", "BLEU without the memory", "With it")
    bands = {"any": (0, 2), "exact": (1, 2), "0.7 or more": (0.7, 1), "0.4 or more": (0.4, 0.7)}
    for name in ("manual", "medical"):
        domain = make(f"{name}.en-de")
        remembered = Memory.load(*domain.memory, source="en", target="de")
        matches = [remembered.find(text.text) for text in domain.test.texts]
        scores = [match.score if match else 0 for match in matches]
        without, given = (domain.outputs(BASE, False, flag) for flag in (False, True))
        for band, (low, high) in (bands | {"none": (0, 0.4)}).items():
            if chosen := [at for at, value in enumerate(scores) if low <= value < high]:
                before = bleu(domain.test, without, chosen)
                row(name, band, len(chosen), before, bleu(domain.test, given, chosen, without))


def distillation(make, data):
    """The student sees no reference. Its glossary is that of the other parts."""
    domain = make("medical.en-de")
    student = domain.model(
        "student", "--teacher", BASE, *PLAIN, "--epochs", 2, data=domain.train[:1]
    )
    glossary = TermGraph.load(domain.glossary).glossary("en", "de")
    header("Model, with no glossary or memory", "BLEU", "Terms")
    for name, model in (("t5-small", SMALL), ("student", student), ("t5-base", BASE)):
        found = score(domain.test, domain.outputs(model, False, False), glossary)
        row(name, f"{found.bleu.score:.1f}", f"{found.terms_found} of {found.terms}")


def chinese(make, data):
    work = make("medical.en-de").work.parent
    pairs = read_pairs([data / "domains/tico.en-zh.tmx"], "en", "zh")
    held = pairs[::15]
    sources = {overlap_key(text) for text, _ in held}
    rest = write_pairs(work / "zh.jsonl", [p for p in pairs if overlap_key(p[0]) not in sources])
    terms, model, test = data / "glossaries/google-covid.en-zh.csv", work / "zh", as_test(held)
    if not model.exists():
        given = ["--data", rest, "--to", "zh", "--from-scratch", "tiny", *PLAIN, "--epochs", 20]
        kdmt("train", *given, "--dev-size", 50, "-o", model)
    glossary = TermGraph.load(terms).glossary("en", "zh")
    systems = {"a copy of the source": [text for text, _ in held]}
    for name, constraints in (("the model", "off"), ("with the glossary", "hard")):
        translator = Translator.load(model, target="zh", glossary=terms, constraints=constraints)
        systems[name] = [result.text for result in translator.translate(test.texts)]
    header(f"{len(held)} held-out segments", "BLEU", "chrF", "Terms")
    for name, outputs in systems.items():
        found = score(test, outputs, glossary)
        figures = (f"{metric.score:.1f}" for metric in (found.bleu, found.chrf))
        row(name, *figures, f"{found.terms_found} of {found.terms}")


PARTS = {
    part.__name__: part for part in (medical, software, ablation, memory, distillation, chinese)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()

    def make(name, dev=False):
        return Domain(options.data, options.work, name, dev, options.threads)

    for name in options.only:
        PARTS[name](make, options.data)


if __name__ == "__main__":
    main()
