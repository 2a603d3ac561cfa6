"""Keys, other sites, and limits."""

import http.client
import json
import urllib.error
from contextlib import ExitStack, closing

import deepl
import pytest
from libretranslatepy import LibreTranslateAPI
from starlette.requests import Request

from kdmt.server.access import is_local
from tests.server.running import long_text, until

OPUS_CAT = "/MTRestService/TranslateJson"
GLOSSARY = {"name": "planted", "source_lang": "en", "target_lang": "de", "entries": "a\tb"}


def each_protocol(server, text):
    """Each protocol's status and error field, for one text."""
    languages = {"source": "en", "target": "de"}
    query = {"input": text, "srcLangCode": "en", "trgLangCode": "de"}
    replies = [
        server.ask("POST", "/api/translate", json={"texts": [text], **languages}),
        server.ask("POST", "/v2/translate", json={"text": [text], "target_lang": "DE"}),
        server.ask("POST", "/translate", data={"q": text, **languages}),
        server.ask("GET", OPUS_CAT, params=query),
    ]
    return [(reply.status_code, *reply.json()) for reply in replies]


def refusals(status):
    return [(status, "error"), (status, "message"), (status, "error"), (status, "Message")]


def test_every_route_with_data_needs_the_key(guarded):
    paths = guarded.ask("GET", "/openapi.json", headers={}).json()["paths"]
    own = [(method, path) for path in paths for method in paths[path]]
    assert {guarded.ask(*route, headers={}).status_code for route in own} == {401}
    wrong = {"Authorization": "DeepL-Auth-Key wröng"}
    for path in ("/v2/glossaries", "/v3/glossaries", "/v2/usage", "//v2/../v2/glossaries"):
        assert guarded.ask("GET", path, headers=wrong).status_code in (403, 404)
    for path in ("/translate", "/detect", "/translate_file"):
        assert guarded.ask("POST", path, data={"api_key": "x"}, headers={}).status_code == 403
        assert "needs an API key" in guarded.ask("POST", path, headers={}).json()["error"]
    for path in ("/", "/health", "/languages", "/MTRestService/ListSupportedLanguagePairs"):
        assert guarded.ask("GET", path, headers={}).status_code == 200


def test_real_clients_send_the_key(guarded):
    assert deepl.DeepLClient(guarded.key, server_url=guarded.url).get_usage().character.valid
    with pytest.raises(deepl.AuthorizationException, match="the API key is wrong"):
        deepl.DeepLClient("wrong", server_url=guarded.url).get_usage()
    assert "Ventil" in LibreTranslateAPI(guarded.url, guarded.key).translate(
        "the valve", "en", "de"
    )


@pytest.mark.parametrize(
    "headers",
    [
        pytest.param({"Origin": "https://site.example"}, id="another-site"),
        pytest.param({"Origin": "http://localhost:1"}, id="another-port"),
        pytest.param({"Origin": "null"}, id="sandboxed-frame"),
        pytest.param({"Sec-Fetch-Site": "cross-site"}, id="script-or-image"),
        pytest.param({"Host": "site.example", "Origin": "http://site.example"}, id="rebound-name"),
        pytest.param({"Host": "localhost.site.example"}, id="look-alike-name"),
        pytest.param({"X-Forwarded-For": "127.0.0.1"}, id="proxy-without-a-key"),
    ],
)
def test_foreign_pages_neither_read_nor_change_glossaries(server, headers):
    replies = [
        server.ask("POST", "/v2/glossaries", data=GLOSSARY, headers=headers),
        server.ask("GET", "/api/glossaries", headers=headers),
        server.ask("GET", "/MTRestService/GetLanguagePairModelTags", headers=headers),
    ]
    assert [reply.status_code for reply in replies] == [403] * 3
    assert "planted" not in server.ask("GET", "/api/glossaries").text


def test_a_key_opens_all_but_opus_cat_to_a_proxy(guarded):
    proxied = {"Host": "kdmt.example", "X-Forwarded-For": "192.0.2.7"}
    proxied |= {"Origin": "https://kdmt.example", "Authorization": f"Bearer {guarded.key}"}
    assert guarded.ask("GET", "/api/glossaries", headers=proxied).status_code == 200
    assert guarded.ask("GET", OPUS_CAT, headers=proxied).status_code == 403


@pytest.mark.parametrize(
    ("peer", "host", "expected"),
    [
        ("127.0.0.1", "localhost:8500", True),
        ("::1", "[::1]:8500", True),
        ("::ffff:127.0.0.1", "127.0.0.1", True),
        ("192.0.2.7", "localhost:8500", False),
        ("127.0.0.1", "[", False),
    ],
)
def test_what_is_local(peer, host, expected):
    scope = {"type": "http", "client": (peer, 1), "headers": [(b"host", host.encode())]}
    assert is_local(Request(scope)) is expected


def test_too_large(guarded):
    assert each_protocol(guarded, "a" * (65 << 10)) == refusals(413)
    assert guarded.upload("a.txt", b"a" * (2 << 20)).status_code == 413
    chunks = (b" " * 1024 for _ in range(100))
    assert guarded.ask("POST", "/api/translate", data=chunks).status_code == 413
    # urllib reads nothing until it has sent all.
    with pytest.raises(urllib.error.HTTPError, match="413"):
        LibreTranslateAPI(guarded.url, guarded.key).translate("a" * (8 << 20), "en", "de")


def test_too_many_until_the_slow_client_hangs_up(guarded):
    with closing(http.client.HTTPConnection(guarded.url.removeprefix("http://"))) as slow:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {guarded.key}"}
        body = json.dumps({"texts": [long_text(1200)], "target": "de"})
        slow.request("POST", "/api/translate", body, headers)
        until(lambda: guarded.metric("requests_under_way"))
        assert each_protocol(guarded, "the valve") == refusals(429)
    until(lambda: not guarded.metric("requests_under_way"))
    assert 'protocol="kdmt",status="499"' in until(
        lambda: '499"' in (text := guarded.ask("GET", "/metrics").text) and text
    )
    assert "Ventil" in guarded.translate("the valve")["translation"]


def test_too_many_documents(guarded):
    replies = [guarded.upload("a.txt", long_text(400)) for _ in range(33)]
    for reply in reversed(replies[:32]):
        guarded.ask("DELETE", f"/api/documents/{reply.json()['id']}")
    assert [reply.status_code for reply in replies] == [202] * 32 + [429]
    assert replies[-1].headers["retry-after"] and guarded.metric("documents") == 0


def test_stalled_uploads_leave_room_for_others(guarded):
    with ExitStack() as stack:
        for _ in range(40):
            slow = http.client.HTTPConnection(guarded.url.removeprefix("http://"))
            stack.enter_context(closing(slow))
            headers = {
                "Authorization": f"Bearer {guarded.key}",
                "Content-Type": "multipart/form-data; boundary=b",
                "Content-Length": "900000",
            }
            slow.request("POST", "/api/documents", b"--b\r\n", headers)
        reply = guarded.upload("a.txt", "Stop.\n" + " " * 200_000)
    assert reply.status_code == 202
    guarded.ask("DELETE", f"/api/documents/{reply.json()['id']}")
