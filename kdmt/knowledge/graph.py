"""The terminology graph."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept, Term
from kdmt.knowledge.formats import write_concepts
from kdmt.knowledge.formats.fields import checked
from kdmt.knowledge.loading import locate, open_index
from kdmt.knowledge.matching.entries import language_distance
from kdmt.knowledge.matching.glossary import Glossary
from kdmt.knowledge.merge import merge
from kdmt.knowledge.store.index import TermIndex
from kdmt.knowledge.store.keys import term_keys
from kdmt.text.languages import base_language, parse_language

if TYPE_CHECKING:
    import networkx

# Two concepts under a root with this many links have nothing in common worth following.
_HUB_LINKS = 100


class TermGraph:
    """Concepts with terms in any number of languages, and links between them. Read-only."""

    def __init__(self, concepts: Iterable[Concept] | TermIndex = (), name: str = "") -> None:
        self.name = name or "the glossary"
        if not isinstance(concepts, TermIndex):
            numbered = enumerate(concepts, 1)
            concepts = TermIndex.build(merge([[checked(c, f"concept {n}") for n, c in numbered]]))
        self.index = concepts

    @classmethod
    def load(cls, *paths: str | Path, encoding: str | None = None) -> "TermGraph":
        """Read term bases, or starter graphs by name. Later ones override earlier ones."""
        index = open_index([locate(path) for path in paths], encoding)
        return cls(index, ", ".join(map(str, paths)))

    @classmethod
    def from_pairs(
        cls, pairs: Mapping[str, str] | Iterable[tuple[str, str]], source: str, target: str
    ) -> "TermGraph":
        """The graph that a table with these two columns would give."""
        rows = pairs.items() if isinstance(pairs, Mapping) else pairs
        return cls(Concept("", (Term(one, source), Term(other, target))) for one, other in rows)

    def save(self, path: str | Path) -> None:
        """Write the graph in the format that the extension names."""
        write_concepts(list(self), Path(path))

    def glossary(self, source: str, target: str, domain: str | None = None) -> Glossary:
        source, target = parse_language(source), parse_language(target)
        for languages, keep in self.index.coverage:
            for own in (tag for tag in languages if base_language(tag) == base_language(source)):
                others = (language_distance(tag, target) for tag in languages if tag != own)
                if keep or any(distance is not None for distance in others):
                    return Glossary(self, source, target, domain)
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
            for key in term_keys(text, base)
            for concept in self.index.concepts_with(base, key)
        }
        return list(found.values() or filter(None, [self.index.concept(text)]))

    def neighbourhood(self, concept_id: str, radius: int = 1) -> "networkx.MultiDiGraph":
        """The ids within `radius` links of a concept. An edge's key is the kind of link."""
        import networkx

        graph = networkx.MultiDiGraph()
        graph.add_node(concept_id)
        visited: set[str] = set()
        for _ in range(radius):
            for node in [node for node in graph if node not in visited]:
                visited.add(node)
                links = self.index.links_of(node)
                if node == concept_id or len(links) <= _HUB_LINKS:
                    graph.add_edges_from((one, other, kind, {}) for one, kind, other in links)
        return graph

    def distances(self, concept_id: str, radius: int) -> dict[str, int]:
        """The number of links, in either direction, to each other concept nearby."""
        if not self.index.links_of(concept_id):
            return {}
        import networkx

        nearby = self.neighbourhood(concept_id, radius).to_undirected(as_view=True)
        lengths = networkx.single_source_shortest_path_length(nearby, concept_id, radius)
        return {name: steps for name, steps in lengths.items() if steps}

    def with_synonyms(self, concept: Concept) -> Concept:
        """The concept, with the translations of the one that it is a synonym or short form of."""
        seen = {concept.id}
        current = concept
        while True:
            names = (k.target for k in current.links if k.kind in ("synonym", "abbreviation"))
            found = (self.index.concept(name) for name in names if name not in seen)
            if (main := next(filter(None, found), None)) is None:
                return concept
            own = {term.language for term in concept.terms if term.status == "preferred"}
            borrowed = (t for t in main.terms if t.language not in own or t.status == "forbidden")
            concept = replace(concept, terms=(*concept.terms, *borrowed))
            seen.add(main.id)
            current = main
