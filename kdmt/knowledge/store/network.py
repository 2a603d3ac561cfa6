"""Following the links between the concepts of an index."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.store.index import TermIndex

if TYPE_CHECKING:
    import networkx

# Two concepts under a root with this many links have nothing in common worth following.
_HUB_LINKS = 100


def neighbourhood(index: TermIndex, concept_id: str, radius: int = 1) -> "networkx.MultiDiGraph":
    """The ids within `radius` links of a concept. An edge's key is the kind of link."""
    import networkx

    graph = networkx.MultiDiGraph()
    graph.add_node(concept_id)
    visited: set[str] = set()
    for _ in range(radius):
        for node in [node for node in graph if node not in visited]:
            visited.add(node)
            links = index.links_of(node)
            if node == concept_id or len(links) <= _HUB_LINKS:
                graph.add_edges_from((one, other, kind, {}) for one, kind, other in links)
    return graph


def distances(index: TermIndex, concept_id: str, radius: int) -> dict[str, int]:
    """The number of links, in either direction, to each other concept nearby."""
    if not index.links_of(concept_id):
        return {}
    import networkx

    nearby = neighbourhood(index, concept_id, radius).to_undirected(as_view=True)
    lengths = networkx.single_source_shortest_path_length(nearby, concept_id, radius)
    return {name: steps for name, steps in lengths.items() if steps}


def with_synonyms(index: TermIndex, concept: Concept) -> Concept:
    """The concept, with the translations of the one that it is a synonym or short form of."""
    seen = {concept.id}
    current = concept
    while True:
        names = (k.target for k in current.links if k.kind in ("synonym", "abbreviation"))
        found = (index.concept(name) for name in names if name not in seen)
        if (main := next(filter(None, found), None)) is None:
            return concept
        own = {term.language for term in concept.terms if term.status == "preferred"}
        borrowed = (t for t in main.terms if t.language not in own or t.status == "forbidden")
        concept = replace(concept, terms=(*concept.terms, *borrowed))
        seen.add(main.id)
        current = main
