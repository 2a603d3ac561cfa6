"""Which subject fields a text is of, by the concepts that it mentions."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kdmt.knowledge.matching.senses import Reading

SPECIALISED = ("medicine", "engineering")  # whose texts mostly use the field's own sense

# What a concept says about its text's field, by how ambiguous it is.
_EVIDENCE = {"": 1.0, "field": 0.5, "context": 0.25, "general": 0.0}
_ENOUGH, _A_SENTENCE = 0.5, 0.2  # evidence for a field: in a sentence, and for each of a document
_DOMAINS = {
    "medic": "medicine",
    "pharma": "medicine",
    "techn": "engineering",
    "engineer": "engineering",
    "soft": "software",
}


def fields_around(
    document: Sequence[Sequence[Reading]], domain: str | None, alone: bool
) -> Iterator[list[set[str]]]:
    """For each reading of each sentence: the named field, or else the sentence's or the
    document's. No word is evidence for its own sense."""
    name = (domain or "").casefold()
    named = {field for start, field in _DOMAINS.items() if name.startswith(start)}
    clues = [list(map(_evidence, readings)) for readings in document]
    overall = sum((clue for sentence in clues for clue in sentence if not alone), Counter[str]())
    enough = max(_ENOUGH, _A_SENTENCE * len(document))
    for own in clues:
        near = sum(own, Counter[str]())
        yield [
            named or _fields(near - clue, _ENOUGH) or _fields(overall - clue, enough)
            for clue in own
        ]


def _evidence(reading: Reading) -> Counter[str]:
    found: Counter[str] = Counter()
    for concept in reading.concepts:
        for field in concept.domains:
            found[field] += _EVIDENCE[concept.ambiguity] / len(reading.concepts)  # type: ignore[assignment]
    return found


def _fields(evidence: Counter[str], enough: float) -> set[str]:
    """Those with enough evidence, and at least a third of the strongest one's."""
    least = max(enough, max(evidence.values(), default=0) / 3)
    return {field for field, weight in evidence.items() if weight >= least}
