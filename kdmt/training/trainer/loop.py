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
from kdmt.training.trainer.interpolation import interpolate_weights
from kdmt.training.trainer.plan import TrainingPlan
from kdmt.training.trainer.trainer import Trainer
from kdmt.training.trainer.workspace import Workspace

_MOST_VALIDATIONS, _FEWEST_BETWEEN = 12, 20  # in a run, and the steps between two
_VALIDATING = 0.06  # of the time
_PATIENCE = 3  # validations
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
    stale: int = 0  # validations since the best
    with_dropout: int = 0  # steps
    with_rdrop: int = 0


@dataclass(frozen=True, slots=True)
class Status:
    step: int
    progress: float
    seconds_left: float
    loss: float


class TrainingLoop:
    def __init__(
        self, plan: TrainingPlan, trainer: Trainer, accelerator: Accelerator, workspace: Workspace
    ) -> None:
        self._plan, self._trainer = plan, trainer
        self._accelerator, self._workspace = accelerator, workspace
        # The run's length, in passes over the development set.
        passes = plan.regularisation.passes(plan.steps)
        tokens = _STEP_COST * passes * plan.batch_tokens
        self._length = tokens / _tokens(plan.dev)
        self._validations = min(max(int(_VALIDATING * self._length), 2), _MOST_VALIDATIONS)
        self.history = History()
        if saved := workspace.load("last"):
            self._restore(saved["weights"])
            for optimiser, state in zip(trainer.optimisers, saved["optimisers"], strict=True):
                optimiser.load_state_dict(state)
            self.history = History(**saved["history"])

    def run(self, deadline: float, show: Callable[[Status], None]) -> History:
        """Train, and leave the best weights in the model. Where the steps would not be done by
        `deadline`, on the monotonic clock, the whole schedule is run through more quickly."""
        plan, history = self._plan, self.history
        if first := len(history.losses):
            log.info("Resuming at step %d.", first)
        else:
            self._estimate(max(deadline - time.monotonic(), 1))
        validation_started = time.monotonic()
        if not first:
            self._validate()
            if plan.interpolate:
                self._workspace.save("start", self._weights())
        started = saved = time.monotonic()
        pause = _SAVE_SECONDS
        before, progress_before = history.seconds, history.progress
        # One validation follows the last step, and weight interpolation takes about three more.
        closing = (1 + 3 * plan.interpolate) * (started - validation_started)
        [budget] = broadcast_object_list([max(deadline - started - closing, before + 1)])
        for step, batch in enumerate(islice(plan.batches, first, None), first):
            if history.progress >= 1 or history.stale >= _PATIENCE:
                break
            middle = history.progress + 0.5 / plan.steps
            rate_factor = min(middle / _WARM_UP, max(1 - middle, 0) / (1 - _WARM_UP))
            examples, regularisers = self._shard(batch, step), plan.regularisation.at(step)
            history.losses.append(self._trainer.step(examples, rate_factor, regularisers))
            history.with_dropout += regularisers.dropout
            history.with_rdrop += bool(regularisers.rdrop)
            if not math.isfinite(history.losses[-1]):
                raise KdmtError(f"the loss is not finite at step {step}; lower --learning-rate")

            # The first process's clock decides for all.
            [elapsed] = broadcast_object_list([time.monotonic() - started])
            history.seconds, last = before + elapsed, history.progress
            history.progress = min(max((step + 1) / plan.steps, history.seconds / budget), 1)
            due = int(history.progress * self._validations) > int(last * self._validations)
            due &= step + 1 - history.checks[-1][0] >= _FEWEST_BETWEEN
            if due or history.progress == 1:
                self._validate()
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
        if plan.interpolate and history.best_step:
            with torch.no_grad():
                history.share, history.loss = interpolate_weights(
                    self._trainer.trained,
                    self._workspace.load("start"),
                    plan.new_rows,
                    scores[history.best_step],
                    lambda: self._trainer.validate(plan.dev),
                )
        return history

    def _estimate(self, budget: float) -> None:
        plan = self._plan
        sample = plan.dev[:_TIMED]
        for _ in range(2):  # the first pass is slow for its own reasons
            start = time.monotonic()
            self._trainer.validate(sample)
        validation = (time.monotonic() - start) * _tokens(plan.dev) / _tokens(sample)
        seconds = (self._length + self._validations) * validation
        minutes, cut = math.ceil(min(seconds, budget) / 60), "up to " * (seconds > budget)
        log.info("%s", f"Estimate: about {minutes} min, for {cut}{plan.steps:,} steps.")

    def _shard(self, batch: list[Pair], step: int) -> list[Example]:
        """This process's examples. The draws are the same however many processes share them."""
        plan, rank = self._plan, self._accelerator.process_index
        torch.manual_seed(random.Random(f"{plan.seed} {step} {rank}").getrandbits(63))
        examples = [
            plan.builder.make(pair, random.Random(f"{plan.seed} {step} {at}"))
            for at, pair in list(enumerate(batch))[rank :: self._accelerator.num_processes]
        ]
        return examples or [plan.builder.bare(batch[0])]  # all must take part in a step

    def _validate(self) -> None:
        """Loss rises as a model grows sure of itself, while its translations still get better.
        So a validation is the best so far if either its loss or its accuracy is."""
        history = self.history
        loss, accuracy = self._trainer.validate(self._plan.dev)
        better = all(loss < old for _, old, _ in history.checks) or all(
            accuracy > old for _, _, old in history.checks
        )
        history.checks.append((len(history.losses), loss, accuracy))
        # Early on, the learning rate is too high for a validation to mean much.
        history.stale = 0 if better else history.stale + (history.progress > 0.3)
        if better:
            history.best_step = len(history.losses)
            if history.progress < 1:
                self._workspace.save("best", self._weights())

    def _save(self) -> None:
        states = [optimiser.state_dict() for optimiser in self._trainer.optimisers]
        state = {"weights": self._weights(), "optimisers": states, "history": asdict(self.history)}
        self._workspace.save("last", state)

    def _weights(self) -> dict[str, torch.Tensor]:
        return {name: tensor.detach() for name, tensor in self._trainer.trained.items()}

    def _restore(self, weights: dict[str, torch.Tensor]) -> None:
        for name, tensor in self._weights().items():
            tensor.copy_(weights[name])


def _tokens(examples: Sequence[Example]) -> int:
    return sum(len(example.labels) for example in examples)
