"""Placeholders for what a model cannot read, or must not touch.

The model translates around a placeholder, and the real text is put back afterwards.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

import regex

from kdmt.languages.numbers import localise
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare.letters import look_alike
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.folding import narrow
from kdmt.text.phrases import joins, whole_words
from kdmt.text.scripts import IDEOGRAPHS, UNKNOWN, WIDE_STOPS, is_ideograph
from kdmt.text.spans import Span
from kdmt.verify import Source

_COUNT = re.compile(
    r"%[^a-z]*(?:[(<]\w+[)>][\d.]*)?l*[diuf]|%<PRI[diu]\w+>|~D|\{\w+, ?number\}"
    r"|\W+(?:n|num\w*|\w*count|total)\W+",
    re.IGNORECASE,
)
_BREAK = re.compile(rf"(?<=[{IDEOGRAPHS}]) (?=[{IDEOGRAPHS}])")
_BESIDE_NUMBERS = regex.compile(r"[\p{Sm}\p{Sc}\p{No}^‰′″º·⁻⁺]+")
_DECORATION = regex.compile(
    r"[\p{So}\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d†‡¶--[℃℉\ufffc→←↔]]+", regex.V1
)


@dataclass(frozen=True, slots=True)
class Placeholder:
    span: Span
    shown: str  # empty: hidden, and put back after the word that it followed
    restored: str | None  # None: the placeholder is just a spelling, and is translated

    @property
    def is_code(self) -> bool:
        return bool(re.fullmatch(r"X\d+", self.shown))

    def edit(self, text: str) -> Edit:
        """A placeholder is a word of its own, even where the real text touches another."""
        left, right = self.touches(text)
        if self.shown and self.restored is not None:
            first, last = self._ideographic_edges(text)
            left |= first and text[: self.span.start][-1:].isalnum()
            right |= last and text[self.span.end :][:1].isalnum()
        return Edit(self.span, " " * left + self.shown + " " * right)

    def touches(self, text: str) -> tuple[bool, bool]:
        """Whether the real text is joined to its neighbours, and must be again."""
        if self.restored is None or not self.shown:
            return False, False
        before, after = text[: self.span.start][-1:] or " ", text[self.span.end :][:1] or " "
        first, last = self._ideographic_edges(text)
        return joins(before) and not first, (joins(after) or after in "%{\ufffc") and not last

    def _ideographic_edges(self, text: str) -> tuple[bool, bool]:
        real = self.span.of(text)
        return is_ideograph(real[:1]), is_ideograph(real[-1:])


def find_placeholders(
    source: Source, vocabulary: Vocabulary, opaque: Mapping[Span, str]
) -> list[Placeholder]:
    """`opaque` spans are hidden too, and come back as the text that is given for them."""
    text = source.text
    strange = {c for c in set(text) if not vocabulary.reads(c) or c == UNKNOWN}
    strange |= {
        c
        for c in set(text)
        if not c.isalpha()
        and not c.isascii()
        and unicodedata.category(c)[0] == "S"
        and not vocabulary.writes(c)
    }
    # In Chinese prose, such a space is what a line break has left.
    breaks = list(_BREAK.finditer(text)) if text.endswith(WIDE_STOPS) else []
    if not (strange or opaque or source.protected or breaks):
        return []
    # Full-width digits and signs are only a spelling of the usual ones.
    wide = {c for c in strange if c != narrow(c) and vocabulary.reads(narrow(c))}
    wide = {c for c in wide if unicodedata.category(c)[0] != "S" or vocabulary.writes(narrow(c))}
    strange -= wide
    codes = (code for n in count(1) if (code := f"X{n}") not in text.upper())
    # Above the hours and days that a translation may add.
    figures = (str(n) for n in count(37, 3) if str(n) not in text)
    placeholders: list[Placeholder] = []

    def is_free(span: Span) -> bool:
        return not any(span.overlaps(placeholder.span) for placeholder in placeholders)

    for item in source.protected:
        real = item.span.of(text)
        # A placeholder of the same kind gets the right grammar: "%d files" needs a plural.
        joined = re.search(r"\w[.,]$", text[: item.span.start]) or re.match(
            r"[.,][\d%{]", text[item.span.end :]
        )
        is_count = not (joined or item.span in opaque)
        if is_count and item.count is not None and not _shows(source, item.count, placeholders):
            placeholders.append(Placeholder(item.span, str(item.count), real))
        elif is_count and item.count != 1 and (item.count or _COUNT.fullmatch(real)):
            placeholders.append(Placeholder(item.span, next(figures), real))
        elif item.kind == "address":
            shape = "{}@mail.com" if "@" in real and "/" not in real else "www.{}.com"
            shape = shape if all(map(vocabulary.writes, shape.format(""))) else "{}"
            placeholders.append(Placeholder(item.span, shape.format(next(codes).lower()), real))
        elif item.kind != "identifier":
            placeholders.append(Placeholder(item.span, next(codes), real))
    for span, restored in opaque.items():
        if is_free(span):
            numeric = any(number.whole.contains(span) for number in source.numbers)
            placeholders.append(Placeholder(span, next(figures if numeric else codes), restored))
    for span in _expressions(source, strange):
        if is_free(span):
            digits = re.findall(r"\d+(?:[.,]\d+)*", span.of(text))[0]
            usable = digits.isdigit() and text.count(digits) == 1
            placeholders.append(
                Placeholder(span, digits if usable else next(figures), localised(source, span))
            )
    placeholders += [
        Placeholder(span, "", None) for gap in breaks if is_free(span := Span(*gap.span()))
    ]

    for at, character in enumerate(text):
        if character in wide and is_free(Span(at, at + 1)):
            placeholders.append(Placeholder(Span(at, at + 1), narrow(character), None))
        elif character in strange and is_free(Span(at, at + 1)):
            placeholder = _for_character(source, at, vocabulary, strange)
            span = placeholder.span if is_free(placeholder.span) else Span(at, at + 1)
            rivals = (other for other in placeholders if other.shown == placeholder.shown)
            taken = re.search(rf"(?<!\w){re.escape(placeholder.shown)}(?!\w)", text, re.IGNORECASE)
            ambiguous = taken or any(other.restored != placeholder.restored for other in rivals)
            if (
                span != placeholder.span
                or (placeholder.shown and placeholder.restored and ambiguous)
                or placeholder.shown == UNKNOWN
            ):
                placeholder = Placeholder(span, next(codes), span.of(text))
            placeholders.append(placeholder)
    return sorted(placeholders, key=lambda placeholder: placeholder.span)


def _shows(source: Source, number: int, placeholders: list[Placeholder]) -> bool:
    """Whether the model's input has these digits already."""
    figures = (placeholder.shown for placeholder in placeholders if not placeholder.is_code)
    return any(str(number) in shown for shown in (source.prose, *figures))


def localised(source: Source, span: Span) -> str:
    """A part of the source, with its numbers written as the target language writes them."""
    inside = (number for number in source.numbers if span.contains(number.span))
    edits = [Edit(n.span.shifted(-span.start), localise(n, source.target_language)) for n in inside]
    text = Rewrite(span.of(source.text), edits).text
    return text if source.target_language.ideographic else narrow(text)


def _expressions(source: Source, strange: set[str]) -> Iterator[Span]:
    """Numbers with the strange signs around and between them: `≥ 14`, `7.4 ± 0.05`, `5×10⁹`."""
    text, spans = source.text, [number.span for number in source.numbers]
    signs = [Span(*m.span()) for m in _BESIDE_NUMBERS.finditer(text) if strange & set(m[0])]
    runs: list[list[Span]] = []
    for span in sorted([*spans, *signs]) if signs else ():
        gap = text[runs[-1][-1].end : span.start] if runs else "?"
        raised = (
            span in signs
            and not span.of(text)[0].isascii()
            and unicodedata.category(text[span.start]) == "No"
        )
        if (
            runs
            and gap.strip() in ("", "-")
            and (span in signs or runs[-1][-1] in signs)
            and not (raised and gap == "-")
        ):
            runs[-1].append(span)
        elif not raised:  # the ² of m² belongs to its word
            runs.append([span])
    for run in runs:
        if any(span in signs for span in run) and any(span in spans for span in run):
            signed = (n.whole.start for n in source.numbers if n.span == run[0] and n.sign)
            yield Span(next(signed, run[0].start), run[-1].end)


def _for_character(
    source: Source, at: int, vocabulary: Vocabulary, strange: set[str]
) -> Placeholder:
    """A mask for the character's word or run of symbols. UNKNOWN asks for a code."""
    text = source.text

    def known(character: str) -> bool:
        return character not in strange and vocabulary.reads(character)

    if decoration := _DECORATION.match(text, at):
        return Placeholder(Span(*decoration.span()), "" if at else UNKNOWN, decoration[0])
    span = Span(at, at + 1)
    translated = (term.span for term in source.terms if term.targets and not term.keep)
    if is_ideograph(text[at]) and any(term.contains(span) for term in translated):
        return Placeholder(span, "", None)  # the term's translation stands for it
    if joins(text[at]):
        span = whole_words(text, span)
        span = Span(
            span.start + len(span.of(text)) - len(span.of(text).lstrip("0123456789")), span.end
        )
    while not joins(text[at]) and text[span.end : span.end + 1] in strange:
        span = Span(span.start, span.end + 1)
    word = span.of(text)
    like = look_alike(word, known)
    if like is None:
        return Placeholder(span, UNKNOWN, word)
    kinds = {unicodedata.category(c) for c in word if c in strange}
    latin = all(unicodedata.name(c, "").startswith("LATIN") for c in word if c.isalpha())
    ordinary = latin and (word.islower() or like == unicodedata.normalize("NFKC", word))
    # Typography and accents on ordinary words (naïve) are translated; names and symbols return.
    if kinds <= {"Cf", "Pd", "Pi", "Pf", "Ps", "Pe", "Po", "Sk"} or (
        ordinary and kinds <= {"Ll", "Lm", "Mn"}
    ):
        return Placeholder(span, like, None)
    return Placeholder(span, like, word)
