"""Text and JSON Lines in parts: the same results as all at once, in bounded memory."""

import gc
import io
import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kdmt import KdmtError, TermGraph
from kdmt.charsets import decode
from kdmt.runtime.streaming import batches, lines, sections, spool
from kdmt.runtime.streaming.batches import Failure, translate_feeds
from kdmt.runtime.streaming.feeds import read_file, stream_feed
from kdmt.runtime.streaming.inputs import translate_files
from kdmt.translator.files import translate_file
from tests.documents.test_plain import WRAPPED
from tests.runtime.runners import COMMAND, Shouter, numbered, shout_all

SENSES = """en,de,domain
cell,Zelle,biology
cell,Akku,electrics
nucleus,Kern,biology
charger,Ladegerät,electrics
"""


class Pipe(io.BufferedIOBase):
    """Gives its bytes in the given pieces, with a pause before each."""

    def __init__(self, pieces):
        self.pieces = [piece for piece in pieces if piece]

    def read1(self, size):
        return self.pieces.pop(0) if self.pieces else b""


@pytest.fixture(scope="module")
def shouter(translator, tmp_path_factory):
    path = tmp_path_factory.mktemp("terms") / "senses.csv"
    path.write_text(SENSES, "utf-8")
    return translator("de", TermGraph.load(path), threads=1).using(runner=shout_all)


def streamed(translator, stream, is_json=False, encoding=None, languages=()):
    return translate_feeds(translator, {0: stream_feed(stream, "in", is_json, encoding, languages)})


def outcome(pieces):
    pieces = list(pieces)
    return b"".join(p.data for p in pieces), [one for p in pieces for one in p.passages]


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            [WRAPPED, f"\n{WRAPPED}\n", "", "Größe", "The cell.", "A charger.", "word " * 25]
        ),
        max_size=12,
    ),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.integers(1, 150),
    st.sampled_from([200, 50_000]),
)
def test_pauses_never_change_a_result(shouter, blocks, newline, encoding, step, section):
    data = "\n".join(blocks).replace("\n", newline).encode(encoding)
    encoding = encoding.removesuffix("-sig")
    pipe = Pipe(data[at : at + step] for at in range(0, len(data), step))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sections, "SECTION", section)
        expected = outcome(streamed(shouter, io.BytesIO(data), encoding=encoding))
        assert outcome(streamed(shouter, pipe, encoding=encoding)) == expected
    source = decode(data, "in", encoding)
    assert expected[0].decode().count(newline) == source.count(newline)


@pytest.mark.parametrize(
    ("first", "at_once"),
    [
        pytest.param("Use the charger.\n", True, id="a-sentence"),
        pytest.param("Dosage\n", True, id="a-heading"),
        pytest.param("Put the cell in the charger.\n", True, id="sense-known-from-the-sentence"),
        pytest.param("Remove the cell.\n", False, id="sense-needs-context"),
        pytest.param(WRAPPED.splitlines(True)[0], False, id="may-be-wrapped"),
        pytest.param(WRAPPED.splitlines(True)[0] + "\n", True, id="paragraph-has-ended"),
    ],
)
def test_a_line_waits_only_for_what_could_change_it(shouter, first, at_once):
    pipe = Pipe([first.encode(), b"Use the charger.\n"])
    next(streamed(shouter, pipe))
    assert bool(pipe.pieces) is at_once


def test_a_line_that_ends_open_waits_for_the_next(shouter):
    pipe = Pipe([b"Do not\n", b"open it.\n"])
    [piece] = (one for one in streamed(shouter, pipe, languages=["en"]) if one.passages)
    assert [passage.translation.source for passage in piece.passages] == ["Do not open it."]


def test_a_line_that_went_ahead_is_still_context(shouter):
    data, _ = outcome(streamed(shouter, Pipe([b"A charger.\n", b"The cell.\n"])))
    assert data.decode() == "A CHARGER. Ladegerät\nTHE CELL. Akku\n"


@pytest.mark.parametrize("size", [1, 700, 10**6])
def test_batches_never_change_a_result(shouter, tmp_path, monkeypatch, size):
    monkeypatch.setattr(sections, "SECTION", 300)
    monkeypatch.setattr(batches, "CHARACTERS_A_WORKER", size)
    path = tmp_path / "in.txt"
    path.write_text(f"A charger.\nThe cell.\n\n{WRAPPED}\n\n{numbered(20)}The cell.\n\n" * 3)
    passages = translate_file(shouter, path, tmp_path / "out.txt")
    file = read_file(path, "en", "de")
    [expected] = translate_files(shouter, [file])
    assert list(passages) == expected
    assert (passages[-1].place, passages[1:3]) == ("line 86", expected[1:3])
    assert (tmp_path / "out.txt").read_bytes() == file.render([p.translation for p in expected])


def test_a_long_line_in_an_earlier_section_still_shows_that_nothing_is_wrapped(monkeypatch):
    monkeypatch.setattr(sections, "SECTION", 100)
    feed = stream_feed(io.BytesIO(f"{'x' * 120}\n{WRAPPED}\n".encode()), "in", False)
    assert sum(len(part.places) for part in feed.parts(None)) == 4


def test_a_section_does_not_end_inside_a_wrapped_sentence(monkeypatch):
    monkeypatch.setattr(sections, "SECTION", 200)
    feed = stream_feed(io.BytesIO(f"{WRAPPED}\n\n".encode() * 5), "in", False)
    texts = [text.text for part in feed.parts(None) for text in part.documents[0]]
    assert texts == [textwrap.shorten(WRAPPED, 999)] * 5


@pytest.mark.parametrize("suffix", [".txt", ".jsonl"])
def test_ten_times_the_input_takes_the_same_memory(translator, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(sections, "SECTION", 1000)
    monkeypatch.setattr(batches, "CHARACTERS_A_WORKER", 2000)
    monkeypatch.setattr(spool, "_IN_MEMORY", 1)
    line = "Close door {}." if suffix == ".txt" else '{{"source": "Close door {}."}}'
    path, held = tmp_path / f"in{suffix}", []

    def count_objects_at_the_end(requests):
        # Objects and not bytes: a cache may rebuild its table at any time, however full it is.
        if any(request.source.text == "Close door 0." for request in requests):
            gc.collect()
            held.append(sys.getallocatedblocks())
        return shout_all(requests)

    shouter = translator("de", threads=1).using(runner=count_objects_at_the_end)
    for count in (3000, 300, 3000):  # the first run loads what is loaded once, and fills the caches
        path.write_text("".join(reversed(numbered(count, line).splitlines(True))))
        assert len(translate_file(shouter, path, tmp_path / f"out{suffix}")) == count
    # All at once, each line takes about 40 objects.
    assert held[2] - held[1] < 2700 * 5


BAD_LINES = [
    pytest.param(False, b"ok\nok\n5 \x81g\nok\n", "line 3: not valid", id="bytes"),
    pytest.param(False, b"\xef\xbb\xbfok\nok\n\xc3", "line 3: not valid utf-8", id="cut-short"),
    pytest.param(False, b"ok\rok\ra\0b", "line 3: a NUL", id="nul"),
    pytest.param(True, b'{"source": "ok"}\n' * 2 + b"{\n", "line 3: not JSON", id="json"),
]


@pytest.mark.parametrize(("is_json", "data", "message"), BAD_LINES)
def test_a_bad_line_in_a_file_is_found_before_any_work(shouter, tmp_path, is_json, data, message):
    path, runner = tmp_path / ("in.jsonl" if is_json else "in.txt"), Shouter()
    path.write_bytes(data)
    with pytest.raises(KdmtError, match=message):
        translate_file(shouter.using(runner=runner), path, tmp_path / "out")
    assert (runner.calls, list(tmp_path.iterdir())) == ([], [path])


@pytest.mark.parametrize(("is_json", "data", "message"), BAD_LINES)
def test_a_bad_line_in_a_pipe_loses_nothing_before_it(shouter, is_json, data, message):
    *pieces, last = streamed(shouter, Pipe([data]), is_json)
    assert outcome(pieces)[0].count(b"OK") == 2
    assert isinstance(last, Failure)
    assert f"in, {message}" in str(last.error)


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        pytest.param(b"ok\n" + b"x" * 2000, None, "line 2: longer than the limit", id="long-line"),
        pytest.param(b"%PDF-1.7\n", None, "is a PDF", id="pdf"),
        pytest.param(b"ok", "hex", "unknown encoding", id="not-a-text-encoding"),
        pytest.param(b"o\0k\0", None, "line 1: a NUL.*utf-16", id="no-byte-order-mark"),
    ],
)
def test_refused_streams(monkeypatch, data, encoding, message):
    monkeypatch.setattr(lines, "MAX_LINE", 1000)
    monkeypatch.setattr(lines, "_CHUNK", 100)
    with pytest.raises(KdmtError, match=message):
        stream_feed(io.BytesIO(data), "in", False, encoding)


def test_the_command_answers_each_json_line_while_its_input_is_open():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "--jsonl"], encoding="utf-8", **pipes) as process:
        for word in ("Luke", "Pforte"):
            line = {"source": "Close the door.", "terms": [{"source": "door", "target": [word]}]}
            print(json.dumps(line), file=process.stdin, flush=True)
            assert word in json.loads(process.stdout.readline())["translation"]
    assert process.returncode == 0


def test_output_appended_to_its_own_input_is_refused(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text("Stop.\n")
    if not Path("/proc/self/fd").exists():
        pytest.skip("only Linux names the file behind a stream")
    with path.open("rb") as stdin, path.open("ab") as stdout:
        done = subprocess.run(COMMAND, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE)
    assert (done.returncode, path.read_text()) == (1, "Stop.\n")
    assert b"is also an input" in done.stderr
