"""`kdmt check` and its Python entry points."""

import json
import subprocess
import sys
from functools import partial
from unicodedata import normalize

import pytest
from typer.testing import CliRunner

from kdmt import KdmtError, TermGraph
from kdmt.cli import app
from kdmt.translator.checking import check_file, check_texts
from tests.conftest import calls

PAIRS = [("Give 5 mg.", "Geben Sie 5 g."), ("Close it.", "Schließen."), ("Open the lid.", "")]
UNITS = "".join(
    f'<trans-unit id="{n}"><source>{a}</source><target>{b}</target></trans-unit>'
    for n, (a, b) in enumerate(PAIRS)
)
TUS = "".join(
    f'<tu><tuv xml:lang="en"><seg>{a}</seg></tuv><tuv xml:lang="de"><seg>{b}</seg></tuv></tu>'
    for a, b in PAIRS
)
FILES = {
    "csv": "en,de\n" + "".join(f"{a},{b}\n" for a, b in PAIRS),
    "tsv": "en\tde\n" + "".join(f"{a}\t{b}\n" for a, b in PAIRS),
    "jsonl": "".join(json.dumps({"source": a, "translation": b}) + "\n" for a, b in PAIRS),
    "po": "".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in PAIRS),
    "tmx": f'<tmx version="1.4"><header/><body>{TUS}</body></tmx>',
    "xlf": '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
    f'<file source-language="en" target-language="de"><body>{UNITS}</body></file></xliff>',
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KDMT_CACHE", str(tmp_path / "cache"))
    for name, side in (("a.en", 0), ("a.de", 1)):
        (tmp_path / name).write_text("".join(f"{pair[side]}\n" for pair in PAIRS), "utf-8")
    return tmp_path


def kinds(passages):
    return [[finding.kind for finding in passage.translation.findings] for passage in passages]


@pytest.mark.parametrize("suffix", FILES)
def test_bilingual_file(folder, suffix):
    (folder / f"a.{suffix}").write_text(FILES[suffix], "utf-8")
    assert kinds(check_file(f"a.{suffix}", target="de")) == [["unit"], [], ["omission"]]


def test_command_prints_findings_and_writes_a_report(folder):
    command = ["check", "a.en", "a.de", "--to", "de"]
    result = CliRunner().invoke(app, [*command, "--strict", "--report", "r.json"])
    assert result.exit_code == 3
    assert result.stdout.splitlines() == [
        "a.de, line 1: error: unit: “5 mg” became “5 g”",
        "a.de, line 3: error: omission: the translation has no words",
    ]
    assert result.stderr == "kdmt: 2 findings (2 errors, 0 warnings) in 3 segments\n"
    assert json.loads((folder / "r.json").read_text("utf-8"))["summary"]["errors"] == 2
    assert CliRunner().invoke(app, command).exit_code == 0


def test_no_engine_is_imported():
    code = (
        "import sys; from kdmt.cli import app\n"
        "app('check a.en a.de --to de --report r.html'.split(), standalone_mode=False)\n"
        "sys.exit(bool({'torch', 'numba', 'transformers'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_glossary_is_enforced(folder):
    (folder / "g.csv").write_text("en,zh\nvalve,阀门\n", "utf-8")
    pairs = [("Close the valve.", "关闭阀门。"), ("Close the valve.", "关闭开关。")]
    right, wrong = check_texts(pairs, target="zh", glossary=TermGraph.load("g.csv"))
    assert right.findings == ()
    assert [finding.kind for finding in wrong.findings] == ["term-missing"]


@pytest.mark.parametrize(
    ("name", "content", "paired", "message"),
    [
        pytest.param("b.docx", "x", True, "not in the format of a.en", id="two-formats"),
        pytest.param("b.tsv", "x", True, "give it alone", id="pairs-as-a-translation"),
        pytest.param("b.txt", "Text.", False, "name its translation", id="one-text-file"),
        pytest.param("b.jsonl", '{"source": "a"}', False, "line 1: needs", id="no-translation"),
        pytest.param("b.csv", "en,de\n", False, "no sentence pair", id="nothing"),
    ],
)
def test_bad_input_is_named(folder, name, content, paired, message):
    (folder / name).write_text(content)
    with pytest.raises(KdmtError, match=f"{name}.*{message}"):
        check_file(*(["a.en", name] if paired else [name]), target="de")


@pytest.mark.parametrize(
    ("suffix", "form"),
    [
        pytest.param("txt", "{}\n", id="text"),
        pytest.param("md", "{}\n\n", id="markdown"),
        pytest.param("html", "<p>{}</p>\n", id="html"),
    ],
)
def test_documents_of_different_structure_are_aligned(folder, suffix, form):
    source = ["Store it below 25 °C. Give 5 mg.", "Call your doctor at once.", "Wait 3 days."]
    target = [
        "Lagern Sie es unter 25 °C.",
        "Geben Sie 5 g.",
        "Warten Sie 3 Tage.",
        "Made in Berlin, 2019.",
    ]
    for name, side in (("s", source), ("t", target)):
        (folder / f"{name}.{suffix}").write_text("".join(map(form.format, side)), "utf-8")
    passages = check_file(f"s.{suffix}", f"t.{suffix}", target="de", knowledge=False)
    assert kinds(passages)[:4] == [[], ["unit"], ["omission"], []]
    assert "invention" in kinds(passages)[4]


def test_a_lost_superscript_is_found(folder):
    (folder / "s.html").write_text("<p>Give 10<sup>6</sup> cells.</p>")
    (folder / "t.html").write_text("<p>Geben Sie 106 Zellen.</p>")
    assert kinds(check_file("s.html", "t.html", target="de")) == [["markup"]]


def test_a_lost_link_is_found_and_lost_formatting_is_not(folder):
    (folder / "s.html").write_text('<p>Give <b>5 mg</b>. See <a href="x">page 3</a>.</p>')
    (folder / "t.html").write_text("<p>Geben Sie 5 mg. Siehe Seite 3.</p>")
    assert kinds(check_file("s.html", "t.html", target="de")) == [[], ["markup"]]


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        pytest.param("20 January 2016", "20. Januar 2016", id="ordinal"),
        pytest.param("Add 20 ml and stir 40 times.", "Gib 20 ml dazu. Rühre 40 Mal.", id="split"),
    ],
)
def test_a_link_is_kept_however_its_text_is_cut(folder, source, translation):
    (folder / "s.html").write_text(f'<p><a href="x">{source}</a></p>', "utf-8")
    (folder / "t.html").write_text(f'<p><a href="x">{translation}</a></p>', "utf-8")
    assert kinds(check_file("s.html", "t.html", target="de")) == [[]]


def test_one_source_with_two_translations(folder):
    rows = ["Stop.,Stopp.", "Stop.,Halt.", "Go.,Los.", "Stop.,Halt."]
    (folder / "a.csv").write_text("\n".join(["en,de", *rows]))
    found = [p.translation.findings for p in check_file("a.csv", target="de", knowledge=False)]
    assert [[f.message for f in own] for own in found] == [
        ["the same source is “Halt.” at pair 2"],
        [],
        [],
        [],
    ]


@pytest.mark.parametrize(
    "entries",
    [
        pytest.param(
            'msgctxt "a"\nmsgid "Open"\nmsgstr "Offen"\n\n'
            'msgctxt "b"\nmsgid "Open"\nmsgstr "Auf"\n',
            id="contexts",
        ),
        pytest.param(
            'msgid "%d fish"\nmsgid_plural "%d fish"\n'
            'msgstr[0] "%d Fisch"\nmsgstr[1] "%d Fische"\n',
            id="plural-forms",
        ),
    ],
)
def test_a_message_may_have_two_translations(folder, entries):
    (folder / "a.po").write_text(entries)
    assert kinds(check_file("a.po", target="de", knowledge=False)) == [[], []]


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        pytest.param("Stop (now).", "Halt (jetzt.", ["“(” is never closed"], id="unclosed"),
        pytest.param("Stop now.", "Halt jetzt].", ["“]” is never opened"], id="unopened"),
        pytest.param("(Stop now.", "(Halt jetzt.", [], id="as-in-the-source"),
        pytest.param("Stop (now).", "Halt （jetzt).", [], id="either-width"),
        pytest.param("See a. and b.", "Siehe a) und b).", [], id="list-markers"),
        pytest.param("Stop (see 5).", "Halt siehe 5).", ["“)” is never opened"], id="no-marker"),
    ],
)
def test_brackets(source, translation, expected):
    [checked] = check_texts([(source, translation)], target="de")
    assert [f.message for f in checked.findings if f.kind == "bracket"] == expected


@pytest.mark.parametrize(
    ("source", "target", "pair", "expected"),
    [
        pytest.param("en", "de", ("Give it daily.", "Geben Sie es täglich."), [], id="translation"),
        pytest.param(
            "de",
            "en",
            ("Höchstens fünf Tage.", "At most six days."),
            [("“fünf” became “six”", "fünf")],
            id="source",
        ),
    ],
)
def test_accents_may_be_apart_from_their_letters(source, target, pair, expected):
    [checked] = check_texts([[normalize("NFD", s) for s in pair]], source=source, target=target)
    found = [(f.message, normalize("NFC", f.source.of(checked.source))) for f in checked.findings]
    assert found == expected


def test_work_grows_in_step_with_a_segment():
    def work(count):
        source = "Keep it below 25 °C, and close the valve if it leaks. " * count
        translation = "Unter 25 °C lagern, und das Ventil schließen, wenn es leckt. " * count
        return calls(partial(check_texts, target="de"), [(source, translation)])

    work(1)
    assert work(1000) < 6 * work(250)
