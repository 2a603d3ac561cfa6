import numpy as np
import pytest

from kdmt.knowledge import TermMatch
from kdmt.languages import get_language
from kdmt.prepare.lexical import by_lexicon
from kdmt.text.alignment import Alignment
from kdmt.text.spans import Span
from kdmt.text.tokens import CHUNK
from kdmt.verify import read_source

SOURCE = "Before the operation close the valve for 15 seconds"
TARGET = "Schließen Sie den Hahn vor der Operation für 15 Sekunden"


def span(text, word):
    return Span(text.index(word), text.index(word) + len(word))


@pytest.mark.parametrize(
    ("word", "translation"),
    [("valve", "Hahn"), ("operation", "Operation"), ("15", "15"), ("seconds", "Sekunden")],
)
def test_terms_numbers_and_cognates_align_without_attention(word, translation):
    term = TermMatch(span(SOURCE, "valve"), "valve", ("Hahn",), mode="hard")
    source = read_source(SOURCE, get_language("en"), get_language("de"), [term])
    src, tgt = (np.array([w.span() for w in CHUNK.finditer(text)]) for text in (SOURCE, TARGET))
    alignment = by_lexicon(source, TARGET, Alignment(src, tgt, np.zeros((len(tgt), len(src)))))
    assert alignment.counterpart(span(SOURCE, word)).of(TARGET) == translation
    np.testing.assert_allclose(alignment.weights.sum(1), 1, atol=1e-5)
