"""The graph as seen from one language pair: from sentences to the terms to enforce."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from kdmt.knowledge.matching.casing import case_fits, in_capitals
from kdmt.knowledge.matching.entries import Entry, in_force, in_singular, make_entry
from kdmt.knowledge.matching.finder import Finder, clear_of, edges_of, longest_first, stands_free
from kdmt.knowledge.matching.inline import match_inline
from kdmt.knowledge.matching.match import InlineTerm, TermMatch
from kdmt.knowledge.matching.senses import Choice, Reading, Sense, SenseChooser
from kdmt.knowledge.store.index import TermIndex
from kdmt.knowledge.store.keys import term_keys
from kdmt.knowledge.store.network import with_synonyms
from kdmt.languages import Language, get_language
from kdmt.languages.morphology import PLURAL, SAME, SINGULAR
from kdmt.languages.tags import base_language, parse_language
from kdmt.text.folding import fold_fully
from kdmt.text.spans import Span


class Glossary:
    """Get one from `TermGraph.glossary`. Several threads may match at once."""

    def __init__(
        self, index: TermIndex | None, source: str, target: str, domain: str | None = None
    ) -> None:
        self.source, self.target = parse_language(source), parse_language(target)
        self.languages = get_language(self.source), get_language(self.target)
        self._terms = (
            None if index is None else _Terms(index, self.languages[0], self.target, domain)
        )

    @classmethod
    def empty(cls, source: str, target: str) -> "Glossary":
        return cls(None, source, target)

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
        skip = skip or [()] * len(sentences)
        if not (inline and sentences):
            return self._terms.match(sentences, skip) if self._terms else [()] * len(sentences)
        given = match_inline(sentences, skip, inline, *self.languages)
        taken = [[*spans, *(m.span for m in own)] for spans, own in zip(skip, given, strict=True)]
        return [
            reconcile(sorted([*own, *listed], key=lambda match: match.span))
            for own, listed in zip(given, self.match(sentences, skip=taken), strict=True)
        ]


class _Terms:
    """Matches a graph's terms, remembering what it has looked up."""

    def __init__(
        self, index: TermIndex, language: Language, target: str, domain: str | None
    ) -> None:
        self._index, self._language, self._target = index, language, target
        self._finder = Finder(language, index.key_filter(language.code).kind_of)
        self._chooser = SenseChooser(index, domain)
        # Where every noun is capitalised, a capital does not mark a name.
        self._lower_case_is_usual = not language.capitalises_nouns and index.mostly_lower_case(
            language.code
        )
        self._read = lru_cache(maxsize=1 << 16)(self._make_reading)
        self._describe = lru_cache(maxsize=1 << 16)(_describe)

    def match(
        self, sentences: Sequence[str], skip: Sequence[Sequence[Span]]
    ) -> list[tuple[TermMatch, ...]]:
        document = [self._readings(*pair) for pair in zip(sentences, skip, strict=True)]
        choices = self._chooser.choose(document)
        results = []
        for number, readings in enumerate(document):
            matches: list[TermMatch] = []
            for span, reading in readings:
                if not reading.senses:
                    continue
                choice = choices.get((number, span.start))
                match = (_describe if choice else self._describe)(reading, choice)(span)
                if matches and matches[-1].targets == match.targets:
                    match = _after_full_form(sentences[number], matches[-1], match, reading)
                matches.append(match)
            results.append(reconcile(matches))
        return results

    def _readings(self, sentence: str, skip: Sequence[Span]) -> list[tuple[Span, Reading]]:
        found = []
        is_open = clear_of(skip) if skip else None
        for span, key, form in self._finder.find(sentence):
            if is_open and not is_open(span):
                continue
            if reading := self._read(key, span.of(sentence), form, in_capitals(sentence, span)):
                found.append((span, reading))
        if not found:
            return found
        edges = edges_of(span for span, _ in found)
        found = [item for item in found if stands_free(sentence, item[0], self._language, edges)]
        if len(found) < 2:
            return found
        found.sort(key=lambda item: (item[0].start, item[1].form))
        enforced = longest_first(item for item in found if item[1].senses)
        # A term with no translation is still evidence, and must not hide one that has.
        silent = [item for item in found if not item[1].senses]
        return sorted(enforced + silent, key=lambda item: item[0]) if silent else enforced

    def _make_reading(self, key: str, seen: str, form: int, capitals: bool) -> Reading | None:
        entries = [
            entry
            for entry in self._entries(key)
            if entry.takes(form)
            and case_fits(
                entry.term.text,
                seen,
                self._language,
                is_name=entry.is_name(self._lower_case_is_usual),
                capitals=capitals,
                translations=entry.targets,
            )
        ]
        if form & SINGULAR:
            entries = list(filter(None, (in_singular(entry, self._target) for entry in entries)))
        if not entries:
            return None
        concepts = tuple({entry.concept.id: entry.concept for entry in entries}.values())
        entries = in_force(_nearest_in_case(entries, seen))
        bans = [entry for entry in entries if entry.forbidden and not entry.targets]
        forbidden = _unique(word for entry in bans for word in entry.forbidden)
        banned = set(map(fold_fully, forbidden))
        senses: dict[object, list[Entry]] = {}
        for entry in _best(entries, lambda e: (bool(e.targets), e.term.status != "forbidden")):
            if targets := tuple(word for word in entry.targets if fold_fully(word) not in banned):
                senses.setdefault(self._meaning(entry), []).append(replace(entry, targets=targets))
        grouped = tuple(tuple(_best(rows, lambda e: e.is_preferred)) for rows in senses.values())
        if bans and not grouped:
            grouped = (tuple(bans),)
        return Reading(key, grouped, forbidden, concepts, form)

    def _entries(self, key: str) -> list[Entry]:
        entries = []
        code = self._language.code
        for concept in self._index.concepts_with(code, key):
            own = [term for term in concept.terms if base_language(term.language) == code]
            # Read backwards, a row that only forbids a translation says nothing.
            if any(term.status != "forbidden" for term in own):
                merged = with_synonyms(self._index, concept)
                entries += [
                    make_entry(merged, term, self._target)
                    for term in own
                    if key in term_keys(term.text, self._language)
                ]
        return entries

    def _meaning(self, entry: Entry) -> object:
        concept = entry.concept
        if self._index.links_of(concept.id):
            return concept.id
        return concept.semantic_type, concept.domains, concept.definition


def _best(entries: list[Entry], rank: Callable[[Entry], Any]) -> list[Entry]:
    best = max(map(rank, entries))
    return [entry for entry in entries if rank(entry) == best]


def _nearest_in_case(entries: list[Entry], seen: str) -> list[Entry]:
    """An acronym or a kept name that is spelled as in the text wins over the ordinary word."""

    def is_distinct(entry: Entry) -> bool:
        text = entry.term.text
        is_marked = entry.targets == (text,) if text.istitle() else text[1:] != text[1:].lower()
        return is_marked and seen.startswith(text)

    distinct = {entry.term.text for entry in entries if is_distinct(entry) and entry.targets}
    return [entry for entry in entries if entry.term.text in distinct] or entries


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
    forbidden = _unique([*reading.forbidden, *(w for entry in entries for w in entry.forbidden)])
    # A noun and a verb are not senses to hold on to through a document.
    is_open = len(set(owners.values())) > 1 and len({entry.is_verb for entry in entries}) == 1
    modes = {entry.concept.mode for entry in entries} - {None}
    return partial(
        TermMatch,
        source=first.term.text,
        targets=targets,
        forbidden=tuple(word for word in forbidden if fold_fully(word) not in accepted),
        keep=targets == (first.term.text,) and reading.form == SAME,
        plural=bool(reading.form & PLURAL) and not all(entry.is_verb for entry in entries),
        mode="hard" if "hard" in modes else next(iter(modes), None),
        weight=max(entry.weight for entry in entries),
        concept=first.concept.id,
        semantic_type=first.concept.semantic_type if len(senses) == 1 else "",
        definition=first.concept.definition if len(senses) == 1 else "",
        reason=choice.reason if choice else "the only sense in the glossary",
        senses=tuple(owners.values()) if is_open else (),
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


def _unique(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words))
