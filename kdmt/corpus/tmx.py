"""TMX, read in a stream: only one unit is in memory at a time."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from kdmt.corpus.sides import find_sides
from kdmt.documents.codes import TaggedPair
from kdmt.documents.inline import OBJECT
from kdmt.documents.xliff.inlines import plain_text
from kdmt.documents.xliff.tagged import read_tagged
from kdmt.errors import KdmtError
from kdmt.knowledge.matching.entries import language_distance
from kdmt.languages.tags import parse_language
from kdmt.text.protected import find_protected
from kdmt.xml import XML_LANG, Element, stream_xml

TOOL, CONTEXT = "kdmt", "x-context"
_MOST_NAMED = 20
_DATES, _DATE_DIGITS = ("changedate", "creationdate"), 14


def read_tmx(
    path: Path, source: str, target: str, encoding: str | None, as_memory: bool = False
) -> Iterator[tuple[Any, ...]]:
    """A unit that has only one of the two languages gives a pair with an empty side.

    `as_memory` leaves out a unit after a better one with its source, so that the last is the best.
    """
    best: dict[int, int] = {}  # by the source's hash, which takes less room than its text
    seen: set[str] = set()
    has_pair = False
    for unit in stream_xml(path, "tu", encoding, [source, target]):
        segments, names = variants_of(unit)
        one, other = find_sides(names, source, target)
        has_pair = has_pair or (one is not None and other is not None)
        if not has_pair and len(seen) < _MOST_NAMED:
            seen.update(filter(None, names))
        sides = [None if at is None else segments[at] for at in (one, other)]
        src, tgt, context, tagged = read_unit(unit, sides)
        if not as_memory and (one is not None or other is not None):
            yield src, tgt
        elif one is not None and other is not None and tgt.strip():
            # Sources that differ in their codes alone are both kept, for documents that show those.
            key = hash((*src.split(), context, len(segments[one].findall(".//{*}ph"))))
            rank = rank_of(unit, segments[other].getparent(), names[other], target)
            if rank >= best.setdefault(key, rank):
                best[key] = rank
                yield src, tgt, context, tagged
                yield from () if tagged else _with_codes(segments[one], segments[other])
    if not has_pair:
        languages = f"; it has {', '.join(sorted(seen))}" if seen else ""
        raise KdmtError(f"{path}: no sentence pair from {source} to {target}{languages}")


def variants_of(unit: Element) -> tuple[list[Element], tuple[str, ...]]:
    """The <seg> of each variant, and its language."""
    segments = list(unit.iter("{*}seg"))
    variants = (segment.getparent() for segment in segments)
    return segments, tuple(one.get(XML_LANG) or one.get("lang", "") for one in variants)


def read_unit(
    unit: Element, sides: Sequence[Element | None]
) -> tuple[str, str, str, TaggedPair | None]:
    """The texts of two segments, and from kdmt's own units their context and codes."""
    is_own = unit.get("creationtool") == TOOL
    context = unit.findtext(f"{{*}}prop[@type='{CONTEXT}']", "") if is_own else ""
    present = [side for side in sides if side is not None]
    if is_own and present[1:] and any(map(len, present)):
        ids: dict[str, int] = {}
        one, other = (read_tagged(side, ids) for side in present)
        return one.text, other.text, context, (one, other)
    src, tgt = ("" if side is None else plain_text(side) for side in sides)
    return src, tgt, context, None


def rank_of(unit: Element, variant: Element, language: str, target: str) -> int:
    """Higher for a nearer regional variant, and then for a later change. No date is the oldest."""
    dates = (one.get(name, "") for one in (unit, variant) for name in _DATES)
    # 20260131T120000Z, which some tools write with hyphens and colons.
    latest = max(
        re.sub(r"[^0-9]", "", date)[:_DATE_DIGITS].ljust(_DATE_DIGITS, "0") for date in dates
    )
    distance = language_distance(parse_language(language), target) or 0
    # "de" and "de-DE" are one variant.
    return int(latest) - (distance > 1) * 10**_DATE_DIGITS


def _with_codes(one: Element, other: Element) -> Iterator[tuple[str, str]]:
    """The pair as documents show it: an object's mark, or a placeholder, for each lone code."""
    src, tgt = ([code.text or "" for code in side.iter("{*}ph")] for side in (one, other))
    if src and src == tgt:  # marks are alike, so only their order tells them apart
        yield _filled(one, OBJECT), _filled(other, OBJECT)
    if src and all(any(p.kind == "placeholder" for p in find_protected(code)) for code in src):
        yield _filled(one), _filled(other)


def _filled(segment: Element, mark: str = "") -> str:
    segment = deepcopy(segment)
    for code in segment.iter("{*}ph"):
        code.tail = (mark or code.text or "") + (code.tail or "")
    return plain_text(segment)
