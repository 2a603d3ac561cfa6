"""Choosing among the translations of one sentence."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from kdmt.prepare import Draft
from kdmt.text.alignment import touching
from kdmt.text.edits import Edit
from kdmt.text.folding import fold
from kdmt.text.phrases import inside_word, whole_words
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify import Source, TermUse
from kdmt.verify.source import blanked

# What a fault counts. A missing term can still be put in by hand, so it is little worse than an
# error: that is better than a sentence that was invented to hold it.
MISSING, ERROR, WARNING = 12, 10, 3
_INVENTED = 20  # characters of overreach from which a repair has made text up, or lost some
# Log-probabilities.
_BLEMISH_COST = 6.0
_HINT_COST = 2.5  # for each hint, since copying one makes a model surer than it should be
_EXTRA_COST = 0.3  # for each character of overreach
_CHANGE_COST = 0.5  # for each word pair of the draft that a repair changes


@dataclass(frozen=True, slots=True)
class Candidate:
    draft: Draft
    faults: int = 0  # beyond its findings
    cost: float = 0.0  # decides between equal faults
    neat: bool = True
    free: bool = True  # nothing was forced on the model


def judged(
    source: Source, draft: Draft, repaired: Draft, hints: int, compounds: Sequence[Edit]
) -> Candidate:
    """What a repair of `draft` costs. It was expected to write `compounds`."""
    # Every repair has the terms, and only a hinted one expects them: they count for little.
    score = sum(repaired.log_probs) - 0.85 * term_score(repaired)
    flaws = blemishes(source, draft, repaired)
    flaws += sum(hint.text[1:-2] not in repaired.text for hint in compounds)
    cost = _CHANGE_COST * changes(source, draft, repaired) + _BLEMISH_COST * flaws
    cost -= score * len(draft.log_probs) / len(repaired.log_probs)
    extra = overreach(draft, repaired)
    faults = ERROR + WARNING if extra > _INVENTED else 0
    faults += WARNING * lost_names(source, draft, repaired)
    cost += _HINT_COST * hints
    return Candidate(repaired, faults, cost + _EXTRA_COST * extra, not (flaws or extra), free=False)


def term_score(draft: Draft) -> float:
    """The log-probability of the tokens that write terms."""
    inside = np.zeros(len(draft.tokens), bool)
    for span in filter(None, (use.target for use in draft.verdict.terms)):
        inside |= touching(draft.alignment.target, span)
    return float(inside @ np.array(draft.log_probs[:-1]))


def faults(draft: Draft, required: Collection[Span]) -> int:
    """`required` are the terms that the model may not overrule."""
    count = MISSING * len(draft.lost)
    for finding in draft.findings:
        if finding.kind == "term-missing":
            count += MISSING * (finding.source in required)
        elif finding.kind == "term-forbidden":
            count += 10 * ERROR if finding.source in required else 1
        elif finding.kind != "term-not-in-source":
            count += ERROR if finding.severity == "error" else WARNING
    return count


def blemishes(source: Source, first: Draft, repaired: Draft) -> int:
    """What a repair did to the sentence beyond its job."""
    had = {use.match for use in first.verdict.terms if use.target}
    uses = [use for use in repaired.verdict.terms if use.target and use.match not in had]
    count = sum(_misfits(source, first, repaired, use) for use in uses)

    before, after = (Counter(WORD.findall(draft.text)) for draft in (first, repaired))
    terms = " ".join(form for term in source.terms for form in term.targets).lower()
    # A target word in the source can tempt the model to copy its neighbours too.
    copied = {word for word in (after - before) if len(word) > 3 and word.lower() not in terms}
    count += len(copied & set(WORD.findall(source.text)))
    return count


def lost_names(source: Source, first: Draft, repaired: Draft) -> int:
    """Names and acronyms that the draft had copied from the source, and the repair has not."""
    plain = blanked(source.text, (term.span for term in source.terms))
    names = {word for word in WORD.findall(plain) if len(word) > 2 and word.isupper()}
    return sum(name in first.text and name not in repaired.text for name in names)


def overreach(first: Draft, repaired: Draft) -> float:
    """Characters that a repair added or dropped beyond what its terms explain."""
    if any(finding.kind in ("omission", "invention", "number") for finding in first.findings):
        return 0
    had = {use.match for use in first.verdict.terms if use.target}
    new = [use for use in repaired.verdict.terms if use.target and use.match not in had]
    expected = 0
    for use in new:
        own = first.alignment.target[
            first.alignment.received(use.match.span) > first.alignment.profile.linked
        ]
        # The pieces of a word that was edited all span that word.
        expected += len(use.form) + 1 - len({at for piece in own.tolist() for at in range(*piece)})
    return max(abs(len(repaired.text) - len(first.text) - expected) - 8 - 0.03 * len(first.text), 0)


def _misfits(source: Source, first: Draft, repaired: Draft, use: TermUse) -> int:
    """How badly a new term fits: glued to junk, doubled, wrong gender or number, no article."""
    assert use.target is not None
    term, language = use.match, source.target_language
    own = whole_words(first.text, first.alignment.counterpart(term.span))
    had_article = not term.keep and language.morphology.follows_article(first.text, own.start)
    written, many = fold(use.target.of(repaired.text)), fold(language.morphology.plural(use.form))
    ends = not inside_word(repaired.text, use.target.end) and many != fold(use.form)
    front = repaired.text[whole_words(repaired.text, use.target).start : use.target.start]
    return (
        2 * (bool(front) and not language.morphology.is_sound_front(front))
        + 2 * _has_twin(source, first, repaired, term.span)
        + 2 * language.morphology.disagrees(repaired.text, use.target, use.form)
        + (had_article > language.morphology.follows_article(repaired.text, use.target.start))
        + (ends and written == (fold(use.form) if term.plural else many))
    )


def _has_twin(source: Source, first: Draft, repaired: Draft, term: Span) -> bool:
    """Whether the model's own word for a term, or a piece of it, stands beside the term."""
    aimed = repaired.alignment.received(term) > first.alignment.profile.sure
    for link in repaired.verdict.anchors:
        aimed &= ~touching(repaired.alignment.target, link.target)
    # The draft's other words are there for their own reasons.
    elsewhere = first.alignment.received(term) < first.alignment.profile.sure
    innocent = source.target_language.stop_words | set(_words(first, elsewhere))
    return any(len(word) > 3 and word not in innocent for word in _words(repaired, aimed))


def _words(draft: Draft, chosen: NDArray[np.bool_]) -> Iterator[str]:
    """The words that the chosen pieces belong to, if those pieces are more than an ending."""
    for start, end in draft.alignment.target[chosen].tolist():
        if len(piece := draft.text[start:end].strip()) > 2 and piece.isalpha():
            yield whole_words(draft.text, Span(end - len(piece), end)).of(draft.text).lower()


def changes(source: Source, first: Draft, repaired: Draft) -> int:
    """Word pairs of the first draft that a repair lost. Articles and endings are free."""
    stop_words = source.target_language.stop_words
    endings = "".join(source.target_language.morphology.plural_endings)
    sides = (
        [
            word.rstrip(endings)
            for word in WORD.findall(draft.text.lower())
            if word not in stop_words
        ]
        for draft in (first, repaired)
    )
    before, after = (Counter(pairwise(words)) for words in sides)
    return (before - after).total()
