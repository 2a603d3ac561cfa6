import re

import pytest

from kdmt.documents import open_document, read_bilingual
from kdmt.errors import KdmtError
from tests.documents.translators import reverse, saying, shout, texts, translated, write

MARK = 'state="needs-review-translation" state-qualifier="mt-suggestion"'


def version_1(inside, attributes="", language="de"):
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:mq="MQXliff" '
        'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0" version="1.2">'
        f'<file source-language="en-US" target-language="{language}"><body>'
        f'<trans-unit id="7" {attributes}>{inside}</trans-unit></body></file></xliff>'
    )


def version_2(inside, attributes=""):
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en">'
        f'<file id="f"><unit id="7" {attributes}>{inside}</unit></file></xliff>'
    )


def one(source):
    return version_1(f"<source>{source}</source>")


def two(source, attributes=""):
    return version_2(f"<segment><source>{source}</source></segment>", attributes)


def filled(tmp_path, content, translator=reverse):
    return translated(write(tmp_path, "a.xlf", content), translator).decode()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        pytest.param(one('a <g id="1">b</g>'), '<g id="1">B</g> A', id="g"),
        pytest.param(one('a <bpt id="1">[</bpt>b<ept id="1">]</ept>'),
                     '<bpt id="1">[</bpt>B<ept id="1">]</ept> A', id="bpt"),
        pytest.param(one('<x id="1"/> a b'), 'B A <x id="1"/>', id="placeholder-as-a-word"),
        pytest.param(one('a<x id="1"/> b'), 'B A<x id="1"/>', id="placeholder-on-a-word"),
        pytest.param(one('a b<x ctype="lb"/>c d'), 'B A<x ctype="lb"/>D C', id="line-break"),
        pytest.param(one("a <ph>x<sub>b c</sub></ph>"), "<ph>x<sub>C B</sub></ph> A", id="sub"),
        pytest.param(one('a <mrk mtype="protected">b c</mrk>'),
                     '<mrk mtype="protected">b c</mrk> A', id="protected"),
        pytest.param(one('<x id="1"/>'), '<x id="1"/>', id="codes-alone-are-copied"),
        pytest.param(one("a\n    b"), "B A", id="indented"),
        pytest.param(one("<![CDATA[a & b]]>"), "B &amp; A", id="cdata"),
        pytest.param(two('a <pc id="1">b</pc>'), '<pc id="1">B</pc> A', id="pc"),
        pytest.param(two('a <sc id="1"/>b<ec startRef="1"/>'),
                     '<sc id="1"/>B<ec startRef="1"/> A', id="sc"),
        pytest.param(two('a <sm id="m" translate="no"/>b c<em startRef="m"/> d'),
                     'D <sm id="m" translate="no"/>b c<em startRef="m"/> A', id="kept-by-markers"),
        pytest.param(two('a <sm id="m" translate="yes"/>b<em startRef="m"/>', 'translate="no"'),
                     '<sm id="m" translate="yes"/>B<em startRef="m"/> a', id="wanted-by-markers"),
        pytest.param(two('a <mrk translate="yes">b</mrk>', 'translate="no"'),
                     '<mrk translate="yes">B</mrk> a', id="wanted-inside-unwanted"),
    ],
)  # fmt: skip
def test_inline_codes(tmp_path, content, expected):
    output = filled(tmp_path, content)
    assert re.search(r"<target[^>]*>(.*)</target>", output, re.DOTALL)[1] == expected
    assert re.search(r"<source>.*</source>", content, re.DOTALL)[0] in output


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(version_1("<source>a</source><target>b</target>"), id="translated"),
        pytest.param(version_1("<source>a</source>", 'translate="no"'), id="not-wanted"),
        pytest.param(version_1("<source>a</source>", 'approved="yes"'), id="approved"),
        pytest.param(version_1('<source>a</source><target state="final"/>'), id="final"),
        pytest.param(version_1("<source>a</source>", 'mq:locked="locked"'), id="memoq-lock"),
        pytest.param(
            version_2('<segment state="reviewed"><source>a</source></segment>'), id="reviewed"
        ),
    ],
)
def test_settled_segments_are_kept(tmp_path, content):
    assert filled(tmp_path, content) == content


@pytest.mark.parametrize("target", ["", "<target> </target>", '<target state="new">a</target>'])
def test_version_1_marks_and_notes(tmp_path, target):
    content = version_1(f"<source>a</source>{target}<alt-trans/>", 'mq:status="NotStarted"')
    assert (
        f'mq:status="MachineTranslated"><source>a</source><target {MARK}>x</target>'
        '<note from="kdmt" annotates="target">odd</note><alt-trans/>'
    ) in filled(tmp_path, content, saying("x", notes=("odd",)))


def test_version_2_marks_and_notes(tmp_path):
    output = filled(tmp_path, two("a"), saying("x", notes=("odd",)))
    assert 'trgLang="de"' in output
    assert (
        '<notes><note category="kdmt" appliesTo="target">odd</note></notes>'
        '<segment state="translated" subState="kdmt:mt"><source>a</source><target>x</target>'
    ) in output


@pytest.mark.parametrize("has_target", [True, False])
def test_trados_segments(tmp_path, has_target):
    frame = '<g id="1"><mrk mtype="seg" mid="1">{}</mrk></g> <mrk mtype="seg" mid="2"{}'
    target = f"<target>{frame.format('', '/>')}</target>" if has_target else ""
    content = version_1(
        f"<source>a b</source><seg-source>{frame.format('a', '>b</mrk>')}</seg-source>{target}"
        '<sdl:seg-defs><sdl:seg id="1"/><sdl:seg id="2" locked="true"/></sdl:seg-defs>'
    )
    assert (
        f"<target>{frame.format('A', '/>')}</target><sdl:seg-defs>"
        '<sdl:seg id="1" conf="Draft" origin="mt" origin-system="kdmt"/>'
    ) in filled(tmp_path, content, shout)


def test_codes_that_must_keep_their_order_get_a_note(tmp_path):
    content = two('<ph id="1" canReorder="firstNo"/> a <ph id="2" canReorder="no"/>')
    assert "have changed places" in filled(tmp_path, content)
    assert "<note" not in filled(tmp_path, content, shout)


def test_pairs_include_approved_segments(tmp_path):
    content = version_1("<source>a <g>b</g></source><target><g>c</g></target>", 'approved="yes"')
    [(unit, text)] = read_bilingual(write(tmp_path, "a.xliff", content), "en", "de")
    assert (unit.text, unit.place, text) == ("a b", "unit 7", "c")


def test_an_untranslated_file_can_change_language(tmp_path):
    path = write(tmp_path, "a.xlf", version_1("<source>a</source>", language="fr"))
    assert "from fr to de" in open_document(path, "en", "de").warnings[0]
    assert b'target-language="de"' in translated(path, shout)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param("<xliff>\n<file>", "line 2: not well-formed", id="cut-short"),
        pytest.param("<tmx/>", "not XLIFF", id="other-xml"),
        pytest.param(one("a").replace("en-US", "es"), "pass --from es", id="other-source"),
        pytest.param(
            version_1("<source>a</source><target>b</target>", language="fr"),
            "pass --to fr",
            id="other-target",
        ),
        pytest.param(one("<g>" * 300 + "</g>" * 300), "depth", id="too-deep"),
    ],
)
def test_errors(tmp_path, content, message):
    with pytest.raises(KdmtError, match=message):
        texts(write(tmp_path, "a.xlf", content))


def test_an_external_entity_is_not_loaded(tmp_path):
    other = write(tmp_path, "other.txt", "private")
    content = f'<!DOCTYPE xliff [<!ENTITY e SYSTEM "{other.as_uri()}">]>{one("&e;")}'
    with pytest.raises(KdmtError, match="not well-formed"):
        texts(write(tmp_path, "a.xlf", content))


def test_protected_text_with_a_code_in_it_moves_as_one_word(tmp_path):
    name = '<mrk mtype="protected">Acme<x id="1"/> Pro</mrk>'
    unit = f'<trans-unit id="1"><source>start {name}</source></trans-unit>'
    path = write(tmp_path, "a.xlf", f'<xliff version="1.2"><file>{unit}</file></xliff>')
    assert f">{name} START</target>" in translated(path, reverse).decode()


def test_a_translation_outside_the_marked_words_is_kept(tmp_path):
    source = '<source>Acme <mrk translate="yes">pump</mrk></source>'
    unit = f'<trans-unit id="1" translate="no">{source}<target>Acme-Pumpe</target></trans-unit>'
    assert not texts(write(tmp_path, "a.xlf", f"<xliff><file>{unit}</file></xliff>"))


def test_a_marker_holds_until_its_end_in_a_later_segment(tmp_path):
    sources = ['a <sm id="m" translate="no"/>b', "c", 'd<em startRef="m"/> e']
    content = version_2("".join(f"<segment><source>{one}</source></segment>" for one in sources))
    targets = re.findall("<target>(.*?)</target>", filled(tmp_path, content, shout))
    assert targets == ['A <sm id="m" translate="no"/>b', "c", 'd<em startRef="m"/> E']


def test_a_translation_that_is_too_long_for_its_unit_gets_a_note(tmp_path):
    content = version_1("<source>Stop</source>", 'maxwidth="5" size-unit="char"')
    assert "limit of 5 characters" in filled(tmp_path, content, saying("Anhalten"))
    assert "<note" not in filled(tmp_path, content, saying("Stopp"))
