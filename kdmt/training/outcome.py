"""What a run leaves: scores before and after, kdmt.json, and a plot of the loss."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from kdmt.evaluate import TestSet, score
from kdmt.model.tuning import FILE, FORMAT, Tuning
from kdmt.training.config import TrainConfig
from kdmt.training.data.cleaning import Pair
from kdmt.training.data.dataset import Dataset
from kdmt.training.network.trainable import TrainableModel
from kdmt.training.trainer.loop import History
from kdmt.translator import Text, Translator


@dataclass(frozen=True, slots=True)
class Quality:
    """On the development pairs, with the glossary and no memory; the mean over the languages."""

    bleu: float
    chrf: float

    def worse_than(self, other: "Quality") -> bool:
        return self.bleu + self.chrf < other.bleu + other.chrf


@dataclass(frozen=True, slots=True)
class Outcome:
    folder: Path
    before: Quality | None  # None if there was no translation model to begin with
    after: Quality | None  # None if a new model cannot translate yet
    kept: str  # "tuned", or "original" if tuning made the model worse
    history: History


def measure(load: Callable[[str], Translator], dev: Sequence[Pair]) -> Quality:
    scores = []
    for language in dict.fromkeys(pair.language for pair in dev):
        pairs, translator = [pair for pair in dev if pair.language == language], load(language)
        test = TestSet([Text(pair.source) for pair in pairs], [pair.target for pair in pairs])
        outputs = [translation.text for translation in translator.translate(test.texts)]
        scores.append(score(test, outputs, translator.glossary))
    return Quality(fmean(s.bleu.score for s in scores), fmean(s.chrf.score for s in scores))


def run_facts(
    config: TrainConfig, data: Dataset, trainable: TrainableModel, history: History
) -> dict[str, Any]:
    """No sentence, and of a folder only its name."""
    names = {
        "base": config.base,
        "encoder": config.encoder,
        "decoder": config.decoder,
        "teacher": config.teacher,
    }
    return {
        **{key: Path(n).name if Path(n).exists() else n for key, n in names.items() if n},
        "from_scratch": config.from_scratch,
        "recipe": asdict(trainable.recipe),
        "schedule": asdict(config.schedule),
        "pairs": {part: len(getattr(data, part)) for part in ("train", "dev", "general", "replay")},
        "dropped": dict(+data.dropped),
        "steps": len(history.losses),
        "steps_with_dropout": history.with_dropout,
        "steps_with_rdrop": history.with_rdrop,
        "best_step": history.best_step,
        "share_of_change": history.share,
        "seconds": round(history.seconds),
        "checks": [dict(zip(("step", "loss", "accuracy"), c, strict=True)) for c in history.checks],
    }


def write_record(folder: Path, tuning: Tuning, training: dict[str, Any]) -> None:
    """Translation reads the fields of `tuning`. `training` is for people."""
    files = sorted({FILE, *(path.name for path in folder.iterdir())})  # that --overwrite replaces
    record = {"format": FORMAT, **asdict(tuning), "files": files, "training": training}
    (folder / FILE).write_text(json.dumps(record, ensure_ascii=False, indent=1) + "\n", "utf-8")


def plot_loss(history: History, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((7, 4), layout="constrained")
    axes = figure.subplots()
    window = max(len(history.losses) // 40, 1)
    smooth = np.convolve(history.losses, np.ones(window) / window, "valid")
    axes.plot(np.arange(len(smooth)) + (window + 1) / 2, smooth, label="training")
    steps, losses, _ = zip(*history.checks, strict=True)
    axes.plot(steps, losses, "o-", label="development")
    axes.axvline(history.best_step, color="grey", linestyle=":", label="best weights")
    axes.set(xlabel="step", ylabel="cross-entropy a token")
    axes.legend()
    figure.savefig(path, dpi=120)
