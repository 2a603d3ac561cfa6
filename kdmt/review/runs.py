"""A text with its codes as JSON: a list of strings and of objects for the codes."""

from collections.abc import Sequence
from typing import Any

from kdmt.documents.codes import Code, Run, Tagged, lone_ends
from kdmt.errors import KdmtError

Runs = Sequence[str | dict[str, Any]]


def as_runs(tagged: Tagged) -> Runs:
    lone = lone_ends(tagged.codes)
    return [run if isinstance(run, str) else _described(run, lone) for run in tagged.runs()]


def from_runs(runs: Runs, source: Tagged, place: str) -> Tagged:
    """A code needs only its id and kind. The rest is taken from the source's."""
    known = {code.key: code for code in source.codes}

    def read(run: str | dict[str, Any]) -> Run:
        if isinstance(run, str):
            return run
        if (key := (run.get("id"), run.get("kind"))) not in list(known):
            raise KdmtError(f"{place}: the source has no code {key[0]}")
        return known[key]

    return Tagged.of(map(read, runs)).on_one_line()


def _described(code: Code, lone: Sequence[Code]) -> dict[str, Any]:
    facts = {"id": code.id, "kind": code.kind, "label": code.label, "text": code.text}
    return facts | {"optional": code.optional and code not in lone}
