"""HTML as a flat list of tags and text, each with its offsets.

Tree builders such as lxml's repair and respell what they read, and `html.parser` gives offsets
for neither attributes nor, in every Python version, the text of <title> and <textarea>.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kdmt.documents.html.tags import BLOCKS, CODE, VOID, Tag, read_tag
from kdmt.text.spans import Span

# As in a browser, a construct that is never closed runs to the end; so no scan is made twice.
_MARKUP = re.compile(
    r"""<!--(?:-?>|.*?(?:-->|\Z))
      | <!\[CDATA\[.*?(?:\]\]>|\Z)
      | <\?php.*?(?:\?>|\Z)
      | <[!?][^>]*+>?
      | (?P<tag></?[a-z](?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+>)
      | </?[a-z].*""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_RAW_TEXT = {
    name: re.compile(rf"</{name}[\s/>]", re.IGNORECASE)
    for name in ("script", "style", "textarea", "title")
}
_NO_TAG = Tag("", {})
# The start tags that end an element whose end tag may be left out.
_ENDED_BY = {
    "p": BLOCKS - {"audio", "button", "canvas", "iframe", "object", "option", "select", "video"},
    "li": {"li"},
    "dt": {"dt", "dd"},
    "dd": {"dt", "dd"},
    "td": {"td", "th", "tr"},
    "th": {"td", "th", "tr"},
    "tr": {"tr"},
    "option": {"option", "optgroup"},
}
_CONTAINERS = frozenset({"dl", "menu", "ol", "select", "table", "ul"})


@dataclass(frozen=True, slots=True)
class Token:
    """A tag, a stretch of text, or with neither a name nor text a comment or the like."""

    span: Span
    tag: Tag = _NO_TAG
    opens: bool = False
    is_empty: bool = False  # an element that has no end tag
    is_text: bool = False
    is_blank: bool = False

    @property
    def name(self) -> str:
        return self.tag.name

    @property
    def is_kept(self) -> bool:
        """Whether this opens an element whose content is not to be translated."""
        said = self.tag.translates
        return self.opens and (self.name in CODE if said is None else not said)


def tokenize(text: str, within: Span) -> list[Token]:
    tokens: list[Token] = []
    done = within.start

    def add_text(end: int) -> None:
        if done < end:
            tokens.append(Token(Span(done, end), is_text=True, is_blank=text[done:end].isspace()))

    while match := _MARKUP.search(text, done, within.end):
        add_text(match.start())
        span, done = Span(*match.span()), match.end()
        if not match["tag"]:
            tokens.append(Token(span))
            continue
        tag, opens = read_tag(text, span), not match[0].startswith("</")
        is_empty = tag.name in VOID or match[0].endswith("/>")
        tokens.append(Token(span, tag, opens, is_empty))
        if opens and not is_empty and tag.name in _RAW_TEXT:
            closing = _RAW_TEXT[tag.name].search(text, done, within.end)
            end = closing.start() if closing else within.end
            add_text(end)
            done = end
    add_text(within.end)
    return tokens


def element_end(tokens: Sequence[Token], start: int) -> int:
    """The index after the last token of the element that opens at `start`."""
    name = tokens[start].name
    if tokens[start].is_empty:
        return start + 1
    is_inline = name not in BLOCKS and name not in ("svg", "math")
    inside: dict[str, int] = {}
    for index in range(start + 1, len(tokens)):
        token = tokens[index]
        if not token.name or (token.is_empty and token.name not in BLOCKS):
            continue
        if token.opens:
            nested = any(inside.get(container) for container in _CONTAINERS)
            if not nested and token.name in _ENDED_BY.get(name, ()):
                return index
            inside[token.name] = inside.get(token.name, 0) + (not token.is_empty)
        elif inside.get(token.name):
            inside[token.name] -= 1
        elif token.name == name:
            return index + 1
        elif token.name in BLOCKS and (is_inline or token.name != "p"):
            return index  # its parent has ended
    return len(tokens)
