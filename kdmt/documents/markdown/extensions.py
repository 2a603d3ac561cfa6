"""Block syntax of MDX, MkDocs and other site generators, as rules for the parser.

Each rule leaves an `extension` token, whose lines are kept but for the title that it names.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from kdmt.documents.markdown.components import COMPONENT

# The start of an admonition, a collapsible block or a tab, whose body is indented.
_INDENTING = re.compile(
    r"""(?:!!!|\?\?\?\+?)(?:\ ?[\w-]++)++(?:\ +"(?P<title>.*)"|\ .*)?
      | ===[!+]{0,2}\ +"(?P<tab>.*)" """,
    re.VERBOSE,
)
_SINGLE = re.compile(
    r""":{3,}\ *(?:[\w-]++|\{[\w-]++\})
          (?:\[(?P<bracketed>.*)\](?:\{.*\})?|\ +(?P<title>[^{\s].*?)\ *(?:\{.*\}|:*))
      | :{3,}.*? \btitle="(?P<quoted>[^"]*)".* | :{3,}.*
      | /{3,}(?:\ *[\w-]+(?:\ *\|\ *(?P<piped>.+))?)?
      | \[![A-Za-z]++\][+-]?(?:\ +(?P<alert>.+))?
      | \*\[[^\]]++\]:\ *(?P<abbreviation>.+)
      | ;*-+8<-+\ .*""",
    re.VERBOSE,
)
_SNIPPETS = re.compile(r"-+8<-+")
_MODULE = re.compile(
    r"""import\s+(?:['"{*]|[\w$]+\s*(?:,\s*[{*]|\sfrom\s*['"])|type\s+\{)
      | export\s+(?:[{*]|(?:const|let|var)\s+(?:[\w$]+\s*[=:]|[{\[])
          |default\s+(?:[({A-Z]|function\b)
          |(?:async\s+)?function[\s*]+[\w$]+\s*\(|class\s+[A-Z])
      | \{/\*""",
    re.VERBOSE,
)
_BRACKET = re.compile(r"""(?P<opens>[(\[{])|(?P<closes>[)\]}])|"[^"]*"|(?<!\w)'[^']*'""")
_MOST_BLANKS = 50  # lines, after which its brackets are taken never to close
_INTERRUPTS = {"alt": ["paragraph", "reference", "blockquote", "list"]}


def extensions(parser: MarkdownIt) -> None:
    for rule in (_indenting, _single, _snippets, _component):
        parser.block.ruler.before("table", rule.__name__, rule, _INTERRUPTS)  # type: ignore[arg-type]
    parser.block.ruler.before("table", "module", _module)


def _line(state: StateBlock, number: int) -> str:
    """Without its indentation; empty for a line of code."""
    start = state.bMarks[number] + state.tShift[number]
    return "" if state.is_code_block(number) else state.src[start : state.eMarks[number]].rstrip()


def _keep(state: StateBlock, start: int, end: int, match: re.Match[str] | None = None) -> None:
    token = state.push("extension", "", 0)
    token.map, state.line = [start, end], end
    if match and match.lastgroup:
        # Counted from the line's end, as the parser has cut any quote marks off its start.
        token.meta["title"] = [at - match.end() for at in match.span(match.lastgroup)]


def _nest(state: StateBlock, start: int, end: int, indent: int) -> None:
    """Parse lines as blocks of their own, in which `indent` columns make no code."""
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, end
    state.push("extension_open", "", 1).map = [start, end]
    state.md.block.tokenize(state, start, end)
    state.push("extension_close", "", -1)
    state.blkIndent, state.lineMax = outer
    state.line = end


def _indenting(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    match = _INDENTING.fullmatch(_line(state, start))
    if match and not silent:
        _keep(state, start, start + 1, match)
        indent = state.sCount[start] + 4
        outside = (n for n in range(start + 1, end) if state.sCount[n] < indent)
        _nest(state, start + 1, next((n for n in outside if not state.isEmpty(n)), end), indent)
    return bool(match)


def _single(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    match = _SINGLE.fullmatch(_line(state, start))
    if match and not silent:
        _keep(state, start, start + 1, match)
    return bool(match)


def _snippets(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Names of files to include, between two pairs of scissors."""
    if not _SNIPPETS.fullmatch(_line(state, start)):
        return False
    if not silent:
        ends = (n for n in range(start + 1, end) if _SNIPPETS.fullmatch(_line(state, n)))
        _keep(state, start, next(ends, start) + 1)
    return True


def _module(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """JavaScript or its comment, up to a blank line that is outside all brackets."""
    if not _MODULE.match(_line(state, start)):
        return False
    depth, blanks = 0, []
    for number in range(start, end + 1):
        if number == end or state.isEmpty(number):
            blanks.append(number)
            if depth <= 0 or len(blanks) > _MOST_BLANKS:
                break
        for found in _BRACKET.finditer(state.src, state.bMarks[number], state.eMarks[number]):
            depth += bool(found["opens"]) - bool(found["closes"])
    stop = blanks[0 if depth > 0 else -1]
    _keep(state, start, stop)
    return True


def _component(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A component's tag on lines of its own. What it holds is Markdown, however it is indented."""
    begins = state.bMarks[start] + state.tShift[start]
    tag = COMPONENT.match(state.src, begins, state.eMarks[end - 1])
    if not tag or state.is_code_block(start):
        return False
    last = start + tag[0].count("\n")
    if state.src[tag.end() : state.eMarks[last]].strip():
        return False
    if not silent:
        _keep(state, start, last + 1)
        state.tokens[-1].type = "component"
        closing = state.env["closings"].get(start, 0) if not tag[0].endswith("/>") else 0
        inside = (
            [n for n in range(last + 1, closing) if not state.isEmpty(n)] if closing <= end else []
        )
        if inside:
            _nest(state, last + 1, closing, min(state.sCount[n] for n in inside))
    return True
