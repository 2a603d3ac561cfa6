"""The tags of MDX's and Vue's components, which begin with a capital."""

import re
from collections import defaultdict
from html import unescape

from kdmt.documents.html.tags import quote_value
from kdmt.documents.spliced import Splicer
from kdmt.text.spans import Span

# To a fixed depth, so that braces that never close are soon given up.
_BRACES = r"\{(?:[^{}]++|" * 8 + "(?!)" + r")*+\}" * 8
# <B> and <DIV> are HTML, and <Code> and <Kbd> are kept as its elements are.
_NAME = r"(?!(?:Code|Kbd)\b)[A-Z][A-Z\d_.]*+[a-z][\w.]*+"
_KEY, _STRING = r"[\w:@#.-]++", r"""(?:"[^"]*+"|'[^']*+')"""
COMPONENT = re.compile(
    rf"<(?P<closes>/)?(?P<name>{_NAME})"
    rf"(?:\s++(?:{_KEY}(?:=(?:{_STRING}|{_BRACES}))?|{_BRACES}))*+\s*+/?>"
)
EXPRESSION = re.compile(_BRACES)
_PROPERTY = re.compile(rf"({_KEY})=({_STRING})|{_BRACES}|{_KEY}")
_SHOWN = re.compile(
    "alt|aria-label|caption|description|header|heading|label|placeholder|subtitle|summary|text|tip"
    "|title|tooltip"
)


def add_properties(within: Span, splicer: Splicer) -> None:
    """Add the strings of a tag that a page shows."""
    for found in _PROPERTY.finditer(splicer.text, within.start, within.end):
        if found[1] and _SHOWN.fullmatch(found[1]):
            splicer.add_value(Span(*found.span(2)), unescape(found[2][1:-1]), quote_value)


def closing_lines(splicer: Splicer) -> dict[int, int]:
    """The line before which each component's content ends, by the line of its opening tag."""
    closings = {}
    opened: dict[str, list[int]] = defaultdict(list)
    for tag in COMPONENT.finditer(splicer.text):
        line, starts = splicer.lines.index(tag.start()), opened[tag["name"]]
        if not tag["closes"] and not tag[0].endswith("/>"):
            starts.append(line)
        elif tag["closes"] and starts:
            closings[starts.pop()] = line + bool(
                splicer.text[splicer.lines.starts[line] : tag.start()].strip("> \t")
            )
    return closings
