"""The segments of an XLIFF file: which are open to translation, and how a filled one is marked."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

from lxml import etree

from kdmt.documents.trees import namespace, xml_text
from kdmt.documents.xliff.inlines import Marks, follow_mark
from kdmt.xml import XML_LANG, XML_SPACE, Element, local_name

_TRADOS = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
_MEMOQ = "{MQXliff}"
_SETTLED = frozenset({"final", "reviewed", "signed-off"})
_SETTLED_IN_TOOLS = ("Approved", "ManuallyConfirmed", "Proofread", "Reviewer")
_AFTER_NOTES = ("originalData", "segment", "ignorable")
_BY_MACHINE = ("mt-suggestion", "leveraged-mt")
_UNTOUCHED = frozenset({"initial", "needs-translation", "new"})


class _Index:
    """What the segments of one unit look up by id. A unit may have thousands of them."""

    def __init__(self, unit: Element) -> None:
        self.marks = _marks_by_id(unit.find("{*}target"))
        definitions = unit.iterfind(f"{_TRADOS}seg-defs/{_TRADOS}seg")
        self.trados = {item.get("id"): item for item in definitions}


@dataclass(frozen=True, slots=True)
class Segment:
    unit: Element  # <trans-unit>, or <unit> in XLIFF 2
    source: Element  # <source>, or one <mrk> of a <seg-source>
    place: str
    index: _Index
    marks: Marks  # those that earlier segments have left open

    @property
    def _is_version_2(self) -> bool:
        return local_name(self.unit) == "unit"

    @property
    def _is_marked(self) -> bool:
        return local_name(self.source) == "mrk"

    @property
    def _holder(self) -> Element:
        """The parent of <target>."""
        return self.unit if self._is_marked else self.source.getparent()

    @property
    def target(self) -> Element | None:
        if self._is_marked:
            return self.index.marks.get(self.source.get("mid"))
        return self._holder.find("{*}target")

    @property
    def state(self) -> str | None:
        carrier = self._holder if self._is_version_2 else self.unit.find("{*}target")
        return None if carrier is None else carrier.get("state")

    @property
    def is_wanted(self) -> bool:
        return _inherited(self.source, "translate") != "no"

    @property
    def keeps_space(self) -> bool:
        return _inherited(self.source, XML_SPACE) == "preserve"

    @property
    def most_characters(self) -> int | None:
        limit = self.unit.get("maxwidth", "")
        in_characters = self.unit.get("size-unit") == "char" and not self._is_marked
        return int(limit[:9]) if in_characters and limit.isdecimal() else None

    @property
    def is_locked(self) -> bool:
        trados = self._trados()
        return (
            self._is_settled
            or (trados is not None and trados.get("locked") == "true")
            or self.unit.get(f"{_MEMOQ}locked") in ("locked", "true")
        )

    @property
    def is_confirmed(self) -> bool:
        """Whether a person has marked it as done. A tool's own status is newer than XLIFF's."""
        if self._status:
            return self._status.startswith(("Translated", *_SETTLED_IN_TOOLS))
        return self._is_settled or (self.state == "translated" and not self.is_machine_draft)

    @property
    def is_rejected(self) -> bool:
        return self._status.startswith("Rejected")

    @property
    def _status(self) -> str:
        trados = self._trados()
        own = None if trados is None else trados.get("conf")
        return own or self.unit.get(f"{_MEMOQ}status") or ""

    @property
    def _is_settled(self) -> bool:
        is_approved = self.unit.get("approved") == "yes" or self.state in _SETTLED
        return is_approved or self._status.startswith(_SETTLED_IN_TOOLS)

    @property
    def is_untouched(self) -> bool:
        """Whether the file says that no one has translated this, whatever its target holds."""
        return self.state in _UNTOUCHED

    @property
    def is_machine_draft(self) -> bool:
        """Whether the target is marked as a machine's work that no one has reviewed."""
        whole, trados = self._holder.find("{*}target"), self._trados()
        if trados is not None:
            return trados.get("origin") in ("mt", "nmt") and trados.get("conf", "Draft") == "Draft"
        if status := self.unit.get(f"{_MEMOQ}status"):
            return status == "MachineTranslated"
        if self._is_version_2:
            return self._holder.get("subState") == "kdmt:mt" and not self.is_locked
        by_machine = whole is not None and whole.get("state-qualifier") in _BY_MACHINE
        return by_machine and (self.state or "").startswith("needs-") and not self.is_locked

    def put_target(self, content: Element) -> None:
        """Move the text and children of `content` into the target, which is made if need be."""
        target = self.target
        target = self._new_target() if target is None else target
        target.text, target[:] = content.text, list(content)

    def mark_as_machine_translated(self, language: str) -> None:
        whole, trados = self._holder.find("{*}target"), self._trados()
        if XML_LANG in whole.attrib:
            whole.set(XML_LANG, language)
        if trados is not None:
            trados.attrib.pop("percent", None)
            trados.attrib.update({"conf": "Draft", "origin": "mt", "origin-system": "kdmt"})
        elif self._is_version_2:
            self._holder.attrib.update({"state": "translated", "subState": "kdmt:mt"})
        else:
            whole.set("state", "needs-review-translation")
            whole.set("state-qualifier", "mt-suggestion")
        if f"{_MEMOQ}status" in self.unit.attrib:
            self.unit.set(f"{_MEMOQ}status", "MachineTranslated")

    def add_notes(self, notes: Sequence[str]) -> None:
        prefix = namespace(self.unit)
        for text in notes:
            if self._is_version_2:
                if self.unit.find(f"{prefix}notes") is None:
                    first = next(self.unit.iterchildren(*(prefix + n for n in _AFTER_NOTES)))
                    first.addprevious(self.unit.makeelement(f"{prefix}notes"))
                note = etree.SubElement(self.unit.find(f"{prefix}notes"), f"{prefix}note")
                note.attrib.update({"category": "kdmt", "appliesTo": "target"})
            else:
                last = list(self.unit.iterchildren(f"{prefix}target", f"{prefix}note"))[-1]
                note = _added_after(last, f"{prefix}note")
                note.attrib.update({"from": "kdmt", "annotates": "target"})
            note.text = xml_text(text)

    def _trados(self) -> Element | None:
        # Trados writes the id of a split segment, "4 a", as "4_x0020_a" in its mark.
        return self.index.trados.get(self.source.get("mid", "").replace("_x0020_", " "))

    def _new_target(self) -> Element:
        tag = f"{namespace(self.unit)}target"
        if not self._is_marked:
            after = list(self._holder.iterchildren("{*}source", "{*}seg-source"))[-1]
            target = _added_after(after, tag)
            if space := self.source.get(XML_SPACE):
                target.set(XML_SPACE, space)
            return target
        segmented, whole = self.unit.find("{*}seg-source"), self.unit.find("{*}target")
        whole = _added_after(segmented, tag) if whole is None else whole
        # Start from the source's frame, with the codes between its segments, and keep what is done.
        frame = deepcopy(segmented)
        for mark in _marks(frame):
            old = self.index.marks.get(mark.get("mid"))
            mark.text, mark[:] = (None, []) if old is None else (old.text, list(old))
        whole.text, whole[:] = frame.text, list(frame)
        self.index.marks = _marks_by_id(whole)
        return self.target


def find_segments(file: Element, prefix: str) -> Iterator[Segment]:
    """The segments of one <file>. `prefix` goes before their places."""
    for unit in file.iter(f"{namespace(file)}trans-unit", f"{namespace(file)}unit"):
        sources = unit.findall("{*}segment/{*}source") or unit.findall("{*}source")[:1]
        segmented, target = unit.find("{*}seg-source"), unit.find("{*}target")
        # A target written without the source's segmentation can only be taken whole.
        is_whole = target is not None and not _marks(target) and "".join(target.itertext()).strip()
        if segmented is not None and not is_whole:
            sources = _marks(segmented) or sources
        index = _Index(unit)
        marks = _open_marks(unit)
        for number, source in enumerate(sources, 1):
            segment = f", segment {source.get('mid', number)}" if len(sources) > 1 else ""
            yield Segment(
                unit,
                source,
                f"{prefix}unit {unit.get('id')}{segment}",
                index,
                marks.get(source, {}),
            )


def _open_marks(unit: Element) -> dict[Element, Marks]:
    """An annotation of XLIFF 2 may end in a later segment."""
    found, marks = {}, Marks()
    for source in unit.iterfind("*/{*}source"):
        found[source] = dict(marks)
        for code in source.iter("{*}sm", "{*}em"):
            follow_mark(code, marks)
    return found


def _marks(element: Element) -> list[Element]:
    return [mark for mark in element.iter("{*}mrk") if mark.get("mtype") == "seg"]


def _marks_by_id(target: Element | None) -> dict[str | None, Element]:
    return {} if target is None else {mark.get("mid"): mark for mark in reversed(_marks(target))}


def _inherited(element: Element, attribute: str) -> str | None:
    values = (holder.get(attribute) for holder in (element, *element.iterancestors()))
    return next(filter(None, values), None)


def _added_after(sibling: Element, tag: str) -> Element:
    """A new element after `sibling`, indented as that is."""
    previous = sibling.getprevious()
    indent = sibling.getparent().text if previous is None else previous.tail
    element = sibling.makeelement(tag)
    element.tail, sibling.tail = sibling.tail, None
    sibling.addnext(element)
    sibling.tail = indent
    return element
