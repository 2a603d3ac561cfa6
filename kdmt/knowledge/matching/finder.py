"""Finding where listed terms may stand in a sentence. Letter case is judged later."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple, TypeVar

from kdmt.knowledge.store.keys import PREFIX, TERM
from kdmt.languages import Language
from kdmt.languages.morphology import PARTED, SAME, SINGULAR, VERB
from kdmt.text.folding import HYPHENS
from kdmt.text.spans import Span
from kdmt.text.tokens import TERM_TOKEN, WORD_CHARACTER


class Hit(NamedTuple):
    span: Span
    key: str
    form: int  # how the text differs from the listed term: bits from `morphology`


class Finder:
    """Walks a trie of words, trying each base form of each word of the sentence."""

    def __init__(self, language: Language, kind_of: Callable[[str], int | None]) -> None:
        self._morphology = language.morphology
        self._syntax, self._kind_of = language.syntax, kind_of
        self._starts = lru_cache(maxsize=1 << 16)(partial(self._steps, "", SAME))
        self._with_particle = lru_cache(maxsize=1 << 16)(self._keys_with_particle)

    def find(self, sentence: str) -> list[Hit]:
        """Every hit that starts and ends at a word boundary; hits may overlap."""
        tokens = TERM_TOKEN.findall(sentence)
        paths = [(n, n, steps) for n, steps in enumerate(map(self._starts, tokens)) if steps]
        particles = sorted(self._syntax.particles.intersection(tokens))
        offsets = _offsets(sentence, tokens) if paths or particles or "-" in sentence else []
        # "anti-viral" is a spelling of "antiviral", but "re-cover" is not "recover".
        for second in range(1, len(tokens)) if "-" in sentence else ():
            if sentence[offsets[second] - 1] == "-" and len(first := tokens[second - 1]) > 2:
                is_joined = offsets[second - 1] + len(first) + 1 == offsets[second]
                if is_joined and (steps := self._starts(first + tokens[second])):
                    paths.append((second - 1, second, steps))
        hits = list(self._parted(sentence, tokens, offsets, particles)) if particles else []
        for begin, last, steps in paths:  # grows as paths go on
            for key, form, kind in steps:
                if kind & TERM:
                    start, end = offsets[begin], offsets[last] + len(tokens[last])
                    if not (self._in_word(sentence, start) or self._in_word(sentence, end)):
                        hits.append(Hit(Span(start, end), key, form))
                if kind & PREFIX and last + 1 < len(tokens):
                    further = self._steps(f"{key} ", form, tokens[last + 1])
                    if further and self._morphology.may_continue(key, form, tokens[last + 1]):
                        paths.append((begin, last + 1, further))
        return hits

    def _parted(
        self, sentence: str, tokens: list[str], offsets: list[int], particles: Iterable[str]
    ) -> Iterator[Hit]:
        """The verb of "switch the lamp off", as a hit for "switch off"."""
        for (token, start), particle in product(zip(tokens, offsets, strict=True), particles):
            for key, form in self._with_particle(token, particle):
                verb = Span(start, start + len(token))
                late = self._syntax.particle(sentence, verb)
                if late and late.of(sentence) == particle:
                    yield Hit(verb, key, form | VERB | PARTED)

    def _keys_with_particle(self, token: str, particle: str) -> list[tuple[str, int]]:
        bases = self._morphology.base_forms(token)
        joined = self._syntax.with_particle
        keys = ((joined(base, self._morphology.key(particle)), form) for base, form in bases)
        return [(key, form) for key, form in keys if (self._kind_of(key) or 0) & TERM]

    def _steps(self, prefix: str, inflected: int, token: str) -> list[tuple[str, int, int]]:
        """Each key that the token leads to, with the forms met so far and the key's kind."""
        steps = []
        forms = self._morphology.last_word_forms if prefix else self._morphology.base_forms
        for base, form in forms(token):
            if kind := self._kind_of(prefix + base):
                kind = kind & TERM if form == SINGULAR else kind
                steps.append((prefix + base, inflected | form, kind))
        return steps

    def _in_word(self, sentence: str, at: int) -> bool:
        if at in (0, len(sentence)) or " " in sentence[at - 1 : at + 1]:
            return False
        joined = WORD_CHARACTER.match(sentence[at - 1]) and WORD_CHARACTER.match(sentence[at])
        return bool(joined) or self._morphology.is_inside_word(sentence, at)


def _offsets(sentence: str, tokens: list[str]) -> list[int]:
    offsets = []
    position = 0
    for token in tokens:
        position = sentence.find(token, position)
        offsets.append(position)
        position += len(token)
    return offsets


def edges_of(spans: Iterable[Span]) -> set[int]:
    return {edge for span in spans for edge in (span.start, span.end)}


def stands_free(sentence: str, span: Span, language: Language, edges: set[int]) -> bool:
    """Whether a hit keeps its meaning beside any hyphen: "stent-related", but not "X-ray".

    `edges` are those of all hits: two terms that are joined by a hyphen both stand.
    """
    before = after = ""
    if span.start > 1 and sentence[span.start - 1] in HYPHENS:
        before = _touching(sentence[max(0, span.start - 40) : span.start - 1], -1)
    if span.end + 1 < len(sentence) and sentence[span.end] in HYPHENS:
        after = _touching(sentence[span.end + 1 : span.end + 40], 0)
    rules = language.morphology
    if before and span.start - 1 not in edges and not rules.free_after(before, span.of(sentence)):
        return False
    return not after or span.end + 1 in edges or rules.free_before(after, sentence.isupper())


def _touching(text: str, side: int) -> str:
    """The word at one end of `text`, if it reaches that end."""
    return TERM_TOKEN.findall(text)[side] if WORD_CHARACTER.match(text[side]) else ""


def clear_of(spans: Iterable[Span]) -> Callable[[Span], bool]:
    """A test that a span overlaps none of these, in time that does not grow with their number."""
    covered = {place for span in spans for place in range(span.start, span.end)}
    return lambda span: covered.isdisjoint(range(span.start, span.end))


_Found = TypeVar("_Found")


def longest_first(
    found: Iterable[tuple[Span, _Found]],
    size: Callable[[tuple[Span, _Found]], float] = lambda item: item[0].end - item[0].start,
) -> list[tuple[Span, _Found]]:
    """Drop whatever overlaps something longer, or as long and earlier in the list."""
    chosen = []
    taken: set[int] = set()
    for item in sorted(found, key=size, reverse=True):
        places = range(item[0].start, item[0].end)
        if taken.isdisjoint(places):
            taken.update(places)
            chosen.append(item)
    return sorted(chosen, key=lambda item: item[0].start)
