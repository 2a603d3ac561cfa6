"""Locating the terms that come with a text.

The user has said that they are there, so a term that ordinary matching misses is looked for
again with looser rules, one step at a time.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from kdmt.knowledge.concepts import tidy
from kdmt.knowledge.matching.casing import case_fits, in_capitals
from kdmt.knowledge.matching.finder import Finder, clear_of, edges_of, longest_first, stands_free
from kdmt.knowledge.matching.inference import infer_parts_of_speech, likeliest, stays_as_it_is
from kdmt.knowledge.matching.match import InlineTerm, TermMatch
from kdmt.knowledge.store.keys import key_kinds, term_keys
from kdmt.languages import Language
from kdmt.languages.morphology import ADJECTIVE, PLURAL, SAME, SINGULAR, VERB
from kdmt.text.folding import fold_fully
from kdmt.text.spans import Span
from kdmt.text.tokens import TERM_TOKEN

# How loose the rules were that found a place.
_NORMAL, _ANY_FORM, _DERIVED, _IN_COMPOUND = range(4)
_REASONS = (
    "given with the text",
    "given with the text; found in another form or letter case",
    "given with the text; found as a related word",
    "given with the text; found inside a longer word",
)

_Place = tuple[int, Span, int, int]  # sentence, span, looseness, form


def match_inline(
    sentences: Sequence[str],
    skip: Sequence[Sequence[Span]],
    terms: Sequence[InlineTerm],
    source: Language,
    target: Language,
) -> list[list[TermMatch]]:
    listings: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for term in terms:
        targets = tuple(filter(None, map(tidy, term.targets)))
        if targets and tidy(term.source):
            listings[tidy(term.source)].append(targets)
    search = _Search(sentences, skip, listings, source, target)
    chosen: dict[str, list[_Place]] = {text: [] for text in listings}
    taken: list[list[Span]] = [[] for _ in sentences]
    for looseness in (_NORMAL, _ANY_FORM, _DERIVED, _IN_COMPOUND):
        wanting = [text for text in listings if len(chosen[text]) < len(listings[text])]
        # A term that is there, if only inside a longer one, is not guessed at.
        wanting = [text for text in wanting if looseness < _DERIVED or not search.places[text]]
        offers: dict[int, list[tuple[Span, tuple[str, _Place]]]] = defaultdict(list)
        is_free = [clear_of(spans) for spans in taken] if wanting else []
        for text in wanting:
            for place in search.at(text, looseness):
                number, span = place[:2]
                if is_free[number](span):
                    offers[number].append((span, (text, place)))
        for number, found in offers.items():
            found.sort(key=lambda offer: offer[0].of(sentences[number]) != offer[1][0])
            for span, (text, place) in longest_first(found):
                chosen[text].append(place)
                taken[number].append(span)

    matches: list[list[TermMatch]] = [[] for _ in sentences]
    for text, places in chosen.items():
        every = _accepted(listings[text])
        # One listing for each occurrence: each keeps its own translation.
        own = listings[text] if len(places) == len(listings[text]) else [every] * len(places)
        for (number, span, looseness, form), targets in zip(sorted(places), own, strict=True):
            keep = stays_as_it_is(text, targets) and fold_fully(
                span.of(sentences[number])
            ) == fold_fully(text)
            kinds = infer_parts_of_speech(text, targets, source, target)
            kind = likeliest(kinds, source.syntax.uses(sentences[number], span) if kinds else {})
            plural = bool(form & PLURAL) and kind != "verb"
            kind = None if targets[1:] else kind  # it may list words of several kinds
            matches[number].append(
                TermMatch(
                    span,
                    text,
                    targets,
                    keep=keep,
                    plural=plural,
                    reason=_REASONS[looseness],
                    part_of_speech=kind,
                    inline=True,
                )
            )
    for text in (text for text, places in chosen.items() if not places):
        _settle_unplaced(text, _accepted(listings[text]), search.places[text], matches)
    return matches


def _accepted(listings: list[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(target for targets in listings for target in targets))


def _settle_unplaced(
    text: str, targets: tuple[str, ...], places: list[_Place], matches: list[list[TermMatch]]
) -> None:
    """A term inside a longer one is met by that one's translation, or else is reported."""
    reason = "given with the text, but not found in it"
    for number, span, _, _ in places:
        for position, outer in enumerate(matches[number]):
            if outer.span.overlaps(span):
                both = tuple(
                    t for t in outer.targets if any(fold_fully(w) in fold_fully(t) for w in targets)
                )
                if both:
                    matches[number][position] = replace(outer, targets=both)
                    return
                reason = f'given with the text, but found only as part of "{outer.source}"'
    matches[0].append(TermMatch(Span(0, 0), text, targets, reason=reason))


class _Search:
    """The places where each listed term may be."""

    def __init__(
        self,
        sentences: Sequence[str],
        skip: Sequence[Sequence[Span]],
        listings: dict[str, list[tuple[str, ...]]],
        source: Language,
        target: Language,
    ) -> None:
        self._sentences, self._language = sentences, source
        self._is_open = [clear_of(spans) for spans in skip]
        self.places: dict[str, list[_Place]] = {text: [] for text in listings}
        texts = defaultdict(list)
        for text in listings:
            for key in term_keys(text, source):
                texts[key].append(text)
        finder = Finder(source, key_kinds(texts).get)
        for number, sentence in enumerate(sentences):
            hits = [hit for hit in finder.find(sentence) if self._is_open[number](hit.span)]
            edges = edges_of(hit.span for hit in hits)
            for span, key, form in hits:
                for text in texts[key]:
                    targets = _accepted(listings[text])
                    is_verb = "verb" in infer_parts_of_speech(text, targets, source, target)
                    normal = (
                        not form & (SINGULAR | ADJECTIVE | (0 if is_verb else VERB))
                        and stands_free(sentence, span, source, edges)
                        and case_fits(
                            text,
                            span.of(sentence),
                            source,
                            is_name=stays_as_it_is(text, targets),
                            capitals=in_capitals(sentence, span),
                            translations=targets,
                        )
                    )
                    self.places[text].append((number, span, _NORMAL if normal else _ANY_FORM, form))

    def at(self, text: str, looseness: int) -> list[_Place]:
        if looseness >= _DERIVED:
            find = self._derived if looseness == _DERIVED else self._in_compound
            self.places[text] += [
                (number, span, looseness, SAME)
                for number, sentence in enumerate(self._sentences)
                for span in find(text, sentence)
                if self._is_open[number](span)
            ]
        return [place for place in self.places[text] if place[2] == looseness]

    def _derived(self, text: str, sentence: str) -> Iterator[Span]:
        wanted = TERM_TOKEN.findall(text)
        tokens = list(TERM_TOKEN.finditer(sentence))
        for first in range(len(tokens) - len(wanted) + 1) if wanted else ():
            run = tokens[first : first + len(wanted)]
            if all(self._related(w, token[0]) for w, token in zip(wanted, run, strict=True)):
                yield Span(run[0].start(), run[-1].end())

    def _related(self, listed: str, seen: str) -> bool:
        listed_keys, seen_keys = (
            {key for key, _ in self._language.morphology.base_forms(w)} for w in (listed, seen)
        )
        if listed_keys & seen_keys:
            return True
        pairs = zip(fold_fully(listed), fold_fully(seen), strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        return shared >= max(4, len(listed) - 3, 0.6 * len(listed)) and len(seen) - shared <= 5

    def _in_compound(self, text: str, sentence: str) -> Iterator[Span]:
        wanted = text.lower()
        for token in TERM_TOKEN.finditer(sentence) if len(wanted) > 3 else ():
            word = token[0].lower()
            start = word.find(wanted)
            # One or two letters in front are a prefix that may negate: "asymptomatic".
            if (start == 0 or start > 2) and len(word) == len(token[0]):
                yield Span(start, start + len(wanted)).shifted(token.start())
