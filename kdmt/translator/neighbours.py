"""What a cell or a line is, where only those around it can tell."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from kdmt.languages import Language
from kdmt.languages.numbering import numbering
from kdmt.results import Text
from kdmt.translator.parts import Part
from kdmt.verify import Source


def among_neighbours(parts: list[Part], texts: Sequence[Text], language: Language) -> list[Part]:
    """With the numbers of sections, and the towns of addresses, marked."""
    sentences = [part.wording.text for part in parts]
    lines = [0]
    for one, other in pairwise(parts):
        gap = texts[one.index].text[one.span.end : other.span.start]
        lines.append(lines[-1] + (one.index != other.index or "\n" in gap))
    parts = list(parts)
    for at in numbering(sentences, lines, language):
        parts[at] = replace(parts[at], is_numbering=True)
    for at in range(1, len(parts)):
        is_block = parts[at - 1].index == parts[at].index
        after = "".join(sentences[at + 1 : at + 2])
        if town := language.find_town(sentences[at - 1], sentences[at], after, is_block):
            parts[at] = replace(parts[at], town=town)
    return parts


def as_placed(source: Source, part: Part) -> Source:
    if part.is_numbering:
        return replace(source, numbers=tuple(replace(n, role="either") for n in source.numbers))
    if part.town and not any(part.town.overlaps(term.span) for term in source.terms):
        return replace(source, names=(part.town,))
    return source
