"""The zip file of an Office Open XML document, with its content types and relationships."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from kdmt.documents.document import Input
from kdmt.documents.office.archive import Archive
from kdmt.errors import KdmtError
from kdmt.xml import Element, local_name

_TYPES = "[content_types].xml"


class Package(Archive):
    family = "Office document"
    listing = _TYPES

    def __init__(self, file: Input, most_bytes: int | None = None) -> None:
        super().__init__(file, most_bytes)
        self._types = self._read_types()
        for part in self.parts("core-properties+xml"):
            for language in self.root(part).iter("{*}language"):
                language.text = self.language
                self._changed.add(part)

    @staticmethod
    def _key(filename: str) -> str:
        """Part names ignore case, and some Windows programs write them with backslashes."""
        return unquote(filename).replace("\\", "/").lower()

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


def _part_name(path: str) -> str:
    return posixpath.normpath(unquote(path)).lstrip("/").lower()


def _natural(part: str) -> list[str]:
    return [piece.zfill(9) for piece in re.split(r"(\d+)", part)]
