"""A sentence in plain wording, and the way from its results back to the text as it was written."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from unicodedata import normalize

import regex

from kdmt.languages import Language
from kdmt.results import Segment
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.folding import INVISIBLE
from kdmt.text.spans import Link, Span
from kdmt.text.tokens import ALPHANUMERIC
from kdmt.verify import Finding

# Other scripts and emoji need their joiners.
_INVISIBLE = regex.compile(
    rf"(?<=[\p{{Latin}}\d])[{INVISIBLE}\u034f\u200e\u200f\u2061-\u2064]+(?=[\p{{Latin}}\d])|\u00ad+"
)
_DECOMPOSED = regex.compile(r"\p{L}[\u0300-\u034e\u3099\u309a]+")


@dataclass(frozen=True, slots=True)
class Wording:
    """A text, and the rewrites that lead from the original to it."""

    original: str
    steps: tuple[Rewrite, ...] = ()

    @property
    def text(self) -> str:
        return self.steps[-1].text if self.steps else self.original

    def edited(self, edits: Sequence[Edit]) -> "Wording":
        return replace(self, steps=(*self.steps, Rewrite(self.text, edits))) if edits else self

    def backward(self, span: Span) -> Span:
        for step in reversed(self.steps):
            span = step.origin(span)
        return span


def invisible(text: str) -> list[Edit]:
    """Taking out soft hyphens and other invisible characters inside words, and composing accents,
    which macOS and PDF files keep apart from their letters."""
    if text.isascii():
        return []
    edits = [Edit(Span(*one.span()), "") for one in _INVISIBLE.finditer(text)]
    for one in _DECOMPOSED.finditer(text):
        if (composed := normalize("NFC", one[0])) != one[0]:
            edits.append(Edit(Span(*one.span()), composed))
    return sorted(edits, key=lambda edit: edit.span)


def rewordings(
    text: str, language: Language, target: Language, translation: Callable[[], str]
) -> list[Edit]:
    """What the language would put plainly, but for shorthand that a given translation keeps."""
    edits = []
    for edit in language.rewordings(text, target):
        spelling = r"\W{0,2}".join("".join(ALPHANUMERIC.findall(edit.span.of(text))))
        if not re.search(rf"\b{spelling}\b", translation(), re.IGNORECASE):
            opens = edit.span.start == 0 and text[0].isupper()
            plain = edit.text[0].upper() + edit.text[1:] if opens else edit.text
            edits.append(Edit(edit.span, plain.upper() if text.isupper() else plain))
    return edits


def as_written(segment: Segment, source: Wording, target: Wording | None = None) -> Segment:
    """A segment of the plain texts, with its offsets in the original ones."""
    if not (source.steps or (target and target.steps)):
        return segment
    findings = (replace(one, message=_explained(one, source)) for one in segment.findings)
    explained = replace(segment, findings=tuple(findings))
    return moved(explained, source.backward, (target or Wording("")).backward)


def moved(segment: Segment, src: Callable[[Span], Span], tgt: Callable[[Span], Span]) -> Segment:
    """With all that points into its two texts mapped, but for its own place."""
    terms = (
        replace(
            use,
            match=replace(use.match, span=src(use.match.span)),
            target=use.target and tgt(use.target),
            detached=tuple(map(tgt, use.detached)),
        )
        for use in segment.terms
    )
    findings = (
        replace(
            finding,
            source=finding.source and src(finding.source),
            target=finding.target and tgt(finding.target),
        )
        for finding in segment.findings
    )
    return replace(
        segment,
        findings=tuple(findings),
        terms=tuple(terms),
        links=tuple(
            Link(src(link.source), tgt(link.target), link.weight) for link in segment.links
        ),
        passed_over=tuple(replace(one, span=src(one.span)) for one in segment.passed_over),
    )


def _explained(finding: Finding, source: Wording) -> str:
    """Its message quotes the plain wording, which the reviewer does not see."""
    for span in source.steps[-1].results if source.steps and finding.source else ():
        if span.start < span.end and finding.source and span.overlaps(finding.source):
            written = source.backward(span).of(source.original)
            if normalize("NFC", written) != (read := span.of(source.text)):
                return f"{finding.message} (“{written}” is read as “{read}”)"
    return finding.message
