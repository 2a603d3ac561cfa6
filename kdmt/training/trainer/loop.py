"""The one training loop: schedule, early stopping, and saving enough to resume."""

import logging
import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from itertools import islice

import torch
from accelerate import Accelerator
from accelerate.utils import broadcast_object_list

from kdmt.errors import KdmtError
from kdmt.training.augmentation import Example
from kdmt.training.data.cleaning import Pair
from kdmt.training.trainer.interpolation import blend
from kdmt.training.trainer.plan import Course
from kdmt.training.trainer.trainer import Stepper
from kdmt.training.trainer.workspace import Workspace

_MOST_CHECKS, _FEWEST_BETWEEN = 12, 20  # of the development set, and the steps between two
_CHECKING = 0.06  # of the time
_PATIENCE = 3  # checks
_WARM_UP = 0.08  # of the run
_SAVE_SECONDS, _SAVING = 60.0, 0.02  # the least between two saves, and their most of the time
_STEP_COST = 3.0  # forward passes
_TIMED = 30  # pairs, for the estimate

log = logging.getLogger(__name__)


@dataclass(slots=True)
class History:
    losses: list[float] = field(default_factory=list)  # of each step
    checks: list[tuple[int, float, float]] = field(default_factory=list)  # step, loss, accuracy
    best_step: int = 0
    seconds: float = 0.0
    progress: float = 0.0  # from 0 to 1
    share: float = 1.0  # of the change from the start that the model keeps
    loss: float = math.inf  # on the development set, of the weights that it keeps
    stale: int = 0  # checks since the best


@dataclass(frozen=True, slots=True)
class Status:
    step: int
    progress: float
    seconds_left: float
    loss: float


class Loop:
    def __init__(
        self, course: Course, stepper: Stepper, accelerator: Accelerator, workspace: Workspace
    ) -> None:
        self._course, self._stepper = course, stepper
        self._accelerator, self._workspace = accelerator, workspace
        # The run's length, in passes over the development set.
        tokens = _STEP_COST * stepper.copies * course.steps * course.batch_tokens
        self._length = tokens / _tokens(course.dev)
        self._checks = min(max(int(_CHECKING * self._length), 2), _MOST_CHECKS)
        self.history = History()
        if saved := workspace.load("last"):
            self._restore(saved["weights"])
            stepper.optimiser.load_state_dict(saved["optimiser"])
            self.history = History(**saved["history"])

    def run(self, deadline: float, show: Callable[[Status], None]) -> History:
        """Train, and leave the best weights in the model. Where the steps would not be done by
        `deadline`, on the monotonic clock, the whole schedule is run through more quickly."""
        course, history = self._course, self.history
        if first := len(history.losses):
            log.info("Resuming at step %d.", first)
        else:
            self._estimate(max(deadline - time.monotonic(), 1))
        checked = time.monotonic()
        if not first:
            self._check()
            if course.blend:
                self._workspace.save("start", self._weights())
        started = saved = time.monotonic()
        pause = _SAVE_SECONDS
        before, progress_before = history.seconds, history.progress
        # A check comes after the last step, and blending takes about two more.
        closing = (1 + 2 * course.blend) * (started - checked)
        [budget] = broadcast_object_list([max(deadline - started - closing, before + 1)])
        for step, batch in enumerate(islice(course.batches, first, None), first):
            if history.progress >= 1 or history.stale >= _PATIENCE:
                break
            middle = history.progress + 0.5 / course.steps
            rate = min(middle / _WARM_UP, max(1 - middle, 0) / (1 - _WARM_UP))
            history.losses.append(self._stepper.step(self._share(batch, step), rate))
            if not math.isfinite(history.losses[-1]):
                raise KdmtError(f"the loss is not finite at step {step}; lower --learning-rate")

            # The first process's clock decides for all.
            [elapsed] = broadcast_object_list([time.monotonic() - started])
            history.seconds, last = before + elapsed, history.progress
            history.progress = min(max((step + 1) / course.steps, history.seconds / budget), 1)
            due = int(history.progress * self._checks) > int(last * self._checks)
            due &= step + 1 - history.checks[-1][0] >= _FEWEST_BETWEEN
            if due or history.progress == 1:
                self._check()
            if time.monotonic() - saved >= pause and history.progress < 1:
                took = time.monotonic()
                self._save()
                saved = time.monotonic()
                pause = max(_SAVE_SECONDS, (saved - took) / _SAVING)
            left = elapsed * (1 - history.progress) / (history.progress - progress_before)
            show(Status(step + 1, history.progress, left, history.losses[-1]))
        self._accelerator.wait_for_everyone()
        if history.best_step != len(history.losses):
            self._restore(self._workspace.load("best"))
        scores = {step: (loss, accuracy) for step, loss, accuracy in history.checks}
        history.loss = scores[history.best_step][0]
        if course.blend and history.best_step:
            history.share, history.loss = blend(
                self._weights(),
                self._workspace.load("start"),
                scores[0],
                scores[history.best_step],
                lambda: self._stepper.judge(course.dev),
            )
        return history

    def _estimate(self, budget: float) -> None:
        course = self._course
        sample = course.dev[:_TIMED]
        for _ in range(2):  # the first pass is slow for its own reasons
            start = time.monotonic()
            self._stepper.judge(sample)
        check = (time.monotonic() - start) * _tokens(course.dev) / _tokens(sample)
        seconds = (self._length + self._checks) * check
        minutes, cut = math.ceil(min(seconds, budget) / 60), "up to " * (seconds > budget)
        log.info("%s", f"Estimate: about {minutes} min, for {cut}{course.steps:,} steps.")

    def _share(self, batch: list[Pair], step: int) -> list[Example]:
        """This process's examples. The draws are the same however many processes share them."""
        course, rank = self._course, self._accelerator.process_index
        torch.manual_seed(random.Random(f"{course.seed} {step} {rank}").getrandbits(63))
        examples = [
            course.examples.make(pair, random.Random(f"{course.seed} {step} {at}"))
            for at, pair in list(enumerate(batch))[rank :: self._accelerator.num_processes]
        ]
        return examples or [course.examples.make(batch[0])]  # all must take part in a step

    def _check(self) -> None:
        """Loss rises as a model grows sure of itself, while its translations still get better.
        So a check is the best so far if either its loss or its accuracy is."""
        history = self.history
        loss, accuracy = self._stepper.judge(self._course.dev)
        better = all(loss < old for _, old, _ in history.checks) or all(
            accuracy > old for _, _, old in history.checks
        )
        history.checks.append((len(history.losses), loss, accuracy))
        # Early on, the rate is too high for a check to mean much.
        history.stale = 0 if better else history.stale + (history.progress > 0.3)
        if better:
            history.best_step = len(history.losses)
            if history.progress < 1:
                self._workspace.save("best", self._weights())

    def _save(self) -> None:
        optimiser, history = self._stepper.optimiser.state_dict(), asdict(self.history)
        self._workspace.save(
            "last", {"weights": self._weights(), "optimiser": optimiser, "history": history}
        )

    def _weights(self) -> dict[str, torch.Tensor]:
        return {name: tensor.detach() for name, tensor in self._stepper.trained.items()}

    def _restore(self, weights: dict[str, torch.Tensor]) -> None:
        for name, tensor in self._weights().items():
            tensor.copy_(weights[name])


def _tokens(examples: Sequence[Example]) -> int:
    return sum(len(example.labels) for example in examples)
