"""What the graph is made of: concepts, their terms and the links between them."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

Status = Literal["preferred", "admitted", "forbidden"]
LinkKind = Literal["is_a", "related", "synonym", "abbreviation", "opposite", "confused_with"]
# Where a term has another meaning: nowhere; outside its subject field; at times within it; often.
Ambiguity = Literal["", "field", "context", "general"]
Mode = Literal["hard", "soft"]

STATUSES: tuple[Status, ...] = get_args(Status)
LINK_KINDS: tuple[LinkKind, ...] = get_args(LinkKind)
MAX_TERM_LENGTH = 500


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    language: str
    status: Status = "preferred"
    abbreviation: bool = False
    part_of_speech: str = ""
    note: str = ""
    gender: str = ""  # masculine, feminine or neuter; if not given, the lexicon's
    plural: str = ""
    exact_case: bool = False  # it is matched and written only with these capitals


@dataclass(frozen=True, slots=True)
class Relation:
    """A link from the concept that holds it. `target` is a concept's id, or one of its terms."""

    kind: LinkKind
    target: str


@dataclass(frozen=True, slots=True)
class Concept:
    id: str  # may be empty: the graph then numbers the concept `#1`, `#2`, ...
    terms: tuple[Term, ...]
    semantic_type: str = ""
    domains: tuple[str, ...] = ()
    definition: str = ""
    links: tuple[Relation, ...] = ()
    keep: bool = False  # do not translate
    mode: Mode | None = None
    priority: int = 0  # a higher one overrides, where two concepts share a source term
    ambiguity: Ambiguity = ""  # only the built-in knowledge says
    origin: int = field(default=0, compare=False)  # which of several merged term bases it is from

    @property
    def fields(self) -> frozenset[str]:
        return frozenset(domain.casefold() for domain in self.domains)

    def competes_with(self, other: "Concept") -> bool:
        """A term in two separate subject fields has two senses, and neither overrides the other."""
        return not (self.domains and other.domains and self.fields.isdisjoint(other.fields))

    def overrides(self, other: "Concept") -> bool:
        return self.priority > other.priority and self.competes_with(other)

    def label(self, language: str = "") -> str:
        """The term to show a person: the preferred one, in `language` if there is one."""
        ranked = sorted(
            self.terms,
            key=lambda term: (
                term.language.partition("-")[0] != language.partition("-")[0],
                STATUSES.index(term.status),
                term.abbreviation,
            ),
        )
        return ranked[0].text if ranked else self.id


def tidy(text: str) -> str:
    """One spelling for text that looks the same: composed letters and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())


def to_record(concept: Concept) -> dict[str, Any]:
    """The concept as JSON data, without the fields that have their default."""
    terms = [
        _filled(
            text=term.text,
            language=term.language,
            status="" if term.status == "preferred" else term.status,
            abbreviation=term.abbreviation,
            part_of_speech=term.part_of_speech,
            note=term.note,
            gender=term.gender,
            plural=term.plural,
            exact_case=term.exact_case,
        )
        for term in concept.terms
    ]
    return _filled(
        id=concept.id,
        semantic_type=concept.semantic_type,
        domains=list(concept.domains),
        definition=concept.definition,
        terms=terms,
        links=[{"kind": link.kind, "target": link.target} for link in concept.links],
        keep=concept.keep,
        mode=concept.mode,
        priority=concept.priority,
        ambiguity=concept.ambiguity,
    )


def from_record(record: dict[str, Any], origin: int = 0) -> Concept:
    """The inverse of `to_record`, for data whose shape is known to be right."""
    return Concept(
        record.get("id", ""),
        tuple(Term(**term) for term in record.get("terms", ())),
        record.get("semantic_type", ""),
        tuple(record.get("domains", ())),
        record.get("definition", ""),
        tuple(Relation(**link) for link in record.get("links", ())),
        record.get("keep", False),
        record.get("mode"),
        record.get("priority", 0),
        record.get("ambiguity", ""),
        origin,
    )


def _filled(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
