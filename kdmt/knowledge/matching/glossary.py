"""The graph as seen from one language pair: from sentences to the terms to enforce."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from kdmt.knowledge.matching.inline import match_inline
from kdmt.knowledge.matching.match import InlineTerm, SentenceTerms, TermMatch
from kdmt.knowledge.matching.readings import Reader, unique
from kdmt.knowledge.matching.senses import Choice, Reading, Sense, SenseChooser
from kdmt.knowledge.store.index import TermIndex
from kdmt.languages import Language, get_language
from kdmt.languages.morphology import PLURAL, SAME
from kdmt.languages.tags import parse_language
from kdmt.text.folding import fold_fully
from kdmt.text.spans import Span


class Glossary:
    """Get one from `TermGraph.glossary`. Several threads may match at once."""

    def __init__(
        self, index: TermIndex | None, source: str, target: str, domain: str | None = None
    ) -> None:
        self.source, self.target = parse_language(source), parse_language(target)
        self.domain = domain
        self.languages = get_language(self.source), get_language(self.target)
        self._terms = (
            None if index is None else _Terms(index, self.languages[0], self.target, domain)
        )

    @classmethod
    def empty(cls, source: str, target: str, domain: str | None = None) -> "Glossary":
        return cls(None, source, target, domain)

    def match(
        self,
        sentences: Sequence[str],
        *,
        skip: Sequence[Sequence[Span]] | None = None,
        inline: Sequence[InlineTerm] = (),
    ) -> list[tuple[TermMatch, ...]]:
        """The terms in each sentence of one document, in order and without overlaps.

        No match touches a sentence's `skip` spans. An inline term that has no place of its own
        comes back on the first sentence with an empty span, unless it is part of a longer inline
        term whose translation holds its own.
        """
        return [terms.matches for terms in self.read(sentences, skip=skip, inline=inline)]

    def read(
        self,
        sentences: Sequence[str],
        *,
        skip: Sequence[Sequence[Span]] | None = None,
        inline: Sequence[InlineTerm] = (),
        marked: Sequence[Sequence[Span]] | None = None,
    ) -> list[SentenceTerms]:
        """`match`, with the entries that were passed over. `marked` spans may name a label."""
        skip, marked = skip or [()] * len(sentences), marked or [()] * len(sentences)
        if not (inline and sentences):
            if not self._terms:
                return [SentenceTerms()] * len(sentences)
            return self._terms.match(sentences, skip, marked)
        given = match_inline(sentences, skip, inline, *self.languages)
        taken = [[*spans, *(m.span for m in own)] for spans, own in zip(skip, given, strict=True)]
        return [
            replace(
                listed, matches=reconcile(sorted([*own, *listed.matches], key=lambda m: m.span))
            )
            for own, listed in zip(
                given, self.read(sentences, skip=taken, marked=marked), strict=True
            )
        ]


class _Terms:
    def __init__(
        self, index: TermIndex, language: Language, target: str, domain: str | None
    ) -> None:
        self._reader = Reader(index, language, target)
        self._chooser = SenseChooser(index, domain)
        self._describe = lru_cache(maxsize=1 << 16)(_describe)

    def match(
        self,
        sentences: Sequence[str],
        skip: Sequence[Sequence[Span]],
        marked: Sequence[Sequence[Span]],
    ) -> list[SentenceTerms]:
        document = list(map(self._reader.read, sentences, skip, marked))
        choices = self._chooser.choose([readings for readings, _ in document])
        results = []
        for number, (readings, passed_over) in enumerate(document):
            matches: list[TermMatch] = []
            for span, reading in readings:
                if not reading.senses:
                    continue
                choice = choices.get((number, span.start))
                match = (_describe if choice else self._describe)(reading, choice)(span)
                if matches and matches[-1].targets == match.targets:
                    match = _after_full_form(sentences[number], matches[-1], match, reading)
                matches.append(match)
            results.append(SentenceTerms(reconcile(matches), passed_over))
        return results


def _describe(reading: Reading, choice: Choice | None) -> Callable[[Span], TermMatch]:
    """A match that lacks only its span, so that it can serve every occurrence."""
    senses: tuple[Sense, ...] = choice.senses if choice else reading.senses
    entries = [entry for sense in senses for entry in sense]
    first = entries[0]
    owners: dict[str, str] = {}
    for sense in senses:
        for target in (target for entry in sense for target in entry.targets):
            owners.setdefault(target, sense[0].concept.id)
    targets = tuple(owners)
    accepted = set(map(fold_fully, targets))
    forbidden = unique([*reading.forbidden, *(w for entry in entries for w in entry.forbidden)])
    # A noun and a verb are not senses to hold on to through a document.
    is_open = len(set(owners.values())) > 1 and len({entry.is_verb for entry in entries}) == 1
    is_mixed = len({entry.parts_of_speech for entry in entries}) > 1
    modes = {entry.concept.mode for entry in entries} - {None}
    return partial(
        TermMatch,
        source=first.term.text,
        targets=targets,
        forbidden=tuple(word for word in forbidden if fold_fully(word) not in accepted),
        keep=first.is_kept and targets == (first.term.text,) and reading.form == SAME,
        plural=bool(reading.form & PLURAL) and reading.part_of_speech != "verb",
        mode="hard" if "hard" in modes else next(iter(modes), None),
        weight=max(entry.weight for entry in entries),
        concept=first.concept.id,
        semantic_type=first.concept.semantic_type if len(senses) == 1 else "",
        definition=first.concept.definition if len(senses) == 1 else "",
        reason=choice.reason if choice else "the only sense in the glossary",
        senses=tuple(owners.values()) if is_open else (),
        part_of_speech=None if is_mixed else reading.part_of_speech,
        likelihood=reading.likelihood,
        tentative=reading.tentative,
        label=all(entry.is_label for entry in entries),
        exact_case=any(
            term.exact_case and term.text in targets
            for entry in entries
            for term in entry.concept.terms
        ),
        lexemes=tuple(lexeme for entry in entries for lexeme in entry.lexemes),
    )


def _after_full_form(
    sentence: str, previous: TermMatch, match: TermMatch, reading: Reading
) -> TermMatch:
    """In "full form (FF)", the brackets must not repeat the full form's translation."""
    bracketed = sentence[previous.span.end : match.span.start].strip() in ("(", "（")
    if not bracketed or match.source == previous.source:
        return match
    entries = (e for sense in reading.senses for e in sense if e.concept.id == match.concept)
    entry = next(entries)
    if not (entry.term.abbreviation or match.source.isupper()):
        return match
    targets = entry.abbreviations or (match.source,)
    keep = targets == (match.source,)
    return replace(match, targets=targets, keep=keep, senses=(), reason="defines an abbreviation")


def reconcile(matches: list[TermMatch]) -> tuple[TermMatch, ...]:
    """A word that one term needs cannot be forbidden in the same sentence by another."""
    if len(matches) < 2 or not any(match.forbidden for match in matches):
        return tuple(matches)
    needed = {fold_fully(target) for match in matches for target in match.targets}
    return tuple(
        replace(match, forbidden=tuple(w for w in match.forbidden if fold_fully(w) not in needed))
        for match in matches
    )
