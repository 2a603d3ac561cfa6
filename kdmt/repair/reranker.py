"""Choosing among the translations of one sentence: by their faults, and then by a cost."""

from collections.abc import Collection
from dataclasses import dataclass

from kdmt.prepare import Draft
from kdmt.prepare.chatter import ANSWER
from kdmt.text.spans import Span
from kdmt.verify.findings import OF_KNOWLEDGE

# What a fault counts. A missing term weighs less than an error or a doubt about the rest of the
# sentence, so that no term is bought with one.
LOST, ERROR, WARNING = 120, 100, 30
_UNUSABLE = 1000
_TERM_FAULTS = {
    "term-forbidden": 40,
    "term-missing": 3,
    "term-grammar": 4,
    "non-word": 4,
    "term-placement": 4,
    "term-rewording": 1,
}


@dataclass(frozen=True, slots=True)
class Candidate:
    draft: Draft
    faults: int = 0  # beyond its findings
    cost: float = 0.0  # decides between equal faults
    free: bool = True  # nothing was forced on the model


def faults(draft: Draft, terms: Collection[Span]) -> int:
    """Of the findings about terms, only those about `terms` count."""
    count = LOST * len(draft.lost) + _UNUSABLE * (ANSWER in draft.doubts)
    for finding in draft.findings:
        if not finding.is_about_wording:
            count += ERROR if finding.severity == "error" else WARNING
        elif finding.source in terms or (terms and finding.kind in OF_KNOWLEDGE):
            count += _TERM_FAULTS.get(finding.kind, _TERM_FAULTS["term-missing"])
    return count
