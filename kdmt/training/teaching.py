"""Sequence-level distillation: a teacher's verified translations become the student's lessons."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from functools import cache

from kdmt.memory.index import exact_key
from kdmt.training.data import Texts
from kdmt.training.workspace import PLAN, Workspace
from kdmt.translator import Translator

_AT_ONCE, _TOLD = 250, 1000  # segments between two saves, and two notices

log = logging.getLogger(__name__)


class Teacher:
    def __init__(
        self, load: Callable[[str], Translator], workspace: Workspace, deadline: float
    ) -> None:
        """`load` gives the teacher for a target language, with the glossary enforced."""
        self._load, self._workspace = load, workspace
        self._deadline = deadline if workspace.load(PLAN) is None else 0

    def __call__(self, sources: list[str], target: str, dropped: Counter[str]) -> Texts:
        texts = list(dict.fromkeys(filter(None, map(exact_key, sources))))
        dropped["empty or repeated source"] += len(sources) - len(texts)
        load, pairs = cache(self._load), []
        for start in range(0, len(texts), _AT_ONCE):
            part, name = texts[start : start + _AT_ONCE], f"teacher-{target}-{start}"
            if (taught := self._workspace.load(name)) is None:
                if start and time.monotonic() > self._deadline:
                    dropped["for which the teacher had no time"] += len(texts) - start
                    break
                if not start % _TOLD:
                    log.info("%s", f"The teacher has translated {start:,} of {len(texts):,}.")
                results = load(target).translate(part)
                taught = [None if result.findings else result.text for result in results]
                self._workspace.save(name, taught)
            pairs += [(one, other) for one, other in zip(part, taught, strict=True) if other]
            dropped["with findings in the teacher's translation"] += taught.count(None)
        return pairs
