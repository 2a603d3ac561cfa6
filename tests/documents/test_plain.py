import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from kdmt.documents import Document, Result, is_supported, open_document, plain, read_bilingual
from kdmt.errors import KdmtError
from tests.documents.translators import shout, texts, translated, write

PROSE = (
    "Switch the pump off before the filter is replaced, because the housing stays under pressure "
    "for several minutes after use and may open with force when the clamp is released."
)
WRAPPED = textwrap.fill(PROSE, 64)


def text_document(text):
    """In a language whose words say nothing, so that only the lines' widths do."""
    return Document(lambda: plain.read_text(text, "und"))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("", id="empty"),
        pytest.param("one\r\n\r\n  two\t \nthree", id="mixed-line-ends"),
        pytest.param("one\rtwo\r", id="carriage-returns"),
        pytest.param("\ufeffone\n", id="byte-order-mark"),
        pytest.param("one\u2028\ntwo\x0c\n", id="other-separators"),
    ],
)
def test_white_space_is_kept(tmp_path, text):
    assert translated(write(tmp_path, "a.TXT", text), shout) == text.upper().encode()


@pytest.mark.parametrize(
    ("text", "count"),
    [
        pytest.param(WRAPPED, 1, id="wrapped"),
        pytest.param(f"Filters\n\n{WRAPPED}\n\n{WRAPPED}\n", 3, id="with-a-heading"),
        pytest.param(WRAPPED.lower(), 3, id="lower-case-segments"),
        pytest.param(WRAPPED.rstrip("."), 3, id="unpunctuated-segments"),
        pytest.param(f"{WRAPPED}\n\n{PROSE}", 4, id="one-long-line-in-the-file"),
        pytest.param(textwrap.fill(PROSE, 95), 2, id="a-single-line-end-is-no-proof"),
        pytest.param(f"Filters\n{WRAPPED}", 4, id="short-line-in-the-block"),
    ],
)
def test_only_clearly_wrapped_lines_are_joined(text, count):
    assert len(text_document(text).units) == count


@pytest.mark.parametrize("translation", [PROSE.upper(), PROSE * 2, "Zwei Wörter", "Eins"])
def test_a_joined_paragraph_keeps_its_number_of_lines(translation):
    output = text_document(f"{WRAPPED}\r\n").render([Result(translation)]).decode()
    assert output.count("\n") == 3
    assert output.split() == translation.split()


def test_places_and_encoding(tmp_path):
    path = write(tmp_path, "test.en", "\n5 µg\n".encode("cp1252"))
    assert [(u.text, u.place) for u in open_document(path, "en", "de", "cp1252").units] == [
        ("5 µg", "line 2")
    ]
    with pytest.raises(KdmtError, match=r"line 2.*--encoding"):
        open_document(path.rename(path.with_suffix(".pl")), "pl", "de")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        pytest.param("a.txt", "%PDF-1.7", "is a PDF", id="renamed-pdf"),
        pytest.param("a.doc", "x", r"save it as \.docx", id="old-word"),
        pytest.param("a.xyz", "x", r"convert it to one of \.txt", id="unknown"),
    ],
)
def test_unsupported_files_get_advice(tmp_path, name, content, message):
    with pytest.raises(KdmtError, match=message):
        texts(write(tmp_path, name, content))


def test_which_files_are_taken(tmp_path):
    names = ["a.DOCX", "a.vtt", "~$a.docx", "._a.md", "a.doc", "a"]
    assert [name for name in names if is_supported(Path(name))] == ["a.DOCX", "a.vtt"]
    with pytest.raises(KdmtError, match="not a bilingual file"):
        read_bilingual(write(tmp_path, "a.txt", "x"), "en", "de")


def test_plain_text_imports_no_other_format():
    code = "import sys, kdmt.documents.plain; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "kdmt.documents.plain" in loaded.split()
    assert not {"lxml", "markdown_it", "yaml"} & set(loaded.split())


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        pytest.param(
            "Do not\nopen the\nvalve.\nWait.", ["Do not open the valve.", "Wait."], id="open-ends"
        ),
        pytest.param("Mix it with\n5 ml of water.", ["Mix it with 5 ml of water."], id="amount"),
        pytest.param("Sort by\nname", ["Sort by", "name"], id="labels"),
        pytest.param("Made by\nOpen it.", ["Made by", "Open it."], id="new-sentence"),
        pytest.param("made by\nthe maker.", ["made by", "the maker."], id="fragments"),
    ],
)
def test_a_sentence_whose_lines_end_open_is_joined(tmp_path, content, expected):
    path = write(tmp_path, "a.txt", content)
    assert texts(path) == expected
    assert translated(path, shout).decode() == content.upper()
