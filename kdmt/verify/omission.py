"""Checking that a translation says as much as its source, and no more."""

import math
import re
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from kdmt.text.alignment import Alignment
from kdmt.text.languages import base_language, uses_spaces
from kdmt.text.spans import Span
from kdmt.text.words import WORD, function_words
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.source import Source
from kdmt.verify.traces import weigh_words

# Characters of text for one character of English.
_LENGTHS = {"en": 1.0, "de": 1.17, "fr": 1.2, "ro": 1.1, "es": 1.15, "it": 1.14, "pt": 1.1,
            "nl": 1.12, "zh": 0.33, "ja": 0.47, "ko": 0.52}  # fmt: skip
_TOKEN = re.compile(r"\w+")
_PAUSE = re.compile(r"[,;:](?=\s)|[，；：。]|(?<=[^\W\d]{3})[.!?](?= \S)|\s[–—-]\s")
_CLAUSE_START = re.compile(
    r"(?<=\s)(?=\(|(?:and|or|but|if|that|which|who|whether|when|where|while|because|as|so|to|unless"
    r"|until|before|after|und|oder|et|ou|qui)\b)|(?<=\))"
)
_SHORTEST_CLAUSE = 14  # characters
_MOST_CLAUSES = 8  # in one omission
# Log-odds that a clause is left out, from which that is a doubt, and a fault.
_DOUBT, _FAULT = 0.0, 1.5


def check_length(source: Source, text: str, alignment: Alignment | None) -> Iterator[Finding]:
    if not WORD.search(text):
        yield Finding("omission", "error", "the translation has no words")
        return
    score = _length_score(source, len(text))
    if alignment:
        # What stood behind stand-ins says nothing about how much was translated.
        hidden = (item.span for item in source.protected if item.kind != "identifier")
        kept = sum(span.end - span.start for span in hidden)
        prose = _length_score(source, len(text) - kept, kept)
        yield from _check_attention(source, text, alignment, prose)
    elif score < 1:
        odds, clause = _likeliest_omission(source, text)
        # Across scripts there is little but length to go by, so doubts are not worth telling.
        comparable = uses_spaces(source.language) and uses_spaces(source.target_language)
        if odds > (_DOUBT if comparable else _FAULT) or score < -3.5:
            severity: Severity = "error" if odds > _FAULT or score < -3.5 else "warning"
            yield Finding("omission", severity, "words seem to be left out", clause)

    if score > 2:
        ours, theirs = len(_TOKEN.findall(source.text)), len(_TOKEN.findall(text))
        padded = ours <= 3 and theirs > 2 * ours + 1 and uses_spaces(source.language)
        terms = sum(max(map(len, term.targets), default=0) for term in source.terms)
        if (score > 3.5 or padded) and _length_score(source, len(text) - terms) > 2:
            yield Finding("invention", "warning", "the translation is much longer than its source")


def _length_score(source: Source, length: int, left_out: int = 0) -> float:
    """How far a translation's length is from the usual one, in standard deviations."""
    ours = _LENGTHS.get(base_language(source.language))
    theirs = _LENGTHS.get(base_language(source.target_language))
    english = max(len(source.text) - left_out, 1) / (ours or 1.05)
    spread = math.sqrt(0.008 + 0.9 / english) * (1 if ours and theirs else 1.5)
    if uses_spaces(source.language) != uses_spaces(source.target_language):
        spread *= 2  # Latin names and figures keep their length among Chinese characters
    return math.log(max(length, 1) / (theirs or 1.05) / english) / spread


def _check_attention(
    source: Source, text: str, alignment: Alignment, score: float
) -> Iterator[Finding]:
    broken_off = source.text.endswith((".", "!", "?")) and text[-1].isalpha()
    if score >= -0.5 and not broken_off:
        return
    runs = _unattended(source, alignment, 0.2)
    longest = max(runs, key=len)
    # The fewer the words, the more it takes: idioms lose one or two.
    ignored = max(_unattended(source, alignment, 0.1), key=len)
    unseen = max(_unattended(source, alignment, 0.03), key=len) if score < -1.5 else []
    if score < -3.5 or (score < -0.5 and len(longest) >= 3):
        run = longest
    elif score < -0.5 and (len(ignored) > 1 or any(word.end - word.start > 3 for word in unseen)):
        run = ignored
    elif not (run := runs[-1] if broken_off else []):
        return
    gap = Span(run[0].start, run[-1].end) if run else None
    severity: Severity = "error" if score < -2 else "warning"
    yield Finding("omission", severity, "words seem to be left out", gap)


def _unattended(source: Source, alignment: Alignment, least: float) -> list[list[Span]]:
    """The runs of content words that nothing attended to. The last is the one at the end."""
    attention = np.zeros(len(source.text) + 1)
    ends = np.minimum(alignment.source[:, 1] - 1, len(source.text))
    np.maximum.at(attention, ends, alignment.weights.max(0, initial=0))
    seen = (attention > least).tolist()
    light = function_words(source.language)
    runs: list[list[Span]] = [[]]
    for word in WORD.finditer(source.prose):
        if word[0].lower() in light or len(word[0]) == 1:
            continue
        if any(seen[word.start() : word.end()]):
            runs.append([])
        else:
            runs[-1].append(Span(*word.span()))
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
    intact = _log_density(_length_score(source, len(text)))
    runs = {}
    for index, start in enumerate(cuts):
        for end in cuts[index + 1 : index + 1 + _MOST_CLAUSES]:
            if _SHORTEST_CLAUSE <= end - start < len(whole):
                fit = _log_density(_length_score(source, len(text), end - start)) - intact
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
