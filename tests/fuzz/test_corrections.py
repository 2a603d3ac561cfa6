"""Seeded random documents come back from their XLIFF with every edit, and lose no word."""

from random import Random

import pytest
from lxml import etree

from kdmt.errors import KdmtError
from kdmt.memory import Memory
from kdmt.notices import collecting
from tests.documents.translators import reverse, write
from tests.fuzz.inputs import DOCUMENTS, numbered
from tests.fuzz.test_parsers import content, words
from tests.review.loop import translate, units

CASES = 30
KINDS = [kind for kind in DOCUMENTS if kind != "xlf"]


def check_loop(random, folder, kind):
    make, wrap = DOCUMENTS[kind]
    source = write(folder, f"a.{kind}", wrap(numbered(make(random))))
    try:
        xliff, _ = translate(source, "review.xlf", style=reverse)
    except KdmtError:
        return
    tree = etree.parse(xliff)
    assert not any(
        t for f in Memory.load(xliff, source="en", target="de").returned for _, t in f.pairs()
    )
    marks = numbered("@ " * (500 + len(units(tree)))).split()[500:]
    for unit, mark in zip(units(tree), list(marks), strict=True):
        target = unit.find("{*}target")
        target.text = f"{mark} {target.text or ''}"
        if not unit.xpath("normalize-space(*[1])"):  # control characters alone are not read
            marks.remove(mark)
    tree.write(xliff, encoding="UTF-8")
    with collecting() as notices:
        output, _ = translate(source, f"b.{kind}", xliff)
    assert notices == []
    assert words(content(output.read_bytes())) >= words(content(source.read_bytes()), *marks)


@pytest.mark.parametrize("kind", KINDS)
def test_a_random_document_is_corrected(kind, tmp_path):
    for seed in range(CASES):
        check_loop(Random(seed), tmp_path, kind)
