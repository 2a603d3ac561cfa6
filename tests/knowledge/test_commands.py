import csv
import io
import random
import runpy
from pathlib import Path

import pytest
from lxml import etree
from typer.testing import CliRunner

from kdmt.cli.terms import app
from kdmt.errors import KdmtError
from kdmt.knowledge import TermGraph
from kdmt.knowledge.check import check_graph
from kdmt.languages import get_language


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_import_merges_and_keeps_a_plain_table_plain(write, tmp_path):
    first, second = (
        write("a.csv", "en,de\nvalve,Hahn\npump,Pumpe"),
        write("b.tsv", "en\tde\nvalve\tVentil"),
    )
    result = run("import", first, second, "-o", tmp_path / "out.csv")
    assert "2 concepts, 4 terms" in result.stderr
    assert (tmp_path / "out.csv").read_text() == "en,de\npump,Pumpe\nvalve,Ventil\n"


def test_import_writes_nothing_over_an_input_or_after_an_error(write, tmp_path):
    good, bad = write("a.csv", "en,de\nvalve,Hahn"), write("b.csv", "en,de\nvalve")
    with pytest.raises(KdmtError, match="is also an input"):
        run("import", good, "-o", good)
    with pytest.raises(KdmtError, match="line 2"):
        run("import", good, bad, "-o", tmp_path / "out.tbx")
    assert sorted(tmp_path.iterdir()) == [good, bad]


PROBLEMS = {
    "clean": ("en,de\nvalve,Ventil\nMRI,MRT", []),
    "two-translations": ("en,de\nvalve,Ventil\nValve,Hahn", ["conflict"]),
    "separated-senses": ("en,de,domain\nvalve,Ventil,pumps\nvalve,Klappe,heart", []),
    "allowed-and-forbidden": (
        "en,de,status\nvalve,Hahn,\nvalve,Hahn,forbidden",
        ["conflict", "untranslated"],
    ),
    "duplicate": ("en,de\nvalve,Ventil\nvalve,Ventil", ["duplicate"]),
    "cycle": ("en,de,is_a\npump,Pumpe,machine\nmachine,Maschine,pump", ["cycle"]),
    "own-parent": ("id,en,de,is_a\np,pump,Pumpe,p", ["cycle"]),
    "related-both-ways": ("en,de,related\npump,Pumpe,hose\nhose,Schlauch,pump", []),
    "broken-link": ("en,de,is_a\npump,Pumpe,machine", ["broken-link"]),
    "acronym": ("en,de\nCAT,CT", ["ordinary-word"]),
    "name-of-ordinary-words": ("en,de\nClear Flow,Clear Flow", ["ordinary-word"]),
    "untranslated": ("en,de,fr\npump,,pompe", ["untranslated"]),
}


@pytest.mark.parametrize(("text", "kinds"), PROBLEMS.values(), ids=PROBLEMS)
def test_check(write, text, kinds):
    path = write("a.csv", text)
    assert [p.kind for p in check_graph(TermGraph.load(path), target="de")] == kinds
    assert run("check", path, "--to", "de", "--strict").exit_code == (3 if kinds else 0)


def test_the_starter_graphs_have_no_fault_but_the_acronym_that_they_show():
    assert [p.concepts for p in check_graph(TermGraph.load("medical", "technical"))] == [("all",)]


def test_show_prints_and_draws_text_as_text(write, tmp_path):
    path = write("a.csv", "en,de,is_a\n<b> & co,Tag,markup\nmarkup,Auszeichnung,")
    result = run("show", "auszeichnung", path, "-o", tmp_path / "a.svg")
    assert "narrower     <b> & co" in result.stdout
    texts = [element.text for element in etree.parse(tmp_path / "a.svg").iter("{*}text")]
    assert {"markup", "de: Auszeichnung", "narrower", "<b> & co"} <= set(texts)


NOUNS = {
    "blood pressure": "Blutdruck",
    "infusion pump": "Infusionspumpe",
    "temperature": "Temperatur",
    "medication": "Medikation",
    "catheter": "Katheter",
}
FRAMES = {
    "Check the {} and the {}.": "Prüfen Sie die {} und die {}.",
    "The {} is near the {}.": "Die {} ist bei der {}.",
    "Without a {}, note the {}.": "Notieren Sie die {1} ohne {0}.",
    "No {} for this {}.": "Keine {} für diese {}.",
}


@pytest.fixture
def corpus(write):
    generator = random.Random(1)
    lines = ["en\tde"]
    for _ in range(150):
        frame, nouns = generator.choice(list(FRAMES)), generator.sample(list(NOUNS), 2)
        lines.append(f"{frame.format(*nouns)}\t{FRAMES[frame].format(*map(NOUNS.get, nouns))}")
    return write("corpus.tsv", "\n".join(lines))


def test_extract_ranks_the_terms_first_and_its_output_is_a_glossary(corpus, tmp_path):
    run("extract", corpus, "--to", "de", "--top", 5, "-o", tmp_path / "new.xlsx")
    graph = TermGraph.load(tmp_path / "new.xlsx")
    assert dict(tuple(term.text for term in concept.terms) for concept in graph) == NOUNS


def test_extract_proposes_only_what_the_base_lacks(corpus, write):
    base = write("base.csv", "en,de\nCatheter,Sonde\npump,Pumpe")
    rows = list(
        csv.DictReader(io.StringIO(run("extract", corpus, "--to", "de", "--base", base).stdout))
    )
    assert {row["en"] for row in rows} & set(NOUNS) == set(NOUNS) - {"catheter"}
    assert all(row["en"].lower() in row["example"].lower() for row in rows)


@pytest.mark.parametrize(
    ("phrase", "plural", "expected"),
    [
        pytest.param("regulären Ausdruck", False, "regulärer Ausdruck", id="gender-from-corpus"),
        pytest.param("akuten Infektion", False, "akute Infektion", id="gender-from-suffix"),
        pytest.param("Neuen Ausdruck", False, "neuer Ausdruck", id="starts-a-sentence"),
        pytest.param("klinischen Studien", True, "klinische Studien", id="plural"),
        pytest.param("Arzneimittels", False, "Arzneimittel", id="genitive"),
        pytest.param("Menü Ansicht", False, "Menü Ansicht", id="no-adjective"),
    ],
)
def test_german_terms_are_proposed_in_the_nominative(phrase, plural, expected):
    assert get_language("de").citation_form(phrase, plural=plural) == expected


def test_the_orphanet_example_gives_terms_that_fit_a_sentence(shared):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/orphanet.py"))
    graph = example["load_orphanet"](shared / "data/orphanet")
    sentence = "Give 5 IU to all children with acute lymphoblastic leukaemia or Marfan syndrome."
    [matches] = graph.glossary("en", "fr").match([sentence])
    assert len(graph) == 7420
    assert [m.targets for m in matches] == [
        ("leucémie lymphoblastique aiguë",),
        ("syndrome de Marfan",),
    ]
    assert (
        example["turned_round"]("Pankreatitis, chronische, akute")
        == "akute chronische Pankreatitis"
    )
