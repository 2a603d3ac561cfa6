"""What the verifier tells a reviewer."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from kdmt.knowledge import TermMatch
from kdmt.languages.grammar import Occurrence
from kdmt.text.spans import Span

Severity = Literal["error", "warning"]
Kind = Literal[  # the most harmful first
    "negation",
    "opposite",
    "number",
    "swap",
    "unit",
    "sign",
    "qualifier",
    "look-alike",
    "omission",
    "identifier",
    "name",
    "date",
    "protected",
    "markup",
    "symbol",
    "term-forbidden",
    "term-missing",
    "term-placement",
    "untranslated",
    "invention",
    "repetition",
    "non-word",
    "bracket",
    "key-word",
    "memory",
    "inconsistency",
    "layout",
    "term-grammar",
    "term-rewording",
    "style",
    "term-not-in-source",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
OF_KNOWLEDGE: tuple[Kind, ...] = ("opposite", "look-alike", "key-word", "non-word")


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    severity: Severity  # an error is a known fault; a warning is a doubt
    message: str
    source: Span | None = None
    target: Span | None = None

    @property
    def is_about_wording(self) -> bool:
        """Whether a term or a built-in concept has raised it."""
        return self.kind.startswith("term") or self.kind in OF_KNOWLEDGE

    def shifted(self, source_by: int, target_by: int) -> "Finding":
        source = self.source and self.source.shifted(source_by)
        return replace(self, source=source, target=self.target and self.target.shifted(target_by))

    def as_json(self) -> dict[str, Any]:
        place = {"source": _pair(self.source), "target": _pair(self.target)}
        return {"kind": self.kind, "severity": self.severity, "message": self.message, **place}


@dataclass(frozen=True, slots=True)
class TermUse:
    """A term of the source, and where the translation has it."""

    match: TermMatch
    target: Span | None = None
    form: str = ""  # the one of `match.targets` that was used
    detached: tuple[Span, ...] = ()  # its words that stand apart, such as a verb's particle

    @property
    def spans(self) -> tuple[Span, ...]:
        return (self.target, *self.detached) if self.target else ()

    @property
    def occurrence(self) -> Occurrence:
        assert self.target is not None
        return Occurrence(self.target, self.detached)

    @property
    def concept(self) -> str:
        """Where the graph left the sense open, the one that the translation chose."""
        senses = dict(zip(self.match.targets, self.match.senses, strict=False))
        return senses.get(self.form, self.match.concept)

    def shifted(self, source_by: int, target_by: int) -> "TermUse":
        match = replace(self.match, span=self.match.span.shifted(source_by))
        detached = tuple(span.shifted(target_by) for span in self.detached)
        return TermUse(match, self.target and self.target.shifted(target_by), self.form, detached)

    def as_json(self) -> dict[str, Any]:
        match = self.match
        return {
            "term": match.source,
            "accepted": list(match.targets),
            "used": self.form or None,
            "source": _pair(match.span),
            "target": _pair(self.target),
            "concept": self.concept,
            "type": match.semantic_type,
            "definition": match.definition,
            "reason": match.reason,
        }


def _pair(span: Span | None) -> list[int] | None:
    return [span.start, span.end] if span else None
