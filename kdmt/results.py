"""What goes into a translator, and what comes out. Offsets are str indices."""

from dataclasses import dataclass

from kdmt.documents.codes import Code, Tagged
from kdmt.knowledge import InlineTerm
from kdmt.knowledge.matching.match import PassedOver
from kdmt.memory import Match
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.spans import Link, Span
from kdmt.verify import Finding, TermUse


@dataclass(frozen=True, slots=True)
class Correction:
    """The translation that a reviewer has given back for a sentence of a text."""

    source: Span
    target: Tagged
    approved: bool = False  # else it is still the machine's draft


@dataclass(frozen=True, slots=True)
class Text:
    """A text with more than its characters."""

    text: str
    terms: tuple[InlineTerm, ...] = ()  # these override the glossary
    protected: tuple[Span, ...] = ()  # parts that must come through unchanged
    align: bool = False  # whether the translation's `links` are wanted
    marked: tuple[Span, ...] = ()  # parts in bold, italics or links, which may name a label
    context: str = ""  # picks among a memory's translations of this text, as a PO msgctxt does
    # For a placeholder, by its index in `protected`: a number that the words around it agree with.
    counts: tuple[tuple[int, int], ...] = ()
    alone: bool = False  # the rest of its document is not to tell its subject field
    # The indices in `protected` of the placeholders that a program fills in order, so that they
    # must not change places. By default, those that look like "%s" or "{}".
    ordered: tuple[int, ...] | None = None
    limit: int | None = None  # characters; a longer translation cannot be used, and is a finding
    codes: tuple[Code, ...] = ()  # of its markup, which only pass through to its `Passage`
    corrections: tuple[Correction, ...] = ()  # in order; these are verified and never changed


@dataclass(frozen=True, slots=True)
class Segment:
    """One sentence of a translation."""

    source: Span
    target: Span
    confidence: float | None = None  # the model's mean token probability, if a model made it
    findings: tuple[Finding, ...] = ()
    terms: tuple[TermUse, ...] = ()
    links: tuple[Link, ...] = ()
    alternatives: tuple[str, ...] = ()  # the rest of the n-best, each with every hard term
    match: Match | None = None  # of the memory: reused if exact, else followed where it fits
    passed_over: tuple[PassedOver, ...] = ()  # entries whose words are here, and which do not apply
    repaired: bool = False  # it is neither a free draft of the model nor the memory's own text
    codes: tuple[Code, ...] | None = None  # as a person placed them, from the start of `target`


@dataclass(frozen=True, slots=True)
class Translation:
    source: str
    text: str
    segments: tuple[Segment, ...] = ()

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for segment in self.segments for finding in segment.findings)

    @property
    def terms(self) -> tuple[TermUse, ...]:
        return tuple(use for segment in self.segments for use in segment.terms)

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(link for segment in self.segments for link in segment.links)

    @property
    def alternatives(self) -> list[str]:
        """The text with each sentence's second best, third best and so on, where it has one."""
        return [
            Rewrite(
                self.text,
                [
                    Edit(s.target, s.alternatives[rank])
                    for s in self.segments
                    if s.alternatives[rank:]
                ],
            ).text
            for rank in range(max((len(s.alternatives) for s in self.segments), default=0))
        ]


@dataclass(frozen=True, slots=True)
class Origin:
    """What the XLIFF of a checked sentence needs, so that it can be given back."""

    document: str  # the name of the source
    id: str | None  # of the sentence there; None where its place among the others tells it
    approved: bool  # the translation is a person's


@dataclass(frozen=True, slots=True)
class Passage:
    """A translation, and where its source stands."""

    file: str
    place: str  # such as "line 12" or "slide 3"
    translation: Translation
    codes: tuple[Code, ...] = ()  # of the source
    protected: tuple[Span, ...] = ()
    origin: Origin | None = None  # if it was only checked
