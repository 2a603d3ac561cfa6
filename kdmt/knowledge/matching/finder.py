"""Finding where listed terms may stand in a sentence. Letter case is judged later."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from kdmt.knowledge.inflection import PLURAL, SAME, SINGULAR, base_forms, last_word_forms
from kdmt.knowledge.store.keys import TOKEN, WORD_CHARACTER
from kdmt.text.folding import HYPHENS, fold_fully
from kdmt.text.spans import Span
from kdmt.text.words import is_function_word

# What a key is: a whole term, the start of a longer one, or both.
TERM, PREFIX = 1, 2

# Before a hyphen, these leave the meaning of the next word alone: "low-dose", "post-COVID".
_MODIFIERS = frozenset({"high", "low", "single", "multiple", "pre", "post", "per"})
_BOUND_PREFIXES = frozenset({"anti", "non", "nicht", "semi", "pseudo", "ex", "co", "ko"})


class Hit(NamedTuple):
    span: Span
    key: str
    form: int  # how the text differs from the listed term: bits from `inflection`


def key_kinds(keys: Iterable[str]) -> dict[str, int]:
    """A trie as a flat table: every key, and every run of words that starts one."""
    kinds: dict[str, int] = {}
    for key in keys:
        kinds[key] = kinds.get(key, 0) | TERM
        while (key := key.rpartition(" ")[0]) and not kinds.get(key, 0) & PREFIX:
            kinds[key] = kinds.get(key, 0) | PREFIX
    return kinds


class Finder:
    """Walks a trie of words, trying each base form of each word of the sentence."""

    def __init__(self, language: str, kind_of: Callable[[str], int | None]) -> None:
        self._language = language
        self._kind_of = kind_of
        self._starts = lru_cache(maxsize=1 << 16)(partial(self._steps, "", SAME))

    def find(self, sentence: str) -> list[Hit]:
        """Every hit that starts and ends at a word boundary; hits may overlap."""
        tokens = TOKEN.findall(sentence)
        paths = [(n, n, steps) for n, steps in enumerate(map(self._starts, tokens)) if steps]
        offsets = _offsets(sentence, tokens) if paths or "-" in sentence else []
        # "anti-viral" is a spelling of "antiviral", but "re-cover" is not "recover".
        for second in range(1, len(tokens)) if "-" in sentence else ():
            if sentence[offsets[second] - 1] == "-" and len(first := tokens[second - 1]) > 2:
                is_joined = offsets[second - 1] + len(first) + 1 == offsets[second]
                if is_joined and (steps := self._starts(first + tokens[second])):
                    paths.append((second - 1, second, steps))
        hits = []
        for begin, last, steps in paths:  # grows as paths go on
            for key, form, kind in steps:
                if kind & TERM:
                    start, end = offsets[begin], offsets[last] + len(tokens[last])
                    if not (_inside_word(sentence, start) or _inside_word(sentence, end)):
                        hits.append(Hit(Span(start, end), key, form))
                if kind & PREFIX and last + 1 < len(tokens):
                    further = self._steps(f"{key} ", form, tokens[last + 1])
                    if further and self._may_continue(key, form, tokens[last + 1]):
                        paths.append((begin, last + 1, further))
        return hits

    def _steps(self, prefix: str, inflected: int, token: str) -> list[tuple[str, int, int]]:
        """Each key that the token leads to, with the forms met so far and the key's kind."""
        steps = []
        for base, form in (last_word_forms if prefix else base_forms)(token, self._language):
            if kind := self._kind_of(prefix + base):
                kind = kind & TERM if form == SINGULAR else kind
                steps.append((prefix + base, inflected | form, kind))
        return steps

    def _may_continue(self, key: str, form: int, token: str) -> bool:
        if form != PLURAL or self._language != "en":
            return True
        # English inflects the head only: "cases of flu", but "arms control" is not "arm control".
        words = [*key.split()[1:], token]
        return any(not word.isalpha() or is_function_word(word, "en") for word in words)


def _offsets(sentence: str, tokens: list[str]) -> list[int]:
    offsets = []
    position = 0
    for token in tokens:
        position = sentence.find(token, position)
        offsets.append(position)
        position += len(token)
    return offsets


def _inside_word(sentence: str, position: int) -> bool:
    if position == 0 or position == len(sentence):
        return False
    before, after = sentence[position - 1], sentence[position]
    if before == " " or after == " ":
        return False
    if before == "n" and after in "'’" and sentence[position + 1 : position + 2] == "t":
        return True  # "can't"
    return bool(WORD_CHARACTER.match(before) and WORD_CHARACTER.match(after))


def edges_of(spans: Iterable[Span]) -> set[int]:
    return {edge for span in spans for edge in (span.start, span.end)}


def stands_free(sentence: str, span: Span, language: str, edges: set[int]) -> bool:
    """Whether a hit keeps its meaning beside any hyphen: "stent-related", but not "X-ray".

    `edges` are those of all hits: two terms that are joined by a hyphen both stand.
    """
    before = after = ""
    if span.start > 1 and sentence[span.start - 1] in HYPHENS:
        before = _touching(sentence[max(0, span.start - 40) : span.start - 1], -1)
    if span.end + 1 < len(sentence) and sentence[span.end] in HYPHENS:
        after = _touching(sentence[span.end + 1 : span.end + 40], 0)
    if before and span.start - 1 not in edges:
        if language == "de":  # German writes compounds so: "COVID-19-Impfstoff"
            free = len(before) > 1 and fold_fully(before) not in _BOUND_PREFIXES
        else:
            is_name = sentence[span.start].isupper() and fold_fully(before) in _BOUND_PREFIXES
            free = is_name or fold_fully(before) in _MODIFIERS
        if not free:
            return False
    if after and span.end + 1 not in edges:
        if language not in ("en", "de"):  # "toussez-vous", but not "sage-femme"
            return is_function_word(after, language)
        is_word = len(after) > 2 and after.isalpha() and (after[1:].islower() or sentence.isupper())
        return is_word and not is_function_word(after, language)
    return True


def _touching(text: str, side: int) -> str:
    """The word at one end of `text`, if it reaches that end."""
    return TOKEN.findall(text)[side] if WORD_CHARACTER.match(text[side]) else ""


def clear_of(spans: Iterable[Span]) -> Callable[[Span], bool]:
    """A test that a span overlaps none of these, in time that does not grow with their number."""
    covered = {place for span in spans for place in range(span.start, span.end)}
    return lambda span: covered.isdisjoint(range(span.start, span.end))


_Found = TypeVar("_Found")


def longest_first(found: Iterable[tuple[Span, _Found]]) -> list[tuple[Span, _Found]]:
    """Drop whatever overlaps something longer, or as long and earlier in the list."""
    chosen = []
    taken: set[int] = set()
    for item in sorted(found, key=lambda item: item[0].start - item[0].end):
        places = range(item[0].start, item[0].end)
        if taken.isdisjoint(places):
            taken.update(places)
            chosen.append(item)
    return sorted(chosen, key=lambda item: item[0].start)
