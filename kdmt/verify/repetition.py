"""Finding words that a translation repeats, and its source does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import mul

import regex

from kdmt.languages import Language
from kdmt.text.scripts import has_ideographs, is_ideograph
from kdmt.text.spans import Span
from kdmt.text.tokens import ALPHANUMERIC, WORD
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.source import Source

_IDEOGRAPH_WEIGHT = 0.4  # in words; low, as Chinese repeats a noun where others have a pronoun
_REPEATED = "these words are repeated"


@dataclass(frozen=True, slots=True)
class _Repeats:
    """A text's repeated runs of words, each as the place of its second copy."""

    stutters: list[tuple[Span, bool]]  # right after the first copy; and whether surely a slip
    longest: Span | None
    weight: float  # the content words in the longest


def check_repetition(source: Source, text: str, terms: Sequence[Span]) -> Iterator[Finding]:
    tgt = _find_repeats(text, source.target_language)
    if not tgt.stutters and tgt.weight < 3:
        return
    src = _find_repeats(source.text, source.language)
    if len(tgt.stutters) > len(src.stutters):
        span, sure = max(tgt.stutters, key=lambda stutter: stutter[1])
        yield Finding("repetition", "error" if sure else "warning", _REPEATED, target=span)
        return
    # A term of several words may rightly stand twice for one word.
    in_term = tgt.longest and any(map(tgt.longest.overlaps, terms))
    excess = tgt.weight - 1.5 * src.weight - (3 if in_term else 0)
    if excess > 2:
        severity: Severity = "error" if excess >= 3 else "warning"
        yield Finding("repetition", severity, _REPEATED, target=tgt.longest)


def _find_repeats(text: str, language: Language) -> _Repeats:
    tokens = list(ALPHANUMERIC.finditer(text))
    words = [token[0].lower() for token in tokens]
    if len(set(words)) == len(words):
        return _Repeats([], None, 0.0)
    stop_words = language.stop_words
    weights: list[float] = [word not in stop_words and not word.isdigit() for word in words]
    if has_ideographs(text):
        scales = (_IDEOGRAPH_WEIGHT if is_ideograph(word) else 1 for word in words)
        weights = list(map(mul, weights, scales))
    content = [0, *accumulate(weights)]
    places: dict[str, list[int]] = {}
    runs: dict[int, int] = {}  # the size of each run that ends here, by its distance to the copy
    stutters, longest, weight = [], None, 0.0
    for index, word in enumerate(words):
        earlier = places.setdefault(word, [])
        runs = {index - at: runs.get(index - at, 0) + 1 for at in earlier[-20:]} if earlier else {}
        earlier.append(index)
        for distance, size in runs.items():
            first = index + 1 - size
            if content[index + 1] - content[first] > weight:
                weight = content[index + 1] - content[first]
                longest = Span(tokens[first].start(), tokens[index].end())
            if size == distance and (stutter := _stutter(tokens, first, size, language)):
                stutters.append(stutter)
    return _Repeats(stutters, longest, weight)


def _stutter(
    tokens: list[regex.Match[str]], first: int, size: int, language: Language
) -> tuple[Span, bool] | None:
    """Judge the `size` words from `first`, which repeat those just before them."""
    original, copy, text = tokens[first - size], tokens[first], tokens[first].string
    span = Span(copy.start(), tokens[first + size - 1].end())
    gap = text[tokens[first - 1].end() : span.start].strip()
    short = len(tokens) <= 4
    if not WORD.search(text, span.start, span.end):
        return None
    if is_ideograph(copy[0]) and size < 4:
        # Grammar doubles characters (常常), and one word may end as the next begins (治疗疗程).
        if gap or not (size > 1 or text.startswith(copy[0] * 2, span.start)):
            return None
        return span, True
    if size == 1:
        acronym = original[0].isupper() != copy[0].isupper()  # "kg KG"
        apart = gap not in ("", ",") and not short  # "side effects (effects that"
        enclitic = text[: original.start()].endswith("-")  # "prenez-le le matin"
        if acronym or apart or enclitic or not _may_not_double(copy[0].lower(), language):
            return None
    # A list or a heading may end with the words that the next part begins with.
    return span, size > 2 or short or (not gap and original[0] == copy[0])


def _may_not_double(word: str, language: Language) -> bool:
    doubled = language.words.doubled
    if doubled is None:
        return len(word) > 4
    return word not in doubled and (
        len(word) > 1 or (not word.isascii() and word in language.stop_words)
    )
