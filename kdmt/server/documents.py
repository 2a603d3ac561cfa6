"""Uploaded documents, from the queue to their deletion.

Uploads and results wait in files that have no name, so even a killed server leaves none behind.
"""

import json
import secrets
import shutil
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO, Literal

from kdmt.report.facts import Facts, facts_of
from kdmt.report.page import render_page
from kdmt.review.rows import rows_of
from kdmt.runtime.streaming.inputs import InputFile, translate_files
from kdmt.server.faults import Refusal
from kdmt.server.pairs import Pair
from kdmt.server.tickets import RequestTicket
from kdmt.server.uploads import Uploads, failure, result_name
from kdmt.translator import Translator

Status = Literal["queued", "translating", "done", "error"]
_AT_ONCE = 4
_REVIEWED = 100  # segments that come with a document's status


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
    def __init__(self, uploads: Uploads, count: Callable[[int], None]) -> None:
        self._uploads, self._limits, self._count = uploads, uploads.limits, count
        self._jobs: dict[str, DocumentJob] = {}
        self._lock = threading.RLock()
        self._threads = ThreadPoolExecutor(_AT_ONCE)

    def __len__(self) -> int:
        return len(self._jobs)

    def add(self, job: DocumentJob, upload: IO[bytes], translators: dict[Pair, Translator]) -> None:
        """Of several translators, the one for the document's language is taken."""
        job.name = self._uploads.admit(job.name, upload, tuple(translators))
        copy = TemporaryFile()  # noqa: SIM115 - the job's thread closes it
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

    def report(self, job: DocumentJob, kind: Literal["html", "json"]) -> bytes:
        return self._contents(job, f"{kind} report")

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
                pair, file = self._uploads.read(job.name, upload, tuple(translators))
            job.warnings, job.characters = file.warnings, file.characters
            self._translate(job, file, pair, translators[pair])
        except Exception as error:
            job.refusal = failure(error, job.name)
        with self._lock:
            job.status = "error" if job.refusal else "done"
            if job.id not in self._jobs:
                self.delete(job)
                return
            job.expiry = threading.Timer(self._limits.keep_seconds, self.delete, [job])
            job.expiry.daemon = True
            job.expiry.start()

    def _translate(
        self, job: DocumentJob, file: InputFile, pair: Pair, translator: Translator
    ) -> None:
        def advance(done: int, total: int) -> None:
            job.progress = done / total

        [passages] = translate_files(translator, [file], advance, align=job.reports)
        contents = {"result": file.render([passage.translation for passage in passages])}
        if job.reports:
            rows = list(rows_of(passages))
            facts = facts_of(rows, pair.source, pair.target, translator.model.name)
            contents["json report"] = json.dumps(facts, ensure_ascii=False).encode()
            contents["html report"] = render_page(facts, rows).encode()
            job.summary, job.review = facts["summary"], _worth_a_look(facts["segments"])
        for name, data in contents.items():
            kept = TemporaryFile()  # noqa: SIM115 - `delete` closes it
            kept.write(data)
            job.files[name] = kept
        job.result_name, job.progress = result_name(job.name, pair.target), 1.0
        self._count(job.characters)


def _worth_a_look(segments: list[Facts]) -> list[Facts]:
    """Those with findings, then those with terms."""
    ranked = sorted(segments, key=lambda segment: (not segment["findings"], not segment["terms"]))
    return [segment | {"links": []} for segment in ranked[:_REVIEWED]]
