"""An uploaded file: its name, its limits, and its texts."""

import logging
import os
import re
import shutil
import zipfile
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from kdmt.documents import is_supported
from kdmt.documents.office.kinds import zipped_suffix
from kdmt.errors import KdmtError
from kdmt.notices import collecting, summarise
from kdmt.runtime.faults import describe
from kdmt.runtime.streaming import jsonl
from kdmt.runtime.streaming.feeds import read_file
from kdmt.runtime.streaming.inputs import InputFile
from kdmt.server.faults import Refusal
from kdmt.server.limits import Limits, size_name
from kdmt.server.pairs import Pair, likeliest

_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"|?*]')

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Uploads:
    limits: Limits
    encoding: str | None

    def admit(self, name: str, upload: IO[bytes], pairs: tuple[Pair, ...]) -> str:
        """Refuse what is plainly unfit, without reading it. Returns its name with an extension."""
        if not upload.seek(0, os.SEEK_END):
            raise Refusal(400, f"{name}: is empty")
        check_parts(upload, name, self.limits.xml_bytes)
        if not Path(name).suffix:  # DeepL's Python client gives a stream no name
            upload.seek(0)
            name += ".pdf" * (upload.read(5) == b"%PDF-")
            with suppress(Exception), zipfile.ZipFile(upload) as archive:
                name += zipped_suffix(archive)
        if not is_supported(Path(name)) and Path(name).suffix.lower() not in jsonl.SUFFIXES:
            self.read(name, upload, pairs)  # to refuse it now, with advice
        upload.seek(0)
        return name

    def read(self, name: str, upload: IO[bytes], pairs: tuple[Pair, ...]) -> tuple[Pair, InputFile]:
        """Of several pairs, the one for the document's language is taken."""
        with TemporaryDirectory(prefix="kdmt-") as folder:
            path = Path(folder, name)
            upload.seek(0)
            with path.open("wb") as named:
                shutil.copyfileobj(upload, named)
            try:
                with collecting() as notices:
                    file = read_file(path, pairs[0].source, pairs[0].target, self.encoding)
                    pair = likeliest(pairs, file)
                    if pair != pairs[0]:
                        file = read_file(path, pair.source, pair.target, self.encoding)
            except KdmtError as error:
                raise KdmtError(str(error).replace(str(path), name)) from None
        if file.characters > (limit := self.limits.document_characters):
            raise Refusal(413, f"{name}: has more than the limit of {limit:,} characters")
        warnings = [line.replace(str(path), name) for line in (*summarise(notices), *file.warnings)]
        return pair, replace(file, name=name, warnings=warnings)


def failure(error: Exception, name: str) -> Refusal:
    """Why a file was not translated, without the traceback that would keep its text alive."""
    if isinstance(error, Refusal):
        return Refusal(error.status_code, error.detail)
    if isinstance(error, KdmtError):
        return Refusal(400, str(error))
    _log.error("a document failed: %s", describe(error))
    return Refusal(500, f"{name}: a fault in kdmt; see the server's log")


def result_name(name: str, target: str) -> str:
    return f"{Path(name).stem}.{target}{Path(name).suffix}"


def file_name(given: str | None) -> str:
    """What a client calls its file, made safe as a name on any system."""
    path = Path(_UNSAFE.sub("_", re.split(r"[/\\]", given or "")[-1]).strip(". ") or "document")
    return path.stem.encode()[:200].decode(errors="ignore") + path.suffix[:12]


def check_parts(upload: IO[bytes], name: str, limit: int) -> None:
    parts = _zipped_parts(upload)
    if sum(p.file_size for p in parts if p.filename.endswith((".xml", ".rels"))) > limit:
        raise Refusal(413, f"{name}: its XML is over the limit of {size_name(limit)}")


def _zipped_parts(upload: IO[bytes]) -> list[zipfile.ZipInfo]:
    """A damaged archive is left to its format's reader, which says more about it."""
    with suppress(Exception), zipfile.ZipFile(upload) as archive:
        return archive.infolist()
    return []
