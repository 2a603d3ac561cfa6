"""`kdmt train`."""

import math
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option
from typer.core import TyperCommand

from kdmt.cli import options
from kdmt.cli.console import tell
from kdmt.languages.tags import DEFAULT_SOURCE

if TYPE_CHECKING:
    from kdmt.training.outcome import Outcome
    from kdmt.training.trainer.loop import Status

_LISTS = ("--data", "--general")
_LOG_SECONDS = 30


class TrainCommand(TyperCommand):
    """Lets `--data` and `--general` take several files at once, as a shell's `train.*` gives."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        for argument in args:
            if not argument.startswith("-") and spread[-2:-1] and spread[-2] in _LISTS:
                spread.append(spread[-2])
            spread.append(argument)
        return super().parse_args(ctx, spread)


def _switch(name: str, help: str) -> Any:
    return Option(f"--{name}/--no-{name}", help=help, show_default=False)


def _number(help: str, metavar: str = "N") -> Any:
    return Option(metavar=metavar, help=help, show_default=False)


def train(
    data: Annotated[
        list[Path],
        Option(metavar="FILE...", help="TMX, XLIFF, TSV, CSV, JSON Lines, or two parallel files."),
    ],
    target: Annotated[
        list[str], Option("--to", metavar="LANG", help="Target language, or several: de,fr.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The model's folder.")],
    source: options.Source = DEFAULT_SOURCE,
    model: options.ModelName = None,
    from_scratch: Annotated[
        Literal["tiny", "base"] | None, Option(help="Train a new vocabulary and model.")
    ] = None,
    encoder: Annotated[str | None, _number("Warm start: such as BERT.", "NAME|DIR")] = None,
    decoder: Annotated[str | None, _number("Warm start: such as GPT-2.", "NAME|DIR")] = None,
    teacher: Annotated[
        str | None, _number("Learn from its translations. Source text is then enough.", "NAME|DIR")
    ] = None,
    glossary: options.Glossaries = None,
    general: Annotated[
        list[Path] | None, Option(metavar="FILE...", help="Pairs from other domains to mix in.")
    ] = None,
    domain: options.Domain = None,
    recipe: Annotated[
        Literal["default", "full", "plain"], Option(help="full: every part below. plain: none.")
    ] = "default",
    rdrop: Annotated[bool | None, _switch("rdrop", "R-Drop on the outputs.")] = None,
    rdrop_encoder: Annotated[
        bool | None, _switch("rdrop-encoder", "R-Drop on the encoder.")
    ] = None,
    knowledge: Annotated[bool | None, _switch("knowledge-loss", "Entities weigh more.")] = None,
    fuzzy: Annotated[bool | None, _switch("fuzzy", "Learn to use fuzzy matches.")] = None,
    hints: Annotated[bool | None, _switch("hints", "Learn to inflect marked terms.")] = None,
    domain_tags: Annotated[bool | None, _switch("domain-tags", "Tag --general's pairs.")] = None,
    new_characters: Annotated[
        bool | None, _switch("new-characters", "Add missing characters to the vocabulary.")
    ] = None,
    replay: Annotated[bool | None, _switch("replay", "Rehearse general sentences.")] = None,
    keep_embeddings: Annotated[
        bool | None, _switch("keep-embeddings", "Leave the output layer's old rows alone.")
    ] = None,
    whitening: Annotated[bool | None, _switch("whitening", "Whiten the gradients.")] = None,
    rdrop_weight: Annotated[float | None, _number("Of R-Drop's KL term.", "X")] = None,
    knowledge_weight: Annotated[float | None, _number("Of the knowledge loss.", "X")] = None,
    epochs: Annotated[float | None, _number("[default: by the data's size]")] = None,
    max_steps: Annotated[int | None, _number("Train for this many steps.")] = None,
    max_minutes: Annotated[float | None, _number("Fit the whole run into this time.")] = None,
    batch_tokens: Annotated[
        int, Option(metavar="N", help="Target tokens a step and process.")
    ] = 1024,
    learning_rate: Annotated[float | None, _number("[default: by the start]", "X")] = None,
    dropout: Annotated[float | None, _number("[default: the model's]", "X")] = None,
    dev_size: Annotated[
        int | None, _number("Pairs to hold out. [default: 5%, at most 500]")
    ] = None,
    lora: Annotated[bool, Option("--lora", help="Train small added matrices only.")] = False,
    lora_rank: Annotated[int, Option(min=1, metavar="N")] = 16,
    blend: Annotated[
        bool, _switch("blend", "Keep general skill by blending with the base.")
    ] = True,
    seed: Annotated[int, Option(metavar="N")] = 1,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a model in DIR.")] = False,
    restart: Annotated[bool, Option("--restart", help="Discard an unfinished run.")] = False,
    device: Annotated[str | None, _number("[default: a GPU if there is one]", "NAME")] = None,
    threads: options.Threads = None,
    encoding: options.Encoding = None,
) -> None:
    """Tune a model on your own pairs, distil one, or train a new one."""
    chosen = dict(locals())
    from kdmt import training

    parts, full = {}, training.RECIPES["full"]
    for name in type(full).__slots__:
        switch, weight = chosen.pop(name), chosen.pop(f"{name}_weight", None)
        if switch is not None or weight is not None:
            value = getattr(full, name) if weight is None else weight
            parts[name] = type(value)() if switch is False else value
    chosen |= {
        "recipe": replace(training.RECIPES[recipe], **parts),
        "target": ",".join(target),
        "lora": chosen.pop("lora_rank") * lora,
    }
    if outcome := training.train(**chosen, progress=_Progress()):
        _print_outcome(outcome)


class _Progress:
    """One line that is redrawn on a terminal; elsewhere a line now and then."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, status: "Status") -> None:
        left = math.ceil(status.seconds_left / 60)
        line = f"step {status.step}, {status.progress:.0%}, loss {status.loss:.2f}, {left} min left"
        if sys.stderr.isatty():
            print(f"kdmt: {line}\x1b[K", end="\r", file=sys.stderr, flush=True)
        elif time.monotonic() - self._last > _LOG_SECONDS:
            self._last = time.monotonic()
            tell(line)


def _print_outcome(outcome: "Outcome") -> None:
    history = outcome.history
    if sys.stderr.isatty():
        print(file=sys.stderr)
    steps = f"{len(history.losses):,} steps"
    tell(f"of {steps}, {history.with_dropout:,} had dropout and {history.with_rdrop:,} R-Drop")
    if history.progress < 1:
        tell(f"stopped early; the best weights are those of step {history.best_step}")
    if history.share < 1:
        tell(f"kept {history.share:.0%} of the change, so that other text is not forgotten")
    print(f"{'Held-out pairs':<16}{'BLEU':>8}{'chrF':>8}{'Loss':>8}")
    rows = (
        ("before", outcome.before, history.checks[0][1]),
        ("after", outcome.after, history.loss),
    )
    for name, scores, loss in rows:
        cells = [f"{scores.bleu:.2f}", f"{scores.chrf:.2f}"] if scores else ["-", "-"]
        print(f"{name:<16}{cells[0]:>8}{cells[1]:>8}{loss:>8.3f}")
    if not outcome.after:
        tell("the model cannot translate yet, and was not scored; it needs more data or time")
    if outcome.kept == "original":
        tell("tuning made the model worse on the held-out pairs, so its original weights are kept")
    tell(f"wrote {outcome.folder}, with a plot of the loss in loss.png")
