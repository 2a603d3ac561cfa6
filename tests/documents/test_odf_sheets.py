import pytest

from kdmt.documents import Result, open_document
from tests.documents.odf_files import body, cell, odf, p, sketch, span, table
from tests.documents.translators import identity, reverse, saying, shout, texts, translated, write

WILDCARDS = '<table:calculation-settings table:use-wildcards="true"/>'
IN_PARTS = '<table:calculation-settings table:search-criteria-must-apply-to-whole-cell="false"/>'


def saved(tmp_path, *rows, more=""):
    return write(tmp_path, "a.ods", odf("spreadsheet", more + table(*rows)))


def formula(text, result="1", attributes='office:value-type="float" office:value="1"'):
    text = text.replace('"', "&quot;")
    return cell(result, f'table:formula="of:={text}" {attributes}')


def counting(text):
    return table(formula(text))


def test_repeats_are_counted_and_translated_once(tmp_path):
    empty = '<table:table-cell table:number-columns-repeated="25"/>'
    path = saved(
        tmp_path,
        f'<table:table-row table:number-rows-repeated="1000000">{empty}</table:table-row>',
        "<table:table-row-group><table:table-row>"
        + cell("seal", 'table:number-columns-repeated="2"')
        + f"{empty}<table:covered-table-cell/>{cell('pump')}"
        "</table:table-row></table:table-row-group>",
    )
    units = open_document(path, "en", "de").units
    assert [unit.place for unit in units] == ["Parts!A1000001", "Parts!AC1000001"]
    expected = body(path.read_bytes()).replace("seal", "SEAL").replace("pump", "PUMP")
    assert body(translated(path, shout)) == expected


@pytest.mark.parametrize(
    "kept",
    [
        pytest.param(cell("3 tablets", 'office:value-type="float" office:value="3"'), id="number"),
        pytest.param(cell("May 1", 'office:value-type="date"'), id="date"),
        pytest.param(formula("SUM([.A2])"), id="formula"),
        pytest.param(
            formula('IF([.A2];"high")', "high", 'office:value-type="string"'), id="literal"
        ),
    ],
)
def test_values_and_formulas_are_left_alone(tmp_path, kept):
    assert body(translated(saved(tmp_path, cell("a") + kept), shout)) == table(cell("A") + kept)


def test_text_that_a_formula_copied_is_worked_out_anew(tmp_path):
    array = 'table:number-matrix-rows-spanned="2" table:number-matrix-columns-spanned="1"'
    stored = 'office:value-type="string" office:string-value="seal"'
    rows = cell("seal") + formula("[.A1:.A2]", "seal", f"{array} {stored}"), cell("pump") * 2
    path = saved(tmp_path, *rows, cell("fan") * 2)
    assert body(translated(path, shout)) == table(
        cell("SEAL") + f'<table:table-cell table:formula="of:=[.A1:.A2]" {array}/>',
        cell("PUMP") + "<table:table-cell/>",
        cell("FAN") * 2,
    )
    assert body(translated(path, identity)) == body(path.read_bytes())


@pytest.mark.parametrize(
    ("text", "translator", "written"),
    [
        pytest.param("Do not\nopen it.", shout, "DO NOT|OPEN IT.", id="one-sentence"),
        pytest.param("Air\n\nOil", shout, "AIR</p><p/><p>OIL", id="blank-line"),
        pytest.param("Do not\nopen it.", saying("Nein."), "Nein.", id="fewer-lines"),
        pytest.param("a", saying("b\nc"), "b|c", id="more-lines"),
        pytest.param(f"a {span('b', 'b')}", reverse, "[b:B] A", id="bold"),
    ],
)
def test_the_lines_of_a_cell_are_one_text(tmp_path, text, translator, written):
    path = saved(tmp_path, cell(text))
    assert len(texts(path)) == 1
    assert sketch(translated(path, translator)) == written


@pytest.mark.parametrize(
    ("value", "shown", "units"),
    [
        pytest.param("seal", p("seal"), ["seal"], id="the-same"),
        pytest.param("seal", "", ["seal"], id="value-alone"),
        pytest.param("seal", p("one seal"), ["seal", "one seal"], id="formatted"),
    ],
)
def test_a_string_value_is_translated_with_its_cell(tmp_path, value, shown, units):
    path = saved(
        tmp_path, f'<table:table-cell office:string-value="{value}">{shown}</table:table-cell>'
    )
    assert texts(path) == units
    result = body(translated(path, shout))
    assert 'string-value="SEAL"' in result and "seal" not in result


REFERRING = {
    "criterion": counting('COUNTIF([.A1:.A9];"VALVE OPEN")'),
    "wildcard": WILDCARDS + counting('COUNTIF([.A1:.A9];"valve*")'),
    "regular-expression": counting('COUNTIF([.A1:.A9];"^valves? .+")'),
    "part-of-a-cell": IN_PARTS + counting('COUNTIF([.A1:.A9];"open")'),
    "search": WILDCARDS + counting('SEARCH("open";[.A1])'),
    "regex-function": WILDCARDS + counting('REGEX([.A1];"open|shut")'),
    "column-label": counting("SUM('valve open')"),
    "name": "<table:named-expression table:expression='of:=\"valve open\"'/>",
    "list": "<table:content-validation "
    'table:condition=\'of:cell-content-is-in-list("a";"valve open")\'/>',
    "condition": "<calcext:condition calcext:value='begins-with(\"valve\")'/>",
    "filter": '<table:filter-condition table:operator="contains" table:value="open"/>',
    "filter-item": '<table:filter-set-item table:value="valve open"/>',
    "pivot-table": '<table:data-pilot-field table:source-field-name="valve open"/>',
}


@pytest.mark.parametrize("more", REFERRING.values(), ids=REFERRING)
def test_text_that_is_referred_to_is_kept(tmp_path, more):
    document = open_document(
        saved(tmp_path, cell("valve open") + cell("pump"), more=more), "en", "de"
    )
    assert [unit.text for unit in document.units] == ["pump"]
    assert document.warnings[0].endswith("refer to them: Parts!A1")


@pytest.mark.parametrize(
    "more",
    [
        pytest.param(counting("SUM(['valve open'.A1])"), id="sheet-name"),
        pytest.param(counting('COUNTIF([.A1:.A9];"open")'), id="another-text"),
        pytest.param(WILDCARDS + counting('COUNTIF([.A1];"valve.+")'), id="no-regular-expression"),
    ],
)
def test_text_that_is_not_referred_to_is_translated(tmp_path, more):
    assert texts(saved(tmp_path, cell("valve open"), more=more)) == ["valve open"]


def test_equal_cells_stay_equal(tmp_path):
    document = open_document(saved(tmp_path, cell("seal") * 2), "en", "de")
    result = document.render([Result("Dichtung"), Result("Robbe")])
    assert body(result) == table(cell("Dichtung") * 2)


def test_text_beside_the_cells(tmp_path):
    comment = f"<office:annotation>{p('Do not')}{p('order it.')}</office:annotation>"
    more = (
        f'<table:help-message table:title="Tip">{p("Choose")}</table:help-message>'
        "<number:text> tablets</number:text><number:text> mg</number:text>"
        f'<table:table table:name="S"><table:shapes><draw:rect>{p("box")}</draw:rect>'
        "</table:shapes></table:table>"
    )
    path = saved(
        tmp_path,
        f'<table:table-cell office:value-type="float">{comment}{p("1")}</table:table-cell>',
        more=more,
    )
    assert [(unit.place, unit.text) for unit in open_document(path, "en", "de").units] == [
        ("input message", "Tip"),
        ("input message", "Choose"),
        ("number format", "tablets"),
        ("S, shape", "box"),
        ("Parts!A1, comment", "Do not order it."),
    ]
