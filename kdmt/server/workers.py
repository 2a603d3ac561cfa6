"""The server's pool: a worker for each core, with every pair's model loaded."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from kdmt.runtime.cores import cores, torch_threads
from kdmt.runtime.pool import Pool
from kdmt.runtime.scheduler import Policy
from kdmt.runtime.transports.pipes import PipeTransport
from kdmt.runtime.worker import Worker
from kdmt.server.pairs import Pair
from kdmt.translator import Translator

# Hypotheses for one worker's long jobs. Pruning thins beams, so a step has somewhat fewer.
_CPU_ROWS, _GPU_ROWS = 80, 1024
_ATTEMPTS = 2  # once in a batch, and once alone

Translators = Mapping[Pair, Translator]
Options = Mapping[Pair, dict[str, Any]]  # each pair's keywords for `Translator.load`


@contextmanager
def open_pool(translators: Translators, options: Options) -> Iterator[Pool]:
    """The block starts when every worker has loaded its models."""
    first = next(iter(translators.values()))
    settings = first.settings
    batch = max((_CPU_ROWS if first.model.device == "cpu" else _GPU_ROWS) // settings.beam, 1)
    rows = 2 * batch * settings.beam  # short requests have the other half
    if all(translator.model.precision == "int8" for translator in translators.values()):
        # Search holds the GIL, so each core gets a process. They share the memory-mapped weights.
        # Spawned, not forked: a replacement starts while the server's threads hold locks.
        transport = PipeTransport(partial(_load_worker, options, rows), cores(settings), "spawn")
    else:
        # torch spreads one batch over the cores or the GPU, and its weights cannot be shared.
        import torch

        torch.set_num_threads(torch_threads(settings))
        transport = PipeTransport(partial(_warm_worker, translators, rows), 1, "thread")
    with closing(Pool(transport, Policy(batch, attempts=_ATTEMPTS))) as pool:
        pool.start()
        pool.drive_in_background()
        yield pool


def _load_worker(options: Options, rows: int) -> Worker:
    bare: dict[str, Any] = dict.fromkeys(("glossary", "memory", "style"))  # requests bring them
    translators = {
        pair: Translator.load(source=pair.source, target=pair.target, **own | bare)
        for pair, own in options.items()
    }
    return _warm_worker(translators, rows)


def _warm_worker(translators: Translators, rows: int) -> Worker:
    for translator in translators.values():
        translator.model.warm_up()
    return Worker({pair: translator.engine for pair, translator in translators.items()}, rows)
