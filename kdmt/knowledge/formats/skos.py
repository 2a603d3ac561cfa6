"""SKOS and SKOS-XL, in Turtle, N-Triples or RDF/XML."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import rdflib
from lxml import etree
from rdflib.namespace import RDF, SKOS
from rdflib.term import Node

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept, Relation, Status, Term, tidy
from kdmt.knowledge.formats import fields
from kdmt.knowledge.formats.header import Pair
from kdmt.languages.tags import DEFAULT_SOURCE
from kdmt.notices import Notice, notify
from kdmt.xml import parse_xml_text

_XL = rdflib.Namespace("http://www.w3.org/2008/05/skos-xl#")
_LABELS: dict[str, Status] = {
    "prefLabel": "preferred",
    "altLabel": "admitted",
    "hiddenLabel": "admitted",
}
# Without this, relative ids would depend on the folder that kdmt runs in.
_BASE = "file:///"
_SYNTAXES = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml"}
_LINKS = {"is_a": SKOS.broader, "related": SKOS.related, "synonym": SKOS.exactMatch}
_ADDRESS = re.compile(r"[A-Za-z][\w+.-]*:[^\s<>\"{}|\\^`]+")

# rdflib quotes the file's text when it warns of an odd literal.
logging.getLogger("rdflib").setLevel(logging.CRITICAL)


def read(text: str, path: Path, pair: Pair | None) -> list[Concept]:
    graph = _parse(text, path)
    nodes = set(graph.subjects(RDF.type, SKOS.Concept))
    for node in graph.subjects(SKOS.prefLabel | _XL.prefLabel):
        if {SKOS.ConceptScheme, SKOS.Collection}.isdisjoint(graph.objects(node, RDF.type)):
            nodes.add(node)
    concepts = [_concept(graph, node, nodes, path) for node in sorted(nodes, key=str)]
    if nodes and not any(concept.terms for concept in concepts):
        raise KdmtError(f'{path}: no label names its language; write labels as "valve"@en')
    return concepts


def write(concepts: Sequence[Concept], path: Path) -> bytes:
    graph = rdflib.Graph()
    for concept in concepts:
        graph.add((node := _node(concept.id), RDF.type, SKOS.Concept))
        named = set()  # SKOS allows one preferred label in a language
        for term in concept.terms:
            if term.status != "forbidden":
                is_main = term.status == "preferred" and term.language not in named
                label = SKOS.prefLabel if is_main else SKOS.altLabel
                graph.add((node, label, rdflib.Literal(term.text, term.language)))
                named |= {term.language} if is_main else set()
        if concept.definition:
            graph.add((node, SKOS.definition, rdflib.Literal(concept.definition)))
        for link in (link for link in concept.links if link.kind in _LINKS):
            graph.add((node, _LINKS[link.kind], _node(link.target)))
    if not all(map(_fits, concepts)):
        lost = "forbidden terms, parts of speech, genders and the like"
        notify(Notice(str(path), f"SKOS has no place for {lost}; TBX and JSON keep them"))
    return graph.serialize(format=_SYNTAXES[path.suffix.lower()], encoding="utf-8")


def _node(name: str) -> rdflib.URIRef:
    return rdflib.URIRef(name if _ADDRESS.fullmatch(name) else f"urn:kdmt:{quote(name)}")


def _fits(concept: Concept) -> bool:
    terms = (Term(t.text, t.language, t.status) for t in concept.terms if t.status != "forbidden")
    links = tuple(link for link in concept.links if link.kind in _LINKS)
    return concept == Concept(concept.id, tuple(terms), definition=concept.definition, links=links)


def _parse(text: str, path: Path) -> rdflib.Graph:
    if path.suffix.lower() == ".rdf":
        # rdflib gets what the safe parser made of the file, so it sees no DTD.
        syntax, text = "xml", etree.tostring(parse_xml_text(text, str(path)).getroot()).decode()
    else:
        syntax, text = "turtle", text if "\n" in text else text.replace("\r", "\n")
    try:
        return rdflib.Graph().parse(data=text, format=syntax, publicID=_BASE)
    except Exception as error:  # its parsers raise many unrelated types
        line = f", line {error.lines + 1}" if hasattr(error, "lines") else ""
        name = "Turtle" if syntax == "turtle" else "RDF/XML"
        raise KdmtError(f"{path}{line}: not valid {name}") from None


def _concept(graph: rdflib.Graph, node: Node, nodes: set[Node], path: Path) -> Concept:
    place = f"{path}, concept {fields.checked_text(str(node), str(path))}"
    terms: dict[tuple[str, str], Term] = {}
    for label, status in _LABELS.items():
        values = graph.objects(node, SKOS[label] | (_XL[label] / _XL.literalForm))
        for language, text in _literals(list(values)):
            if not language:
                notify(Notice(str(path), "no language is named", f"a label of {node}"))
            elif text := fields.term_text(text, place):
                tag = fields.language_tag(language, place)
                terms.setdefault((tag, text), Term(text, tag, status))
    definitions = _literals(list(graph.objects(node, SKOS.definition)))
    broader = set(graph.objects(node, SKOS.broader | ~SKOS.narrower))
    same = nodes.intersection(graph.objects(node, SKOS.exactMatch))
    links = [
        *(Relation("is_a", str(other)) for other in broader),
        *(Relation("related", str(other)) for other in graph.objects(node, SKOS.related)),
        *(Relation("synonym", str(other)) for other in same),
    ]
    return Concept(
        str(node),
        tuple(terms.values()),
        definition=fields.checked_text(tidy(definitions[0][1]), place) if definitions else "",
        links=tuple(sorted(links, key=lambda link: (link.kind, link.target))),
    )


def _literals(values: list[Node]) -> list[tuple[str, str]]:
    """Language and text, in a fixed order with English first, as RDF has none of its own."""
    found = [(v.language or "", str(v)) for v in values if isinstance(v, rdflib.Literal)]
    return sorted(found, key=lambda item: (not item[0].startswith(DEFAULT_SOURCE), item))
