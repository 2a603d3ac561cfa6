"""The lines of a file or a pipe, as they arrive."""

import codecs
import io
import re
import select
import time
from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.documents.formats import refuse_pdf
from kdmt.errors import KdmtError
from kdmt.files import not_text

MAX_LINE = 16_000_000  # characters
_CHUNK = 1 << 16
_PATIENCE = 0.1  # seconds of waiting for more input, before what has come is worked on
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")

# Bad bytes become half a surrogate pair, which no text has. So their line is known, and the
# lines before it are not lost.
_MARK = "kdmt-mark"
codecs.register_error(_MARK, lambda error: ("\ud800", error.end))


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str  # with its line end


class LineReader:
    """Gives each line, and None where a pipe keeps us waiting for the next."""

    def __init__(self, file: io.BufferedIOBase, name: str, encoding: str | None) -> None:
        self.name, self._file, self._encoding = name, file, encoding or "utf-8"
        self.start = b""  # the first bytes, which show a byte order mark
        try:
            io.TextIOWrapper(io.BytesIO(), self._encoding)  # refuses codecs such as "hex" too
        except LookupError:
            raise KdmtError(f"unknown encoding {encoding!r}") from None

    def __iter__(self) -> Iterator[Line | None]:
        decoder = codecs.getincrementaldecoder(self._encoding)(_MARK)
        # It holds a CR back until it knows whether an LF follows.
        decode = io.IncrementalNewlineDecoder(decoder, translate=False).decode
        number, unfinished = 1, ""
        for chunk in self._chunks():
            if chunk is None:
                yield None
                continue
            self.start = (self.start + chunk)[:8]
            refuse_pdf(self.start, self.name)
            try:
                texts = list(io.StringIO(decode(chunk, final=not chunk), newline="")) or [""]
            except UnicodeError:  # UTF-16 or UTF-32 with no byte order mark
                raise not_text(self.name, number, self._encoding) from None
            texts[0] = unfinished + texts[0]
            if len(texts[0]) > MAX_LINE:
                limit = f"longer than the limit of {MAX_LINE:,} characters"
                raise KdmtError(f"{self.name}, line {number}: {limit}")
            unfinished = texts.pop() if chunk and not texts[-1].endswith(("\n", "\r")) else ""
            for text in filter(None, texts):
                if bad := _NOT_TEXT.search(text):
                    raise not_text(self.name, number, None if bad[0] == "\0" else self._encoding)
                yield Line(number, text.removeprefix("\ufeff") if number == 1 else text)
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
