"""From the tables in `knowledge/*/` to one index. A table's folder is its subject field."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import cast, get_args

from kdmt.errors import KdmtError
from kdmt.files import read_bytes
from kdmt.knowledge.concepts import Ambiguity, Concept, LinkKind, Relation, Term
from kdmt.knowledge.loading import cached_index, shipped_folder
from kdmt.knowledge.store.index import TermIndex
from kdmt.languages import get_language

GENERAL = "general"  # the folder whose concepts belong to every field
_LINKS: tuple[LinkKind, ...] = ("opposite", "confused_with")
_OTHER_COLUMNS = ("pos", "type", "sense", *_LINKS)


def tables() -> list[Path]:
    return sorted(shipped_folder().glob("*/*.csv"))


@cache
def builtin_index() -> TermIndex:
    files = [(read_bytes(path), path) for path in tables()]
    return cached_index(files, lambda: TermIndex.build(read_tables(files)))


def read_tables(files: list[tuple[bytes, Path]]) -> list[Concept]:
    """A link names a row by its first term. Of several, the one most like its own row is meant."""
    concepts = [concept for data, path in files for concept in _rows(data, path)]
    named = defaultdict(list)
    for concept in concepts:
        named[concept.terms[0].text].append(concept)

    def resolved(link: Relation, own: Concept) -> Relation:
        if not (others := [other for other in named[link.target] if other is not own]):
            raise KdmtError(f"{own.id}: no row begins with {link.target!r}")
        kind = own.terms[0].part_of_speech
        best = max(
            others, key=lambda c: (c.terms[0].part_of_speech == kind, c.domains == own.domains)
        )
        return Relation(link.kind, best.id)

    return [replace(c, links=tuple(resolved(link, c) for link in c.links)) for c in concepts]


def _terms(cell: str, language: str, kind: str) -> Iterator[Term]:
    for listed in cell.split(";"):
        text, _, region = (part.strip(" )") for part in listed.partition("("))
        for variant in get_language(language).variants(text):
            yield Term(variant, f"{language}-{region}" if region else language, part_of_speech=kind)


def _rows(data: bytes, path: Path) -> Iterator[Concept]:
    lines = data.decode("utf-8-sig").splitlines()
    numbered = [(n, line) for n, line in enumerate(lines, 1) if line and not line.startswith("#")]
    rows = csv.DictReader(line for _, line in numbered)
    for (number, _), row in zip(numbered[1:], rows, strict=True):
        place = f"{path.parent.name}/{path.name}, line {number}"
        if None in row or None in row.values() or row["sense"] not in get_args(Ambiguity):
            raise KdmtError(f"{place}: needs one cell for each column, and a known sense")
        cells = (
            (language, cell) for language, cell in row.items() if language not in _OTHER_COLUMNS
        )
        terms = [term for language, cell in cells for term in _terms(cell, language, row["pos"])]
        if not all(term.text for term in terms):
            raise KdmtError(f"{place}: has an empty term")
        links = (Relation(kind, name) for kind in _LINKS for name in row[kind].split("|") if name)
        field = () if path.parent.name == GENERAL else (path.parent.name,)
        yield Concept(
            place,
            tuple(dict.fromkeys(terms)),
            row["type"],
            field,
            links=tuple(links),
            ambiguity=cast(Ambiguity, row["sense"]),
        )
