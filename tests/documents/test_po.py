import io

import pytest
from babel.messages.pofile import read_po

from kdmt.documents import read_bilingual
from kdmt.errors import KdmtError
from kdmt.translator.checking import check_file
from kdmt.translator.files import translate_file
from tests.documents.translators import reverse, saying, shout, texts, translated, write

GERMAN = (
    'msgid ""\nmsgstr ""\n"Language: de\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
    '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
)
PLURAL = 'msgid "one file"\nmsgid_plural "many files"\nmsgstr[0] "{}"\nmsgstr[1] "{}"\n'


def messages(data):
    return [message for message in read_po(io.BytesIO(data), abort_invalid=True) if message.id]


def test_only_empty_entries_change(tmp_path):
    kept = '#, fuzzy\nmsgctxt "door"\nmsgid  "Open"\nmsgstr ""\n"Auf"\n\n'
    kept += '#~ msgid "a"\n#~ msgstr ""\n\n'
    empty = '#: a.c:1\n#| msgid "Old"\nmsgctxt "file"\nmsgid "Open"\nmsgstr ""\n'
    path = write(tmp_path, "a.po", GERMAN + kept + empty)
    assert translated(path, saying('Ö "x"', notes=("a\nfinding",))).decode() == (
        f"{GERMAN}{kept}# Machine translation by kdmt.\n# a finding\n#: a.c:1\n#, fuzzy\n"
        '#| msgid "Old"\nmsgctxt "file"\nmsgid "Open"\nmsgstr "Ö \\"x\\""\n'
    )


@pytest.mark.parametrize(
    ("flag", "source", "translator", "expected"),
    [
        pytest.param("c", "%d of %s", shout, "%d OF %s", id="in-order"),
        pytest.param("c", "%d of %s", reverse, "%2$s OF %1$d", id="reordered"),
        pytest.param("python", "%d of %s", reverse, "%d OF %s", id="python-cannot-number"),
        pytest.param("python", "%(a)d of %(b)s", reverse, "%(b)s OF %(a)d", id="named"),
        pytest.param("python-brace", "{} of {:d}", reverse, "{1:d} OF {0}", id="braces"),
        pytest.param("c", "percent", saying("5 %"), "5 %%", id="new-percent-sign"),
        pytest.param("no-c", "5% done", shout, "5% DONE", id="not-a-format"),
        pytest.param("java", "water", saying("l'eau"), "l''eau", id="java-apostrophe"),
        pytest.param("c", "\\n a\\tb\\n", shout, "\n A\tB\n", id="white-space"),
        pytest.param("c", "a <b>c</b> <file>", reverse, "<FILE> <b>C</b> A", id="tags"),
    ],
)
def test_format_strings_stay_valid(tmp_path, flag, source, translator, expected):
    path = write(tmp_path, "a.pot", f'#, {flag}-format\nmsgid "{source}"\nmsgstr ""\n')
    [message] = messages(translated(path, translator))
    assert message.string == expected
    assert {"fuzzy", f"{flag}-format"} <= message.flags


@pytest.mark.parametrize(
    ("target", "forms"),
    [
        ("de", ["ONE FILE", "MANY FILES"]),
        ("ru", ["ONE FILE", "MANY FILES", "MANY FILES"]),
        ("ja", ["MANY FILES"]),
        ("ar", ["MANY FILES", "ONE FILE", *["MANY FILES"] * 4]),
    ],
)
def test_a_template_gets_the_plural_forms_of_its_language(tmp_path, target, forms):
    output = translated(write(tmp_path, "a.pot", PLURAL.format("", "")), shout, target)
    assert list(messages(output)[0].string) == forms
    assert f"Language: {target}\\n".encode() in output
    assert f"nplurals={len(forms)};".encode() in output


def test_a_translated_plural_form_is_kept(tmp_path):
    output = translated(write(tmp_path, "a.po", GERMAN + PLURAL.format("Datei", "")), shout)
    assert messages(output)[0].string == ("Datei", "MANY FILES")


def test_a_declared_charset_is_read_and_becomes_utf8(tmp_path):
    content = GERMAN.replace("UTF-8", "ISO-8859-1") + 'msgid "5 µg"\nmsgstr ""\n'
    path = write(tmp_path, "a.po", content.encode("latin-1"))
    assert texts(path) == ["5 µg"]
    assert messages(translated(path, saying("β")))[0].string == "β"


def test_pairs(tmp_path):
    content = GERMAN + PLURAL.format("Datei", "Dateien") + '\nmsgid "a"\nmsgstr ""\n'
    pairs = read_bilingual(write(tmp_path, "a.po", content), "en", "de")
    assert [(unit.text, unit.place, text) for unit, text in pairs] == [
        ("one file", "line 7, form 0", "Datei"),
        ("many files", "line 7, form 1", "Dateien"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param('msgid "a\nmsgstr ""', "line 1: expected", id="open-quote"),
        pytest.param('msgid "a"\n\nmsgid "b"\nmsgstr ""', "line 1: an entry needs", id="no-msgstr"),
        pytest.param(GERMAN + 'msgid "a"\nmsgstr "b"', "is de, not fr", id="other-language"),
    ],
)
def test_errors(tmp_path, content, message):
    with pytest.raises(KdmtError, match=message):
        texts(write(tmp_path, "a.po", content), "fr")


@pytest.mark.parametrize(
    ("source", "seen", "said", "expected"),
    [
        pytest.param("&File", "File", "Datei", "&Datei", id="other-letter"),
        pytest.param("Save &As...", "Save As...", "Neu als...", "Neu &als...", id="same"),
        pytest.param("E&xit", "Exit", "Text zu", "Te&xt zu", id="inside-a-word"),
        pytest.param("_Open", "Open", "Öffnen", "Ö_ffnen", id="key-on-every-keyboard"),
        pytest.param("_Open %s", "Open %s", "%s auf", "%s _auf", id="not-in-a-placeholder"),
        pytest.param("&Open...", "Open...", "開く...", "開く(&O)...", id="no-latin-letter"),
        pytest.param("E&xit", "Exit", "Exit", "E&xit", id="unchanged"),
        pytest.param("Pre_ferences", "Preferences", "Optionen", "_Optionen", id="inner-underscore"),
        pytest.param("R&D costs", "R&D costs", "Kosten", "Kosten", id="name"),
        pytest.param("a & b &amp; c", "a & b &amp; c", "d", "d", id="sign-and-entity"),
        pytest.param("Bad file_name", "Bad file_name", "d", "d", id="identifier"),
        pytest.param("See a.org?b=1&c=2", "See a.org?b=1&c=2", "d", "d", id="address"),
    ],
)  # fmt: skip
def test_accelerators(tmp_path, source, seen, said, expected):
    entries = f'msgid "{source}"\nmsgstr ""\n\nmsgid "_Close"\nmsgstr "_Zu"\n'
    path = write(tmp_path, "a.po", GERMAN + entries)
    assert texts(path) == [seen]
    assert messages(translated(path, saying(said)))[0].string == expected
    assert [(unit.text, text) for unit, text in read_bilingual(path, "en", "de")] == [
        ("Close", "Zu")
    ]


def test_an_underscore_is_text_where_no_label_shows_it_as_a_marker(tmp_path):
    assert texts(write(tmp_path, "a.pot", 'msgid "No _id"\nmsgstr ""\n')) == ["No _id"]


def test_escaped_bytes_are_read_in_the_charset(tmp_path):
    path = write(tmp_path, "a.po", 'msgid "caf\\303"\n"\\251 \\x41\\\\101"\nmsgstr ""\n')
    assert texts(path) == ["café A\\101"]


@pytest.mark.parametrize("escape", [r"\0", r"\351", r"\777"])
def test_escaped_bytes_that_are_no_text_are_refused(tmp_path, escape):
    with pytest.raises(KdmtError, match="line 2: its escaped bytes are not text in utf-8"):
        texts(write(tmp_path, "a.po", f'\nmsgid "a{escape}"\nmsgstr ""\n'))


@pytest.mark.parametrize(
    ("flag", "source", "expected", "kinds"),
    [
        pytest.param("c", "the %s user's %d key", "%2$d", [], id="numbered"),
        pytest.param("python", "the %s user's %s key", "%s", ["protected"], id="python"),
        pytest.param("lisp", "the ~A user's ~A key", "~A", ["protected"], id="lisp"),
    ],
)
def test_values_never_swap_silently(tmp_path, translator, flag, source, expected, kinds):
    path = write(tmp_path, "a.pot", f'#, {flag}-format\nmsgid "{source}"\nmsgstr ""\n')
    [passage] = translate_file(translator("fr"), path, tmp_path / "b.po")
    assert f"clé {expected} de" in messages((tmp_path / "b.po").read_bytes())[0].string
    assert [finding.kind for finding in passage.translation.findings] == kinds


@pytest.mark.parametrize(
    ("translation", "kinds"),
    [
        pytest.param("%2$d Dateien von %1$s", [], id="numbered"),
        pytest.param("%d Dateien von %s", ["protected"], id="swapped"),
    ],
)
def test_a_translator_may_number_placeholders(tmp_path, translation, kinds):
    path = write(tmp_path, "a.po", f'#, c-format\nmsgid "%s\'s %d files"\nmsgstr "{translation}"\n')
    [passage] = check_file(path, target="de")
    assert [finding.kind for finding in passage.translation.findings] == kinds
