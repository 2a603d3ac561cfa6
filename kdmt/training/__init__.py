"""Fine-tuning, distillation, warm starts and training from scratch, on one loop."""

import os
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kdmt.errors import KdmtError, require_extra
from kdmt.languages.tags import DEFAULT_SOURCE, parse_language
from kdmt.training.config import RECIPES, Recipe, Schedule, TrainConfig

if TYPE_CHECKING:
    from kdmt.training.outcome import Outcome
    from kdmt.training.trainer.loop import Status

__all__ = ["RECIPES", "Recipe", "train"]

PathLike = str | os.PathLike[str]
Paths = PathLike | Sequence[PathLike] | None


def train(
    data: Paths,
    output: PathLike,
    *,
    source: str = DEFAULT_SOURCE,
    target: str | Sequence[str],
    glossary: Paths = None,
    general: Paths = None,
    recipe: str | Recipe = "default",
    progress: "Callable[[Status], None] | None" = None,
    **options: Any,
) -> "Outcome | None":
    """Train a model into the folder `output`. Further keywords are the options of `kdmt train`.

    Of several processes, only the first gets the outcome.
    """
    require_extra(
        "train", "accelerate", "matplotlib", "peft", "psutil", "py3langid", "transformers"
    )
    if isinstance(recipe, str) and recipe not in RECIPES:
        raise KdmtError(f"the recipe is one of {', '.join(RECIPES)}; not {recipe!r}")
    timing = {f.name: options.pop(f.name) for f in fields(Schedule) if f.name in options}
    models = ("model", "encoder", "decoder", "teacher")
    options |= {name: os.fspath(options[name]) for name in models if options.get(name)}
    targets = target.split(",") if isinstance(target, str) else target
    config = TrainConfig(
        _paths(data),
        parse_language(source),
        tuple(dict.fromkeys(map(parse_language, targets))),
        Path(output),
        glossary=_paths(glossary),
        general=_paths(general),
        recipe=RECIPES[recipe] if isinstance(recipe, str) else recipe,
        schedule=Schedule(**timing),
        **options,
    )
    from kdmt.training.run import Run

    return Run(config, progress or (lambda _: None)).run()


def _paths(paths: Paths) -> tuple[Path, ...]:
    return (Path(paths),) if isinstance(paths, str | os.PathLike) else tuple(map(Path, paths or ()))
