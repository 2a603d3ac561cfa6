import pytest

from kdmt.languages import get_language
from kdmt.languages.grammar import Lexeme, Slot
from kdmt.text.edits import Rewrite
from kdmt.text.tokens import WORD, spans_of


@pytest.mark.parametrize(
    ("term", "text", "wanted"),
    [
        ("power down", "It was turned off.", "It was powered down."),
        ("power down", "Turn it off now.", "Power it down now."),
        ("disable", "Turn the lamp off.", "Disable the lamp."),
    ],
)
def test_a_verb_takes_the_place_of_one_with_a_particle(term, text, wanted):
    own = tuple(w for w in spans_of(WORD, text) if w.of(text).lower().startswith(("turn", "off")))
    ways = get_language("en").grammar.substitutions(
        Lexeme(term, "verb"), Slot(text, own, lambda _: 1, False)
    )
    assert Rewrite(text, next(ways)).text == wanted
