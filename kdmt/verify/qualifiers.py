"""Checking that no qualifier is lost, or turned into its opposite or a neighbour."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from kdmt.languages import Language
from kdmt.languages.qualifiers import Qualifier, find_hints, find_qualifiers
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.negation import find_negations
from kdmt.verify.pairing import Affinity, unpaired
from kdmt.verify.source import Source


@dataclass(frozen=True, slots=True)
class _Sense:
    opposites: tuple[str, ...] = ()
    neighbours: tuple[str, ...] = ()  # that careful translators also write at times
    mirrored: bool = False  # a negation turns it into an opposite: "not above" is "at most"


def _exclusive(*senses: str, mirrored: bool = False) -> dict[str, _Sense]:
    return {one: _Sense(tuple(s for s in senses if s != one), (), mirrored) for one in senses}


_SENSES = {
    "before": _Sense(("after",), ("during",), mirrored=True),
    "after": _Sense(("before",), ("during", "until", "within"), mirrored=True),
    "during": _Sense(("before", "after")),
    "until": _Sense(("after", "since"), ("during",), mirrored=True),
    "within": _Sense(("before",), ("after", "at least")),
    "since": _Sense(("until", "before")),
    **_exclusive("morning", "noon", "afternoon", "evening", "night"),
    **_exclusive("daily", "weekly", "monthly", "every other"),
    "every": _Sense(),
    "at least": _Sense(("at most", "below"), mirrored=True),
    "at most": _Sense(("at least", "above"), mirrored=True),
    "above": _Sense(("below", "at most"), ("at least",), mirrored=True),
    "below": _Sense(("above", "at least"), ("at most",), mirrored=True),
    **_exclusive("half", "double"),
    **_exclusive("all", "some", mirrored=True),
    **_exclusive("very common", "common", "uncommon", "rare", "very rare"),
    "only": _Sense(("unless",), mirrored=True),
    "unless": _Sense(("if", "only"), mirrored=True),
    "if": _Sense(("unless",), mirrored=True),
    **_exclusive("with", "without"),
    "always": _Sense(("never", "sometimes")),
    "mostly": _Sense(("all", "always")),
    "never": _Sense(("always",)),
    "sometimes": _Sense(("always", "never")),
    **_exclusive("stop", "continue", mirrored=True),
}
_MODALS = {
    "must": _Sense(("may",), ("should",)),
    "should": _Sense(("may",)),
    "may": _Sense(("must",)),
    "may not": _Sense(("must not", "need not"), ("cannot",)),
    "may only": _Sense(("must",), ("may",)),
    "must not": _Sense(("need not",), ("cannot",)),
    "need not": _Sense(("must not",), ("cannot",)),
    "cannot": _Sense(("need not",)),
}
_SENSES |= _MODALS
# These change an amount, so a translation must not add one either.
_NEVER_ADDED = ("half", "double", "every other", "every", "at least", "at most", "above", "below")
_SIGNS = {"at least": "≥>", "above": "≥>", "at most": "≤<", "below": "≤<", "half": "½"}
_FARTHEST = 90  # characters from its place, beyond which a word belongs to another statement


class _Side:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text, language
        self.said: dict[str, list[Qualifier]] = defaultdict(list)
        for found in find_qualifiers(text, language):
            self.said[found.sense].append(found)

    def spans(self, sense: str) -> list[Span]:
        return [found.span for found in self.said.get(sense, ())]

    def firm(self, sense: str) -> list[Span]:
        return [found.span for found in self.said.get(sense, ()) if found.firm]

    def hints(self, sense: str, outside: Sequence[Span] = (), faint: bool = False) -> int:
        """How often it may be said in other words than the plain ones."""
        taken = _places((*self.spans(sense), *outside))
        found = find_hints(self.text, self.language, sense, faint)
        signs = sum(map(self.text.count, _SIGNS.get(sense, "")))
        return signs + sum(span.start not in taken for span in found)

    @cached_property
    def negations(self) -> list[Span]:
        return find_negations(self.text, self.language) or []


def check_qualifiers(source: Source, text: str, affinity: Affinity) -> list[Finding]:
    if not (source.language.qualifiers.senses and source.target_language.qualifiers.senses):
        return []
    ours, theirs = _Side(source.prose, source.language), _Side(text, source.target_language)
    findings = list(_check_only(ours, theirs, affinity))
    for sense, said in ours.said.items():
        if sense in _SENSES and len(said) > len(theirs.said.get(sense, ())):
            new = _check_sense(sense, ours, theirs, affinity)
            if new and not (new.target and any(new.target == f.target for f in findings)):
                findings.append(new)
    return findings or list(_check_added(ours, theirs))


def _check_only(ours: _Side, theirs: _Side, affinity: Affinity) -> Iterator[Finding]:
    """Since "nur" may stand for "not … unless", counting negations lets it pass for "not"."""
    only = theirs.spans("only")
    added = len(only) > len(ours.spans("only"))
    if added and len(ours.negations) > len(theirs.negations) and not ours.hints("only"):
        lost = unpaired(ours.negations, theirs.negations, affinity)[0][0]
        message = f"“{lost.of(ours.text)}” became “{only[-1].of(theirs.text)}”"
        yield Finding("negation", "error", message, lost, only[-1])


def _check_added(ours: _Side, theirs: _Side) -> Iterator[Finding]:
    for sense in (sense for sense in theirs.said if sense in _NEVER_ADDED):
        added = theirs.firm(sense)
        if not added or any(map(ours.spans, (sense, *_SENSES[sense].opposites))):
            continue
        reworded = len(ours.negations) != len(theirs.negations)
        if not (reworded or ours.hints(sense) or ours.hints(sense, faint=True)):
            message = f"“{added[0].of(theirs.text)}” is not in the source"
            yield Finding("qualifier", "warning", message, target=added[0])


def _check_sense(sense: str, ours: _Side, theirs: _Side, affinity: Affinity) -> Finding | None:
    rules, said, kept = _SENSES[sense], ours.spans(sense), theirs.spans(sense)
    rivals = [
        rival
        for rival in rules.opposites + rules.neighbours
        if len(theirs.spans(rival)) > len(ours.spans(rival))
    ]
    # One may serve for two: "before meals and before sport".
    firm = [] if kept else ours.firm(sense)
    if not (rivals or firm):
        return None
    # The "weeks" of "every two weeks" is no hint of "weekly".
    phrases = [s for rival in rivals for s in theirs.spans(rival) if " " in s.of(theirs.text)]
    hints = theirs.hints(sense, phrases)
    # Beside a rival, a hint counts only if it has no source of its own: "risk … may".
    spare = hints - ours.hints(sense) * bool(hints and rivals and sense in _MODALS)
    if len(kept) + spare >= (len(said) if kept else 1):
        return None
    if rivals and rules.mirrored and len(ours.negations) != len(theirs.negations):
        return None
    for rival in rivals:
        have, new = ours.spans(rival), theirs.spans(rival)
        if firm or len(new) + theirs.hints(rival) > len(have) + ours.hints(rival, said):
            lost = unpaired(said, kept, affinity)[0][0]
            wrong = max(unpaired(have, new, affinity)[1], key=lambda s: affinity.share(lost, s))
            if abs(lost.start * len(theirs.text) / len(ours.text) - wrong.start) > _FARTHEST:
                continue
            severity: Severity = "error" if rival in rules.opposites else "warning"
            message = f"“{lost.of(ours.text)}” became “{wrong.of(theirs.text)}”"
            if sense in _MODALS:  # what decides may stand far from the verb
                message += f": that says “{rival}”, not “{sense}”"
            return Finding("qualifier", severity, message, lost, wrong)
    if firm and not (hints or theirs.hints(sense, faint=True)):
        return Finding("qualifier", "warning", f"“{firm[0].of(ours.text)}” seems lost", firm[0])
    return None


def unexplained(
    found: Sequence[Finding], others: Sequence[Finding], source: Source
) -> list[Finding]:
    """Those that are no part of another finding's fault, and of no term's own wording."""
    if not found:
        return []
    covered = [term.span for term in source.terms if term.targets]
    # A comparison stands a space before its number.
    covered += [
        Span(f.source.start - 2 * (f.kind == "sign"), f.source.end) for f in others if f.source
    ]
    ours, theirs = _places(covered), _places(f.target for f in others if f.target)
    gone = any(f.kind in ("omission", "untranslated") and not f.source for f in others)
    return [
        f
        for f in found
        if not (f.source and ours & _places([f.source]))
        and not (theirs & _places([f.target]) if f.target else gone)
    ]


def _places(spans: Iterable[Span]) -> set[int]:
    return {at for span in spans for at in range(span.start, span.end)}
