"""Connecting a translator to a Ray cluster that is already running."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.model import Precision, load_model
from kdmt.model.prompts.template import Template
from kdmt.model.vocabulary import Frame
from kdmt.runtime.cluster import check_address, cluster_runner
from kdmt.runtime.resuming.stamps import code_stamp, files_stamp, model_files
from kdmt.settings import Settings
from kdmt.translator.engine import Engine
from kdmt.translator.translator import Translator


@contextmanager
def on_ray(translator: Translator, address: str) -> Iterator[Translator]:
    """A translator whose sentences run on the cluster's workers, until the block ends.

    `address` is the head's HOST:PORT, or "auto" for the cluster that this machine belongs to.
    """
    check_address(address)
    spec = EngineSpec.of(translator)
    with cluster_runner(address, spec.load, spec.device, spec.settings) as runner:
        yield translator.using(runner=runner)


@dataclass(frozen=True, slots=True)
class EngineSpec:
    """How a worker gets the driver's engine. Terms and memory matches come with the requests."""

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
    def of(cls, translator: Translator) -> "EngineSpec":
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

    def load(self) -> Engine:
        if code_stamp() != self.code_stamp:
            raise KdmtError("it has another version of kdmt; install the same one everywhere")
        prompt = Template("the prompt", self.frame.template) if self.frame.template else None
        model = load_model(
            self.model, self.source, self.target, self.device, self.precision, prompt=prompt
        )
        if files_stamp(model_files(model)) != self.model_stamp:
            raise KdmtError(f"model {self.model}: its files differ from the driver's")
        model = replace(model, vocabulary=replace(model.vocabulary, frame=self.frame))
        return Engine(model, self.target, self.settings)
