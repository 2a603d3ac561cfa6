"""kdmt's own API."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.documents.office_files import zipped
from tests.documents.pdf.files import box, pdf, picture, seen
from tests.documents.pdf.files import text as shown
from tests.server.running import long_text, until


def test_terms_and_findings_point_into_the_texts(server):
    text = "😀 Good morning. Check the heart rate."
    result = server.translate(text, terms=[{"source": "gasket", "target": ["Dichtung"]}])
    [term] = result["terms"]
    assert text[slice(*term["source"])] == "heart rate"
    assert result["translation"][slice(*term["target"])] == "Herzfrequenz"
    assert [finding["kind"] for finding in result["findings"]] == ["term-not-in-source"]


def test_layers_of_terms(server):
    first = server.glossary("first", [("medicine", "Präparat"), ("pressure", "Spannung")])
    second = server.glossary("second", [("medicine", "Mittel"), ("pump", "Förderer")])
    text = "The medicine in the pump and the inhaler lowers blood pressure."
    inline = [{"source": "inhaler", "target": ["Vernebler"]}]
    result = server.translate(text, glossaries=[first, second], terms=inline)
    expected = ["Präparat", "Förderer", "Vernebler", "Blutdruck"]
    assert [term["used"] for term in result["terms"]] == expected


def test_a_memory_serves_the_pair_that_it_has(server):
    assert server.translate("Keep the lid shut.")["translation"] == "Deckel zulassen."
    assert "couvercle" in server.translate("Keep the lid shut.", "fr")["translation"]
    assert "memory.csv: serves only en to de" in server.log.read_text()


def test_a_stale_edit_is_refused(server):
    path = f"/api/glossaries/{server.glossary('edited', [('valve', 'Hahn'), ('valve', 'Ventil')])}"
    whole = server.ask("GET", path).json()
    assert whole["dictionaries"][0]["entries"] == [
        {"source": "valve", "target": ["Hahn", "Ventil"]}
    ]
    body = {name: whole[name] for name in ("name", "dictionaries", "revision")}
    assert [server.ask("PUT", path, json=body).status_code for _ in range(2)] == [200, 409]
    assert [server.ask("DELETE", path).status_code for _ in range(2)] == [204, 404]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('{"texts": ["a"]}', "target: Field required"),
        ('{"texts": ["a"], "target": "de", "glossary": "x"}', "glossary: Extra inputs"),
        ('{"texts": ["a"], "target": "qq-!"}', "unknown language 'qq-!'"),
        ('{"texts": ["\\ud800"], "target": "de"}', "texts.0: holds half a surrogate pair"),
        ('{"texts": ', "the body is not JSON"),
    ],
)
def test_bad_request_names_place_and_cause(server, body, message):
    headers = {"Content-Type": "application/json"}
    reply = server.ask("POST", "/api/translate", data=body, headers=headers)
    assert reply.status_code == 400 and reply.json()["error"].startswith(message)


def test_openapi_describes_only_our_own_api(server):
    description = server.ask("GET", "/openapi.json").json()
    assert {path.split("/")[1] for path in description["paths"]} == {"api", "metrics"}
    assert "findings" in description["components"]["schemas"]["Translated"]["properties"]


def test_concurrent_replies_match_their_requests(server):
    def ask(number):
        return server.translate(f"The price is {number} euros.", ("de", "fr")[number % 2])[
            "translation"
        ]

    with ThreadPoolExecutor(32) as threads:
        replies = list(threads.map(ask, range(100, 132)))
    for number, reply in enumerate(replies, 100):
        assert str(number) in reply and ("prix" in reply) == bool(number % 2)


def test_a_sentence_overtakes_a_long_document_and_deleting_stops_it(server):
    path = f"/api/documents/{server.upload('long.txt', long_text(2000)).json()['id']}"
    until(lambda: server.metric("sentences") > 1000)
    assert "Inhalator" in server.translate("Shake the inhaler.")["translation"]
    assert server.ask("GET", path).json()["progress"] < 0.5
    assert server.ask("DELETE", path).status_code == 204
    assert server.metric("sentences") < 100


def test_document_with_its_report(server):
    document = server.upload("a.jsonl", '{"source": "Shake the inhaler."}\n').json()
    status, path = server.finished(document), f"/api/documents/{document['id']}"
    assert (status["progress"], status["summary"]["terms_found"]) == (1, 1)
    [segment] = server.ask("GET", f"{path}/report?format=json").json()["segments"]
    assert (segment["file"], segment["place"]) == ("a.jsonl", "line 1")
    assert "Inhalator" in json.loads(server.ask("GET", f"{path}/result").content)["translation"]
    assert server.ask("GET", f"{path}/report").status_code == 404


def test_a_pdf_with_its_layout_findings(server):
    cell = box(38, 30, 90, 13) + shown("Inhaler") + box(38, 60, 22, 11) + shown("Use", y=68)
    document = server.upload("leaflet", pdf(cell + picture(90, 90, 80, 40))).json()
    status, path = server.finished(document), f"/api/documents/{document['id']}"
    assert status["warnings"] == [
        "leaflet.pdf, page 1: any text inside a picture is not translated"
    ]
    segments = server.ask("GET", f"{path}/report?format=json").json()["segments"]
    assert "layout" in [finding["kind"] for finding in segments[1]["findings"]]
    assert "Inhalator" in seen(server.ask("GET", f"{path}/result").content)


def test_files_that_cannot_be_taken(server, guarded):
    reply = server.upload("a.rtf", b"{rtf}")
    assert reply.status_code == 400 and reply.json()["error"].startswith("a.rtf: cannot translate")
    status = server.finished(server.upload("a.txt", b"fine\n\x81").json())
    assert status["error"].startswith("a.txt, line 2: not valid")
    swollen = guarded.upload("a.docx", zipped({"word/document.xml": " " * (3 << 20)}))
    assert swollen.status_code == 413 and "over the limit of 2 MB" in swollen.json()["error"]
