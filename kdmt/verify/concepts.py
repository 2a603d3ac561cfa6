"""Checking a translation against the built-in knowledge: opposites, look-alikes, lost key words."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from kdmt.knowledge import Mention
from kdmt.knowledge.matching.labels import is_whole
from kdmt.languages.tables import NEVER
from kdmt.text.alignment import Alignment
from kdmt.text.spans import Link, Span
from kdmt.verify.findings import Finding
from kdmt.verify.renderings import Renderings
from kdmt.verify.source import Source


def locate_concepts(
    source: Source, text: str, alignment: Alignment | None
) -> tuple[list[Link], list[Finding]]:
    """Where the concepts stand, and what is wrong with those that stand nowhere."""
    if not source.concepts:
        return [], []
    renderings = Renderings(text, source.target_language)
    places, findings = [], []
    for mention in source.concepts:
        rival = _rival(source, mention, text, renderings) if mention.rivals else None
        if rival:
            findings.append(rival)
        elif span := renderings.any_of(mention.renderings):
            places.append(Link(mention.span, span, 1.0))
        elif _is_needed(source, mention, text, alignment):
            usual = "” or “".join(mention.preferred)
            message = f"“{mention.span.of(source.text)}” is usually “{usual}”"
            findings.append(Finding("key-word", "warning", message, mention.span))
    return places, findings


def _is_needed(source: Source, mention: Mention, text: str, alignment: Alignment | None) -> bool:
    """Whether a translation that has none of the renderings is likely to be wrong."""
    seen = mention.span.of(source.text)
    is_copied = re.search(rf"\b{re.escape(seen)}\b", text, re.IGNORECASE)
    is_name = (
        seen[0].isupper()
        and mention.part_of_speech != "verb"
        and not is_whole(source.text, mention.span)
    )
    if is_name and (is_copied or source.text[: mention.span.start].rstrip()[-1:].islower()):
        return False  # "Mr Brown", "Windows"
    if not alignment:  # a person rewords a verb freely, and knows a word's other senses
        return mention.certainty == "sure" and mention.part_of_speech != "verb"
    return bool(is_copied) or mention.certainty != "unsure"


def merged(findings: list[Finding], non_words: Iterable[Finding]) -> list[Finding]:
    """A made-up word in a concept's place is one fault, which it gives its place."""
    for new in non_words:
        same = (
            at
            for at, f in enumerate(findings)
            if f.source and new.source and f.source.overlaps(new.source)
        )
        if (at := next(same, None)) is None:
            findings.append(new)
        elif not findings[at].target:
            findings[at] = replace(findings[at], target=new.target)
    return findings


def _rival(source: Source, mention: Mention, text: str, renderings: Renderings) -> Finding | None:
    """An opposite or look-alike in its place, that nothing in the source accounts for."""
    mentioned = Counter(name for other in source.concepts for name in other.concepts)
    is_negated = (source.language.negation.outright or NEVER).search(source.text)
    for rival in mention.rivals:
        # "Nicht empfohlen" renders "advise against", and also "not recommended".
        denied = source.target_language.negation.outright or NEVER
        words = [one for one in rival.renderings if not (is_negated and denied.search(one))]
        if not (spans := set(renderings.exactly(words))):
            continue
        # "Steril" is no rendering inside "unsteril", nor "Niere" inside "Nebenniere".
        own = set(renderings.exactly(mention.renderings))
        spans = _outermost(spans, own)
        own = _outermost(own, spans) or {
            s for s in renderings.roughly(mention.renderings) if not any(map(s.overlaps, spans))
        }
        others = [
            o
            for o in source.concepts
            if o.concepts != mention.concepts and rival.concept not in o.concepts
        ]
        explained = [span for other in others for span in renderings.exactly(other.renderings)]
        spans = {span for span in spans if not any(map(span.overlaps, explained))}
        lacking = len(own) < mentioned[mention.concepts[0]]
        if (
            lacking
            and len(spans) > mentioned[rival.concept]
            and not _is_turned_round(source, text, rival.kind)
        ):
            span = max(spans)
            word, written = mention.span.of(source.text), span.of(text)
            if rival.kind == "opposite":
                return Finding(
                    "opposite",
                    "error",
                    f"“{word}” became “{written}”, which is “{rival.term}”",
                    mention.span,
                    span,
                )
            return Finding(
                "look-alike",
                "error",
                f"“{word}” became “{written}”, which is “{rival.term}”",
                mention.span,
                span,
            )
    return None


def _outermost(spans: set[Span], others: set[Span]) -> set[Span]:
    """Those that lie inside no other, of either set."""
    return {s for s in spans if not any(o != s and o.contains(s) for o in spans | others)}


def _is_turned_round(source: Source, text: str, kind: str) -> bool:
    """Whether a negation came or went, as where "keep closed" is "do not open"."""
    rules = (language.negation.outright for language in (source.language, source.target_language))
    counts = {
        len(rule.findall(side))
        for rule, side in zip(rules, (source.text, text), strict=True)
        if rule
    }
    return kind == "opposite" and len(counts) > 1
