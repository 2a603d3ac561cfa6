"""Uploaded documents, from the queue to their deletion.

Uploads and results wait in files that have no name, so even a killed server leaves none behind.
"""

import json
import logging
import os
import re
import secrets
import shutil
import threading
import zipfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Literal

from kdmt.documents import is_supported
from kdmt.errors import KdmtError
from kdmt.notices import collecting, summarise
from kdmt.report.facts import Facts, gather_facts
from kdmt.runtime.faults import describe
from kdmt.runtime.streaming import jsonl
from kdmt.runtime.streaming.feeds import read_file
from kdmt.runtime.streaming.inputs import InputFile, translate_files
from kdmt.server.faults import Refusal
from kdmt.server.limits import Limits, size_name
from kdmt.server.pairs import Pair, likeliest
from kdmt.server.tickets import RequestTicket
from kdmt.translator import Translator

Status = Literal["queued", "translating", "done", "error"]
_AT_ONCE = 4
_REVIEWED = 100  # segments that come with a document's status
_OFFICE = {"word": ".docx", "ppt": ".pptx", "xl": ".xlsx"}
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"|?*]')

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class DocumentJob:
    name: str
    ticket: RequestTicket
    reports: bool  # whether a reviewer's report is wanted
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    key: str = field(default_factory=lambda: secrets.token_hex(32))
    status: Status = "queued"
    progress: float = 0.0
    characters: int = 0
    refusal: Refusal | None = None
    result_name: str = ""
    warnings: Sequence[str] = ()
    summary: Facts | None = None
    review: Sequence[Facts] = ()
    files: dict[str, IO[bytes]] = field(default_factory=dict)
    finished: Future[None] = field(default_factory=Future)
    expiry: threading.Timer | None = None


class Documents:
    def __init__(self, limits: Limits, encoding: str | None, count: Callable[[int], None]) -> None:
        self._limits, self._encoding, self._count = limits, encoding, count
        self._jobs: dict[str, DocumentJob] = {}
        self._lock = threading.RLock()
        self._threads = ThreadPoolExecutor(_AT_ONCE)

    def __len__(self) -> int:
        return len(self._jobs)

    def add(self, job: DocumentJob, upload: IO[bytes], translators: dict[Pair, Translator]) -> None:
        """Of several translators, the one for the document's language is taken."""
        if not upload.seek(0, os.SEEK_END):
            raise Refusal(400, f"{job.name}: is empty")
        parts = checked_parts(upload, job.name, self._limits.xml_bytes)
        if not Path(job.name).suffix:  # DeepL's Python client gives a stream no name
            kinds = (_OFFICE.get(part.filename.partition("/")[0]) for part in parts)
            job.name += next(filter(None, kinds), "")
        path = Path(job.name)
        if not is_supported(path) and path.suffix.lower() not in jsonl.SUFFIXES:
            self._read(job, upload, tuple(translators))  # to refuse it now, with advice
        copy = TemporaryFile()  # noqa: SIM115 - the job's thread closes it
        upload.seek(0)
        shutil.copyfileobj(upload, copy)
        with self._lock:
            active = sum(other.status in ("queued", "translating") for other in self._jobs.values())
            if active >= self._limits.documents:
                raise Refusal(429, f"{active} documents are in the queue, which is the limit")
            if len(self) - active >= (limit := self._limits.finished_documents):
                raise Refusal(429, f"{limit} documents wait to be fetched, which is the limit")
            self._jobs[job.id] = job
            job.finished = self._threads.submit(self._run, job, copy, translators)

    def get(self, job_id: str, key: str | None = None) -> DocumentJob:
        job = self._jobs.get(job_id)
        if not job or (
            key is not None and not secrets.compare_digest(key.encode(), job.key.encode())
        ):
            minutes = f"{self._limits.keep_seconds / 60:g} minutes"
            raise Refusal(404, f"no such document; one is deleted when fetched, or after {minutes}")
        return job

    def take_result(self, job: DocumentJob) -> bytes:
        """The translated file, once."""
        with self._lock:
            data = self._contents(job, "result")
            self.delete(job)
            return data

    def report(self, job: DocumentJob) -> Facts:
        return dict(json.loads(self._contents(job, "report")))

    def delete(self, job: DocumentJob) -> None:
        job.ticket.cancel()
        with self._lock:
            self._jobs.pop(job.id, None)
            if job.expiry:
                job.expiry.cancel()
            while job.files:
                job.files.popitem()[1].close()

    def close(self) -> None:
        for job in list(self._jobs.values()):
            self.delete(job)
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _contents(self, job: DocumentJob, name: str) -> bytes:
        with self._lock:
            self.get(job.id)
            if job.refusal:
                raise Refusal(job.refusal.status_code, job.refusal.detail)
            if job.status != "done":
                raise Refusal(503, "the document is not translated yet")
            if name not in job.files:
                raise Refusal(404, f"this document has no {name}")
            job.files[name].seek(0)
            return job.files[name].read()

    def _run(
        self, job: DocumentJob, upload: IO[bytes], translators: dict[Pair, Translator]
    ) -> None:
        try:
            with upload:
                if job.id not in self._jobs:
                    return
                job.status = "translating"
                pair, file = self._read(job, upload, tuple(translators))
            self._translate(job, file, pair, translators[pair])
        except Refusal as refusal:
            job.refusal = Refusal(refusal.status_code, refusal.detail)
        except KdmtError as error:
            job.refusal = Refusal(400, str(error))
        except Exception as error:
            _log.error("a document failed: %s", describe(error))
            job.refusal = Refusal(500, f"{job.name}: a fault in kdmt; see the server's log")
        with self._lock:
            job.status = "error" if job.refusal else "done"
            if job.id not in self._jobs:
                self.delete(job)
                return
            job.expiry = threading.Timer(self._limits.keep_seconds, self.delete, [job])
            job.expiry.daemon = True
            job.expiry.start()

    def _read(
        self, job: DocumentJob, upload: IO[bytes], pairs: tuple[Pair, ...]
    ) -> tuple[Pair, InputFile]:
        with TemporaryDirectory(prefix="kdmt-") as folder:
            path = Path(folder, job.name)
            upload.seek(0)
            with path.open("wb") as named:
                shutil.copyfileobj(upload, named)
            try:
                with collecting() as notices:
                    file = read_file(path, pairs[0].source, pairs[0].target, self._encoding)
                    pair = likeliest(pairs, file)
                    if pair != pairs[0]:
                        file = read_file(path, pair.source, pair.target, self._encoding)
            except KdmtError as error:
                raise KdmtError(str(error).replace(str(path), job.name)) from None
        warnings = [*summarise(notices), *file.warnings]
        job.warnings = [warning.replace(str(path), job.name) for warning in warnings]
        job.characters = file.characters
        if job.characters > (limit := self._limits.document_characters):
            raise Refusal(413, f"{job.name}: has more than the limit of {limit:,} characters")
        return pair, replace(file, name=job.name)

    def _translate(
        self, job: DocumentJob, file: InputFile, pair: Pair, translator: Translator
    ) -> None:
        def advance(done: int, total: int) -> None:
            job.progress = done / total

        [passages] = translate_files(translator, [file], advance, align=job.reports)
        contents = {"result": file.render([passage.translation for passage in passages])}
        if job.reports:
            facts = gather_facts(passages, pair.source, pair.target, translator.model.name)
            contents["report"] = json.dumps(facts).encode()
            job.summary, job.review = facts["summary"], _worth_a_look(facts["segments"])
        for name, data in contents.items():
            kept = TemporaryFile()  # noqa: SIM115 - `delete` closes it
            kept.write(data)
            job.files[name] = kept
        path = Path(job.name)
        job.result_name, job.progress = f"{path.stem}.{pair.target}{path.suffix}", 1.0
        self._count(job.characters)


def file_name(given: str | None) -> str:
    """What a client calls its file, made safe as a name on any system."""
    path = Path(_UNSAFE.sub("_", re.split(r"[/\\]", given or "")[-1]).strip(". ") or "document")
    return path.stem.encode()[:200].decode(errors="ignore") + path.suffix[:12]


def checked_parts(upload: IO[bytes], name: str, limit: int) -> list[zipfile.ZipInfo]:
    parts = _zipped_parts(upload)
    if sum(p.file_size for p in parts if p.filename.endswith((".xml", ".rels"))) > limit:
        raise Refusal(413, f"{name}: its XML is over the limit of {size_name(limit)}")
    return parts


def _zipped_parts(upload: IO[bytes]) -> list[zipfile.ZipInfo]:
    """A damaged archive is left to its format's reader, which says more about it."""
    with suppress(Exception), zipfile.ZipFile(upload) as archive:
        return archive.infolist()
    return []


def _worth_a_look(segments: list[Facts]) -> list[Facts]:
    """Those with findings, then those with terms."""
    ranked = sorted(segments, key=lambda segment: (not segment["findings"], not segment["terms"]))
    return [segment | {"links": []} for segment in ranked[:_REVIEWED]]
