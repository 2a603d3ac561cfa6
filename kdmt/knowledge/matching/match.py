"""A glossary hit: what the term graph hands to the rest of the pipeline."""

from dataclasses import dataclass
from typing import Literal

from kdmt.text.spans import Span


@dataclass(frozen=True, slots=True)
class TermMatch:
    """One occurrence of a term in a sentence, and what must stand for it in the translation."""

    span: Span
    source: str  # the term as the glossary spells it
    targets: tuple[str, ...]  # accepted, preferred first; empty if the entry only forbids
    forbidden: tuple[str, ...] = ()
    keep: bool = False  # do not translate
    plural: bool = False  # the sentence has the plural of a term listed in the singular
    mode: Literal["hard", "soft"] | None = None  # None follows the translator's setting
    weight: float = 1.0  # how much a miss costs in soft mode
    concept: str = ""
    semantic_type: str = ""
    definition: str = ""
    reason: str = ""  # why this sense was chosen, for a reviewer
    # Only where the graph left several senses open: the concept of each of `targets`, in order.
    senses: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class InlineTerm:
    """A term that comes with one text, and overrides the glossary for it."""

    source: str
    targets: tuple[str, ...]
