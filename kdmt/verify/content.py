"""Checks on a sentence as a whole: negation, omission, repetition and untranslated text."""

import math
import re
from collections.abc import Iterator

import numpy as np

from kdmt.text.alignment import Alignment
from kdmt.text.languages import base_language, uses_spaces
from kdmt.text.spans import Span
from kdmt.text.words import WORD, function_words, negations
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source

# Characters of text for one character of English.
_LENGTHS = {"en": 1.0, "de": 1.17, "fr": 1.2, "ro": 1.1, "es": 1.15, "it": 1.14, "pt": 1.1,
            "nl": 1.12, "zh": 0.33, "ja": 0.47, "ko": 0.52}  # fmt: skip
_TOKEN = re.compile(r"\w+")
# Phrases whose "not" denies nothing.
_IDIOMS = re.compile(
    r"\b(?:not (?:only|just|until|least)|or not|no matter|no (?:more|less|later|fewer) than|"
    r"nicht nur|non seulement|pas seulement|pas uniquement|ou non|ou pas|oder nicht|"
    r"(?:un|le|les|des|premiers?) pas)\b",
    re.IGNORECASE,
)


def check_negation(source: Source, text: str) -> Iterator[Finding]:
    sides = ((source.prose, source.language), (text, source.target_language))
    rules = [negations(language) for _, language in sides]
    if not (rules[0] and rules[1]):
        return
    ours, theirs = (
        list(rule.finditer(_IDIOMS.sub(lambda idiom: "_" * len(idiom[0]), side)))
        for rule, (side, _) in zip((rules[0], rules[1]), sides, strict=True)
    )
    if len(ours) == len(theirs):
        return
    our_soft, their_soft = (
        len(rule.findall(side)) if (rule := negations(language, indirect=True)) else 0
        for side, language in sides
    )
    # "Not suitable" may become "ungeeignet", unless that word has its own source.
    if len(ours) > len(theirs) + max(their_soft - our_soft, 0):
        severity = "warning" if their_soft and our_soft < their_soft else "error"
        yield Finding("negation", severity, "a negation is missing", Span(*ours[-1].span()))
    elif len(theirs) > len(ours) + our_soft and not _IDIOMS.search(source.text):
        message = "the source has no negation for this one"
        yield Finding("negation", "warning", message, target=Span(*theirs[-1].span()))


def _length_score(source: Source, text: str) -> float:
    """How far a translation's length is from the usual one, in standard deviations."""
    ours, theirs = (
        _LENGTHS.get(base_language(tag)) for tag in (source.language, source.target_language)
    )
    english = len(source.text) / (ours or 1.05)
    spread = math.sqrt(0.008 + 0.9 / english) * (1 if ours and theirs else 1.5)
    if uses_spaces(source.language) != uses_spaces(source.target_language):
        spread *= 2  # Latin names and figures keep their length among Chinese characters
    return math.log(max(len(text), 1) / (theirs or 1.05) / english) / spread


def check_length(source: Source, text: str, alignment: Alignment | None) -> Iterator[Finding]:
    score = _length_score(source, text)
    if not WORD.search(text):
        yield Finding("omission", "error", "the translation has no words")
        return
    if alignment:
        gap, words = _unattended(source, alignment)
        if gap and words >= 3 and score < -0.5 or score < -3.5:
            yield Finding(
                "omission", "error" if score < -2 else "warning", "words seem to be left out", gap
            )
    elif score < -2.3:
        yield Finding("omission", "error", "the translation is much shorter than its source")

    ours, theirs = len(_TOKEN.findall(source.text)), len(_TOKEN.findall(text))
    longer = sum(max(map(len, term.targets), default=0) for term in source.terms)
    padded = ours <= 3 and theirs > 2 * ours + 1 and uses_spaces(source.language)
    if (score > 3.5 or (padded and score > 2)) and _length_score(source, text[longer:]) > 2:
        yield Finding("invention", "warning", "the translation is much longer than its source")


def _unattended(source: Source, alignment: Alignment) -> tuple[Span | None, int]:
    """The longest run of content words that no part of the translation attended to."""
    attention = np.zeros(len(source.text) + 1)
    starts = np.minimum(alignment.source[:, 1] - 1, len(source.text))
    np.maximum.at(attention, starts, alignment.weights.max(0, initial=0))
    light = function_words(source.language)
    best: list[Span] = []
    run: list[Span] = []
    for word in WORD.finditer(source.prose):
        if word[0].lower() not in light and len(word[0]) > 1:
            seen = attention[word.start() : word.end()].max() > 0.2
            run = [] if seen else [*run, Span(*word.span())]
            best = max(best, run, key=len)
    return (Span(best[0].start, best[-1].end) if best else None), len(best)


def check_repetition(source: Source, text: str) -> Iterator[Finding]:
    words = list(_TOKEN.finditer(text))
    start, size, adjacent = _repeat([word[0].lower() for word in words])
    if not size:
        return
    _, own_size, own_adjacent = _repeat(_TOKEN.findall(source.text.lower()))
    if adjacent and not own_adjacent or size > 2 * own_size + 7:
        span = Span(words[start].start(), words[start + size - 1].end())
        sure = size > 2 or len(words) <= 4 or not own_size
        yield Finding(
            "repetition", "error" if sure else "warning", "these words are repeated", target=span
        )


def _repeat(words: list[str]) -> tuple[int, int, bool]:
    """The start and size of the worst repeated run of words, and whether it follows itself."""
    places: dict[str, list[int]] = {}
    runs: dict[int, int] = {}  # by distance between the copies, for the previous word
    worst = (False, 0, 0)
    for index, word in enumerate(words):
        earlier = places.setdefault(word, [])
        runs = {index - at: runs.get(index - at, 0) + 1 for at in earlier[-20:]}
        earlier.append(index)
        for distance, size in runs.items():
            # Short words double by grammar: "die die", "nous nous".
            adjacent = size >= distance and (size > 1 or len(word) > 4) and not word.isdigit()
            worst = max(worst, (adjacent, size, index - size + 1))
    return worst[2], worst[1], worst[0]


def check_translated(source: Source, prose: str) -> Iterator[Finding]:
    """Names and titles are copied on purpose; a run of plain lower-case words is not."""
    if base_language(source.language) == base_language(source.target_language):
        return
    light = function_words(source.language) - function_words(source.target_language)
    ours = WORD.findall(source.prose)
    theirs = list(WORD.finditer(prose))
    if ours == [word[0] for word in theirs]:
        if len(ours) > 1 and any(
            len(word) > 3 and (word.islower() or word.isupper()) for word in ours
        ):
            yield Finding("untranslated", "warning", "the text is not translated")
        return
    if not light & {word[0] for word in theirs}:
        return
    grams = set(zip(ours, ours[1:], ours[2:], ours[3:], strict=False))
    for index in range(len(theirs) - 3):
        gram = tuple(word[0] for word in theirs[index : index + 4])
        if gram in grams and light & set(gram) and sum(word.islower() for word in gram) > 3:
            span = Span(theirs[index].start(), theirs[index + 3].end())
            yield Finding("untranslated", "warning", "these words are not translated", target=span)
            return
