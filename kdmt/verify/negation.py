"""Checking that no negation is lost or added."""

import re
from collections.abc import Iterator

from kdmt.text.alignment import Alignment
from kdmt.text.languages import uses_ideographs
from kdmt.text.negation import negations
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source

_PREFIX = re.compile(r"\bnon(?:[- ]\w|[^\We])|\bnicht(?:-|\w{4})", re.IGNORECASE)
# Phrases whose "not" denies nothing, or that are often put without one.
_IDIOMS = re.compile(
    r"\b(?:not (?:only|just|until|least)|or not|no matter|no (?:more|less|later|fewer) than|"
    r"nicht nur|non seulement|pas seulement|pas uniquement|ou non|ou pas|oder nicht|"
    r"(?:un|des|premiers?) pas|non plus|sans doute|sans cesse)\b",
    re.IGNORECASE,
)
# English words that may answer a German or French negation, but hardly a Chinese one.
_VAGUE = re.compile(r"\b(?:only|yet|ever|any\w*|out|off|beyond|remember|rather)\b", re.IGNORECASE)
# "Not less than" and "not more than", put without a negation.
_LIMITS = re.compile(
    r"\b(?:mindestens|höchstens|maximal|au (?:moins|plus|maximum|minimum))\b", re.I
)


def check_negation(source: Source, text: str, alignment: Alignment | None) -> Iterator[Finding]:
    ours = _negations(source.prose, source.language)
    theirs = _negations(text, source.target_language)
    if ours is None or theirs is None or not (ours or theirs):
        return
    # The "non" of "non stérile" answers that of "non-sterile", and no other negation.
    prefixes = min(len(_PREFIX.findall(side)) for side in (source.prose, text))
    prefixes *= source.language.startswith("en")
    if len(ours) == len(theirs) - prefixes:
        return
    our_hints = _count_hints(source.prose, source.language, ours)
    plain = _VAGUE.sub(_blank, text) if uses_ideographs(source.language) else text
    their_hints = _count_hints(plain, source.target_language, theirs)
    # A Chinese hint is nearly always a negation itself, whatever else the source has.
    answered = 0 if uses_ideographs(source.target_language) else our_hints
    if alignment and len(ours) > len(theirs):
        # Attention shows when another word took the negation over: "not known", "unbekannt".
        carriers = _negations(text, source.target_language, indirect=True) or []
        carriers += [Span(*found.span()) for found in _LIMITS.finditer(text)]
        ours = [s for s in ours if not any(alignment.share(s, c) > 0.15 for c in carriers)]
        ours = ours if len(ours) >= len(theirs) else theirs
    # "Not suitable" may become "ungeeignet", unless that word has its own source.
    if len(ours) > len(theirs) - prefixes + max(their_hints - answered + prefixes, 0) and ours:
        lost = ours[-1]
        if alignment and theirs:
            lost = min(ours, key=lambda span: max(alignment.share(span, t) for t in theirs))
        yield Finding("negation", "error", "a negation is missing", lost)
    elif len(theirs) > len(ours) + our_hints and not _IDIOMS.search(source.text):
        message = "the source has no negation for this one"
        yield Finding("negation", "warning", message, target=theirs[-1])


def _blank(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _count_hints(text: str, language: str, outright: list[Span]) -> int:
    hints = _negations(text, language, indirect=True) or []
    if uses_ideographs(language):  # the same characters serve as both
        hints = [hint for hint in hints if not any(map(hint.overlaps, outright))]
    return len(hints)


def _negations(text: str, language: str, indirect: bool = False) -> list[Span] | None:
    """None for a language whose negations are not known."""
    if not (rule := negations(language, indirect)):
        return None
    if rule.search(text):
        text = _IDIOMS.sub(_blank, text)
        return [Span(*found.span()) for found in rule.finditer(text)]
    return []
