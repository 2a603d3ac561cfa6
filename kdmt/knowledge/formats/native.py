"""kdmt's own format: JSON that holds everything a graph does."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import Concept, from_record, to_record
from kdmt.knowledge.formats.fields import checked, parse_json
from kdmt.knowledge.formats.header import Pair

FORMAT, VERSIONS = "kdmt-terms", (1, 2)  # 2 adds gender, plural, exact case and two links

# A name that ends in "!" is required.
_TERM = {
    "text!": str,
    "language!": str,
    "status": str,
    "abbreviation": bool,
    "part_of_speech": str,
    "note": str,
    "gender": str,
    "plural": str,
    "exact_case": bool,
}
_CONCEPT = {
    "id": str,
    "terms": [_TERM],
    "semantic_type": str,
    "domains": [str],
    "definition": str,
    "links": [{"kind!": str, "target!": str}],
    "keep": bool,
    "mode": str,
    "priority": int,
}
_TYPE_NAMES = {str: "text", bool: "true or false", int: "a whole number"}


def read(text: str, path: Path, pair: Pair | None) -> list[Concept]:
    document = parse_json(text, path)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise KdmtError(f'{path}: not a kdmt term base, which has "format": "{FORMAT}"')
    if (version := document.get("version")) not in VERSIONS:
        known = " and ".join(map(str, VERSIONS))
        raise KdmtError(f"{path}: has format version {version!r}, and this kdmt reads {known}")
    if not isinstance(document.get("concepts"), list):
        raise KdmtError(f"{path}: concepts must be a list")
    return read_records(document["concepts"], str(path))


def read_records(records: Sequence[Any], name: str) -> list[Concept]:
    concepts = []
    for number, record in enumerate(records, 1):
        place = f"{name}, concept {number}"
        _check_shape(record, _CONCEPT, "a concept", place)
        concepts.append(checked(from_record(record), place))
    return concepts


def write(concepts: Sequence[Concept], path: Path) -> bytes:
    # One concept a line keeps a change to one concept a one-line difference.
    lines = ",\n".join(json.dumps(to_record(c), ensure_ascii=False) for c in concepts)
    # The lowest version that holds it, so that an older kdmt reads whatever it can.
    features = any(t.gender or t.plural or t.exact_case for c in concepts for t in c.terms)
    links = any(link.kind in ("opposite", "confused_with") for c in concepts for link in c.links)
    version = 1 + (features or links)
    return f'{{"format": "{FORMAT}", "version": {version}, "concepts": [\n{lines}\n]}}\n'.encode()


def _check_shape(value: object, shape: object, name: str, place: str) -> None:
    if isinstance(shape, dict):
        if not isinstance(value, dict):
            raise KdmtError(f"{place}: {name} must be an object")
        for key, item in value.items():
            inner = shape.get(key.rstrip("!")) or shape.get(f"{key}!")
            if inner is None:
                raise KdmtError(f"{place}: unknown field {key!r} in {name}")
            _check_shape(item, inner, key, place)
        for key in shape:
            if key.endswith("!") and key[:-1] not in value:
                raise KdmtError(f"{place}: {name} has no {key[:-1]}")
    elif isinstance(shape, list):
        if not isinstance(value, list):
            raise KdmtError(f"{place}: {name} must be a list")
        for item in value:
            _check_shape(item, shape[0], f"an item of {name}", place)
    elif isinstance(shape, type) and type(value) is not shape:
        raise KdmtError(f"{place}: {name} must be {_TYPE_NAMES[shape]}")
