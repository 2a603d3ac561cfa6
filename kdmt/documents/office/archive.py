"""A document that is a zip file of XML parts. Those not changed are copied byte for byte."""

import copy
import io
import shutil
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager

import langcodes
from lxml import etree

from kdmt.documents.document import Content, Input, Result, Unit
from kdmt.documents.office.kinds import zipped_suffix
from kdmt.documents.trees import Slot, serialise
from kdmt.errors import KdmtError
from kdmt.xml import Element, parse_xml

MAX_PARTS = 50_000
MAX_UNZIPPED_BYTES = 2 << 30
MAX_XML_BYTES = 512 << 20

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Archive(ABC):
    """The parts of a document, and the translatable slots found in them so far."""

    family: str  # what an error says that the file is not
    listing: str  # the part that lists the others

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
        self._entries = {self._key(entry.filename): entry for entry in self._zip.infolist()}
        self._check_entries(most_bytes or MAX_UNZIPPED_BYTES)
        self._xml_bytes = 0
        self._trees: dict[str, etree._ElementTree] = {}
        self._changed: set[str] = set()
        self._slots: list[tuple[str, Slot]] = []
        # What makes an embedded file anew once the slots are filled; None leaves it as it is.
        self.remakers: dict[str, Callable[[], bytes | None]] = {}
        # Each is told, once the slots are filled, which parts have new text.
        self.finishers: list[Callable[[Set[str]], None]] = []

    def __contains__(self, part: str) -> bool:
        return part in self._entries

    @staticmethod
    @abstractmethod
    def _key(filename: str) -> str:
        """The name by which the format knows an entry of the zip file."""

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
        filling = zip(self._slots, results, strict=True)
        translated = {part for (part, slot), result in filling if slot.fill(result)}
        self._changed |= translated
        for finish in self.finishers:
            finish(translated)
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
        # Find damage now, and not after the time that translation takes.
        with self._reading():
            damaged = self._zip.testzip()
        if damaged:
            raise KdmtError(f"{self.name}: damaged; the part {damaged} cannot be unzipped")
        if self.listing not in self._entries:
            suffix = zipped_suffix(self._zip)
            if suffix and not self.name.lower().endswith(suffix):
                raise KdmtError(f"{self.name}: is really a {suffix} file; rename it")
            raise KdmtError(
                f"{self.name}: a zip file, but not an {self.family}: it has no {self.listing}"
            )

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError):
            raise KdmtError(
                f"{self.name}: damaged, cut short or not an {self.family}; "
                "open it and save it again"
            ) from None


def _fresh(entry: zipfile.ZipInfo) -> zipfile.ZipInfo:
    fresh = copy.copy(entry)
    fresh.extra = b""
    return fresh


def _with_region(language: str) -> str:
    """Office picks its spelling dictionary by language and region: `de-DE` for `de`."""
    if "-" in language and langcodes.get(language).territory:
        return language
    full = langcodes.get(language).maximize()
    return f"{full.language}-{full.territory}"
