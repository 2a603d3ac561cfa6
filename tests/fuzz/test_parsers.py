"""Seeded random input: a parser refuses it with a KdmtError, or reads it and loses nothing."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from kdmt.corpus import iter_pairs
from kdmt.documents import Result, open_document, read_bilingual
from kdmt.documents.inline import OBJECT, Kind, Markup, Piece, Script, text_of
from kdmt.errors import KdmtError
from kdmt.knowledge.formats import parse_concepts, write_concepts
from kdmt.languages import get_language
from kdmt.languages.numbers import find_numbers, localise
from kdmt.languages.sentences import split_sentences
from kdmt.text.protected import find_identifiers, find_protected
from kdmt.text.spans import Link, Span
from tests.documents.office_files import unzipped
from tests.documents.translators import identity, reverse, write
from tests.fuzz import inputs
from tests.fuzz.inputs import DOCUMENTS, WORD, damaged, numbered, soup, tree

CASES = 80


def words(*texts):
    return set(WORD.findall(" ".join(texts).lower()))


def content(data):
    if data[:2] != b"PK":
        return data.decode()
    return b"".join(part for _, part in sorted(unzipped(data).items())).decode()


def check_document(random, folder, kind):
    make, wrap = DOCUMENTS[kind]
    data = wrap(numbered(make(random)))
    try:
        document = open_document(write(folder, f"a.{kind}", data), "en", "de")
    except KdmtError:
        return
    texts = [unit.text for unit in document.units]
    assert all(text.encode() for text in texts)
    same = document.render([identity(unit) for unit in document.units])
    changed = document.render([reverse(unit) for unit in document.units])
    assert words(content(changed)) == words(content(data))
    again = open_document(write(folder, f"b.{kind}", changed), "en", "de")
    if kind in ("po", "xlf"):
        pairs = read_bilingual(write(folder, f"b.{kind}", same), "en", "de")
        assert not again.units
        assert all(unit.text == text for unit, text in pairs if not WORD.fullmatch(text))
    else:
        assert content(same) == content(data)
        assert words(*(unit.text for unit in again.units)) >= words(*texts)


def check_damaged_document(random, folder, kind):
    make, wrap = DOCUMENTS[kind]
    path = write(folder, f"a.{kind}", damaged(random, wrap(numbered(make(random)))))
    with suppress(KdmtError):
        document = open_document(path, "en", "de")
        assert isinstance(document.render([reverse(unit) for unit in document.units]), bytes)


def table(random):
    return numbered(f"{random.choice(inputs.HEADERS)}\n{soup(random, inputs.TABLE, 8)}")


def check_terms(random, folder, kind):
    entry = tree(random, inputs.TBX)
    text = (
        numbered(f"<tbx><termEntry>{entry}</termEntry></tbx>") if kind == "tbx" else table(random)
    )
    try:
        concepts = parse_concepts(text.encode(), Path(f"a.{kind}"))
    except KdmtError:
        return
    path = folder / "a.json"
    write_concepts(concepts, path)
    assert parse_concepts(path.read_bytes(), path) == concepts


def check_corpus(random, folder, kind):
    if kind == "tmx":
        text = numbered(f"<tmx><tu>{tree(random, inputs.TMX)}</tu></tmx>")
    else:
        text = numbered(soup(random, inputs.JSON, 3)) if kind == "jsonl" else table(random)
    with suppress(KdmtError):
        sides = [
            s for pair in iter_pairs([write(folder, f"a.{kind}", text)], "en", "de") for s in pair
        ]
        assert all(side == side.strip() for side in sides)
        assert words(*sides) <= words(text)
        assert kind != "tsv" or not text.startswith("en\tde") or words(*sides) == words(text)


def check_markup(random, folder, kind):
    def piece(number):
        key, script = random.randrange(3), random.choice((None, None, *Script))
        return random.choice(
            [Piece(Kind.TEXT, soup(random, ["word", "\n", "\t"], 4).replace("@", "ab"))] * 3
            + [Piece(Kind.OPEN, "", number, key, script), Piece(Kind.CLOSE, "", number, key)] * 2
            + [Piece(Kind.POINT, "", number), Piece(Kind.BREAK, random.choice("\n\t"), number)]
            + [Piece(Kind.ATOM, random.choice((OBJECT, "a b", "ab")), number)]
        )

    def span(text):
        return Span(*sorted(random.randint(0, len(text)) for _ in "ab"))

    pieces = [piece(number) for number in range(random.randint(1, 14))]
    markup = Markup(pieces, "", soft_wraps=random.random() < 0.5)
    faithful = reverse(markup.unit)
    text = random.choice((faithful.text, soup(random, ["word"], 6), ""))
    links = [Link(span(markup.unit.text), span(text), random.random() * 1.2) for _ in range(5)]
    for result in (faithful, Result(text, tuple(links))) if markup.translatable else ():
        restored = markup.restore(result)
        tags = [Counter(p.data for p in side if p.data is not None) for side in (pieces, restored)]
        assert tags[0] == tags[1]
        assert not Counter("".join(result.text.split())) - Counter(text_of(restored))


def check_text(random, folder, kind):
    text, language = numbered(soup(random, inputs.TEXT)), random.choice(("en", "de", "fr", "zh"))
    if kind == "sentences":
        whole = [found.span for found in find_protected(text)]
        spans = split_sentences(text, get_language(language), whole)
        assert words(*(span.of(text) for span in spans)) == words(text)
        assert not any(one.start < span.end < one.end for one in whole for span in spans)
    elif kind == "numbers":
        numbers = find_numbers(text, get_language(language))
        spans = [number.span for number in numbers]
        assert all(
            number.whole.contains(number.span) and localise(number, get_language("de"))
            for number in numbers
        )
        assert sum(len(number.digits) for number in numbers) == sum(map(str.isdecimal, text))
    else:
        finder = find_protected if kind == "protected" else find_identifiers
        spans = [found.span for found in finder(text)]
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(one.end <= other.start for one, other in pairwise(spans))


CHECKS = [
    *((check, kind) for check in (check_document, check_damaged_document) for kind in DOCUMENTS),
    *((check_terms, kind) for kind in ("csv", "tbx")),
    *((check_corpus, kind) for kind in ("csv", "tsv", "jsonl", "tmx")),
    (check_markup, "inline"),
    *((check_text, kind) for kind in ("sentences", "numbers", "protected", "identifiers")),
]


@pytest.mark.parametrize(("check", "kind"), CHECKS)
def test_random_input(tmp_path, check, kind):
    for seed in range(CASES):
        try:
            check(Random(seed), tmp_path, kind)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
