"""The zip file of an OpenDocument, with its manifest and what a translation makes stale in it."""

import posixpath
import zipfile
from collections.abc import Set
from pathlib import PurePosixPath
from urllib.parse import unquote

from kdmt.documents.document import Input
from kdmt.documents.office.archive import Archive
from kdmt.documents.office.kinds import MEDIA_TYPE
from kdmt.documents.office.odf.names import DRAW, HREF, MANIFEST, OFFICE, TABLE
from kdmt.documents.trees import remove
from kdmt.errors import KdmtError
from kdmt.xml import Element, local_name

_MANIFEST = "META-INF/manifest.xml"
# Signatures of macros cover only the macros, and stay valid.
_SIGNATURES = ("META-INF/documentsignatures.xml", "META-INF/packagesignatures.xml")
_OF_THE_SOURCE = ("Thumbnails/thumbnail.png", "layout-cache")


class Package(Archive):
    family = "OpenDocument file"
    listing = _MANIFEST

    def __init__(self, file: Input) -> None:
        if file.data[:200].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<?xml"):
            raise KdmtError(f"{file.name}: is flat XML; save it as .odt, .odp or .ods")
        super().__init__(file)
        manifest = self.root(_MANIFEST)
        if manifest.find(f"*/{MANIFEST}encryption-data") is not None:
            raise KdmtError(f"{self.name}: is encrypted; save it without a password")
        self._listed = {entry.get(f"{MANIFEST}full-path"): entry for entry in manifest}
        self._put_media_type_first()
        self.was_signed = any(map(self.__contains__, _SIGNATURES))
        for part in _SIGNATURES:
            self._drop(part)
        self.finishers.append(self._drop_previews)

    @staticmethod
    def _key(filename: str) -> str:
        return filename.replace("\\", "/")

    def data(self, part: str) -> bytes:
        data = super().data(part)
        if part != _MANIFEST:
            return data
        # Early versions of OpenOffice left the namespace to a DTD, which is not loaded.
        declared = f'<manifest:manifest xmlns:manifest="{MANIFEST[1:-1]}">'
        return data.replace(b"<manifest:manifest>", declared.encode(), 1)

    def body(self, folder: str) -> Element:
        """The element that holds the document in `folder`, and whose name tells its kind."""
        body = self.root(f"{folder}content.xml").find(f"{OFFICE}body/{OFFICE}*")
        if body is None:
            raise KdmtError(f"{self.name}: damaged; {folder}content.xml holds no document")
        return body

    def linked(self, part: str, element: Element) -> str:
        """The part or folder that an element of `part` points to."""
        path = posixpath.join(posixpath.dirname(part), element.get(HREF, ""))
        return posixpath.normpath(unquote(path))

    def _put_media_type_first(self) -> None:
        """Programs know the file by it, at a fixed offset. Zipping a folder anew moves it."""
        entry = self._listed.get("/")
        media_type = "" if entry is None else entry.get(f"{MANIFEST}media-type", "")
        data = (media_type or MEDIA_TYPE + local_name(self.body(""))).encode()
        self._entries.pop("mimetype", None)
        self._entries = {"mimetype": zipfile.ZipInfo("mimetype"), **self._entries}
        self.remakers["mimetype"] = lambda: data

    def _drop_previews(self, translated: Set[str]) -> None:
        """Pictures of the first page, of charts and of tables show the source text."""
        if not translated:
            return
        stale = set(_OF_THE_SOURCE)
        changed = {str(folder) for part in translated for folder in PurePosixPath(part).parents}
        for part, tree in self._trees.items():
            for image in list(tree.iterfind(f".//{DRAW}frame/{DRAW}image")):
                shown = next(image.getparent().iterchildren("{*}*"))
                is_table = shown.tag == f"{TABLE}table" and part in translated
                is_object = shown.tag == f"{DRAW}object" and self.linked(part, shown) in changed
                if is_table or is_object:
                    stale.add(self.linked(part, image))
                    remove(image)
                    self.touch(part)
        shown_elsewhere = {
            self.linked(part, image)
            for part, tree in self._trees.items()
            for image in tree.iter(f"{DRAW}image")
        }
        for part in stale - shown_elsewhere - {"mimetype", *self._trees}:
            self._drop(part)

    def _drop(self, part: str) -> None:
        self._entries.pop(part, None)
        if part in self._listed:
            remove(self._listed.pop(part))
            self.touch(_MANIFEST)
