"""Sequence-level distillation: a teacher's verified translations become the training data."""

import logging
import math
import time
from collections import Counter
from collections.abc import Callable
from functools import cache

from kdmt.memory.index import exact_key
from kdmt.training.data.cleaning import is_foreign
from kdmt.training.data.dataset import Texts
from kdmt.training.trainer.workspace import PLAN, Workspace
from kdmt.translator import Translator

_AT_ONCE, _TOLD = 250, 1000  # segments between two saves, and two notices

log = logging.getLogger(__name__)


class Teacher:
    def __init__(
        self, load: Callable[[str], Translator], source: str, workspace: Workspace, deadline: float
    ) -> None:
        """`load` gives the teacher for a target language, with the glossary enforced."""
        self._load, self._workspace = load, workspace
        self._source = source
        self._deadline = deadline if workspace.load(PLAN) is None else 0

    def __call__(self, sources: list[str], target: str, dropped: Counter[str]) -> Texts:
        texts = list(dict.fromkeys(filter(None, map(exact_key, sources))))
        dropped["empty or repeated source"] += len(sources) - len(texts)
        own = [text for text in texts if not is_foreign(text, self._source)]
        dropped["wrong language"] += len(texts) - len(own)
        texts = own
        load, pairs = cache(self._load), []
        for start in range(0, len(texts), _AT_ONCE):
            part, name = texts[start : start + _AT_ONCE], f"teacher-{target}-{start}"
            if (distilled := self._workspace.load(name)) is None:
                if start and time.monotonic() > self._deadline:
                    dropped["for which the teacher had no time"] += len(texts) - start
                    break
                teacher, began = load(target), time.monotonic()
                results = teacher.translate(part)
                if not start % _TOLD and (left := len(texts) - start - len(part)):
                    minutes = math.ceil((time.monotonic() - began) * left / len(part) / 60)
                    log.info("%s", f"The teacher has {left:,} segments left, about {minutes} min.")
                distilled = [None if result.findings else result.text for result in results]
                self._workspace.save(name, distilled)
            pairs += [(one, other) for one, other in zip(part, distilled, strict=True) if other]
            dropped["with findings in the teacher's translation"] += distilled.count(None)
        return pairs
