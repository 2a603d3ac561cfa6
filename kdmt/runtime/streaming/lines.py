"""The lines of a file or a pipe, as they arrive."""

import io
import select
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from kdmt.charsets import Decoder
from kdmt.documents.formats import refuse_pdf
from kdmt.errors import KdmtError

MAX_LINE = 16_000_000  # characters
_CHUNK = 1 << 16
_PATIENCE = 0.1  # seconds of waiting for more input, before what has come is worked on


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str  # with its line end


class LineReader:
    """Gives each line, and None where a pipe keeps us waiting for the next."""

    def __init__(
        self,
        file: io.BufferedIOBase,
        name: str,
        encoding: str | None,
        languages: Collection[str] = (),
    ) -> None:
        self.name, self._file, self._decoder = name, file, Decoder(name, encoding, languages)
        self.language = next(iter(languages), "und")  # that of the text
        self.start = b""  # the first bytes, which show a byte order mark

    def __iter__(self) -> Iterator[Line | None]:
        # It holds a CR back until it knows whether an LF follows.
        newlines = io.IncrementalNewlineDecoder(None, translate=False)
        number, unfinished = 1, ""
        for chunk in self._chunks():
            if chunk is None:
                yield None
                continue
            self.start = (self.start + chunk)[:8]
            refuse_pdf(self.start, self.name)
            decoded = newlines.decode(self._decoder.decode(chunk, not chunk), not chunk)
            texts = list(io.StringIO(decoded, newline="")) or [""]
            texts[0] = unfinished + texts[0]
            if len(texts[0]) > MAX_LINE:
                limit = f"longer than the limit of {MAX_LINE:,} characters"
                raise KdmtError(f"{self.name}, line {number}: {limit}")
            unfinished = texts.pop() if chunk and not texts[-1].endswith(("\n", "\r")) else ""
            for text in filter(None, texts):
                yield Line(number, self._decoder.check(text, number))
                number += 1

    def _chunks(self) -> Iterator[bytes | None]:
        """The last one is empty."""
        is_pipe, patience = not self._file.seekable(), _PATIENCE
        while True:
            if is_pipe:
                start = time.monotonic()
                ready = _is_ready(self._file, patience)
                patience = max(0, patience - (time.monotonic() - start))
                if not ready:
                    yield None
                    patience = _PATIENCE
            try:
                chunk = self._file.read1(_CHUNK)
            except OSError as error:
                raise KdmtError(f"{self.name}: cannot read: {error.strerror}") from None
            yield chunk
            if not chunk:
                return


def _is_ready(file: io.BufferedIOBase, seconds: float) -> bool:
    try:
        return bool(select.select([file], [], [], seconds)[0])
    except (OSError, ValueError):  # Windows can ask this of sockets only
        return False
