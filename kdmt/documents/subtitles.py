"""SRT and WebVTT. A sentence is translated whole, then shared among the cues that it spanned."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape, unescape
from itertools import pairwise

from kdmt.documents.cues import Cue, find_cues
from kdmt.documents.document import Content, Input, Result
from kdmt.documents.edits import Edit, Lines, apply_edits, as_utf8
from kdmt.documents.html.tags import STYLING, tag_label
from kdmt.documents.inline import Kind, Markup, Piece, text_of
from kdmt.documents.inline.pieces import pair_up
from kdmt.documents.wrapping import share_out
from kdmt.text.spans import Link, Span

_TAG = re.compile(
    r"<(/?)(b|i|u|s|c|v|font|lang|ruby|rt)(?:[.\s][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}"
    r"|(?:^|(?<=[>}]))(?P<speaker>[-–—](?![\d-])|>>|&gt;&gt;) *",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"([.!?。！？♪][\"'”’»]*|[)\]])$")
_NEW_SPEAKER = re.compile(r"[(\[♪]|[A-Z][A-Z ]+:")
_LEADING_DOTS = re.compile(r"(?:\.\.\.|…) *(?=\w)")
_TRAILING_DOTS = re.compile(r"(?<=[\w,]) *(?:\.\.\.|…)(?=\s*\Z)")
_LONGEST_PAUSE = 3.0  # seconds between two cues of one sentence
_MOST_CUES = 8  # speech with no punctuation must be cut somewhere


@dataclass(frozen=True, slots=True)
class _Turn:
    """The lines of a cue that one speaker says."""

    span: Span
    line_lengths: list[int]
    pieces: list[Piece]
    start: float
    end: float
    # The dots that carry a sentence over from the last cue, and on to the next.
    dots: tuple[str, str] = ("", "")

    @property
    def text(self) -> str:
        return text_of(self.pieces).strip()


def read(file: Input) -> Content:
    text = file.text()
    lines = Lines(text)
    is_vtt = text.lstrip().startswith("WEBVTT")
    groups: list[list[_Turn]] = []
    for cue in find_cues(text, lines, is_vtt, file.name):
        for turn in _turns(text, cue, is_vtt):
            if groups and _continues(groups[-1], turn):
                groups[-1][-1:] = _without_dots(groups[-1][-1], turn)
            else:
                groups.append([turn])
    marked = [
        (group, Markup(_joined(group), lines.place(group[0].span.start), soft_wraps=True))
        for group in groups
    ]
    marked = [(group, markup) for group, markup in marked if markup.translatable]

    def write(results: Sequence[Result]) -> bytes:
        edits: list[Edit] = []
        for (group, markup), result in zip(marked, results, strict=True):
            if result.changes(markup.unit):
                lengths = [len(" ".join(turn.text.split())) + 1 for turn in group]
                parts = _cut(markup.restore(result), lengths, True, result.links)
                edits += [
                    (turn.span, lines.newline.join(_written_lines(part, turn, is_vtt)))
                    for turn, part in zip(group, parts, strict=True)
                ]
        return as_utf8(apply_edits(text, edits), file.data)

    units = [replace(m.unit, needs_links=True) if group[1:] else m.unit for group, m in marked]
    return Content(units, write)


def _turns(text: str, cue: Cue, is_vtt: bool) -> Iterator[_Turn]:
    rows = [_pieces(span.of(text), is_vtt) for span in cue.lines]
    firsts = [i for i, row in enumerate(rows) if i == 0 or _starts_turn(row)]
    for first, stop in pairwise([*firsts, len(rows)]):
        pieces = [piece for row in rows[first:stop] for piece in (Piece(Kind.TEXT, " "), *row)]
        lengths = [len(text_of(row)) for row in rows[first:stop]]
        span = Span(cue.lines[first].start, cue.lines[stop - 1].end)
        yield _Turn(span, lengths, pieces[1:], cue.start, cue.end)


def _pieces(line: str, is_vtt: bool) -> list[Piece]:
    pieces = []
    done = 0
    for tag in [*_TAG.finditer(line), None]:
        if words := line[done : tag.start() if tag else None]:
            pieces.append(Piece(Kind.TEXT, unescape(words) if is_vtt else words))
        if tag:
            kind = Kind.POINT if not tag[2] else Kind.CLOSE if tag[1] else Kind.OPEN
            name = "v" if tag["speaker"] else (tag[2] or "").lower()
            label = "speaker" if name == "v" else tag_label(name) or "position"
            pieces.append(Piece(kind, "", tag[0], name, label=label, styling=name in STYLING))
            done = tag.end()
    return pieces


def _starts_turn(pieces: Sequence[Piece]) -> bool:
    has_voice = any(piece.key == "v" and piece.kind is not Kind.CLOSE for piece in pieces)
    return has_voice or _NEW_SPEAKER.match(text_of(pieces).lstrip()) is not None


def _continues(group: Sequence[_Turn], turn: _Turn) -> bool:
    last = group[-1]
    trails_off = last.text.endswith(("...", "…")) and turn.text.lstrip(".… ")[:1].islower()
    # Positions and unclosed tags belong to one cue, and must not move to another.
    has_own_tags = sum(piece.kind is not Kind.TEXT for piece in turn.pieces) != 2 * len(
        pair_up(turn.pieces)
    )
    return (
        bool(last.text and turn.text)
        and (trails_off or not _SENTENCE_END.search(last.text))
        and not _starts_turn(turn.pieces)
        and not has_own_tags
        and -_LONGEST_PAUSE <= turn.start - last.end <= _LONGEST_PAUSE
        and len(group) < _MOST_CUES
    )


def _without_dots(last: _Turn, turn: _Turn) -> list[_Turn]:
    """Take out the dots between two turns, which would cut their sentence in two."""
    before, after = list(last.pieces), list(turn.pieces)
    end, start = _worded(before)[-1], _worded(after)[0]
    trailing, leading = "", ""
    if dots := _TRAILING_DOTS.search(before[end].text):
        trailing, before[end] = dots[0], Piece(Kind.TEXT, before[end].text[: dots.start()])
    if dots := _LEADING_DOTS.match(after[start].text):
        leading, after[start] = dots[0], Piece(Kind.TEXT, after[start].text[dots.end() :])
    return [
        replace(last, pieces=before, dots=(last.dots[0], trailing)),
        replace(turn, pieces=after, dots=(leading, "")),
    ]


def _with_dots(pieces: Sequence[Piece], turn: _Turn) -> list[Piece]:
    dotted = list(pieces)
    if worded := _worded(pieces):
        dotted[worded[0]] = Piece(Kind.TEXT, turn.dots[0] + dotted[worded[0]].text)
        dotted[worded[-1]] = Piece(Kind.TEXT, dotted[worded[-1]].text + turn.dots[1])
    return dotted


def _worded(pieces: Sequence[Piece]) -> list[int]:
    return [index for index, piece in enumerate(pieces) if piece.text.strip()]


def _joined(group: Sequence[_Turn]) -> list[Piece]:
    """The pieces of all turns. Italics that one cue closes and the next opens become one pair."""
    joined: list[Piece] = []
    for turn in group:
        pieces = list(turn.pieces)
        openers = {closed: joined[opened].data for opened, closed in pair_up(joined).items()}
        while pieces[0].kind is Kind.OPEN and openers.get(len(joined) - 1) == pieces[0].data:
            del joined[-1], pieces[0]
        joined += [Piece(Kind.TEXT, " "), *pieces] if joined else pieces
    return joined


def _cut(
    pieces: Sequence[Piece], weights: Sequence[int], reopen: bool, links: Sequence[Link] = ()
) -> list[list[Piece]]:
    """Share pieces among cues or lines. With `reopen`, each part closes the tags that it opens."""
    text = text_of(pieces)
    shares = share_out(text, weights, links=links)
    parts: list[list[Piece]] = [[] for _ in shares]
    pairs = pair_up(pieces) if reopen else {}
    opened: list[int] = []
    at = number = 0
    for index, piece in enumerate(pieces):
        end = at + len(piece.text)
        while True:
            share = shares[number]
            if words := text[max(at, share.start) : min(end, share.end)]:
                parts[number].append(replace(piece, text=words))
            following = shares[number + 1] if number + 1 < len(shares) else None
            if following is None or end <= share.end or following.start == following.end:
                break
            parts[number] += [pieces[pairs[opening]] for opening in reversed(opened)]
            number += 1
            parts[number] += [pieces[opening] for opening in opened]
        if piece.kind is not Kind.TEXT:
            parts[number].append(piece)
        if index in pairs:
            opened.append(index)
        elif opened and pairs[opened[-1]] == index:
            opened.pop()
        at = end
    return parts


def _written_lines(pieces: Sequence[Piece], turn: _Turn, is_vtt: bool) -> list[str]:
    def write(piece: Piece) -> str:
        if piece.kind is not Kind.TEXT:
            return piece.data
        text = piece.text.replace("\n", " ")
        return escape(text, quote=False) if is_vtt else text.replace("-->", "→")

    lines = _cut(_with_dots(pieces, turn), turn.line_lengths, False)
    rows = ("".join(map(write, row)) for row in lines)
    # An empty line would end the cue, and an empty cue confuses players.
    return [row for row in rows if row.strip()] or ["…"]
