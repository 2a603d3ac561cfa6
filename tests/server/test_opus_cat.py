"""The requests of the Trados, memoQ and OmegaT plugins."""

import re

from lxml import etree

from tests.server.running import until

LANGUAGES = {"tokenCode": "0", "srcLangCode": "en", "trgLangCode": "de", "modelTag": ""}


def trados(server, action, method="GET", json=None, **query):
    headers = {"Content-Type": "application/json"}
    path = f"/MtRestService/{action}"
    return server.ask(method, path, params=LANGUAGES | query, json=json, headers=headers)


def test_trados_settings(server):
    server.glossary("Valves", [("valve", "Schieber")])
    assert trados(server, "ListSupportedLanguagePairs").json() == ["en-de", "en-fr"]
    assert "Valves" in trados(server, "GetLanguagePairModelTags").json()
    assert "Valves" not in trados(server, "GetLanguagePairModelTags", trgLangCode="fr").json()
    assert "glossary Valves" in trados(server, "CheckModelStatus", modelTag="Valves").json()
    assert "not served" in trados(server, "CheckModelStatus", trgLangCode="fi").json()
    assert trados(server, "Customize", "POST", {}).status_code == 501
    for tag, word in (("Valves", "Schieber"), ("unknown", "Ventil")):
        reply = trados(server, "TranslateJson", input="Close the valve.", modelTag=tag).json()
        assert word in reply["translation"]


def test_trados_gets_its_tags_back_around_the_right_words(server):
    text = "Check the  TAGPAIRSTART heart rate TAGPAIREND  and press  PLACEHOLDER ."
    reply = trados(server, "TranslateJson", input=text).json()
    parts = re.split(r"\b(PLACEHOLDER|TAGPAIRSTART ?| ?TAGPAIREND)\b", reply["translation"])
    tags = {"PLACEHOLDER": "<x/>", "TAGPAIRSTART": "<b>", "TAGPAIREND": "</b>"}
    restored = "".join(tags.get(part.strip(), part) for part in parts)
    assert re.fullmatch(r"\w[\w ]+\w <b>Herzfrequenz</b>,? \w[\w ]+\w <x/>\.", restored)


def test_tags_that_change_places_go_by_alignment(server):
    text = "the  TAGPAIRSTART user TAGPAIREND 's  TAGPAIRSTART key TAGPAIREND "
    reply = trados(server, "TranslateJson", input=text, trgLangCode="fr").json()
    assert reply["SegmentedSourceSentence"] == ["the▁", "user", "'s▁", "key"]
    target = [token.replace("▁", " ") for token in reply["SegmentedTranslation"]]
    assert "".join(target) == reply["translation"]
    # The plugin puts the tag that follows n source tokens before the target token aligned with n.
    for taken, tag in enumerate(["<a>", "</a>", "<b>", "</b>"], 1):
        at = reply["SegmentedAlignmentSourceToTarget"][str(taken)][0]
        target[at] = tag + target[at]
    assert re.fullmatch(r".*<b>clé</b>.*<a>.*utilisateur</a> ?", "".join(target))


def test_tokens_rebuild_the_text_and_align_its_terms(server):
    reply = trados(server, "TranslateJson", input="Check the heart rate if it is < 50.").json()
    source, target = reply["SegmentedSourceSentence"], reply["SegmentedTranslation"]
    assert "".join(target).replace("▁", " ") == reply["translation"] == reply["Translation"]
    [origin] = reply["SegmentedAlignmentTargetToSource"][str(target.index("▁Herzfrequenz"))]
    assert source[origin] in ("▁heart", "▁rate")
    assert f"{origin}-{target.index('▁Herzfrequenz')}" in reply["AlignmentString"].split()
    assert trados(server, "TranslateJson", input="").json()["SegmentedAlignmentSourceToTarget"]


def test_memoq_can_parse_the_tokens_as_xml(server):
    query = 'tokenCode=0&input=The+dose+is+%3C+5+mg.&srcLangCode=eng&trgLangCode=ger-DE&modelTag=""'
    reply = server.ask("GET", f"/MtRestService/TranslateJson?{query}").json()
    joined = "".join(reply["SegmentedTranslation"]).replace("▁", " ")
    assert "< 5 mg" in etree.fromstring(f"<seg>{joined}</seg>").text == reply["translation"]


def test_omegat_and_nothing_is_logged(server):
    query = LANGUAGES | {"input": "Mrs Quimby took the medicine.", "trgLangCode": "fr-FR"}
    reply = server.ask("GET", "/MTRestService/TranslateJson", params=query)
    assert "médicament" in reply.json()["translation"]
    assert "Quimby" not in server.log.read_text() + server.ask("GET", "/metrics").text


def test_batch_is_translated_ahead(server):
    assert trados(server, "PreOrderBatch", "POST", []).status_code == 400
    before = server.metric("characters_total")
    reply = trados(server, "PreOrderBatch", "POST", ["Shake the inhaler."])
    assert (reply.status_code, reply.content) == (200, b"")
    until(lambda: server.metric("characters_total") == before + 18)
    assert "Inhalator" in trados(server, "TranslateJson", input="Shake the inhaler.").text


def test_a_batch_may_be_larger_than_a_request_for_text(server):
    batch = ["Shake the inhaler well before each use, and breathe out slowly and fully."] * 2000
    before = server.metric("characters_total")
    assert trados(server, "PreOrderBatch", "POST", batch).status_code == 200
    until(lambda: server.metric("characters_total") == before + sum(map(len, batch)))
