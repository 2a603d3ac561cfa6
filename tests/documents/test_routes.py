"""Which files are read and written, from the command line and from Python."""

import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kdmt.cli import app
from kdmt.cli.routes import find_routes
from kdmt.errors import KdmtError
from kdmt.translator import Translator
from kdmt.translator.files import translate_file
from tests.documents.office_files import docx, paragraph, run, sketch
from tests.runtime.runners import Shouter


@pytest.fixture(autouse=True)
def shouter(tmp_path, monkeypatch, translator):
    shouter = translator("de").using(runner=Shouter())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Translator, "load", lambda *args, **options: shouter)
    return shouter


def make(names, content=b"text"):
    for path in map(Path, names.split()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def routed(inputs, output=None):
    routes = find_routes([*map(Path, inputs.split())], output and Path(output), "de")
    return [route.output.as_posix().removeprefix(f"{Path.cwd()}/") for route in routes]


def command(line):
    return CliRunner().invoke(
        app, ["translate", "--to", "de", *line.split()], catch_exceptions=False
    )


@pytest.mark.parametrize(
    ("inputs", "output", "expected"),
    [
        pytest.param("", None, ["-"], id="standard-input"),
        pytest.param("a.txt", None, ["-"], id="text-is-printed"),
        pytest.param("a.docx", None, ["a.de.docx"], id="document-goes-beside"),
        pytest.param("a.pot", None, ["a.de.po"], id="template"),
        pytest.param("a.htm", "b.html", ["b.html"], id="same-format"),
        pytest.param("a.docx", "b.tmp", ["b.tmp"], id="extension-of-no-format"),
        pytest.param("a.jsonl", "b.json", ["b.json"], id="json"),
        pytest.param("a.docx", "in", ["in/a.docx"], id="into-a-folder"),
        pytest.param("a.md b.txt a.md", "out", ["out/a.md", "out/b.txt"], id="several"),
        pytest.param("in", None, ["in.de/a.md", "in.de/sub/b.txt"], id="folder"),
        pytest.param("in", "in/sub", ["in/sub/a.md"], id="earlier-results-are-no-input"),
        pytest.param("styles a.md", "out", ["out/a.md"], id="one-folder-has-nothing"),
    ],
)
def test_routes(inputs, output, expected):
    make("in/a.md in/sub/b.txt in/logo.png in/.git/c.txt in/~$a.docx styles/a.css")
    assert routed(inputs, output) == expected


@pytest.mark.parametrize(
    ("inputs", "output", "message"),
    [
        pytest.param("a.docx", "a.pdf", "input's format", id="to-pdf"),
        pytest.param("a.docx", "a.txt", "input's format", id="to-another-format"),
        pytest.param("a.docx", "a.tmx", "input's format", id="to-a-memory"),
        pytest.param("a.txt", "a.TBX", "input's format", id="text-to-a-term-base"),
        pytest.param("a.xlsx", "a.csv", "input's format", id="to-a-table"),
        pytest.param("a.jsonl", "a.xml", "input's format", id="json-to-xml"),
        pytest.param("a.docx", "a.docm", "input's format", id="to-another-kind-of-word-file"),
        pytest.param("a.srt", "a.vtt", "input's format", id="to-other-subtitles"),
        pytest.param("a.md -", None, "one text", id="stream-among-files"),
        pytest.param("a.md b.md", "styles/a.css", "must be a folder", id="several-to-a-file"),
        pytest.param("x/a.md y/a.md", "out", "would both be written", id="same-name"),
        pytest.param("styles", None, "no file in a format", id="nothing-to-do"),
    ],
)
def test_refused_routes(inputs, output, message):
    make("styles/a.css")
    with pytest.raises(KdmtError, match=message):
        routed(inputs, output)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        pytest.param("b.docx", b"PK\3\4 cut", "damaged", id="corrupt"),
        pytest.param("b.docx", b"", "is empty", id="empty"),
        pytest.param("b.xlsx", b"\xd0\xcf\x11\xe0", "password", id="encrypted"),
        pytest.param("b.pdf", b"%PDF-1.7", "damaged", id="pdf"),
        pytest.param("b.doc", b"x", "save it as .docx", id="to-convert"),
        pytest.param("b.txt", b"caf\x81", "--encoding", id="not-utf-8"),
    ],
)
def test_a_bad_file_does_not_stop_the_rest(shouter, name, content, message):
    make("in/a.md in/c.txt")
    make(f"in/{name}", content)
    done = command("in -o out")
    [line] = done.stderr.splitlines()
    assert (done.exit_code, name in line, message in line) == (1, True, True)
    assert {p.name: p.read_text() for p in Path("out").iterdir()} == {
        "a.md": "TEXT",
        "c.txt": "TEXT",
    }
    assert shouter.runner.calls == [["text"]]


def test_pictures_in_a_folder_are_named_and_are_no_error():
    make("in/a.md in/logo.png")
    done = command("in -o out")
    assert (done.exit_code, "logo.png" in done.stderr) == (0, True)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_in_a_folder_is_not_waited_for():
    make("in/a.md")
    os.mkfifo("in/b.txt")
    assert routed("in", "out") == ["out/a.md"]


def test_a_link_to_nothing_is_an_error():
    make("in/a.md")
    Path("in/b.md").symlink_to("gone.md")
    done = command("in -o out")
    assert (done.exit_code, "b.md: cannot read" in done.stderr) == (1, True)


def test_a_file_to_convert_gets_advice_whatever_its_output_is_called():
    make("a.doc")
    assert "save it as .docx" in command("a.doc -o b.doc").stderr


@pytest.mark.parametrize(
    "line", ["in/a.md -o in/a.md", "in -o in", "in/a.md -o link.md", "in/a.md"]
)
def test_no_input_or_unnamed_file_is_written_over(line):
    make("in/a.md in/a.de.md")
    Path("link.md").symlink_to("in/a.md")
    assert command(line).exit_code == 1
    assert [path.read_text() for path in Path("in").iterdir()] == ["text", "text"]


def test_translate_file(shouter):
    make("a.docx", docx(paragraph(run("open"))))
    [passage] = translate_file(shouter, "a.docx", "out/b.docx")
    assert (passage.place, passage.translation.text) == ("paragraph 1", "OPEN")
    assert sketch(Path("out/b.docx").read_bytes()) == "OPEN"
    with pytest.raises(KdmtError, match="also an input"):
        translate_file(shouter, "a.docx", "a.docx")
    with pytest.raises(KdmtError, match="input's format"):
        translate_file(shouter, "a.docx", "a.tmx")


def test_a_heading_keeps_the_anchor_that_another_file_links_to():
    make("in/use/dose.md in/other.md", b"# Adults\n# Children")
    make("in/index.md", b"[a](use/dose.md#adults) [b](https://x.example/other#adults)")
    assert command("in -o out").exit_code == 0
    assert Path("out/use/dose.md").read_text() == '# <a id="adults"></a>ADULTS\n# CHILDREN'
    assert Path("out/other.md").read_text() == "# ADULTS\n# CHILDREN"


def test_a_document_without_text_is_named():
    make("a.html", b"<img src='scan.png'>")
    assert "a.html: has no text to translate" in command("a.html").stderr
