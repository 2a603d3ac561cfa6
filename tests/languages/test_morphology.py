import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kdmt.languages import get_language
from kdmt.languages.tags import find_language
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.folding import fold
from kdmt.text.spans import Span


@pytest.mark.parametrize(
    ("language", "term", "text", "found"),
    [
        pytest.param("de", "Arzt", "den Ärzten", True, id="umlaut-plural"),
        pytest.param("de", "Ventil", "Rückschlagventile", True, id="compound-head"),
        pytest.param("de", "Öl", "der Ölstand", True, id="short-compound-part"),
        pytest.param("de", "Ventil", "der Ventilator", False, id="no-compound"),
        pytest.param("de", "Wahlkampagne", "seines Wahlkampagnes", False, id="made-up-ending"),
        pytest.param("de", "akute Leukämie", "mit akuter Leukämie", True, id="adjective"),
        pytest.param("fr", "joint plat", "des joints plats", True, id="both-words"),
        pytest.param("fr", "joint plat", "joints-plats", False, id="no-hyphen-in-french"),
        pytest.param("fr", "masque facial", "masques faciales", False, id="gender-is-fixed"),
        pytest.param("fr", "eau de Javel", "l’eau de Javel", True, id="elision"),
        pytest.param("fr", "rein", "le frein", False, id="inside-a-word"),
        pytest.param("zh", "病毒", "冠状病毒是", True, id="no-spaces"),
    ],
)
def test_forms_of_a_term(language, term, text, found):
    spans = get_language(language).morphology.phrase(term).find(fold(text))
    assert (
        any(get_language(language).morphology.is_compound_part(text, span) for span in spans)
        is found
    )


@pytest.mark.parametrize(
    ("language", "term", "expected"),
    [
        ("de", "Gewebeentnahme", "Gewebeentnahmen"),
        ("de", "Fachkraft", "Fachkräfte"),
        ("de", "Schalter", "Schalter"),
        ("fr", "canal artériel", "canaux artériels"),
        ("fr", "clapet de décharge", "clapets de décharge"),
        ("fr", "IRM", "IRM"),
    ],
)
def test_plural(language, term, expected):
    assert get_language(language).morphology.plural(term) == expected


def test_linking_letters():
    nouns = ("Meldung", "Flasche", "Eingabe")
    assert [get_language("de").morphology.linked(noun) for noun in nouns] == [
        "Meldungs",
        "Flaschen",
        "Eingabe",
    ]


@pytest.mark.parametrize(
    ("language", "article", "term", "wrong"),
    [
        ("de", "das", "Wirkung", True),
        ("de", "der", "Wirkung", False),
        ("de", "dem", "Kanüle", True),
        ("de", "den", "Kräfte", False),
        ("de", "eine", "Stift", True),
        ("fr", "une", "prélèvement", True),
        ("fr", "un", "site", False),
        ("fr", "la", "épidémie", True),
    ],
)
def test_articles(language, article, term, wrong):
    text = f"{article} {term}."
    assert (
        get_language(language).morphology.disagrees(
            text, Span(len(article) + 1, len(text) - 1), term
        )
        is wrong
    )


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
