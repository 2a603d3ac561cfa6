import pytest

from kdmt.errors import KdmtError
from tests.documents.translators import identity, reverse, saying, shout, texts, translated, write


def srt(*cues, step=1):
    return "\n".join(
        f"{n}\n00:00:{n * step:02},000 --> 00:00:{n * step:02},900\n{cue}\n"
        for n, cue in enumerate(cues, 1)
    )


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        pytest.param(srt("Close the\nair", "valve.", "Wait."), ["Close the air valve.", "Wait."],
                     id="sentence-over-cues"),
        pytest.param(srt("One", "two", step=10), ["One", "two"], id="long-pause"),
        pytest.param(srt("- Yes\n- No"), ["Yes", "No"], id="two-speakers"),
        pytest.param(srt("-5 is cold"), ["-5 is cold"], id="minus-sign"),
        pytest.param(srt("(beeps)", "Stop"), ["(beeps)", "Stop"], id="sound"),
        pytest.param(srt("Take", "42", "now."), ["Take 42 now."], id="number-as-text"),
        pytest.param(srt("A.", "B.").replace("\n\n", "\n"), ["A.", "B."], id="no-blank-lines"),
        pytest.param(srt("A.", "B.").replace("\n", "\n\n"), ["A.", "B."], id="doubled-line-ends"),
        pytest.param(srt("A.", "", "B."), ["A.", "B."], id="empty-cue"),
    ],
)  # fmt: skip
def test_units(tmp_path, content, expected):
    path = write(tmp_path, "a.srt", content)
    assert texts(path) == expected
    assert translated(path, identity).decode() == content


@pytest.mark.parametrize(
    ("cues", "translator", "expected"),
    [
        pytest.param(["aa <b>bb</b>", "cc dd"], reverse, ["DD CC", "<b>BB</b> AA"], id="tag"),
        pytest.param(["<i>aa bb</i>", "<i>cc dd</i>"], reverse, ["<i>DD CC</i>", "<i>BB AA</i>"],
                     id="italics-close-in-each-cue"),
        pytest.param(["{\\an8}aa\nbb"], reverse, ["{\\an8}BB\nAA"], id="position-and-lines"),
        pytest.param(["- aa bb\n- cc"], reverse, ["- BB AA\n- CC"], id="dashes"),
        pytest.param(["aa\nbb", "cc"], saying("Eins"), ["Eins", "…"], id="too-few-words"),
    ],
)  # fmt: skip
def test_cues_keep_their_times(tmp_path, cues, translator, expected):
    path = write(tmp_path, "a.srt", srt(*cues).replace("\n", "\r\n"))
    assert translated(path, translator).decode() == srt(*expected).replace("\n", "\r\n")


def test_webvtt(tmp_path):
    frame = (
        "WEBVTT - pump\nKind: captions\n\nSTYLE\n::cue {{ color: red }}\n\nNOTE a note\nin two\n\n"
        "intro\n00:01.000 --> 00:02.000 line:0\n<v Ann>{}\n\nNOTE end\n"
    )
    path = write(tmp_path, "a.vtt", frame.format("a &lt; b"))
    assert texts(path) == ["a < b"]
    assert translated(path, saying("x --> y & z")).decode() == frame.format("x --&gt; y &amp; z")


@pytest.mark.parametrize(
    ("content", "line"),
    [("Just prose.", 1), (srt("A.") + "\n2\n00:00:xx --> 00:00:03,000\nB.", 6)],
)
def test_bad_times_name_their_line(tmp_path, content, line):
    with pytest.raises(KdmtError, match=f"line {line}: expected a cue's times"):
        texts(write(tmp_path, "a.srt", content))


def test_dots_between_cues_do_not_cut_a_sentence(tmp_path):
    cues = "1\n0:01,0 --> 0:02,0\n{}...\n\n2\n0:02,0 --> 0:03,0\n<i>...{}</i>\n"
    path = write(tmp_path, "a.srt", cues.format("one two", "six ten."))
    assert texts(path) == ["one two six ten."]
    assert translated(path, shout).decode() == cues.format("ONE TWO", "SIX TEN.")


def test_text_after_a_comment_belongs_to_no_cue(tmp_path):
    content = "WEBVTT\n\n00:01.000 --> 00:02.000\nhello\n\nNOTE mine\n\nworld\n"
    with pytest.raises(KdmtError, match="line 8: expected a cue's times"):
        texts(write(tmp_path, "a.vtt", content))


def test_words_go_to_the_cue_of_their_source(tmp_path):
    pairs = [("Take", "Nehmen Sie"), ("white", "weiße"), ("one", "Tablette"), ("and", "und")]
    pairs += [("that", "die"), ("blue", "blaue"), ("evening", "abends")]
    path = write(tmp_path, "a.srt", srt("Take a white one", "and that blue thing in the evening."))
    output = translated(
        path, saying("Nehmen Sie eine weiße Tablette und die blaue abends.", *pairs)
    )
    assert output.decode() == srt("Nehmen Sie eine weiße Tablette", "und die blaue abends.")
