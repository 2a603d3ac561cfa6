import random
import re
from collections import Counter

import pytest

from kdmt.documents import Result
from kdmt.documents.inline import Kind, Markup, Piece, Script, text_of
from kdmt.documents.inline.pieces import pair_up
from kdmt.text.spans import Link, Span
from tests.documents.translators import identity, reverse, saying


def markup(source):
    """`<b>` pairs, `<x/>` points, `{code}` atoms and `|` breaks."""
    pieces = []
    for part in filter(None, re.split(r"(<[^>]+>|\{[^}]+\}|\|)", source)):
        name = part.strip("</>")
        if part == "|":
            pieces.append(Piece(Kind.BREAK, "\n", part))
        elif part[0] == "{":
            pieces.append(Piece(Kind.ATOM, part[1:-1], part))
        elif part[0] != "<":
            pieces.append(Piece(Kind.TEXT, part))
        else:
            kind = Kind.POINT if part[-2] == "/" else Kind.CLOSE if part[1] == "/" else Kind.OPEN
            script = {"sub": Script.SUB, "sup": Script.SUPER}.get(name)
            pieces.append(Piece(kind, "", part, name, script))
    return Markup(pieces, "here")


def restored(source, translator):
    marked = markup(source)
    return "".join(piece.data or piece.text for piece in marked.restore(translator(marked.unit)))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        pytest.param("one <b>two three</b> four", "FOUR <b>THREE TWO</b> ONE", id="pair"),
        pytest.param("<a>one <b>two</b></a> six", "SIX <a><b>TWO</b> ONE</a>", id="nested"),
        pytest.param("<b>one two</b>", "<b>TWO ONE</b>", id="around-everything"),
        pytest.param("<b>one </b>two", "TWO <b>ONE</b>", id="space-goes-outside"),
        pytest.param("one<x/> two six", "SIX TWO ONE<x/>", id="point-after-its-word"),
        pytest.param("one <x/>two six", "SIX <x/>TWO ONE", id="point-before-its-word"),
        pytest.param("<x/> one two <y/>", "<x/> TWO ONE <y/>", id="points-at-the-ends-stay"),
        pytest.param("run <a>{ls -l}</a> now", "NOW <a>{ls -l}</a> RUN", id="atom-in-a-pair"),
        pytest.param("<b>one two|six</b>|ten", "<b>TWO ONE|SIX</b>|TEN", id="pair-over-a-break"),
        pytest.param("<b>W</b>arm water", "WATER <b>WARM</b>", id="not-inside-a-changed-word"),
        pytest.param("<b>U</b>SB port", "PORT <b>U</b>SB", id="inside-an-unchanged-word"),
        pytest.param("add H<sub>2</sub>o", "H<sub>2</sub>o ADD", id="formula"),
        pytest.param("10<sup>6</sup> cells", "CELLS 10<sup>6</sup>", id="power"),
        pytest.param("trial<sup>1,2</sup> ended", "ENDED TRIAL<sup>1,2</sup>", id="citation"),
        pytest.param("a <sup>raised</sup> word", "WORD <sup>RAISED</sup> A", id="raised-word"),
    ],
)
def test_tags_follow_their_words(source, expected):
    assert restored(source, reverse) == expected
    assert restored(source, identity) == source


@pytest.mark.parametrize(
    ("source", "translator", "expected"),
    [
        pytest.param(
            "the <b>air filter</b> is new",
            saying("der Luftfilter ist neu", ("air", "Luft"), ("filter", "filter"), ("is", "ist")),
            "der <b>Luftfilter</b> ist neu",
            id="pieces-make-a-word",
        ),
        pytest.param(
            "<b>red</b> <i>button</i>",
            saying("bouton rouge", ("red", "bouton", 0.4), ("button", "bouton", 0.6),
                   ("red", "rouge", 0.5), ("button", "rouge", 0.1)),
            "<i>bouton</i> <b>rouge</b>",
            id="noisy-attention",
        ),
        pytest.param(
            "Click <a>here</a>",
            saying("Klicken Sie hier", ("Click", "Klicken", 0.74), ("Click", "Sie", 0.4),
                   ("here", "Sie", 0.49), ("here", "hier", 0.84)),
            "Klicken Sie <a>hier</a>",
            id="attention-looks-ahead",
        ),
        pytest.param(
            "<b>air</b> <i>filter</i>",
            saying("Luftfilter", ("air", "Luft", 0.3), ("filter", "filter")),
            "<b>Luft</b><i>filter</i>",
            id="two-pairs-share-a-compound",
        ),
        pytest.param(
            "a <b>new air</b> <i>filter</i>",
            saying("ein neuer Luftfilter", ("a", "ein"), ("new", "neuer"), ("air", "Luft"),
                   ("filter", "filter")),
            "ein <b>neuer</b> <i>Luftfilter</i>",
            id="a-word-of-its-own-is-enough",
        ),
        pytest.param(
            "the <b>heart</b> <i>rate</i> is low",
            saying("die Herzrate ist tief", ("heart rate", "Herzrate", 1), ("the", "die"),
                   ("is", "ist"), ("low", "tief")),
            "die <b>Herz</b><i>rate</i> ist tief",
            id="two-pairs-share-a-term",
        ),
        pytest.param(
            "<a><b>air</b> <i>filter</i></a> too",
            saying("Luftfilter auch", ("air", "Luft"), ("filter", "filter"), ("too", "auch")),
            "<a><b>Luft</b><i>filter</i></a> auch",
            id="compound-inside-a-pair",
        ),
        pytest.param(
            "go {a} {b} {c} <b>now</b>",
            saying("los a b c", ("go", "los"), ("now", "c")),
            "<b>los</b> {a} {b} {c}",
            id="no-word-nearby",
        ),
        pytest.param(
            "<b>Warning:</b> hot",
            saying("Attention : chaud", ("Warning", "Attention"), ("hot", "chaud"), ("hot", ":")),
            "<b>Attention :</b> chaud",
            id="closing-punctuation",
        ),
        pytest.param(
            "on the 25<sup>th</sup>",
            saying("am 25.", ("25th", "25"), ("on", "am")),
            "am 25<sup></sup>.",
            id="ordinal-does-not-raise-the-number",
        ),
        pytest.param(
            "the 25<sup>th</sup> day",
            saying("le 25e jour", ("25th", "25e"), ("the", "le"), ("day", "jour")),
            "le 25<sup>e</sup> jour",
            id="ordinal-raises-its-ending",
        ),
        pytest.param(
            "<b>Log</b> <i>in</i>", saying("Login"), "<b>Log</b><i>in</i>", id="short-compound"
        ),
        pytest.param(
            "salt <b>&</b> water",
            saying("Salz und Wasser", ("salt", "Salz"), ("&", "und"), ("water", "Wasser")),
            "Salz <b>und</b> Wasser",
            id="sign-becomes-a-word",
        ),
        pytest.param(
            "one <b>two</b> six", saying("eins zwei sechs"), "eins <b>zwei</b> sechs", id="no-links"
        ),
        pytest.param("run {ls} now", saying("jetzt"), "jetzt {ls}", id="lost-atom-is-added"),
        pytest.param(
            "press <b>start</b>",
            saying("按开始键", ("press", "按"), ("start", "开始")),
            "按<b>开始</b>键",
            id="script-without-spaces",
        ),
    ],
)  # fmt: skip
def test_placement_with_imperfect_links(source, translator, expected):
    assert restored(source, translator) == expected


@pytest.mark.parametrize(
    ("source", "text", "protected", "needs_links"),
    [
        pytest.param(" <b>all bold</b> ", "all bold", [], False, id="whole"),
        pytest.param("air fil<b>ter</b>", "air filter", [], True, id="split-word"),
        pytest.param(" run {ls}", "run ls", ["ls"], True, id="atom"),
        pytest.param("5 mg/m<sup>2</sup>", "5 mg/m2", ["m2"], True, id="unit"),
        pytest.param("safe.<sup>12</sup> Yes", "safe. Yes", [], True, id="citation"),
    ],
)
def test_unit(source, text, protected, needs_links):
    unit = markup(source).unit
    assert (unit.text, unit.needs_links) == (text, needs_links)
    assert [span.of(text) for span in unit.protected] == protected


def _random_source(chance, balanced):
    parts, stack = [], []
    for number in range(chance.randint(1, 14)):
        roll = chance.random()
        if roll < 0.2:
            stack.append(chance.choice([f"t{number}", f"t{number}", "sub", "sup"]))
            parts.append(f"<{stack[-1]}>")
        elif roll < 0.4 and stack:
            parts.append(f"</{stack.pop(-1 if balanced else chance.randrange(len(stack)))}>")
        else:
            words = ["one", "two ", " six ", " ", ". ", "10", "é", "字", "\t"]
            parts.append(chance.choice([*words, "|", "{ls}", "{a b}", "<x/>"]))
    return "".join(parts + [f"</{name}>" for name in reversed(stack) if balanced])


def _random_result(chance, unit):
    words = chance.choices(
        ["eins", "zwei", ",", "one", "10", "ls", "字", "\n"], k=chance.randint(0, 7)
    )
    text = chance.choice([" ", ""]).join(words)

    def somewhere(within):
        return Span(*sorted(chance.randint(0, len(within)) for _ in range(2)))

    links = [Link(somewhere(unit.text), somewhere(text), chance.random()) for _ in words * 2]
    return Result(text, tuple(links))


@pytest.mark.parametrize("balanced", [True, False])
def test_any_result_gives_each_tag_once_and_well_nested(balanced):
    chance = random.Random(6)
    for _ in range(3000):
        source = _random_source(chance, balanced)
        marked = markup(source)
        result = (
            reverse(marked.unit) if chance.random() < 0.5 else _random_result(chance, marked.unit)
        )
        pieces = marked.restore(result)
        before, after = (
            Counter(id(piece) for piece in side if piece.kind is not Kind.TEXT)
            for side in (marked.pieces, pieces)
        )
        assert before == after, source
        remaining = iter(text_of(pieces))
        assert all(char in remaining for char in result.text), source
        if balanced:
            assert len(pair_up(pieces)) == len(pair_up(marked.pieces)), source


def test_tags_nested_past_the_limit_are_kept():
    source = "one " + "<b>" * 3000 + "two" + "</b>" * 3000
    assert restored(source, reverse).count("<b>") == 3000
