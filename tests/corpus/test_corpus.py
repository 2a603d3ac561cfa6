import pytest

from kdmt.corpus import iter_pairs, read_pairs
from kdmt.errors import KdmtError
from kdmt.xml import stream_xml
from tests.conftest import SHARED
from tests.documents.translators import write

PAIRS = [('"Stop" means stop.', '"Halt" heißt Halt.'), ('"Open', '"Öffnen')]
EN, DE = ("\n".join(side) + "\n" for side in zip(*PAIRS, strict=True))
TSV = "".join(f"{one}\t{other}\n" for one, other in PAIRS)
TMX = """<tmx><body><tu>
<tuv xml:lang="DE-de"><seg>"Halt" <bpt>&lt;b></bpt>heißt<ept>&lt;/b></ept> Halt.</seg></tuv>
<tuv xml:lang="en-US"><seg>"Stop" <hi>means</hi> stop.</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Alone</seg></tuv></tu>
<tu><tuv lang="en"><seg>"Open</seg></tuv><tuv lang="de"><seg>"Öffnen</seg></tuv></tu>
</body></tmx>"""
XLIFF = """<xliff version="1.2"><file source-language="en-GB" target-language="de"><body>
<trans-unit id="1"><source>"Stop" <x id="1" equiv-text="{0}"/> <g id="2">means</g> stop.</source>
<target>"Halt"<x id="3" ctype="lb"/>heißt <ph id="1">&lt;img></ph> Halt.</target></trans-unit>
<trans-unit id="2"><source>Alone</source></trans-unit>
<trans-unit id="3" translate="no"><source>kdmt</source><target>kdmt</target></trans-unit>
<trans-unit id="4"><source>"Open</source><target>"Öffnen</target></trans-unit>
</body></file></xliff>"""
XLIFF_BACKWARDS = """<xliff version="2.0" srcLang="de" trgLang="en"><file id="f"><unit id="1">
<segment><source><pc id="1">"Halt"</pc> heißt Halt.</source><target>"Stop" means stop.</target>
</segment><segment><source>"Öffnen</source><target>"Open<ph id="2"/></target></segment>
</unit></file></xliff>"""
PO = r"""msgid "\"Stop\" means stop."
msgstr "\"Halt\" heißt Halt."

#, fuzzy
msgid "Alone"
msgstr "Alle"

msgid "\"Open"
msgstr "\"Öffnen"
"""
QUOTED = '"""Halt"" heißt Halt.";"""Stop"" means stop."\n"""Öffnen";"""Open"'

LAYOUTS = {
    "parallel": {"a.en": EN, "a.de": DE},
    "parallel-in-any-order": {"a.de.txt": DE.replace("\n", "\r\n"), "a.en.txt": EN + "\n"},
    "parallel-unnamed": {"a.src": EN, "a.tgt": DE},
    "parallel-one-named": {"a.de": DE, "a.src": EN},
    "two-corpora": {"a.de": PAIRS[0][1], "a.en": PAIRS[0][0], "b.en": '"Open', "b.de": '"Öffnen'},
    "tsv": {"a.tsv": "en\tde\n" + TSV},
    "tsv-without-header": {"a.tsv": TSV},
    "tsv-source-target": {"a.tsv": "Source\tTarget\n" + TSV},
    "tsv-quoted": {"a.tsv": ('"de";"en"\n' + QUOTED).replace(";", "\t")},
    "tsv-quoted-without-header": {
        "a.tsv": "\n".join("\t".join(row.split(";")[::-1]) for row in QUOTED.split("\n"))
    },
    "separate-accents": {"a.tsv": TSV.replace("Ö", "O\u0308")},
    "csv": {"a.csv": "de;English\n" + QUOTED},
    "csv-unquoted": {"a.csv": "en,de\n" + TSV.replace("\t", ",")},
    "languages-in-rows": {
        "a.tsv": "sourceLang\ttargetLang\tsourceString\ttargetString\nen\tfr\ta\tb\n"
        f"en\tde\t{PAIRS[0][0]}\t{PAIRS[0][1]}\nde\ten\t{PAIRS[1][1]}\t{PAIRS[1][0]}"
    },
    "jsonl": {
        "a.jsonl": r'{"source": "\"Stop\" means stop.", "reference": "\"Halt\" heißt Halt."}'
        + "\n\n"
        + r'{"translation": {"de": "\"Öffnen", "en": "\"Open"}}'
    },
    "tmx": {"a.tmx": TMX},
    "tmx-utf16": {"a.tmx": TMX.encode("utf-16")},
    "tmx-after-blank-lines": {"a.tmx": '\ufeff\n\n<?xml version="1.0"?>' + TMX},
    "xliff": {"a.sdlxliff": XLIFF},
    "xliff-backwards": {"a.xlf": XLIFF_BACKWARDS},
    "po": {"a.po": PO},
}


def written(folder, files):
    return [write(folder, *file) for file in files.items()]


def memory(*units):
    variant = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format
    body = "".join(f"<tu>{variant('en', a)}{variant('de', b)}</tu>\n" for a, b in units)
    return f"<tmx><body>{body}</body></tmx>"


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_each_layout_gives_the_same_pairs(tmp_path, files):
    assert read_pairs(written(tmp_path, files), "en", "de") == PAIRS


INCOMPLETE = {
    "tmx": {"a.tmx": TMX},
    "xliff": {"a.xlf": XLIFF},
    "machine-draft": {
        "a.xlf": XLIFF.replace(
            "Alone</source>",
            'Alone</source><target state="needs-review-translation" '
            'state-qualifier="mt-suggestion">Allein</target>',
        )
    },
    "fuzzy": {"a.po": PO},
    "tsv": {"a.tsv": "a\tx\nAlone\t\nb\ty"},
    "jsonl": {"a.jsonl": '{"en": "a", "de": "x"}\n{"en": "Alone", "de": null}'},
    "last-line": {"a.en": "a\nAlone\n", "a.de": "x\n\n"},
}


@pytest.mark.parametrize("files", INCOMPLETE.values(), ids=INCOMPLETE)
def test_iterating_shows_what_has_no_translation(tmp_path, files):
    assert list(iter_pairs(written(tmp_path, files), "en", "de"))[1] == ("Alone", "")


def test_only_a_line_end_ends_a_sentence(tmp_path):
    paths = written(tmp_path, {"a.en": "a\u2028b\x0cc\n\nd\n", "a.de": "x\nleer\ny\n"})
    assert read_pairs(paths, "en", "de") == [("a\u2028b\x0cc", "x"), ("d", "y")]


def test_names_of_languages_in_sentences_make_no_header(tmp_path):
    pairs = [('"Yes"', '"Ja"'), ("German", "Deutsch"), ("English, German", "Englisch, Deutsch")]
    path = write(tmp_path, "a.tsv", "\n".join(map("\t".join, pairs)))
    assert read_pairs([path], "en", "de") == pairs


def test_a_dropped_code_leaves_one_space_between_words(tmp_path):
    units = [("a<ph>&lt;br/></ph>b <ph>{1}</ph> c", "x<ph>\\t</ph>y\u00a0z")]
    assert read_pairs([write(tmp_path, "a.tmx", memory(*units))], "en", "de") == [
        ("a b c", "x y\u00a0z")
    ]


def test_a_memory_is_read_as_far_as_it_is_needed(tmp_path):
    path = write(tmp_path, "a.tmx", memory(*[("a", "x")] * 5000)[:-20])
    pairs = iter_pairs([path], "en", "de")
    assert next(pairs) == ("a", "x")
    with pytest.raises(KdmtError, match="line 5000: not well-formed"):
        list(pairs)


def test_units_that_were_read_are_let_go(tmp_path):
    path = write(tmp_path, "a.tmx", memory(*[("a", "x")] * 5000))
    assert max(unit.getparent().index(unit) for unit in stream_xml(path, "tu", None, ())) == 1


def test_a_memory_cannot_name_another_file(tmp_path):
    other = write(tmp_path, "other.txt", "private")
    text = f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{other.as_uri()}">]>' + memory(("&e;", "x"))
    with pytest.raises(KdmtError, match="not well-formed XML: Entity 'e'"):
        read_pairs([write(tmp_path, "a.tmx", text)], "en", "de")


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BROKEN = {
    "unequal": ({"a.en": "a\nb", "a.de": "x"}, r"a.de: has 1 line\(s\), but .*a.en has 2"),
    "one-text-file": ({"a.en": "a"}, "give text files in pairs"),
    "other-languages": ({"a.en": "a", "a.fr": "x"}, "are en and fr, not en and de"),
    "no-column": ({"a.tsv": "en\tfr\na\tx"}, "no columns for en and de"),
    "three-unnamed-columns": ({"a.tsv": "1\tone\teins"}, "line 1: 3 cells, but no header"),
    "stray-separator": ({"a.csv": "en,de\nYes, now,Ja"}, "line 2: 3 cells"),
    "cut-off": ({"a.csv": 'en,de\na,x\n"Yes, now'}, "line 3: a quotation mark is not closed"),
    "no-separator": ({"a.tsv": "en\tde\na\tx\nb y"}, "line 3: a separator is missing"),
    "bad-json": ({"a.jsonl": '{"en": "a", "de": "x"}\n{'}, "line 2: not valid JSON"),
    "nul": ({"a.jsonl": r'{"en": "a\u0000", "de": "x"}'}, "line 1: holds NUL"),
    "no-target": ({"a.jsonl": '{"source": "a"}'}, "line 1: needs the texts"),
    "no-pair": ({"a.tmx": "<tmx/>"}, "no sentence pair from en to de"),
    "other-memory": ({"a.tmx": TMX.lower().replace("de", "fr")}, "it has en, en-us, fr, fr-fr"),
    "entity-bomb": (
        {"a.tmx": f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{LAUGHS}]>' + memory(("&e9;", "x"))},
        "not well-formed",
    ),
    "too-deep": ({"a.tmx": memory(("<hi>" * 300 + "</hi>" * 300, "x"))}, "not well-formed"),
}


@pytest.mark.parametrize(("files", "message"), BROKEN.values(), ids=BROKEN)
def test_a_broken_corpus_is_refused(tmp_path, files, message):
    with pytest.raises(KdmtError, match=message):
        read_pairs(written(tmp_path, files), "en", "de")


@pytest.mark.skipif(not SHARED.is_dir(), reason="the sample data is absent")
def test_real_memories_have_pairs():
    device = read_pairs([SHARED / "formats/tmx/medical_device_en_de.tmx"], "en", "de")
    inline = read_pairs([SHARED / "formats/tmx/utf16_html.tmx"], "en", "fr")
    assert len(device) == 25
    assert inline and not any("<" in source for source, _ in inline)
