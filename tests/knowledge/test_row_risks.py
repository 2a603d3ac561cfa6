"""What `kdmt terms check` says of single rows. The rows are model-written."""

import pytest
from typer.testing import CliRunner

from kdmt.cli.terms import app
from kdmt.knowledge import TermGraph
from kdmt.knowledge.check import check_graph

LOWER_CASE = "\npump,Pumpe\nhose,Schlauch"
# The table, the kind of its one problem, and the advice.
RISKS = {
    "function-word": ("en,de\nfor,für", "ordinary-word", "list a phrase"),
    "general-verb": ("en,de\nmake,machen", "ordinary-word", "with its object"),
    "verb-and-noun": ("en,de\ninject,Injektion", "part-of-speech", "as verb and its translation"),
    "noun-and-verb": ("en,fr\ninjection,injecter", "part-of-speech", "or set pos"),
    "plural": ("en,de\ntablets,Tabletten", "form", 'write "tablet" and "Tablette"'),
    "plural-translation": ("en,fr\nvalve,vannes", "form", 'write "vanne"'),
    "conjugated": ("en,de\ninjects,injiziert", "form", 'write "inject" and'),
    "conjugated-translation": ("en,de\nswallow,schluckt", "form", 'write "schlucken"'),
    "declined": ("en,de\nacute,akuten", "form", 'write "akut"'),
    "to": ("en,de\nto dilute,verdünnen", "form", 'write "dilute" and "verdünnen"'),
    "articles": ("en,de\nthe pump,die Pumpe", "form", 'write "pump" and "Pumpe"'),
    "elided-article": ("en,fr\nwater,l’eau", "form", 'write "water" and "eau"'),
    "german-gender": ("en,de\nsyringe,Spritze (m)", "gender", "the lexicon has feminine"),
    "french-gender": ("en,fr,gender\nfilter,filtre,f", "gender", "the lexicon has masculine"),
    "german-unknown": ("en,de\nwidget,Flunks", "unknown-gender", "add a gender column"),
    "french-unknown": ("en,fr\nwidget,flunx", "unknown-gender", "add a gender column"),
    "title-case": (f"en,de\nGiving Set,Besteck{LOWER_CASE}", "capitals", 'write "giving set"'),
    "equal-sides": ("en,de\nStent,Stent", "capitals", 'write "stent", or'),
    "equal-sides-in-french": ("en,fr\nStent,Stent", "capitals", '"stent" on both sides'),
    "label": ("en,de\nClose,Schließen", "label", 'write "close" and "schließen"'),
    "function-word-as-label": ("en,de\nFor,Für", "label", "set pos to label"),
}
HARMLESS = {
    "noun-verb-adjective": "en,de\nvalve,Ventil\nrinse,spülen\nsterile,steril",
    "participle-and-gerund": "en,de\nworn,abgenutzt\nswelling,Schwellung",
    "noun-from-adjective": "en,de\ndiabetic,Diabetiker",
    "mass-noun": "en,de\nequipment,Geräte\ndata,Daten",
    "phrase-in-the-plural": "en,de\nside effects,Nebenwirkungen",
    "both-numbers": "en,de\ntablet,Tablette\ntablets,Tabletten",
    "adverbial": "en,de\nto date,bis heute",
    "given-gender": "en,de\nwidget,Flunks (m)\nsyringe,Spritze (f)",
    "language-without-gender": "en,es\nwidget,flunco",
    "capitalised-noun": f"en,de\nHeart rate,Herzfrequenz{LOWER_CASE}",
    "all-in-title-case": "en,de\nGiving Set,Besteck\nDrip Chamber,Tropfkammer",
    "name": "en,de\nLuer,Luer",
    "declared": f"en,de,pos\nClose,Schließen,label\nGiving Set,Besteck,proper noun{LOWER_CASE}",
    "declared-plural": "en,de,pos\ndrops,Tropfen,noun",
}


@pytest.mark.parametrize(("text", "kind", "advice"), RISKS.values(), ids=RISKS)
def test_a_risky_row_gets_one_warning_with_advice(write, text, kind, advice):
    [problem] = check_graph(TermGraph.load(write("a.csv", text)))
    assert problem.kind == kind
    assert advice in problem.message


@pytest.mark.parametrize("text", HARMLESS.values(), ids=HARMLESS)
def test_an_ordinary_row_gets_none(write, text):
    assert check_graph(TermGraph.load(write("a.csv", text))) == []


def labels(count):
    return "en,de\n" + "".join(f"Insert Row {n},Zeile {n} einfügen\n" for n in range(count))


def test_a_list_of_labels_gets_one_line(write):
    path = write("a.csv", labels(300) + "Insert row 1,Zeile 1 einfügen")
    [problem] = check_graph(TermGraph.load(path))
    assert problem.message.startswith("301 capitalised terms are read as")


@pytest.mark.parametrize(("options", "lines"), [([], 21), (["--all"], 30)], ids=["cut", "all"])
def test_many_warnings_of_a_kind_are_cut_short(write, options, lines):
    result = CliRunner().invoke(app, ["check", str(write("a.csv", labels(30))), *options])
    assert len(result.stdout.splitlines()) == lines
    assert "30 label" in result.stderr
