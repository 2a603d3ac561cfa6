"""An interrupted job goes on from where it was, unless something has changed."""

import os
import re
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kdmt import KdmtError, Translator
from kdmt.cli import app
from kdmt.memory import Memory
from kdmt.runtime.resuming import journal, stamps
from kdmt.runtime.resuming.journal import journal_path, resuming
from kdmt.runtime.streaming import batches, sections
from kdmt.translator.files import translate_file
from kdmt.writing import write_output
from tests.conftest import T5_SMALL
from tests.documents.office_files import docx, paragraph, run
from tests.runtime.runners import COMMAND, Shouter, numbered

TEXT = numbered(10)
JOURNAL = Path(".out.txt.kdmt-resume")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(TEXT)


def interrupt(translator, name="in.txt", output="out.txt"):
    runner = Shouter(limit=4)
    with pytest.raises(KeyboardInterrupt):
        translate_file(translator.using(runner=runner), name, output)
    return runner.texts


def finish(translator, name="in.txt", output="out.txt"):
    runner = Shouter()
    translate_file(translator.using(runner=runner), name, output)
    return runner.texts


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        pytest.param("txt", TEXT.encode(), id="text"),
        pytest.param("jsonl", numbered(10, '{{"source": "Door {}."}}').encode(), id="json-lines"),
        pytest.param(
            "docx", docx("".join(paragraph(run(x)) for x in TEXT.splitlines())), id="word"
        ),
    ],
)
def test_nothing_is_translated_twice(translator, suffix, content):
    name, output = Path(f"a.{suffix}"), Path(f"out/a.{suffix}")
    name.write_bytes(content)
    first = interrupt(translator("de"), name, output)
    [kept] = Path("out").iterdir()
    assert (kept.name, kept.stat().st_mode & 0o777) == (f".a.{suffix}.kdmt-resume", 0o600)
    second = finish(translator("de", threads=1), name, output)
    assert sorted(first + second) == sorted(finish(translator("de"), name, f"whole.{suffix}"))
    assert output.read_bytes() == Path(f"whole.{suffix}").read_bytes()
    assert list(Path("out").iterdir()) == [output]


def test_a_kept_result_has_all_that_a_new_one_has(translator):
    real = translator("de", [("door", "Luke")], n_best=2)
    real.memory = Memory.from_pairs([("Open the door.", "Luke auf.")], source="en", target="de")
    Path("a.html").write_text("<p>Close the <b>door</b> at 5 mg.</p><p>Open the door.</p>")

    def stopping(requests):
        yield from real.runner(requests)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        translate_file(real.using(runner=stopping), "a.html", "b.html")
    kept = list(translate_file(real.using(runner=Shouter(limit=0)), "a.html", "b.html"))
    assert kept == list(translate_file(real, "a.html", "c.html"))
    first = kept[0].translation
    assert first.links and first.terms and first.alternatives
    assert kept[1].translation.segments[0].match.exact


@pytest.mark.parametrize("change", ["input", "terms", "beam", "language", "code", "format", "junk"])
def test_nothing_is_reused_after_a_change(translator, monkeypatch, change):
    interrupt(translator("de"))
    if change == "input":
        Path("in.txt").write_text(TEXT + "\n")
    elif change == "code":
        monkeypatch.setattr(stamps, "code_stamp", lambda: b"newer")
    elif change == "format":
        monkeypatch.setattr(journal, "FORMAT", 0)
    elif change == "junk":
        JOURNAL.write_bytes(b"not a database" * 100)
    terms, beam = [("door", "Luke")] * (change == "terms"), 2 if change == "beam" else 4
    assert len(finish(translator("fr" if change == "language" else "de", terms, beam=beam))) == 10
    assert not JOURNAL.exists()


def test_a_sentence_whose_memory_match_changed_is_translated_again(translator):
    first = interrupt(translator("de"))[0]
    again = translator("de")
    again.memory = Memory.from_pairs([(first, "Tür zu.")], source="en", target="de")
    assert first in finish(again)


def test_nothing_is_reused_after_the_weights_change(translator):
    Path("model").mkdir()
    for name in ("config.json", "model.safetensors"):
        Path("model", name).write_text("{}")
    tuned = translator("de")
    tuned.model = replace(tuned.model, name="model")
    interrupt(tuned)
    Path("model/model.safetensors").write_text("trained again")
    assert len(finish(tuned)) == 10


@pytest.mark.parametrize(("row", "count"), [("", 6), ("valve,Ventil\n", 10)])
def test_a_folder_resumes_unless_its_glossary_changed(monkeypatch, row, count):
    monkeypatch.setattr(sections, "SECTION", 1)
    monkeypatch.setattr(batches, "CHARACTERS_A_WORKER", 1)
    load = Translator.load

    def command(runner):
        monkeypatch.setattr(Translator, "load", lambda **given: load(**given).using(runner=runner))
        line = f"translate in --to de --model {T5_SMALL} --glossary g.csv"
        return CliRunner().invoke(app, line.split(), catch_exceptions=False).exit_code

    Path("in").mkdir()
    for number, line in enumerate(TEXT.splitlines()):
        Path(f"in/{number}.txt").write_text(line)
    Path("g.csv").write_text("en,de\npump,Pumpe\n")
    assert command(Shouter(limit=4)) == 130
    Path("g.csv").write_text(f"en,de\npump,Pumpe\n{row}")
    runner = Shouter()
    assert (command(runner), len(runner.texts)) == (0, count)
    assert [p.read_text() for p in sorted(Path("in.de").iterdir())] == TEXT.upper().splitlines()


def test_a_repeated_sentence_is_translated_once_across_batches(translator, monkeypatch):
    monkeypatch.setattr(sections, "SECTION", 1)
    monkeypatch.setattr(batches, "CHARACTERS_A_WORKER", 1)
    Path("in.txt").write_text(TEXT * 3)
    assert finish(translator("de")) == TEXT.splitlines()


def test_an_old_output_outlives_an_interruption(translator):
    write_output(Path("out.txt"), [b"old"])
    interrupt(translator("de"))
    assert Path("out.txt").read_text() == "old"


def test_two_runs_cannot_write_one_output(translator):
    with resuming(translator("de"), Path("out.txt"), []):
        with pytest.raises(KdmtError, match="another run"):
            finish(translator("de"))
        with resuming(translator("de"), Path("out.txt"), [], optional=True) as second:
            assert second is None
        assert JOURNAL.exists()


def test_long_names_have_journals_of_their_own():
    one, other = (journal_path(Path("语" * 80 + end)) for end in "ab")
    assert one != other
    assert len(os.fsencode(f"{one}-wal")) <= 255


def test_a_mended_pipe_resumes():
    command, good = [*COMMAND, "--jsonl", "-o", "out.jsonl"], b'{"source": "Stop."}\n'
    done = subprocess.run(command, input=good + b"{\n", capture_output=True)
    assert (done.returncode, Path("out.jsonl").exists()) == (1, False)
    done = subprocess.run(command, input=good * 2, capture_output=True)
    assert b"already translated: 1\n" in done.stderr
    assert Path("out.jsonl").read_text("utf-8").count("translation") == 2


@pytest.mark.skipif(sys.platform != "linux", reason="resumes a redirected standard output")
def test_a_killed_command_resumes(translator):
    text = numbered(60)
    Path("in.txt").write_text(text)
    log = Path(f"{JOURNAL}-wal")
    with open("out.txt", "w") as out, subprocess.Popen([*COMMAND, "in.txt"], stdout=out) as first:
        while first.poll() is None and not (log.exists() and log.read_bytes().count(b"Sie") > 4):
            time.sleep(0.01)
        first.kill()
    assert {path.stat().st_mode & 0o777 for path in (JOURNAL, log)} == {0o600}
    with open("out.txt", "w") as out:
        second = subprocess.run([*COMMAND, "in.txt"], stdout=out, stderr=subprocess.PIPE)
    assert re.search(rb"already translated: [1-9]", second.stderr)
    assert Path("out.txt").read_text("utf-8") == translator("de").translate(text).text
    assert sorted(os.listdir()) == ["in.txt", "out.txt"]
