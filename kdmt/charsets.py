"""Turning bytes into text, for each file on its own, with no statistical guess.

A byte order mark wins, then valid UTF-8. Otherwise it is the encoding that the file declares, or
else the user's, or else Windows-1252 if that serves all of the file's languages.
"""

import codecs
import io
import re
from collections.abc import Collection
from pathlib import Path

from kdmt.errors import KdmtError
from kdmt.files import read_bytes
from kdmt.languages.tags import is_western_european
from kdmt.notices import Notice, notify

_UTF8, _WINDOWS = "utf-8", "cp1252"
_ASCII = bytes(range(128))
_LONGEST_WAIT = 1 << 20  # bytes, for the end of a line
_CUT_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]{0,2}\Z")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# How UTF-8's signs, Greek letters and accents look in Windows-1252, as in "TÃ¼r" and "5 Âµg".
_TRAILING = bytes(range(0x80, 0xC0)).decode(_WINDOWS, "ignore")
_MOJIBAKE = re.compile(
    f"Â[\xa0-\xbf]|Î[±-¿]|â[{_TRAILING}]{{2}}|Ã[{_TRAILING}](?:(?=[a-z])|(?<=[a-z]..))"
)

# Bad bytes become half a surrogate pair, which no text has. So their line is known, and the
# lines before it are not lost.
_MARK = "kdmt-mark"
codecs.register_error(_MARK, lambda error: ("\ud800", error.end))


class Decoder:
    """Decodes a file in pieces. Its first piece with more than ASCII settles the encoding."""

    def __init__(
        self,
        name: str,
        encoding: str | None = None,
        languages: Collection[str] = (),
        declared: str | None = None,
    ) -> None:
        self._name, self._held, self._at_start = name, b"", True
        self._other = encoding and _codec(encoding)
        # An editor that saves a file as ANSI leaves its declaration of UTF-8 as it is.
        if declared and _codec(declared) != _UTF8:
            self._other = _codec(declared)
        is_western = bool(languages) and all(map(is_western_european, languages))
        self._default = _WINDOWS if is_western else _UTF8
        self._decoder: codecs.IncrementalDecoder | None = None
        self._is_proven = False  # by a mark or by valid UTF-8, so that no option would help
        self.encoding = _UTF8

    def decode(self, data: bytes, final: bool = False) -> str:
        """Give each result to `check`, which finds the marks that stand for bad bytes."""
        if self._decoder:
            text = self._decoder.decode(data, final)
        else:
            text = self._settled(self._held + data, final)
        if text and self._at_start:
            text, self._at_start = text.removeprefix("\ufeff"), False
        return text

    def check(self, text: str, first_line: int = 1) -> str:
        bad = _NOT_TEXT.search(text)
        if not bad and self.encoding == _WINDOWS:
            bad = _MOJIBAKE.search(text)
        if not bad:
            return text
        if bad[0] == "\0":
            fault = "a NUL character, so not text; if it is UTF-16, pass --encoding utf-16"
        elif bad[0] != "\ud800" and self.encoding == _WINDOWS:
            fault = "UTF-8, unlike other parts of the file; save it all as UTF-8"
        elif self._is_proven:
            fault = f"not valid {self.encoding}, unlike the text before it; save it as UTF-8"
        else:
            fault = f"not valid {self.encoding}; save it as UTF-8 or pass --encoding"
        line = first_line + text.count("\n", 0, bad.start())
        raise KdmtError(f"{self._name}, line {line}: {fault}")

    def _settled(self, data: bytes, final: bool) -> str:
        other = self._other or self._default
        is_wide, shifts = other.startswith(("utf-16", "utf-32")), other.startswith("iso2022")
        self._held = b""
        if data.isascii() and not (is_wide or shifts):  # the same in either encoding
            return data.decode()
        # A line of UTF-16 has a NUL, if only in its line end.
        is_narrow = b"\0" not in data and b"\n" in (data if final else data[:-1])
        ends_line = b"\n" in data.lstrip(_ASCII) or shifts
        has_enough = len(data) > 3 if b"\0" in data else is_narrow if is_wide else ends_line
        if not (final or has_enough or len(data) > _LONGEST_WAIT):
            self._held = data
            return ""
        if is_wide and is_narrow:  # the option was meant for another file
            self._other = None
            return self._settled(data, final)
        if other in ("utf-16", "utf-32"):
            other += "-be" if data[0:1] == b"\0" else "-le"
        choices = [other, _UTF8] if shifts else [other] if is_wide else [_UTF8, other]
        self._choose(data if final or b"\0" in data else _CUT_CHARACTER.sub(b"", data), choices)
        self._decoder = codecs.getincrementaldecoder(self.encoding)(_MARK)
        return self._decoder.decode(data, final)

    def _choose(self, sample: bytes, choices: list[str]) -> None:
        from bs4 import UnicodeDammit

        # It overlooks a mark that nothing follows. Latin-1 reads anything, so it never guesses.
        found = UnicodeDammit(sample.ljust(4), user_encodings=[*choices, "latin-1"])
        # If no choice fits, the last is left to name the bad line.
        chosen = found.original_encoding if found.original_encoding in choices else choices[-1]
        self.encoding = found.detector.sniffed_encoding or str(chosen)
        self._is_proven = bool(found.detector.sniffed_encoding) or found.original_encoding == _UTF8
        if self.encoding == _WINDOWS and not self._other:
            notify(Notice(self._name, "not UTF-8, so read as Windows-1252"))


def decode(
    data: bytes,
    name: str,
    encoding: str | None = None,
    languages: Collection[str] = (),
    declared: str | None = None,
) -> str:
    decoder = Decoder(name, encoding, languages, declared)
    return decoder.check(decoder.decode(data, final=True))


def read_text(path: Path, encoding: str | None = None, languages: Collection[str] = ()) -> str:
    return decode(read_bytes(path), str(path), encoding, languages)


def text_encoding(declared: str) -> str | None:
    """Python's name for an encoding that a file can declare in ASCII; None for any other."""
    probe = "<a> +\\u"
    try:
        is_plain = probe.encode().decode(declared, "replace") == probe
        return codecs.lookup(declared).name if is_plain else None
    except (LookupError, UnicodeError):
        return None


def _codec(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)  # refuses codecs such as "hex" too
    except LookupError:
        raise KdmtError(f"unknown encoding {name!r}") from None
    return codecs.lookup(name).name.removesuffix("-sig")
