"""The cues of an SRT or WebVTT file: their times, and where their text is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.documents.edits import Lines
from kdmt.errors import KdmtError
from kdmt.text.spans import Span

_TIME = r"(?:(\d{1,9}):)?(\d{1,2}):(\d{1,2})(?:[,.:](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-+>\s*{_TIME}")
_NOT_CUES = ("WEBVTT", "NOTE", "STYLE", "REGION")


@dataclass(frozen=True, slots=True)
class Cue:
    start: float  # seconds
    end: float
    lines: list[Span]


def find_cues(text: str, lines: Lines, is_vtt: bool, name: str) -> Iterator[Cue]:
    rows = [span.of(text).strip() for span in lines.spans] + ["", ""]
    timing: re.Match[str] | None = None
    body: list[Span] = []
    in_comment = False
    for number, span in enumerate(lines.spans):
        row, opens_block = rows[number], not rows[number - 1]
        before_timing = _TIMING.match(rows[number + 1] or rows[number + 2])
        if opens_block:
            in_comment = is_vtt and row.startswith(_NOT_CUES)
        if in_comment and timing:
            yield _cue(timing, body)
            timing = None
        if match := _TIMING.match(row):
            if timing:
                yield _cue(timing, body)
            timing, body, in_comment = match, [], False
        elif not row or in_comment:
            continue
        elif before_timing and (row.isdigit() or is_vtt) and opens_block:
            continue  # the cue's number or name
        elif before_timing and row.isdigit() and rows[number + 1]:
            continue  # the same, where the blank line between cues is missing
        elif timing is None or ("->" in row and re.match(r"\d+:\d", row)):
            raise KdmtError(
                f"{name}, line {number + 1}: expected a cue's times, such as "
                "00:01:02,500 --> 00:01:04,000"
            )
        else:
            body.append(span)
    if timing:
        yield _cue(timing, body)


def _cue(timing: re.Match[str], lines: list[Span]) -> Cue:
    return Cue(_seconds(*timing.group(1, 2, 3, 4)), _seconds(*timing.group(5, 6, 7, 8)), lines)


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return (int(hours or 0) * 60 + int(minutes)) * 60 + float(f"{seconds}.{fraction or 0}")
