"""The reviewer's report: one self-contained page, or the same facts as JSON."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.files import check_output, write_bytes
from kdmt.report.facts import gather_facts
from kdmt.report.page import render_page
from kdmt.results import Passage

__all__ = ["check_report", "write_report"]


def check_report(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a report that could not be written."""
    if path.suffix.lower() not in (".html", ".htm", ".json"):
        raise KdmtError(f"{path}: a report's name must end in .html or .json")
    check_output(path, inputs)


def write_report(
    path: Path, passages: Sequence[Passage], source: str, target: str, model: str | None = None
) -> None:
    """`model` is None for a translation that was only checked."""
    check_report(path)
    facts = gather_facts(passages, source, target, model)
    if path.suffix.lower() == ".json":
        text = json.dumps(facts, ensure_ascii=False) + "\n"
    else:
        text = render_page(facts)
    # A file name that is not UTF-8 holds lone surrogates; this writes them as JSON escapes.
    write_bytes(path, text.encode(errors="backslashreplace"))
