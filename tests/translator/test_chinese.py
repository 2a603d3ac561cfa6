"""Chinese from end to end, on a scripted model. The sentences are model-written."""

import pytest

from kdmt import TermGraph, Translator
from kdmt.documents.plain import read_text
from kdmt.knowledge import Glossary
from kdmt.prepare import DecodeOptions, finish, prepare
from kdmt.repair import split
from kdmt.repair.hints import term_hint
from kdmt.results import Text
from kdmt.search import PieceIndex, SearchSettings, search
from kdmt.translator import Settings
from kdmt.translator.reading import read_document
from tests.translator.word_for_word import word_for_word

TO_CHINESE = word_for_word(
    {"Close": "关闭", "Open": "打开", "Check": "检查", "the": "", "valve": "开关", "pump": "水泵",
     "and": "和", "then": "然后", "alarm": "警告", "cells": "个细胞", "million": "万",
     "mg": "克", "Give": "给予", "not": "", "Do": "请", "open": "打开"},
    extra=[*"阀门警报毫不", "SOS", "勿"],
)  # fmt: skip
TO_ENGLISH = word_for_word(
    {"关闭": " close", "打开": " open", "阀门": " the| tap", "水泵": " the| pump", "然后": " then",
     "。": ".", "和": " and", "给予": " give| ", "毫克": " mg", "访问": " visit| ", "阀": " tap",
     "安全": " secure", "valve": " valve"},
)  # fmt: skip


def translator(source, target, terms=()):
    glossary = Glossary.empty(source, target)
    if terms:
        glossary = TermGraph.from_pairs(terms, source, target).glossary(source, target)
    return Translator(TO_CHINESE if source == "en" else TO_ENGLISH, glossary, Settings())


CASES = {
    "no-space-between-sentences": ("Close the valve. Open the pump.", {}, "关闭开关。打开水泵。"),
    "layout": ("1. Close the valve.\n\n2. Open the pump?", {}, "1. 关闭开关。\n\n2. 打开水泵？"),
    "comma": ("Close the valve, then open the pump.", {}, "关闭开关，然后打开水泵。"),
    "figures-keep-their-marks": ("Check 1,250.5 cells.", {}, "检查1,250.5个细胞。"),
    "brackets": ("Check the pump (valve).", {}, "检查水泵（开关）。"),
    "term": ("Close the valve and the pump.", {"valve": "阀门"}, "关闭阀门和水泵。"),
    "term-in-two-scripts": ("Check the alarm.", {"alarm": "SOS 警报"}, "检查SOS 警报。"),
    "unwritable-term": ("Close the valve.", {"valve": "截止阀"}, "关闭截止阀。"),
    "code-keeps-its-marks": ("Check `f(甲, 乙)` and the pump.", {}, "检查`f(甲, 乙)`和水泵。"),
    "myriads": ("Check 2.5 million cells.", {}, "检查250万个细胞。"),
    "unit": ("Give 5 mg.", {}, "给予5毫克。"),
}


@pytest.mark.parametrize(("source", "terms", "wanted"), CASES.values(), ids=CASES)
def test_into_chinese(source, terms, wanted):
    result = translator("en", "zh-CN", terms).translate(source)
    assert (result.text, list(result.findings)) == (wanted, [])


CASES = {
    "space-between-sentences": ("关闭阀门。打开水泵。", {}, "Close the tap. Open the pump."),
    "list-numbers": ("1、关闭阀门。（2）打开水泵。", {}, "1. Close the tap. (2) Open the pump."),
    "full-width-forms": ("给予２．５毫克，然后关闭水泵。", {}, "Give 2.5 mg, then close the pump."),
    "address": (
        "访问www.example.org然后关闭水泵。",
        {},
        "Visit www.example.org then close the pump.",
    ),
    "terms-in-a-row": (
        "关闭安全阀。",
        {"安全": "secure", "阀": "valve"},
        "Close secure valve.",
    ),
    "unreadable-term": ("关闭蝶阀。", {"蝶阀": "valve"}, "Close valve."),
    "wrapped-inside-a-word": ("关闭阀 门。", {}, "Close the tap."),
}


@pytest.mark.parametrize(("source", "terms", "wanted"), CASES.values(), ids=CASES)
def test_from_chinese(source, terms, wanted):
    result = translator("zh-Hans", "en", terms).translate(source)
    assert (result.text, list(result.findings)) == (wanted, [])


def test_a_dropped_negation_is_forced_back():
    text = translator("en", "zh").translate("Do not open the pump.").text
    assert "不" in text or "勿" in text


def read(text, languages, terms=()):
    glossary = translator(*languages, terms).glossary
    return read_document([Text(text)], glossary, "hard")[0][0].source


def draft_of(source):
    model = TO_CHINESE if source.language.tag == "en" else TO_ENGLISH
    model_input = prepare(source, DecodeOptions(), model, SearchSettings(beam=1))

    def task():
        return (yield model_input.request)

    results = search(model.decoder(), PieceIndex(model.vocabulary.texts), iter([task()]))
    return finish(model_input, next(filter(None, results))[0], model.vocabulary)


@pytest.mark.parametrize(
    ("languages", "text", "wanted"),
    [
        (("en", "zh"), "Close the valve, then open the pump.", "关闭开关，然后打开水泵。"),
        (("zh", "en"), "关闭阀门，然后打开水泵。", "close the tap, then open the pump."),
    ],
)
def test_halves_are_joined_as_the_target_writes(languages, text, wanted):
    source = read(text, languages)
    spans = split.cut(source, anywhere=False)
    parts = (draft_of(split.part(source, span)) for span in spans)
    assert split.join(source, spans, *parts).text == wanted


def test_a_hint_is_a_word_of_its_own_and_must_be_readable():
    source = read("关闭安全阀门。", ("zh", "en"), {"阀门": "valve"})
    assert term_hint(source.terms[0], "valve", source, TO_ENGLISH.vocabulary).text == " valve"
    source = read("Close the valve.", ("en", "zh"), {"valve": "阀门"})
    assert term_hint(source.terms[0], "阀门", source, TO_CHINESE.vocabulary) is None


def test_wrapped_lines_are_joined_without_spaces():
    text = "开始维护之前请先关闭进水阀门并且断开水泵的电源，" * 3 + "然后通知值班人员。"
    wrapped = "\n".join(text[at : at + 30] for at in range(0, len(text), 30))
    assert [unit.text for unit in read_text(wrapped, "zh").units] == [text]
    listed = "\n".join([text[:30], text[:12], text[:28], text[-9:]])
    assert len(read_text(listed, "zh").units) == 4


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        pytest.param("激发开发热情。", [], id="across-two-words"),
        pytest.param("病人工作很忙。", [], id="across-two-others"),
        pytest.param("记录患者发热情况。", ["发热"], id="same-neighbour"),
        pytest.param("抗病毒药物", ["病毒"], id="inside-a-word"),
        pytest.param("监测血氧饱和度。", ["血氧"], id="rare-term"),
    ],
)
def test_a_term_is_not_made_of_the_ends_of_two_words(sentence, found):
    terms = {"发热": "fever", "病毒": "virus", "血氧": "blood oxygen", "人工": "manual"}
    [matches] = TermGraph.from_pairs(terms, "zh", "en").glossary("zh", "en").match([sentence])
    assert [match.source for match in matches] == found
