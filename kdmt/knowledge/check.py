"""Finding what is wrong or risky in a term base."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

import networkx

from kdmt.knowledge.concepts import Concept, Term
from kdmt.knowledge.graph import TermGraph
from kdmt.knowledge.matching.entries import Entry, in_force, language_distance, make_entry
from kdmt.knowledge.matching.readings import is_interface_text, lower_case_is_usual
from kdmt.knowledge.merge import is_numbered, term_name
from kdmt.knowledge.row_risks import row_risks, word_risk
from kdmt.knowledge.store.index import TermIndex
from kdmt.knowledge.store.network import with_synonyms
from kdmt.languages import get_language
from kdmt.languages.tags import base_language, parse_language
from kdmt.text.folding import fold_fully


@dataclass(frozen=True, slots=True)
class Problem:
    kind: str  # left-out, conflict, duplicate, cycle, broken-link, untranslated, or a row's risk
    message: str
    concepts: tuple[str, ...]


def check_graph(
    graph: TermGraph, source: str | None = None, target: str | None = None
) -> list[Problem]:
    """Without `source`, each concept is read from its first language into its others."""
    source = source and base_language(parse_language(source))
    target = target and parse_language(target)
    concepts = list(graph)
    sharing: dict[tuple[str, str], list[tuple[Concept, Term]]] = defaultdict(list)
    problems = [
        Problem("left-out", f"{file}, {place}: {reason}", ())
        for file, reason, place in graph.index.notices
        if place
    ]
    for concept in concepts:
        problems += _contradictions(concept)
        language = source or next((base_language(t.language) for t in concept.terms), "")
        own = [term for term in concept.terms if base_language(term.language) == language]
        merged = with_synonyms(graph.index, concept)
        for name, term in {term_name(term): term for term in own}.items():
            sharing[name].append((merged, term))
        if own and target and not make_entry(merged, own[0], target).targets:
            message = f'"{own[0].text}" has no {target} term to enforce'
            problems.append(Problem("untranslated", message, (concept.id,)))
    linked = _link_graph(concepts)
    for owners in sharing.values():
        if len(owners) > 1:
            problems += _rivalries(owners, target, linked)
    problems += _risks(graph.index, [one for owners in sharing.values() for one in owners], target)
    problems += _link_problems(concepts, linked)
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.kind)


def _contradictions(concept: Concept) -> Iterator[Problem]:
    allowed = {(t.language, fold_fully(t.text)) for t in concept.terms if t.status != "forbidden"}
    for term in concept.terms:
        if term.status == "forbidden" and (term.language, fold_fully(term.text)) in allowed:
            message = f'"{term.text}" ({term.language}) is both allowed and forbidden'
            yield Problem("conflict", message, (concept.id,))


def _risks(
    index: TermIndex, sources: list[tuple[Concept, Term]], target: str | None
) -> Iterator[Problem]:
    """In a program's list of labels, capitalised rows are meant so, and get one line in all."""
    is_list, is_lower = cache(partial(is_interface_text, index)), cache(lower_case_is_usual)
    listed, in_lists = {term.text for _, term in sources}, 0
    for concept, term in sources:
        language, ids = get_language(term.language), (concept.id,)
        others = (t.language for t in concept.terms if t.language != term.language)
        tags = [
            tag
            for tag in dict.fromkeys(others)
            if language_distance(tag, target or tag) is not None
        ]
        if term.text[0].isupper() and any(is_list(language, tag, concept.origin) for tag in tags):
            in_lists += not term.part_of_speech
            continue
        entries = {tag: make_entry(concept, term, tag) for tag in tags}
        found = [
            Problem(*risk, ids)
            for tag, entry in entries.items()
            for risk in row_risks(entry, tag, is_lower(index, language), listed)
        ]
        is_kept = concept.keep or (bool(tags) and all(e.is_kept for e in entries.values()))
        is_told = any(e.is_label for e in entries.values()) or (is_kept and found)
        if not is_told and (risk := word_risk(term, is_kept)):
            found.append(Problem("ordinary-word", f'"{term.text}" ({term.language}) {risk}', ids))
        yield from found
    if in_lists:
        message = (
            f"{in_lists} capitalised terms are read as a program's interface text: a command "
            "applies only where the text names it; write a term for running text in lower case"
        )
        yield Problem("label", message, ())


def _rivalries(
    owners: list[tuple[Concept, Term]], target: str | None, linked: networkx.MultiDiGraph
) -> Iterator[Problem]:
    """Problems among the concepts that share a source term."""
    text, source = owners[0][1].text, owners[0][1].language
    ids = tuple(concept.id for concept, _ in owners)
    present = (t.language for concept, _ in owners for t in concept.terms if t.language != source)
    for language in [target] if target else dict.fromkeys(present):
        entries = in_force([make_entry(concept, term, language) for concept, term in owners])
        senses = defaultdict(list)
        for entry in entries:
            concept = entry.concept
            links = frozenset(networkx.all_neighbors(linked, concept.id))
            senses[concept.semantic_type, concept.domains, links].append(entry)
        for alike in senses.values():
            targets = [word for entry in alike for word in entry.targets]
            banned = {fold_fully(word) for entry in alike for word in entry.forbidden}
            for word in dict.fromkeys(targets):
                pair = f'"{text}" to "{word}" ({language})'
                if fold_fully(word) in banned:
                    yield Problem("conflict", f"{pair} is both allowed and forbidden", ids)
                if (times := _times_listed(word, alike)) > 1:
                    yield Problem("duplicate", f"{pair} is listed {times} times", ids)
            if len({entry.targets for entry in alike if entry.is_preferred}) > 1:
                choices = ", ".join(f'"{word}"' for word in dict.fromkeys(targets))
                message = (
                    f'"{text}" has the {language} terms {choices}, and no link, type or subject '
                    "field separates them, so the model chooses"
                )
                yield Problem("conflict", message, ids)


def _times_listed(word: str, entries: list[Entry]) -> int:
    """A program has "Zoom Factor" in one place and "Zoom factor" in another."""
    sources = [entry.term.text for entry in entries if word in entry.targets]
    are_captions = all(text[0].isupper() for text in sources)
    return max(Counter(sources).values()) if are_captions else len(sources)


def _link_graph(concepts: list[Concept]) -> networkx.MultiDiGraph:
    graph = networkx.MultiDiGraph()
    graph.add_nodes_from(concept.id for concept in concepts)
    graph.add_edges_from(
        [
            (c.id, link.target, link.kind, {})
            for c in concepts
            for link in c.links
            if link.target in graph
        ]
    )
    return graph


def _link_problems(concepts: list[Concept], linked: networkx.MultiDiGraph) -> Iterator[Problem]:
    labels = {c.id: f'"{c.label()}"' if is_numbered(c) else c.id for c in concepts if c.links}
    for concept in concepts:
        for link in (link for link in concept.links if link.target not in linked):
            message = f'{labels[concept.id]} {link.kind} "{link.target}", which is not one concept'
            yield Problem("broken-link", message, (concept.id,))
    # Two synonyms may name each other, but nothing is a kind or a short form of itself.
    for kind in ("is_a", "abbreviation"):
        graph = networkx.DiGraph((one, other) for one, other, key in linked.edges if key == kind)
        for members in networkx.strongly_connected_components(graph):
            first = min(members)
            if len(members) > 1 or graph.has_edge(first, first):
                cycle = [edge[0] for edge in networkx.find_cycle(graph.subgraph(members), first)]
                path = f" {kind} ".join(labels[name] for name in [*cycle, cycle[0]])
                yield Problem("cycle", path, tuple(cycle))
