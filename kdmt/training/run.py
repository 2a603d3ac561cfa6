"""A run from start to finish."""

import logging
import math
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import torch
import transformers
from accelerate import Accelerator, InitProcessGroupKwargs
from accelerate.utils import broadcast_object_list

from kdmt.errors import KdmtError
from kdmt.knowledge import TermGraph
from kdmt.model.checkpoint import find_checkpoint
from kdmt.model.defaults import found_default
from kdmt.model.loading import OtherScriptError
from kdmt.model.torch_ops import find_device
from kdmt.model.tuning import read_tuning
from kdmt.training.config import TrainConfig
from kdmt.training.data.dataset import Dataset, load_dataset
from kdmt.training.distillation import Teacher
from kdmt.training.network import initialisation
from kdmt.training.network.forward import Network
from kdmt.training.network.trainable import TrainableModel, prepare_model, trained_rows, with_lora
from kdmt.training.outcome import Outcome, Quality, measure, plot_loss, run_facts, write_record
from kdmt.training.own_words import own_words
from kdmt.training.replay import replay_pairs
from kdmt.training.trainer import hardware
from kdmt.training.trainer.loop import History, Status, TrainingLoop
from kdmt.training.trainer.plan import example_builder, plan_training, whitening_sample
from kdmt.training.trainer.trainer import Trainer
from kdmt.training.trainer.workspace import PLAN, Workspace, check_model_output
from kdmt.translator import Translator
from kdmt.translator.translator import load_glossary

T = TypeVar("T")
_PAIRS_A_MINUTE = {"cpu": 10_000}  # more than a run can see; a GPU sees them all
# Token accuracy to be scored: from scratch, and after a warm start, whose decoder is fluent.
_LEAST_ACCURACY = 0.15, 0.4
_FEW = 20  # pairs that are scored after a warm start on a CPU, where each takes seconds

log = logging.getLogger(__name__)


class Run:
    """Every process trains. The first alone reads the data, scores and writes."""

    def __init__(self, config: TrainConfig, show: Callable[[Status], None]) -> None:
        self._config, self._started = config, time.monotonic()
        self._seconds = 60 * (config.schedule.max_minutes or math.inf)
        models = list(filter(None, (config.base, config.encoder, config.decoder, config.teacher)))
        check_model_output(config.output, config.overwrite, [*config.files, *map(Path, models)])
        self._accelerator = _accelerator(config)
        self._is_main = self._accelerator.is_main_process
        self._show = show if self._is_main else lambda _: None
        self._workspace = Workspace(config.output, self._is_main)
        if not self._is_main:
            logging.getLogger("kdmt").setLevel(logging.ERROR)
        self._key = config.key(self._accelerator.num_processes)
        if config.glossary and config.targets[1:]:
            # This refuses a table that does not name its languages, which would serve every one.
            TermGraph.load(*config.glossary, encoding=config.encoding)
        self._glossaries = {
            target: load_glossary(
                config.glossary, config.source, target, config.domain, config.encoding
            )
            for target in config.targets
        }
        if config.base and not config.model:
            found_default(config.source, config.targets[0])
        for name in models:  # fail now, and not after the data is read
            find_checkpoint(name)
        if config.base and find_checkpoint(config.base).is_decoder_only:
            raise KdmtError(
                f"model {config.base} is decoder-only, and kdmt tunes encoder-decoders; "
                "it can teach one, as --teacher"
            )

    def run(self) -> Outcome | None:
        """None in every process but the first."""
        config, workspace = self._config, self._workspace
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        hardware.keep_freed_memory()
        torch.set_num_threads(config.threads or torch.get_num_threads())
        with workspace.claimed(self._key, config.restart), tempfile.TemporaryDirectory() as spare:
            data = self._on_main_process(self._load_dataset)
            torch.manual_seed(config.schedule.seed)
            folder = workspace.model if self._is_main else Path(spare)
            words = self._on_main_process(
                lambda: own_words(data.train, self._glossaries, config.schedule.max_minutes)
            )
            trainable = prepare_model(config, data, folder, words)
            measured = time.monotonic()
            before = None
            if config.base:
                before = self._on_main_process(lambda: self._measure_base(data))
            # The last scores take as long as the first, and saving takes a little.
            reserve = 5 + (time.monotonic() - measured if before else len(data.dev) / 20)
            history = self._train(data, trainable, self._started + self._seconds - reserve)
            outcome = self._finish(data, trainable, history, before) if self._is_main else None
            self._accelerator.wait_for_everyone()
        self._accelerator.end_training()
        return outcome

    def _load_dataset(self) -> Dataset:
        config, distil = self._config, None
        minutes = config.schedule.max_minutes
        rate = _PAIRS_A_MINUTE.get(self._accelerator.device.type)
        if config.teacher:
            halfway = self._started + self._seconds / 2
            distil = Teacher(
                partial(self._translator, config.teacher), config.source, self._workspace, halfway
            )
        most = math.ceil(max(minutes, 1) * rate) if minutes and rate else None
        data = load_dataset(config, distil, most)
        quick = partial(self._load, config.base, beam=1, knowledge=False)
        with suppress(OtherScriptError):  # the run is to teach the script
            data = replace(data, replay=replay_pairs(config, data, quick))
        return data

    def _train(self, data: Dataset, trainable: TrainableModel, deadline: float) -> History:
        config, accelerator = self._config, self._accelerator
        rank, max_tokens = self._on_main_process(lambda: self._fit_memory(trainable))
        trainable, peft_model = with_lora(trainable, rank) if rank else (trainable, None)
        learning_rate = config.schedule.learning_rate or trainable.hyperparameters.learning_rate
        hyperparameters = replace(trainable.hyperparameters, learning_rate=learning_rate)
        dtype = hardware.compute_dtype(accelerator.device)
        network = Network(trainable.model, dtype, config.schedule.dropout)
        rows = trainable.new_rows if rank else trained_rows(config, data, trainable)
        builder = example_builder(config, data, trainable, self._glossaries)
        is_whitened = trainable.recipe.whitening and config.base and not rank
        sample = whitening_sample(data, builder) if is_whitened else []
        trainer = Trainer(network, accelerator, hyperparameters, max_tokens, rows, sample)
        processes = accelerator.num_processes
        plan = plan_training(config, data, trainable, builder, processes, trainer.softened)
        loop = TrainingLoop(plan, trainer, accelerator, self._workspace)
        history = loop.run(deadline, self._show)
        if peft_model:
            peft_model.merge_and_unload()
        trainable.model.zero_grad()
        accelerator.free_memory()
        return history

    def _fit_memory(self, trainable: TrainableModel) -> tuple[int, int]:
        """LoRA's rank, or 0, and the tokens in one pass, so that the run stays within memory."""
        config, device = self._config, self._accelerator.device
        free = hardware.free_bytes(device)
        if device.type == "cpu":
            free //= int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        rank = self._workspace.load(PLAN)  # a resumed run must train the same weights
        if rank is None:
            rank = config.schedule.lora
            fits = hardware.token_capacity(trainable.model, free, device, False)
            if not rank and config.base and not fits:
                log.info("The memory is too small to train every weight, so LoRA is used.")
                rank = hardware.LORA_RANK
        if not (max_tokens := hardware.token_capacity(trainable.model, free, device, bool(rank))):
            raise hardware.too_large(config.base or "the model", free)
        self._workspace.save(PLAN, rank)
        return rank, max_tokens

    def _finish(
        self, data: Dataset, trainable: TrainableModel, history: History, before: Quality | None
    ) -> Outcome:
        config, folder, tuning = self._config, self._workspace.model, trainable.tuning
        trainable.model.save_pretrained(folder)
        write_record(folder, tuning, {})
        # A new model that cannot translate yet would fail every check, and be repaired for hours.
        least = _LEAST_ACCURACY[bool(config.encoder)]
        untrained = not config.base and max(check[2] for check in history.checks) < least
        after = None if untrained else self._measure(folder, data)
        find_checkpoint(str(folder)).forget()
        worse = (
            before is not None
            and after is not None
            and (after.worse_than(before) or not history.best_step)
        )
        if worse:
            shutil.rmtree(folder)
            folder.mkdir()
            original = find_checkpoint(config.base or "")
            initialisation.pretrained(original, folder).save_pretrained(folder)
            tuning = read_tuning(original)
        outcome = Outcome(config.output, before, after, "original" if worse else "tuned", history)
        scores = {
            "before": before and asdict(before),
            "after": after and asdict(after),
            "kept": outcome.kept,
        }
        plot_loss(history, folder / "loss.png")
        write_record(folder, tuning, run_facts(config, data, trainable, history) | scores)
        check_model_output(config.output, config.overwrite, ())  # hours may have passed
        self._workspace.publish()
        return outcome

    def _measure_base(self, data: Dataset) -> Quality | None:
        with suppress(OtherScriptError):
            return self._measure(self._config.base, data)
        return None

    def _measure(self, model: Any, data: Dataset) -> Quality:
        slow = self._config.encoder and self._accelerator.device.type == "cpu"
        return measure(partial(self._translator, model), data.dev[: _FEW if slow else None])

    def _translator(self, model: Any, target: str) -> Translator:
        return self._load(model, target).using(glossary=self._glossaries[target])

    def _load(self, model: Any, target: str, **settings: Any) -> Translator:
        config, device = self._config, str(self._accelerator.device).replace("cpu:0", "cpu")
        settings |= {"device": device, "threads": config.threads}
        return Translator.load(model, source=config.source, target=target, **settings)

    def _on_main_process(self, work: Callable[[], T]) -> T:
        result = error = None
        try:
            result = work() if self._is_main else None
        except KdmtError as raised:
            error = raised
        result, error = broadcast_object_list([result, error])
        if error:
            raise error
        return cast(T, result)


def _accelerator(config: TrainConfig) -> Accelerator:
    has_gpu = torch.cuda.is_available() or torch.backends.mps.is_available()
    cpu = find_device(config.device).type == "cpu" if config.device else not has_gpu
    if config.device and not cpu and find_device(config.device).type == "cuda":
        torch.cuda.set_device(find_device(config.device))
    # The others wait while the first process runs a teacher.
    patient = InitProcessGroupKwargs(backend=None, timeout=timedelta(days=7))
    return Accelerator(cpu=cpu, mixed_precision="no", kwargs_handlers=[patient])
