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
MINUTES = {"medical": 12, "manual": 14}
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


def in_minutes(domain, name, minutes, *options):
    return domain.model(name, "--max-minutes", minutes, *options)


def plain_in(domain, minutes):
    """It uses all the time, and keeps its best weights."""
    return in_minutes(domain, "plain", minutes, *PLAIN, "--no-blend", "--epochs", 50)


def recipes(domain, models, data):
    """Each model with the glossary and the memory, and its gain over the second."""
    terms, peer = with_terms(domain), list(models.values())[1]
    files = [data / "general" / f"newstest2017.{side}" for side in ("en", "de")]
    news = as_test(read_pairs(files, "en", "de")[::6])
    names = (f"With terms ({len(terms)})", "No glossary or memory", "Terms missed", "News")
    header(domain.work.name, "Minutes", "BLEU", *names)
    glossary = TermGraph.load(domain.glossary).glossary("en", "de")
    for at, (name, model) in enumerate(models.items()):
        cells = [domain.minutes(model)]
        for chosen, *given in [(None,), (terms,), (None, False, False)]:
            against = domain.outputs(peer, *given) if at > 1 else None
            cells.append(bleu(domain.test, domain.outputs(model, *given), chosen, against))
        found = score(domain.test, domain.outputs(model, False, False), glossary)
        cells.append(f"{found.terms - found.terms_found} of {found.terms}")
        row(name, *cells, bleu(news, domain.outputs(model, False, False, news)))


def default(make, data):
    for name, minutes in MINUTES.items():
        domain = make(f"{name}.en-de")
        models = {"untuned": SMALL, "plain": plain_in(domain, minutes)}
        models["default"] = in_minutes(domain, "default", minutes)
        recipes(domain, models | {"unblended": domain.unblended(models["default"])}, data)


def ablation(make, data):
    """On a small corpus, where several epochs fit. Each run makes six passes over it, since
    R-Drop makes two in the third and the fourth epoch. `--dev` chose the settings."""
    domain = make("medical.en-de", pairs=1500, hold_out=True)
    runs = {
        "default": [],
        "no-rdrop": ["--no-rdrop", "--epochs", 6],
        "rdrop-2.5": ["--rdrop-weight", 2.5, "--epochs", 3],
        "no-knowledge-loss": ["--no-knowledge-loss"],
    }
    models = {name: domain.model(name, "--dev-size", 100, *own) for name, own in runs.items()}
    recipes(domain, {"untuned": SMALL} | models, data)


def fifth(make, data):
    """Trained on the first fifth of the pages, and given all of them as the memory."""
    domain, whole = make("manual.en-de", pairs=5600), make("manual.en-de")
    models = {"untuned": SMALL, "plain": plain_in(domain, 6)}
    models["default"] = in_minutes(domain, "default", 6)
    domain.memory = whole.memory
    recipes(domain, models, data)


def base(make, data):
    domain = make("medical.en-de")
    models = {"untuned": BASE}
    for name, options in (("base", []), ("base-lora", ["--lora"])):
        models[name] = in_minutes(domain, name, 7, "--model", BASE, "--dev-size", 100, *options)
    recipes(domain, models, data)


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
    part.__name__: part for part in (default, ablation, fifth, base, memory, distillation, chinese)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--dev", action="store_true", help="score pairs held out from training")
    options = parser.parse_args()

    def make(name, pairs=None, hold_out=False):
        held = hold_out or options.dev
        domain = Domain(options.data, options.work, name, held, pairs, options.threads)
        domain.test = domain.dev if options.dev else domain.test
        return domain

    for name in options.only:
        PARTS[name](make, options.data)


if __name__ == "__main__":
    main()
