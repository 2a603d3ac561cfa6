"""TBX. Versions 2 and 3 are read, in both styles; version 2, which most tools take, is written."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from lxml import etree

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept, LinkKind, Relation, Term, tidy
from kdmt.knowledge.formats import fields, multiterm
from kdmt.knowledge.formats.header import Pair
from kdmt.knowledge.formats.usage import term_status
from kdmt.languages.tags import DEFAULT_SOURCE
from kdmt.xml import XML_LANG, Element, local_name, parse_xml_text, without_controls

_TERM_GROUPS = ("tig", "ntig", "termSec")
_TYPED = ("descrip", "termNote", "admin", "ref")
_NO_VERDICTS = ("term", "termGrp", "descripGrp", "note", "x-plural")  # these hold any word
_SHORT_FORMS = frozenset({"abbreviation", "acronym", "initialism", "shortform"})
_WRITTEN_STATUSES = {"preferred": "preferred", "admitted": "admitted", "forbidden": "deprecated"}
_WRITTEN_LINKS: dict[LinkKind, str] = {
    "is_a": "superordinateConceptGeneric",
    "related": "relatedConcept",
    "synonym": "x-synonymOf",
    "abbreviation": "x-abbreviationOf",
    "opposite": "antonymConcept",
    "confused_with": "x-confusedWith",
}
_LINKS: dict[str, LinkKind] = {category: kind for kind, category in _WRITTEN_LINKS.items()} | {
    "broaderConceptGeneric": "is_a",
    "relatedConceptBroader": "is_a",
    "crossReference": "related",
    "associatedConcept": "related",
    "broaderConceptPartitive": "related",
    "superordinateConceptPartitive": "related",
}
_NARROWER = ("subordinateConceptGeneric", "relatedConceptNarrower")


def read(text: str, path: Path, pair: Pair | None) -> list[Concept]:
    root = parse_xml_text(without_controls(text, str(path)), str(path)).getroot()
    if local_name(root) == "mtf":
        return multiterm.read_entries(root, path)
    if local_name(root).lower() not in ("martif", "tbx"):
        raise KdmtError(f"{path}: not TBX or MultiTerm XML: its root is <{local_name(root)}>")
    entries = list(root.iter("{*}termEntry", "{*}conceptEntry"))
    details = [_categories(entry) for entry in entries]
    ids = [
        _first(found, "conceptIdentifier") or entry.get("id", "")
        for entry, found in zip(entries, details, strict=True)
    ]
    renamed = {entry.get("id"): name for entry, name in zip(entries, ids, strict=True)}

    def targets(elements: list[Element]) -> Iterator[str]:
        names = (tidy(element.get("target", "")) or _text(element) for element in elements)
        return (renamed.get(name, name) for name in names if name)

    parents: dict[str, dict[Relation, None]] = defaultdict(dict)
    for name, found in zip(ids, details, strict=True):
        for child in targets([element for c in _NARROWER for element in found.get(c, ())]):
            parents[child][Relation("is_a", name)] = None
    concepts = []
    for entry, name, found in zip(entries, ids, details, strict=True):
        links = [Relation(_LINKS[c], t) for c in found if c in _LINKS for t in targets(found[c])]
        concept = _concept(entry, name, found, path)
        if concept.terms or name:
            concepts.append(replace(concept, links=tuple(dict.fromkeys([*links, *parents[name]]))))
    return concepts


def _concept(entry: Element, name: str, found: dict[str, list[Element]], path: Path) -> Concept:
    terms = []
    categories = cache(_categories)  # a group may hold many terms
    for section in entry.iter("{*}langSet", "{*}langSec"):
        for element in section.iter("{*}term"):
            place = f"{path}, line {element.sourceline}"
            if text := fields.term_text("".join(element.itertext()), place):
                tag = section.get(XML_LANG) or section.get("lang") or ""
                groups = (up for up in element.iterancestors() if local_name(up) in _TERM_GROUPS)
                details = categories(next(groups, element))
                said = ((c, _first(details, c)) for c in details if c not in _NO_VERDICTS)
                is_usable, status = term_status(said, path, element.sourceline)
                if is_usable:
                    language = fields.language_tag(tag, place)
                    terms.append((_term(text, language, details, place), status))
    return Concept(
        name,
        fields.settle_statuses(terms),
        _first(found, "x-semanticType") or _first(found, "semanticType"),
        tuple(dict.fromkeys(filter(None, map(_text, found.get("subjectField", ()))))),
        _first(found, "definition"),
        keep=_first(found, "x-doNotTranslate") == "yes",
        mode=fields.MODES.get(_first(found, "x-mode")),
        priority=fields.find_priority(_first(found, "x-priority")) or 0,
    )


def _term(text: str, language: str, found: dict[str, list[Element]], place: str) -> Term:
    return Term(
        text,
        language,
        abbreviation=fields.squeezed(_first(found, "termType")) in _SHORT_FORMS,
        part_of_speech=fields.part_of_speech(_first(found, "partOfSpeech")),
        note=_first(found, "note") or _first(found, "usageNote"),
        gender=fields.gender(_first(found, "grammaticalGender")),
        plural=fields.plural(_first(found, "x-plural"), text, place),
        exact_case=_first(found, "x-exactCase") == "yes",
    )


def _categories(parent: Element) -> dict[str, list[Element]]:
    """Descendants by data category, which is an attribute in DCA style and the tag in DCT."""
    found: dict[str, list[Element]] = {}
    for element in parent.iterdescendants("*"):
        name = local_name(element)
        found.setdefault(element.get("type", "") if name in _TYPED else name, []).append(element)
    return found


def _first(found: dict[str, list[Element]], category: str) -> str:
    return _text(found[category][0]) if category in found else ""


def _text(element: Element) -> str:
    return tidy("".join(element.itertext()))


def write(concepts: Sequence[Concept], path: Path) -> bytes:
    language = next(
        (term.language for concept in concepts for term in concept.terms), DEFAULT_SOURCE
    )
    root = etree.Element("martif", {"type": "TBX", XML_LANG: language})
    description = _add(_add(root, "martifHeader"), "fileDesc")
    _add(_add(description, "sourceDesc"), "p", "Written by kdmt")
    body = _add(_add(root, "text"), "body")
    # An id attribute must be an XML name, which "#1" and an IRI are not.
    names = {
        concept.id: concept.id
        if re.fullmatch(r"(?!kdmt-)[A-Za-z_][A-Za-z0-9_.-]*", concept.id)
        else f"kdmt-{number}"
        for number, concept in enumerate(concepts, 1)
    }
    labels = {concept.id: concept.label(language) for concept in concepts}
    for concept in concepts:
        entry = _add(body, "termEntry", id=names[concept.id])
        for tag, category, value in [
            ("admin", "conceptIdentifier", concept.id if concept.id != names[concept.id] else ""),
            *(("descrip", "subjectField", domain) for domain in concept.domains),
            ("descrip", "definition", concept.definition),
            ("descrip", "x-semanticType", concept.semantic_type),
            ("admin", "x-doNotTranslate", "yes" if concept.keep else ""),
            ("admin", "x-mode", concept.mode),
            ("admin", "x-priority", str(concept.priority or "")),
        ]:
            if value:
                _add(entry, tag, value, type=category)
        for link in concept.links:
            label = labels.get(link.target, link.target)
            element = _add(entry, "descrip", label, type=_WRITTEN_LINKS[link.kind])
            if link.target in names:
                element.set("target", names[link.target])
        _add_terms(entry, concept.terms)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add_terms(entry: Element, terms: Sequence[Term]) -> None:
    sections: dict[str, Element] = {}
    for term in terms:
        if term.language not in sections:
            sections[term.language] = _add(entry, "langSet", **{XML_LANG: term.language})
        group = _add(sections[term.language], "tig")
        _add(group, "term", term.text)
        status = f"{_WRITTEN_STATUSES[term.status]}Term-admn-sts"
        _add(group, "termNote", status, type="administrativeStatus")
        if term.abbreviation:
            _add(group, "termNote", "abbreviation", type="termType")
        if term.part_of_speech:
            kind = term.part_of_speech.replace("proper noun", "properNoun")
            _add(group, "termNote", kind, type="partOfSpeech")
        for category, value in [
            ("grammaticalGender", term.gender),
            ("x-plural", term.plural),
            ("x-exactCase", "yes" * term.exact_case),
        ]:
            if value:
                _add(group, "termNote", value, type=category)
        if term.note:
            _add(group, "note", term.note)


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: str) -> Element:
    element = etree.SubElement(parent, tag, attributes)
    element.text = text
    return element
