"""The reviewer's report: one self-contained page, or the same facts as JSON."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.report.facts import facts_of
from kdmt.report.page import render_page
from kdmt.results import Passage
from kdmt.review.rows import rows_of
from kdmt.writing import check_output, is_device, write_output

__all__ = ["check_report", "write_report"]

_REPORT_START = re.compile(
    rb'\Z|\{\s*"format": \d+,\s*"source_language": "[^"]*",\s*"target_language": '
    rb"|<!DOCTYPE html>.*script-src 'sha256-[^>]*>\s*<title>Translation review</title>",
    re.DOTALL,
)


def check_report(path: Path, inputs: Iterable[Path] = (), outputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a report that could not be written or would cost a file."""
    if path.suffix.lower() not in (".html", ".htm", ".json"):
        raise KdmtError(f"{path}: a report's name must end in .html or .json")
    check_output(path, inputs, force=True)
    if path.resolve() in (output.resolve() for output in outputs):
        raise KdmtError(f"{path}: is also the translation's output")
    # No option lifts this: with its name forgotten, `--report *.html` takes the first source.
    if path.exists() and not is_device(path) and not _is_report_or_empty(path):
        raise KdmtError(f"{path}: is not a kdmt report, so it is not replaced; name another file")


def write_report(
    path: Path,
    passages: Sequence[Passage],
    source: str,
    target: str,
    model: str | None = None,
    failures: Sequence[str] = (),
    notices: Sequence[str] = (),
) -> None:
    """`model` is None for a translation that was only checked.

    `failures` say which files of the job were not translated, and why, and `notices` which
    parts of the others.
    """
    check_report(path)
    rows = list(rows_of(passages))
    facts = facts_of(rows, source, target, model, failures, notices)
    if path.suffix.lower() == ".json":
        text = json.dumps(facts, ensure_ascii=False) + "\n"
    else:
        text = render_page(facts, rows)
    # A file name that is not UTF-8 holds lone surrogates; this writes them as JSON escapes.
    write_output(path, [text.encode(errors="backslashreplace")], force=True)


def _is_report_or_empty(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(_REPORT_START.match(file.read(1024)))
    except OSError:
        return False
