"""The `libretranslatepy` client, and the requests that Weblate makes."""

import pytest
import requests
from libretranslatepy import LibreTranslateAPI


def test_published_client(server):
    client = LibreTranslateAPI(server.url, api_key="ignored")
    assert client.languages()[0] == {"code": "en", "name": "English", "targets": ["de", "fr"]}
    assert "Herzfrequenz" in client.translate("Check the heart rate.", "en", "de")
    assert "inhalateur" in client.translate("Shake the inhaler.", "auto", "FR")
    texts = ["The valve is closed.", "Das Ventil ist geschlossen.", "La vanne est fermée."]
    assert [client.detect(text)[0]["language"] for text in texts] == ["en", "de", "fr"]


def test_an_array_gives_arrays(guarded):
    body = {"q": ["Close the valve."], "source": "auto", "target": "de", "api_key": guarded.key}
    reply = guarded.ask("POST", "/translate", json=body | {"alternatives": 3}, headers={}).json()
    [text], [[other]] = reply["translatedText"], reply["alternatives"]
    assert "Ventil" in text and other != text
    assert reply["detectedLanguage"] == [{"language": "en", "confidence": 100}]


def test_weblate_and_html(server):
    body = {"q": ["the medicine", "test"], "source": "en", "target": "de", "api_key": ""}
    reply = server.ask("POST", "/translate", json=body).json()
    assert list(reply) == ["translatedText"] and "Arzneimittel" in reply["translatedText"][0]
    body |= {"q": "Shake the <i>inhaler</i>.", "format": "html"}
    assert (
        "<i>Inhalator</i>" in server.ask("POST", "/translate", json=body).json()["translatedText"]
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [({"q": ""}, "q: "), ({"q": []}, "q: "), ({"q": 5}, "q: "), ({"target": "es"}, "en to es ")],
)
def test_bad_request(server, change, message):
    reply = server.ask(
        "POST", "/translate", json={"q": "a", "source": "en", "target": "de"} | change
    )
    assert reply.status_code == 400 and reply.json()["error"].startswith(message)


def test_file_is_fetched_once_without_a_key(guarded):
    form = {"source": "auto", "target": "de", "api_key": guarded.key}
    upload = {"file": ("../Größe #1.md", "# Close the valve\n")}
    url = guarded.ask("POST", "/translate_file", files=upload, data=form, headers={}).json()
    url = url["translatedFileUrl"]
    assert requests.get(url.rpartition(".Gr")[0][:-1]).status_code == 404
    reply = requests.get(url)
    assert reply.content.startswith(b"# ") and b"Ventil" in reply.content
    assert reply.headers["content-disposition"].endswith("''Gr%C3%B6%C3%9Fe%20%231.de.md")
    assert requests.get(url).status_code == 404
