"""Choosing among the translations of one sentence."""

from collections import Counter
from collections.abc import Collection

from kdmt.prepare import Draft
from kdmt.text.agreement import disagrees, follows_article
from kdmt.text.alignment import touching
from kdmt.text.morphology import plural
from kdmt.text.phrases import fold, inside_word, whole_words
from kdmt.text.spans import Span
from kdmt.text.words import WORD, function_words
from kdmt.verify import Source, TermUse

# What a fault counts. A missing term can still be put in by hand, so it is little worse than an
# error: that is better than a sentence that was invented to hold it.
MISSING, ERROR, WARNING, BLEMISH = 12, 10, 3, 1


def faults(draft: Draft, required: Collection[Span]) -> int:
    """`required` are the terms that the model may not overrule."""
    count = MISSING * len(draft.lost)
    for finding in draft.findings:
        if finding.kind == "term-missing":
            count += MISSING * (finding.source in required)
        elif finding.kind == "term-forbidden":
            count += 10 * ERROR if finding.source in required else BLEMISH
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

    growth = len(repaired.text) - len(first.text) - 0.7 * sum(len(use.form) for use in uses)
    if any(f.kind in ("omission", "invention", "number") for f in first.findings):
        growth = 0
    allowed = 15 + 0.05 * len(first.text)
    return (
        BLEMISH * count
        + (ERROR + WARNING) * (growth > allowed)
        + WARNING * (growth < -allowed - 10)
    )


def _misfits(source: Source, first: Draft, repaired: Draft, use: TermUse) -> int:
    """In how many ways a new term does not fit: doubled, gender, number, a lost article."""
    assert use.target is not None
    term, language = use.match, source.target_language
    own = whole_words(first.text, first.alignment.counterpart(term.span))
    had_article = follows_article(first.text, own.start, language)
    written, many = fold(use.target.of(repaired.text)), fold(plural(use.form, language))
    ends = not inside_word(repaired.text, use.target.end) and many != fold(use.form)
    return (
        2 * _has_twin(source, repaired, term.span)
        + 2 * disagrees(repaired.text, use.target, use.form, language)
        + (had_article > follows_article(repaired.text, use.target.start, language))
        + (ends and written == (fold(use.form) if term.plural else many))
    )


def _has_twin(source: Source, draft: Draft, term: Span) -> bool:
    """Whether the model's own word for a term, or a piece of it, stands beside the term."""
    aimed = draft.alignment.received(term) > 0.6
    for link in draft.verdict.anchors:
        aimed &= ~touching(draft.alignment.target, link.target)
    light = function_words(source.target_language)
    pieces = (
        draft.text[start:end].strip() for start, end in draft.alignment.target[aimed].tolist()
    )
    return sum(len(p) for p in pieces if p.isalpha() and p.lower() not in light) > 3


def changes(first: Draft, repaired: Draft) -> int:
    """Word pairs of the first draft that a repair lost."""
    before, after = (draft.text.split() for draft in (first, repaired))
    pairs = [Counter(zip(words, words[1:], strict=False)) for words in (before, after)]
    return (pairs[0] - pairs[1]).total()
