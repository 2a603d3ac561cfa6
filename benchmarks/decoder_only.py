"""Decoder-only models with terms enforced, beside the same prompt alone.

    python benchmarks/decoder_only.py --data DIR [--model NAME] [--lines 100] [--race]

DIR holds terms/wmt25-software.en-de.jsonl. `--race` gives the very same prompts to CTranslate2's
int8 generator and to transformers, at the same beam.
"""

import argparse
from pathlib import Path

import peers
from peers import timed

from kdmt import Translator
from kdmt.evaluate import TestSet, read_test_set, score
from kdmt.model.prompts.prompter import Briefing
from kdmt.search import SearchRequest, SearchSettings, search

BEAM = 4
TRIAL = 16  # lines on which a peer's settings are chosen, and transformers is timed


def prompts_of(texts, vocabulary):
    """Without the last token, with which decoding starts."""
    briefings = (Briefing([(term.source, term.targets[0]) for term in one.terms]) for one in texts)
    return [vocabulary.prompt(t.text, b).tokens for t, b in zip(texts, briefings, strict=True)]


def prompt_alone(translator, prompts):
    """Plain beam search, with nothing checked."""
    vocabulary, found = translator.model.vocabulary, {}
    frame, settings = vocabulary.frame, SearchSettings(BEAM, early_stopping=True)

    def task(at, prompt):
        room = peers.room(len(prompt) - len(frame.before))
        [best, *_] = yield SearchRequest(prompt, frame.start, frame.end, room, settings)
        found[at] = vocabulary.decode(best.tokens[:-1])[0]

    tasks = (task(*numbered) for numbered in enumerate(prompts))
    list(search(translator.model.decoder(), translator.engine.pieces, tasks))
    return [found[at] for at in range(len(prompts))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--lines", type=int, default=100)
    parser.add_argument("--race", action="store_true")
    parser.add_argument("--keep", type=Path, help="a file for kdmt's translations")
    options = parser.parse_args()
    whole = read_test_set([options.data / "terms/wmt25-software.en-de.jsonl"], "en", "de")
    test = TestSet(whole.texts[: options.lines], whole.references[: options.lines])
    ours = Translator.load(options.model, target="de", beam=BEAM)
    ours.translate(whole.texts[-2:])
    prompts, frame = prompts_of(test.texts, ours.model.vocabulary), ours.model.vocabulary.frame

    def row(name, outputs, seconds, every=1):
        found = score(
            TestSet(test.texts[::every], test.references[::every]), outputs, ours.glossary
        )
        cells = f"{len(outputs) / seconds:.2f}", f"{found.chrf.score:.1f}"
        print("|", name, "|", " | ".join(cells), f"| {found.terms_found} of {found.terms} |")

    print(f"| {options.model} | Lines a second | chrF | Terms |\n|---|---|---|---|")
    results, seconds = timed(ours.translate, test.texts)
    row("kdmt", [result.text for result in results], seconds)
    if options.keep:
        lines = (f"{r.source}\t{r.text}\t{[f.message for f in r.findings]}\n" for r in results)
        options.keep.write_text("".join(lines), "utf-8")
    if not options.race:
        row("The prompt alone", *timed(prompt_alone, ours, prompts))
        return
    every = max(len(prompts) // TRIAL, 1)
    settings = [(peers.CORES, 8), (peers.CORES, 16), (1, 16)]
    engines = [peers.generator(options.model, frame, *one, BEAM) for one in dict.fromkeys(settings)]
    fastest = min(engines, key=lambda engine: timed(engine, prompts[::every])[1])
    row("CTranslate2 int8", *timed(fastest, prompts))
    slow = peers.transformers_generator(options.model, frame, BEAM)
    row(f"transformers, every {every}th line", *timed(slow, prompts[::every]), every)


if __name__ == "__main__":
    main()
