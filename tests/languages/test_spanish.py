import pytest

from kdmt.languages import get_language
from kdmt.languages.grammar import Lexeme, Slot
from kdmt.languages.samples import samples
from kdmt.text.edits import Rewrite
from kdmt.text.tokens import WORD, spans_of
from kdmt.verify import read_source, verify

ES = get_language("es")


@pytest.mark.parametrize(
    ("term", "plural"),
    [
        ("reacción adversa", "reacciones adversas"),
        ("válvula de seguridad", "válvulas de seguridad"),
        ("luz", "luces"),
        ("dosis", "dosis"),
        ("imagen", "imágenes"),
        ("mes", "meses"),
        ("rayos X", "rayos X"),
    ],
)
def test_plurals(term, plural):
    assert ES.grammar.plural(Lexeme(term, "noun")) == plural


@pytest.mark.parametrize(
    ("term", "marked", "expected"),
    [
        ("comprimido", "Tome las [pastillas] blancas.", "Tome los comprimidos blancos."),
        ("válvula", "Cerca del [grifo] abierto.", "Cerca de la válvula abierta."),
        ("agua", "Una [bebida] es buena.", "Un agua es buena."),
        ("problema", "La [avería] está localizada.", "El problema está localizado."),
        ("vial", "Use dos [frascos de vidrio].", "Use dos viales."),
        ("desconectar", "[Apague] la bomba.", "Desconecte la bomba."),
        ("apretar", "No [presione] el botón.", "No apriete el botón."),
        ("colocar", "[Inserte] la pila.", "Coloque la pila."),
        ("suprimir", "Fue [borrada] ayer.", "Fue suprimida ayer."),
    ],
)
def test_a_term_takes_a_words_place(term, marked, expected):
    text, start, end = marked.replace("[", "").replace("]", ""), *map(marked.index, "[]")
    words = [word.shifted(start) for word in spans_of(WORD, text[start : end - 1])]
    lexeme = Lexeme(term, "verb" if term.endswith(("ar", "ir")) else "noun")
    edits = next(ES.grammar.substitutions(lexeme, Slot(text, tuple(words), lambda _: 1, False)))
    assert Rewrite(text, edits).text == expected


@pytest.mark.parametrize(
    ("term", "text", "mended"),
    [
        ("comprimido", "Tome dos comprimido.", "Tome dos comprimidos."),
        ("válvula", "Cierre el válvula.", "Cierre la válvula."),
        ("reacción", "Los reacción son raras.", "Las reacciones son raras."),
        ("reacción adversa", "Las reacción adversas.", "Las reacciones adversas."),
        ("agua", "Beba el agua.", None),
        ("paciente", "Avise a la paciente.", None),
        ("dosis", "Anote las dosis.", None),
    ],
)
def test_wrong_agreement_is_mended(term, text, mended):
    lexeme = Lexeme(term, "noun")
    [found] = ES.grammar.find(lexeme, text)
    edits = next(ES.grammar.corrections(lexeme, text, found), None)
    assert (edits and Rewrite(text, edits).text) == mended


def kinds(source, text):
    return [f.kind for f in verify(read_source(source, get_language("en"), ES), text).findings]


@pytest.mark.parametrize(
    ("source", "right", "wrong", "kind"),
    [
        (
            "Take it before the meal.",
            "Tómelo antes de la comida.",
            "Tómelo después de la comida.",
            "qualifier",
        ),
        (
            "Wait at least 3 days.",
            "Espere al menos 3 días.",
            "Espere como máximo 3 días.",
            "qualifier",
        ),
        ("Take two tablets.", "Tome dos comprimidos.", "Tome tres comprimidos.", "number"),
        ("Do not open the cover.", "No abra la tapa.", "Abra la tapa.", "negation"),
        ("Wait for 5 minutes.", "Espere 5 minutos.", "Espere 5 horas.", "unit"),
    ],
)
def test_changes_of_meaning_are_found(source, right, wrong, kind):
    assert not kinds(source, right)
    assert kind in kinds(source, wrong)


def test_right_translations_raise_no_alarm():
    assert [one.target for one in samples("en", "es") if kinds(one.source, one.target)] == []


def test_a_question_is_opened():
    assert [Rewrite(t, ES.typeset(t)).text for t in ("Qué es?", "¿Qué es?")] == ["¿Qué es?"] * 2
