import random

import pytest
from markdown_it import MarkdownIt

from kdmt.documents import open_document
from kdmt.errors import KdmtError
from tests.documents.translators import identity, reverse, saying, shout, texts, translated, write


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        pytest.param("# a b #\n\nc d\n===\n", "# B A #\n\nD C\n===\n", id="headings"),
        pytest.param("## a b {#top}", "## B A {#top}", id="heading-id"),
        pytest.param("a **b c** _d_ ~~e~~", "~~E~~ _D_ **C B** A", id="emphasis"),
        pytest.param("> - a\r\n>   b\r\n> - c\r\n", "> - B A\r\n> - C\r\n", id="wrapped-quote"),
        pytest.param("> a b  \n> c d\\\n> e", "> B A  \n> D C\\\n> E", id="hard-breaks"),
        pytest.param("a `` b`c `` d", "D `` b`c `` A", id="code-span"),
        pytest.param("```\na b\n```\n\n    c d\n", "```\na b\n```\n\n    c d\n", id="code-blocks"),
        pytest.param("a [b c](<x y> 'd e')", '[C B](<x y> "E D") A', id="link"),
        pytest.param("a [b]\n\n[b]: x", "[B][b] A\n\n[b]: x", id="shortcut-reference"),
        pytest.param("![b]\n\n[b]: x", "![B][b]\n\n[b]: x", id="shortcut-image"),
        pytest.param("a [![b c](i)](u)", "[![C B](i)](u) A", id="linked-image"),
        pytest.param("a <http://x.org/b_c>", "<http://x.org/b_c> A", id="autolink"),
        pytest.param(
            "| a | a b |\n|:-|-:|\n| | c \\| `d` |", "| A | B A |\n|:-|-:|\n| | `d` \\| C |",
            id="table",
        ),
        pytest.param("- [x] a b", "- [x] B A", id="task"),
        pytest.param("a[^n] b\n\n[^n]: c d", "B A[^n]\n\n[^n]: D C", id="footnote"),
        pytest.param("> [!NOTE]\n> a b", "> [!NOTE]\n> B A", id="alert"),
        pytest.param(":::tip\na b\n:::", ":::tip\nB A\n:::", id="container"),
        pytest.param('!!! tip "a b"\n    c d', '!!! tip "B A"\n    D C', id="admonition"),
        pytest.param("a $x_i$ {{ v }}", "{{ v }} $x_i$ A", id="maths-and-templates"),
        pytest.param("$5 or $6", "$6 OR $5", id="prices"),
        pytest.param("a <kbd>b *c*</kbd> <u>d</u>", "<u>D</u> <kbd>b *c*</kbd> A", id="html"),
        pytest.param("> <p>\n> a b\n> </p>", "> <p>\n> B A\n> </p>", id="quoted-html"),
        pytest.param(
            '<div translate="no">\n\na\n\n</div>\n\nb', '<div translate="no">\n\na\n\n</div>\n\nB',
            id="kept-block",
        ),
        pytest.param(
            "---\ntitle: a b\nslug: a b\ndescription: >\n  c\n  d\nx:\n  title: e\n---\nf",
            '---\ntitle: "B A"\nslug: a b\ndescription: "D C"\nx:\n  title: e\n---\nF',
            id="yaml",
        ),
        pytest.param(
            "+++\ntitle = 'a b'\nx = 'a'\n+++\n", "+++\ntitle = \"B A\"\nx = 'a'\n+++\n", id="toml"
        ),
        pytest.param("---\na b\n\n---\n", "---\nB A\n\n---\n", id="rules-are-not-front-matter"),
    ],
)  # fmt: skip
def test_translation(tmp_path, source, expected):
    path = write(tmp_path, "a.md", source)
    assert translated(path, reverse).decode() == expected
    assert translated(path, identity).decode() == source


def test_plain_signs_are_not_escaped_without_need(tmp_path):
    text = "#\xa0a_b < 5 * [2] & {name}"
    assert translated(write(tmp_path, "a.md", "x"), saying(text)).decode() == text


def test_emphasis_that_asterisks_cannot_write_becomes_html(tmp_path):
    translator = saying("警告：热", ("Warning:", "警告："), ("hot", "热"))
    output = translated(write(tmp_path, "a.md", "**Warning:** hot"), translator)
    assert output.decode() == "<strong>警告：</strong>热"


@pytest.mark.parametrize("frame", ["{}", "# {}", "- {}", "| {} |\n|-|", "> [{}](u)", "**{}**"])
def test_any_translation_stays_text(tmp_path, frame):
    chance = random.Random(6)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    path = write(tmp_path, "a.md", frame.format("x"))
    signs = [*"*_`[]()<>#|\\!&-+=~$ a", "1.", "1)", "&amp;", "<b>", "---", "```", "~~", "]: "]
    for _ in range(400):
        text = "".join(chance.choices(signs, k=chance.randint(1, 5))).strip() or "a"
        escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        expected = parser.render(frame.format("xxx")).replace("xxx", escaped)
        assert parser.render(translated(path, saying(text)).decode()) == expected, text


def test_broken_front_matter_is_kept_with_a_warning(tmp_path):
    path = write(tmp_path, "a.md", "---\ntitle: a: [\n---\nb")
    assert texts(path) == ["b"]
    assert "front matter" in open_document(path, "en", "de").warnings[0]


def test_deep_nesting_is_refused_and_not_skipped(tmp_path):
    assert texts(write(tmp_path, "a.md", ">" * 90 + " a")) == ["a"]
    with pytest.raises(KdmtError, match="line 1: nested deeper"):
        texts(write(tmp_path, "a.md", ">" * 500 + " a"))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        pytest.param(
            "# Set-up & care\n# Other\n[x](#set-up--care)",
            '# <a id="set-up--care"></a>SET-UP & CARE\n# OTHER\n[X](#set-up--care)',
            id="only-where-linked",
        ),
        pytest.param(
            "# Dose\n# Dose\n\n[x]: #dose-1",
            '# DOSE\n# <a id="dose-1"></a>DOSE\n\n[x]: #dose-1',
            id="second-of-its-name",
        ),
        pytest.param("# Dose {#dose}\n[x](#dose)", "# DOSE {#dose}\n[X](#dose)", id="has-an-id"),
    ],
)
def test_a_linked_heading_keeps_its_anchor(tmp_path, source, expected):
    path = write(tmp_path, "a.md", source)
    assert translated(path, shout).decode() == expected
    assert translated(path, identity).decode() == source


def test_three_colons_inside_a_line_are_text(tmp_path):
    assert texts(write(tmp_path, "a.md", "Call base:::name first.")) == ["Call base:::name first."]


@pytest.mark.parametrize("sign", ["<!--", "<?", "<div", "$$", ":::"])
def test_a_sign_that_comes_first_starts_no_block(tmp_path, sign):
    output = translated(write(tmp_path, "a.md", f"type {sign}"), reverse)
    assert texts(write(tmp_path, "b.md", output)) == [f"{sign.upper()} TYPE"]


def test_an_emoji_in_front_matter_may_be_escaped_in_halves(tmp_path):
    path = write(tmp_path, "a.md", '---\ntitle: "hi \\ud83d\\ude00"\n---\n')
    assert translated(path, reverse).decode() == '---\ntitle: "😀 HI"\n---\n'


def test_an_underlined_heading_does_not_become_a_list(tmp_path):
    path = write(tmp_path, "a.md", "January 1\n---\n")
    assert translated(path, saying("1. Januar")) == b"1\\. Januar\n---\n"


def test_words_after_a_formula_that_opens_a_paragraph_are_translated(tmp_path):
    page = "$$a^2$$ {}\n\n$$\nb\n$$\n{}\n\n$$\nc\n\n"
    path = write(tmp_path, "a.md", page.format("is the area", "with width"))
    assert translated(path, shout).decode() == page.format("IS THE AREA", "WITH WIDTH")
