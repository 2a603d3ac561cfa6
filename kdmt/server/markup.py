"""A request's text as a small document: plain, HTML, XML, or with OPUS-CAT's words for tags."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from html import unescape
from itertools import groupby

from kdmt.documents import Document
from kdmt.documents.breaks import unbroken
from kdmt.documents.document import Content, Unit
from kdmt.documents.html.page import read_tokens
from kdmt.documents.html.tags import escape_text
from kdmt.documents.html.tokens import tokenize
from kdmt.documents.inline import BOUNDARY, OBJECT, Kind, Piece, text_of
from kdmt.documents.inline.pieces import pair_up
from kdmt.documents.spliced import Copy, Splicer
from kdmt.languages import get_language
from kdmt.runtime.streaming.inputs import InputFile, from_document
from kdmt.text.spans import Span
from kdmt.translator import Text

_NAME = "the text"
_BREAK = r"(?P<break>[ \t\r]*+\n\s*+)"
# Not a parser: clients send fragments with no root, and match the tags that come back exactly.
_XML = re.compile(
    r"""(?P<other><!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<[!?][^<>]*+>)
      | <(?P<closes>/)?(?P<name>[^\W\d][\w.:-]*+)(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+>
      | (?<![ \t\r])"""
    + _BREAK,
    re.DOTALL | re.VERBOSE,
)
_TAG_WORDS = {"PLACEHOLDER": Kind.POINT, "TAGPAIRSTART": Kind.OPEN, "TAGPAIREND": Kind.CLOSE}
TAG_WORD = re.compile(rf" ?\b(?P<name>{'|'.join(_TAG_WORDS)})\b ?")
_TAG_WORD = re.compile(rf"{TAG_WORD.pattern}|(?<![ \t\r]){_BREAK}")
MOVED_TAG = re.compile(r"\0(\d+)\0")
_BEFORE_WORD = re.compile(r"""[\s(\["'“‘„«]?""")


@dataclass(frozen=True, slots=True)
class XmlRules:
    ignored: Collection[str] = ()  # elements whose content stays as it is
    splitting: Collection[str] = ()  # elements that end a sentence
    non_splitting: Collection[str] = ()
    outline: bool = True  # an element with no text beside it ends a sentence too
    newlines: bool = True  # a line break ends a sentence


def plain(text: str | Text) -> InputFile:
    only = text if isinstance(text, Text) else Text(text)
    return InputFile(_NAME, [[only]], [""], lambda done: done[0].text.encode())


def html(text: str, source: str, ignored: Collection[str] = ()) -> InputFile:
    names = {name.lower() for name in ignored}
    splicer, tokens = Splicer(text), tokenize(text, Span(0, len(text)))
    read_tokens([t.kept() if t.opens and t.name in names else t for t in tokens], splicer)
    return _spliced(splicer, source)


def xml(text: str, source: str, rules: XmlRules) -> InputFile:
    def write(pieces: Sequence[Piece], copy: Copy) -> str:
        return "".join(escape_text(p.text) if p.kind is Kind.TEXT else copy(p.data) for p in pieces)

    splicer = Splicer(text)
    pieces = _folded(list(_xml_pieces(text, rules)), rules)
    start = 0
    for end in [*sorted(_splits(pieces, rules)), len(pieces)]:
        if paragraph := pieces[start:end]:
            span = Span(paragraph[0].data.start, paragraph[-1].data.end)
            splicer.add_paragraph(span, _with_placeholders(paragraph), write)
        start = end + 1
    return _spliced(splicer, source)


def tag_words(text: str, source: str) -> InputFile:
    """Trados pads each word with spaces, and takes it back only if it stands as a word.

    If tags change places, each is written as a `MOVED_TAG` instead, with its offset in `text`.
    """
    if not any(word in text for word in _TAG_WORDS):
        return _file(Content([Unit(text, "")], lambda done: done[0].text.encode()), source)

    def write(pieces: Sequence[Piece], copy: Copy) -> str:
        if _have_moved(pieces, text):
            return "".join(_as_moved(piece, text) for piece in pieces)
        parts, after_tag = [""], False
        for piece in pieces:
            is_tag = piece.kind is not Kind.TEXT
            if part := re.sub(" +", " ", copy(piece.data)) if is_tag else piece.text:
                touches = (is_tag or after_tag) and re.fullmatch(r"\w\w", parts[-1][-1:] + part[0])
                parts.append(" " + part if touches else part)
                after_tag = is_tag
        return "".join(parts)

    splicer = Splicer(text)
    pieces = _with_placeholders(list(_tag_word_pieces(text)))
    splicer.add_paragraph(Span(0, len(text)), pieces, write)
    return _spliced(splicer, source)


def _have_moved(pieces: Sequence[Piece], text: str) -> bool:
    """Trados has one queue of placeholders, and one of opening tags."""
    tags = [piece.data for piece in pieces if piece.key]
    queues = (
        [span for span in tags if text.startswith(word, span.start)]
        for word, kind in _TAG_WORDS.items()
        if kind is not Kind.CLOSE
    )
    return any(queue != sorted(queue) for queue in queues)


def _as_moved(piece: Piece, text: str) -> str:
    if piece.key:
        return f"\0{piece.data.start}\0"
    return piece.text.replace("\0", "") if piece.kind is Kind.TEXT else piece.data.of(text)


def _spliced(splicer: Splicer, source: str) -> InputFile:
    content = Content(splicer.units(), lambda results: splicer.write(results).encode())
    return _file(content, source)


def _file(content: Content, source: str) -> InputFile:
    return from_document(_NAME, Document(lambda: unbroken(content, get_language(source))))


def _scan(pattern: re.Pattern[str], text: str) -> Iterator[tuple[Span, re.Match[str] | None]]:
    """The matches, and the stretches between them."""
    done = 0
    for match in pattern.finditer(text):
        if done < match.start():
            yield Span(done, match.start()), None
        yield Span(*match.span()), match
        done = match.end()
    if done < len(text):
        yield Span(done, len(text)), None


def _tag_word_pieces(text: str) -> Iterator[Piece]:
    for span, match in _scan(_TAG_WORD, text):
        if match and match["name"]:
            yield Piece(_TAG_WORDS[match["name"]], "", Span(*match.span("name")), "tag")
        else:
            yield Piece(Kind.BREAK, "\n", span) if match else Piece(Kind.TEXT, span.of(text), span)


def _xml_pieces(text: str, rules: XmlRules) -> Iterator[Piece]:
    for span, match in _scan(_XML, text):
        if match and match["name"] == "br" and match[0].endswith("/>"):
            yield Piece(Kind.BREAK, "\n", span, "br")
        elif match and match["name"]:
            kind = Kind.CLOSE if match["closes"] else Kind.OPEN
            yield Piece(Kind.POINT if match[0].endswith("/>") else kind, "", span, match["name"])
        elif match and match["other"]:
            yield Piece(Kind.POINT, "", span)
        elif match and rules.newlines:
            yield Piece(Kind.BREAK, BOUNDARY, span)
        else:
            yield Piece(Kind.TEXT, unescape(span.of(text)), span)


def _folded(pieces: list[Piece], rules: XmlRules) -> list[Piece]:
    """Each ignored or empty element as one piece."""
    pairs, folded, index = pair_up(pieces), [], 0
    while index < len(pieces):
        piece, end = pieces[index], pairs.get(index)
        if end is not None and (piece.key in rules.ignored or end == index + 1):
            words = " ".join(text_of(pieces[index:end]).split())
            span = Span(piece.data.start, pieces[end].data.end)
            piece, index = Piece(Kind.ATOM if words else Kind.POINT, words, span, piece.key), end
        folded.append(piece)
        index += 1
    return folded


def _with_placeholders(pieces: list[Piece]) -> list[Piece]:
    """Empty tags that stand free, as in "Delete <x/> files", are a word of the sentence."""
    joined: list[Piece] = []
    for is_tag, run in groupby(pieces, _is_empty_tag):
        first, *rest = run
        if is_tag and rest:
            first, rest = replace(first, data=Span(first.data.start, rest[-1].data.end)), []
        joined += [first, *rest]
    shown = [index for index, piece in enumerate(joined) if piece.text or _is_empty_tag(piece)]
    edges = ["", *(joined[index].text for index in shown), ""]
    for index, before, after in zip(shown, edges, edges[2:], strict=False):
        is_free = _BEFORE_WORD.fullmatch(before[-1:]) and not after[:1].isalnum()
        if is_free and _is_empty_tag(joined[index]):
            joined[index] = replace(joined[index], kind=Kind.ATOM, text=OBJECT)
    return joined


def _is_empty_tag(piece: Piece) -> bool:
    return piece.kind is Kind.POINT and piece.key is not None  # a comment has no key


def _splits(pieces: list[Piece], rules: XmlRules) -> set[int]:
    """The positions of the tags that end a sentence."""
    splits = {index for index, piece in enumerate(pieces) if piece.key in rules.splitting}
    pairs = pair_up(pieces)
    inside = [(0, len(pieces))] if rules.outline else []
    while inside:
        index, end = inside.pop()
        children, has_text = [], False
        while index < end:
            has_text |= pieces[index].kind is Kind.TEXT and bool(pieces[index].text.strip())
            if index in pairs and pieces[index].key not in rules.non_splitting:
                children.append((index, pairs[index]))
            index = pairs.get(index, index) + 1
        for opening, closing in () if has_text else children:
            splits |= {opening, closing}
            inside.append((opening + 1, closing))
    return splits
