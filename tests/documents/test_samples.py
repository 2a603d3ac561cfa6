"""Real files from other programs, where they are at hand."""

import re
from collections import Counter
from pathlib import Path

import pytest
from lxml import etree

from kdmt.documents import is_bilingual, is_supported, open_document, read_bilingual
from tests.documents.office_files import unzipped
from tests.documents.translators import identity, reverse, translated, write

FOLDER = Path(__file__).parents[3] / "shared" / "formats"
SAMPLES = sorted(
    path
    for path in FOLDER.glob("*/*")
    if is_supported(path) and path.suffix not in (".txt", ".pdf")
)
OFFICE = [path for path in SAMPLES if path.suffix in (".docx", ".pptx")]
# Run boundaries, proofing traces and the language may change; nothing else may.
MAY_CHANGE = {"r", "t", "proofErr", "lastRenderedPageBreak", "softHyphen", "dataBinding"}


def cases(paths):
    return pytest.mark.parametrize("path", paths, ids=[path.name for path in paths])


def language(path):
    pattern = rb'(?:target-language="|trgLang="|"Language: )([a-z]{2})'
    found = re.search(pattern, path.read_bytes()) if is_bilingual(path) else None
    return found[1].decode() if found else "de"


def structure(data):
    root = etree.fromstring(data)
    etree.strip_elements(root, "{*}rPr")
    names = (etree.QName(element).localname for element in root.iter("{*}*"))
    return Counter(name for name in names if name not in MAY_CHANGE)


@cases([path for path in SAMPLES if not is_bilingual(path) and path not in OFFICE])
def test_identity_changes_only_the_language_of_a_text_file(path):
    def plain(data):
        return re.sub(rb' lang="[\w-]+"|content="(en-us|de)"', b"", data)

    assert plain(translated(path, identity)) == plain(path.read_bytes())


@cases(OFFICE)
def test_identity_changes_only_the_language_of_an_office_file(path):
    def plain(data):
        canonical = etree.tostring(etree.fromstring(data), method="c14n")
        return re.sub(
            rb'<w:lang [^>]*></w:lang>| lang="[\w-]+"|(?<=<dc:language>)[^<]*', b"", canonical
        )

    before, after = unzipped(path.read_bytes()), unzipped(translated(path, identity))
    assert list(before) == list(after)
    for name in before:
        assert before[name] == after[name] or plain(before[name]) == plain(after[name]), name


@cases(OFFICE)
def test_reordering_keeps_every_element_and_leaves_no_text(path):
    before, after = unzipped(translated(path, identity)), unzipped(translated(path, reverse))
    for name, data in after.items():
        if data != before[name] and not name.endswith(".xlsx"):  # a chart's labels change there
            assert structure(data) == structure(before[name]), name
        if re.search(r"(word|slides|notesSlides|charts|diagrams)/[^/]+\.xml", name):
            left = etree.fromstring(data).xpath(
                "//*[local-name()='t'][not(ancestor::*[local-name()='oMath' or local-name()='fld'"
                " or local-name()='moveFrom'])]/text()"
            )
            assert not [text for text in left if text != text.upper()], name


@cases([path for path in SAMPLES if not is_bilingual(path)])
def test_the_result_reads_back_as_the_translation(path, tmp_path):
    def words(texts):
        return Counter(word for text in texts for word in re.findall(r"[A-Za-z]+", text))

    document = open_document(path, "en", "de")
    results = [reverse(unit) for unit in document.units]
    again = open_document(write(tmp_path, path.name, document.render(results)), "en", "de")
    assert words(unit.text for unit in again.units) == words(result.text for result in results)


@cases([path for path in SAMPLES if is_bilingual(path)])
def test_a_bilingual_file_gains_its_missing_targets_and_keeps_the_rest(path, tmp_path):
    def pairs(file):
        return Counter((unit.text, text) for unit, text in read_bilingual(file, "en", target))

    target = language(path)
    output = write(tmp_path, path.name, translated(path, reverse, target))
    assert not open_document(output, "en", target).units
    assert pairs(path) <= pairs(output)
