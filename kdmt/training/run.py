"""A run from start to finish."""

import logging
import math
import os
import shutil
import tempfile
import time
from collections.abc import Callable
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
from kdmt.model.checkpoint import find_checkpoint
from kdmt.model.int8 import store
from kdmt.model.torch_ops import find_device
from kdmt.model.tuning import read_tuning
from kdmt.training.config import TrainConfig
from kdmt.training.data.dataset import Data, gather
from kdmt.training.distillation import Teacher
from kdmt.training.network import initialisation
from kdmt.training.network.forward import Network
from kdmt.training.network.trainable import Student, prepare_student, with_lora
from kdmt.training.outcome import Outcome, Quality, measure, plot_loss, run_facts, write_record
from kdmt.training.trainer import hardware
from kdmt.training.trainer.loop import History, Loop, Status
from kdmt.training.trainer.plan import plan_course
from kdmt.training.trainer.trainer import Stepper
from kdmt.training.trainer.workspace import PLAN, Workspace, check_model_output
from kdmt.translator import Translator
from kdmt.translator.translator import load_glossary

T = TypeVar("T")
_PAIRS_A_MINUTE = {"cpu": 10_000}  # more than a run can see; a GPU sees them all
_BABBLING = 0.15, 0.4  # token accuracy: from scratch, and for a warm start, whose decoder is fluent
_FEW = 20  # pairs that are scored after a warm start on a CPU, where each takes seconds

log = logging.getLogger(__name__)


class Run:
    """Every process trains. The first alone reads the data, scores and writes."""

    def __init__(self, job: TrainConfig, show: Callable[[Status], None]) -> None:
        self._job, self._started = job, time.monotonic()
        self._seconds = 60 * (job.schedule.max_minutes or math.inf)
        models = list(filter(None, (job.base, job.encoder, job.decoder, job.teacher)))
        check_model_output(job.output, job.overwrite, [*job.files, *map(Path, models)])
        self._accelerator = _accelerator(job)
        self._first = self._accelerator.is_main_process
        self._show = show if self._first else lambda _: None
        self._workspace = Workspace(job.output, self._first)
        if not self._first:
            logging.getLogger("kdmt").setLevel(logging.ERROR)
        self._key = job.key(self._accelerator.num_processes)
        self._glossaries = {
            target: load_glossary(job.glossary, job.source, target, job.domain, job.encoding)
            for target in job.targets
        }
        for name in models:  # fail now, and not after the data is read
            find_checkpoint(name)

    def run(self) -> Outcome | None:
        """None in every process but the first."""
        job, workspace = self._job, self._workspace
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        hardware.keep_freed_memory()
        torch.set_num_threads(job.threads or torch.get_num_threads())
        with workspace.claimed(self._key, job.restart), tempfile.TemporaryDirectory() as spare:
            data = self._by_first(self._gather)
            torch.manual_seed(job.schedule.seed)
            student = prepare_student(job, data, workspace.model if self._first else Path(spare))
            measured = time.monotonic()
            before = self._by_first(lambda: self._measure(job.base, data)) if job.base else None
            # The last scores take as long as the first, and saving takes a little.
            reserve = 5 + (time.monotonic() - measured if job.base else len(data.dev) / 20)
            history = self._train(data, student, self._started + self._seconds - reserve)
            outcome = self._finish(data, student, history, before) if self._first else None
            self._accelerator.wait_for_everyone()
        self._accelerator.end_training()
        return outcome

    def _gather(self) -> Data:
        job, teach = self._job, None
        minutes, rate = job.schedule.max_minutes, _PAIRS_A_MINUTE.get(self._accelerator.device.type)
        if job.teacher:
            halfway = self._started + self._seconds / 2
            teach = Teacher(
                partial(self._translator, job.teacher), job.source, self._workspace, halfway
            )
        return gather(job, teach, math.ceil(max(minutes, 1) * rate) if minutes and rate else None)

    def _train(self, data: Data, student: Student, deadline: float) -> History:
        job, accelerator = self._job, self._accelerator
        rank, room = self._by_first(lambda: self._fit(student))
        student, handle = with_lora(student, rank) if rank else (student, None)
        style = replace(student.style, rate=job.schedule.learning_rate or student.style.rate)
        dtype = hardware.number_format(accelerator.device)
        network = Network(student.model, dtype, job.schedule.dropout)
        stepper = Stepper(network, accelerator, student.recipe, style, room)
        course = plan_course(job, data, student, self._glossaries, accelerator.num_processes)
        history = Loop(course, stepper, accelerator, self._workspace).run(deadline, self._show)
        if handle:
            handle.merge_and_unload()
        student.model.zero_grad()
        accelerator.free_memory()
        return history

    def _fit(self, student: Student) -> tuple[int, int]:
        """LoRA's rank, or 0, and the tokens in one pass, so that the run stays within memory."""
        job, device = self._job, self._accelerator.device
        free = hardware.free_bytes(device)
        if device.type == "cpu":
            free //= int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        rank = self._workspace.load(PLAN)  # a resumed run must train the same weights
        if rank is None:
            rank = job.schedule.lora
            if not rank and job.base and not hardware.room(student.model, free, device, False):
                log.info("The memory is too small to train every weight, so LoRA is used.")
                rank = hardware.LORA_RANK
        if not (room := hardware.room(student.model, free, device, bool(rank))):
            raise hardware.too_large(job.base or "the model", free)
        self._workspace.save(PLAN, rank)
        return rank, room

    def _finish(
        self, data: Data, student: Student, history: History, before: Quality | None
    ) -> Outcome:
        job, folder, tuning = self._job, self._workspace.model, student.tuning
        student.model.save_pretrained(folder)
        write_record(folder, tuning, {})
        # A new model that cannot translate yet would fail every check, and be repaired for hours.
        least = _BABBLING[bool(job.encoder)]
        babbles = not job.base and max(check[2] for check in history.checks) < least
        after = None if babbles else self._measure(folder, data)
        store.forget(folder)
        worse = (
            before is not None
            and after is not None
            and (after.worse_than(before) or not history.best_step)
        )
        if worse:
            shutil.rmtree(folder)
            folder.mkdir()
            original = find_checkpoint(job.base or "")
            initialisation.pretrained(original, folder).save_pretrained(folder)
            tuning = read_tuning(original)
        outcome = Outcome(job.output, before, after, "original" if worse else "tuned", history)
        scores = {
            "before": before and asdict(before),
            "after": after and asdict(after),
            "kept": outcome.kept,
        }
        plot_loss(history, folder / "loss.png")
        write_record(folder, tuning, run_facts(job, data, student, history) | scores)
        check_model_output(job.output, job.overwrite, ())  # hours may have passed
        self._workspace.publish()
        return outcome

    def _measure(self, model: Any, data: Data) -> Quality:
        slow = self._job.encoder and self._accelerator.device.type == "cpu"
        return measure(partial(self._translator, model), data.dev[: _FEW if slow else None])

    def _translator(self, model: Any, target: str) -> Translator:
        job, device = self._job, str(self._accelerator.device).replace("cpu:0", "cpu")
        loaded = Translator.load(
            model, source=job.source, target=target, device=device, threads=job.threads
        )
        return loaded.using(glossary=self._glossaries[target])

    def _by_first(self, work: Callable[[], T]) -> T:
        result = error = None
        try:
            result = work() if self._first else None
        except KdmtError as raised:
            error = raised
        result, error = broadcast_object_list([result, error])
        if error:
            raise error
        return cast(T, result)


def _accelerator(job: TrainConfig) -> Accelerator:
    has_gpu = torch.cuda.is_available() or torch.backends.mps.is_available()
    cpu = find_device(job.device).type == "cpu" if job.device else not has_gpu
    if job.device and not cpu and find_device(job.device).type == "cuda":
        torch.cuda.set_device(find_device(job.device))
    # The others wait while the first process runs a teacher.
    patient = InitProcessGroupKwargs(backend=None, timeout=timedelta(days=7))
    return Accelerator(cpu=cpu, mixed_precision="no", kwargs_handlers=[patient])
