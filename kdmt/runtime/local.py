"""A pool for one call, on this machine's cores. The caller is one of its workers.

The kernels release the GIL, but search and verification do not, which holds threads to a few
cores' worth. So large jobs fork where that is safe. The weights are shared either way.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any

from kdmt.runtime.cores import cores, torch_threads
from kdmt.runtime.interfaces import SentenceEngine
from kdmt.runtime.pool import Pool
from kdmt.runtime.scheduler import Policy
from kdmt.runtime.transports.inline import InlineTransport
from kdmt.runtime.transports.pipes import PipeTransport, may_fork
from kdmt.runtime.worker import Worker
from kdmt.settings import Settings

# Hypotheses in one step. On a CPU, enough to hide the reading of the weights, and no more.
_CPU_ROWS, _GPU_ROWS = 64, 1024
_FORK_FROM = 24  # sentences


def step_rows(device: str) -> int:
    return _CPU_ROWS if device == "cpu" else _GPU_ROWS


def run_locally(engine: SentenceEngine, requests: Sequence[Any]) -> Iterator[tuple[int, Any]]:
    """Each request's index and result, as they finish. A worker's exception is raised here."""
    model, settings = engine.model, engine.settings
    is_int8 = model.precision == "int8"
    count = min(len(requests), cores(settings)) if len(requests) > 1 and is_int8 else 1
    rows = min(step_rows(model.device), math.ceil(len(requests) / count) * settings.beam)
    # Pruning thins the beams, so it takes about twice as many sentences to fill the rows.
    batch = math.ceil(2 * rows / settings.beam) if count > 1 else len(requests)
    forks = count > 1 and len(requests) >= _FORK_FROM and may_fork()
    if forks:
        model.warm_up()  # so that the kernels are compiled or loaded once, not in each child
    # Requests come sorted by length, and neighbours end together, which saves steps. That counts
    # for threads, whose steps take turns at the GIL. Processes gain more from equal shares.
    stride = 1 if forks else max(rows // settings.beam, 1)
    # One attempt only: a sentence that killed a worker could next kill the caller.
    policy = Policy(batch, attempts=1, stride=stride)
    make_worker = partial(Worker, {None: engine}, rows, keeps_errors=True)
    others = PipeTransport(make_worker, count - 1, "fork" if forks else "thread")
    with ExitStack() as stack:
        if not is_int8:
            stack.enter_context(_torch_threads(settings))
        pool = Pool(InlineTransport(make_worker(), others), policy)
        stack.enter_context(closing(pool)).start()
        yield from pool.run(requests)


@contextmanager
def _torch_threads(settings: Settings) -> Iterator[None]:
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(torch_threads(settings))
    try:
        yield
    finally:
        torch.set_num_threads(before)
