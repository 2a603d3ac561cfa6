"""A language's codes and words stay in kdmt/languages."""

import ast
import re
from pathlib import Path

import pytest

from kdmt.languages.generic import LANGUAGES
from kdmt.text.scripts import has_ideographs

PACKAGE = Path(__file__).parents[1] / "kdmt"
HOME = PACKAGE / "languages"
CODES = {*LANGUAGES, *(path.parent.name for path in HOME.glob("??/__init__.py"))}
CODES -= {"no", "is", "th"}  # as a rule an answer, and the names of elements
HOMONYMS = {
    "documents/xliff/inlines.py": {"pt", "it"},  # XLIFF's elements
    "documents/xliff/tagged.py": {"it"},
    "memory/tmx_file.py": {"it"},
    "model/defaults.py": {"nb"},  # where a model's name has another code
    "review/xliff.py": {"lb"},
    "text/scripts.py": {"\u3005"},  # where a range of characters begins
}


def language_literals(code):
    """The strings, docstrings aside, that are a language's tag or hold a word in its script."""
    tree = ast.parse(code)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    nodes = (n for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in docstrings)
    return {
        text
        for text in (node.value for node in nodes if isinstance(node.value, str))
        if re.sub(r"[-_][A-Z][A-Za-z]{1,3}$", "", text) in CODES
        or (has_ideographs(text) and not re.search(r"\w-\w", text))  # no range
    }


@pytest.mark.parametrize(
    ("code", "found"),
    [
        pytest.param('if language == "de": pass', {"de"}, id="comparison"),
        pytest.param('RULES = {"pt-BR": 1, "dose": 2}', {"pt-BR"}, id="region"),
        pytest.param('word != "的"', {"的"}, id="word"),
        pytest.param('"""As in `de`, or 的."""', set(), id="docstring"),
    ],
)
def test_literals_are_found(code, found):
    assert language_literals(code) == found


def test_no_language_is_named_outside_its_home():
    found = {
        name: literals
        for path in PACKAGE.rglob("*.py")
        if HOME not in path.parents
        and (name := path.relative_to(PACKAGE).as_posix())
        and (literals := language_literals(path.read_text("utf-8")) - HOMONYMS.get(name, set()))
    }
    assert found == {}
