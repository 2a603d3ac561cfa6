"""Terms through the whole pipeline, on the real t5-small. The sentences are model-written."""

import multiprocessing
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kdmt import KdmtError, TermGraph, Translator
from kdmt.knowledge import InlineTerm
from kdmt.translator import Text


@pytest.mark.parametrize(
    ("language", "source", "pairs", "wanted", "unwanted"),
    [
        pytest.param(
            "de", "Close the door.", [("door", "Öffnung")], r"[Dd]ie Öffnung\b", "Tür", id="plain"
        ),
        pytest.param(
            "de",
            "Three doctors examined the child.",
            [("doctor", "Fachkraft")],
            r"^Drei Fachkräfte ",
            "Ärzte",
            id="plural-with-umlaut",
        ),
        pytest.param(
            "de",
            "Check the water pressure every week.",
            [("water", "Kühlmittel")],
            r"Kühlmittel-?[Dd]ruck",
            "Wasser",
            id="compound",
        ),
        pytest.param(
            "fr",
            "The results are in the report.",
            [("report", "synthèse")],
            r"dans la synthèse",
            "rapport",
            id="article-follows-gender",
        ),
        pytest.param(
            "fr",
            "The first pump is slower than the second pump.",
            [("pump", "turbine")],
            r"turbine.*turbine",
            "pompe",
            id="each-occurrence",
        ),
        pytest.param(
            "de",
            "Open Quick Start and read the text.",
            [("Quick Start", "Quick Start")],
            "Quick Start",
            "Schnell",
            id="do-not-translate",
        ),
        pytest.param(
            "de", "The tank is full.", [("tank", "Ölbehälter")], "Ölbehälter", "Tank", id="umlaut"
        ),
        pytest.param(
            "de",
            "Older engines need more oil.",
            [("oil", "Öl")],
            "^Ältere.* Öl",
            "Ölt",
            id="other-umlaut",
        ),
        pytest.param(
            "de",
            "Close the Acme™ valve.",
            [("Acme™", "Acme™"), ("valve", "Absperrorgan")],
            "Acme™[ -]Absperrorgan",
            "™™",
            id="trade-mark",
        ),
        pytest.param(
            "de", "Open 微信 now.", [("微信", "微信")], "微信", "X1", id="unwritable-name"
        ),
        pytest.param(
            "fr",
            "The drug is a strong inhibitor.",
            [("inhibitor", "β-bloquant")],
            "β-bloquant",
            "inhibiteur",
            id="greek-letter",
        ),
        pytest.param(
            "fr",
            "EMERGENCY STOP",
            [("stop", "coupure")],
            "^COUPURE D.URGENCE$",
            "ARR",
            id="capitals",
        ),
        pytest.param(
            "de",
            "The patient needs a new bed.",
            [("bed", "Zitronenbaum"), ("bed", "Bett")],
            "Bett",
            "Zitrone",
            id="model-picks-among-forms",
        ),
    ],
)
@pytest.mark.parametrize("search", [{}, {"beam": 1}, {"full_grid": True}], ids=str)
def test_hard_terms(translator, language, source, pairs, wanted, unwanted, search):
    result = translator(language, pairs, **search).translate(source)
    assert re.search(wanted, result.text)
    assert unwanted not in result.text
    assert all(use.target for use in result.terms)


def test_soft_terms_can_be_overruled(translator):
    text = "The doctor opened the window."
    pairs = [("doctor", "Mediziner"), ("window", "Quitte-Zyx-Krokodil")]
    soft = translator("de", pairs, constraints="soft").translate(text)
    assert "Mediziner" in soft.text
    assert "Fenster" in soft.text
    assert [(f.kind, f.severity, f.source.of(text)) for f in soft.findings] == [
        ("term-missing", "warning", "window")
    ]
    assert "Arzt" in translator("de", pairs, constraints="soft", strength=0).translate(text).text
    strong = translator("de", pairs, constraints="soft", strength=20).translate(text)
    assert "Quitte-Zyx-Krokodil" in strong.text


@pytest.mark.parametrize(
    ("table", "source"),
    [
        pytest.param("door,,Tür", "Close the door.", id="only-forbidden"),
        pytest.param("door,Luke,Tür", "Close the door.", id="with-a-preferred-term"),
        pytest.param("door,,Tür", "The door handle is broken.", id="in-a-compound"),
    ],
)
def test_forbidden_terms_never_appear(translator, tmp_path, table, source):
    (tmp_path / "g.csv").write_text(f"en,de,de:forbidden\n{table}\n", "utf-8")
    assert "tür" in translator("de").translate(source).text.lower()
    result = translator("de", TermGraph.load(tmp_path / "g.csv")).translate(source)
    assert "tür" not in result.text.lower()


@pytest.mark.parametrize(
    ("row", "source", "wanted", "knowledge"),
    [
        pytest.param(
            "password,,Passwort", "Enter your password.", "Ihr Kennwort", True, id="known"
        ),
        pytest.param("car,,Auto", "The car is red.", "Fahrzeug|Wagen", False, id="searched"),
    ],
)
def test_a_word_that_is_only_forbidden_gives_way_with_a_warning(
    translator, tmp_path, row, source, wanted, knowledge
):
    (tmp_path / "g.csv").write_text(f"en,de,de:forbidden\n{row}\n", "utf-8")
    ours = translator("de", TermGraph.load(tmp_path / "g.csv"), knowledge=knowledge)
    result = ours.translate(source)
    assert re.search(wanted, result.text)
    assert [finding.kind for finding in result.findings] == ["term-rewording"]


def test_a_sense_left_to_the_model_is_the_same_throughout_a_document(translator, tmp_path):
    rows = "en,de,domain\nbank,Bank,finance\nbank,Ufer,geography\n"
    (tmp_path / "g.csv").write_text(rows, "utf-8")
    both = translator("de", TermGraph.load(tmp_path / "g.csv"))
    texts = ["The bank lends money.", "Call the bank.", "We sat on the bank of the river."]
    assert {result.terms[0].form for result in both.translate(texts)} == {"Bank", "Ufer"}
    assert {result.terms[0].form for result in both.translate_documents([texts])[0]} == {"Bank"}


def test_a_sentence_full_of_terms_keeps_them_all(translator):
    names = "pump valve hose tank fan belt pipe cable motor switch screw lamp door wheel".split()
    pairs = [(name, f"Teil{chr(97 + index)}werk") for index, name in enumerate(names)]
    result = translator("de", pairs).translate(f"Check the {', the '.join(names)}.")
    assert all(target in result.text for _, target in pairs)


def test_off_turns_off_terms_only(translator):
    result = translator("de", [("door", "Luke")], constraints="off").translate(
        "Door 5 is 1.5 m wide."
    )
    assert "Luke" not in result.text
    assert "1,5 m" in result.text


def test_a_texts_own_terms_override_the_glossary(translator):
    texts = [Text("Close the door.", (InlineTerm("door", ("Pforte",)),)), "Close the door."]
    own, listed = translator("de", [("door", "Luke")]).translate(texts)
    assert "Pforte" in own.text
    assert "Luke" in listed.text


def test_a_term_that_is_not_in_the_text_is_a_finding(translator):
    result = translator("de").translate(Text("Close the door.", (InlineTerm("pump", ("Pumpe",)),)))
    assert [finding.kind for finding in result.findings] == ["term-not-in-source"]


def test_n_best_all_hold_the_term(translator):
    result = translator("de", [("door", "Luke")], n_best=3).translate("Please close the door now.")
    texts = [result.text, *result.alternatives]
    assert len(set(texts)) == 3
    assert all("Luke" in text for text in texts)


def test_offsets_point_into_the_whole_text(translator):
    result = translator("de", [("door", "Luke")]).translate(
        "  It is cold.\n\nClose the door. Wait."
    )
    (use,) = result.terms
    assert (use.match.span.of(result.source), use.target.of(result.text)) == ("door", "Luke")
    assert [s.source.of(result.source) for s in result.segments][1] == "Close the door."


def test_order_batching_and_threads_change_nothing(translator):
    texts = [f"Open door {n} and tell the doctor about {n * 1.5} kg of waste." for n in range(30)]
    pairs = [("door", "Luke"), ("waste", "Sondermüll")]
    together = translator("de", pairs, threads=3).translate(texts)
    alone = translator("de", pairs, threads=1)
    assert together[::-7] == [alone.translate(text) for text in texts[::-7]]


@pytest.mark.parametrize("count", [pytest.param(20, id="threads"), pytest.param(200, id="forks")])
def test_an_interrupt_stops_the_workers(translator, count):
    def stop(done, total):
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        translator("de", threads=2).translate([f"Take {n} tablets." for n in range(count)], stop)
    assert threading.active_count() == before
    assert not multiprocessing.active_children()


def test_several_threads_may_translate_at_once(translator):
    shared = translator("de", [("door", "Luke")], threads=2)
    batches = [[f"Open door {n} now." for n in range(start, start + 25)] for start in (10, 50, 90)]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(shared.translate, batches))
    assert together == [shared.translate(batch) for batch in batches]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "klingonese"}, "unknown language"),
        ({"target": "en"}, "both en"),
        ({"target": "de", "constraints": "firm"}, "hard, soft or off"),
        ({"target": "de", "beam": 0}, "beam"),
        ({"target": "de", "glossary": TermGraph.from_pairs([("a", "b")], "en", "fr")}, "de"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(KdmtError, match=message):
        Translator.load("google-t5/t5-small", **options)
