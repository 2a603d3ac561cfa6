"""YAML or TOML front matter, of which only the title and the description are translated."""

import json
import re
import tomllib
from collections.abc import Iterator

import yaml

from kdmt.documents.edits import paired_surrogates, trimmed
from kdmt.documents.spliced import Splicer
from kdmt.text.spans import Span

_KEYS = ("title", "description")
_BLOCK = re.compile(
    r"(---|\+\+\+)[ \t]*(?:\r\n?|\n)(.*?)(?<=[\r\n])(?:\1|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL
)
_SETTING = re.compile(r"""(?:\s*#[^\r\n]*+)*+\s*["']?\w[\w "'.-]*(:\s|=)""")
_TOML_STRING = re.compile(
    rf"""(?<=[\r\n])({"|".join(_KEYS)})[ \t]*=[ \t]*"""
    r"""("{3}.*?"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\])*"|'[^']*')""",
    re.DOTALL,
)


def read_front_matter(splicer: Splicer, name: str) -> tuple[int, list[str]]:
    """Add its values, and return where the body starts and any warning."""
    block = _BLOCK.match(splicer.text)
    if block is None or not _SETTING.match(block[2]):
        return 0, []
    within = Span(*block.span(2))
    read = _yaml_values if block[1] == "---" else _toml_values
    try:
        values = list(read(splicer.text, within))
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError, ValueError):
        return block.end(), [f"{name}: the front matter cannot be parsed, so it is not translated"]
    for span, value in values:
        # A JSON string is a valid string in both languages, whatever it holds.
        splicer.add_value(span, value, lambda text: json.dumps(text.strip(), ensure_ascii=False))
    return block.end(), []


def _yaml_values(text: str, within: Span) -> Iterator[tuple[Span, str]]:
    root = yaml.compose(within.of(text), yaml.SafeLoader)
    for key, node in root.value if isinstance(root, yaml.MappingNode) else ():
        is_string = isinstance(node, yaml.ScalarNode) and node.tag.endswith(":str")
        if is_string and str(key.value).lower() in _KEYS:
            span = Span(node.start_mark.index, node.end_mark.index).shifted(within.start)
            # An alias points back at its anchor, and an anchor must not be lost.
            if node.start_mark.index > key.start_mark.index and text[span.start] != "&":
                yield trimmed(span, text), paired_surrogates(node.value)


def _toml_values(text: str, within: Span) -> Iterator[tuple[Span, str]]:
    settings = tomllib.loads(within.of(text))
    for match in _TOML_STRING.finditer(text, within.start, within.end):
        if tomllib.loads(match[0])[match[1]] == settings.get(match[1]):
            yield Span(*match.span(2)), settings[match[1]]
