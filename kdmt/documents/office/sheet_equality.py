"""Equal cells get equal translations, since look-ups rely on that."""

from collections.abc import Sequence
from dataclasses import replace

from kdmt.documents.document import Result, Unit


def common_results(units: Sequence[Unit], results: Sequence[Result]) -> dict[str, Result]:
    """One for each text: a corrected one if there is any, or else one with links."""
    chosen: dict[str, Result] = {}
    for unit, result in zip(units, results, strict=True):
        if unit.text not in chosen or _rank(result) > _rank(chosen[unit.text]):
            chosen[unit.text] = result
    return chosen


def own_or_common(own: Result, common: Result) -> Result:
    """A correction stays in its own cell."""
    return replace(common, codes=None) if own.codes is None else own


def _rank(result: Result) -> tuple[bool, bool]:
    return result.codes is not None, bool(result.links)
