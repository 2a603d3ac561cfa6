"""Every segment of a real file is edited in its XLIFF, and found again in the document."""

import re
import shutil

import pytest
from lxml import etree

from kdmt.documents import is_bilingual, open_document
from kdmt.documents.codes import Tagged
from kdmt.memory.importing import import_memory
from kdmt.review.rows import rows_of
from kdmt.translator.checking import check_file
from tests.documents.office_files import unzipped
from tests.documents.test_samples import OFFICE, SAMPLES, cases, structure
from tests.documents.translators import reverse
from tests.review.loop import translate, units

DOCUMENTS = [path for path in SAMPLES if not is_bilingual(path) and "_zh" not in path.name]
MARK = re.compile(r"Z\d+q\d*")


@pytest.fixture
def source(path, tmp_path):
    return shutil.copy(path, tmp_path / path.name)


def marked(xliff):
    """A word of its own goes before each target, and into each of its pairs."""
    tree = etree.parse(xliff)
    for number, unit in enumerate(units(tree)):
        target = unit.find("{*}target")
        target.text = f"Z{number}q {target.text or ''}"
        for pair in target.iter("{*}g"):
            if "script" not in pair.get("ctype"):
                pair.text = f"Z{number}q{pair.get('id')} {pair.text or ''}"
    tree.write(xliff, encoding="UTF-8")
    return len(units(tree))


def looks(tagged):
    """For each mark, the labels of the pairs around it."""
    pairs = list(tagged.pairs())
    return {
        mark[0]: {code.label for code, span in pairs if span.start <= mark.start() < span.end}
        for mark in MARK.finditer(tagged.text)
    }


@cases(DOCUMENTS)
def test_each_edit_is_in_its_own_place_with_its_tags(path, source):
    xliff, _ = translate(source, "review.xlf", style=reverse)
    count = marked(xliff)
    output, passages = translate(source, f"out{path.suffix}", xliff)
    rows, written = list(rows_of(passages)), open_document(output, "en", "fr").units
    assert len(rows) == count > 0
    wanted = [mark for row in rows for mark in MARK.findall(row.target.text)]
    assert {f"Z{number}q" for number in range(count)} <= set(wanted)
    assert [mark for unit in written for mark in MARK.findall(unit.text)] == wanted
    found = {
        mark: (unit.place, labels)
        for unit in written
        for mark, labels in looks(Tagged(unit.text, unit.codes)).items()
    }
    for row in rows:
        own = looks(row.target)
        for mark, labels in own.items():
            place, around = found[mark]
            if path in OFFICE:
                assert place == row.passage.place
                # A paragraph's commonest style has no code, and the marks may change which that is.
                plain = found[next(iter(own))][1]
                assert labels <= around or around != plain, (place, mark)
            else:
                assert labels <= around, (place, mark)
    if path in OFFICE:
        before, after = unzipped(path.read_bytes()), unzipped(output.read_bytes())
        for name in (name for name in before if before[name] != after[name]):
            if name.endswith(".xml") and "styles" not in name:
                assert structure(before[name]) == structure(after[name]), name


@cases(DOCUMENTS)
def test_a_memory_of_the_corrections_gives_the_same_codes(path, source, tmp_path):
    xliff, _ = translate(source, "review.xlf", style=reverse)
    marked(xliff)
    _, corrected = translate(source, f"out{path.suffix}", xliff)
    import_memory([xliff], tmp_path / "m.tmx", target="de")
    _, reused = translate(source, f"again{path.suffix}", tmp_path / "m.tmx")
    last = {row.source.text: row for row in rows_of(corrected)}
    for row in rows_of(reused):
        assert row.segment.match.exact
        if (own := last[row.source.text]).source.outline() == row.source.outline():
            assert row.target.outline() == own.target.outline()


@cases(DOCUMENTS)
def test_a_document_is_aligned_with_its_translation(path, source):
    output, _ = translate(source, f"out{path.suffix}")
    pairs = [passage.translation for passage in check_file(source, output, target="de")]
    assert [t.source for t in pairs if not t.text.upper().startswith(t.source[:5].upper())] == []
    assert [f.message for t in pairs for f in t.findings if f.kind == "markup"] == []
