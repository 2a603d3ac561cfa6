"""The official `deepl` client, and the requests that Weblate makes."""

import html
import io
import re

import deepl
import pytest

from tests.documents.odf_files import odt, sketch
from tests.documents.office_files import docx, run, unzipped
from tests.server.running import long_text, until

VALVE = "Close the valve."


@pytest.fixture
def client(server):
    return deepl.DeepLClient("any key will do", server_url=server.url)


def test_texts_come_back_in_order_with_the_servers_glossary(client):
    texts = ["Check the heart rate.", "", "The medicine is ready."]
    first, empty, last = client.translate_text(texts, target_lang="DE")
    assert ("Herzfrequenz" in first.text, empty.text, "Arzneimittel" in last.text) == (
        True,
        "",
        True,
    )
    assert (first.detected_source_lang, first.billed_characters) == ("EN", 21)
    assert "fréquence cardiaque" in client.translate_text(texts[0], target_lang="FR").text
    usage = client.get_usage()
    assert usage.character.count >= 64 and not usage.any_limit_reached


@pytest.mark.parametrize(
    ("formality", "verb"),
    [("less", "Schließe das"), ("prefer_less", "Schließe das"), ("more", "Schließen Sie")],
)
def test_formality(client, formality, verb):
    assert client.translate_text(VALVE, target_lang="DE", formality=formality).text.startswith(verb)


def test_languages(client):
    assert [language.code for language in client.get_source_languages()] == ["EN"]
    assert [language.code for language in client.get_target_languages()] == ["DE", "FR"]
    assert [pair.target_lang for pair in client.get_glossary_languages()] == ["de", "fr"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target_lang": "JA"}, "this server has en to de, en to fr"),
        ({"target_lang": "DE", "formality": "casual"}, "formality: "),
        ({"target_lang": "DE", "tag_handling": "tex"}, "tag_handling: "),
        ({"target_lang": "DE", "source_lang": "EN", "glossary": "none"}, "no glossary has the id"),
    ],
)
def test_refusal_reaches_the_client(client, options, message):
    with pytest.raises(deepl.DeepLException, match=message):
        client.translate_text(VALVE, **options)


def test_tags(client):
    text = "<doc><h>Safety</h><p>Check the <b>heart rate</b> and press <k>Start Now</k>.</p></doc>"
    result = client.translate_text(text, target_lang="DE", tag_handling="xml", ignore_tags=["k"])
    pattern = r"<doc><h>Sicherheit</h><p>.+<b>Herzfrequenz</b>.+<k>Start Now</k>.*</p></doc>"
    assert re.fullmatch(pattern, result.text)
    page = '<p>Check the <a href="?a&amp;b">heart rate</a>.</p>'
    result = client.translate_text(page, target_lang="DE", tag_handling="html")
    assert '<a href="?a&amp;b">Herzfrequenz</a>' in result.text


def test_form_with_a_repeated_field(server):
    form = {"text": ["the medicine", "the inhaler"], "target_lang": "de", "outline_detection": "0"}
    first, second = server.ask("POST", "/v2/translate", data=form).json()["translations"]
    assert "Arzneimittel" in first["text"] and "Inhalator" in second["text"]


def test_version_2_glossary(client):
    glossary = client.create_glossary("old", "EN", "DE", {"valve": "Schieber"})
    assert (glossary.ready, glossary.entry_count, glossary.target_lang) == (True, 1, "DE")
    assert glossary.glossary_id in [one.glossary_id for one in client.list_glossaries()]
    assert client.get_glossary_entries(glossary) == {"valve": "Schieber"}
    result = client.translate_text(VALVE, source_lang="EN", target_lang="DE", glossary=glossary)
    assert "Schieber" in result.text
    client.delete_glossary(glossary)
    with pytest.raises(deepl.GlossaryNotFoundException):
        client.get_glossary(glossary.glossary_id)

    rows = '"valve, red",Schieber\npump,Pumpe,en,de\npump,pompe,en,fr\n'
    from_csv = client.create_glossary_from_csv("rows", "EN", "DE", rows)
    assert client.get_glossary_entries(from_csv) == {"valve, red": "Schieber", "pump": "Pumpe"}
    with pytest.raises(deepl.DeepLException, match="line 2: needs a term and a translation"):
        client.create_glossary_from_csv("rows", "EN", "DE", "a,b\nvalve\n")


def test_version_3_glossary(client):
    def dictionary(target, entries):
        return deepl.api_data.MultilingualGlossaryDictionaryEntries("en", target, entries)

    def translated(target):
        return client.translate_text(
            VALVE, source_lang="EN", target_lang=target, glossary=made
        ).text

    both = [dictionary("de", {"valve": "Schieber"}), dictionary("fr", {"valve": "clapet"})]
    made = client.create_multilingual_glossary("new", both)
    assert "Schieber" in translated("DE") and "clapet" in translated("FR")

    client.update_multilingual_glossary_dictionary(made, dictionary("de", {"pump": "Pumpe"}))
    [german] = client.get_multilingual_glossary_entries(made, "en", "de").dictionaries
    assert german.entries == "valve\tSchieber\npump\tPumpe"
    new = client.replace_multilingual_glossary_dictionary(made, dictionary("de", {"valve": "Hahn"}))
    assert new.entry_count == 1 and "Hahn" in translated("DE")

    client.update_multilingual_glossary_name(made, "renamed")
    client.delete_multilingual_glossary_dictionary(made, source_lang="en", target_lang="fr")
    found = client.get_multilingual_glossary(made.glossary_id)
    assert (found.name, [one.target_lang.lower() for one in found.dictionaries]) == (
        "renamed",
        ["de"],
    )
    client.delete_multilingual_glossary(made)
    assert "renamed" not in [one.name for one in client.list_multilingual_glossaries()]


def test_docx_is_translated_and_then_deleted(client):
    glossary = client.create_glossary("for a file", "EN", "DE", {"valve": "Schieber"})
    source = docx(f"<w:p>{run('Close the ')}{run('valve', '<w:b/>')}{run('.')}</w:p>")
    handle = client.translate_document_upload(
        io.BytesIO(source), source_lang="EN", target_lang="DE", glossary=glossary
    )
    # The client's own wait sleeps 5 s at a time.
    until(lambda: client.translate_document_get_status(handle).done)
    with pytest.raises(deepl.DeepLException, match="no such document"):
        client.translate_document_get_status(deepl.DocumentHandle(handle.document_id, "wrong"))
    result = io.BytesIO()
    client.translate_document_download(handle, result)
    body = unzipped(result.getvalue())["word/document.xml"].decode()
    assert re.search(r"<w:b/></w:rPr><w:t[^>]*>Schieber<", body) and "Schließen" in body
    with pytest.raises(deepl.DeepLException, match="no such document"):
        client.translate_document_get_status(handle)


def test_an_opendocument_stream_is_known_by_its_content(client):
    source = io.BytesIO(odt("Close the valve."))
    handle = client.translate_document_upload(source, source_lang="EN", target_lang="DE")
    until(lambda: client.translate_document_get_status(handle).done)
    client.translate_document_download(handle, result := io.BytesIO())
    assert "Schließen" in sketch(result.getvalue())


def test_damaged_document_says_why(client):
    handle = client.translate_document_upload(b"not a zip", target_lang="DE", filename="a.docx")
    until(lambda: not client.translate_document_get_status(handle).ok)
    assert client.translate_document_get_status(handle).error_message.startswith("a.docx: ")


def test_unfinished_document_is_a_503(server):
    upload = {"files": {"file": ("a.txt", long_text(2000))}, "data": {"target_lang": "DE"}}
    handle = server.ask("POST", "/v2/document", **upload).json()
    reply = server.ask("POST", f"/v2/document/{handle['document_id']}/result", json=handle)
    server.ask("DELETE", f"/api/documents/{handle['document_id']}")
    assert (reply.status_code, list(reply.json())) == (503, ["message"])


def test_weblate_saves_its_settings(server):
    def listed(resource):
        found = server.ask("GET", "/v3/languages", params={"resource": resource}).json()
        return [(one["lang"], one["usable_as_source"], one["usable_as_target"]) for one in found]

    expected = [("en", True, False), ("de", False, True), ("fr", False, True)]
    assert (listed("translate_text"), listed("glossary"), listed("write")) == (
        expected,
        expected,
        [],
    )
    targets = server.ask("GET", "/v2/languages?type=target").json()
    assert targets[0] == {"language": "DE", "name": "German", "supports_formality": True}
    body = {"text": ["test"], "source_lang": "en", "target_lang": "de", "tag_handling": "xml"}
    assert server.ask("POST", "/v2/translate", json=body).json()["translations"][0]["text"]


def test_weblate_translates_with_its_glossary_and_placeholders(server):
    name = "weblate:1:EN:DE:9e250d830c11d70f"
    terms = {
        "source_lang": "EN",
        "target_lang": "DE",
        "entries": "file\tAkte",
        "entries_format": "tsv",
    }
    server.ask("POST", "/v3/glossaries", json={"name": name, "dictionaries": [terms]})
    listed = server.ask("GET", "/v3/glossaries").json()["glossaries"]
    [glossary_id] = [one["glossary_id"] for one in listed if one["name"] == name]
    texts = [
        'Delete the user&#x27;s file from <x id="28"></x>?',
        'Click <x id="6"></x>here<x id="13"></x> if the value is &lt; 5.\n\nThank you.',
    ]
    body = {
        "text": texts,
        "source_lang": "EN",
        "target_lang": "DE",
        "formality": "default",
        "tag_handling": "xml",
        "ignore_tags": ["x"],
        "glossary_id": glossary_id,
        "context": "A dialog",
        "model_type": "prefer_quality_optimized",
    }
    reply = server.ask("POST", "/v2/translate", json=body).json()["translations"]
    first, second = (html.unescape(one["text"]) for one in reply)
    assert "Akte" in first and first.count('<x id="28"></x>') == 1
    assert '<x id="6"></x>hier<x id="13"></x>' in second and "< 5" in second and ".\n\n" in second
