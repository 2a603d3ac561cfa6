"""A stream of text or JSON Lines, cut into parts that are translated one after another.

A section of text is one document: its lines share their senses, and may be joined where they are
wrapped. Where it ends depends on the text alone, so neither batches nor pauses change a result.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile

from kdmt.documents import Document, plain
from kdmt.errors import KdmtError
from kdmt.results import Translation
from kdmt.runtime.streaming import jsonl
from kdmt.runtime.streaming.inputs import InputFile, from_document, from_records
from kdmt.runtime.streaming.lines import Line, LineReader
from kdmt.text.scripts import columns

SECTION = 50_000  # characters; up to twice as many, to finish a wrapped sentence

Parts = Iterator[InputFile | None]  # None: the input has paused
NeedsContext = Callable[[str], bool]  # whether other lines could change a line's terms


def json_parts(reader: LineReader) -> Parts:
    records: list[jsonl.Record] = []
    size = 0
    try:
        for line in reader:
            if line and line.text.strip():
                records.append(jsonl.read_record(line.text, line.number, reader.name))
                size += len(line.text)
            if records and (not line or size >= SECTION):
                yield from_records(reader.name, records, size)
                records, size = [], 0
            if not line:
                yield None
    except KdmtError:
        yield from_records(reader.name, records, size)  # what came before the bad line
        raise
    yield from_records(reader.name, records, size)


def text_parts(reader: LineReader, needs_context: NeedsContext) -> Parts:
    section = _Section(reader, needs_context, widest=0)
    try:
        for line in reader:
            if not line:
                yield from section.settled()
                yield None
                continue
            section.add(line)
            if section.is_full():
                yield from section.rest()
                section = _Section(reader, needs_context, section.widest)
    except KdmtError:
        yield from section.rest()  # what came before the bad line
        raise
    yield from section.rest()


class _Section:
    def __init__(self, reader: LineReader, needs_context: NeedsContext, widest: int) -> None:
        self.widest = widest  # of all lines so far, in earlier sections too
        self._reader, self._needs_context = reader, needs_context
        self._lines: list[Line] = []
        self._size = 0
        self._given = 0  # lines that went ahead, while the input paused

    def add(self, line: Line) -> None:
        self._lines.append(line)
        self._size += len(line.text)
        self.widest = max(self.widest, columns(line.text.rstrip()))

    def is_full(self) -> bool:
        if self._size < SECTION:
            return False
        return self._size >= 2 * SECTION or not self._may_go_on(self._lines[-1].text)

    def settled(self) -> Iterator[InputFile]:
        """The next lines, as far as nothing that may still come could change their translation."""
        indexes = list(takewhile(self._is_settled, range(self._given, len(self._lines))))
        if indexes:
            self._given = indexes[-1] + 1
            yield self._part(self._lines[indexes[0] : self._given])

    def rest(self) -> Iterator[InputFile]:
        if self._given:
            yield from self.settled()
        if self._given == len(self._lines):
            return
        whole = self._part(self._lines)
        # The lines that went ahead are still context for the others, but are not written again.
        given = self._lines[: self._given]
        count = sum(bool(line.text.strip()) for line in given)
        same = [Translation(text.text, text.text) for text in whole.documents[0][:count]]
        skipped = len(self._part(given).render(same)) if given else 0
        yield replace(
            whole,
            places=whole.places[count:],
            render=lambda translations: whole.render(same + translations)[skipped:],
            context=count,
        )

    def _may_go_on(self, text: str) -> bool:
        return plain.may_go_on(text, self.widest, self._reader.language)

    def _is_settled(self, index: int) -> bool:
        text = self._lines[index].text
        ends_paragraph = index + 1 < len(self._lines) and not self._lines[index + 1].text.strip()
        is_whole = ends_paragraph or not self._may_go_on(text)
        return is_whole and not self._needs_context(text.strip())

    def _part(self, lines: list[Line]) -> InputFile:
        text, first, widest = "".join(line.text for line in lines), lines[0].number, self.widest
        start = self._reader.start if first == 1 else b""
        document = Document(
            lambda: plain.read_text(text, self._reader.language, start, first, widest)
        )
        return from_document(self._reader.name, document)
