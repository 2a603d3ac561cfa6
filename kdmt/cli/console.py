"""What commands tell the user on standard error. It never includes the user's text."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

    from kdmt.translator import Passage

_FINDINGS_LISTED = 20
_LOG_SECONDS, _DRAW_SECONDS = 10, 0.2


def tell(message: str) -> None:
    print(f"kdmt: {message}", file=sys.stderr)


class ProgressBar:
    """A bar on a terminal; elsewhere a line now and then. A total of 0 is one that is not known."""

    def __init__(self) -> None:
        self._last = time.monotonic()
        self._bar: Progress | None = None

    def __call__(self, done: int, total: int) -> None:
        draws = sys.stderr.isatty()
        if time.monotonic() - self._last <= (_DRAW_SECONDS if draws else _LOG_SECONDS):
            return
        self._last = time.monotonic()
        if draws:
            self._draw(done, total)
        else:
            tell(f"translating, {done / total:.0%}" if total else f"{done:,} characters translated")

    def clear(self) -> None:
        """Make room for other output. The next update draws the bar again."""
        if self._bar:
            self._bar.stop()

    def _draw(self, done: int, total: int) -> None:
        from rich.console import Console
        from rich.progress import Progress

        if not self._bar:
            # Drawn by hand: a drawing thread could hold the console's lock when workers are forked.
            self._bar = Progress(
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                auto_refresh=False,
            )
            self._bar.add_task("Translating", total=None)
        self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total or None, refresh=True)


@contextmanager
def progress_bar() -> Iterator[ProgressBar]:
    bar = ProgressBar()
    try:
        yield bar
    finally:
        bar.clear()


class FindingCount:
    """Counts findings as they come, and remembers the places of the first, errors ahead."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._first: dict[str, list[str]] = defaultdict(list)

    def add(self, passages: Iterable["Passage"]) -> None:
        for passage in passages:
            for finding in passage.translation.findings:
                self._counts[finding.severity] += 1
                if self._counts[finding.severity] <= _FINDINGS_LISTED:
                    line = f"{passage.file}, {passage.place}: {finding.severity}: {finding.kind}"
                    self._first[finding.severity].append(line)

    def tell(self, reported: bool) -> int:
        """List the first findings by place and kind, and return how many there are."""
        counts, total = sorted(self._counts.items()), self._counts.total()
        for line in [line for name, _ in counts for line in self._first[name]][:_FINDINGS_LISTED]:
            tell(line)
        if total:
            summary = ", ".join(f"{n} {name}{'s' * (n > 1)}" for name, n in counts)
            advice = "" if reported else "; --report R.html shows them in their sentences"
            tell(f"{total} finding{'s' * (total > 1)} ({summary}){advice}")
        return total


def tell_findings(passages: Iterable["Passage"], reported: bool) -> int:
    count = FindingCount()
    count.add(passages)
    return count.tell(reported)
