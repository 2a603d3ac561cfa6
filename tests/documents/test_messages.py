"""Format strings, plurals and ICU messages."""

import re
import shutil
import subprocess

import pytest

from kdmt.documents import open_document, read_bilingual
from kdmt.translator.files import translate_file
from tests.documents.test_po import messages
from tests.documents.test_xliff import filled, one
from tests.documents.translators import identity, reverse, saying, shout, texts, translated, write

MSGFMT = shutil.which("msgfmt")
FILES = "{n, plural, one {# file} other {# files}}"


def template(folder, *sources, flags=""):
    rows = [f"#, {flags}"] * bool(flags)
    rows += [
        f'{key} "{text}"' for key, text in zip(("msgid", "msgid_plural"), sources, strict=False)
    ]
    rows += ['msgstr[0] ""', 'msgstr[1] ""'] if sources[1:] else ['msgstr ""']
    return write(folder, "a.pot", "\n".join(rows) + "\n")


def compiled(data):
    """The translation, once gettext has accepted it."""
    if MSGFMT:
        command = [MSGFMT, "-c", "--use-fuzzy", "-o", "-", "-"]
        done = subprocess.run(command, input=data, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr
    return messages(data)[0].string


@pytest.mark.parametrize(
    ("flags", "source", "expected"),
    [
        ("c", "%<PRIu64> to %s", "%2$s TO %1$<PRIu64>"),
        ("c", "%s failed %m", "%m FAILED %s"),
        ("c", "is % d", "% d IS"),
        ("c", "%1$s has %2$*3$d", "%2$*3$d HAS %1$s"),
        ("c", "%s is 100%%", "100%% IS %s"),
        ("c", "is 50% complete", "COMPLETE 50% IS"),
        ("c", "is 100%", "100% IS"),
        ("ruby", "%{name} has %<count>d", "%<count>d HAS %{name}"),
        ("elixir", "%{name} is 100%", "100% IS %{name}"),
        ("unheard-of", "%{name} is 100% sure", "SURE 100% IS %{name}"),
        ("rust", "{name} is 100% {{ok}}", "{{OK}} 100% IS {name}"),
        ("perl-brace", "{name} has {", "{ HAS {name}"),
        ("python-format, python-brace", "%(name)s has {count}", "{count} HAS %(name)s"),
        ("boost", "%1% has %2%", "%2% HAS %1%"),
        ("lisp", "~A has ~D", "~A HAS ~D"),
        ("lua", "%s has %d", "%s HAS %d"),
        ("php", "%1$s has %2$'.5d", "%2$'.5d HAS %1$s"),
        ("object-pascal", "%s has %d", "%1:d HAS %0:s"),
        ("qt", "%1 has %L2", "%L2 HAS %1"),
        ("sh", "$a has ${b}", "${b} HAS $a"),
        ("java", "{0} it''s '{'", "'{' IT''S {0}"),
        ("java", "{0,choice,0#no x|1<{0} y''s}", "{0,choice,0#X NO|1<Y’S {0}}"),
    ],
)
def test_each_format_keeps_its_placeholders(tmp_path, flags, source, expected):
    path = template(tmp_path, source, flags=f"{flags}-format")
    assert compiled(translated(path, reverse)) == expected
    assert compiled(translated(path, identity)) == source


def test_a_question_to_the_translator_is_left_open(tmp_path):
    assert texts(template(tmp_path, "translator-credits")) == []


@pytest.mark.parametrize(
    ("singular", "target", "expected"),
    [
        pytest.param("One file left", "de", "ONE FILE LEFT", id="only-for-1"),
        pytest.param("One file left", "ru", "%d FILE LEFT", id="also-for-21"),
        pytest.param("Once a file left", "fr", "ONCE %d FILE LEFT", id="also-for-0"),
        pytest.param("The file left", "ru", "%d FILES LEFT", id="no-word-to-replace"),
        pytest.param("The file left", "fr", "THE FILE LEFT", id="true-enough-of-0"),
    ],
)
def test_a_singular_shows_its_number_where_it_serves_others(tmp_path, singular, target, expected):
    path = template(tmp_path, singular, "%d files left", flags="c-format")
    output = translated(path, shout, target)
    assert compiled(output)[:2] == (expected, "%d FILES LEFT")
    pairs = read_bilingual(write(tmp_path, "b.po", output), "en", target)
    assert all(unit.text.lower() == text.lower() for unit, text in pairs)


def test_each_form_is_translated_with_a_number_of_its_own(tmp_path):
    path = template(tmp_path, "%s has %d file", "%s has %d files", flags="c-format")
    counts = [unit.counts for unit in open_document(path, "en", "ru").units]
    assert counts == [((1, 1),), ((1, 42),), ((1, 37),)]


def test_the_model_makes_words_agree_with_a_count(tmp_path, translator):
    path = template(tmp_path, "%d file was deleted.", "%d files were deleted.", flags="c-format")
    translate_file(translator("de"), path, tmp_path / "b.po")
    forms = compiled((tmp_path / "b.po").read_bytes())
    assert forms == ("%d Datei wurde gelöscht.", "%d Dateien wurden gelöscht.")


@pytest.mark.parametrize(
    ("source", "sentences", "expected"),
    [
        pytest.param(
            FILES, ["# file", "# files"], "{n, plural, one {# FILE} other {# FILES}}", id="plural"
        ),
        pytest.param(
            f"Copy {FILES} to {{to}}.",
            ["Copy # file to {to}.", "Copy # files to {to}."],
            "COPY {n, plural, one {# FILE} other {# FILES}} TO {to}.",
            id="words-around",
        ),
        pytest.param(
            f"{{g, select, her {{she has {FILES}}} other {{none}}}}",
            ["she has # file", "she has # files", "none"],
            "{g, select, her {SHE HAS {n, plural, one {# FILE} other {# FILES}}} other {NONE}}",
            id="nested",
        ),
        pytest.param(
            "{a, select, other {x}} or {b, selectordinal, offset:1 other {#th day}}",
            ["x", "# day", "\ufffc or \ufffc"],
            "{a, select, other {X}} OR {b, selectordinal, offset:1 other {#. DAY}}",
            id="two-with-an-offset",
        ),
        pytest.param(
            f"{{g, select, her {{she has}} other {{they have}}}} {FILES}.",
            ["she has # file.", "she has # files.", "they have # file.", "they have # files."],
            "{g, select, her {SHE HAS {n, plural, one {# FILE} other {# FILES}}} "
            "other {THEY HAVE {n, plural, one {# FILE} other {# FILES}}}}.",
            id="side-by-side",
        ),
        pytest.param(
            "{a, PLURAL, other {# x}} of {b, plural, other {# y}}",
            ["{a, number} x of # y"],
            "{a, PLURAL, other {{a, number} X OF {b, plural, other {# Y}}}}",
            id="two-numbers",
        ),
        pytest.param(
            "{n, plural, other {it''s '{'a'}' '#' on {d, date, long}}}",
            ["it's {a} # on {d, date, long}"],
            "{n, plural, other {IT''S '{'A'}' '#' ON {d, date, long}}}",
            id="quotes",
        ),
        pytest.param(
            "{n, plural, one {a} other {b {c}",
            ["a\tb {c}"],
            "{n, plural, one {A} other {B {c}",
            id="malformed",
        ),
    ],
)
def test_icu_keeps_its_keywords(tmp_path, source, sentences, expected):
    path = template(tmp_path, source)
    assert texts(path) == sentences
    assert compiled(translated(path, shout)) == expected
    assert (
        re.search("<target.*?>(.*)</target>", filled(tmp_path, one(source), shout))[1] == expected
    )


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        pytest.param(
            "one {one file} other {# files}", "fr", "one {# FILE} other {# FILES}", id="also-for-0"
        ),
        pytest.param(
            "=0 {no} one {one file} other {# files}",
            "fr",
            "=0 {NO} one {ONE FILE} other {# FILES}",
            id="0-apart",
        ),
        pytest.param(
            "one {it} other {# files}",
            "ru",
            "=1 {IT} one {# FILES} few {# FILES} many {# FILES} other {# FILES}",
            id="russian",
        ),
    ],
)
def test_icu_gets_the_plural_categories_of_its_language(tmp_path, source, target, expected):
    output = translated(template(tmp_path, f"{{n, plural, {source}}}"), shout, target)
    assert compiled(output) == f"{{n, plural, {expected}}}"


def test_an_apostrophe_does_not_quote_an_argument(tmp_path):
    path = template(tmp_path, "{n, select, other {of {name}}}")
    output = translated(path, saying("l'eau d'{name}"))
    assert compiled(output) == "{n, select, other {l'eau d''{name}}}"


def test_codes_of_xliff_are_never_repeated(tmp_path):
    source = '<g id="1">a</g> {n, plural, =1 {b c} other {<x id="2"/> d}}'
    expected = '{n, plural, =1 {C B} other {D <x id="2"/>}} <g id="1">A</g></target>'
    assert expected in filled(tmp_path, one(source))


def test_icu_is_checked_branch_by_branch(tmp_path):
    target = "{n, plural, one {Kopiere # Datei} few {Kopiere # D.} other {Kopiere # Dateien}}"
    content = one(f"Copy {FILES}").replace("</source>", f"</source><target>{target}</target>")
    pairs = read_bilingual(write(tmp_path, "a.xlf", content), "en", "de")
    assert [(unit.text, text) for unit, text in pairs] == [
        ("Copy # file", "Kopiere # Datei"),
        ("Copy # files", "Kopiere # D."),
        ("Copy # files", "Kopiere # Dateien"),
    ]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        pytest.param(
            "{b, select, other {Y}} {a, select, other {X}}",
            [("y", "Y"), ("x", "X")],
            id="turned-round",
        ),
        pytest.param(
            "{a, select, other {X {b, select, other {Y}}}}", [("x y", "X Y")], id="nested"
        ),
    ],
)
def test_choices_side_by_side_are_checked_as_they_were_translated(tmp_path, target, expected):
    content = one("{a, select, other {x}} {b, select, other {y}}")
    content = content.replace("</source>", f"</source><target>{target}</target>")
    pairs = read_bilingual(write(tmp_path, "a.xlf", content), "en", "de")
    assert [(unit.text, text) for unit, text in pairs] == expected


def test_many_choices_are_not_multiplied(tmp_path):
    assert len(texts(template(tmp_path, "{a, select, b {x} other {y}} " * 30))) == 60


def test_deep_nesting_keeps_its_syntax(tmp_path):
    source = "{a, select, other {" * 3000 + "x" + "}}" * 3000
    assert compiled(translated(template(tmp_path, source), shout)) == source.replace("x", "X")
