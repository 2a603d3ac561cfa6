"""What runs on each worker of a Ray cluster: one loaded model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from traceback import extract_tb
from typing import TypeVar

from kdmt.errors import KdmtError
from kdmt.model import Precision, load_model
from kdmt.model.vocabulary import Frame
from kdmt.settings import Settings
from kdmt.translator.bulk.stamps import code_stamp, files_stamp, model_files
from kdmt.translator.engine import Done, Engine, SentenceRequest
from kdmt.translator.translator import Translator

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Recipe:
    """How a worker gets the driver's engine. Terms and memory matches come with the orders."""

    model: str
    source: str
    target: str
    device: str
    precision: Precision
    frame: Frame  # has the domain's tag
    settings: Settings
    code_stamp: bytes
    model_stamp: bytes

    @classmethod
    def of(cls, translator: Translator) -> "Recipe":
        model, folder = translator.model, Path(translator.model.name).expanduser()
        return cls(
            str(folder.resolve()) if folder.is_dir() else model.name,
            translator.glossary.source,
            translator.glossary.target,
            model.device.partition(":")[0],  # Ray shows each worker its own GPU only
            model.precision,
            model.vocabulary.frame,
            replace(translator.settings, threads=translator.settings.threads or 1),
            code_stamp(),
            files_stamp(model_files(model)),
        )


@dataclass(frozen=True, slots=True)
class Fault:
    """An error as a result. Ray would log one that is raised, and it may quote the user's text."""

    message: str


class Worker:
    def load(self, recipe: Recipe) -> Fault | None:
        return _guarded(lambda: self._load(recipe))

    def run(self, orders: Sequence[SentenceRequest]) -> list[tuple[int, Done]] | Fault:
        return _guarded(lambda: list(self._engine.run(orders)))

    def _load(self, recipe: Recipe) -> None:
        if code_stamp() != recipe.code_stamp:
            raise KdmtError("it has another version of kdmt; install the same one everywhere")
        model = load_model(
            recipe.model, recipe.source, recipe.target, recipe.device, recipe.precision
        )
        if files_stamp(model_files(model)) != recipe.model_stamp:
            raise KdmtError(f"model {recipe.model}: its files differ from the driver's")
        model = replace(model, vocabulary=replace(model.vocabulary, frame=recipe.frame))
        self._engine = Engine(model, recipe.target, recipe.settings)


def _guarded(work: Callable[[], T]) -> T | Fault:
    try:
        return work()
    except KdmtError as error:
        return Fault(str(error))
    except Exception as error:
        place = extract_tb(error.__traceback__)[-1]
        return Fault(f"{type(error).__name__} in {place.filename}, line {place.lineno}")
