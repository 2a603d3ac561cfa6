"""Editing one segment at a time, and what the report says of segments."""

import pytest

from kdmt import KdmtError
from kdmt.memory import Memory
from kdmt.report.facts import facts_of
from kdmt.review.bands import count_words
from kdmt.review.rows import rows_of
from kdmt.runtime.streaming.feeds import read_file
from kdmt.runtime.streaming.inputs import translate_files
from kdmt.translator.review import Review
from tests.conftest import calls
from tests.documents.translators import write
from tests.review.loop import stand_in

OPEN, CLOSE = {"id": 1, "kind": "open"}, {"id": 1, "kind": "close"}


def opened(folder, page, memory=None):
    file, translator = read_file(write(folder, "a.html", page), "en", "de"), stand_in(memory)
    [passages] = translate_files(translator, [file])
    return Review(file, passages, translator.glossary, translator.settings), passages


def drawn(runs):
    marks = {"open": "<{}>", "close": "</>", "single": "<{}/>"}
    return "".join(r if isinstance(r, str) else marks[r["kind"]].format(r["label"]) for r in runs)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        pytest.param("<b>Stop. </b>Go.", ["<bold>Stop.</>", "Go."], id="space-inside-a-pair"),
        pytest.param("<i>Stop. Go.</i>", ["Stop.", "Go."], id="pair-around-sentences"),
        pytest.param("Do <i>it. Go</i> on.", ["Do <italic>it.", "Go</> on."], id="pair-across"),
        pytest.param("<!--a-->Stop.<sup>3</sup>", ["Stop."], id="points-at-the-edges"),
        pytest.param("Pain<sup>3</sup> ends.", ["Pain<superscript 3/> ends."], id="citation"),
        pytest.param("Use <code>ls</code>", ["Use <code/>"], id="fixed-text"),
    ],
)
def test_a_sentence_has_its_own_codes(tmp_path, content, expected):
    _, passages = opened(tmp_path, f"<p>{content}</p>")
    segments = facts_of(list(rows_of(passages)), "en", "de", None)["segments"]
    assert [drawn(segment["source_runs"]) for segment in segments] == expected
    assert [drawn(s["target_runs"]).upper() for s in segments] == [e.upper() for e in expected]


def test_an_edit_is_verified_and_written(tmp_path):
    review, _ = opened(tmp_path, '<p>Stop. Give <a href="x">5 mg</a>.</p><p>Stop.</p>')
    assert list(review.rows) == ["k1-0", "k1-6", "k2-0"]
    assert [f.kind for f in review.verify("k1-6", ["Gib 5 g."]).segment.findings] == [
        "unit",
        "markup",
    ]
    edits = {"k1-6": [OPEN, "5 mg", CLOSE, " geben."], "k2-0": ["Halt."]}
    assert review.verify("k1-6", edits["k1-6"]).segment.findings == ()
    assert review.render(edits) == b'<p>STOP. <a href="x">5 mg</a> geben.</p><p>Halt.</p>'
    assert review.render({}) == b'<p>STOP. GIVE <a href="x">5 MG</a>.</p><p>STOP.</p>'


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        pytest.param({"k1-0": ["Gib."]}, r"line 1: .* code 1 \(link\) is missing", id="lost"),
        pytest.param({"k1-0": [{"id": 7, "kind": "open"}]}, "has no code 7", id="unknown-code"),
        pytest.param({"k9-0": ["Gib."]}, "has no segment k9-0", id="unknown-segment"),
    ],
)
def test_a_bad_edit_is_refused(tmp_path, edits, message):
    review, _ = opened(tmp_path, '<p>Give <a href="x">5 mg</a>.</p>')
    with pytest.raises(KdmtError, match=f"a.html.*{message}"):
        review.render(edits)


def test_the_work_of_an_edit_does_not_grow_with_the_document(tmp_path):
    def work(count):
        review, _ = opened(tmp_path, "".join(f"<p>Give {n} mg.</p>" for n in range(count)))
        return calls(review.verify, "k2-0", ["Gib 2 mg."])

    work(2)
    assert work(300) == work(2)


def test_words_are_counted_by_band(tmp_path):
    pairs = [("Stop now.", "Halt."), ("Open the big red lid.", "Öffnen.")]
    memory = Memory.from_pairs(pairs, source="en", target="de")
    page = "<p>Stop now. Open the big blue lid. Cats sleep here. Cats sleep here.</p>"
    rows = list(rows_of(opened(tmp_path, page, memory)[1]))
    summary = facts_of(rows, "en", "de", None)["summary"]
    words = {band: count["words"] for band, count in summary["bands"].items() if count["words"]}
    assert words == {"exact": 2, "repetition": 3, "75-84": 5, "new": 3}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        pytest.param("A 5-mg dose – now", 4, id="spaced"),
        pytest.param("关闭 valve。", 3, id="mixed"),
    ],
)
def test_words_are_counted(text, count):
    assert count_words(text) == count
