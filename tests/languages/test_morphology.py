import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kdmt.languages import get_language
from kdmt.languages.grammar import Lexeme, Occurrence
from kdmt.languages.tags import find_language
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.spans import Span


@pytest.mark.parametrize(
    ("language", "term", "text", "found"),
    [
        pytest.param("de", "Arzt", "den Ärzten", True, id="umlaut-plural"),
        pytest.param("de", "Ventil", "Rückschlagventile", True, id="compound-head"),
        pytest.param("de", "Öl", "der Ölstand", True, id="short-compound-part"),
        pytest.param("de", "Ventil", "der Ventilator", False, id="no-compound"),
        pytest.param("de", "akute Leukämie", "mit akuter Leukämie", True, id="adjective"),
        pytest.param("fr", "joint plat", "des joints plats", True, id="both-words"),
        pytest.param("fr", "eau de Javel", "l’eau de Javel", True, id="elision"),
        pytest.param("fr", "rein", "le frein", False, id="inside-a-word"),
        pytest.param("en", "foot", "both feet", True, id="irregular-plural"),
        pytest.param("en", "loss of blood", "losses of blood", True, id="head-first"),
        pytest.param("en", "switch off", "switched the lamp off", False, id="not-known-as-a-verb"),
        pytest.param("es", "reacción", "las reacciones", True, id="accent-moves"),
        pytest.param("es", "reacción adversa", "reacciones adversas", True, id="any-endings"),
        pytest.param("es", "bomba", "el bombero", False, id="another-word"),
        pytest.param("pl", "tabletka", "dwie tabletki", True, id="no-rules"),
        pytest.param("sw", "kidonge", "kidongeni", True, id="no-lexicon"),
        pytest.param("nl", "klep", "de terugslagklep", True, id="compound-elsewhere"),
        pytest.param("zh", "病毒", "冠状病毒是", True, id="no-spaces"),
    ],
)
def test_forms_of_a_term(language, term, text, found):
    assert any(get_language(language).grammar.find(Lexeme(term), text)) is found


@pytest.mark.parametrize(
    ("language", "term", "expected"),
    [
        ("de", "Gewebeentnahme", "Gewebeentnahmen"),
        ("de", "Fachkraft", "Fachkräfte"),
        ("de", "Schalter", "Schalter"),
        ("fr", "canal artériel", "canaux artériels"),
        ("fr", "clapet de décharge", "clapets de décharge"),
        ("fr", "IRM", "IRM"),
        ("en", "drop of blood", "drops of blood"),
        ("pt", "reação", "reação"),
    ],
)
def test_plural(language, term, expected):
    assert get_language(language).grammar.plural(Lexeme(term)) == expected


@pytest.mark.parametrize(
    ("language", "article", "term", "wrong"),
    [
        ("de", "das", "Wirkung", True),
        ("de", "der", "Wirkung", False),
        ("de", "dem", "Kanüle", True),
        ("de", "den", "Kräfte", True),
        ("de", "eine", "Stift", True),
        ("fr", "une", "prélèvement", True),
        ("fr", "un", "site", False),
        ("fr", "la", "épidémie", True),
        ("en", "a", "inhaler", True),
        ("en", "a", "unit", False),
        ("en", "two", "tablet", True),
        ("pt", "o", "válvula", False),
    ],
)
def test_articles(language, article, term, wrong):
    text = f"{article} {term}."
    found = Occurrence(Span(len(article) + 1, len(text) - 1))
    assert bool(get_language(language).grammar.fault(Lexeme(term, "noun"), text, found)) is wrong


@pytest.mark.parametrize(
    ("text", "tag"),
    [("DE_de", "de-DE"), ("German", "de"), ("fra", "fr"), ("ga", "ga"), ("xx", None)],
)
def test_language_names(text, tag):
    assert find_language(text) == tag


@given(
    st.lists(
        st.tuples(st.integers(0, 12), st.integers(0, 3), st.text("XY", max_size=3)), max_size=4
    )
)
def test_offsets_follow_what_an_edit_leaves(changes):
    text = "abcdefghijklmnop"
    rewrite = Rewrite(text, [Edit(Span(at, at + size), new) for at, size, new in changes])
    kept = np.array([(text.index(c), text.index(c) + 1) for c in rewrite.text if c in text])
    moved = rewrite.forward(kept)
    assert [rewrite.text[a:b] for a, b in moved] == [text[a:b] for a, b in kept]
    assert (rewrite.backward(moved) == kept).all()
