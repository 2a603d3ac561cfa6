"""From the command's options to a service with its models loaded."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from kdmt.errors import KdmtError
from kdmt.knowledge import TermGraph
from kdmt.memory import Memory
from kdmt.server.limits import Limits
from kdmt.server.pairs import Pair, likeness
from kdmt.server.service import Service
from kdmt.server.store import Store
from kdmt.server.work.schema import open_work
from kdmt.server.workers import open_pool
from kdmt.translator import Translator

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
    with closing(Store(folder, limits)) as store, closing(open_work(folder)) as work:
        translators = {
            pair: Translator.load(source=pair.source, target=pair.target, **options[pair] | own)
            for pair, own in _knowledge(list(models), keywords).items()
        }
        encoding = keywords.get("encoding")
        with (
            open_pool(translators, options) as pool,
            closing(Service(translators, pool, store, work, limits, encoding)) as service,
        ):
            for language in service.pairs.languages:
                likeness("lexicon", language)  # which is indexed at its first use
            service.jobs.start()
            yield service


def _knowledge(pairs: list[Pair], keywords: Mapping[str, Any]) -> dict[Pair, dict[str, Any]]:
    """Each pair's glossary and memory. With several pairs, a file need not cover them all."""
    encoding = keywords.get("encoding")
    knowledge: dict[Pair, dict[str, Any]] = {p: {"glossary": None, "memory": []} for p in pairs}
    if paths := keywords.get("glossary"):
        # A table that does not name its languages cannot be shared out among several pairs.
        only = {} if pairs[1:] else asdict(pairs[0])
        graph = TermGraph.load(*paths, encoding=encoding, **only)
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
