"""The zip file of an Office document. Parts that are not changed are copied byte for byte."""

import copy
import io
import posixpath
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import unquote

import langcodes
from lxml import etree

from kdmt.documents.document import Content, Input, Result, Unit
from kdmt.documents.trees import Slot, serialise
from kdmt.errors import KdmtError
from kdmt.xml import Element, local_name, parse_xml

MAX_PARTS = 50_000
MAX_UNZIPPED_BYTES = 2 << 30
MAX_XML_BYTES = 512 << 20

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_TYPES = "[content_types].xml"


class Package:
    """The parts of a document, and the translatable slots found in them so far."""

    def __init__(self, file: Input, most_bytes: int | None = None) -> None:
        """`most_bytes` is a lower limit on the unzipped size, for a file inside another."""
        self.file, self.name = file, file.name
        self.language = _with_region(file.target)
        if not file.data:
            raise KdmtError(f"{file.name}: the file is empty")
        if file.data.startswith(_COMPOUND_FILE):
            raise KdmtError(
                f"{file.name}: protected by a password, or in the old binary format; "
                "save it without a password as .docx, .pptx or .xlsx"
            )
        with self._reading():
            self._zip = zipfile.ZipFile(io.BytesIO(file.data))
        self._entries = {_entry_name(entry): entry for entry in self._zip.infolist()}
        self._check_entries(most_bytes or MAX_UNZIPPED_BYTES)
        self._xml_bytes = 0
        self._trees: dict[str, etree._ElementTree] = {}
        self._changed: set[str] = set()
        self._slots: list[tuple[str, Slot]] = []
        # What makes an embedded file anew once the slots are filled; None leaves it as it is.
        self.remakers: dict[str, Callable[[], bytes | None]] = {}
        self._types = self._read_types()
        for part in self.parts("core-properties+xml"):
            for language in self.root(part).iter("{*}language"):
                language.text = self.language
                self._changed.add(part)

    def parts(self, *kinds: str) -> list[str]:
        """The parts whose content type ends with one of `kinds`, kind by kind."""
        found = (
            sorted((p for p, t in self._types.items() if t.endswith(kind.lower())), key=_natural)
            for kind in kinds
        )
        return [part for parts in found for part in parts]

    def main_part(self, root_name: str, program: str) -> str:
        for part in self.parts("main+xml"):
            if local_name(self.root(part)) == root_name:
                return part
        raise KdmtError(f"{self.name}: not a {program} file, or its main part is missing")

    def root(self, part: str) -> Element:
        if part not in self._trees:
            data = self.data(part)
            self._trees[part] = parse_xml(data, f"{self.name}, {self._entries[part].filename}")
        return self._trees[part].getroot()

    def data(self, part: str) -> bytes:
        if part not in self._entries:
            raise KdmtError(f"{self.name}: damaged; the part {part} is missing")
        entry = self._entries[part]
        self._xml_bytes += entry.file_size
        if self._xml_bytes > MAX_XML_BYTES:
            raise KdmtError(
                f"{self.name}: its XML is larger than the limit of {MAX_XML_BYTES >> 20} MB"
            )
        with self._reading(), self._zip.open(entry) as stream:
            return stream.read(entry.file_size + 1)

    def related(self, part: str) -> dict[str, str]:
        """The parts that `part` refers to, by the id of the relationship."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self._entries:
            return {}
        return {
            link.get("Id"): _part_name(posixpath.join("/", folder, link.get("Target", "")))
            for link in self.root(listing).iter("{*}Relationship")
            if link.get("TargetMode") != "External"
        }

    def listed(self, part: str, tag: str) -> Iterator[tuple[Element, str]]:
        """The slides or sheets that `part` lists, in their order."""
        related = self.related(part)
        for item in self.root(part).iterfind(tag):
            ids = [value for key, value in item.items() if key.endswith("}id")]
            if not ids or ids[0] not in related:
                raise KdmtError(f"{self.name}: damaged; {part} lists a part that is missing")
            yield item, related[ids[0]]

    def add(self, part: str, slots: Iterable[Slot]) -> None:
        self._slots += [(part, slot) for slot in slots if slot.markup.translatable]

    def set(self, part: str, element: Element, attribute: str, value: str) -> None:
        if element.get(attribute) != value:
            element.set(attribute, value)
            self._changed.add(part)

    def touch(self, part: str) -> None:
        self._changed.add(part)

    @property
    def units(self) -> list[Unit]:
        return [slot.unit for _, slot in self._slots]

    def content(
        self,
        warnings: Sequence[str] = (),
        adjust: Callable[[Sequence[Result]], Sequence[Result]] = list,
    ) -> Content:
        return Content(self.units, lambda results: self._write(adjust(results)), warnings)

    def _write(self, results: Sequence[Result]) -> bytes:
        for (part, slot), result in zip(self._slots, results, strict=True):
            if slot.fill(result):
                self._changed.add(part)
        output = io.BytesIO()
        with self._reading(), zipfile.ZipFile(output, "w") as archive:
            for part, entry in self._entries.items():
                if part in self._changed:
                    archive.writestr(_fresh(entry), serialise(self._trees[part]))
                elif part in self.remakers and (data := self.remakers[part]()):
                    archive.writestr(_fresh(entry), data)
                else:
                    with self._zip.open(entry) as old, archive.open(_fresh(entry), "w") as new:
                        shutil.copyfileobj(old, new)
        return output.getvalue()

    def _check_entries(self, most_bytes: int) -> None:
        entries = self._zip.infolist()
        if len(entries) > MAX_PARTS:
            raise KdmtError(f"{self.name}: has more parts than the limit of {MAX_PARTS:,}")
        if sum(entry.file_size for entry in entries) > most_bytes:
            raise KdmtError(f"{self.name}: unzips to more than the limit of {most_bytes >> 30} GB")
        if any(entry.flag_bits & 1 for entry in entries):
            raise KdmtError(f"{self.name}: is encrypted; save it without a password")
        if _TYPES not in self._entries:
            raise KdmtError(f"{self.name}: a zip file, but not an Office document")
        # Find damage now, and not after the time that translation takes.
        with self._reading():
            damaged = self._zip.testzip()
        if damaged:
            raise KdmtError(f"{self.name}: damaged; the part {damaged} cannot be unzipped")

    def _read_types(self) -> dict[str, str]:
        root = self.root(_TYPES)
        defaults = {item.get("Extension", "").lower(): item for item in root.iter("{*}Default")}
        named = {_part_name(item.get("PartName", "")): item for item in root.iter("{*}Override")}
        items = {p: named.get(p, defaults.get(p.rpartition(".")[2])) for p in self._entries}
        return {
            part: item.get("ContentType", "").lower()
            for part, item in items.items()
            if item is not None and part != _TYPES
        }

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError):
            raise KdmtError(
                f"{self.name}: damaged, cut short or not an Office document; "
                "open it and save it again"
            ) from None


def _fresh(entry: zipfile.ZipInfo) -> zipfile.ZipInfo:
    fresh = copy.copy(entry)
    fresh.extra = b""
    return fresh


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """Part names ignore case, and some Windows programs write them with backslashes."""
    return unquote(entry.filename).replace("\\", "/").lower()


def _part_name(path: str) -> str:
    return posixpath.normpath(unquote(path)).lstrip("/").lower()


def _natural(part: str) -> list[str]:
    return [piece.zfill(9) for piece in re.split(r"(\d+)", part)]


def _with_region(language: str) -> str:
    """Office picks its spelling dictionary by language and region: `de-DE` for `de`."""
    if "-" in language and langcodes.get(language).territory:
        return language
    full = langcodes.get(language).maximize()
    return f"{full.language}-{full.territory}"
