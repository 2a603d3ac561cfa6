"""A term's gender, plural and exact case, from a file to a translation."""

import json
from itertools import permutations

import pytest
from openpyxl import Workbook

from kdmt.knowledge import TermGraph
from kdmt.translator.checking import check_texts

ROWS = [
    ["en", "de", "gender", "plural", "exact_case"],
    ["door", "Flunk", "m", "Flünke", ""],
    ["app", "eApp", "", "", "yes"],
]
TBX = """<martif type="TBX" xml:lang="en"><text><body>
<termEntry><langSet xml:lang="en"><tig><term>door</term></tig></langSet>
<langSet xml:lang="de"><tig><term>Flunk</term><termNote type="x-plural">Flünke</termNote>
<termNote type="grammaticalGender">masculine</termNote></tig></langSet></termEntry>
<termEntry><langSet xml:lang="en"><tig><term>app</term>
<termNote type="x-exactCase">yes</termNote></tig></langSet>
<langSet xml:lang="de"><tig><term>eApp</term>
<termNote type="x-exactCase">yes</termNote></tig></langSet></termEntry>
</body></text></martif>"""
CONCEPTS = [
    [{"text": "door"}, {"text": "Flunk", "gender": "masculine", "plural": "Flünke"}],
    [{"text": "app", "exact_case": True}, {"text": "eApp", "exact_case": True}],
]
FEATURES = [
    ("door", "", "", False),
    ("Flunk", "masculine", "Flünke", False),
    ("app", "", "", True),
    ("eApp", "", "", True),
]
FORMATS = ["csv", "xlsx", "tbx", "json"]


def native(version, concepts):
    terms = ([en | {"language": "en"}, de | {"language": "de"}] for en, de in concepts)
    records = [{"terms": pair} for pair in terms]
    return json.dumps({"format": "kdmt-terms", "version": version, "concepts": records})


@pytest.fixture
def load(write, tmp_path):
    def load(extension):
        if extension == "xlsx":
            book = Workbook()
            for row in ROWS:
                book.active.append(row)
            book.save(tmp_path / "a.xlsx")
            return TermGraph.load(tmp_path / "a.xlsx")
        texts = {"csv": "\n".join(map(",".join, ROWS)), "tbx": TBX, "json": native(2, CONCEPTS)}
        return TermGraph.load(write(f"a.{extension}", texts[extension]))

    return load


def features(graph):
    return [(t.text, t.gender, t.plural, t.exact_case) for c in graph for t in c.terms]


@pytest.mark.parametrize(("first", "second"), list(permutations(FORMATS, 2)))
def test_they_are_read_and_survive_conversion(load, tmp_path, first, second):
    graph = load(first)
    graph.save(path := tmp_path / f"b.{second}")
    assert features(graph) == features(TermGraph.load(path)) == FEATURES


def test_version_1_opens_and_is_written_where_it_is_enough(write, tmp_path):
    graph = TermGraph.load(write("a.json", native(1, [[{"text": "door"}, {"text": "Tür"}]])))
    assert features(graph) == [("door", "", "", False), ("Tür", "", "", False)]
    graph.save(path := tmp_path / "b.json")
    assert json.loads(path.read_text("utf-8"))["version"] == 1


CHECKED = {
    "right-gender": ("Close the door.", "Schließen Sie den Flunk.", 0),
    "wrong-gender": ("Close the door.", "Schließen Sie die Flunk.", 1),
    "right-plural": ("Close two doors.", "Schließen Sie zwei Flünke.", 0),
    "wrong-plural": ("Close two doors.", "Schließen Sie zwei Flunks.", 1),
    "right-case": ("Open the app.", "Öffnen Sie die eApp.", 0),
    "wrong-case": ("Open the app.", "Öffnen Sie die Eapp.", 1),
    "other-case-in-the-source": ("Open the APP now.", "Öffnen Sie jetzt das Programm.", 0),
}


@pytest.mark.parametrize(("source", "translation", "faults"), CHECKED.values(), ids=CHECKED)
def test_check_holds_a_translation_to_them(load, source, translation, faults):
    [result] = check_texts([(source, translation)], target="de", glossary=load("csv"))
    assert len(result.findings) == faults


def test_exact_case_may_be_the_translation_s_alone(write):
    glossary = TermGraph.load(write("a.csv", "en,de,de:exact_case\napp,eApp,yes"))
    [result] = check_texts([("App is free.", "Die Eapp ist frei.")], target="de", glossary=glossary)
    assert [one.message for one in result.findings] == ["“Eapp” must have the capitals of “eApp”"]


def test_check_accepts_each_synonym_of_a_cell(write):
    pairs = [("Set the size.", f"Wählen Sie {noun}.") for noun in ("das Format", "die Art")]
    glossary = TermGraph.load(write("a.csv", "en,de\nsize,Größe; Format"))
    results = check_texts(pairs, target="de", glossary=glossary)
    assert [[one.kind for one in result.findings] for result in results] == [[], ["term-missing"]]


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        pytest.param("Close the door.", "den Flunk", id="gender"),
        pytest.param("The room has two doors.", "zwei Flünke", id="plural"),
        pytest.param("The app is free.", " eApp ", id="exact-case"),
    ],
)
def test_a_translation_follows_them(load, translator, source, wanted):
    assert wanted in translator("de", load("csv"), threads=1).translate(source).text
