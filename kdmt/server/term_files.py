"""A term base that was uploaded or pasted, and a stored glossary as a file."""

from collections.abc import Iterable
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept
from kdmt.knowledge.formats import parse_concepts, serialise_concepts
from kdmt.knowledge.merge import merge
from kdmt.languages.tags import base_language
from kdmt.notices import Notice, collecting
from kdmt.server.pairs import Pair
from kdmt.server.term_details import within


def read_terms(
    data: bytes, name: str, pair: Pair, encoding: str | None
) -> tuple[list[Concept], list[Notice]]:
    with collecting() as notices:
        concepts = merge([parse_concepts(data, Path(name), encoding, (pair.source, pair.target))])
    if not (own := within(concepts, pair)):
        raise KdmtError(f"{name}: no entry from {pair.source} to {pair.target}")
    languages = {base_language(term.language) for concept in concepts for term in concept.terms}
    if others := sorted(languages - {pair.base.source, pair.base.target}):
        notices.append(
            Notice(name, f"its terms in other languages ({', '.join(others)}) are not taken")
        )
    return own, notices


def write_terms(concepts: Iterable[Concept], name: str) -> tuple[bytes, list[Notice]]:
    with collecting() as notices:
        return serialise_concepts(merge([list(concepts)]), Path(name)), notices
