"""From one sentence to what its words may mean, and to the entries that do not apply there."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any

from kdmt.knowledge.matching.casing import case_fits, has_exact_case, in_capitals
from kdmt.knowledge.matching.entries import Entry, in_force, in_singular, make_entry
from kdmt.knowledge.matching.finder import Finder, clear_of
from kdmt.knowledge.matching.match import PassedOver
from kdmt.knowledge.matching.overlaps import Readings, settle
from kdmt.knowledge.matching.senses import Reading
from kdmt.knowledge.matching.usage import Usage
from kdmt.knowledge.store.index import TermIndex
from kdmt.knowledge.store.keys import term_keys
from kdmt.knowledge.store.network import with_synonyms
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.language import Language
from kdmt.languages.morphology import PLURAL, SINGULAR
from kdmt.languages.tags import base_language
from kdmt.text.folding import fold_fully
from kdmt.text.spans import Span

# A term base of this size, with this share of labels, is a program's interface text.
_LONG_LIST, _MANY_LABELS = 200, 0.25


class Reader:
    """It remembers what it has looked up."""

    def __init__(self, index: TermIndex, language: Language, target: str) -> None:
        self._index, self._language, self._target = index, language, target
        self._finder = Finder(language, index.key_filter(language.code).kind_of)
        self._lower_case_is_usual = lower_case_is_usual(index, language)
        self._is_interface_text = cache(partial(is_interface_text, index, language, target))
        self._listed = lru_cache(maxsize=1 << 16)(self._entries)
        self._spelled = lru_cache(maxsize=1 << 16)(self._by_spelling)
        self._reading = lru_cache(maxsize=1 << 16)(self._make_reading)

    def read(
        self, sentence: str, skip: Sequence[Span], marked: Sequence[Span]
    ) -> tuple[Readings, tuple[PassedOver, ...]]:
        found: Readings = []
        passed: list[tuple[Span, PassedOver]] = []
        is_open, emphasised = clear_of(skip), frozenset(marked)
        for span, key, form in self._finder.find(sentence):
            if skip and not is_open(span):
                continue
            seen = span.of(sentence)
            entries, miscased, form = self._spelled(key, seen, form, in_capitals(sentence, span))
            usage = Usage(sentence, span, form, emphasised, self._language)
            objections = [usage.objection(entry) for entry in entries]
            if fitting := tuple(
                e for e, objection in zip(entries, objections, strict=True) if not objection
            ):
                likelihood = min(sum({usage.likelihood(entry) for entry in fitting}), 1.0)
                kind = usage.part_of_speech(max(fitting, key=usage.likelihood))
                tentative = all(self._is_caption(e) and not usage.names(e) for e in fitting)
                found.append(
                    (span, self._reading(key, fitting, seen, form, kind, likelihood, tentative))
                )
            elif entries or miscased:
                entry = (*entries, *miscased)[0]
                # With the label "For", every "for" would be reported.
                if seen == entry.term.text or not self._language.is_function_word(seen):
                    reason = next(filter(None, objections), "it is listed with other capitals")
                    passed.append((span, PassedOver(span, entry.term.text, entry.targets, reason)))
        return settle(sentence, found, passed, self._language)

    def _is_caption(self, entry: Entry) -> bool:
        """One word of a program's interface, which has it in the sense of one dialog."""
        term = entry.term
        if not term.text.istitle() or " " in term.text or term.part_of_speech or entry.is_kept:
            return False
        is_usual = term.text.lower() in self._language.words.captions
        return is_usual or self._is_interface_text(entry.concept.origin)

    def _by_spelling(
        self, key: str, seen: str, form: int, capitals: bool
    ) -> tuple[list[Entry], list[Entry], int]:
        """The entries that are spelled so, those that its capitals rule out, and the form."""
        entries, miscased = [], []
        for entry in self._listed(key):
            term, is_name = entry.term, entry.is_name(self._lower_case_is_usual)
            listed = term.text
            if term.plural and key not in term_keys(listed, self._language):
                listed, form = term.plural, form | PLURAL
            fits = case_fits(
                listed,
                seen,
                self._language,
                is_name=is_name,
                capitals=capitals,
                translations=entry.targets,
            )
            fits = fits and not (" " in listed and _is_code(seen))
            if fits and (not term.exact_case or has_exact_case(listed, seen)):
                entries.append(entry)
            elif entry.takes(form) and self._language.morphology.same_accents(listed, seen):
                miscased.append(entry)
        if form & SINGULAR:
            entries = list(filter(None, (in_singular(entry, self._target) for entry in entries)))
        return entries, miscased, form

    def _make_reading(
        self,
        key: str,
        fitting: tuple[Entry, ...],
        seen: str,
        form: int,
        kind: PartOfSpeech | None,
        likelihood: float,
        tentative: bool,
    ) -> Reading:
        concepts = tuple({entry.concept.id: entry.concept for entry in fitting}.values())
        entries = in_force(_nearest_in_case(list(fitting), seen))
        bans = [entry for entry in entries if entry.forbidden and not entry.targets]
        forbidden = unique(word for entry in bans for word in entry.forbidden)
        banned = set(map(fold_fully, forbidden))
        senses: dict[object, list[Entry]] = {}
        # A label that applies was named, which says more than the same word as a noun or verb.
        for entry in _best(
            entries, lambda e: (bool(e.targets), e.term.status != "forbidden", e.is_label)
        ):
            if targets := tuple(word for word in entry.targets if fold_fully(word) not in banned):
                senses.setdefault(self._meaning(entry), []).append(replace(entry, targets=targets))
        grouped = tuple(tuple(_best(rows, lambda e: e.is_preferred)) for rows in senses.values())
        if bans and not grouped:
            grouped = (tuple(bans),)
        return Reading(key, grouped, forbidden, concepts, form, kind, likelihood, tentative)

    def _entries(self, key: str) -> list[Entry]:
        entries, language = [], self._language
        for concept in self._index.concepts_with(language.code, key):
            own = [term for term in concept.terms if base_language(term.language) == language.code]
            # Read backwards, a row that only forbids a translation says nothing.
            if any(term.status != "forbidden" for term in own):
                merged = with_synonyms(self._index, concept)
                entries += [
                    make_entry(merged, term, self._target)
                    for term in own
                    if key in (*term_keys(term.text, language), *term_keys(term.plural, language))
                ]
        return entries

    def _meaning(self, entry: Entry) -> object:
        concept = entry.concept
        if self._index.links_of(concept.id):
            return concept.id
        return concept.semantic_type, concept.domains, concept.definition


def lower_case_is_usual(index: TermIndex, language: Language) -> bool:
    """So that capitals mark a name. They do not where every noun has one."""
    return not language.capitalises_nouns and index.mostly_lower_case(language.code)


def is_interface_text(index: TermIndex, language: Language, target: str, origin: int) -> bool:
    labels = 0
    for concept in index.sample(origin, _LONG_LIST):
        own = (t for t in concept.terms if base_language(t.language) == language.code)
        labels += any(make_entry(concept, term, target).is_label for term in own)
    return labels >= _MANY_LABELS * _LONG_LIST


def _is_code(seen: str) -> bool:
    """ "DataRange" is spelled as "data range" is, but for its space."""
    return seen.isalpha() and any(a.islower() and b.isupper() for a, b in pairwise(seen))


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


def unique(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words))
