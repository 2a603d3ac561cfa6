"""Finding another concept in a concept's place: its opposite, a look-alike, or one of its type."""

from collections import Counter
from collections.abc import Iterable

from kdmt.knowledge import Mention
from kdmt.knowledge.builtin.mentions import Rival, get_knowledge
from kdmt.knowledge.matching.finder import clear_of
from kdmt.languages.tables import NEVER
from kdmt.text.alignment import Alignment
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding, Kind, Severity
from kdmt.verify.renderings import Renderings
from kdmt.verify.source import Source

# Types of which no two things are the same, in any loose way of speaking.
_DISTINCT = frozenset({"anatomy", "drug", "route", "dosage form", "organism", "material", "tool"})


def find_stranger(
    source: Source, mention: Mention, text: str, renderings: Renderings, alignment: Alignment | None
) -> Finding | None:
    """Another thing of its type, that the source does not have: "nose" for "ear"."""
    knowledge = get_knowledge(source.language, source.target_language)
    if not knowledge or mention.semantic_type not in _DISTINCT:
        return None
    for span, other in knowledge.of_type(text, mention.semantic_type):
        if alignment and alignment.share(mention.span, span) < alignment.profile.aimed:
            continue
        if any(part in own for part in other.renderings for own in mention.renderings):
            continue  # "solution" is not another thing than "solution injectable"
        others = {one.renderings for one in source.concepts}
        explained = (place for one in others for place in renderings.all_of(one))
        if not any(map(span.overlaps, explained)):
            return _confusion(source, mention, other, span, text, "warning")
    return None


def _confusion(
    source: Source, mention: Mention, rival: Rival, span: Span, text: str, severity: Severity
) -> Finding:
    message = f"“{mention.span.of(source.text)}” became “{span.of(text)}”, which is “{rival.term}”"
    kind: Kind = "opposite" if rival.kind == "opposite" else "look-alike"
    return Finding(kind, severity, message, mention.span, span)


def find_rival(
    source: Source, mention: Mention, text: str, renderings: Renderings
) -> Finding | None:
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
        own = _outermost(own, spans) or _clear(renderings.roughly(mention.renderings), spans)
        if len(own) >= mentioned[mention.concepts[0]]:
            continue
        others = {
            o.renderings
            for o in source.concepts
            if o.concepts != mention.concepts and rival.concept not in o.concepts
        }
        spans = _clear(spans, (span for other in others for span in renderings.exactly(other)))
        if len(spans) > mentioned[rival.concept] and not (
            rival.kind == "opposite" and added_negations(source, text)
        ):
            return _confusion(source, mention, rival, max(spans), text, "error")
    return None


def _outermost(spans: set[Span], others: set[Span]) -> set[Span]:
    """Those that lie inside no other, of either set."""
    outer, reach = set(), -1
    for span in sorted(spans | others, key=lambda span: (span.start, -span.end)):
        if span.end > reach:
            outer.add(span)
            reach = span.end
    return spans & outer


def _clear(spans: Iterable[Span], others: Iterable[Span]) -> set[Span]:
    return set(filter(clear_of(list(others)), spans))


def added_negations(source: Source, text: str) -> int:
    """How many have come or gone, as where "keep closed" is "do not open"."""
    src, tgt = (one.negation.outright or NEVER for one in (source.language, source.target_language))
    return len(tgt.findall(text)) - len(src.findall(source.text))
