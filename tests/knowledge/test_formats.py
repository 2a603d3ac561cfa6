import datetime
import io
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kdmt.errors import KdmtError
from kdmt.knowledge import Concept, Relation, Term, TermGraph
from kdmt.knowledge.concepts import tidy
from kdmt.knowledge.formats import parse_concepts

WRITTEN = ["csv", "tsv", "xlsx", "tbx", "json"]
QUICK = settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def lookup(graph, text, source="en", target="de"):
    [matches] = graph.glossary(source, target).match([text])
    return [(*match.targets, *(f"not {word}" for word in match.forbidden)) for match in matches]


def unordered(graph):
    return [replace(c, terms=frozenset(c.terms), links=frozenset(c.links)) for c in graph]


AS_PEOPLE_SAVE_IT = {
    "semicolons": "en;de\nvalve;Ventil\n",
    "tabs": "en\tde\nvalve\tVentil\n",
    "excel": "\ufeffsep=;\r\nEN;DE;;\r\nvalve;Ventil;;\r\n;;;\r\n",
    "old-line-ends": "en,de\rvalve,Ventil\r",
    "language-names": "English,Deutsch\nvalve,Ventil",
    "decorated-names": "Term (en),German (Germany),German definition\nvalve,Ventil,Bauteil\n",
    "regions": "en-US,de_DE\nvalve,Ventil\n",
    "title": 'Pump terms\n"Exported: May, 2026"\n\nen,de\n\n# parts\nvalve,Ventil\n',
    "spaces": ' en , de \n "valve" , "Ventil" \n',
    "other-order-and-numbers": "No.,de,en,comment\n1,Ventil,valve,check\n",
    "header-repeated": "en,de\nvalve,Ventil\nen,de\n",
    "languages-in-rows": "source_lang,target_lang,source,target\nen,de,valve,Ventil [a note]",
}


@pytest.mark.parametrize("text", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_a_table_as_people_save_it(write, text):
    graph = TermGraph.load(write("terms.csv", text))
    assert (len(graph), lookup(graph, "valve")) == (1, [("Ventil",)])


MEANINGS = {
    "status-row": ("en,de,status\nvalve,Ventil,\nvalve,Hahn,Deprecated", ("Ventil", "not Hahn")),
    "admitted-row": ("en,de,status\nvalve,Hahn,admitted\nvalve,Ventil,preferred", ("Ventil",)),
    "unmarked-row": ("en,de,status\nvalve,Hahn,\nvalve,Ventil,preferred", ("Ventil",)),
    "admitted-column": ("en,de,de:admitted\nvalve,,Hahn\nvalve,Ventil,", ("Ventil",)),
    "forbidden-column": (
        "en,de,forbidden\nvalve,Ventil,Hahn|Tür",
        ("Ventil", "not Hahn", "not Tür"),
    ),
    "forbids-only": ("en,de:forbidden\nvalve,Hahn", ("not Hahn",)),
    "one-id": ("id,en,de,de:admitted\n7,tap,Ventil,Hahn\n7,valve,,", ("Ventil",)),
    "keep-list": ("en,keep\nvalve,yes", ("valve",)),
    "nearest-region": ("en,de-CH,de-DE\nvalve,Hahnen,Ventil", ("Ventil",)),
    "alternatives": (
        "sourceLang,targetLang,sourceString,targetString\nen,de,valve,Ventil [a: b] : Hahn",
        ("Ventil", "Hahn"),
    ),
    "bare-quote-in-tsv": ('en\tde\nvalve\t"A" Ventil\npipe\t5" Rohr', ('"A" Ventil',)),
}


@pytest.mark.parametrize(("text", "expected"), MEANINGS.values(), ids=MEANINGS)
def test_what_columns_mean(write, text, expected):
    assert lookup(TermGraph.load(write("terms.csv", text)), "valve") == [expected]


def test_id_is_indonesian_after_a_language_and_script_must_agree(write):
    graph = TermGraph.load(
        write("a.csv", "en,id\nvalve,katup"), write("b.csv", "en,zh-TW\nvalve,閥")
    )
    assert lookup(graph, "valve", target="id") == [("katup",)]
    with pytest.raises(KdmtError, match="no entry from en to zh;"):
        graph.glossary("en", "zh")


NATIVE = '{"format": "kdmt-terms", "version": 1, "concepts": [%s]}'
BROKEN = {
    "no-header": ("a.csv", "valve,Ventil\n", "no header.*--to"),
    "empty": ("a.csv", "", "no header"),
    "only-header": ("a.csv", "en,de\n", "holds no terms"),
    "extra-cell": ("a.csv", "en,de\npump,Pumpe\nvalve,Ventil, groß\n", "line 3: 3 cells"),
    "missing-cell": ("a.csv", "en,de\nvalve\n", "line 2: a term or its translation is missing"),
    "open-quote": ("a.csv", 'en,de\n"valve,Ventil\npump,Pumpe\n', "line 2: a quotation mark"),
    "quote-spans-rows": ("a.csv", 'en,de\n"valve,Ventil\npipe 5",Rohr\n', "line 2: a quotation"),
    "no-separator": ("a.csv", "id,en,de\n1 valve Ventil\n", "line 2: a term or its translation is"),
    "bad-status": ("a.csv", "en,de,status\nvalve,Ventil,maybe\n", "line 2: an unknown status"),
    "bad-mode": ("a.csv", "en,de,mode\nvalve,Ventil,firm\n", "line 2: unknown mode"),
    "long-term": ("a.csv", f"en,de\n{'a' * 501},b\n", "line 2: a term is longer"),
    "control-character": ("a.csv", "en,de\na\x07,b\n", "line 2: a control character"),
    "legacy-encoding": ("a.csv", "en,pl\nvalve,zawór".encode("cp1250"), "line 2: .*--encoding"),
    "unknown-format": ("a.pdf", "x", "cannot read terms in this format"),
    "not-a-workbook": ("a.xlsx", "en,de", "not an XLSX workbook"),
    "cut-xml": ("a.tbx", "<martif>\n<text>", "line 2: not well-formed"),
    "other-xml": ("a.tbx", "<tmx/>", "not TBX"),
    "deep-xml": ("a.tbx", "<a>" * 300 + "</a>" * 300, "depth"),
    "no-language": (
        "a.tbx",
        "<tbx><termEntry><langSet><term>a</term></langSet></termEntry></tbx>",
        "line 1: unknown language",
    ),
    "bad-turtle": ("a.ttl", "\n<a> <b> .", "line 2: not valid Turtle"),
    "cut-json": ("a.json", '{\n"format"', "line 2: not valid JSON"),
    "deep-json": ("a.json", "[" * 100_000, "too deep"),
    "newer-version": ("a.json", '{"format": "kdmt-terms", "version": 3}', "version 3"),
    "misspelt-field": ("a.json", NATIVE % '{"term": []}', "concept 1: unknown field 'term'"),
    "wrong-type": ("a.json", NATIVE % '{"terms": [{"text": 1}]}', "concept 1: text must be text"),
}


@pytest.mark.parametrize(("name", "text", "message"), BROKEN.values(), ids=BROKEN)
def test_a_broken_file_gets_one_line_that_names_it(write, name, text, message):
    with pytest.raises(KdmtError, match=message) as error:
        TermGraph.load(write(name, text))
    assert name in str(error.value) and "\n" not in str(error.value)


def test_an_external_entity_is_not_read(write):
    other = write("other.txt", "text of another file")
    path = write("a.tbx", f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><tbx>&e;</tbx>')
    with pytest.raises(KdmtError, match="Entity 'e'"):
        TermGraph.load(path)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_every_sheet_with_a_header_is_read(write):
    data = workbook(
        [["Read me"]],
        [["Terms"], [], [None, "English", "German"], [None, "valve", "Ventil", "check this"]],
        [["en", "de"], [112, "Notruf"]],
    )
    assert lookup(TermGraph.load(write("a.xlsx", data)), "valve 112") == [("Ventil",), ("Notruf",)]


def test_a_term_that_became_a_date_is_refused(write):
    data = workbook([["en", "de"], [datetime.date(2026, 9, 1), "Septin"]])
    with pytest.raises(KdmtError, match="row 2: a term became 2026-09-01"):
        TermGraph.load(write("a.xlsx", data))


def test_skos(write):
    text = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
    :scheme a s:ConceptScheme; s:prefLabel "Parts"@en .
    :part s:prefLabel "part"@en; s:narrower :valve .
    :valve a s:Concept; s:prefLabel "valve"@en, "Ventil"@de; s:altLabel "tap"@en, "Hahn"@de ."""
    graph = TermGraph.load(write("a.ttl", text))
    assert (len(graph), lookup(graph, "taps")) == (2, [("Ventil",)])
    assert graph.concept("urn:x:valve").links == (Relation("is_a", "urn:x:part"),)


@pytest.mark.parametrize("extension", WRITTEN)
def test_the_starter_graphs_survive_each_format(tmp_path, extension):
    graph = TermGraph.load("medical", "technical")
    graph.save(tmp_path / f"out.{extension}")
    assert unordered(TermGraph.load(tmp_path / f"out.{extension}")) == unordered(graph)


TEXT = st.text("=+-@'\",;|\t\n<&#é病 a1", min_size=1, max_size=6).map(tidy).filter(bool)


@pytest.mark.parametrize("extension", WRITTEN)
@QUICK
@given(st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=4))
def test_any_text_survives_each_format(tmp_path, extension, pairs):
    graph = TermGraph.from_pairs(pairs, "en", "de")
    graph.save(tmp_path / f"out.{extension}")
    assert list(TermGraph.load(tmp_path / f"out.{extension}")) == list(graph)


@QUICK
@given(st.text('a,;"\t\n\r =#', max_size=30))
def test_any_table_is_read_or_refused(write, body):
    try:
        graph = TermGraph.load(write("a.csv", f"en,de\n{body}"))
    except KdmtError as error:
        assert "a.csv" in str(error)
    else:
        assert graph.languages == ["de", "en"]


def test_a_formula_stays_text(tmp_path):
    graph = TermGraph.from_pairs({"=SUM(A1)": "@home"}, "en", "de")
    graph.save(tmp_path / "a.csv")
    graph.save(tmp_path / "a.xlsx")
    assert (tmp_path / "a.csv").read_text() == "en,de\n'=SUM(A1),'@home\n"
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["A2"].data_type == "s"


def test_our_own_format_loses_nothing(tmp_path):
    terms = (Term("x", "en", "admitted", True, "noun", "a\nb"), Term("y", "de-CH", note="c"))
    links = (Relation("related", "a|b"),)
    concept = Concept("a b", terms, "t", ("p|q",), "d", links, True, "soft", -2)
    TermGraph([concept]).save(tmp_path / "a.json")
    assert list(TermGraph.load(tmp_path / "a.json")) == [concept]


OVERRIDES = {
    "later-wins": ("en,de\nvalve,Ventil\nvalve,Hahn", "en,de\nValve,Klappe", "de", ("Klappe",)),
    "in-its-pair": ("en,de,fr\nvalve,Ventil,vanne", "en,de\nvalve,Klappe", "de", ("Klappe",)),
    "not-in-others": ("en,de,fr\nvalve,Ventil,vanne", "en,de\nvalve,Klappe", "fr", ("vanne",)),
    "not-by-a-shared-target": ("en,de\nvalve,Ventil", "en,de\ntap,Ventil", "de", ("Ventil",)),
    "ids-collide": ("id,en,de\n1,valve,Ventil", "id,en,de\n1,pump,Pumpe", "de", ("Ventil",)),
    "same-concept": ("id,en,de\n1,valve,Ventil\n1,tap,", "id,en,de\n1,tap,Hahn", "de", ("Hahn",)),
    "later-ban": (
        "en,de\nvalve,Ventil\nvalve,Hahn",
        "en,de:forbidden\nvalve,Hahn",
        "de",
        ("Ventil", "not Hahn"),
    ),
    "other-field": ("en,de,domain\nvalve,A,x", "en,de,domain\nvalve,B,y", "de", ("A", "B")),
    "same-field": ("en,de,domain\nvalve,A,x", "en,de,domain\nvalve,B,X", "de", ("B",)),
    "ban-lifted": ("en,de:forbidden\nvalve,Hahn", "en,de\nvalve,Hahn", "de", ("Hahn",)),
}


@pytest.mark.parametrize("extension", ["csv", "tbx", "json"])
@pytest.mark.parametrize("case", OVERRIDES.values(), ids=OVERRIDES)
def test_later_files_override_also_once_merged(write, tmp_path, case, extension):
    first, second, target, expected = case
    graph = TermGraph.load(write("a.csv", first), write("b.csv", second))
    graph.save(tmp_path / f"both.{extension}")
    merged = TermGraph.load(tmp_path / f"both.{extension}")
    assert lookup(graph, "valve", target=target) == [expected]
    assert lookup(merged, "valve", target=target) == [expected]


def test_a_large_base_is_cached_privately_and_never_stale(write, cache):
    padding = f"en,de,note\npump,Pumpe,{'x' * 70_000}\nhose,Schlauch,{'x' * 70_000}\n"
    path = write("large.csv", padding + "valve,Ventil,")
    TermGraph.load(path)
    [index] = cache.glob("terms/*")
    built = index.stat()
    assert lookup(TermGraph.load(path), "valve") == [("Ventil",)]
    assert (index.stat().st_ino, built.st_mode & 0o777) == (built.st_ino, 0o600)

    index.write_bytes(b"damaged")
    assert lookup(TermGraph.load(path), "valve") == [("Ventil",)]
    write("large.csv", padding + "valve,Klappe,")
    assert lookup(TermGraph.load(path), "valve") == [("Klappe",)]
    assert len(list(cache.glob("terms/*"))) == 1


SAMPLES = {
    "formats/tbx/v2_medtronic.tbx": (3, 62),
    "formats/tbx/v2_ibm.tbx": (5, 11),
    "formats/tbx/v2_win1254.tbx": (1, 2),
    "formats/tbx/v2_basic_samples.tbx": (5, 13),
    "formats/tbx/v2_iate.tbx": (2, 23),
    "formats/tbx/v3_core_multiterm_de_en.tbx": (223, 472),  # 44 more <term> elements are empty
    "formats/tbx/v3_core_dualconcept.tbx": (2, 12),
    "formats/tbx/v3_min_dca_astronomy.tbx": (45, 113),
    "formats/tbx/v3_min_dct_astronomy.tbx": (45, 113),
    "formats/tbx/v3_min_dct_small.tbx": (3, 7),
    "formats/skos/yso_archaeology.ttl": (130, 488),
    "formats/skos/yso_archaeology.rdf": (130, 488),
    "formats/skos/hcrt.ttl": (26, 184),
    "formats/skos/milk.ttl": (3, 3),
    "data/glossaries/facebook-covid.en-de.csv": (306, 612),
    "data/glossaries/google-covid.en-de.csv": (337, 674),
    "data/glossaries/google-covid.en-fr.csv": (336, 672),
    "data/glossaries/google-covid.en-zh.csv": (337, 678),
    "data/glossaries/tico-wmt21.en-fr.csv": (258, 516),
}


@pytest.mark.parametrize(("name", "counts"), SAMPLES.items(), ids=SAMPLES)
def test_real_files_import_whole_and_convert(shared, tmp_path, name, counts):
    def terms(graph):
        return [{(t.text, t.language, t.status) for t in concept.terms} for concept in graph]

    graph = TermGraph.load(shared / name)
    assert (len(graph), sum(len(concept.terms) for concept in graph)) == counts
    for extension in WRITTEN:
        graph.save(tmp_path / f"out.{extension}")
        assert terms(TermGraph.load(tmp_path / f"out.{extension}")) == terms(graph)


AS_TYPED = {
    "full-width": "ｅｎ,ｄｅ,ｄｏｍａｉｎ,mode,priority\nwound,Wunde,ｃａｒｅ,ｓｏｆｔ,２",
    "priority-with-a-point": "en,de,domain,mode,priority\nwound,Wunde,care,soft,2.0",
}


@pytest.mark.parametrize("text", AS_TYPED.values(), ids=AS_TYPED)
def test_keywords_are_read_as_they_were_typed(text):
    [concept] = parse_concepts(text.encode(), Path("a.csv"))
    assert [term.language for term in concept.terms] == ["en", "de"]
    assert (concept.domains, concept.mode, concept.priority) == (("care",), "soft", 2)


def test_a_carriage_return_in_a_worksheet_cell_is_a_space(tmp_path):
    book = openpyxl.Workbook()
    for row in (["en", "de"], ["heart_x000D_\nattack", "Herzinfarkt"]):
        book.active.append(row)
    book.save(path := tmp_path / "a.xlsx")
    assert parse_concepts(path.read_bytes(), path)[0].terms[0].text == "heart attack"


def test_turtle_may_end_its_lines_with_carriage_returns():
    text = '# terms\r<a> <http://www.w3.org/2004/02/skos/core#prefLabel>\r"valve"@en .\r'
    assert parse_concepts(text.encode(), Path("a.ttl"))[0].terms[0].text == "valve"
