"""The terminology graph."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept, Term
from kdmt.knowledge.formats import write_concepts
from kdmt.knowledge.formats.fields import checked
from kdmt.knowledge.loading import given_pair, locate, open_index
from kdmt.knowledge.matching.entries import language_distance
from kdmt.knowledge.matching.glossary import Glossary
from kdmt.knowledge.merge import merge
from kdmt.knowledge.store import network
from kdmt.knowledge.store.index import TermIndex
from kdmt.knowledge.store.keys import term_keys
from kdmt.languages import get_language
from kdmt.languages.tags import base_language, parse_language
from kdmt.notices import notify

if TYPE_CHECKING:
    import networkx


class TermGraph:
    """Concepts with terms in any number of languages, and links between them. Read-only."""

    def __init__(self, concepts: Iterable[Concept] | TermIndex = (), name: str = "") -> None:
        self.name = name or "the glossary"
        if not isinstance(concepts, TermIndex):
            numbered = enumerate(concepts, 1)
            concepts = TermIndex.build(merge([[checked(c, f"concept {n}") for n, c in numbered]]))
        self.index = concepts

    @classmethod
    def load(
        cls,
        *paths: str | Path,
        encoding: str | None = None,
        source: str | None = None,
        target: str | None = None,
    ) -> "TermGraph":
        """Read term bases, or starter graphs by name. Later ones override earlier ones.

        `source` and `target` are the languages of a table that does not name them. Rows that are
        left out are logged as a warning.
        """
        index = open_index([locate(path) for path in paths], encoding, given_pair(source, target))
        notify(*index.notices)
        return cls(index, ", ".join(map(str, paths)))

    @classmethod
    def from_pairs(
        cls, pairs: Mapping[str, str] | Iterable[tuple[str, str]], source: str, target: str
    ) -> "TermGraph":
        """The graph that a table with these two columns would give."""
        rows = pairs.items() if isinstance(pairs, Mapping) else pairs
        return cls(Concept("", (Term(one, source), Term(other, target))) for one, other in rows)

    def save(self, path: str | Path, force: bool = False) -> None:
        """Write the graph in the format that the extension names.

        Without `force`, it replaces only an empty file or an unchanged output of kdmt.
        """
        write_concepts(list(self), Path(path), force)

    def glossary(self, source: str, target: str, domain: str | None = None) -> Glossary:
        source, target = parse_language(source), parse_language(target)
        for languages, keep in self.index.coverage:
            for own in (tag for tag in languages if base_language(tag) == base_language(source)):
                others = (language_distance(tag, target) for tag in languages if tag != own)
                if keep or any(distance is not None for distance in others):
                    return Glossary(self.index, source, target, domain)
        has = f"its languages are {', '.join(self.languages)}" if self.languages else "it is empty"
        raise KdmtError(f"{self.name}: no entry from {source} to {target}; {has}")

    @property
    def languages(self) -> list[str]:
        return sorted({tag for languages, _ in self.index.coverage for tag in languages})

    def __len__(self) -> int:
        return len(self.index)

    def __iter__(self) -> Iterator[Concept]:
        return iter(self.index)

    def concept(self, concept_id: str) -> Concept:
        concept = self.index.concept(concept_id)
        if concept is None:
            raise KdmtError(f"{self.name}: no concept has the id {concept_id!r}")
        return concept

    def find(self, text: str, language: str | None = None) -> list[Concept]:
        """The concepts that have this term, in any letter case, or else this id."""
        tags = [parse_language(language)] if language else self.languages
        found = {
            concept.id: concept
            for base in dict.fromkeys(map(base_language, tags))
            for key in term_keys(text, get_language(base))
            for concept in self.index.concepts_with(base, key)
        }
        return list(found.values() or filter(None, [self.index.concept(text)]))

    def neighbourhood(self, concept_id: str, radius: int = 1) -> "networkx.MultiDiGraph":
        """The ids within `radius` links of a concept. An edge's key is the kind of link."""
        return network.neighbourhood(self.index, concept_id, radius)
