"""The installed command, as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import T5_SMALL

KDMT = Path(sys.executable).with_name("kdmt")
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def kdmt(tmp_path):
    def run(command, text="", files=None, **environment):
        for name, content in (files or {}).items():
            data = content if isinstance(content, bytes) else content.encode()
            (tmp_path / name).write_bytes(data)
        name, *arguments = command if isinstance(command, list) else command.split()
        return subprocess.run(
            [KDMT, name, "--model", T5_SMALL, *arguments],
            input=text,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | environment,
        )

    return run


def test_standard_input(kdmt):
    files = {"g.tsv": "en\tde\ndoor\tÖffnung\n"}
    done = kdmt("translate --to de --glossary g.tsv --strict", "Close the door.\n", files)
    assert (done.returncode, done.stdout) == (0, "Schließen Sie die Öffnung.\n")


def test_the_example_leaflet(kdmt, tmp_path):
    leaflet, glossary = EXAMPLES / "leaflet.txt", EXAMPLES / "glossary.csv"
    command = ["translate", leaflet, "--to", "de", "--glossary", glossary, "-o", "out.txt"]
    assert kdmt([*command, "--report", "r.json"]).returncode == 0
    text = (tmp_path / "out.txt").read_text("utf-8")
    assert text.count("\n") == leaflet.read_text("utf-8").count("\n")
    assert all(
        word in text
        for word in ("PACKUNGSBEILAGE", "einen Gerinnungshemmer", "Ödem", "7,5 mg", "< 50", "µg")
    )
    assert "Gerinnungshemmer" in (tmp_path / "r.json").read_text("utf-8")


def test_json_lines_keep_their_fields(kdmt):
    terms = [{"source": "door", "target": ["Pforte"]}]
    lines = [{"id": 7, "source": "Close the door.", "terms": terms}, {"source": ""}]
    done = kdmt(
        "translate in.jsonl --to de", files={"in.jsonl": "\n\n".join(map(json.dumps, lines))}
    )
    assert list(map(json.loads, done.stdout.splitlines())) == [
        lines[0] | {"translation": "Schließen Sie die Pforte.", "findings": []},
        {"source": "", "translation": "", "findings": []},
    ]


def test_findings_are_counted_without_the_text_and_strict_exits_3(kdmt):
    line = {"source": "Close the door.", "terms": [{"source": "secret", "target": ["geheim"]}]}
    files = {"in.jsonl": json.dumps(line)}
    assert kdmt("translate in.jsonl --to de", files=files).returncode == 0
    done = kdmt("translate in.jsonl --to de --strict")
    assert done.returncode == 3
    assert "in.jsonl, line 1: warning: term-not-in-source" in done.stderr
    assert "1 finding" in done.stderr
    assert "secret" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "files", "message"),
    [
        pytest.param("gone.txt --to de", {}, "gone.txt: cannot read", id="missing-file"),
        pytest.param("in.txt --to xx", {}, "unknown language 'xx'", id="unknown-language"),
        pytest.param("in.txt --to es", {}, "not en to es", id="pair"),
        pytest.param("in.txt --to de --model no/such", {}, "model no/such", id="offline"),
        pytest.param("in.txt --to de --device abacus", {}, "device 'abacus'", id="device"),
        pytest.param("in.txt --to de", {"in.txt": b"ok\n5 \x81g"}, "in.txt, line 2", id="bytes"),
        pytest.param(
            "in.txt --to de --glossary g.csv",
            {"g.csv": "en,de\ndoor,Luke\npump,Pumpe,extra\n"},
            "g.csv, line 3",
            id="glossary-row",
        ),
        pytest.param("in.jsonl --to de", {"in.jsonl": '{"source": "a"}\n{'}, "line 2", id="json"),
        pytest.param("in.jsonl --to de", {"in.jsonl": '{"text": "a"}'}, '"source"', id="field"),
    ],
)
def test_bad_input_gets_one_line_and_no_output(kdmt, tmp_path, arguments, files, message):
    files = {"in.txt": "Stop."} | files
    done = kdmt(f"translate {arguments} -o out", files=files, HF_HUB_OFFLINE="1")
    assert done.returncode == 1
    assert message in done.stderr
    assert done.stderr.count("\n") == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(files)


def test_an_input_is_never_overwritten(kdmt, tmp_path):
    done = kdmt("translate in.txt --to de -o ./in.txt", files={"in.txt": "Stop."})
    assert (done.returncode, (tmp_path / "in.txt").read_text()) == (1, "Stop.")


def test_usage_errors_exit_2(kdmt):
    assert kdmt("translate --beam 0 --to de").returncode == 2


def test_evaluate_compares_two_settings(kdmt):
    terms = [{"source": "door", "target": ["Luke"]}]
    rows = [
        {"source": f"Close the door of room {n}.", "terms": terms}
        | {"reference": f"Schließen Sie die Luke des Raumes {n}."}
        for n in range(20, 32)
    ]
    command = ["evaluate", "t.jsonl", "--to", "de", "--against", "--constraints off"]
    done = kdmt([*command, "--json"], files={"t.jsonl": "\n".join(map(json.dumps, rows))})
    scores = json.loads(done.stdout)
    assert (scores["terms"], scores["terms_found"], scores["against"]["terms_found"]) == (12, 12, 0)
    assert scores["bleu"]["score"] > scores["against"]["bleu"]["score"]
    assert scores["chrf"]["p_value"] < 0.05
    assert "tok:13a" in scores["bleu"]["signature"]
    assert "100.0%" in kdmt(command).stdout


def test_help_imports_no_engine():
    program = "import sys, kdmt.cli; assert not {'torch', 'numba', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_ctrl_c_in_a_finaliser_still_stops_the_command():
    program = """
import time, kdmt.cli
class Garbage:
    def __del__(self): raise KeyboardInterrupt
@kdmt.cli.app.command()
def work():
    Garbage()
    for _ in range(3000): time.sleep(0.01)
kdmt.cli.main()
"""
    done = subprocess.run([sys.executable, "-c", program, "work"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")
