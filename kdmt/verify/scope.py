"""Checking that a negation stays in its clause, and that "and" and "or" keep their words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from kdmt.languages import Language
from kdmt.languages.qualifiers import find_hints, find_qualifiers
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify.anchors import Layout
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source

# What a qualifier says together with a negation.
_NEGATED = {
    "above": ("at most", "below", "only"),
    "below": ("at least", "above"),
    "before": ("only",),
    "until": ("only",),
    "unless": ("only",),
    "continue": ("stop",),
    "stop": ("continue",),
}
_NEAR = 12  # characters between a conjunction and its word, for an article or a preposition


def moved_negation(ours: Sequence[Span], theirs: Sequence[Span], layout: Layout) -> Finding | None:
    """For as many negations on each side: one clause has lost its own, and another gained one."""
    src, tgt = layout.source, layout.target
    if min(len(src), len(tgt)) < 2:
        return None
    denied, denying = src.holding(ours), tgt.holding(theirs)
    if len(src) == len(tgt) > 2 and denied == denying:  # in its place, and not worth the time
        return None
    joined = set(layout.shared)
    # If the clauses with anchors pair off, so do the others, in their order.
    rest = [sorted(set(range(len(src))) - {pair[side] for pair in joined}) for side in (0, 1)]
    if joined and len(src) == len(tgt) and {len(rest[0]), len(rest[1])} == {len(src) - len(joined)}:
        joined.update(zip(*rest, strict=True))
    agreed = {(a, b) for a, b in joined if a in denied and b in denying}
    losers = {a for a, _ in joined} - {a for a, _ in agreed}
    gainers = {b for _, b in joined} - {b for _, b in agreed}
    lost = next((span for span in ours if src.of(span) in losers), None)
    gained = next((span for span in theirs if tgt.of(span) in gainers), None)
    if lost and gained:
        return Finding("negation", "error", "a negation has moved to another clause", lost, gained)
    return None


def count_absorbed(negated: str, language: Language, other: str, other_language: Language) -> int:
    """How many negations the other text may say by a qualifier: "not above" is "at most"."""
    ours = Counter(found.sense for found in find_qualifiers(negated, language))
    theirs = Counter(found.sense for found in find_qualifiers(other, other_language))
    gone, come = ours - theirs, theirs - ours
    return sum(n for sense, n in gone.items() if any(come[s] for s in _NEGATED.get(sense, ())))


def check_conjunctions(source: Source, text: str, layout: Layout) -> Iterator[Finding]:
    """One for the other, beside the same word. After a negation they say the same."""
    language, target = source.language, source.target_language
    ours = [one for one in find_qualifiers(source.prose, language) if one.sense in ("and", "or")]
    if len(ours) != 1:  # in longer lists, translators regroup the items
        return
    theirs = [one for one in find_qualifiers(text, target) if one.sense in ("and", "or")]
    if len(theirs) != 1 or (old := ours[0]).sense == (new := theirs[0]).sense:
        return
    negation = language.negation
    hedged = negation.outright and negation.outright.search(source.prose)
    if hedged or find_hints(text, target, old.sense) or find_hints(source.prose, language, "list"):
        return
    beside = [
        anchor
        for anchor in layout.anchors
        if _touch(source.prose, anchor.source, old.span, source.language.is_function_word)
        and _touch(text, anchor.target, new.span, target.is_function_word)
    ]
    if beside:
        message = f"“{old.span.of(source.text)}” became “{new.span.of(text)}”"
        yield Finding("qualifier", "warning", message, old.span, new.span)


def _touch(text: str, one: Span, other: Span, is_function_word: Callable[[str], bool]) -> bool:
    between = text[min(one.end, other.end) : max(one.start, other.start)]
    return len(between) < _NEAR and all(map(is_function_word, WORD.findall(between)))
