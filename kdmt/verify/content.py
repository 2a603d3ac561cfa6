"""Checks on a sentence as a whole: negation, repetition and untranslated text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from kdmt.text import lexicon
from kdmt.text.alignment import Alignment
from kdmt.text.languages import base_language
from kdmt.text.spans import Span
from kdmt.text.words import WORD, function_words, negations
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.source import Source

_TOKEN = re.compile(r"\w+")
_REPEATED = "these words are repeated"
_PREFIX = re.compile(r"\bnon(?:[- ]\w|[^\We])|\bnicht(?:-|\w{4})", re.IGNORECASE)
# Phrases whose "not" denies nothing, or that are often put without one.
_IDIOMS = re.compile(
    r"\b(?:not (?:only|just|until|least)|or not|no matter|no (?:more|less|later|fewer) than|"
    r"nicht nur|non seulement|pas seulement|pas uniquement|ou non|ou pas|oder nicht|"
    r"(?:un|des|premiers?) pas|non plus|sans doute|sans cesse)\b",
    re.IGNORECASE,
)
# "Not less than" and "not more than", put without a negation.
_LIMITS = re.compile(
    r"\b(?:mindestens|höchstens|maximal|au (?:moins|plus|maximum|minimum))\b", re.I
)
# Words that grammar doubles: "die die", "nous nous".
_DOUBLED = {
    "en": "had that",
    "de": """der die das den dem sie ihr als ein zu an auf aus sein ist sind war waren haben hat
        hatte hatten werden wird wurde wurden kann können muss müssen soll sollte sollten""",
    "fr": "nous vous en faire",
    "ro": "o",
}


def check_negation(source: Source, text: str, alignment: Alignment | None) -> Iterator[Finding]:
    ours = _negations(source.prose, source.language)
    theirs = _negations(text, source.target_language)
    if ours is None or theirs is None or not (ours or theirs):
        return
    # The "non" of "non stérile" answers that of "non-sterile", and no other negation.
    prefixes = min(len(_PREFIX.findall(side)) for side in (source.prose, text))
    prefixes *= source.language.startswith("en")
    if len(ours) == len(theirs) - prefixes:
        return
    our_hints = len(_negations(source.prose, source.language, indirect=True) or ())
    their_hints = len(_negations(text, source.target_language, indirect=True) or ())
    if alignment and len(ours) > len(theirs):
        # Attention shows when another word took the negation over: "not known", "unbekannt".
        carriers = _negations(text, source.target_language, indirect=True) or []
        carriers += [Span(*found.span()) for found in _LIMITS.finditer(text)]
        ours = [s for s in ours if not any(alignment.share(s, c) > 0.15 for c in carriers)]
        ours = ours if len(ours) >= len(theirs) else theirs
    # "Not suitable" may become "ungeeignet", unless that word has its own source.
    if len(ours) > len(theirs) - prefixes + max(their_hints - our_hints + prefixes, 0) and ours:
        lost = ours[-1]
        if alignment and theirs:
            lost = min(ours, key=lambda span: max(alignment.share(span, t) for t in theirs))
        yield Finding("negation", "error", "a negation is missing", lost)
    elif len(theirs) > len(ours) + our_hints and not _IDIOMS.search(source.text):
        message = "the source has no negation for this one"
        yield Finding("negation", "warning", message, target=theirs[-1])


def _negations(text: str, language: str, indirect: bool = False) -> list[Span] | None:
    """None for a language whose negations are not known."""
    if not (rule := negations(language, indirect)):
        return None
    if rule.search(text):
        text = _IDIOMS.sub(lambda idiom: "_" * len(idiom[0]), text)
        return [Span(*found.span()) for found in rule.finditer(text)]
    return []


@dataclass(frozen=True, slots=True)
class _Repeats:
    """A text's repeated runs of words, each as the place of its second copy."""

    stutters: list[tuple[Span, bool]]  # right after the first copy; and whether surely a slip
    longest: Span | None
    weight: int  # the content words in the longest


def check_repetition(source: Source, text: str, terms: Sequence[Span]) -> Iterator[Finding]:
    theirs = _find_repeats(text, source.target_language)
    if not theirs.stutters and theirs.weight < 3:
        return
    ours = _find_repeats(source.text, source.language)
    if len(theirs.stutters) > len(ours.stutters):
        span, sure = max(theirs.stutters, key=lambda stutter: stutter[1])
        yield Finding("repetition", "error" if sure else "warning", _REPEATED, target=span)
        return
    # A term of several words may rightly stand twice for one word.
    in_term = theirs.longest and any(map(theirs.longest.overlaps, terms))
    excess = theirs.weight - 1.5 * ours.weight - (3 if in_term else 0)
    if excess > 2:
        severity: Severity = "error" if excess >= 3 else "warning"
        yield Finding("repetition", severity, _REPEATED, target=theirs.longest)


def _find_repeats(text: str, language: str) -> _Repeats:
    tokens = list(_TOKEN.finditer(text))
    words = [token[0].lower() for token in tokens]
    light = function_words(language)
    content = [0, *accumulate(word not in light and not word.isdigit() for word in words)]
    places: dict[str, list[int]] = {}
    runs: dict[int, int] = {}  # the size of each run that ends here, by its distance to the copy
    stutters, longest, weight = [], None, 0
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
    tokens: list[re.Match[str]], first: int, size: int, language: str
) -> tuple[Span, bool] | None:
    """Judge the `size` words from `first`, which repeat those just before them."""
    original, copy, text = tokens[first - size], tokens[first], tokens[first].string
    span = Span(copy.start(), tokens[first + size - 1].end())
    gap = text[tokens[first - 1].end() : span.start].strip()
    short = len(tokens) <= 4
    if not WORD.search(text, span.start, span.end):
        return None
    if size == 1:
        acronym = original[0].isupper() != copy[0].isupper()  # "kg KG"
        apart = gap not in ("", ",") and not short  # "side effects (effects that"
        if acronym or apart or not _may_not_double(copy[0].lower(), language):
            return None
    # A list or a heading may end with the words that the next part begins with.
    return span, size > 2 or short or (not gap and original[0] == copy[0])


def _may_not_double(word: str, language: str) -> bool:
    doubled = _DOUBLED.get(base_language(language))
    if doubled is None:
        return len(word) > 4
    return word not in doubled.split() and (len(word) > 1 or word == "à")


def check_translated(source: Source, prose: str) -> Iterator[Finding]:
    """Names and titles are copied on purpose; a run of plain lower-case words is not."""
    if base_language(source.language) == base_language(source.target_language):
        return
    light = function_words(source.language) - function_words(source.target_language)
    ours, theirs = WORD.findall(source.prose), WORD.findall(prose)
    if _is_copy(ours, theirs, source):
        yield Finding("untranslated", "warning", "the text is not translated")
        return
    if light.isdisjoint(theirs):
        return
    grams = set(zip(ours, ours[1:], ours[2:], ours[3:], strict=False))
    for index in range(len(theirs) - 3):
        gram = tuple(theirs[index : index + 4])
        if gram in grams and light.intersection(gram) and all(map(str.islower, gram)):
            words = list(WORD.finditer(prose))
            span = Span(words[index].start(), words[index + 3].end())
            yield Finding("untranslated", "warning", "these words are not translated", target=span)
            return


def _is_copy(ours: list[str], theirs: list[str], source: Source) -> bool:
    """Whether nearly all words are still there, and some are the source language's alone."""
    kept = {word.lower() for word in theirs}
    copied = [word for word in ours if word.lower() in kept]
    if len(copied) < max(0.75 * len(ours), 2):
        return False
    if (
        function_words(source.language)
        .difference(function_words(source.target_language))
        .intersection(map(str.lower, copied))
    ):
        return True
    foreign = [
        word
        for word in copied
        if len(word) > 2
        and lexicon.lemma(word.lower(), source.language)
        and not lexicon.is_word(word, source.target_language)
    ]
    # Two capitalised words are likely a name.
    return any(not word.istitle() for word in foreign) or (len(foreign) > 1 and len(ours) > 2)
