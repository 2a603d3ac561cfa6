"""Each file is decoded on its own, by its mark, as UTF-8, or as it or the user says."""

import io

import pytest

from kdmt import KdmtError, TermGraph
from kdmt.charsets import decode
from kdmt.corpus import read_pairs
from kdmt.documents import open_document
from kdmt.runtime.streaming.lines import LineReader
from kdmt.translator.checking import check_file
from tests.documents.translators import write

WEST, EAST = "Store it.\r\nGive 5 µg at 8 °C – für „Tür“.\r\n", "Open it.\nОткройте клапан.\n"
READ = {
    "utf-8": (WEST, "utf-8", None, "de"),
    "utf-8-despite-the-option": (WEST, "utf-8", "cp1252", "de"),
    "utf-8-despite-utf-16": (WEST, "utf-8", "utf-16", "de"),
    "mark-despite-the-option": (WEST, "utf-8-sig", "cp1251", "de"),
    "utf-16-with-a-mark": (EAST, "utf-16", None, "ru"),
    "utf-16-despite-the-option": (EAST, "utf-16", "cp1251", "ru"),
    "utf-32-with-a-mark": (EAST, "utf-32", None, "ru"),
    "only-a-mark": ("", "utf-16", None, "de"),
    "utf-16-that-is-valid-utf-8": ("Open it.\n", "utf-16-le", "utf-16", "en"),
    "utf-16-without-a-nul": ("你好", "utf-16-le", "utf-16-le", "zh"),
    "big-endian": (EAST, "utf-16-be", "utf-16", "ru"),
    "windows-by-default": (WEST, "cp1252", None, "de-CH"),
    "windows-despite-utf-16": (WEST, "cp1252", "utf-16", "de"),
    "capitals-are-no-mojibake": ("A “IRMÃ”\n", "cp1252", None, "pt"),
    "option": (EAST, "cp1251", "windows-1251", "ru"),
    "two-bytes-a-character": ("Open.\n打开阀门。\n", "gbk", "gbk", "zh"),
    "seven-bits": ("Open.\n弁を開く。\n", "iso2022_jp", "iso-2022-jp", "ja"),
}


class Trickle(io.BytesIO):
    def read1(self, size=-1):
        return super().read1(1)


@pytest.mark.parametrize(("text", "saved", "option", "language"), READ.values(), ids=READ)
def test_whole_or_byte_by_byte(text, saved, option, language):
    data = text.encode(saved)
    lines = LineReader(Trickle(data), "a", option, [language])
    assert decode(data, "a", option, [language]) == text
    assert "".join(line.text for line in lines) == text


MIXED = "Tür\n".encode("cp1252") + "Rückschlagventil\n".encode()
REFUSED = {
    "another-alphabet": (EAST.encode("cp1251"), None, ["ru"], "line 2: .*--encoding"),
    "one-language-is-not-western": (b"zaw\xf3r", None, ["en", "pl"], "line 1: .*--encoding"),
    "no-language": (b"T\xfcr", None, [], "line 1: not valid utf-8"),
    "told-utf-8": (b"T\xfcr", "utf-8", ["de"], "line 1: not valid utf-8"),
    "mark-and-a-bad-byte": (b"\xef\xbb\xbfa\nT\xfcr", "cp1252", ["de"], "line 2: .*as UTF-8$"),
    "two-encodings": (MIXED, None, ["de"], "line 2: UTF-8, unlike other parts"),
    "two-encodings-and-the-option": (MIXED, "cp1252", ["de"], "line 2: UTF-8, unlike"),
    "utf-8-cut-short": ("≥ 5 ≥".encode()[:-1], None, ["en"], "line 1: UTF-8, unlike"),
    "unknown-option": (b"a", "klingon", ["en"], "unknown encoding 'klingon'"),
}


@pytest.mark.parametrize(("data", "option", "languages", "message"), REFUSED.values(), ids=REFUSED)
def test_refused(data, option, languages, message):
    with pytest.raises(KdmtError, match=message):
        decode(data, "a", option, languages)


@pytest.mark.parametrize("option", [None, "cp1252"])
@pytest.mark.parametrize("saved", ["utf-8", "cp1252", "utf-16"])
def test_one_option_for_files_in_different_encodings(tmp_path, caplog, saved, option):
    source = write(tmp_path, "a.txt", "Close the check valve at 5 °C.".encode("cp1252"))
    target = write(tmp_path, "b.txt", "Rückschlagventil bei 5 °C schließen.".encode())
    terms = write(tmp_path, "c.csv", "en;de\r\ncheck valve;Rückschlagventil\r\n".encode(saved))
    [passage] = check_file(source, target, target="de", glossary=terms, encoding=option)
    assert [use.match.targets for use in passage.translation.terms] == [("Rückschlagventil",)]
    assert passage.translation.findings == ()
    assumed = [] if option else [source, terms] if saved == "cp1252" else [source]
    assert caplog.messages == [f"{path}: not UTF-8, so read as Windows-1252" for path in assumed]


def test_a_glossary_is_judged_by_all_its_languages(tmp_path, caplog):
    path = write(tmp_path, "a.csv", "en,de,pl\nvalve,Ventil,zawór".encode("cp1250"))
    with pytest.raises(KdmtError, match=r"line 2: .*--encoding"):
        TermGraph.load(path, target="de")
    assert TermGraph.load(path, encoding="cp1250").find("zawór")
    assert caplog.messages == []


TMX = (
    '<?xml version="1.0" encoding="%s"?><tmx><tu><tuv xml:lang="en"><seg>5 µg</seg></tuv>'
    '<tuv xml:lang="de"><seg>Tür</seg></tuv></tu></tmx>'
)
XLIFF = (
    '<?xml version="1.0" encoding="%s"?><xliff version="1.2"><file source-language="en"><body>'
    '<trans-unit id="1"><source>5 µg</source><target>Tür</target></trans-unit>'
    "</body></file></xliff>"
)
PO = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=%s\\n"\n\nmsgid "5 µg"\nmsgstr "Tür"\n'


@pytest.mark.parametrize(("name", "text"), [("a.tmx", TMX), ("a.xlf", XLIFF), ("a.po", PO)])
@pytest.mark.parametrize(
    ("declared", "saved", "option"),
    [
        pytest.param("ISO-8859-1", "utf-8", None, id="saved-again-as-utf-8"),
        pytest.param("UTF-8", "cp1252", None, id="saved-again-as-ansi"),
        pytest.param("UTF-8", "utf-16", None, id="saved-again-as-utf-16"),
        pytest.param("macintosh", "mac-roman", "cp1252", id="declared-before-the-option"),
    ],
)
def test_what_a_file_declares(tmp_path, name, text, declared, saved, option):
    path = write(tmp_path, name, (text % declared).encode(saved))
    assert read_pairs([path], "en", "de", option) == [("5 µg", "Tür")]


@pytest.mark.parametrize("saved", ["utf-8", "utf-16-le", "utf-16-be"])
def test_xml_that_declares_utf_16_and_has_no_mark(tmp_path, saved):
    path = write(tmp_path, "a.tmx", (TMX % "utf-16").encode(saved))
    assert read_pairs([path], "en", "de") == [("5 µg", "Tür")]


@pytest.mark.parametrize("saved", ["cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.md", "# %s"), ("a.html", "<p>%s</p>"), ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n%s")],
)
def test_documents_need_only_their_source_to_be_western(tmp_path, name, text, saved):
    path = write(tmp_path, name, (text % "Give 5 µg.").encode(saved))
    assert [unit.text for unit in open_document(path, "en", "zh").units] == ["Give 5 µg."]
