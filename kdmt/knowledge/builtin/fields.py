"""Which subject fields a text is of, by the concepts that it mentions."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kdmt.knowledge.matching.senses import Reading

SPECIALISED = ("medicine", "engineering")  # whose texts mostly use the field's own sense

# What a concept says about its text's field, by how ambiguous it is.
_EVIDENCE = {"": 1.0, "field": 0.5, "context": 0.25, "general": 0.0}
# Evidence for a field. For each word, news has about 0.01, a program's help 0.06, a leaflet 0.13.
_LEAST, _A_WORD, _A_WORD_OF_MANY, _MARGIN = 0.5, 0.07, 0.035, 1.5
_DOMAINS = {
    "medic": "medicine",
    "pharma": "medicine",
    "techn": "engineering",
    "engineer": "engineering",
    "soft": "software",
}


def fields_around(
    document: Sequence[Sequence[Reading]], words: Sequence[int], domain: str | None, alone: bool
) -> Iterator[list[set[str]]]:
    """For each reading of each sentence: the named field, or else the sentence's or the
    document's. No word is evidence for its own sense. `words` are the sentences' lengths."""
    name = (domain or "").casefold()
    named = {field for start, field in _DOMAINS.items() if name.startswith(start)}
    clues = [list(map(_evidence, readings)) for readings in document]
    overall = sum((clue for sentence in clues for clue in sentence if not alone), Counter[str]())
    in_all = sum(words)
    for own, count in zip(clues, words, strict=True):
        near = sum(own, Counter[str]())
        yield [
            named or _fields(near - clue, count) or _fields(overall - clue, in_all) for clue in own
        ]


def _evidence(reading: Reading) -> Counter[str]:
    found: Counter[str] = Counter()
    for concept in reading.concepts:
        for field in concept.domains:
            found[field] += _EVIDENCE[concept.ambiguity] / len(reading.concepts)  # type: ignore[assignment]
    return found


def _fields(evidence: Counter[str], words: int) -> set[str]:
    """Those with enough evidence, and at least a third of the strongest one's."""
    enough = max(_LEAST, min(_A_WORD * words, _A_WORD_OF_MANY * words + _MARGIN))
    least = max(enough, max(evidence.values(), default=0) / 3)
    return {field for field, weight in evidence.items() if weight >= least}
