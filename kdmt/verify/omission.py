"""Checking that a translation says as much as its source, and no more."""

from collections.abc import Iterator, Sequence

from kdmt.languages import Language
from kdmt.languages.number_words import find_number_words
from kdmt.languages.numbers import Number
from kdmt.languages.units import unit_mentions
from kdmt.text.alignment import Alignment
from kdmt.text.scripts import size
from kdmt.text.spans import Span
from kdmt.text.tokens import ALPHANUMERIC, WORD
from kdmt.verify.clauses import likeliest_omission
from kdmt.verify.coverage import check_coverage
from kdmt.verify.findings import Finding, Severity
from kdmt.verify.length import length_score
from kdmt.verify.source import Source, blanked

# Log-odds that a clause is left out, from which that is a doubt, and a fault.
_DOUBT, _FAULT = 0.0, 1.5
_SHORT = 8  # content words
_GLOSSED = 1.0  # Chinese often gives a name twice, in both scripts, and a translation once


def check_length(source: Source, text: str, alignment: Alignment | None) -> Iterator[Finding]:
    if not WORD.search(text):
        yield Finding("omission", "error", "the translation has no words")
        return
    score = length_score(source, size(text))
    if alignment:
        # What stood behind placeholders says nothing about how much was translated.
        hidden = (item.span for item in source.protected if item.kind != "identifier")
        kept = sum(size(span.of(source.text)) for span in hidden)
        prose = length_score(source, size(text) - kept, kept)
        yield from check_coverage(source, text, alignment, prose)
    elif score < 1:
        odds, clause = likeliest_omission(source, text)
        # Across scripts there are no cognates to go by, so doubts are not worth telling.
        comparable = source.language.spaced and source.target_language.spaced
        odds -= _GLOSSED * source.language.ideographic
        doubtful = odds > _DOUBT and comparable and clause and not _is_concise(source, text, clause)
        if doubtful or odds > _FAULT or score < -3.5:
            severity: Severity = "error" if odds > _FAULT or score < -3.5 else "warning"
            yield Finding("omission", severity, "words seem to be left out", clause)

    if score > 2:
        src, tgt = len(ALPHANUMERIC.findall(source.text)), len(ALPHANUMERIC.findall(text))
        padded = src <= 3 and tgt > 2 * src + 1 and source.language.spaced
        terms = sum(max(map(size, term.targets), default=0) for term in source.terms)
        if (score > 3.5 or padded) and length_score(source, size(text) - terms) > 2:
            yield Finding("invention", "warning", "the translation is much longer than its source")


def _is_concise(source: Source, text: str, clause: Span) -> bool:
    """Whether a short sentence has shrunk only by its grammar, as by particles and pronouns."""
    ours, theirs = (
        _count_content(source.text, source.language),
        _count_content(text, source.target_language),
    )
    return ours <= _SHORT and ours - theirs < _count_content(
        clause.of(source.text), source.language
    )


def _count_content(text: str, language: Language) -> int:
    return sum(not language.is_function_word(word) for word in WORD.findall(text))


def check_words_left(source: Source, prose: str, numbers: Sequence[Number]) -> Iterator[Finding]:
    """Figures, units and markup may fill a translation's length while all its words are gone.

    Attention misses that too: a model looks at the word that it skips.
    """
    if WORD.search(blanked(prose, (n.whole for n in numbers)) if numbers else prose):
        return
    stop_words = source.language.stop_words
    rest = blanked(source.prose, (number.whole for number in source.numbers))
    words = [w for w in WORD.finditer(rest) if size(w[0]) > 2 and w[0].lower() not in stop_words]
    # A word may have become a figure, a sign or a unit: "two", "minus", "percent".
    spoken = [word.span for word in find_number_words(rest, source.language)]
    spoken += [span for span, _ in unit_mentions(rest, source.language)]
    lost = [span for w in words if not any(map((span := Span(*w.span())).overlaps, spoken))]
    src, tgt = (sum(bool(n.relation) for n in side) for side in (source.numbers, numbers))
    if lost and tgt <= src:
        yield Finding("omission", "error", "words seem to be left out", lost[0])
