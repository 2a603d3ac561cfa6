"""No command replaces a file that someone has worked on."""

import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kdmt import KdmtError, TermGraph, Translator
from kdmt.cli import app
from kdmt.translator.files import translate_file
from kdmt.writing import write_output
from tests.runtime.runners import Shouter

WRITERS = {
    "out.txt": "translate a.txt --to de -o out.txt",
    "out/a.txt": "translate a.txt a.html --to de -o out",
    "out.jsonl": "evaluate pairs.tsv --to de -o out.jsonl",
    "out.tbx": "terms import terms.csv -o out.tbx",
    "out.xlsx": "terms import terms.csv -o out.xlsx",
    "out.csv": "terms extract pairs.tsv --to de -o out.csv",
    "out.svg": "terms show valve terms.csv -o out.svg",
}
REPORTERS = ["translate a.txt", "check pairs.tsv", "evaluate pairs.tsv"]


@pytest.fixture(autouse=True)
def shouter(tmp_path, monkeypatch, translator):
    shouter = translator("de").using(runner=Shouter())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("kdmt.writing.cache_dir", lambda: tmp_path / "cache")
    monkeypatch.setattr(Translator, "load", lambda *args, **options: shouter)
    Path("a.txt").write_text("secret valve")
    Path("a.html").write_text("<!DOCTYPE html>\n<title>Translation review</title><p>valve</p>")
    Path("terms.csv").write_text("en,de\nvalve,Ventil\n")
    Path("pairs.tsv").write_text("Close the valve.\tDas Ventil zudrehen.\n")
    return shouter


def kdmt(line):
    """What it refused, if it did."""
    done = CliRunner().invoke(app, line.split())
    assert done.exit_code == 0 or isinstance(done.exception, KdmtError | SystemExit), done.exception
    return f"{done.exception} {done.stderr}" if done.exit_code else ""


@pytest.mark.parametrize(("name", "line"), WRITERS.items(), ids=WRITERS)
def test_only_an_empty_file_or_an_unchanged_output_is_replaced(name, line):
    (output := Path(name)).parent.mkdir(exist_ok=True)
    output.touch()
    assert (kdmt(line), kdmt(line)) == ("", "")
    output.write_bytes(edited := output.read_bytes() + b"post-edited")
    assert f"{name}: kdmt did not write it, or it was edited since; pass --force" in kdmt(line)
    assert output.read_bytes() == edited
    assert (kdmt(f"{line} --force"), kdmt(line)) == ("", "")
    assert b"post-edited" not in output.read_bytes()


def test_a_copy_of_an_output_is_the_users():
    kdmt("translate a.txt --to de -o out.txt")
    Path("kept.txt").write_bytes(Path("out.txt").read_bytes())
    assert "--force" in kdmt("translate a.txt --to de -o kept.txt")


def test_force_replaces_an_unnamed_output_but_no_input():
    assert kdmt("translate a.html --to de") == ""
    assert "--force" in kdmt("translate a.html --to de")
    assert kdmt("translate a.html --to de --force") == ""
    assert "also an input" in kdmt("translate a.txt --to de -o a.txt --force")


@pytest.mark.parametrize("command", REPORTERS)
@pytest.mark.parametrize("name", ["r.html", "r.json"])
def test_a_report_replaces_a_report_from_anywhere(command, name):
    Path(f"old-{name}").touch()
    assert kdmt(f"{command} --to de --report old-{name}") == ""
    Path(f"old-{name}").rename(name)
    assert kdmt(f"{command} --to de --report {name}") == ""


@pytest.mark.parametrize("command", [*REPORTERS, "translate a.txt --force"])
@pytest.mark.parametrize("name", ["a.html", "a.de.html", "terms.json"])
def test_a_report_replaces_nothing_else(command, name):
    kdmt("translate a.html --to de")
    kdmt("terms import terms.csv -o terms.json")
    before = Path(name).read_bytes()
    assert f"{name}: is not a kdmt report" in kdmt(f"{command} --to de --report {name}")
    assert Path(name).read_bytes() == before


def test_an_edit_during_the_job_is_kept(shouter):
    translate_file(shouter, "a.txt", "out.txt")
    with pytest.raises(KdmtError, match="edited since"):
        translate_file(
            shouter, "a.txt", "out.txt", progress=lambda *_: Path("out.txt").write_text("x")
        )
    assert Path("out.txt").read_text() == "x"
    translate_file(shouter, "a.txt", "out.txt", force=True)
    assert Path("out.txt").read_text() == "SECRET VALVE"


def test_a_graph_is_not_saved_over_the_users_file():
    graph = TermGraph.from_pairs({"pump": "Pumpe"}, "en", "de")
    with pytest.raises(KdmtError, match="did not write it"):
        graph.save("terms.csv")
    graph.save("terms.csv", force=True)
    assert Path("terms.csv").read_text() == "en,de\npump,Pumpe\n"


def test_an_output_has_one_receipt_which_holds_no_text():
    for number in range(3):
        write_output(Path("secret.txt"), [b"secret %d" % number])
    [receipt] = (path for path in Path("cache").rglob("*") if path.is_file())
    assert (receipt.read_bytes(), "secret" in str(receipt)) == (b"", False)


def test_an_unwritable_cache_costs_no_result():
    Path("cache").touch()
    write_output(Path("out.txt"), [b"result"])
    assert Path("out.txt").read_text() == "result"


def test_processes_share_the_receipts(tmp_path, monkeypatch):
    monkeypatch.setenv("KDMT_CACHE", str(tmp_path / "cache"))
    program = (
        "import sys, pathlib, kdmt.writing as w\n"
        "for n in range(200): w.write_output(pathlib.Path(f'{sys.argv[1]}{n % 100}'), [b'%d' % n])"
    )
    processes = [subprocess.Popen([sys.executable, "-c", program, name]) for name in "abc"]
    assert [process.wait(60) for process in processes] == [0, 0, 0]
    assert len(list(Path("cache/outputs").glob("*/*"))) == 300
