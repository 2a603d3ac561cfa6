"""The inline markup of one Markdown block, as pieces."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from kdmt.documents.html.page import inline_piece, tag_piece
from kdmt.documents.html.tags import tag_label
from kdmt.documents.html.tokens import tokenize
from kdmt.documents.inline import BOUNDARY, OBJECT, Kind, Piece
from kdmt.documents.markdown.components import COMPONENT, EXPRESSION, add_properties
from kdmt.documents.spliced import Splicer
from kdmt.text.spans import Span

Rule = Callable[[StateInline, bool], bool]

# Syntax of common extensions and template engines. None of it is text.
_KEPT = re.compile(
    r"""(?P<word> <[a-zA-Z][\w+.-]+:[^\s<>]*+> | <[^\s<>@]++@[^\s<>]++>
          | \{\{(?:(?!\{\{).)*?\}\} | \[\[[^\[\]\n]++\]\] | (?<!\w):[a-z][a-z0-9_+-]++:(?!\w)
          | \+\+[\w-]++(?:\+[\w-]++)*+\+\+
          | \$\$[^$]++\$\$ | (?<![\w$])\$(?=[^\s$])[^$\n]++(?<!\s)\$(?!\w) )
      | \{%(?:(?!\{%).)*?%\} | \{[#.:][^{}\n]*+\} | \[\^[^\s\]\[]++\] | \[![A-Za-z]++\]
      | \A\[[ xX]\](?=\s) | \[TOC\] | \{/\*(?:(?!\{/\*).)*?\*/\}""",
    re.VERBOSE | re.DOTALL,
)
_TITLE = re.compile(r"""\s("(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')\s*\)?\s*\Z""")
_SPECIAL = re.compile(r"[\\`*\[\]<~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|!\Z|\{(?=[{%#.:/])")
_EMPHASIS = ("em", "strong", "s")


def _kept(state: StateInline, silent: bool) -> bool:
    match = _KEPT.match(state.src, state.pos, state.posMax)
    if match is None or (match[0][0] == "[" and state.src.startswith("(", match.end())):
        return False
    if not silent:
        state.push("kept_word" if match["word"] else "kept_point", "", 0)
    state.pos = match.end()
    return True


def _component(state: StateInline, silent: bool) -> bool:
    match = COMPONENT.match(state.src, state.pos, state.posMax)
    if match is None and state.env.get("mdx"):
        match = EXPRESSION.match(state.src, state.pos, state.posMax)
    if match and not silent:
        state.push("component" if match[0][0] == "<" else "kept_word", "", 0).meta["tag"] = match
    state.pos = match.end() if match else state.pos
    return bool(match)


def _located(rule: Rule) -> Rule:
    """`rule`, made to note on the last token that it adds where in the source it matched."""

    def run(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if len(state.tokens) > count:
            token = state.tokens[-1]
            token.meta["span"] = Span(start, state.pos)
            if token.type in ("link_close", "image"):
                bracket = start + (token.type == "image")
                end = state.md.helpers.parseLinkLabel(state, bracket)
                token.meta["label"] = Span(bracket + 1, end)
        return True

    return run


def _make_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough").disable("autolink")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.inline.ruler.after("text", "kept", _located(_kept))
    parser.inline.ruler.after("kept", "component", _located(_component))
    for name in ("newline", "escape", "link", "image", "html_inline"):
        parser.inline.ruler.at(name, _located(getattr(rules_inline, name)))
    parser.inline.ruler.at("backticks", _located(rules_inline.backtick))
    return parser


_PARSER = _make_parser()


def add_title(within: Span, title: str, splicer: Splicer) -> None:
    """Add the title that ends a link, an image or a link's definition."""
    if title and (match := _TITLE.search(splicer.text, within.start, within.end)):
        splicer.add_value(Span(*match.span(1)), title, _quote_title)


def _quote_title(title: str) -> str:
    return '"' + re.sub(r'["\\|]|&(?=#?\w+;)', r"\\\g<0>", title) + '"'


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


class InlineReader:
    """Pieces whose data is a span of the file or literal Markdown."""

    def __init__(self, source: str, offset: int, splicer: Splicer, env: dict[str, Any]) -> None:
        self.source, self.offset, self.splicer = source, offset, splicer
        self.tokens = _PARSER.inline.parse(source, _PARSER, env, [])
        self.titles: list[str] = []
        self.tags = {
            index: tokenize(splicer.text, self._span(token))[0]
            for index, token in enumerate(self.tokens)
            if token.type == "html_inline"
        }
        self.closers = self._pair_tags()

    def pieces(self) -> list[Piece]:
        pieces: list[Piece] = []
        index = 0
        while index < len(self.tokens):
            token = self.tokens[index]
            if token.type == "html_inline":
                piece, index = self._html(index)
                pieces.append(piece)
            else:
                pieces += self._pieces(token, index)
                index += 1
        return pieces

    def _span(self, token: Token, name: str = "span") -> Span:
        return token.meta[name].shifted(self.offset)

    def _pieces(self, token: Token, index: int) -> Iterator[Piece]:
        if token.type in ("text", "text_special"):
            yield Piece(Kind.TEXT, token.content)
        elif token.type == "hardbreak" or (token.type == "softbreak" and self._ends_line(index)):
            span = token.meta["span"]
            start = span.start
            while self.source[span.start] == "\n" and self.source[start - 1 : start] == " ":
                start -= 1
            shown = BOUNDARY if self._ends_line(index) else "\n"
            yield Piece(Kind.BREAK, shown, Span(start, span.end).shifted(self.offset), token.type)
        elif token.type == "softbreak":
            yield Piece(Kind.TEXT, " ")
        elif token.tag in _EMPHASIS:
            kind = Kind.OPEN if token.nesting > 0 else Kind.CLOSE
            key = ("emphasis", token.tag)
            yield Piece(kind, "", token.markup, key, label=tag_label(token.tag), styling=True)
        elif token.type == "link_open":
            self.titles.append(str(token.attrs.get("title", "")))
            yield Piece(Kind.OPEN, "", "[", "[", label="link")
        elif token.type == "link_close":
            yield Piece(Kind.CLOSE, "", self._destination(token, self.titles.pop()), "[")
        elif token.type == "image":
            yield self._image(token)
        elif token.type == "component":
            yield self._component(token)
        elif token.type == "kept_point":
            yield Piece(Kind.POINT, "", self._span(token))
        else:
            shown = token.content or token.meta["span"].of(self.source)
            yield Piece(Kind.ATOM, " ".join(shown.split()) or OBJECT, self._span(token))

    def _component(self, token: Token) -> Piece:
        tag, span = token.meta["tag"], self._span(token)
        add_properties(span, self.splicer)
        if tag[0].endswith("/>"):
            return Piece(Kind.ATOM, OBJECT, span)
        return Piece(Kind.CLOSE if tag["closes"] else Kind.OPEN, "", span, tag["name"])

    def _image(self, token: Token) -> Piece:
        alt = "".join(c.content or " " * (c.type == "softbreak") for c in token.children or ())
        span, label = self._span(token), self._span(token, "label")
        tail = self._destination(token, str(token.attrs.get("title", "")))
        # Where the text is also the name of a reference, the name has to be spelled out.
        named = "" if isinstance(tail, Span) else tail
        self.splicer.add_value(
            Span(label.start, span.end) if named else label,
            alt,
            lambda text: escape(text).replace("|", "\\|") + named,
        )
        return Piece(Kind.ATOM, OBJECT, span, label="picture")

    def _ends_line(self, index: int) -> bool:
        """Whether a line end matters: around a template's tag, and before a definition."""
        tokens = self.tokens

        def fills_line(at: int) -> bool:
            around = [tokens[i].type for i in (at - 1, at + 1) if 0 <= i < len(tokens)]
            kept = 0 <= at < len(tokens) and tokens[at].type.startswith("kept")
            return kept and all(kind == "softbreak" for kind in around)

        defines = self.source.startswith(": ", tokens[index].meta["span"].end)
        return defines or fills_line(index - 1) or fills_line(index + 1)

    def _destination(self, token: Token, title: str) -> Span | str:
        """What follows the text of a link or an image, from its closing bracket."""
        label = token.meta["label"]
        tail = Span(label.end, token.meta["span"].end)
        if tail.of(self.source) in ("]", "][]"):
            return f"][{' '.join(label.of(self.source).split())}]"
        add_title(tail.shifted(self.offset), title, self.splicer)
        return tail.shifted(self.offset)

    def _html(self, index: int) -> tuple[Piece, int]:
        tag, end = self.tags[index], self.closers.get(index)
        if end is None or not tag.is_kept:
            return tag_piece(tag, self.splicer), index + 1
        element = tokenize(self.splicer.text, Span(tag.span.start, self.tags[end].span.end))
        element[0] = replace(element[0], size=len(element))
        return inline_piece(element, 0, self.splicer)[0], end + 1

    def _pair_tags(self) -> dict[int, int]:
        closers = {}
        opened: dict[str, list[int]] = defaultdict(list)
        for index, tag in self.tags.items():
            if tag.opens and not tag.is_empty:
                opened[tag.name].append(index)
            elif not tag.opens and opened[tag.name]:
                closers[opened[tag.name].pop()] = index
        return closers
