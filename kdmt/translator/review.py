"""Correcting a translated document, one segment at a time. No model is needed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kdmt.documents.codes import Tagged, misuse
from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary
from kdmt.languages.style.guide import Style
from kdmt.results import Correction, Passage, Translation
from kdmt.review.rows import Row, rows_of
from kdmt.review.runs import Runs, from_runs
from kdmt.runtime.interfaces import Done
from kdmt.runtime.streaming.inputs import InputFile
from kdmt.settings import Settings
from kdmt.translator.joining import as_corrected, with_findings, with_segments
from kdmt.translator.reading import read_document
from kdmt.verify import Finding, Source


class Review:
    """A file and its translation. The source is read once, here, and nothing changes later."""

    def __init__(
        self,
        file: InputFile,
        passages: Sequence[Passage],
        glossary: Glossary,
        settings: Settings | None = None,
        style: Style | None = None,
    ) -> None:
        self._file, self._passages = file, list(passages)
        self.rows = {row.id: row for row in rows_of(self._passages)}
        settings, drafts = settings or Settings(), map(_as_corrections, passages)
        documents = (
            read_document(
                [replace(text, corrections=own) for text, own in zip(texts, drafts, strict=False)],
                glossary,
                settings.constraints,
                knowledge=settings.knowledge,
                style=style,
            )
            for texts in file.documents
        )
        sentences = (one for document in documents for text in document for one in text)
        self._sentences = dict(zip(self.rows, sentences, strict=True))

    def source(self, name: str) -> Source:
        """A segment's source as it was read, with the terms that apply to it."""
        return self._sentences[self._row(name).id].source

    def verify(self, name: str, target: Runs, approved: bool = False) -> Row:
        """A segment with another translation, and what the verifier finds in that."""
        row = self._row(name)
        text, segment = self._corrected(row, target, approved)
        tagged = replace(row.target, text=text, codes=segment.codes or ())
        if fault := misuse(row.source.codes, tagged.codes):
            segment = with_findings(segment, [Finding("markup", "error", fault)])
        elif self._file.faults:
            segment = with_findings(segment, self._layout_findings(row, (text, segment)))
        alone = Translation(row.source.text, text, (segment,))
        passage = replace(row.passage, translation=alone, codes=row.source.codes, protected=())
        return Row(name, passage, segment, row.source, tagged)

    def corrected(self, corrections: Mapping[str, Runs], approved: bool = True) -> list[Passage]:
        """All passages, with the corrections in them and verified."""
        changes: dict[int, dict[int, Done]] = defaultdict(dict)
        for name, target in corrections.items():
            row = self._row(name)
            changes[id(row.passage)][row.segment.source.start] = self._corrected(
                row, target, approved
            )
        return [
            passage
            if translation is passage.translation
            else replace(passage, translation=translation)
            for passage, translation in zip(self._passages, self._with(changes), strict=True)
        ]

    def render(self, corrections: Mapping[str, Runs]) -> bytes:
        """The document. Raises KdmtError, with the place, for codes that cannot be written."""
        return self._file.render([passage.translation for passage in self.corrected(corrections)])

    def _with(self, changes: Mapping[int, Mapping[int, Done]]) -> list[Translation]:
        """`changes` are by the identity of a passage."""
        return self._file.laid_out(
            [
                with_segments(one.translation, changes[id(one)])
                if id(one) in changes
                else one.translation
                for one in self._passages
            ]
        )

    def _layout_findings(self, row: Row, done: Done) -> list[Finding]:
        """Those of its paragraph, among the drafts of the others."""
        translations = self._with({id(row.passage): {row.segment.source.start: done}})
        own = next(t for p, t in zip(self._passages, translations, strict=True) if p is row.passage)
        return [finding for finding in own.findings if finding.kind == "layout"]

    def _row(self, name: str) -> Row:
        if name not in self.rows:
            raise KdmtError(f"{self._file.name}: has no segment {name}")
        return self.rows[name]

    def _corrected(self, row: Row, target: Runs, approved: bool) -> Done:
        tagged = from_runs(target, row.source, f"{self._file.name}, {row.passage.place}")
        correction = Correction(row.segment.source, tagged, approved)
        text, segment = as_corrected(self._sentences[row.id], row.source, correction)
        old = row.segment
        return text, replace(
            segment, match=segment.match or old.match, alternatives=old.alternatives
        )


def _as_corrections(passage: Passage) -> tuple[Correction, ...]:
    """So that the sentences are cut as they were, whatever memory joined them."""
    translation = passage.translation
    return tuple(
        Correction(segment.source, Tagged(segment.target.of(translation.text)))
        for segment in translation.segments
    )
