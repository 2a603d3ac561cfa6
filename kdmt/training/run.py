"""A run from start to finish."""

import logging
import math
import shutil
import tempfile
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate import Accelerator, InitProcessGroupKwargs
from accelerate.utils import broadcast_object_list

from kdmt.errors import KdmtError
from kdmt.memory import Memory
from kdmt.model.checkpoint import find_checkpoint
from kdmt.model.int8 import store
from kdmt.model.torch_ops import find_device
from kdmt.model.tuning import GENERAL, read_tuning
from kdmt.training import machine, starts
from kdmt.training.batches import batches, epoch_tokens
from kdmt.training.data import Data, describe, gather
from kdmt.training.examples import Examples, Knowledge
from kdmt.training.job import Job
from kdmt.training.loop import Course, History, Loop, Status
from kdmt.training.network import Network
from kdmt.training.outcome import Outcome, measure, plot_loss, write_record
from kdmt.training.stepping import Stepper
from kdmt.training.student import Student, prepare_student, with_lora
from kdmt.training.teaching import Teacher
from kdmt.training.workspace import Workspace, check_model_output
from kdmt.translator import Translator
from kdmt.translator.translator import load_glossary

_PAIRS_A_MINUTE = {"cpu": 10_000}  # more than a run can see; a GPU sees them all
_SMALL = 250_000  # target tokens, up to which a corpus gets all its style's epochs
_FEWEST_STEPS = 40  # in a run; a tiny corpus gets smaller batches

log = logging.getLogger(__name__)


def run(job: Job, show: Callable[[Status], None]) -> Outcome | None:
    """None in every process but the first."""
    started = time.monotonic()
    models = (job.base, job.encoder, job.decoder, job.teacher)
    check_model_output(job.output, job.overwrite, [*job.files, *map(Path, filter(None, models))])
    accelerator = _accelerator(job)
    first = accelerator.is_main_process
    workspace = Workspace(job.output, first)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    machine.keep_freed_memory()
    if job.threads:
        torch.set_num_threads(job.threads)
    if not first:
        logging.getLogger("kdmt").setLevel(logging.ERROR)
    glossaries = {
        target: load_glossary(job.glossary, job.source, target, job.domain, job.encoding)
        for target in job.targets
    }

    def translator(model: Any, target: str) -> Translator:
        options: dict[str, Any] = {"device": str(accelerator.device), "threads": job.threads}
        loaded = Translator.load(
            model, source=job.source, target=target, domain=job.domain, **options
        )
        return loaded.using(glossary=glossaries[target])

    def by_first(work: Callable[[], Any]) -> Any:
        return broadcast_object_list([work() if first else None])[0]

    key = job.key(accelerator.num_processes)
    with workspace.claimed(key, job.restart), tempfile.TemporaryDirectory() as spare:
        minutes, rate = job.schedule.max_minutes, _PAIRS_A_MINUTE.get(accelerator.device.type)
        most = math.ceil(max(minutes, 1) * rate) if minutes and rate else None
        teach = Teacher(partial(translator, job.teacher), workspace) if job.teacher else None
        for name in filter(None, models):  # fail now, and not after the data is read
            find_checkpoint(name)
        data: Data = by_first(lambda: gather(job, teach, most))
        torch.manual_seed(job.schedule.seed)
        student = prepare_student(job, data, workspace.model if first else Path(spare))

        measured = time.monotonic()
        before = (
            by_first(lambda: measure(partial(translator, job.base), data.dev)) if job.base else None
        )
        # The last scores take as long as the first, and saving takes a little.
        reserve = time.monotonic() - measured + 2 if job.base else 5 + len(data.dev) / 20
        deadline = started + 60 * (minutes or math.inf) - reserve
        history = _train(job, data, student, glossaries, accelerator, workspace, deadline, show)
        outcome = None
        if first:
            facts = _facts(job, data, student, history)
            student.model.save_pretrained(workspace.model)
            write_record(workspace.model, student.tuning, facts)
            del student
            after = measure(partial(translator, workspace.model), data.dev)
            store.forget(workspace.model)
            worse = before is not None and (after.worse_than(before) or not history.best_step)
            outcome = Outcome(job.output, before, after, "original" if worse else "tuned", history)
            _finish(job, outcome, facts, workspace)
        accelerator.wait_for_everyone()
    accelerator.end_training()
    return outcome


def _accelerator(job: Job) -> Accelerator:
    has_gpu = torch.cuda.is_available() or torch.backends.mps.is_available()
    cpu = find_device(job.device).type == "cpu" if job.device else not has_gpu
    if job.device and not cpu and find_device(job.device).type == "cuda":
        torch.cuda.set_device(find_device(job.device))
    # The others wait while the first process runs a teacher.
    patient = InitProcessGroupKwargs(backend=None, timeout=timedelta(days=7))
    return Accelerator(cpu=cpu, mixed_precision="no", kwargs_handlers=[patient])


def _train(
    job: Job,
    data: Data,
    student: Student,
    glossaries: dict[str, Any],
    accelerator: Accelerator,
    workspace: Workspace,
    deadline: float,
    show: Callable[[Status], None],
) -> History:
    schedule, device = job.schedule, accelerator.device
    free = machine.free_bytes(device) // (accelerator.num_processes if device.type == "cpu" else 1)
    saved = workspace.load("plan")  # a resumed run must train the same weights
    rank = schedule.lora if saved is None else saved["lora"]
    if (
        saved is None
        and not rank
        and job.base
        and not machine.room(student.model, free, device, False)
    ):
        log.info("The memory is too small to train every weight, so LoRA is used.")
        rank = machine.LORA_RANK
    rank, free = broadcast_object_list([rank, free])
    if not (room := machine.room(student.model, free, device, bool(rank))):
        raise machine.too_large(job.base or "the model", free)
    workspace.save("plan", {"lora": rank})
    student, handle = with_lora(student, rank) if rank else (student, None)

    style = replace(student.style, rate=schedule.learning_rate or student.style.rate)
    network = Network(student.model, machine.number_format(device), schedule.dropout)
    stepper = Stepper(network, accelerator, student.recipe, style, room)
    course = _course(job, data, student, glossaries, accelerator.num_processes)
    loop = Loop(course, stepper, accelerator, workspace)
    history = loop.run(deadline, show if accelerator.is_main_process else lambda _: None)
    if handle:
        handle.merge_and_unload()
    student.model.zero_grad()
    return history


def _course(
    job: Job, data: Data, student: Student, glossaries: dict[str, Any], processes: int
) -> Course:
    schedule, known = job.schedule, {}
    for target, vocabulary in student.vocabularies.items():
        pairs = ((pair.source, pair.target) for pair in data.train if pair.language == target)
        fuzzy = student.recipe.fuzzy
        known[target] = Knowledge(
            student.tuning.applied(vocabulary, None),
            student.tuning.applied(vocabulary, GENERAL),
            glossaries[target],
            Memory.from_pairs(pairs, source=job.source, target=target) if fuzzy else None,
        )
    examples = Examples(known, student.recipe, student.max_positions)
    train, general, dev = (
        [(pair, size) for pair in pairs if (size := examples.size(pair))]
        for pairs in (data.train, data.general, data.dev)
    )
    data.dropped["too long"] += len(data.train) + len(data.general) - len(train) - len(general)
    if not (train and dev):
        raise KdmtError(
            f"{job.data[0]}: too few pairs are left{describe(data.dropped, '; dropped: ')}"
        )
    mixed = f" and {len(general):,} general ones" * bool(general)
    dropped = describe(data.dropped, " Dropped: ") + "." * any(data.dropped.values())
    log.info("%s", f"Training on {len(train):,} pairs{mixed}; {len(data.dev):,} held out.{dropped}")

    tokens = epoch_tokens(train, general)
    # The more text, the fewer passes it needs.
    epochs = schedule.epochs or max(student.style.epochs * min(_SMALL / tokens, 1) ** 0.5, 1)
    mean = tokens / (len(train) + min(len(general), len(train)))
    batch = min(schedule.batch_tokens * processes, max(epochs * tokens / _FEWEST_STEPS, 4 * mean))
    steps = math.ceil(epochs * tokens / (batch + mean / 2))
    if schedule.max_steps:
        steps = min(steps, schedule.max_steps) if schedule.epochs else schedule.max_steps
    order = batches(train, general, int(batch), schedule.seed)
    bare = [examples.make(pair) for pair, _ in dev]
    return Course(order, examples, bare, steps, int(batch), schedule.seed)


def _facts(job: Job, data: Data, student: Student, history: History) -> dict[str, Any]:
    """No sentence, and of a folder only its name."""
    names = {
        "base": job.base,
        "encoder": job.encoder,
        "decoder": job.decoder,
        "teacher": job.teacher,
    }
    return {
        **{key: Path(n).name if Path(n).exists() else n for key, n in names.items() if n},
        "from_scratch": job.from_scratch,
        "recipe": asdict(student.recipe),
        "schedule": asdict(job.schedule),
        "pairs": {"train": len(data.train), "dev": len(data.dev), "general": len(data.general)},
        "dropped": dict(+data.dropped),
        "steps": len(history.losses),
        "best_step": history.best_step,
        "seconds": round(history.seconds),
        "checks": [dict(zip(("step", "loss", "accuracy"), c, strict=True)) for c in history.checks],
    }


def _finish(job: Job, outcome: Outcome, facts: dict[str, Any], workspace: Workspace) -> None:
    folder, kept = workspace.model, find_checkpoint(str(workspace.model))
    if outcome.kept == "original":
        kept = find_checkpoint(job.base or "")
        shutil.rmtree(folder)
        folder.mkdir()
        starts.pretrained(kept, folder).save_pretrained(folder)
    scores = {"before": outcome.before and asdict(outcome.before), "after": asdict(outcome.after)}
    write_record(folder, read_tuning(kept), facts | scores | {"kept": outcome.kept})
    plot_loss(outcome.history, folder / "loss.png")
    check_model_output(job.output, job.overwrite, ())  # hours may have passed
    workspace.publish()
