"""Checking that no negation is lost or added."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kdmt.languages import Language
from kdmt.text.alignment import Alignment
from kdmt.text.spans import Span
from kdmt.verify.anchors import Layout, shared_qualifiers
from kdmt.verify.findings import Finding, TermUse
from kdmt.verify.pairing import unpaired
from kdmt.verify.scope import count_absorbed, moved_negation
from kdmt.verify.source import Source, blanked


def check_negation(
    source: Source, text: str, uses: Sequence[TermUse], alignment: Alignment | None, layout: Layout
) -> Iterator[Finding]:
    # A negation inside a term is the glossary's own: "immediately" may be "sans délai".
    if negative := [
        use for use in uses if use.target and find_negations(use.form, source.target_language)
    ]:
        text = blanked(text, (span for use in negative for span in use.spans))
        source = replace(source, text=blanked(source.text, (use.match.span for use in negative)))
    src = find_negations(source.prose, source.language)
    tgt = find_negations(text, source.target_language)
    if src is None or tgt is None or not (src or tgt):
        return
    # The "non" of "non stérile" answers that of "non-sterile", and no other negation.
    rules, target_rules = source.language.negation, source.target_language.negation
    prefixes = min(len(rules.prefix.findall(source.prose)), len(target_rules.prefix.findall(text)))
    prefixes *= not rules.prefix_is_outright
    if len(src) == len(tgt) - prefixes:
        if src and (moved := moved_negation(src, tgt, layout.by_clause())):
            yield moved
        return
    sides = [(source.prose, source.language), (text, source.target_language)]
    more, fewer = sides if len(src) > len(tgt) else reversed(sides)
    if 0 < abs(len(src) - len(tgt)) <= count_absorbed(*more, *fewer):
        return
    src_hints = _count_hints(source.prose, source.language, src)
    plain = target_rules.vague.sub(_blank, text) if source.language.ideographic else text
    tgt_hints = _count_hints(plain, source.target_language, tgt)
    # A Chinese hint is nearly always a negation itself, whatever else the source has.
    answered = 0 if source.target_language.ideographic else src_hints
    if alignment and len(src) > len(tgt):
        # Attention shows when another word took the negation over: "not known", "unbekannt".
        carriers = find_negations(text, source.target_language, indirect=True) or []
        carriers += [Span(*found.span()) for found in target_rules.limit.finditer(text)]
        least = alignment.profile.carried
        src = [s for s in src if not any(alignment.share(s, c) > least for c in carriers)]
        src = src if len(src) >= len(tgt) else tgt
    # "Not suitable" may become "ungeeignet", unless that word has its own source.
    if len(src) > len(tgt) - prefixes + max(tgt_hints - answered + prefixes, 0) and src:
        lost = (unpaired(src, tgt, alignment or layout)[0] or src)[-1]
        yield Finding("negation", "error", "a negation is missing", lost)
    elif len(tgt) > len(src) + src_hints - _count_spent(source, text) and not rules.idiom.search(
        source.text
    ):
        added = unpaired(src, tgt, alignment or layout)[1][-1]
        message = "the source has no negation for this one"
        if not target_rules.urging.match(text, added.start):
            yield Finding("negation", "warning", message, target=added)


def _count_spent(source: Source, text: str) -> int:
    """The hints that have their own translation: "stop" is no excuse for "nicht absetzen"."""
    words = (link.source.of(source.text) for link in shared_qualifiers(source, text).values())
    return sum(bool(source.language.negation.indirect.fullmatch(word)) for word in words)


def _blank(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _count_hints(text: str, language: Language, outright: list[Span]) -> int:
    hints = find_negations(text, language, indirect=True) or []
    if language.ideographic:  # the same characters serve as both
        hints = [hint for hint in hints if not any(map(hint.overlaps, outright))]
    return len(hints)


def find_negations(text: str, language: Language, indirect: bool = False) -> list[Span] | None:
    """None for a language whose negations are not known."""
    if not (rule := language.negation.indirect if indirect else language.negation.outright):
        return None
    if rule.search(text):
        text = language.negation.idiom.sub(_blank, text)
        return [Span(*found.span()) for found in rule.finditer(text)]
    return []
