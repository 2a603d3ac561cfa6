"""Stored jobs, their corrections, and the memory."""

import sqlite3
import zlib
from contextlib import closing

import pytest

from kdmt import Translator
from kdmt.documents.codes import Tagged
from kdmt.knowledge import Glossary
from kdmt.memory import Memory
from kdmt.review.rows import Row
from kdmt.server.limits import Limits
from kdmt.server.pairs import Pair
from kdmt.server.work.memory import StoredMemory
from kdmt.server.work.schema import open_work
from kdmt.server.work.store import JobStore, Saved
from tests.documents.pdf.files import box, pdf, seen
from tests.documents.pdf.files import text as shown
from tests.server.running import OWNER, until

GERMAN = Pair("en", "de")
MEMORY = "/api/memory?source=en&target=de"
OPEN, CLOSE = ({"id": 1, "kind": kind} for kind in ("open", "close"))


@pytest.fixture
def server(server):
    yield server
    server.ask("DELETE", "/api/jobs?forget=true", headers=OWNER)
    server.ask("DELETE", MEMORY)


def stored_bytes(server):
    return b"".join(path.read_bytes() for path in (server.log.parent / "data").iterdir())


def test_a_job_is_listed_only_to_its_owner(server):
    job, other = server.job("a.txt", "Wait."), {"Kdmt-Owner": "the second user's secret"}
    server.ask("DELETE", "/api/jobs", headers=other)
    assert server.ask("GET", "/api/jobs", headers=other).json() == []
    assert server.ask("GET", "/api/jobs").status_code == 400
    assert [one["id"] for one in server.ask("GET", "/api/jobs", headers=OWNER).json()] == [
        job[-32:]
    ]


def test_a_correction_of_a_pdf_is_fitted_and_written(server):
    job = server.job("a.pdf", pdf(box(36, 28, 100, 18) + shown("Wait.")))
    findings = server.correct(job, 0, ["Bitte warten Sie. " * 6])["findings"]
    assert "layout" in [finding["kind"] for finding in findings]
    server.correct(job, 0, ["Abwarten."])
    assert seen(server.ask("GET", f"{job}/file?kind=document").content) == "Abwarten."


def test_the_next_job_has_a_confirmed_sentence_with_its_codes(server):
    page = '<p>Open the <a href="x">red</a> hatch.</p>'
    runs = [OPEN, "Luke", CLOSE, " auf, die rote."]
    assert server.correct(server.job("a.html", page), 0, runs, confirmed=True)["confirmed"]
    delivered = server.ask("GET", f"{server.job('b.html', page)}/file").text
    assert delivered == '<p><a href="x">Luke</a> auf, die rote.</p>'


@pytest.mark.parametrize(
    ("corrections", "expected"),
    [
        pytest.param([{"confirmed": True}], "Zu damit.", id="over-the-memory-file"),
        pytest.param([{}], "Deckel zulassen.", id="only-edited"),
        pytest.param([{"confirmed": True}, {}], "Deckel zulassen.", id="taken-back"),
        pytest.param([{"confirmed": True, "remember": False}], "Deckel zulassen.", id="private"),
    ],
)
def test_what_is_remembered(server, corrections, expected):
    job = server.job("a.txt", "Keep the lid shut.")
    for fields in corrections:
        server.correct(job, 0, ["Zu damit."], **fields)
    assert server.translate("Keep the lid shut.")["translation"] == expected


def test_misplaced_codes_are_saved_but_not_confirmed_or_delivered(server):
    job = server.job("a.html", '<p>Open the <a href="x">hatch</a>.</p>')
    segment = server.correct(job, 0, ["Die ", CLOSE, "Luke", OPEN, " öffnen."], confirmed=True)
    assert (segment["confirmed"], segment["findings"][0]["kind"]) == (False, "markup")
    for kind in ("document", "xliff", "report"):
        error = server.ask("GET", f"{job}/file?kind={kind}").json()["error"]
        assert error.startswith("segment 1 (line 1): code 1 (link) ends before it has begun")
    assert "has no code 9" in server.correct(job, 0, [{"id": 9, "kind": "single"}])["error"]
    assert "over the limit" in server.correct(job, 0, ["long " * 30_000])["error"]
    assert server.segments(job)[0]["translation"] == "Die Luke öffnen."


def test_a_power_that_loses_its_code_is_an_error(server):
    job = server.job("a.html", "<p>Take 10<sup>6</sup> cells.</p>")
    findings = server.correct(job, 0, ["Nehmen Sie 106 Zellen."])["findings"]
    assert [finding["severity"] for finding in findings] == ["error"]


def test_a_new_term_is_verified_in_the_whole_job(server):
    job, glossary = (
        server.job("a.txt", "Open the door. Wait. Shut the door."),
        server.glossary("g", [("a", "b")]),
    )
    body = {"glossary": glossary, "term": "door", "translation": "Klappe"}
    server.ask("POST", f"{job}/terms", json=body)
    kinds = [[one["kind"] for one in segment["findings"]] for segment in server.segments(job)]
    assert kinds == [["term-missing"], [], ["term-missing"]]
    server.ask("DELETE", f"/api/glossaries/{glossary}")
    assert not any(segment["findings"] for segment in server.segments(job))


def test_an_edit_of_a_long_job_comes_to_be_verified_with_a_new_term(server):
    job, glossary = (
        server.job("a.txt", "Open the door.\n" * 101),
        server.glossary("g", [("a", "b")]),
    )
    path = f"{job}/segments/{server.segments(job)[0]['id']}"
    body = {"glossary": glossary, "term": "door", "translation": "Klappe"}
    server.ask("POST", f"{job}/terms", json=body)
    terms = until(lambda: server.ask("PUT", path, json={"runs": ["Klappe auf."]}).json()["terms"])
    assert terms[0]["used"] == "Klappe"
    server.ask("DELETE", f"/api/glossaries/{glossary}")


def test_what_is_deleted_is_gone_from_the_disk(server):
    job = server.job("Zyxfile.txt", "Call Zyxname today. " + "Wait. " * 5000)
    server.correct(job, 0, ["Zyxedit anrufen."])
    server.correct(job, 0, ["Zyxname heute anrufen."], confirmed=True)
    assert b"Zyxfile" in stored_bytes(server) and b"Zyxedit" not in stored_bytes(server)
    server.ask("DELETE", job)
    assert server.ask("GET", f"{job}/segments").status_code == 404
    assert b"Zyxfile" not in stored_bytes(server) and b"Wait." not in stored_bytes(server)
    found = server.ask("POST", "/api/memory/search?source=en&target=de", json={"text": "ZYXNAME"})
    [sentence] = found.json()["sentences"]
    server.ask("DELETE", f"/api/memory/{sentence['id']}")
    assert b"Zyx" not in stored_bytes(server) + server.log.read_bytes()


def test_a_draft_that_no_longer_opens_is_made_again_under_its_corrections(server):
    old = server.job("a.txt", "Open the gate. Wait.")
    server.correct(old, 0, ["Tor auf."])
    with closing(sqlite3.connect(server.log.parent / "data/work.sqlite")) as database, database:
        # Under another id, so that the server has it only on the disk. This draft is `{}`.
        database.execute("UPDATE jobs SET id = 'old' WHERE id = ?", [old[-32:]])
        for table in ("files", "corrections"):
            database.execute(f"UPDATE {table} SET job = 'old' WHERE job = ?", [old[-32:]])
        database.execute(
            "UPDATE files SET data = ? WHERE job = 'old' AND kind = 'draft'",
            [zlib.compress(b"\x80")],
        )
    assert server.ask("GET", "/api/jobs/old/file").status_code == 503
    assert until(lambda: server.ask("GET", "/api/jobs/old/file")).text.startswith("Tor auf. W")


def test_a_job_expires_unless_it_is_opened(tmp_path):
    with closing(open_work(tmp_path)) as database:
        store = JobStore(database)
        jobs = [store.add("me", name, "", b"x", GERMAN, (), Limits()) for name in ("a", "b")]
        with database.transaction(writes=True) as db:
            db.execute("UPDATE jobs SET opened = '2001-01-01T00:00:00.000Z'")
        store.touch(jobs[1].id)
        assert store.unopened_for(30) == jobs[:1]


def test_the_latest_translation_wins_in_all_layers(tmp_path, translator, monkeypatch):
    monkeypatch.setattr("kdmt.server.work.memory._RECENT", 2)
    pairs = [("Wash the filter daily.", "Alt."), ("Stop.", "Halt.")]
    given = Memory.from_pairs(pairs, source="en", target="de")
    base = Translator(translator("de").model, Glossary.empty("en", "de"), memory=given)
    with closing(open_work(tmp_path)) as database:
        store, memory = JobStore(database), StoredMemory(database)
        job = store.add("me", "a", "", b"x", GERMAN, (), Limits())
        for name, text in (("1", "Eins."), ("2", "Zwei."), ("3", "Drei.")):
            row = Row(name, None, None, Tagged(pairs[0][0]), Tagged(text))
            store.correct(job, row, Saved(pairs[0][0], [text], True), True, "")
            layered = memory.added_to(base).memory
            asked = ("Wash the filter daily.", "Wash the filter weekly.", "Stop.")
            assert [layered.find(one).target for one in asked] == [text, text, "Halt."]
        memory.clear(GERMAN)
        assert memory.added_to(base).memory is given
