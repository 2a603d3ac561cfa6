"""Term bases as people keep them and as CAT tools export them. The samples are model-written."""

import io

import openpyxl
import pytest
from typer.testing import CliRunner

from kdmt import KdmtError, TermGraph
from kdmt.cli import app
from kdmt.knowledge import Concept, Term, loading
from kdmt.server.loading import _knowledge
from kdmt.server.pairs import Pair
from tests.knowledge.test_formats import lookup


@pytest.fixture
def load(write):
    return lambda text, name="a.csv": TermGraph.load(write(name, text), target="de")


@pytest.fixture
def told(caplog, tmp_path):
    return lambda: [message.removeprefix(f"{tmp_path}/") for message in caplog.messages]


LAYOUTS = {
    "source-target": "Source;Target\nvalve;Ventil\n",
    "turned-round": "Target,Source\nVentil,valve\n",
    "term-translation": "Parts\n\nTerm;Translation;Source\nvalve;Ventil;ISO 5598\n",
    "in-german": "Begriff;Übersetzung;Kommentar\nvalve;Ventil;\n",
    "one-language-named": "English,Translation\nvalve,Ventil\n",
    "other-language-named": "ID,Term,German\n1,valve,Ventil\n",
    "regions-in-words": "English_United_States;German_Austria;German_Germany\nvalve;Hahn;Ventil",
    "no-header": "valve,Ventil\n",
    "no-header-turned-round": "Ventil,valve\nPumpe,pump\nFilter,filter\n",
    "source-is-the-jobs-target": "Source;Target\nVentil;valve\nTür;door\n",
    "words-of-both-languages": "die,Form\nvalve,Ventil\nKindergarten,Nursery\npump,Pumpe\n",
    "row-numbers": "Nr.;English;German;Gender\n1;valve;Ventil;n\n",
    "no-header-but-synonyms": "valve; tap,Ventil\n",
    "no-header-but-commas": "pump, small;Pumpe, klein\nvalve;Ventil\n",
    "pair-of-language-codes": "valve,Ventil\nto,zu\nEnglish,Englisch\n",
    "omegat": "# Glossary -*- coding: utf-8 -*-\nvalve\tVentil\ta part; brass\npump\tPumpe\n",
    "deepl": "valve,Ventil,EN,DE\npump,Pumpe,EN,DE\nvalve,vanne,EN,FR\n",
    "deepl-row-without-languages": "valve,Ventil,EN,DE\nvalve,Hahn\n",
    "deepl-generated": "sep=,\nvalve,Ventil,en,de,3\n",
    "comments": "# en, fr\n"
    + '# "to do, soon\n' * 12
    + "en,de\n# valve,Hahn,a,b\n#valve,Tür\nvalve,Ventil",
    "commented-header": "# English,German\nvalve,Ventil\n",
    "number-column": "#,en,de\n1,valve,Ventil\n",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(load, text):
    assert lookup(load(text), "valve") == [("Ventil",)]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("valve,Ventil,vanne\n", id="three-bare-columns"),
        pytest.param("1\tvalve\tVentil\n2\tpump\tPumpe\n", id="numbered"),
        pytest.param("de\nGröße; Format\n", id="one-column"),
    ],
)
def test_bare_columns_that_could_be_anything_are_refused(load, text):
    with pytest.raises(KdmtError, match="no header that names the languages"):
        load(text)


MEMOQ = "Entry_ID,English_Def,English,Term_Info,German_Def,German,Term_Info,German,Term_Info\n"
BANS = {
    "usage": "en,de,Usage\nvalve,Hahn,forbidden\nvalve,Ventil,for all manuals",
    "any-name": "en,de,QA\nvalve,Hahn,Do not use!\nvalve,Ventil,",
    "comment": 'en,de,comment\nvalve,Hahn,"deprecated, since 2020"\nvalve,Ventil,see ISO',
    "no-in-german": "en,de,Verwenden\nvalve,Hahn,nein\nvalve,Ventil,ja",
    "in-german": "en,de,Verwendung\nvalve,Hahn,verboten\nvalve,Ventil,bevorzugt",
    "beside-a-workflow": "en,de,Status,Usage\nvalve,Hahn,Final,obsolete\nvalve,Ventil,Final,",
    "allowed-no": "en,de,Allowed\nvalve,Hahn,no\nvalve,Ventil,yes",
    "flag": "en,de,Blacklisted\nvalve,Hahn,TRUE\nvalve,Ventil,FALSE",
    "flag-of-a-language": "en,de,de:forbidden\nvalve,Hahn,x\nvalve,Ventil,no",
    "list": "en,de,Banned terms\nvalve,Ventil,Hahn",
    "phrase-in-header": "en,German,German (do not use)\nvalve,Ventil,Hahn",
    "note-in-cell": "en,de\nvalve,Hahn (veraltet); Ventil",
    "per-language": "en,Status,de,Status\nvalve,preferred,Hahn,deprecated\nvalve,,Ventil,",
    "named-language": "en,de,fr,de status\nvalve,Hahn,vanne,deprecated\nvalve,Ventil,vanne,",
    "target-first-with-id": "id,de,en,status\n1,Hahn,valve,forbidden\n1,Ventil,valve,preferred",
    "memoq": MEMOQ + "0,a part,valv|e,CasePermissive;Custom,,Hahn,NonTerm;HalfPrefix,Ventil*,",
    "glossary-converter": ">>L<<English,>>L<<German,>>T<<Status\nvalve,Hahn|Ventil,deprecated|",
    "omegat": "valve\tHahn\tforbidden\nvalve\tVentil\n",
}


@pytest.mark.parametrize("text", BANS.values(), ids=BANS)
def test_a_forbidden_term_under_any_name(load, text):
    assert lookup(load(text), "valve") == [("Ventil", "not Hahn")]


def test_a_forbidden_pair_is_not_enforced_backwards_either(load):
    assert lookup(load("de,en,Usage\nHahn,valve,forbidden"), "valve") == []


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("en,de,example\nuse,verwenden,Do not use.", id="example"),
        pytest.param("en,de,gloss\nobsolete,veraltet,outdated", id="its-meaning"),
    ],
)
def test_a_word_that_is_no_verdict(load, text):
    assert {term.status for concept in load(text) for term in concept.terms} == {"preferred"}


CELLS = {
    "synonyms": ("size", "Größe; Format|Maß", ["Größe", "Format", "Maß"]),
    "filler-among-them": ("size", "TBD; Größe;", ["Größe"]),
    "in-brackets": ("t(9;22)", "t(9;22)", ["t(9;22)"]),
    "sentence": ("x", "Kühl lagern; vor Licht schützen.", ["Kühl lagern; vor Licht schützen."]),
    "noun": ("pump", "Pumpe (n.)", ["Pumpe noun"]),
    "gender": ("tap", "Hahn (m)", ["Hahn noun masculine"]),
    "neuter": (
        "tap",
        "Hahn {m}; Ventil {n}",
        ["Hahn noun masculine", "Ventil noun neuter"],
    ),
    "dotted": ("tap", "Hahn (m); Pumpe (n.)", ["Hahn noun masculine", "Pumpe noun"]),
    "french-style": ("pump", "Pumpe (n.f.)", ["Pumpe noun feminine"]),
    "article": ("pump", '"Pumpe, die"', ["Pumpe noun feminine"]),
    "plural": ("data", "Daten (pl.)", ["Daten noun Daten"]),
    "two-notes": ("costs", "Kosten [Subst.] (Pl.)", ["Kosten noun Kosten"]),
    "verb": ("drain", "entleeren (v.)", ["entleeren verb"]),
    "plural-ending": ("screw(s)", "Schraube(n)", ["Schraube"]),
    "unit": ("length (m)", "Länge (m)", ["Länge (m)"]),
    "symbol": ("force", "Kraft (N)", ["Kraft (N)"]),
    "formula": ("f(n)", "f(n)", ["f(n)"]),
    "qualifier": ("male plug", "Stecker (männlich)", ["Stecker (männlich)"]),
    "remark": ("gear", "Zahnrad (Technik)", ["Zahnrad"]),
    "slash": ("size", "Größe / Format", ["Größe", "Format"]),
    "slash-for-slash": ("on/off", "Ein / Aus", ["Ein / Aus"]),
    "comma": ("tap", '"Hahn, Ventil"', ["Hahn", "Ventil"]),
    "inverted": ("coated tablet", '"Tablette, überzogen"', ["Tablette, überzogen"]),
    "two-things": ("nuts and bolts", '"Muttern, Bolzen"', ["Muttern, Bolzen"]),
    "bare-gender": ("hose", "Schlauch m.", ["Schlauch noun masculine"]),
    "angled-gender": ("nut", "Mutter <f>", ["Mutter noun feminine"]),
    "gender-and-ending": ("tube", '"Rohr (n, -e)"', ["Rohr noun neuter"]),
    "filler-for-filler": ("N/A", "k. A.", ["k. A."]),
    "real-abbreviation": ("tuberculosis", "TBC", ["TBC"]),
    "apostrophe": ("to be determined", "'TBD", ["TBD"]),
}


@pytest.mark.parametrize(("source", "cell", "expected"), CELLS.values(), ids=CELLS)
def test_cells(load, source, cell, expected):
    [concept] = load(f"en,de\n{source},{cell}")
    facts = [
        (t.text, t.status * (t.status != "preferred"), t.part_of_speech, t.gender, t.plural)
        for t in concept.terms
        if t.language == "de"
    ]
    assert [" ".join(filter(None, one)) for one in facts] == expected


def test_synonyms_all_match_and_are_all_accepted(load):
    graph = load("en,de\nvalve; tap,Ventil; Hahn")
    assert lookup(graph, "a tap, a valve") == [("Ventil", "Hahn")] * 2


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_what_looks_like_a_list_a_note_or_a_filler_is_written_as_a_term(tmp_path, extension):
    texts = ["a; b", "a|b", "TBD", "'TBD", "-", "0", "#N/A", "# a", "Hahn (m)", "x", "'x", "'s"]
    texts += ["Hahn, Ventil", "Ein / Aus", "Zahnrad (Technik)"]
    graph = TermGraph(
        Concept("", (Term(text, "en"), Term(text, "de"), Term(other, "de", "forbidden")))
        for text, other in zip(texts, reversed(texts), strict=True)
    )
    graph.save(path := tmp_path / f"a.{extension}")
    assert list(TermGraph.load(path)) == list(graph)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_table_keeps_what_is_said_of_each_term(tmp_path, extension):
    terms = (
        Term("tap", "en", note="British"),
        Term("faucet", "en", part_of_speech="noun"),
        Term("Hahn", "de", part_of_speech="noun", gender="masculine", plural="Hähne"),
        Term("Armatur", "de", note="in catalogues", exact_case=True),
        Term("Ventil", "de", "admitted", note="rare", gender="neuter"),
    )
    TermGraph([Concept("c1", terms)]).save(path := tmp_path / f"a.{extension}")
    [concept] = TermGraph.load(path)
    assert set(concept.terms) == set(terms)


FILLERS = ["#N/A", "#NV", "#WERT!", "TBD", "t.b.d.", "n/a", "-", "—", "???", "0", "Tür (?)"]
FILLERS += ["to be translated", "(missing)", "TBD - ask", "tbc", "Err:502"]
LEFT_OUT = {f"door,{filler},": "a filler such as" for filler in FILLERS} | {
    "#N/A,Tür,": "a filler such as",
    "door,,": "a term or its translation is missing",
    "door": "a term or its translation is missing",
    "door,Tür,Draft": "a draft",
    "door,Tür,In review": "a draft",
    "door,Tür,maybe": "an unknown status",
    "door,T\x1bür,": "a control character",
}


@pytest.mark.parametrize(("row", "reason"), LEFT_OUT.items())
def test_a_row_is_left_out_and_named(load, told, row, reason):
    graph = load(f"en,de,Status\n{row}\nvalve,Ventil,Approved\n{row}\n")
    assert (len(graph), lookup(graph, "door valve")) == (1, [("Ventil",)])
    [message] = told()
    assert message.startswith(f"a.csv: left out line 2, line 4: {reason}")


def test_a_filler_costs_only_its_own_language(load, told):
    assert lookup(load("en,de,fr\nvalve,Ventil,#N/A"), "valve") == [("Ventil",)]
    assert told()[0].startswith("a.csv: left out line 2 (fr): a filler")


IDS = {
    "apart": ("1,scalpel,Skalpell\n2,a,b\n1,gauze,Mull", [("Skalpell",), ("Mull",)]),
    "together": ("1,scalpel,Skalpell\n1,gauze,Mull", [("Skalpell",), ("Mull",)]),
    "apart-and-untranslated": ("1,scalpel,Skalpell\n2,a,b\n1,gauze,", [("Skalpell",)]),
    "filler": ("1,scalpel,Skalpell\n1,gauze,#N/A", [("Skalpell",)]),
    "ids-are-unsound": ("1,scalpel,Skalpell\n1,gauze,\n2,a,b\n2,c,d", [("Skalpell",)]),
    "shared-term": ("1,scalpel,Skalpell\n2,a,b\n1,gauze,Skalpell", [("Skalpell",)] * 2),
    "language-by-language": (
        "1,scalpel,\n2,gauze,\n1,,Skalpell\n2,,Mull",
        [("Skalpell",), ("Mull",)],
    ),
}


@pytest.mark.parametrize(("rows", "expected"), IDS.values(), ids=IDS)
def test_a_repeated_id(load, rows, expected):
    assert lookup(load(f"ID,en,de\n{rows}"), "scalpel, gauze") == expected


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Old" else "visible"
        for row in rows.split():
            sheet.append(row.split(","))
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_no_sheet_is_skipped_in_silence(write, told):
    data = workbook(
        Main="en,de door,Tür hose,#N/A",
        More="Source,Target pump,Pumpe",
        French="Source,Target valve,vanne",
        Legend="valve,checked",
        Old="en,de valve,Hahn",
    )
    graph = TermGraph.load(write("a.xlsx", data))
    assert lookup(graph, "door hose pump valve") == [("Tür",), ("Pumpe",)]
    assert lookup(graph, "valve", target="fr") == [("vanne",)]
    assert [message.split(": ")[:2] for message in told()] == [
        ["a.xlsx, sheet 'Main'", "left out row 3"],
        ["a.xlsx, sheet 'More'", "does not name its languages, so read as en to de"],
        ["a.xlsx, sheet 'French'", "does not name its languages, so read as en to fr"],
        ["a.xlsx", "left out sheet 'Legend'"],
        ["a.xlsx", "left out sheet 'Old'"],
    ]


def test_a_workbook_with_no_header(load):
    assert lookup(load(workbook(Terms=",valve,Ventil"), "a.xlsx"), "valve") == [("Ventil",)]


def test_multiterm_xml(load, told):
    def term(text, **fields):
        said = (
            f'<descripGrp><descrip type="{k}">{v}</descrip></descripGrp>' for k, v in fields.items()
        )
        return f"<termGrp><term>{text}</term>{''.join(said)}</termGrp>\n"

    text = f"""<?xml version='1.0' encoding='UTF-16'?><mtf><conceptGrp><concept>7</concept>
    <descripGrp><descrip type="Subject">hydraulics</descrip></descripGrp>
    <languageGrp><language lang="EN-US" type="English"/>{term("valve")}</languageGrp>
    <languageGrp><language type="German"/>{term("Hahn", Usage="forbidden")}
    {term("Klappe", Status="Draft")}{term("Ventil", Gender="neuter")}</languageGrp>
    </conceptGrp></mtf>"""
    graph = load(text.encode("utf-16"), "a.xml")
    assert lookup(graph, "valve") == [("Ventil", "not Hahn")]
    concept = graph.concept("7")
    assert (concept.domains, concept.terms[-1].gender) == (("hydraulics",), "neuter")
    assert told() == ["a.xml: left out line 7: a draft, not yet approved"]


@pytest.mark.parametrize(
    "ban", ['<termNote type="forbidden">true</termNote>', '<descrip type="Usage">avoid</descrip>']
)
def test_tbx_forbids_under_other_names(load, ban):
    text = (
        '<tbx><termEntry><langSet xml:lang="en"><tig><term>valve</term></tig></langSet>'
        f'<langSet xml:lang="de"><tig><term>Hahn</term>{ban}</tig>'
        "<tig><term>Ventil</term><note>a&#xB;b</note></tig></langSet></termEntry></tbx>"
    )
    assert lookup(load(text, "a.tbx"), "valve") == [("Ventil", "not Hahn")]


def test_a_skos_label_with_no_language_is_named(load, told):
    load('<urn:a> <http://www.w3.org/2004/02/skos/core#prefLabel> "valve"@en, "Hahn" .', "a.ttl")
    assert told() == ["a.ttl: left out a label of urn:a: no language is named"]


def test_the_cache_keeps_notices_and_pairs_apart(write, told, monkeypatch):
    monkeypatch.setattr(loading, "CACHED_FROM_BYTES", 0)
    path = write("a.csv", "valve,ventiel\ndoor,TBD")
    graphs = [TermGraph.load(path, target=target) for target in ("nl", "nl", "af")]
    assert [graph.languages for graph in graphs] == [["en", "nl"], ["en", "nl"], ["af", "en"]]
    assert len(told()) == 6 and told()[:2] == told()[2:4]


def test_terms_check_lists_every_row_that_a_notice_only_counts(write, load, told):
    path = write("a.csv", "en,de\nvalve,Ventil\n" + "door,\n" * 30)
    TermGraph.load(path)
    assert "line 22 and 10 more: " in told()[0]
    done = CliRunner().invoke(app, ["terms", "check", str(path), "--strict"])
    assert (done.exit_code, done.stdout.count("left-out: ")) == (3, 30)


def test_a_server_gives_a_table_with_no_languages_to_one_pair_only(write):
    options = {"glossary": [write("a.csv", "valve,Ventil")]}
    german, french = Pair("en", "de"), Pair("en", "fr")
    assert _knowledge([german], options)[german]["glossary"].languages == ["de", "en"]
    with pytest.raises(KdmtError, match="no header that names the languages"):
        _knowledge([german, french], options)
