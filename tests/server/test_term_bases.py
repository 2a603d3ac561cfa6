"""What a stored glossary keeps of a term base, through edits and exports."""

from urllib.parse import unquote

import pytest

from kdmt import TermGraph
from kdmt.knowledge.concepts import Concept, Term
from kdmt.knowledge.formats import FORMATS
from kdmt.server.pairs import Pair
from kdmt.server.term_details import as_concepts, fitted

GERMAN = Pair("en", "de")
DOOR = Concept(
    "door",
    (
        Term("door", "en", part_of_speech="noun"),
        Term("hatch", "en", "admitted"),
        Term("Klappe", "de", gender="feminine"),
        Term("Tür", "de", "forbidden"),
    ),
    definition="It shuts.",
)
PLAIN = Concept("#1", (Term("lid", "en"), Term("Deckel", "de")))
BOTH = {"door": ["Klappe"], "hatch": ["Klappe"]}


def described(concepts):
    def name(term):
        return "!" * (term.status == "forbidden") + term.text + term.gender[:1].upper()

    return sorted(" ".join(sorted(map(name, concept.terms))) for concept in concepts)


@pytest.mark.parametrize(
    ("entries", "forbidden", "expected"),
    [
        pytest.param(BOTH, None, ["!Tür KlappeF door hatch"], id="unchanged"),
        pytest.param({"door": ["Klappe"]}, None, ["!Tür KlappeF door"], id="synonym-deleted"),
        pytest.param({"lid": ["Deckel"]}, None, ["Deckel lid"], id="all-deleted"),
        pytest.param(
            BOTH | {"door": ["Tor", "Klappe"]},
            None,
            ["!Tür KlappeF Tor door", "!Tür KlappeF hatch"],
            id="translation-added",
        ),
        pytest.param({"door": ["Tür"]}, None, ["Tür door"], id="forbidden-becomes-accepted"),
        pytest.param({"door": ["Klappe"]}, {}, ["KlappeF door"], id="ban-lifted"),
        pytest.param({}, {"lid": ["Hut"]}, ["!Hut lid"], id="ban-alone"),
    ],
)
def test_details_follow_the_entries(entries, forbidden, expected):
    details = fitted([DOOR, PLAIN], entries, forbidden, GERMAN)
    assert PLAIN not in details
    assert described(as_concepts(entries, details, GERMAN)) == expected


def imported(server, name, data):
    languages = {"source": "en", "target": "de"}
    read = server.ask("POST", "/api/glossaries/read", files={"file": (name, data)}, data=languages)
    dictionary = languages | {key: read.json()[key] for key in ("entries", "forbidden", "concepts")}
    reply = server.ask("POST", "/api/glossaries", json={"name": "a", "dictionaries": [dictionary]})
    return f"/api/glossaries/{reply.json()['id']}"


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_goes_out_and_comes_back(server, tmp_path, suffix):
    TermGraph([DOOR, PLAIN]).save(tmp_path / "a.json")
    first = imported(server, "a.json", (tmp_path / "a.json").read_bytes())
    exported = server.ask("GET", f"{first}/file?source=en&target=de&format={suffix}")
    second = imported(server, f"b{suffix}", exported.content)
    (tmp_path / "b.json").write_bytes(
        server.ask("GET", f"{second}/file?source=en&target=de&format=.json").content
    )
    is_skos = FORMATS[suffix] == "skos"
    door = "Klappe door hatch" if is_skos else "!Tür KlappeF door hatch"
    assert described(TermGraph.load(tmp_path / "b.json")) == sorted([door, "Deckel lid"])
    assert ("no place for forbidden terms" in unquote(exported.headers["Kdmt-Warning"])) == is_skos
    for path in (first, second):
        server.ask("DELETE", path)


def test_a_forbidden_term_outlasts_a_client_that_knows_none(server):
    path = imported(server, "a.csv", "en,de,de:forbidden\ndoor,Klappe,Tür\n".encode())
    entries = [{"source": "door", "target": ["Luke"]}]
    dictionary = {"source": "en", "target": "de", "entries": entries}
    server.ask("PUT", path, json={"name": "b", "dictionaries": [dictionary]})
    job = server.job("a.txt", "Open the door.", glossaries=path[-36:])
    findings = server.correct(job, 0, ["Öffnen Sie die Tür."])["findings"]
    assert "term-forbidden" in [finding["kind"] for finding in findings]
    for made in (job, path):
        server.ask("DELETE", made)
