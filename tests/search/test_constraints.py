"""Constrained search on a scripted model, against oracles that share no code with it."""

import math
import re
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kdmt.search import Ban, Constraint, PieceIndex, SearchRequest, SearchSettings
from kdmt.search.tracker import Tracker
from kdmt.text.phrases import Phrase
from tests.search.scripted import END, Scripted

TEXTS = ["", " a", " b", "a", "b", " ab", " ", " c", "c", ","]
FEW_TEXTS = TEXTS[:6]
seeds = st.integers(0, 255)


def forms(letters, longest):
    word = st.text(letters, min_size=1, max_size=2)
    form = st.lists(word, min_size=1, max_size=longest).map(" ".join)
    return st.lists(form, min_size=1, max_size=2, unique=True)


def constraints(terms, penalty=math.inf):
    return tuple(Constraint(tuple(map(Phrase.exactly, term)), penalty=penalty) for term in terms)


def places(form, text):
    return [m.span(1) for m in re.finditer(rf"(?=\b({form})\b)", text)]


def most_met(terms, text):
    """How many terms can have a place of their own."""
    options = [[None, *(p for form in term for p in places(form, text))] for term in terms]
    choices = (sorted(filter(None, choice)) for choice in product(*options))
    return max(len(c) for c in choices if all(a[1] <= b[0] for a, b in pairwise(c)))


@settings(max_examples=150)
@given(seeds, st.lists(forms("abc", 3), min_size=1, max_size=4), st.integers(1, 4), st.booleans())
def test_every_satisfiable_set_is_met(seed, terms, beam, full_grid):
    model, wanted = Scripted(TEXTS, seed), constraints(terms)
    room = sum(constraint.letters for constraint in wanted) + 4
    options = SearchSettings(beam, beam, full_grid)
    outputs = model.run(SearchRequest([0, 0], END, END, room, options, constraints=wanted))
    assert outputs
    assert all(most_met(terms, model.text(output.tokens)) == len(terms) for output in outputs)
    assert full_grid or model.most_rows <= beam


@settings(max_examples=60)
@given(
    seeds,
    st.lists(forms("ab", 2), max_size=2),
    st.sampled_from([math.inf, 0.5, 4.0]),
    st.sampled_from([0.0, 1.0]),
)
def test_a_wide_grid_finds_what_exhaustive_search_finds(seed, terms, penalty, length_penalty):
    model, longest = Scripted(FEW_TEXTS, seed), 4

    def score(tokens):
        ended = (*tokens, END) if len(tokens) < longest else tokens  # the limit ends it for free
        total = sum(model.log_probs(ended[:at])[token] for at, token in enumerate(ended))
        missing = len(terms) - most_met(terms, model.text(tokens))
        return (total - (missing and missing * penalty)) / (len(tokens) + 1) ** length_penalty

    everything = (t for n in range(longest + 1) for t in product(range(1, 6), repeat=n))
    best = max(map(score, everything))
    wide = SearchSettings(800, 800, True, length_penalty)
    job = SearchRequest(
        [0, 0], END, END, longest + 1, wide, constraints=constraints(terms, penalty)
    )
    outputs = model.run(job)
    assert (outputs[0].score if outputs else -math.inf) == pytest.approx(best, abs=1e-4)
    assert not outputs or score(outputs[0].tokens[:-1]) == pytest.approx(best, abs=1e-4)


@given(seeds, forms("abc", 2))
def test_a_banned_phrase_is_never_written(seed, banned):
    model = Scripted(TEXTS, seed)
    bans = tuple(Ban(Phrase.exactly(form)) for form in banned)
    outputs = model.run(SearchRequest([0, 0], END, END, 12, SearchSettings(4, 4), bans=bans))
    assert outputs
    assert not any(places(form, model.text(o.tokens)) for o in outputs for form in banned)


@given(seeds)
def test_the_search_score_equals_rescoring(seed):
    model = Scripted(TEXTS, seed)
    found = model.run(
        SearchRequest([0, 0], END, END, 60, constraints=constraints([["a b"], ["cc"]]))
    )[0]
    again = model.run(SearchRequest([0, 0], END, END, 99, prefix=found.tokens))[0]
    assert again.tokens == found.tokens
    assert found.cut or again.score == pytest.approx(found.score)


def test_a_term_is_forced_where_attention_is_on_its_source():
    class Stubborn(Scripted):
        def log_probs(self, written):
            wanted = END if len(written) >= 6 else 1
            return [-0.1 if token == wanted else -9.0 - token for token in range(len(TEXTS))]

    model = Stubborn(TEXTS, attention=lambda written: [0, 1] if len(written) == 3 else [1, 0])
    term = Constraint((Phrase.exactly("c"),), source=(1,))
    best = model.run(SearchRequest([0, 0], END, END, 30, constraints=(term,)))[0]
    assert model.text(best.tokens) == " a a a c a a"


def test_a_guide_settles_what_the_model_is_unsure_of():
    model = Scripted(TEXTS, 3)
    path = (END, 7, 9, 2, END)
    logit_bias = {(before,): {after: 15.0} for before, after in pairwise(path)}
    assert model.run(SearchRequest([0, 0], END, END, 9))[0].tokens != path[1:]
    assert (
        model.run(SearchRequest([0, 0], END, END, 9, logit_bias=logit_bias))[0].tokens == path[1:]
    )


VALVE = Phrase((("ventil", "ventile"),), open_start=True, open_end=True)


@pytest.mark.parametrize(
    ("terms", "bans", "pieces", "met"),
    [
        pytest.param(["a b"], [], " a| a| b", True, id="after-a-false-start"),
        pytest.param(["a", "a b"], [], " a| b| a", True, id="short-term-not-spent"),
        pytest.param(["a", "a b"], [], " a| b", False, id="no-shared-words"),
        pytest.param(["a", "a"], [], " a| b", False, id="repeated-term"),
        pytest.param(["pin"], [], " s|pin|al", False, id="inside-a-word"),
        pytest.param(["pin"], [], " pin|s", False, id="word-goes-on"),
        pytest.param(["eau"], [], " L|’|E|au|.", True, id="after-an-apostrophe"),
        pytest.param(["heart rate"], [], " heart|-|ra|te", True, id="hyphen-for-space"),
        pytest.param([VALVE], [], " Rück|schlagvent|il|sitz", True, id="in-a-compound"),
        pytest.param(["病毒"], [], "冠状|病|毒是", True, id="no-spaces"),
        pytest.param(["a b"], ["b"], " a| b", True, id="ban-inside-a-term"),
        pytest.param(["a b"], ["b"], " a| b| b", False, id="ban-beside-a-term"),
    ],
)
def test_tracking(terms, bans, pieces, met):
    phrases = [term if isinstance(term, Phrase) else Phrase.exactly(term) for term in terms]
    index = PieceIndex(pieces.split("|"))
    tracker = Tracker(
        [Constraint((p,)) for p in phrases], [Ban(Phrase.exactly(b)) for b in bans], index
    )
    state = tracker.start
    for token in range(len(index.folded)):
        state = tracker.advance(state, token, tuple(range(len(terms))))
    assert (tracker.penalty(state) == 0) is met
