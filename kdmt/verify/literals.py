"""Text that must come through as it is: addresses, placeholders, identifiers and symbols."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import regex

from kdmt.languages import Language
from kdmt.text.alignment import Alignment
from kdmt.text.folding import fold, narrow
from kdmt.text.phrases import inside_word
from kdmt.text.protected import find_protected
from kdmt.text.scripts import UNKNOWN
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding, Kind
from kdmt.verify.pairing import pair_up
from kdmt.verify.source import Source, blanked

# Languages reorder the letters of an acronym: SARS-CoV-2 is SRAS-CoV-2, and HIV-1 is VIH-1.
_ACRONYM = re.compile(r"([a-z]{3,4})((?:-[a-z]+)*-?\d\d?)")
_MORE_DIGITS = re.compile(r"[.-]?\d")
_SLASHED_DATE = re.compile(r"(\d\d?)/(\d\d?)/\d{2,4}")
# Signs beside a number, and units such as m², are checked with the number.
_SYMBOL = regex.compile(
    r"[\p{Greek}\p{So}\p{Sm}--[\p{ASCII}°℃℉−±×≤≥⩽⩾≈∼μ\ufffd]]|(?<=\d)[⁻⁰¹²³⁴-⁹]+|[¼-¾⅓-⅞]",
    regex.V1,
)


def locate_literals(source: Source, text: str, alignment: Alignment | None) -> list[Span | None]:
    folded = fold(text) if source.protected else ""
    wanted = [(item.kind, item.span.of(source.text)) for item in source.protected]
    found = {
        (kind, literal): list(
            _identifiers(fold(literal), folded)
            if kind == "identifier"
            else _copies(literal, text, kind)
        )
        for kind, literal in set(wanted)
    }
    return pair_up([item.span for item in source.protected], [found[w] for w in wanted], alignment)


def _find_all(wanted: str, text: str) -> Iterator[Span]:
    at = 0
    while wanted and (at := text.find(wanted, at)) >= 0:
        yield Span(at, at := at + len(wanted))


def _stands_alone(text: str, span: Span) -> bool:
    return not (inside_word(text, span.start) or inside_word(text, span.end))


def _copies(wanted: str, text: str, kind: str) -> Iterator[Span]:
    # A placeholder may touch a word, as it may have in the source.
    return (s for s in _find_all(wanted, text) if kind != "address" or _stands_alone(text, s))


def _identifiers(wanted: str, folded: str) -> Iterator[Span]:
    acronym = _ACRONYM.fullmatch(wanted)
    letters, rest = acronym.groups() if acronym else ("", wanted)
    for tail in _find_all(rest, folded):
        span = Span(max(tail.start - len(letters), 0), tail.end)
        same = sorted(folded[span.start : tail.start]) == sorted(letters)
        if same and _stands_alone(folded, span) and not _MORE_DIGITS.match(folded, span.end):
            yield span


def check_literals(source: Source, text: str, found: Sequence[Span | None]) -> Iterator[Finding]:
    unnumbered = []
    for item, span in zip(source.protected, found, strict=True):
        wanted = item.span.of(source.text)
        if span is None:
            kind: Kind = "identifier" if item.kind == "identifier" else "protected"
            message = f"the {item.kind} “{wanted}” is missing or changed"
            yield Finding(kind, "error", message, item.span)
        elif _is_unnumbered(wanted) if item.ordered is None else item.ordered:
            unnumbered.append(span)
        elif _is_ambiguous_date(wanted, source.language):
            message = f"“{wanted}” is kept, but may be month/day or day/month"
            yield Finding("date", "warning", message, item.span, span)

    # Programs fill unnumbered placeholders in order.
    if unnumbered != sorted(unnumbered):
        yield Finding("protected", "error", "unnumbered placeholders have changed places")
    for item in find_protected(blanked(text, filter(None, found), " ")):
        extra = item.span.of(text)
        if item.kind == "placeholder" and extra not in source.prose:
            message = f"“{extra}” is not in the source, or not so often"
            yield Finding("protected", "error", message, target=item.span)


def _is_unnumbered(placeholder: str) -> bool:
    return placeholder == "{}" or bool(re.fullmatch(r"%[-+#\d.]*[lhz]*[a-zA-Z@]", placeholder))


def _is_ambiguous_date(text: str, language: Language) -> bool:
    """American English puts the month first, and most other languages the day."""
    date = _SLASHED_DATE.fullmatch(text)
    if not date or not language.month_first:
        return False
    first, second = int(date[1]), int(date[2])
    return first != second and max(first, second) <= 12


def check_symbols(source: Source, text: str) -> Iterator[Finding]:
    if UNKNOWN in text and UNKNOWN not in source.text:
        at = text.index(UNKNOWN)
        message = "a character could not be written"
        yield Finding("symbol", "error", message, target=Span(at, at + 1))
    if source.text.isascii() or source.language.letters_are_symbols:
        return
    left = Counter(_SYMBOL.findall(narrow(text)))
    plain = unicodedata.normalize("NFD", text.lower()).replace("\u0302", "")  # bêta
    # A term's translation decides about the symbols inside it.
    for found in _SYMBOL.finditer(
        blanked(narrow(source.text), (term.span for term in source.terms))
    ):
        symbol = found[0]
        left[symbol] -= 1
        if left[symbol] < 0 and not (symbol.isalpha() and _letter_name(symbol) in plain):
            yield Finding("symbol", "error", f"“{symbol}” is missing", Span(*found.span()))


def _letter_name(letter: str) -> str:
    return unicodedata.name(letter, "").rpartition(" ")[2].lower()
