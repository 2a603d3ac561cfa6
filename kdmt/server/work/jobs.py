"""A job's life: queued, translated, open at a desk, and deleted. A restart goes on with it."""

import io
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO

from kdmt.errors import KdmtError
from kdmt.languages.style.guide import Address
from kdmt.review.alternatives import coded_like
from kdmt.review.runs import Runs
from kdmt.runtime.interfaces import SentenceRequest
from kdmt.runtime.pool import Pool
from kdmt.runtime.streaming.inputs import InputFile, translate_files
from kdmt.server.documents import Status
from kdmt.server.faults import Refusal
from kdmt.server.pairs import Pair
from kdmt.server.store import Dictionaries, Store
from kdmt.server.tickets import RequestTicket
from kdmt.server.uploads import Uploads, failure
from kdmt.server.work.desk import Desk, Draft
from kdmt.server.work.memory import StoredMemory
from kdmt.server.work.store import Job, JobStore
from kdmt.translator import Translator

_AT_ONCE, _DESKS, _ALTERNATIVES = 4, 16, 4
_MOST_STARTS = 3  # a job that kills the server must not do so at every start
_SHORT = 100  # segments
_SWEEP_SECONDS = 600
_Revisions = dict[str, int]  # of glossaries, by id


@dataclass(slots=True)
class _Running:
    ticket: RequestTicket
    progress: float | None = None  # None while it waits


@dataclass(slots=True)
class _Open:
    lock: threading.Lock = field(default_factory=threading.Lock)
    desk: Desk | None = None
    revisions: _Revisions = field(default_factory=dict)


class Jobs:
    def __init__(
        self,
        store: JobStore,
        glossaries: Store,
        uploads: Uploads,
        pool: Pool,
        with_terms: Callable[[Pair, Sequence[str]], Translator],
        memory: StoredMemory,
        count: Callable[[int], None],
    ) -> None:
        self.store, self._glossaries, self._uploads, self._pool = store, glossaries, uploads, pool
        self._with_terms, self._memory, self._count = with_terms, memory, count
        self._running: dict[str, _Running] = {}
        self._open: OrderedDict[str, _Open] = OrderedDict()
        self._lock, self._closed = threading.Lock(), threading.Event()
        # A typed text does not wait for a place among long documents.
        self._files, self._texts = ThreadPoolExecutor(_AT_ONCE), ThreadPoolExecutor(_AT_ONCE)

    def start(self) -> None:
        self._sweep()
        for job in self.store.unfinished():
            with suppress(KdmtError):  # it waits for a server with its languages
                self._with_terms(job.pair, ())
                self._queue(job)
        threading.Thread(target=self._keep_sweeping, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for running in list(self._running.values()):
            running.ticket.cancel()
        for threads in (self._files, self._texts):
            threads.shutdown(cancel_futures=True)

    def add(
        self,
        owner: str,
        name: str,
        title: str,
        upload: IO[bytes],
        pair: Pair,
        ids: Sequence[str],
        formality: Address | None = None,
    ) -> Job:
        name = self._uploads.admit(name, upload, (pair,))
        self._with_terms(pair, ids).using(formality=formality)  # to refuse what is not there
        job = self.store.add(
            owner, name, title, upload.read(), pair, ids, self._uploads.limits, formality
        )
        self._queue(job)
        return job

    def state(self, job: Job) -> tuple[Status, float]:
        if job.error or job.segments:
            return ("error", 0.0) if job.error else ("done", 1.0)
        progress = running.progress if (running := self._running.get(job.id)) else None
        return ("queued", 0.0) if progress is None else ("translating", progress)

    def delete(self, job_id: str, forget: bool = False) -> None:
        self.store.delete(job_id, forget)
        if running := self._running.get(job_id):
            running.ticket.cancel()
        with self._lock:
            self._open.pop(job_id, None)

    def desk(self, job_id: str, at_once: bool = False) -> Desk:
        """It is made anew when one of the job's glossaries has changed.

        For a long job that takes seconds, so `at_once` gives the old one meanwhile.
        """
        job = self.store.get(job_id)
        if not job.segments:
            raise Refusal(400, job.error) if job.error else Refusal(503, "it is not translated yet")
        place, revisions = self._place(job_id), self._revisions(job)
        if at_once and place.desk and job.segments > _SHORT:
            if place.revisions != revisions and not place.lock.locked():
                self._texts.submit(self.desk, job_id)
            return place.desk
        with place.lock:
            if not place.desk or place.revisions != revisions:
                translator = self._with_terms(job.pair, list(revisions)).using(
                    formality=job.formality
                )
                old = place.desk
                file, draft = (old.file, old.draft) if old else self._stored(job)
                place.desk = Desk(self.store, job, file, draft, translator)
                place.revisions = revisions
            return place.desk

    def alternatives(self, job_id: str, segment: str) -> list[Runs]:
        desk = self.desk(job_id)
        row, pair = desk.draft_of(segment), desk.job.pair
        count = min(_ALTERNATIVES, self._with_terms(pair, ()).settings.beam)
        request = SentenceRequest(desk.review.source(segment), n_best=count)
        [(_, (best, found))] = RequestTicket(self._pool).runner(pair)([request])
        return [coded_like(row.target, text) for text in (best, *found.alternatives)]

    def add_term(self, job_id: str, glossary: str, term: str, translation: str) -> None:
        job = self.store.get(job_id)

        def added(old: Dictionaries) -> Dictionaries:
            entries = old.get(job.pair.base, {})
            forms = list(dict.fromkeys([translation, *entries.get(term, ())]))
            return old | {job.pair.base: entries | {term: forms}}

        self._glossaries.change(glossary, added)
        self.store.use_glossaries(job_id, list(dict.fromkeys([glossary, *job.glossaries])))

    def _queue(self, job: Job) -> None:
        running = self._running[job.id] = _Running(RequestTicket(self._pool))
        (self._texts if job.title else self._files).submit(self._run, job, running)

    def _run(self, job: Job, running: _Running) -> None:
        try:
            if self.store.count_start(job.id) > _MOST_STARTS:
                raise KdmtError(
                    f"{job.name}: the server ended {_MOST_STARTS} times during this job"
                )
            self._translate(job, running)
        except Exception as error:
            with suppress(Refusal):  # it was deleted
                if self._closed.is_set():
                    self.store.count_start(job.id, -1)
                else:
                    self.store.fail(job.id, failure(error, job.name).detail)
        finally:
            del self._running[job.id]

    def _translate(self, job: Job, running: _Running) -> None:
        def advance(done: int, total: int) -> None:
            running.progress = done / total

        running.progress, file, revisions = 0.0, self._read(job), self._revisions(job)
        translator = self._memory.added_to(self._with_terms(job.pair, list(revisions)))
        translator = translator.using(
            runner=running.ticket.runner(job.pair), formality=job.formality
        )
        [passages] = translate_files(translator, [file], advance, align=True)
        desk = Desk(self.store, job, file, Draft(translator.model.name, passages, {}), translator)
        if not desk.review.rows:
            raise KdmtError("; ".join(file.warnings) or f"{job.name}: has no text to translate")
        place = self._place(job.id)
        with place.lock:
            self.store.finish(job.id, desk.draft.packed(), len(desk.review.rows), file.warnings)
            place.desk, place.revisions = desk, revisions
        self._count(file.characters)

    def _read(self, job: Job) -> InputFile:
        upload = io.BytesIO(self.store.file(job.id, "upload"))
        return self._uploads.read(job.name, upload, (job.pair,))[1]

    def _stored(self, job: Job) -> tuple[InputFile, Draft]:
        file = self._read(job)
        if draft := Draft.unpacked(self.store.file(job.id, "draft"), file):
            return file, draft
        self.store.start_again(job.id)
        self._queue(job)
        raise Refusal(503, "kdmt was upgraded, so it is translated again; your corrections stay")

    def _revisions(self, job: Job) -> _Revisions:
        """Of those of its glossaries that are still there, with its languages."""
        found: _Revisions = {}
        for glossary in job.glossaries:
            try:
                stored = self._glossaries.get(glossary)
            except Refusal as refusal:
                if refusal.status_code != 404:
                    raise
            else:
                found |= {glossary: stored.revision} if job.pair.base in stored.sizes else {}
        return found

    def _place(self, job_id: str) -> _Open:
        with self._lock:
            place = self._open.setdefault(job_id, _Open())
            self._open.move_to_end(job_id)
            if len(self._open) > _DESKS:
                self._open.popitem(last=False)
            return place

    def _keep_sweeping(self) -> None:
        while not self._closed.wait(_SWEEP_SECONDS):
            self._sweep()

    def _sweep(self) -> None:
        with suppress(Refusal):  # the next round tries again
            for job in self.store.unopened_for(self._uploads.limits.keep_days):
                self.delete(job.id)
