"""What the grammar knows of a term apart from any sentence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kdmt.languages import get_language
from kdmt.languages.fr.grammar import FrenchGrammar
from kdmt.languages.fr.terms import noun_forms
from kdmt.languages.grammar import Grammar, Lexeme, Slot
from kdmt.text.edits import Rewrite
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD

GRAMMAR: Grammar = FrenchGrammar()


@pytest.mark.parametrize(
    ("singular", "plural"),
    [
        ("tuyau", "tuyaux"),
        ("pneu", "pneus"),
        ("travail", "travaux"),
        ("œil", "yeux"),
        ("nœud", "nœuds"),
        ("mot de passe", "mots de passe"),
        ("bloc d'alimentation", "blocs d'alimentation"),
        ("Canal lacrymal", "Canaux lacrymaux"),
        ("nouvel onglet", "nouveaux onglets"),
        ("voie sous-cutanée", "voies sous-cutanées"),
        ("vitamine D", "vitamines D"),
        ("sous-menu", "sous-menus"),
        ("stylo-injecteur", "stylos-injecteurs"),
        ("neutropénie", "neutropénies"),
    ],
)
def test_plural_and_singular(singular, plural):
    assert GRAMMAR.plural(Lexeme(singular)) == plural
    assert noun_forms.singular(plural) == singular


@pytest.mark.parametrize("term", ["gaz", "IRM", "Doliprane", "écraser", "données"])
def test_some_terms_have_no_other_plural(term):
    assert GRAMMAR.plural(Lexeme(term)) == term


@pytest.mark.parametrize(
    ("phrase", "plural", "cited"),
    [
        pytest.param("effets indésirables", False, "effet indésirable", id="to-the-singular"),
        pytest.param("effets indésirables", True, "effets indésirables", id="plural-source"),
        pytest.param("mots de passe", False, "mot de passe", id="complement"),
        pytest.param("rénales", False, "rénal", id="adjective"),
        pytest.param("données", False, "données", id="plural-with-its-own-sense"),
        pytest.param("cours", False, "cours", id="singular-in-s"),
        pytest.param("Options avancées", False, "Options avancées", id="label"),
        pytest.param("stents", False, "stents", id="unknown"),
    ],
)
def test_citation_form(phrase, plural, cited):
    assert get_language("fr").citation_form(phrase, plural) == cited


def test_a_given_plural_decides():
    lexeme = Lexeme("stimulus", plural="stimuli")
    assert GRAMMAR.plural(lexeme) == "stimuli"
    assert GRAMMAR.phrase(lexeme).words == (("stimulus", "stimuli"),)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("fiole", "noun"),
        ("mise à jour", "noun"),
        ("patient", "adjective noun"),
        ("praticien", "adjective noun"),
        ("javellisant", "adjective noun"),
        ("scanner", "noun verb"),
        ("s'arrêter", "verb"),
        ("mettre à jour", "verb"),
        ("réinitialiser", "verb"),
        ("prêt à l'emploi", "adjective noun"),
        ("exempt de poussière", "adjective noun"),
        ("sans fil", "adjective adverb"),
        ("lentement", "adverb"),
        ("IRM", ""),
        ("Appuyez sur Entrée", ""),
        ("Le fichier est vide", ""),
    ],
)
def test_parts_of_speech(term, expected):
    assert sorted(GRAMMAR.parts_of_speech(term)) == expected.split()


def test_a_determiner_that_the_lexicons_lack_is_a_word():
    assert get_language("fr").is_word("Plusieurs")


def test_lemmas_and_modals():
    assert GRAMMAR.lemmas("Yeux") == {"œil"}
    assert GRAMMAR.lemmas("éteignez") == {"éteindre"}
    assert GRAMMAR.lemmas("laquelle") == {"lequel"}
    assert GRAMMAR.lemmas("Zorglub") == {"zorglub"}
    assert [GRAMMAR.is_modal(word) for word in ("Doit", "faudra", "lave")] == [True, True, False]


def test_search_is_offered_only_right_forms():
    assert GRAMMAR.phrase(Lexeme("signal")).words == (("signal", "signaux"),)
    assert GRAMMAR.phrase(Lexeme("lecteur", "noun")).words == (("lecteur", "lecteurs"),)
    assert GRAMMAR.stem(Lexeme("laver")) is None
    stem = GRAMMAR.stem(Lexeme("mettre à jour"))
    assert stem is not None and len(stem.words) == 1 and "mettez" in stem.words[0]


_PIECES = """le l' de du des à ne se vous -vous -le est a et que pas une fois quels ( ) , . 2 fiole
    ouvert ouvrir mettez permet jour besoin sec autre É"""
_TEXTS = st.lists(st.sampled_from(_PIECES.split()), max_size=7).map(" ".join) | st.text(max_size=6)
_TERMS = (
    st.sampled_from(["fiole", "sec", "nouveau", "se mettre à jour", "ouvrir sur", "lot de"])
    | _TEXTS
)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(_TERMS, st.sampled_from([None, "noun", "verb", "adjective", "adverb"]), _TEXTS)
def test_any_term_in_any_text_gives_edits_that_apply(term, part_of_speech, text):
    lexeme, candidates = Lexeme(term, part_of_speech), []
    GRAMMAR.phrase(lexeme), GRAMMAR.plural(lexeme), noun_forms.singular(term)
    for found in GRAMMAR.find(lexeme, text):
        candidates += GRAMMAR.corrections(lexeme, text, found)
    for word in WORD.finditer(text):
        slot = Slot(text, (Span(*word.span()),), lambda span: 0.4, plural=False)
        candidates += GRAMMAR.substitutions(lexeme, slot)
    for edits in candidates:
        assert Rewrite(text, edits).edits == edits
