"""One optimiser step, and one validation pass, each shared among the processes."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from torch import Tensor

from kdmt.training.augmentation import Example, SoftLabels
from kdmt.training.losses import encoder_divergence, losses_and_gradient
from kdmt.training.network.forward import Network
from kdmt.training.network.initialisation import FINE_TUNING, Hyperparameters
from kdmt.training.network.vocabulary import NewRows
from kdmt.training.regularisation import Regularisers
from kdmt.training.trainer.whitening import Whitened, preconditioners

_LEAST_SIZE = 0.02  # that a tensor is taken to have, so that one of zeros can move
_CLIP = 1.0
_CHOICES = 16  # tokens that stand for a whole distribution
_ALIKE = 16  # sentences in a pass that pads them
_ROWS = 32  # products are a seventh faster on a multiple of this, and their kernels are reused


class Trainer:
    def __init__(
        self,
        network: Network,
        accelerator: Accelerator,
        hyperparameters: Hyperparameters,
        max_tokens: int,
        only_rows: NewRows,  # of these tables, nothing else is trained
        whiten_by: Sequence[Example],  # with none, AdamW trains every weight
    ) -> None:
        """`max_tokens` is the source and target tokens that fit in memory at once."""
        self._accelerator = accelerator
        self._hyperparameters, self._max_tokens = hyperparameters, max_tokens
        self.network = network.to(accelerator.device)
        network.clear_gradients()
        self.trained = {n: t for n, t in network.named_parameters() if t.requires_grad}
        self._only_rows = only_rows
        by_length = sorted(whiten_by, key=lambda example: len(example.source))
        parts = (by_length[at : at + _ALIKE] for at in range(0, len(by_length), _ALIKE))
        inverses = preconditioners(network, parts)
        groups: dict[bool, list[dict[str, Any]]] = {True: [], False: []}
        for tensor in self.trained.values():
            peak = _rate(tensor, hyperparameters, tensor in only_rows)
            groups[tensor in inverses].append({"params": [tensor], "peak": peak})
        fused = accelerator.device.type in ("cpu", "cuda")
        self.optimisers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(groups[False], betas=(0.9, 0.98), weight_decay=0, fused=fused)
        ]
        if inverses:
            self.optimisers.append(Whitened(groups[True], inverses))
        self._distributed = accelerator.prepare(self.network)

    def step(
        self, examples: Sequence[Example], rate_factor: float, regularisers: Regularisers
    ) -> float:
        """Learn from this process's shard of a batch. Returns the whole batch's loss a token."""
        self._distributed.train(regularisers.dropout)
        weight = sum(float(example.weights.sum()) for example in examples)
        tokens = sum(float(np.count_nonzero(example.weights)) for example in examples)
        micro_batches = list(self._micro_batches(examples, regularisers.copies))
        weight, tokens = self._all_reduce(weight, tokens)
        # The processes' gradients are averaged, and should be summed.
        scale, loss = self._accelerator.num_processes / weight, 0.0
        for micro_batch in micro_batches:
            last = micro_batch is micro_batches[-1]
            with nullcontext() if last else self._accelerator.no_sync(self._distributed):
                loss += self._backward(micro_batch, scale, regularisers)
        for table, rows in self._only_rows.items():
            assert table.grad is not None
            kept = table.grad[rows]
            table.grad.zero_()[rows] = kept
        self._accelerator.clip_grad_norm_(self.trained.values(), _CLIP)
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate_factor * group["peak"]
            optimiser.step()
        self.network.clear_gradients()
        return self._all_reduce(loss)[0] / tokens

    def _backward(self, examples: list[Example], scale: float, regularisers: Regularisers) -> float:
        copies = regularisers.copies
        source_rows = sum(len(example.source) for example in examples)
        examples = [*examples, _padding(examples)]
        both = examples * copies  # stacked, so that each copy gets its own dropout
        logits, states = self._distributed([e.source for e in both], [e.inputs for e in both])
        gradient, (labels, masses) = logits.detach(), self._soft_labels(examples)
        found = losses_and_gradient(
            gradient.unflatten(0, (copies, -1)),
            labels,
            self._targets(examples)[1],
            scale,
            self._hyperparameters.smoothing,
            regularisers.rdrop,
            masses,
        )
        outputs: list[Tensor] = [logits]
        gradients: list[Any] = [gradient]
        if regularisers.rdrop_encoder:
            divergence = encoder_divergence(states.unflatten(0, (2, -1))[:, :source_rows])
            outputs.append(regularisers.rdrop_encoder * scale * divergence)
            gradients.append(None)
        torch.autograd.backward(outputs, gradients)
        return float(found.plain)

    @torch.no_grad()
    def validate(self, examples: Sequence[Example]) -> tuple[float, float]:
        """The loss a token, and the share of tokens that the model would have chosen."""
        self.network.eval()
        shard = examples[self._accelerator.process_index :: self._accelerator.num_processes]
        loss = right = count = 0.0
        for micro_batch in self._micro_batches(shard, 1):
            logits, _ = self.network(
                [e.source for e in micro_batch], [e.inputs for e in micro_batch]
            )
            labels, weights = self._targets(micro_batch)
            chosen = logits.gather(1, labels[:, None])[:, 0] == logits.amax(-1)
            right, count = right + float(weights[chosen].sum()), count + float(weights.sum())
            loss += float(losses_and_gradient(logits[None], labels, weights).objective)
        loss, right, count = self._all_reduce(loss, right, count)
        return loss / count, right / count

    @torch.no_grad()
    def softened(self, examples: Sequence[Example]) -> list[Example]:
        """With the model's present choices as their labels. The loss is then the KL from those."""
        self.network.eval()
        found = {}
        for micro_batch in self._micro_batches(examples, 1):
            logits, _ = self.network(
                [e.source for e in micro_batch], [e.inputs for e in micro_batch]
            )
            best, labels = logits.topk(_CHOICES)
            sizes = [len(example.labels) for example in micro_batch]
            parts = (rows.cpu().split(sizes) for rows in (labels, best.float().softmax(-1)))
            for example, *soft in zip(micro_batch, *parts, strict=True):
                found[id(example)] = replace(example, soft=SoftLabels(*(s.numpy() for s in soft)))
        return [found[id(example)] for example in examples]

    def _soft_labels(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """Labels and masses [tokens, choices]. A reference has all its mass on one."""
        choices = _CHOICES if any(example.soft for example in examples) else 1
        first = np.eye(1, choices, dtype=np.float32)
        parts = [
            example.soft
            or SoftLabels(
                np.repeat(np.array(example.labels)[:, None], choices, 1),
                np.repeat(first, len(example.labels), 0),
            )
            for example in examples
        ]
        labels, masses = (torch.from_numpy(np.concatenate(one)) for one in zip(*parts, strict=True))
        return labels.to(self._accelerator.device), masses.to(self._accelerator.device)

    def _targets(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        labels = np.concatenate([example.labels for example in examples])
        weights = np.concatenate([example.weights for example in examples])
        device = self._accelerator.device
        return torch.from_numpy(labels).long().to(device), torch.from_numpy(weights).to(device)

    def _micro_batches(self, examples: Sequence[Example], copies: int) -> Iterator[list[Example]]:
        """Pieces of a batch that fit in memory, each of like lengths."""
        micro_batch: list[Example] = []
        size = 0
        for example in sorted(examples, key=lambda example: len(example.source)):
            length = copies * (len(example.source) + len(example.inputs))
            if micro_batch and size + length > self._max_tokens:
                yield micro_batch
                micro_batch, size = [], 0
            micro_batch.append(example)
            size += length
        yield from [micro_batch] if micro_batch else []

    def _all_reduce(self, *values: float) -> list[float]:
        own = torch.tensor(values, dtype=torch.float32, device=self._accelerator.device)
        return list(self._accelerator.reduce(own, "sum").tolist())


def _rate(tensor: Tensor, hyperparameters: Hyperparameters, is_table: bool) -> float:
    """T5's tensors range in size from 0.03 to 25. One rate for all would move only the small."""
    own = FINE_TUNING if is_table and not hyperparameters.relative else hyperparameters  # LoRA's
    size = max(float(tensor.detach().norm()) / tensor.numel() ** 0.5, _LEAST_SIZE)
    return own.learning_rate * (size if own.relative else 1)


def _padding(examples: Sequence[Example]) -> Example:
    """A pair of no weight that rounds up the rows of both sides."""
    source_rows = _ROWS - sum(len(example.source) for example in examples) % _ROWS
    target_rows = _ROWS - sum(len(example.inputs) for example in examples) % _ROWS
    return Example(
        [0] * source_rows, [0] * target_rows, [0] * target_rows, np.zeros(target_rows, np.float32)
    )
