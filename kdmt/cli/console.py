"""What commands tell the user on standard error. It never includes the user's text."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kdmt.translator import Passage

_FINDINGS_LISTED = 20
_LOG_SECONDS, _DRAW_SECONDS = 10, 0.2


def tell(message: str) -> None:
    print(f"kdmt: {message}", file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal; elsewhere a line now and then."""
    if not sys.stderr.isatty():
        yield _at_most_every(
            _LOG_SECONDS, lambda done, total: tell(f"translating, {done / total:.0%}")
        )
        return

    from rich.console import Console
    from rich.progress import Progress

    # Drawn by hand: a drawing thread could hold the console's lock when workers are forked.
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, redirect_stdout=False, auto_refresh=False
    ) as bar:
        task = bar.add_task("Translating", total=None)
        yield _at_most_every(
            _DRAW_SECONDS,
            lambda done, total: bar.update(task, completed=done, total=total, refresh=True),
        )


def _at_most_every(seconds: float, show: Callable[[int, int], None]) -> Callable[[int, int], None]:
    last = time.monotonic()

    def update(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > seconds:
            last = time.monotonic()
            show(done, total)

    return update


def tell_findings(passages: Sequence["Passage"], reported: bool) -> int:
    """List the first findings by place and kind, and return how many there are."""
    findings = [(p, finding) for p in passages for finding in p.translation.findings]
    findings.sort(key=lambda pair: pair[1].severity)
    for passage, finding in findings[:_FINDINGS_LISTED]:
        tell(f"{passage.file}, {passage.place}: {finding.severity}: {finding.kind}")
    if findings:
        counts = Counter(finding.severity for _, finding in findings)
        summary = ", ".join(f"{n} {name}{'s' * (n > 1)}" for name, n in counts.items())
        advice = "" if reported else "; --report R.html shows them in their sentences"
        tell(f"{len(findings)} finding{'s' * (len(findings) > 1)} ({summary}){advice}")
    return len(findings)
