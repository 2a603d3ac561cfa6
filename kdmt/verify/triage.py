"""Findings as a reviewer gets them: one for each fault, and the most harmful first."""

from collections.abc import Iterable

from kdmt.text.spans import Span
from kdmt.verify.findings import KINDS, OF_KNOWLEDGE, Finding, Kind

_CHANGED: tuple[Kind, ...] = ("number", "identifier", "protected")
_WHOLESALE = ("omission", "untranslated")
_MOST = 100  # findings of one segment that are compared with each other


def triaged(findings: Iterable[Finding], source: str, text: str) -> tuple[Finding, ...]:
    kept: list[Finding] = []
    for finding in sorted(_joined(list(findings), source, text), key=harm):
        if len(kept) > _MOST or not any(_covers(other, finding) for other in kept):
            kept.append(finding)
    wholesale = [finding for finding in kept[:_MOST] if finding.kind in _WHOLESALE]
    return tuple(f for f in kept if not (f.kind == "key-word" and _is_inside(f, wholesale)))


def harm(finding: Finding) -> tuple[bool, int, Span]:
    place = finding.source or finding.target or Span(0, 0)
    return finding.severity != "error", KINDS.index(finding.kind), place


def _joined(findings: list[Finding], source: str, text: str) -> list[Finding]:
    """Where as many figures have come as have gone, each has become one of them."""
    for kind in _CHANGED:
        own = [f for f in findings if f.kind == kind and f.severity == "error"]
        gone = [(f, f.source) for f in own if f.source and not f.target]
        come = [(f, f.target) for f in findings if f.kind == kind and f.target and not f.source]
        if len(gone) == len(come):
            parts = {id(finding) for finding, _ in (*gone, *come)}
            findings = [finding for finding in findings if id(finding) not in parts]
            findings += (
                Finding(kind, "error", f"“{src.of(source)}” became “{tgt.of(text)}”", src, tgt)
                for (_, src), (_, tgt) in zip(gone, come, strict=True)
            )
    return findings


def _covers(worse: Finding, other: Finding) -> bool:
    """The built-in knowledge often sees again what another check has found."""
    if worse.kind not in OF_KNOWLEDGE and other.kind not in OF_KNOWLEDGE:
        return False
    sides = (worse.source, other.source), (worse.target, other.target)
    is_same_place = any(one and two and one.overlaps(two) for one, two in sides)
    return is_same_place and worse.kind not in _WHOLESALE and other.kind not in _WHOLESALE


def _is_inside(finding: Finding, others: list[Finding]) -> bool:
    spans = (other.source for other in others)
    return any(not span or (finding.source and span.overlaps(finding.source)) for span in spans)
