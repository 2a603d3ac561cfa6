"""`kdmt check` and its Python entry points."""

import json
import subprocess
import sys
from functools import partial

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
        pytest.param("b.de", "Eins.\n", True, "has 1 line.* but a.en has 3", id="line-count"),
        pytest.param("b.docx", "x", True, "not plain text", id="document"),
        pytest.param("b.txt", "Text.", False, "name its translation", id="one-text-file"),
        pytest.param("b.jsonl", '{"source": "a"}', False, "line 1: needs", id="no-translation"),
        pytest.param("b.csv", "en,de\n", False, "no sentence pair", id="nothing"),
    ],
)
def test_bad_input_is_named(folder, name, content, paired, message):
    (folder / name).write_text(content)
    with pytest.raises(KdmtError, match=f"{name}.*{message}"):
        check_file(*(["a.en", name] if paired else [name]), target="de")


def test_work_grows_in_step_with_a_segment():
    def work(count):
        source = "Keep it below 25 °C, and close the valve if it leaks. " * count
        translation = "Unter 25 °C lagern, und das Ventil schließen, wenn es leckt. " * count
        return calls(partial(check_texts, target="de"), [(source, translation)])

    work(1)
    assert work(1000) < 6 * work(250)
