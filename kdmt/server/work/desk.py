"""A translated job that is open: its segments with their corrections, and its files."""

import hashlib
import threading
import zlib
from dataclasses import dataclass, replace

import msgspec

from kdmt.documents.codes import misuse
from kdmt.errors import KdmtError
from kdmt.memory import Match
from kdmt.report.facts import Facts, facts_of, segment_facts
from kdmt.report.page import render_page
from kdmt.results import Passage
from kdmt.review.rows import Row
from kdmt.review.runs import Runs, as_runs
from kdmt.review.xliff import write_xliff
from kdmt.runtime.packing import pack
from kdmt.runtime.streaming.inputs import InputFile
from kdmt.server.faults import Refusal
from kdmt.server.work.store import Job, JobStore, Saved
from kdmt.translator import Translator
from kdmt.translator.review import Review


@dataclass(frozen=True, slots=True)
class Draft:
    """What the machine made of a job."""

    model: str
    passages: list[Passage]
    terms: dict[str, str]  # for each segment, a digest of the terms that it was verified with

    def packed(self) -> bytes:
        return zlib.compress(pack(self), 1)

    @classmethod
    def unpacked(cls, data: bytes, file: InputFile) -> "Draft | None":
        """None if it is of a kdmt that stored it, or read the file, in another way."""
        try:
            draft = msgspec.msgpack.decode(zlib.decompress(data), type=cls)
        except msgspec.DecodeError:
            return None
        read = [(text.text, text.codes) for text in file.texts]
        return draft if read == [(p.translation.source, p.codes) for p in draft.passages] else None


class Desk:
    """It verifies with the glossaries as they were when it was made."""

    def __init__(
        self, store: JobStore, job: Job, file: InputFile, draft: Draft, translator: Translator
    ) -> None:
        self._store, self.job, self.file = store, job, file
        self.review = Review(
            file, draft.passages, translator.glossary, translator.settings, translator.style
        )
        self.terms = {name: self._digest(name) for name in self.review.rows}
        self.draft = draft if draft.terms else replace(draft, terms=self.terms)
        self._contexts = {id(p): t.context for p, t in zip(draft.passages, file.texts, strict=True)}
        self._verified: dict[str, tuple[Runs, Row]] = {}
        self._correcting = threading.Lock()

    def correct(
        self, name: str, runs: Runs, confirmed: bool, remember: bool, version: str | None
    ) -> Facts:
        """`version` is that of the text which the user has changed or confirmed."""
        with self._correcting:
            before = _version(self._current(name, self._saved(name)))
            row = self._row(name, runs)
            if version is not None and before not in (version, _version(row)):
                raise Refusal(409, "this segment was changed elsewhere in the meantime")
            return self._save(row, runs, confirmed, remember)

    def segment(self, name: str) -> Facts:
        saved = self._saved(name)
        return self._facts(self._current(name, saved), saved.get(name))

    def links(self, name: str) -> list[list[float]]:
        return list(segment_facts(self._current(name, self._saved(name)))["links"])

    def facts(self) -> tuple[Facts, list[Row]]:
        self._store.touch(self.job.id)
        saved, pair = self._saved(), self.job.pair
        rows = [self._current(name, saved) for name in self.review.rows]
        facts = facts_of(rows, pair.source, pair.target, self.draft.model)
        for segment, row in zip(facts["segments"], rows, strict=True):
            segment |= self._state(row, saved.get(row.id))
        return facts, rows

    def document(self) -> bytes:
        drafts = self.review.rows
        edited = (row for row in self._deliverable() if row.target != drafts[row.id].target)
        return self.review.render({row.id: as_runs(row.target) for row in edited})

    def xliff(self) -> bytes:
        return write_xliff(self._deliverable(), self.job.pair.source, self.job.pair.target)

    def report(self) -> bytes:
        rows = self._deliverable()
        return render_page(self.facts()[0], rows).encode()

    def draft_of(self, name: str) -> Row:
        if name not in self.review.rows:
            raise Refusal(404, f"{self.job.name}: has no segment {name[:40]!r}")
        return self.review.rows[name]

    def _save(self, row: Row, runs: Runs, confirmed: bool, remember: bool) -> Facts:
        # What could not be written into the document is saved, but not as finished.
        saved = Saved(row.source.text, runs, confirmed and not _misplaced_codes(row))
        remember = remember and saved.confirmed and bool(row.target.text)
        self._store.correct(
            self.job, row, saved, remember, self._contexts[id(self.draft_of(row.id).passage)]
        )
        return self._facts(row, saved)

    def _deliverable(self) -> list[Row]:
        """All rows. An edited or confirmed one is a person's work, as an exact match is."""
        saved = self._saved()
        rows = [self._current(name, saved) for name in self.review.rows]
        for number, row in enumerate(rows):
            if row.id in saved and (fault := _misplaced_codes(row)):
                raise KdmtError(
                    f"segment {number + 1} ({row.passage.place}): {fault}; mend it first"
                )
            is_edited = row.target != self.review.rows[row.id].target
            if is_edited or (row.id in saved and saved[row.id].confirmed):
                match = Match(row.source.text, row.target.text, 1.0)
                rows[number] = replace(row, segment=replace(row.segment, match=match))
        return rows

    def _saved(self, name: str | None = None) -> dict[str, Saved]:
        rows, stored = self.review.rows, self._store.corrections(self.job.id, name)
        return {
            n: one for n, one in stored.items() if n in rows and rows[n].source.text == one.source
        }

    def _current(self, name: str, saved: dict[str, Saved]) -> Row:
        return self._row(name, saved[name].runs if name in saved else None)

    def _row(self, name: str, runs: Runs | None) -> Row:
        """An unchanged draft keeps its findings, some of which only its making showed."""
        draft = self.draft_of(name)
        is_current = self.terms[name] == self.draft.terms.get(name)
        if runs is None and is_current:
            return draft
        runs = as_runs(draft.target) if runs is None else runs
        last, row = self._verified.get(name, (None, draft))
        if last != runs:
            row = self.review.verify(name, runs)
            row = draft if is_current and row.target == draft.target else row
            self._verified[name] = runs, row
        return row

    def _facts(self, row: Row, saved: Saved | None) -> Facts:
        facts = segment_facts(row) | self._state(row, saved)
        return facts | {"links": bool(facts["links"])}

    def _state(self, row: Row, saved: Saved | None) -> Facts:
        draft = self.review.rows[row.id].target
        return {
            "confirmed": bool(saved and saved.confirmed),
            "draft_runs": None if row.target == draft else as_runs(draft),
            "version": _version(row),
        }

    def _digest(self, name: str) -> str:
        terms = [(t.span.start, t.targets, t.forbidden) for t in self.review.source(name).terms]
        return _hashed(terms)


def _version(row: Row) -> str:
    return _hashed(as_runs(row.target))


def _hashed(value: object) -> str:
    return hashlib.blake2b(pack(value), digest_size=8).hexdigest()


def _misplaced_codes(row: Row) -> str | None:
    return misuse(row.source.codes, row.target.codes)
