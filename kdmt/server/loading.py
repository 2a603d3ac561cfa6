"""From the command's options to a service with its models loaded."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from kdmt.errors import KdmtError
from kdmt.knowledge import TermGraph
from kdmt.memory import Memory
from kdmt.server.limits import Limits
from kdmt.server.pairs import Pair, likeness
from kdmt.server.pool import Pool
from kdmt.server.service import Service
from kdmt.server.store import Store
from kdmt.server.worker import load_engines
from kdmt.translator import Translator
from kdmt.translator.workers import cores

# Hypotheses for one worker's long jobs. Pruning thins beams, so a step has somewhat fewer.
_CPU_ROWS, _GPU_ROWS = 80, 1024

_log = logging.getLogger(__name__)


@contextmanager
def open_service(
    models: Mapping[Pair, str | None], keywords: Mapping[str, Any], folder: Path, limits: Limits
) -> Iterator[Service]:
    """`keywords` are those of `Translator.load`, and a pair's own model overrides theirs."""
    options: dict[Pair, dict[str, Any]] = {
        pair: {**keywords, "model": model or keywords.get("model")}
        for pair, model in models.items()
    }
    with closing(Store(folder, limits)) as store:
        translators = {
            pair: Translator.load(source=pair.source, target=pair.target, **options[pair] | own)
            for pair, own in _knowledge(list(models), keywords).items()
        }
        pool = _start_pool(translators, options)
        service = Service(translators, pool, store, limits, keywords.get("encoding"))
        with closing(service):
            for language in service.pairs.languages:
                likeness("lexicon", language)  # which is indexed at its first use
            yield service


def _knowledge(pairs: list[Pair], keywords: Mapping[str, Any]) -> dict[Pair, dict[str, Any]]:
    """Each pair's glossary and memory. With several pairs, a file need not cover them all."""
    encoding = keywords.get("encoding")
    knowledge: dict[Pair, dict[str, Any]] = {p: {"glossary": None, "memory": []} for p in pairs}
    if paths := keywords.get("glossary"):
        graph = TermGraph.load(*paths, encoding=encoding)
        for pair in _covered(pairs, graph.name, graph.glossary):
            knowledge[pair]["glossary"] = graph
    for path in keywords.get("memory") or ():
        for pair in _covered(pairs, path, partial(Memory.load, path, encoding=encoding)):
            knowledge[pair]["memory"].append(path)
    return knowledge


def _covered(pairs: list[Pair], name: object, load: Callable[..., object]) -> list[Pair]:
    """The pairs for which it loads. If there are none, all: loading will then say what is wrong."""
    covered = []
    for pair in pairs if pairs[1:] else ():
        with suppress(KdmtError):
            load(source=pair.source, target=pair.target)
            covered.append(pair)
    if covered and covered != pairs:
        _log.warning("%s: serves only %s", name, ", ".join(map(str, covered)))
    return covered or pairs


def _start_pool(translators: dict[Pair, Translator], options: dict[Pair, dict[str, Any]]) -> Pool:
    first = next(iter(translators.values()))
    beam, threads = first.settings.beam, first.settings.threads
    batch = max((_CPU_ROWS if first.model.device == "cpu" else _GPU_ROWS) // beam, 1)
    if all(translator.model.precision == "int8" for translator in translators.values()):
        # Search holds the GIL, so each core gets a process. They share the memory-mapped weights.
        load = partial(load_engines, options)
        return Pool(load, cores(first.settings), batch, beam, processes=True)

    # torch spreads one batch over the cores or the GPU, and its weights cannot be shared.
    import torch

    torch.set_num_threads(threads or min(torch.get_num_threads(), cores(first.settings)))
    engines = {pair: translator.engine for pair, translator in translators.items()}
    return Pool(lambda: engines, 1, batch, beam, processes=False)
