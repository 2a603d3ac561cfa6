"""An XLIFF file that kdmt made from a document, as it comes back from a reviewer."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from kdmt.documents.codes import Tagged, joined, recoded
from kdmt.documents.xliff.segments import Segment
from kdmt.documents.xliff.tagged import read_tagged

_ID = re.compile(r"k([1-9]\d{0,8})-(\d{1,9})")
_ID_IN_FILE = re.compile(rf"""id\s*=\s*["']{_ID.pattern}["']""".encode())
# Starts the id of a checked translation that has no source, or one in several paragraphs.
UNPLACED = "unplaced-"
_DRAFT = "kdmt-draft:"
_OWN = "(. | *[local-name()='segment'])/*[local-name()=$name]"  # not those of an <alt-trans>


@dataclass(frozen=True, slots=True)
class Returned:
    """One sentence."""

    unit: int  # of the document, from 0
    start: int
    source: Tagged
    target: Tagged | None  # None if it is to be translated again
    approved: bool

    @property
    def id(self) -> str:
        return segment_id(self.unit, self.start)


@dataclass(frozen=True, slots=True)
class ReturnedFile:
    """The sentences of one document, in their order."""

    name: str  # of the XLIFF file
    original: str
    sentences: Sequence[Returned]
    unplaced: Sequence[str] = ()  # the ids of such units, if they have a translation

    def by_unit(self) -> Iterator[tuple[int, list[Returned]]]:
        return ((unit, list(own)) for unit, own in groupby(self.sentences, lambda one: one.unit))

    def pairs(self, drafts: bool = False) -> Iterator[tuple[Tagged, Tagged | None]]:
        """Each source, with its translation if that is approved or `drafts` are wanted too."""
        for _, sentences in self.by_unit():
            # The words of a sentence that was left empty may be in any of its neighbours.
            is_merged = any(one.target and not one.target.text for one in sentences)
            for group in [sentences] if is_merged else [[one] for one in sentences]:
                targets = [s.target for s in group if s.target and (s.approved or drafts)]
                target = joined(targets) if len(targets) == len(group) else None
                yield joined([one.source for one in group]), target


def segment_id(unit: int, start: int) -> str:
    """A sentence is known by its unit and its offset there, however the others were cut."""
    return f"k{unit + 1}-{start}"


def paragraph_of(name: str) -> str:
    """What the ids of one unit's sentences have in common."""
    return found[1] if (found := _ID.fullmatch(name)) else name


def draft_stamp(target: Tagged) -> str:
    """Tells whether a draft was edited, where an editor leaves its state as it was."""
    seen = json.dumps(target.outline())
    return _DRAFT + hashlib.blake2b(seen.encode(), digest_size=6).hexdigest()


def may_be_returned(data: bytes) -> bool:
    """Spares the parsing of other files. Without its zeros, UTF-16 has the ids as ASCII does."""
    return bool(_ID_IN_FILE.search(data.replace(b"\0", b"")))


def as_returned(name: str, segments: Sequence[Segment]) -> ReturnedFile | None:
    """None for a <file> that kdmt did not make. A tool may have cut a unit into segments."""
    ids: dict[str, int] = {}
    sentences, unplaced = [], []
    for unit, own in groupby(segments, lambda segment: segment.unit):
        if found := _ID.fullmatch(unit.get("id", "")):
            sentences.append(_sentence(int(found[1]) - 1, int(found[2]), list(own), ids))
        elif unit.get("id", "").startswith(UNPLACED):
            if unit.xpath(f"normalize-space({_OWN})", name="target"):
                unplaced.append(unit.get("id"))
        elif any("".join(segment.source.itertext()).strip() for segment in own):
            return None
    # XML cannot hold a sentence of control characters.
    sentences = [s for s in sentences if s.source.text or ["single"] in s.source.outline()]
    if not sentences:
        return None
    original = next(segments[0].unit.iterancestors("{*}file")).get("original", "")
    sentences.sort(key=lambda one: (one.unit, one.start))
    return ReturnedFile(name, original, sentences, unplaced)


def _sentence(number: int, start: int, parts: list[Segment], ids: dict[str, int]) -> Returned:
    unit = parts[0].unit
    source, target = (
        joined([read_tagged(one, ids) for one in unit.xpath(_OWN, name=name)])
        for name in ("source", "target")
    )
    # A target's codes need have no more than their ids.
    target = recoded(target, {code.key: code for code in (*target.codes, *source.codes)})
    is_confirmed = all(part.is_confirmed for part in parts)
    is_open = all(part.is_untouched or part.target is None for part in parts) and not is_confirmed
    if is_open and not (target.text or target.codes):
        return Returned(number, start, source, None, False)
    stamp = unit.get("extradata", "")
    is_edited = stamp.startswith(_DRAFT) and stamp != draft_stamp(target) and bool(target.text)
    is_rejected = any(part.is_untouched or part.is_rejected for part in parts)
    return Returned(number, start, source, target, is_confirmed or (is_edited and not is_rejected))
