"""Starting, stopping, and being killed."""

import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from kdmt import KdmtError
from kdmt.knowledge import Glossary
from kdmt.server.limits import Limits
from kdmt.server.listening import claimed
from kdmt.server.pairs import Pair
from kdmt.server.store import Store, Stored
from kdmt.server.terms import Terms
from kdmt.server.work.schema import open_work
from tests.server.running import ENVIRONMENT, KDMT, Server, long_text, until

KILLED_IN_MID_WRITE = """
import os, sys, pathlib
from kdmt.server.limits import Limits
from kdmt.server.pairs import Pair
from kdmt.server.store import Store

class Fatal(dict):
    def __len__(self):
        os._exit(9)

# The first is too large for SQLite's cache, so that the file itself is half changed.
new = {Pair("en", "de"): {str(n): ["x" * 400] for n in range(20000)}, Pair("en", "fr"): Fatal()}
Store(pathlib.Path(sys.argv[1]), Limits()).change(sys.argv[2], lambda _: new, "changed")
"""
FORMAT_1 = """
CREATE TABLE glossaries (id TEXT PRIMARY KEY, name TEXT, created TEXT, revision INTEGER);
CREATE TABLE dictionaries (glossary TEXT REFERENCES glossaries ON DELETE CASCADE,
  source TEXT, target TEXT, size INTEGER, entries TEXT, PRIMARY KEY (glossary, source, target));
PRAGMA user_version = 1;
INSERT INTO glossaries VALUES ('one', 'Türen', '2026-01-02T03:04:05.678Z', 7),
  ('two', 'emptied', '2026-01-03T00:00:00.000Z', 2);
INSERT INTO dictionaries VALUES ('one', 'en', 'de', 2, '{"door": ["Tür", "Tor"], "a; b": ["c"]}'),
  ('one', 'en', 'fr', 1, '{"door": ["porte"]}');
"""


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--to de --host 0.0.0.0", 1, "needs a key"),
        ("--to de --api-key=", 1, "not empty"),
        ("", 2, "name a target language"),
        ("--pair de", 2, "is not FROM:TO"),
        ("--pair en:de=./absent --port 0", 1, "absent"),
    ],
)
def test_refuses_to_start(tmp_path, options, code, message):
    command = [KDMT, "serve", "--data-dir", tmp_path, *options.split()]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT, timeout=120)
    assert (done.returncode, message in done.stderr) == (code, True), done.stderr


def test_port_is_claimed_early_but_not_yet_open():
    with claimed("127.0.0.1", 0, has_key=False) as [one]:
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(one.getsockname())
        one.listen()
        taken = claimed("127.0.0.1", one.getsockname()[1], has_key=False)
        with pytest.raises(KdmtError, match="try another --port"), taken:
            pass


def test_the_command_line_does_not_import_the_server_libraries():
    code = "import sys, kdmt.cli; sys.exit(bool({'fastapi', 'starlette'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_kill_in_mid_write_leaves_the_old_glossary(tmp_path):
    old = {Pair("en", "de"): {"valve": ["Ventil"]}}
    with closing(Store(tmp_path, Limits())) as store:
        made = store.create("kept", old)
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, tmp_path, made.id])
    assert killed.returncode == 9 and (tmp_path / "glossaries.sqlite").stat().st_size > 1 << 20
    with closing(Store(tmp_path, Limits())) as store:
        assert store.read(made.id) == (made, old)


@pytest.mark.parametrize(
    ("name", "open_it"),
    [("glossaries.sqlite", lambda folder: Store(folder, Limits())), ("work.sqlite", open_work)],
)
def test_a_newer_format_is_refused(tmp_path, name, open_it):
    with closing(sqlite3.connect(tmp_path / name)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(KdmtError, match="from a newer kdmt"):
        open_it(tmp_path)


def test_glossaries_of_format_1_open_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "glossaries.sqlite")) as database:
        database.executescript(FORMAT_1)
    german, french = Pair("en", "de"), Pair("en", "fr")
    entries = {german: {"door": ["Tür", "Tor"], "a; b": ["c"]}, french: {"door": ["porte"]}}
    first = Stored("one", "Türen", "2026-01-02T03:04:05.678Z", 7, {german: 2, french: 1})
    for _ in range(2):  # as it is converted, and after that
        with closing(Store(tmp_path, Limits())) as store:
            assert [one.name for one in store.all()] == ["Türen", "emptied"]
            assert store.read("one") == (first, entries)
            [found] = Terms(store).over(Glossary.empty("en", "de"), ["one"]).read(["a door"])
            assert found.matches[0].targets == ("Tür", "Tor")


def test_kills_a_restart_and_a_clean_stop(tmp_path):
    first = Server.start(tmp_path, "--to", "de", "--threads", "1")
    try:
        glossary = first.glossary("kept", [("valve", "Schieber")])
        with ThreadPoolExecutor() as threads:
            answer = threads.submit(first.translate, long_text(24))
            until(lambda: first.metric("sentences") or answer.done())
            workers(first)[0].kill()
            assert answer.result()["translation"].count("Ventil") == 24
        until(lambda: first.metric("worker_restarts") == first.metric("workers") == 1)
        [orphan] = workers(first)
        done = first.job("a.txt", "Keep the door shut. Wait.")
        first.correct(done, 0, ["Tür zulassen!"], confirmed=True)
        first.correct(done, 1, ["Halb fert"])
        running = first.job("b.txt", long_text(40), wait=False)
    finally:
        first.process.kill()
    until(lambda: not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE)

    second = Server.start(tmp_path, "--to", "de", "--threads", "1", "--keep-minutes", "0.001")
    try:
        path = f"/api/documents/{second.upload('a.txt', 'the valve').json()['id']}"
        until(lambda: second.ask("GET", path).status_code == 404)
        assert second.ask("GET", f"{done}/file").text == "Tür zulassen! Halb fert"
        assert [one["confirmed"] for one in second.segments(done)] == [True, False]
        assert second.translate("Keep the door shut.")["translation"] == "Tür zulassen!"
        assert until(lambda: second.ask("GET", running).json()["segments"]) == 40
        [worker] = workers(second)
        with ThreadPoolExecutor() as threads:
            answer = threads.submit(second.translate, long_text(8), glossaries=[glossary])
            until(lambda: second.metric("sentences") or answer.done())
            assert second.stop() == 0
            assert answer.result()["translation"].count("Schieber") == 8
    finally:
        second.process.kill()
    assert not worker.is_running() and "Traceback" not in second.log.read_text()
