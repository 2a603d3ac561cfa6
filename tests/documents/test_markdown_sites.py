"""The syntax of MDX, MkDocs and other site generators."""

import pytest

from tests.conftest import calls
from tests.documents.translators import identity, reverse, texts, translated, write


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        pytest.param(
            '???+ tip inline "a b"\n\n    c d\ne f',
            '???+ tip inline "B A"\n\n    D C\nF E',
            id="collapsible",
        ),
        pytest.param(
            '=== "a b"\n    c d\n\n    === "e f"\n\n        g h\n\n            i j',
            '=== "B A"\n    D C\n\n    === "F E"\n\n        H G\n\n            i j',
            id="tabs",
        ),
        pytest.param(
            'a b\n--8<-- "c d"\n--8<--\ne f\n--8<--\ng h',
            'B A\n--8<-- "c d"\n--8<--\ne f\n--8<--\nH G',
            id="snippets",
        ),
        pytest.param(":::danger a b\nc d\n:::", ":::danger B A\nD C\n:::", id="container-title"),
        pytest.param(
            "> :::tip[a b]{.c} \r\n> :::", "> :::tip[B A]{.c} \r\n> :::", id="bracketed-title"
        ),
        pytest.param(
            '::: {.c title="a b"}\n::: a.b', '::: {.c title="B A"}\n::: a.b', id="title-attribute"
        ),
        pytest.param("/// note | a b\nc d\n///", "/// note | B A\nD C\n///", id="slashes"),
        pytest.param("> [!NOTE] a b\n> c d", "> [!NOTE] B A\n> D C", id="alert-title"),
        pytest.param(
            "*[ECG]: a b\nc ++ctrl+d++", "*[ECG]: B A\n++ctrl+d++ C", id="abbreviation-and-keys"
        ),
        pytest.param(
            "a [b c][my page] [d e][] f[i][j]",
            "F[I][J] [E D][d e] [C B][my page] A",
            id="label-defined-elsewhere",
        ),
        pytest.param(
            '<Steps>\n  <Step title="a b" id="c d">\n    e **f**\n\n    - g h\n  </Step>\n'
            "</Steps>\ni j",
            '<Steps>\n  <Step title="B A" id="c d">\n    **F** E\n\n    - H G\n  </Step>\n'
            "</Steps>\nJ I",
            id="components",
        ),
        pytest.param(
            '<Card\n  on={() => go({title: "a b"})}\n  label="c d"\n/>',
            '<Card\n  on={() => go({title: "a b"})}\n  label="D C"\n/>',
            id="properties",
        ),
        pytest.param(
            "a <Link to={b c}>d e</Link> <Icon /> {/* f g */}",
            "<Icon /> <Link to={b c}>E D</Link> A {/* f g */}",
            id="inline-components",
        ),
        pytest.param(
            "import {\nA} from 'a'\n\nexport let b = {\n\nc: 'd e'}\n\nexport the data",
            "import {\nA} from 'a'\n\nexport let b = {\n\nc: 'd e'}\n\nDATA THE EXPORT",
            id="modules",
        ),
    ],
)
def test_translation(tmp_path, source, expected):
    path = write(tmp_path, "a.md", source)
    assert translated(path, reverse).decode() == expected
    assert translated(path, identity).decode() == source


def test_mdx_keeps_expressions_and_escapes_their_signs(tmp_path):
    path = write(tmp_path, "a.mdx", "a {b + c} &lt;5 \\{")
    assert translated(path, reverse).decode() == "\\{ \\<5 {b + c} A"


@pytest.mark.parametrize(
    "unclosed", ["<Ab {", "<Ab>\n", "export const a = {\n\n", "[a", "{", ":::a b "]
)
def test_work_is_linear_in_what_never_closes(tmp_path, unclosed):
    few, many = (calls(texts, write(tmp_path, "a.mdx", unclosed * n)) for n in (1000, 4000))
    assert many < 6 * few
