import pytest

from kdmt.errors import KdmtError
from kdmt.knowledge.corpus import read_pairs

PAIRS = [('"Stop" means stop.', '"Halt" heißt Halt.'), ('"Open', '"Öffnen')]
EN, DE = ("\n".join(side) + "\n" for side in zip(*PAIRS, strict=True))
TMX = """<tmx><body><tu>
<tuv xml:lang="DE-de"><seg>"Halt" <bpt>&lt;b></bpt>heißt<ept>&lt;/b></ept> Halt.</seg></tuv>
<tuv xml:lang="en-US"><seg>"Stop" <hi>means</hi> stop.</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Alone</seg></tuv></tu>
<tu><tuv lang="en"><seg>"Open</seg></tuv><tuv lang="de"><seg>"Öffnen</seg></tuv></tu>
</body></tmx>"""

LAYOUTS = {
    "parallel": {"a.en": EN, "a.de": DE},
    "parallel-in-any-order": {"a.de.txt": DE.replace("\n", "\r\n"), "a.en.txt": EN + "\n"},
    "parallel-unnamed": {"a.src": EN, "a.tgt": DE},
    "two-corpora": {"a.de": PAIRS[0][1], "a.en": PAIRS[0][0], "b.en": '"Open', "b.de": '"Öffnen'},
    "tsv": {"a.tsv": "en\tde\n" + "".join(f"{one}\t{other}\n" for one, other in PAIRS)},
    "csv": {
        "a.csv": 'de;English\n"""Halt"" heißt Halt.";"""Stop"" means stop."\n"""Öffnen";"""Open"'
    },
    "jsonl": {
        "a.jsonl": r'{"source": "\"Stop\" means stop.", "reference": "\"Halt\" heißt Halt."}'
        + "\n\n"
        + r'{"translation": {"de": "\"Öffnen", "en": "\"Open"}}'
    },
    "tmx": {"a.tmx": TMX},
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_each_layout_gives_the_same_pairs(write, files):
    assert read_pairs([write(*file) for file in files.items()], "en", "de") == PAIRS


def test_only_a_line_end_ends_a_sentence(write):
    paths = [write("a.en", "a\u2028b\x0cc\n\nd\n"), write("a.de", "x\nleer\ny\n")]
    assert read_pairs(paths, "en", "de") == [("a\u2028b\x0cc", "x"), ("d", "y")]


BROKEN = {
    "unequal": ({"a.en": "a\nb", "a.de": "x"}, "a.en: has 2 lines, but .*a.de has 1"),
    "one-text-file": ({"a.en": "a"}, "give text files in pairs"),
    "other-languages": ({"a.en": "a", "a.fr": "x"}, "are en and fr, not en and de"),
    "no-column": ({"a.tsv": "en\tfr\na\tx"}, "no columns for en and de"),
    "stray-separator": ({"a.csv": "en,de\nYes, now,Ja"}, "line 2: 3 cells"),
    "no-separator": ({"a.tsv": "en\tde\na\tx\nb y"}, "line 3: a separator is missing"),
    "bad-json": ({"a.jsonl": '{"en": "a", "de": "x"}\n{'}, "line 2: not valid JSON"),
    "no-target": ({"a.jsonl": '{"source": "a"}'}, "line 1: needs the texts"),
    "no-pair": ({"a.tmx": "<tmx/>"}, "no sentence pair from en to de"),
}


@pytest.mark.parametrize(("files", "message"), BROKEN.values(), ids=BROKEN)
def test_a_broken_corpus_is_refused(write, files, message):
    with pytest.raises(KdmtError, match=message):
        read_pairs([write(*file) for file in files.items()], "en", "de")


def test_real_memories_have_pairs(shared):
    memory = read_pairs([shared / "formats/tmx/medical_device_en_de.tmx"], "en", "de")
    inline = read_pairs([shared / "formats/tmx/utf16_html.tmx"], "en", "fr")
    assert len(memory) == 25
    assert inline and not any("<" in source for source, _ in inline)
