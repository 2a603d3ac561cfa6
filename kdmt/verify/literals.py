"""Text that must come through as it is: addresses, placeholders, identifiers and symbols."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import regex

from kdmt.text.alignment import Alignment
from kdmt.text.languages import base_language
from kdmt.text.phrases import UNKNOWN, fold, inside_word
from kdmt.text.protected import Protected, find_protected
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding
from kdmt.verify.pairing import pair_up
from kdmt.verify.source import Source, blanked

# Languages reorder the letters of an acronym: SARS-CoV-2 is SRAS-CoV-2, and HIV-1 is VIH-1.
_ACRONYM = re.compile(r"([a-z]{3,4})((?:-[a-z]+)*-?\d\d?)")
# Signs beside a number, and units, are checked with the number.
_SYMBOL = regex.compile(r"[\p{Greek}\p{So}\p{Sm}--[\p{ASCII}°−±×≤≥⩽⩾≈∼μ\ufffd]]", regex.V1)


def locate_literals(source: Source, text: str, alignment: Alignment | None) -> list[Span | None]:
    options = [
        list(_occurrences(item, item.span.of(source.text), text)) for item in source.protected
    ]
    return pair_up([item.span for item in source.protected], options, alignment)


def _occurrences(item: Protected, wanted: str, text: str) -> Iterator[Span]:
    rule = re.escape(wanted)
    acronym = None
    if item.kind == "identifier":
        text, wanted = fold(text), fold(wanted)
        acronym = _ACRONYM.fullmatch(wanted)
        rule = f"([{acronym[1]}]{{3,4}}){re.escape(acronym[2])}" if acronym else re.escape(wanted)
        rule += r"(?![.-]?\d)"
    for found in re.finditer(rule, text):
        if acronym and sorted(found[1]) != sorted(acronym[1]):
            continue
        # A placeholder may touch a word, as it may have in the source.
        touches = inside_word(text, found.start()) or inside_word(text, found.end())
        if not touches or item.kind in ("placeholder", "code"):
            yield Span(*found.span())


def check_literals(source: Source, text: str, found: Sequence[Span | None]) -> Iterator[Finding]:
    for item, span in zip(source.protected, found, strict=True):
        wanted = item.span.of(source.text)
        if span is None:
            kind = "identifier" if item.kind == "identifier" else "protected"
            yield Finding(
                kind, "error", f"the {item.kind} “{wanted}” is missing or changed", item.span
            )
        elif (
            date := re.fullmatch(r"(\d\d?)/(\d\d?)/\d{2,4}", wanted)
        ) and source.language != "en-GB":
            parts = {int(date[1]), int(date[2])}
            if base_language(source.language) == "en" and len(parts) == 2 and max(parts) <= 12:
                message = f"“{wanted}” is kept, but may be month/day or day/month"
                yield Finding("date", "warning", message, item.span, span)

    # Programs fill unnumbered placeholders in order.
    pairs = zip(source.protected, found, strict=True)
    unnumbered = [span for item, span in pairs if span and is_unnumbered(item.span.of(source.text))]
    if [span.of(text) for span in unnumbered] != [span.of(text) for span in sorted(unnumbered)]:
        yield Finding("protected", "error", "unnumbered placeholders have changed places")
    for item in find_protected(blanked(text, filter(None, found))):
        if item.kind == "placeholder" and item.span.of(text) not in blanked(
            source.text, (i.span for i in source.protected)
        ):
            message = f"“{item.span.of(text)}” is not in the source, or not so often"
            yield Finding("protected", "error", message, target=item.span)


def is_unnumbered(placeholder: str) -> bool:
    return placeholder == "{}" or bool(re.fullmatch(r"%[-+#\d.]*[lhz]*[a-zA-Z@]", placeholder))


def check_symbols(source: Source, text: str) -> Iterator[Finding]:
    if UNKNOWN in text and UNKNOWN not in source.text:
        at = text.index(UNKNOWN)
        yield Finding(
            "symbol", "error", "a character could not be written", target=Span(at, at + 1)
        )
    if source.text.isascii() or base_language(source.language) == "el":
        return
    left = Counter(text)
    # A term's translation decides about the symbols inside it.
    for found in _SYMBOL.finditer(blanked(source.text, (term.span for term in source.terms))):
        left[found[0]] -= 1
        name = unicodedata.name(found[0], "").rpartition(" ")[2].lower()
        spelled = found[0].isalpha() and name in unicodedata.normalize("NFD", text.lower()).replace(
            "\u0302", ""
        )
        if left[found[0]] < 0 and not spelled:
            yield Finding("symbol", "error", f"“{found[0]}” is missing", Span(*found.span()))
