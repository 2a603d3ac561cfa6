"""Mending a qualifier that the model got wrong: "muss nicht" for "must not"."""

import re
from collections import Counter

from kdmt.languages.qualifiers import find_qualifiers
from kdmt.prepare import Draft
from kdmt.text.edits import Edit
from kdmt.text.spans import Span
from kdmt.verify import Finding, Source
from kdmt.verify.anchors import find_anchors


def sense_of(finding: Finding, source: Source) -> str:
    """The sense that a translation lacks, if the finding is about a qualifier."""
    found = find_qualifiers(source.prose, source.language) if finding.kind == "qualifier" else ()
    return next((one.sense for one in found if one.span == finding.source), "")


def corrected(source: Source, draft: Draft) -> Draft | None:
    """With the wrong wordings replaced that the language has a sure correction for."""
    edits, alignment = [], draft.alignment
    for finding in draft.findings:
        rules = source.target_language.qualifiers.corrections.get(sense_of(finding, source), {})
        for wrong, right in rules.items():
            for found in re.finditer(rf"\b(?:{wrong})\b", draft.text, re.IGNORECASE):
                span, new = Span(*found.span()), found.expand(right).lower()
                assert finding.source is not None
                linked = alignment.share(finding.source, span) > alignment.profile.linked
                if span.overlaps(finding.target) if finding.target else linked:
                    cased = new.upper() if found[0].isupper() else new.capitalize()
                    edits.append(Edit(span, new if found[0].islower() else cased))
    return draft.edited(edits).verified(source) if edits else None


def only_mends(source: Source, draft: Draft, repair: Draft) -> bool:
    """Whether a repair has fewer of the draft's faults and no other, and keeps its words."""
    before, after = (
        Counter((f.kind, f.severity, f.source) for f in one.findings) for one in (draft, repair)
    )
    had, has = (
        {link.source for link in find_anchors(source, one.text, ())} for one in (draft, repair)
    )
    return after < before and len(repair.lost) <= len(draft.lost) and len(has) >= len(had)
