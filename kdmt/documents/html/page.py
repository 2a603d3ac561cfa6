"""HTML. The source is edited in place, so all that is not text stays byte for byte."""

import codecs
import re
from collections.abc import Iterator, Sequence
from html import unescape
from itertools import groupby

from kdmt.charsets import text_encoding
from kdmt.documents.document import Content, Input, Result
from kdmt.documents.html.language import keeping_translated, set_language
from kdmt.documents.html.tags import (
    BLOCKS,
    PICTURES,
    SCRIPTS,
    STYLING,
    UNSEEN,
    VOID,
    Tag,
    escape_text,
    quote_value,
    tag_label,
)
from kdmt.documents.html.tokens import Token, tokenize
from kdmt.documents.inline import BOUNDARY, OBJECT, Kind, Piece
from kdmt.documents.spliced import Copy, Splicer
from kdmt.documents.tables import Table
from kdmt.languages.numbering import is_dotted
from kdmt.text.spans import Span

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARED = re.compile(
    rb"""<(?:meta\b[^<>]*?charset|\?xml\b[^<>]*?encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE
)
_DECLARED_WITHIN = 8192
_CELLS_AND_HEADINGS = frozenset({"td", "th", "h1", "h2", "h3", "h4", "h5", "h6"})
# What browsers take these declarations to mean.
_READ_AS = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gbk"}


def read(file: Input) -> Content:
    declared = _declared_encoding(file.data)
    text = file.text(declared)
    splicer = Splicer(text)
    tokens = keeping_translated(tokenize(text, Span(0, len(text))), file.target)
    read_tokens(tokens, splicer)
    splicer.keep(list(_numbering(tokens, text, file.source)))
    set_language(tokens, splicer, file)
    head = next((token for token in tokens if token.opens and token.name == "head"), None)
    was_utf8 = file.data.decode(errors="ignore") == text

    def write(results: Sequence[Result]) -> bytes:
        if head and not declared and not (was_utf8 and all(r.text.isascii() for r in results)):
            # Without a declaration a browser would not take the accents for UTF-8.
            splicer.replace(Span(head.span.end - 1, head.span.end), '><meta charset="utf-8"/>')
        return splicer.write(results).encode(declared or "utf-8", "xmlcharrefreplace")

    return Content(splicer.units(), write, _page_warnings(tokens, file.name))


def _numbering(tokens: Sequence[Token], text: str, source: str) -> Iterator[Span]:
    """The cells and headings that are only the number of a section or a version."""
    table = Table(source)
    for index, token in enumerate(tokens):
        if token.opens and token.name == "table":
            table = Table(source)
        elif token.opens and token.name == "tr":
            table.start_row()
        elif token.opens and token.name in _CELLS_AND_HEADINGS:
            inside = tokens[index : index + token.size]
            words = unescape("".join(one.span.of(text) for one in inside if one.is_text))
            if table.is_numbering(words) if token.name[0] == "t" else is_dotted(words):
                yield Span(token.span.end, inside[-1].span.end)


def _page_warnings(tokens: Sequence[Token], name: str) -> list[str]:
    return [
        f"{name}: <{token.name}> is marked as not to be translated, so its text is kept"
        for token in tokens
        if token.name in ("html", "body") and token.tag.translates is False
    ]


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    match = _DECLARED.search(re.sub(rb"(?s)<!--.*?(-->|\Z)", b"", data[:_DECLARED_WITHIN]))
    declared = match[1].decode().lower() if match else ""
    name = "utf-8" if declared.startswith("utf-16") else text_encoding(declared)
    return _READ_AS.get(name or "", name)


def read_tokens(tokens: Sequence[Token], splicer: Splicer) -> None:
    """Add the paragraphs and attributes of a page, or of a block of HTML in another format."""
    pieces: list[Piece] = []
    start = index = 0
    # Where each enclosing element that turns translation on or off ends, and which it does.
    scopes = [(len(tokens) + 1, True)]

    def end_paragraph(end: int) -> None:
        if pieces:
            span = Span(tokens[start].span.start, tokens[end - 1].span.end)
            splicer.add_paragraph(span, pieces.copy(), _write_pieces)
            pieces.clear()

    while index < len(tokens):
        token = tokens[index]
        while index >= scopes[-1][0]:
            scopes.pop()
            end_paragraph(index)
        wanted = bool(token.tag.translates) or (scopes[-1][1] and not token.is_kept)
        if wanted != scopes[-1][1] and (wanted or token.name in BLOCKS):
            end_paragraph(index)
            scopes.append((index + token.size, wanted))
        if not scopes[-1][1] or token.name in BLOCKS or _starts_item(tokens, index, splicer.text):
            end_paragraph(index)
        if scopes[-1][1] and token.name not in BLOCKS:
            start = start if pieces else index
            piece, index = inline_piece(tokens, index, splicer)
            pieces.append(piece)
            continue
        if scopes[-1][1]:
            _add_attributes(token.tag, splicer)
        index += 1
    end_paragraph(index)


def _starts_item(tokens: Sequence[Token], index: int, text: str) -> bool:
    """Links, labels or "<i>Home</i><i>About</i>" in a row are a menu or a form, not a sentence."""
    token = tokens[index]
    if not token.opens:
        return False
    before = [other for other in tokens[max(index - 2, 0) : index] if not other.is_blank]
    follows_same = bool(before) and before[-1].name == token.name and not before[-1].opens
    glued = (
        follows_same
        and before[-1].span.end == token.span.start
        and text[before[-1].span.start - 1].islower()
        and text[token.span.end : token.span.end + 2].istitle()
    )
    return glued or token.name == "label" or (token.name == "a" and follows_same)


def inline_piece(tokens: Sequence[Token], index: int, splicer: Splicer) -> tuple[Piece, int]:
    """The piece of a sentence that starts at `tokens[index]`, and the index after it."""
    token = tokens[index]
    if token.is_text:
        return Piece(Kind.TEXT, unescape(token.span.of(splicer.text))), index + 1
    if token.is_kept:
        end = min(index + token.size, len(tokens))
        span = Span(token.span.start, tokens[end - 1].span.end)
        # An element with no end tag would take in whatever was moved behind it.
        is_closed = token.is_empty or (end - 1 > index and tokens[end - 1].closes(token))
        if token.name in UNSEEN or not is_closed:
            return Piece(Kind.POINT, data=span), end
        if token.name == "svg" and token.tag.translates is not False:
            for is_frame, inside in groupby(tokens[index:end], lambda t: t.name == "svg"):
                read_tokens([] if is_frame else list(inside), splicer)
        words = "".join(t.span.of(splicer.text) for t in tokens[index:end] if t.is_text)
        shown = "" if token.name in ("math", "svg") else " ".join(unescape(words).split())
        return Piece(Kind.ATOM, shown or OBJECT, span, label=tag_label(token.name)), end
    return tag_piece(token, splicer), index + 1


def tag_piece(token: Token, splicer: Splicer) -> Piece:
    """The piece for one tag or comment. Its visible attributes become units of their own."""
    _add_attributes(token.tag, splicer)
    if token.name == "br" or token.name in BLOCKS:
        return Piece(Kind.BREAK, "\n" if token.name == "br" else BOUNDARY, token.span)
    if token.name in PICTURES and _stands_between_words(token.span, splicer.text):
        return Piece(Kind.ATOM, OBJECT, token.span, label="picture")
    if not token.name or token.name in VOID:
        return Piece(Kind.POINT, data=token.span, label=tag_label(token.name) or "comment")
    kind = Kind.OPEN if token.opens else Kind.CLOSE
    name = token.name
    # One with attributes may be what a link or a script refers to.
    styling = name in STYLING and "=" not in token.span.of(splicer.text)
    return Piece(
        kind, "", token.span, name, SCRIPTS.get(name), label=tag_label(name), styling=styling
    )


def _stands_between_words(span: Span, text: str) -> bool:
    """As in "press <img> twice", where the picture is a word of the sentence."""
    before = text[max(span.start - 80, 0) : span.start].rstrip()
    return before[-1:].isalpha() and text[span.end : span.end + 80].lstrip()[:1] not in ("<", "")


def _add_attributes(tag: Tag, splicer: Splicer) -> None:
    for attribute in tag.visible_attributes():
        splicer.add_value(attribute.span, attribute.value, quote_value)


def _write_pieces(pieces: Sequence[Piece], copy: Copy) -> str:
    return "".join(escape_text(p.text) if p.kind is Kind.TEXT else copy(p.data) for p in pieces)
