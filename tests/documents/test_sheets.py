import io

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from kdmt.documents import open_document
from kdmt.errors import KdmtError
from kdmt.translator.files import translate_file
from tests.documents.office_files import package, relationships, unzipped
from tests.documents.translators import reverse, saying, shout, texts, translated, write


def saved(tmp_path, rows, prepare=None):
    book = openpyxl.Workbook()
    book.active.title = "Parts"
    for row in rows:
        book.active.append(row)
    if prepare:
        prepare(book.active)
    book.save(tmp_path / "a.xlsx")
    return tmp_path / "a.xlsx"


def sheet(data):
    return openpyxl.load_workbook(io.BytesIO(data), rich_text=True)["Parts"]


def add_table(cells):
    cells.add_table(Table(displayName="T", ref="A1:B2"))


def test_only_text_cells_and_comments_change(tmp_path):
    def comment(cells):
        cells["A1"].comment = Comment("worn out", "Ann")

    path = saved(tmp_path, [["air filter", 1.5, "=A1&B1", True]], comment)
    assert open_document(path, "en", "de").units[0].place == "Parts!A1"
    cells = sheet(translated(path, reverse))
    assert [*cells.values] == [("FILTER AIR", 1.5, "=A1&B1", True)]
    assert cells["A1"].comment.text == "OUT WORN"


def test_a_translation_is_never_a_formula(tmp_path):
    cell = sheet(translated(saved(tmp_path, [["sum"]]), saying("=SUM(B1)")))["A1"]
    assert (cell.value, cell.data_type) == ("=SUM(B1)", "s")


def test_rich_text(tmp_path):
    text = CellRichText("press the ", TextBlock(InlineFont(b=True), "button"))
    first, rest = sheet(translated(saved(tmp_path, [[text]]), reverse))["A1"].value
    assert (first.text, first.font.b, str(rest)) == ("BUTTON", True, " THE PRESS")


@pytest.mark.parametrize(
    "formula",
    [
        pytest.param('=IF(A1="sold OUT",1,0)', id="comparison"),
        pytest.param('=COUNTIF(A:A,"<>Sold out")', id="criterion"),
        pytest.param('=COUNTIF(A:A,"sold*")', id="wildcard"),
        pytest.param('=SEARCH("out",A1)', id="search"),
        pytest.param("=SUM(T[Sold out])", id="table-column"),
    ],
)
def test_text_that_a_formula_refers_to_is_kept_with_a_warning(tmp_path, formula):
    document = open_document(saved(tmp_path, [["Sold out", "pump", formula]]), "en", "de")
    assert [unit.text for unit in document.units] == ["pump"]
    assert "Parts!A1" in document.warnings[0]


def test_numbers_stored_as_text_are_kept_where_formulas_may_use_them(tmp_path):
    assert texts(saved(tmp_path, [["12.5", "=A1*2"]])) == []
    assert texts(saved(tmp_path, [["12.5"]])) == ["12.5"]


def test_the_choices_of_a_list_are_kept(tmp_path):
    def choices(cells):
        cells.add_data_validation(DataValidation("list", '"Yes,No"', sqref="A1"))

    assert texts(saved(tmp_path, [["No", "pump"]], choices)) == ["pump"]


@pytest.mark.parametrize(
    ("translator", "headers"),
    [
        pytest.param(shout, ["NAME", "TITLE"], id="renamed"),
        pytest.param(saying("Name"), ["name", "title"], id="kept-if-they-would-clash"),
    ],
)
def test_table_columns_match_their_header_cells(tmp_path, translator, headers):
    cells = sheet(translated(saved(tmp_path, [["name", "title"], [1, 2]], add_table), translator))
    assert [cell.value for cell in cells[1]] == cells.tables["T"].column_names == headers


def test_shared_strings_and_recalculation(tmp_path):
    cells = '<c r="B4" t="s"><v>0</v></c><c t="s"><v>0</v></c><c t="str"><f>B4</f><v>a</v></c>'
    content = package(
        {
            "xl/b.xml": ("sheet.main", "workbook", '<sheets><sheet name="S" r:id="r1"/></sheets>'),
            "xl/s.xml": ("worksheet", "worksheet", cells),
            "xl/t.xml": ("sharedStrings", "sst", "<si><t>a_x000D_\nb</t></si>"),
        },
        {"xl/_rels/b.xml.rels": relationships("s.xml")},
    )
    path = write(tmp_path, "a.xlsx", content)
    assert texts(path) == ["a\r\nb"]
    parts = unzipped(translated(path, saying("c\r\n_x0041_")))
    assert b">c_x000D_\n_x005F_x0041_<" in parts["xl/t.xml"]
    assert b'<calcPr fullCalcOnLoad="1"/>' in parts["xl/b.xml"]
    assert parts["xl/s.xml"] == unzipped(content)["xl/s.xml"]


def test_a_cell_that_excel_would_refuse_is_an_error(tmp_path):
    with pytest.raises(KdmtError, match="Parts!A1: the translation passes Excel's limit"):
        translated(saved(tmp_path, [["a"]]), saying("b" * 40_000))


def test_print_headers_and_input_messages(tmp_path):
    def prepare(cells):
        cells.oddHeader.left.text, cells.oddHeader.left.size = "parts && tools", 14
        cells.oddHeader.right.text = "page &P of &N"
        check = DataValidation(sqref="A1", promptTitle="a b", prompt="whole number")
        cells.add_data_validation(check)

    path = saved(tmp_path, [[1]], prepare)
    cells = sheet(translated(path, reverse))
    assert (cells.oddHeader.left.text.strip(), cells.oddHeader.left.size) == ("TOOLS && PARTS", 14)
    assert cells.oddHeader.right.text == "&N OF &P PAGE"
    assert cells.data_validations.dataValidation[0].prompt == "NUMBER WHOLE"
    [check] = sheet(translated(path, saying("x" * 33))).data_validations.dataValidation
    assert (check.promptTitle, check.prompt) == ("a b", "x" * 33)


def test_escaped_emoji_and_control_characters_survive(tmp_path):
    path = saved(tmp_path, [["ok _xD83D__xDE00_ a_x0001_b"]])
    assert texts(path) == ["ok 😀 a\x01b"]
    assert texts(write(tmp_path, "b.xlsx", translated(path, shout))) == ["OK 😀 A\x01B"]


def test_a_translation_that_excel_would_refuse_is_a_finding(tmp_path, translator):
    title = "Enter the side effects you have"
    check = DataValidation(sqref="A1", promptTitle=title)
    path = saved(tmp_path, [], lambda page: page.add_data_validation(check))
    [passage] = translate_file(translator("de"), path, tmp_path / "b.xlsx")
    assert passage.translation.findings[0].message.endswith("fit in 32, so the source text is kept")
    [written] = sheet((tmp_path / "b.xlsx").read_bytes()).data_validations.dataValidation
    assert written.promptTitle == title
