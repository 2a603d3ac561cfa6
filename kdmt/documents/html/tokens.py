"""HTML as a flat list of tags and text, each with its offsets.

Tree builders such as lxml's repair and respell what they read, and `html.parser` gives offsets
for neither attributes nor, in every Python version, the text of <title> and <textarea>.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace

from kdmt.documents.document import MAX_NESTING
from kdmt.documents.html.tags import BLOCKS, CODE, VOID, Attribute, Tag, read_tag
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
    size: int = 1  # the number of tokens in the element that it opens

    @property
    def name(self) -> str:
        return self.tag.name

    @property
    def is_kept(self) -> bool:
        """Whether this opens an element whose content is not to be translated."""
        said = self.tag.translates
        return self.opens and (self.name in CODE if said is None else not said)

    def kept(self) -> "Token":
        """As if it had `translate="no"`."""
        attributes = self.tag.attributes | {"translate": Attribute("no", self.span)}
        return replace(self, tag=replace(self.tag, attributes=attributes))

    def closes(self, other: "Token") -> bool:
        return not self.opens and self.name == other.name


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
    return _with_sizes(tokens)


def _with_sizes(tokens: list[Token]) -> list[Token]:
    """Work out where elements end, allowing for end tags that are left out."""
    stack: list[int] = []
    open_names: Counter[str] = Counter()

    def close(depth: int, end: int, own_tag: bool) -> None:
        while len(stack) > depth:
            start = stack.pop()
            open_names[tokens[start].name] -= 1
            size = end - start + (own_tag and len(stack) == depth)
            tokens[start] = replace(tokens[start], size=size)

    for index, token in enumerate(tokens):
        if token.opens and token.name in BLOCKS:
            for depth in range(len(stack) - 1, max(len(stack) - MAX_NESTING, 0) - 1, -1):
                name = tokens[stack[depth]].name
                if token.name in _ENDED_BY.get(name, ()):
                    close(depth, index, own_tag=False)
                elif name in _CONTAINERS:
                    break
        if token.opens and not token.is_empty:
            stack.append(index)
            open_names[token.name] += 1
        elif not token.opens and open_names[token.name]:
            depth = len(stack) - 1
            while tokens[stack[depth]].name != token.name:
                depth -= 1
            close(depth, index, own_tag=True)
    close(0, len(tokens), own_tag=False)
    return tokens
