"""Finding words that a translation left out, by the model's attention."""

from collections.abc import Iterator

import numpy as np

from kdmt.text.alignment import Alignment
from kdmt.text.scripts import STOPS, has_ideographs, size
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.source import Source


def check_coverage(
    source: Source, text: str, alignment: Alignment, score: float
) -> Iterator[Finding]:
    broken_off = source.text.endswith(STOPS) and text[-1].isalpha()
    if score >= -0.5 and not broken_off:
        return
    words = _attention_on_words(source, alignment)
    neglected, hardly, never = alignment.profile.coverage
    runs = _unattended(words, neglected)
    longest = max(runs, key=len)
    # The fewer the words, the more it takes: idioms lose one or two.
    ignored = max(_unattended(words, hardly), key=len)
    unseen = max(_unattended(words, never), key=len) if score < -1.5 else []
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
    seen, stop_words = attention.tolist(), source.language.stop_words
    words = (Span(*word.span()) for word in WORD.finditer(source.prose))
    if source.language.ideographic:  # the model's pieces are the nearest thing to words
        words = (Span(*piece) for piece in alignment.source.tolist())
        words = (piece for piece in words if has_ideographs(piece.of(source.prose)))
    return [
        (word, max(seen[word.start : word.end]))
        for word in words
        if size(text := word.of(source.text).strip().lower()) > 1 and text not in stop_words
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
