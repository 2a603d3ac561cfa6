"""Finding the paragraphs, headings and cells of a Markdown file in its source."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from kdmt.documents.document import Content, Input, Result
from kdmt.documents.edits import as_utf8, trimmed
from kdmt.documents.html.page import read_tokens
from kdmt.documents.html.tokens import tokenize
from kdmt.documents.inline import Piece, text_of
from kdmt.documents.markdown.anchors import Anchors
from kdmt.documents.markdown.components import add_properties, closing_lines
from kdmt.documents.markdown.extensions import extensions
from kdmt.documents.markdown.front_matter import read_front_matter
from kdmt.documents.markdown.inlines import InlineReader, add_title
from kdmt.documents.markdown.writing import write_inline
from kdmt.documents.spliced import Copy, Splicer
from kdmt.documents.tables import Table
from kdmt.errors import KdmtError
from kdmt.languages.numbering import is_dotted
from kdmt.text.spans import Span

_MAX_LEVELS = 100
_WITH_TEXT = ("inline", "html_block", "definition", "extension", "component")
_ALL_BUT_LINE_ENDS = re.compile(r"[^\r\n]")
_HEADING_MARK = re.compile(r"#+")
_TAG_START = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)(?=[\s>])")
_FORMULA = re.compile(r"\$\$(?![^$]++\$\$\W*+\w)|\\begin\{")
# A link's label may be defined in a file that the site appends to every page.
_REFERENCE = re.compile(
    r"(?<![\w\]\\])\[(?!\^)((?:[^\[\]]|\[[^\[\]]*+\])++)\]\[(?!\^)([^\[\]]*+)\]"
)

_PARSER = (
    MarkdownIt("commonmark", {"maxNesting": _MAX_LEVELS, "inline_definitions": True})
    .enable("table")
    .use(extensions)
    .use(footnote_plugin, inline=False, move_to_end=False)
    .disable(["inline", "text_join"])
)


def read(file: Input) -> Content:
    text = file.text()
    splicer = Splicer(text)
    body, warnings = read_front_matter(splicer, file.name)
    env: dict[str, Any] = {"anchors": Anchors(text, file.anchors), "ends": _element_ends(text)}
    env |= {"closings": closing_lines(splicer), "mdx": file.name.lower().endswith(".mdx")}
    tokens = _PARSER.parse(_ALL_BUT_LINE_ENDS.sub("", text[:body]) + text[body:], env)
    for shown, label in _REFERENCE.findall(text):
        link = {"href": "", "title": ""}
        env.setdefault("references", {}).setdefault(normalizeReference(label or shown), link)
    numbering, kept = set(map(id, _numbering(tokens, file.source))), []
    done = 0  # where the last cell or the last element kept as it is ends
    for before, token in pairwise([*tokens[:1], *tokens]):
        if token.level >= _MAX_LEVELS - 1:
            line = (token.map or before.map or [0])[0] + 1
            raise KdmtError(f"{file.name}, line {line}: nested deeper than {_MAX_LEVELS} levels")
        done = _add_block(token, before, splicer, env, done)
        if id(token) in numbering:
            kept.append(Span(done - len(token.content), done))
    splicer.keep(kept)

    def write(results: Sequence[Result]) -> bytes:
        return as_utf8(splicer.write(results), file.data)

    return Content(splicer.units(), write, warnings)


def _numbering(tokens: Sequence[Token], source: str) -> Iterator[Token]:
    """The cells and headings that are only the number of a section or a version."""
    table = Table(source)
    for parent, token in pairwise(tokens):
        text = token.content.strip("*_")
        if parent.type == "table_open":
            table = Table(source)
        elif parent.type == "tr_open":
            table.start_row()
        elif parent.type in ("th_open", "td_open"):
            yield from [token] * table.is_numbering(text)
        elif parent.type == "heading_open" and is_dotted(text):
            yield token


def _add_block(
    token: Token, parent: Token, splicer: Splicer, env: dict[str, Any], done: int
) -> int:
    """Add the text of one block token, and return where the next may start."""
    if token.map is None or token.type not in _WITH_TEXT:
        return done
    text, lines = splicer.text, splicer.lines.spans[token.map[0] : token.map[1]]
    if lines[-1].end <= done:
        return done
    if token.type == "definition":
        add_title(Span(lines[0].start, lines[-1].end), token.meta["title"], splicer)
        return done
    if token.type == "component":
        add_properties(Span(lines[0].start, lines[-1].end), splicer)
    elif "title" in token.meta:
        title = Span(*token.meta["title"]).shifted(trimmed(lines[0], text).end)
        _add_inline([title], token, splicer, env)
    if not token.content.strip():
        return done
    if token.type == "html_block":
        return max(done, _add_html(_line_spans(token.content, lines, text), splicer, env["ends"]))
    if parent.type in ("th_open", "td_open"):
        rest = Span(max(done, lines[0].start), lines[0].end)
        spans = _find(token.content.replace("|", "\\|"), rest, text)
    elif parent.markup.startswith("#") and (mark := _HEADING_MARK.search(text, lines[0].start)):
        spans = _find(token.content, Span(mark.end(), lines[0].end), text)
    elif _FORMULA.match(token.content):
        spans = []
    else:
        spans = _line_spans(token.content, lines, text)
    if spans:
        _add_inline(spans, parent, splicer, env)
    return spans[-1].end if spans else done


def _add_inline(
    lines: Sequence[Span], parent: Token, splicer: Splicer, env: dict[str, Any]
) -> None:
    """Add the block on `lines`. `env` holds the file's references and `anchors`."""
    text = splicer.text
    # Quote marks and indentation become spaces, so that offsets stay those of the file.
    parts = [lines[0].of(text)]
    for one, other in pairwise(lines):
        gap = text[one.end : other.start]
        spaces = gap[: len(gap) - len(gap.lstrip(" \t"))]
        parts += [f"{spaces}\n".ljust(len(gap)), other.of(text)]
    pieces = InlineReader("".join(parts), lines[0].start, splicer, env).pieces()
    anchor = env["anchors"].for_heading(text_of(pieces)) if parent.type == "heading_open" else ""
    # Text that comes first on its line could start another block: "1. Januar" above "---".
    opens_line = parent.type == "paragraph_open" or parent.markup in ("=", "-")

    def write(pieces: Sequence[Piece], copy: Copy) -> str:
        return anchor + write_inline(pieces, copy, parent.type, opens_line, env)

    splicer.add_paragraph(Span(lines[0].start, lines[-1].end), pieces, write)


def _find(wanted: str, within: Span, text: str) -> list[Span]:
    start = text.find(wanted, within.start, within.end)
    return [Span(start, start + len(wanted))] if start >= 0 else []


def _line_spans(content: str, lines: Sequence[Span], text: str) -> list[Span]:
    """Each line of a block without the indentation and quote marks of the blocks around it."""
    spans = []
    for part, line in zip(content.split("\n"), lines, strict=False):
        if part := part.strip(" \t"):
            start = text.rfind(part, line.start, line.end)
            spans.append(Span(start, start + len(part)))
    return spans


def _add_html(lines: Sequence[Span], splicer: Splicer, element_ends: dict[int, int]) -> int:
    """Add a block of HTML, and return where its reach ends."""
    text = splicer.text
    gaps = (text[one.end : other.start] for one, other in pairwise(lines))
    is_quoted = any(">" in gap for gap in gaps)
    end = lines[-1].end
    for span in lines if is_quoted else [Span(lines[0].start, end)]:
        tokens = tokenize(text, span)
        read_tokens(tokens, splicer)
        # Blank lines end a block of HTML, but not a <div translate="no"> that it opens.
        if tokens[0].tag.translates is False and not tokens[0].is_empty:
            end = max(end, element_ends.get(span.start, end))
    return end


def _element_ends(text: str) -> dict[int, int]:
    """Where each element that is closed ends, by where it starts."""
    ends = {}
    opened: dict[str, list[int]] = defaultdict(list)
    for tag in _TAG_START.finditer(text):
        starts = opened[tag[2].lower()]
        if not tag[1]:
            starts.append(tag.start())
        elif starts:
            ends[starts.pop()] = tag.end() + 1
    return ends
