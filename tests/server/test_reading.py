"""Languages and markup as clients write them. No model is needed."""

import pytest

from kdmt import KdmtError
from kdmt.server import markup
from kdmt.server.markup import XmlRules
from kdmt.server.pairs import Pair, Pairs, likeliest
from kdmt.server.uploads import file_name

PAIRS = Pairs([Pair("en", "de"), Pair("fr", "de"), Pair("de", "en"), Pair("en", "zh")])


def texts(file):
    return [text.text.replace("\ufffc", "@") for text in file.documents[0]]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("DE", "EN-GB", "de to en"),
        ("eng", "zh-Hans", "en to zh"),
        (None, "en-US", "de to en"),
        ("eng-CB", "ger-DE", "en to de"),
        ("fre-02", "de_DE_frami", "fr to de"),
        ("de", "en-029", "de to en"),
    ],
)
def test_codes(source, target, expected):
    assert list(map(str, PAIRS.find(source, target))) == [expected]


@pytest.mark.parametrize("code", ["zh-Hant", "zho-TW", "zh-Hant-M9"])
def test_another_script_is_not_served_silently(code):
    with pytest.raises(KdmtError, match=f"en to {code} is not served"):
        PAIRS.find("en", code)


def test_source_is_detected_among_those_served():
    samples = ("Close the valve.", "Fermez la vanne.")
    found = [likeliest(PAIRS.find(None, "de"), markup.plain(text)) for text in samples]
    assert [pair.source for pair in found] == ["en", "fr"]


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        ("<a><b>One</b> <b>two</b></a>", XmlRules(), ["One", "two"]),
        ("<a><b>One</b> <b>two</b></a>", XmlRules(non_splitting=["b"]), ["One two"]),
        ("<a><b>One</b> <b>two</b></a>", XmlRules(outline=False), ["One two"]),
        ("One<br/>two <link>three</link>", XmlRules(splitting=["br"]), ["One", "two three"]),
        ("Drop <x></x><x></x> files<x/>. <!-- c -->", XmlRules(), ["Drop @ files."]),
        ("<x>Kept</x>", XmlRules(ignored=["x"]), []),
        ("a < b &amp; <i>c\nd", XmlRules(), ["a < b & c\td"]),
        ("Do not<br/>open it.", XmlRules(), ["Do not open it."]),
        ("a\nb", XmlRules(newlines=False), ["a b"]),
    ],
)
def test_xml_becomes_sentences(text, rules, expected):
    assert texts(markup.xml(text, "en", rules)) == expected


def test_tag_words_leave_the_sentence_as_it_was_written():
    text = "Press  PLACEHOLDER  PLACEHOLDER  on the  TAGPAIRSTART pump TAGPAIREND s. PLACEHOLDER "
    assert texts(markup.tag_words(text, "en")) == ["Press @ on the pumps."]


def test_a_line_break_in_a_segment_does_not_end_its_sentence():
    assert texts(markup.tag_words("Do not\nopen it.", "en")) == ["Do not open it."]
    assert texts(markup.html("Do not<br>open it.", "en")) == ["Do not open it."]


@pytest.mark.parametrize(
    ("given", "expected"),
    [("..\\..\\a.txt", "a.txt"), ("..", "document"), ('a\r\n".md', "a___.md"), (None, "document")],
)
def test_file_name(given, expected):
    assert file_name(given) == expected
