"""Checking that a translation says as much as its source, and no more."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from kdmt.text.alignment import Alignment
from kdmt.text.languages import base_language, uses_ideographs, uses_spaces
from kdmt.text.number_words import find_number_words
from kdmt.text.numbers import Number
from kdmt.text.scripts import has_ideographs, size
from kdmt.text.spans import Span
from kdmt.text.units import unit_mentions
from kdmt.text.words import WORD, function_words
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.source import Source, blanked
from kdmt.verify.traces import weigh_words

# The size of a text for one character of English.
_LENGTHS = {"en": 1.0, "de": 1.17, "fr": 1.2, "ro": 1.1, "es": 1.15, "it": 1.14, "pt": 1.1,
            "nl": 1.12, "zh": 1.0, "ja": 1.0, "ko": 0.52}  # fmt: skip
_TOKEN = re.compile(r"\w+")
_PAUSE = re.compile(r"[,;:](?=\s)|[，；：、]|。(?=\S)|(?<=[^\W\d]{3})[.!?](?= \S)|\s[–—-]\s")
_CLAUSE_START = re.compile(
    r"(?<=\s)(?=\(|(?:and|or|but|if|that|which|who|whether|when|where|while|because|as|so|to|unless"
    r"|until|before|after|und|oder|et|ou|qui)\b)|(?<=\))"
)
_SHORTEST_CLAUSE = 14  # characters
_MOST_CLAUSES = 8  # in one omission
# Log-odds that a clause is left out, from which that is a doubt, and a fault.
_DOUBT, _FAULT = 0.0, 1.5
_GLOSSED = 1.0  # Chinese often gives a name twice, in both scripts, and a translation once
_ACROSS_SCRIPTS = 1.3  # how much further lengths stray


def check_length(source: Source, text: str, alignment: Alignment | None) -> Iterator[Finding]:
    if not WORD.search(text):
        yield Finding("omission", "error", "the translation has no words")
        return
    score = _length_score(source, size(text))
    if alignment:
        # What stood behind stand-ins says nothing about how much was translated.
        hidden = (item.span for item in source.protected if item.kind != "identifier")
        kept = sum(size(span.of(source.text)) for span in hidden)
        prose = _length_score(source, size(text) - kept, kept)
        yield from _check_attention(source, text, alignment, prose)
    elif score < 1:
        odds, clause = _likeliest_omission(source, text)
        # Across scripts there are no cognates to go by, so doubts are not worth telling.
        comparable = uses_spaces(source.language) and uses_spaces(source.target_language)
        odds -= _GLOSSED * uses_ideographs(source.language)
        if odds > (_DOUBT if comparable else _FAULT) or score < -3.5:
            severity: Severity = "error" if odds > _FAULT or score < -3.5 else "warning"
            yield Finding("omission", severity, "words seem to be left out", clause)

    if score > 2:
        ours, theirs = len(_TOKEN.findall(source.text)), len(_TOKEN.findall(text))
        padded = ours <= 3 and theirs > 2 * ours + 1 and uses_spaces(source.language)
        terms = sum(max(map(size, term.targets), default=0) for term in source.terms)
        if (score > 3.5 or padded) and _length_score(source, size(text) - terms) > 2:
            yield Finding("invention", "warning", "the translation is much longer than its source")


def check_words_left(source: Source, prose: str, numbers: Sequence[Number]) -> Iterator[Finding]:
    """Figures, units and markup may fill a translation's length while all its words are gone.

    Attention misses that too: a model looks at the word that it skips.
    """
    if WORD.search(blanked(prose, (n.whole for n in numbers))):
        return
    light = function_words(source.language)
    rest = blanked(source.prose, (number.whole for number in source.numbers))
    words = [w for w in WORD.finditer(rest) if size(w[0]) > 2 and w[0].lower() not in light]
    # A word may have become a figure, a sign or a unit: "two", "minus", "percent".
    spoken = [word.span for word in find_number_words(rest, source.language)]
    spoken += [span for span, _ in unit_mentions(rest, source.language)]
    lost = [span for w in words if not any(map((span := Span(*w.span())).overlaps, spoken))]
    ours, theirs = (sum(bool(n.relation) for n in side) for side in (source.numbers, numbers))
    if lost and theirs <= ours:
        yield Finding("omission", "error", "words seem to be left out", lost[0])


def _length_score(source: Source, length: float, left_out: float = 0) -> float:
    """How far a translation's length is from the usual one, in standard deviations."""
    ours = _LENGTHS.get(base_language(source.language))
    theirs = _LENGTHS.get(base_language(source.target_language))
    english = max(size(source.text) - left_out, 1) / (ours or 1.05)
    spread = math.sqrt(0.008 + 0.9 / english) * (1 if ours and theirs else 1.5)
    if uses_spaces(source.language) != uses_spaces(source.target_language):
        spread *= _ACROSS_SCRIPTS
    return math.log(max(length, 1) / (theirs or 1.05) / english) / spread


def _check_attention(
    source: Source, text: str, alignment: Alignment, score: float
) -> Iterator[Finding]:
    broken_off = source.text.endswith(tuple(".!?。！？")) and text[-1].isalpha()
    if score >= -0.5 and not broken_off:
        return
    words = _attention_on_words(source, alignment)
    runs = _unattended(words, 0.2)
    longest = max(runs, key=len)
    # The fewer the words, the more it takes: idioms lose one or two.
    ignored = max(_unattended(words, 0.1), key=len)
    unseen = max(_unattended(words, 0.03), key=len) if score < -1.5 else []
    if score < -3.5 or (score < -0.5 and len(longest) >= 3):
        run = longest
    elif score < -0.5 and (len(ignored) > 1 or any(word.end - word.start > 3 for word in unseen)):
        run = ignored
    elif not (run := runs[-1] if broken_off else []):
        return
    gap = Span(run[0].start, run[-1].end) if run else None
    severity: Severity = "error" if score < -2 else "warning"
    yield Finding("omission", severity, "words seem to be left out", gap)


def _attention_on_words(source: Source, alignment: Alignment) -> list[tuple[Span, float]]:
    """Each content word of the source, and the most attention that it got."""
    most = alignment.weights.max(0, initial=0)
    attention = np.zeros(len(source.text) + 1)
    np.maximum.at(attention, np.minimum(alignment.source[:, 1] - 1, len(source.text)), most)
    seen, light = attention.tolist(), function_words(source.language)
    words = (Span(*word.span()) for word in WORD.finditer(source.prose))
    if uses_ideographs(source.language):  # the model's pieces are the nearest thing to words
        words = (Span(*piece) for piece in alignment.source.tolist())
        words = (piece for piece in words if has_ideographs(piece.of(source.prose)))
    return [
        (word, max(seen[word.start : word.end]))
        for word in words
        if size(text := word.of(source.text).strip().lower()) > 1 and text not in light
    ]


def _unattended(words: list[tuple[Span, float]], least: float) -> list[list[Span]]:
    """The runs of words that nothing attended to. The last is the one at the end."""
    runs: list[list[Span]] = [[]]
    for word, attention in words:
        if attention > least:
            runs.append([])
        else:
            runs[-1].append(word)
    return runs


def _likeliest_omission(source: Source, text: str) -> tuple[float, Span | None]:
    """The log-odds that some run of clauses is left out, and the likeliest run.

    Each run is weighed by how well its loss explains the translation's length, and by whether
    its words have left a trace there. Lost punctuation adds to the odds.
    """
    whole = source.text
    pauses = [pause.end() for pause in _PAUSE.finditer(whole)]
    cuts = sorted({0, len(whole), *pauses, *(m.start() for m in _CLAUSE_START.finditer(whole))})
    evidence = [0.0] * (len(whole) + 1)
    for start, weight in weigh_words(source, text):
        evidence[start + 1] = weight
    totals = list(accumulate(evidence))
    length = size(text)
    intact = _log_density(_length_score(source, length))
    runs = {}
    for index, start in enumerate(cuts):
        for end in cuts[index + 1 : index + 1 + _MOST_CLAUSES]:
            if end - start < len(whole) and (clause := size(whole[start:end])) >= _SHORTEST_CLAUSE:
                fit = _log_density(_length_score(source, length, clause)) - intact
                runs[Span(start, end)] = fit + totals[end] - totals[start]
    if not runs:
        return -math.inf, None
    best = max(runs, key=runs.__getitem__)
    mean = sum(math.exp(odds - runs[best]) for odds in runs.values()) / len(runs)
    lost = max(-2, min(2, len(pauses) - len(_PAUSE.findall(text))))
    return runs[best] + math.log(mean) + 0.5 * lost, best


def _log_density(score: float) -> float:
    """Student's t, because free translations stray further than a normal curve allows."""
    return -4 * math.log1p(score**2 / 5)
