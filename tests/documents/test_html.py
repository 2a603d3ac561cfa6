import json
import random
import re
from pathlib import Path

import pytest

from tests.documents.translators import identity, reverse, saying, shout, texts, translated, write


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        pytest.param("<p>one <B class=x>two</B></p>", "<p><B class=x>TWO</B> ONE</p>", id="tags"),
        pytest.param("<ul><li>a b<li>c d</ul>", "<ul><li>B A<li>D C</ul>", id="omitted-end-tags"),
        pytest.param("<p>\n  a\n  b\n</p>", "<p>\n  B A\n</p>", id="soft-wrap"),
        pytest.param("a b<br>c d", "B A<br>D C", id="line-break"),
        pytest.param("run <code>a <i>b</i></code>", "<code>a <i>b</i></code> RUN", id="code"),
        pytest.param("<pre>a b</pre>c d", "<pre>a b</pre>D C", id="preformatted"),
        pytest.param("<script>a<b>'</p>'</script>x", "<script>a<b>'</p>'</script>X", id="script"),
        pytest.param("a<!-- <p>x --> b", "B A<!-- <p>x -->", id="comment"),
        pytest.param("<title>a <b c</title>", "<title>C &lt;B A</title>", id="title-has-no-tags"),
        pytest.param("a <i translate=no>b c</i>", "<i translate=no>b c</i> A", id="kept-phrase"),
        pytest.param(
            "<p class=notranslate>a<p>b", "<p class=notranslate>a<p>B", id="kept-until-next-p"
        ),
        pytest.param(
            "<div translate=no>a<div>b</div><p translate=yes>c</p>d</div>e",
            "<div translate=no>a<div>b</div><p translate=yes>C</p>d</div>E",
            id="translate-is-inherited",
        ),
        pytest.param(
            "a <a href='?x=1&copy=2' title='b > c'>d</a>",
            "<a href='?x=1&copy=2' title=\"C &gt; B\">D</a> A",
            id="attribute-inside-a-sentence",
        ),
        pytest.param("<img src=a.png alt=pump>", '<img src=a.png alt="PUMP">', id="alt"),
        pytest.param("press <img> twice", "TWICE <img> PRESS", id="picture-as-a-word"),
        pytest.param(
            "<input type=submit value=go><input value=go>",
            '<input type=submit value="GO"><input value=go>',
            id="only-a-button's-value",
        ),
        pytest.param(
            "<meta name=description content=a><meta name=robots content=a>",
            '<meta name=description content="A"><meta name=robots content=a>',
            id="meta",
        ),
        pytest.param("<a>one</a> <a>two</a>", "<a>ONE</a> <a>TWO</a>", id="menu"),
        pytest.param("<i>Home</i><i>Help</i>", "<i>HOME</i><i>HELP</i>", id="glued-menu"),
        pytest.param(
            "<svg><path d='M1'/><text>flow</text></svg>",
            "<svg><path d='M1'/><text>FLOW</text></svg>",
            id="svg-label",
        ),
    ],
)
def test_translation(tmp_path, source, expected):
    path = write(tmp_path, "a.html", source)
    assert translated(path, reverse).decode() == expected
    assert translated(path, identity).decode() == source


def test_a_wrapped_term_is_whole_and_new_signs_are_escaped(tmp_path):
    path = write(tmp_path, "a.htm", "<p>The air\n   filter at &lt;&#32;40</p>")
    assert texts(path) == ["The air filter at < 40"]
    assert translated(path, saying("<b> & c")) == b"<p>&lt;b&gt; &amp; c</p>"


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        pytest.param("<html lang=en-US>", "de", '<html lang="de">', id="replaced"),
        pytest.param("<HTML>", "de", '<HTML lang="de">', id="added"),
        pytest.param("<html>", "ar", '<html lang="ar" dir="rtl">', id="right-to-left"),
        pytest.param("<p lang=en><p lang=la>", "de", '<p lang="de"><p lang=la>', id="inner"),
    ],
)
def test_language(tmp_path, source, target, expected):
    assert translated(write(tmp_path, "a.html", source), identity, target).decode() == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        pytest.param(
            b"<meta charset=iso-8859-1><p>\x93a", b"<meta charset=iso-8859-1><p>\xe4 &#946;",
            id="declared",
        ),
        pytest.param("<p>a".encode("utf-16"), "<p>ä β".encode("utf-16"), id="utf-16"),
        pytest.param(
            b"<head></head>a", '<head><meta charset="utf-8"/></head>ä β'.encode(), id="undeclared"
        ),
    ],
)  # fmt: skip
def test_encoding(tmp_path, source, expected):
    assert translated(write(tmp_path, "a.html", source), saying("ä β")) == expected


def test_tagged_sentences_keep_their_words_inside_their_tags(tmp_path):
    lines = (Path(__file__).parent / "tagged_sentences.jsonl").read_text("utf-8").splitlines()
    page = "\n".join(json.loads(line)["html"] for line in lines)
    output = translated(write(tmp_path, "a.html", page), shout).decode()
    assert len(lines) == 100
    assert output == re.sub(r">[^<]+", lambda text: text[0].upper(), page)


def test_tag_soup_loses_no_tag(tmp_path):
    chance = random.Random(6)
    tags = ["<p>", "</p>", "<b>", "</b>", "<i title=x>", "</i>", "<code>", "</code>", "<br>"]
    tags += ["<div translate=no>", "<a translate=yes>", "</a>", "</div>", "<svg>", "</svg>"]
    for _ in range(500):
        source = "".join(chance.choices([*tags, "one ", "two", " 3 ", "&amp;"], k=12))
        output = translated(write(tmp_path, "a.html", source), reverse).decode()
        output = output.replace('"X"', "x")
        assert [output.count(tag) for tag in tags] == [source.count(tag) for tag in tags], source
        assert output.lower().count("two") == source.count("two"), source


def test_line_ends_in_the_source_are_not_taken_for_breaks(tmp_path):
    page = "<address>\n  <b>{}</b><br>\n  {}\n</address>"
    path = write(tmp_path, "a.html", page.format("one two", "six"))
    output = translated(path, reverse).decode()
    assert output == "<address>\n  <b>TWO ONE</b><br> SIX\n</address>"


@pytest.mark.parametrize("charset", ["undefined", "idna", "unicode_escape", "utf-32", "UTF-16LE"])
def test_a_charset_that_the_page_cannot_be_in_is_ignored(tmp_path, charset):
    assert texts(write(tmp_path, "a.html", f'<meta charset="{charset}">café')) == ["café"]


def test_code_that_is_never_closed_takes_in_no_words(tmp_path):
    path = write(tmp_path, "a.html", "<p>now type <code>ls</p>")
    assert translated(path, reverse) == b"<p>TYPE NOW <code>ls</p>"


def test_an_element_in_the_target_language_is_kept(tmp_path):
    page = '<html lang="de"><p>Poison</p><p lang="de-AT">Gift</p><p lang="en">Present</p></html>'
    assert texts(write(tmp_path, "a.html", page)) == ["Poison", "Present"]
