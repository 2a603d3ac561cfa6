"""Finding the sentences of a text. Whatever lies between them passes through untouched."""

import re
from collections.abc import Iterator, Sequence

import regex
import sentencex

from kdmt.languages.generic.mixed import ABBREVIATION, ABBREVIATION_BEFORE_NUMBER
from kdmt.languages.language import Language
from kdmt.languages.tables import Words
from kdmt.text.folding import narrow
from kdmt.text.scripts import size
from kdmt.text.spans import Span

# Line ends, tabs and wide gaps are layout, so no sentence runs across them.
_CELL = re.compile(r"\S+(?:[^\S\t-\r\x1c-\x1e\x85\u2028\u2029]{1,2}\S+)*")
_PICTURE = r"[\p{So}\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d--[°℃℉®™©\ufffc]]"
_MARKER = regex.compile(
    rf"(?:{_PICTURE}+\s*|[•·‣⁃→]\s*|(?:[-–—*+#|]+|=*>+)\s+(?!\d)|[-*]\s+"
    r"|(?:\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\d{1,2}(?:\.\d{1,2}){0,8}\.|\[[ xX]\])(?:\s+(?=\D)|$)"
    r"|(?:（\d{1,2}）|\d{1,2}(?:[）．]|、(?!\s?\d)))\s*(?!\d)|\(?\d{1,2}[.)](?=\p{Han}))+",
    regex.V1,
)
_TRAILER = regex.compile(rf"(?r)(?:\s*{_PICTURE}|\s*[_.·*=|-]{{4}}[_.·*=|-]*\s*\d*)+$", regex.V1)
_LAST_WORD = regex.compile(r"(?r)[\p{L}.]+\.$")
_QUOTED_END = regex.compile(r"(?<=\p{Ll}{3}[.!?][\"”’)]?) +(?=[\"“‘(]?\p{Lu}\p{Ll}*\b)")
_RUN_ON_END = regex.compile(
    r"(?<= \p{Ll}{3,20}[)\"”]?\.[\"”]?|[ –-]\d{4}\.)(?=\p{Lu}\p{Ll}{0,20},? \w|\p{Lu}{2,6} \p{Ll})"
)  # no space
_WIDE_END = re.compile(r"[。！？]+[”’」』）)】》]*")
_WIDE_DECIMAL = re.compile(r"(?<=\d．)\d")
_CLAUSE_MARKS = (
    r"[;:.!?]\s+|[；：。！？]\s*|\s[–—-]\s|——",
    r",\s+(?=\D)|，\s*|(?<=[\p{Han}\p{Hiragana}]),|(?<=\p{Hiragana})、",
)
_ANY_GAP = r"\s+|、|(?<=[\p{Han}\p{Hiragana}])(?=[\p{Han}\p{Katakana}])"
_LONG = 200  # characters; a shorter sentence reads badly when cut at a bare conjunction
_SHORTEST = 8  # characters in half a sentence
_WINDOW = 4000  # characters given to sentencex at once, whose time is not linear


def split_sentences(text: str, language: Language, whole: Sequence[Span] = ()) -> list[Span]:
    """The sentences, without their bullets and list numbers. None ends inside a `whole` span."""
    # The stops of shorthand are no ends, and the one after it may be: "1 tab. b.i.d. Do not chew."
    whole = [*whole, *(e.span for e in language.rewordings(text) if "." in e.span.of(text))]
    if whole:
        letters = list(text)
        for span in whole:
            letters[span.start : span.end] = "X" * (span.end - span.start)
        text = "".join(letters)
    spans = []
    for cell in _CELL.finditer(text):
        start = cell.start()
        for end in _sentence_ends(text, *cell.span(), language):
            marker = _MARKER.match(text, start, end)
            first = marker.end() if marker else start
            if (
                first == end
                or end == cell.end()
                or not _continues(text, first, end, language.words)
            ):
                spans.append(_trimmed(text, first, end))
                start = end + len(text[end : end + 2]) - len(text[end : end + 2].lstrip())
    return [span for span in spans if span.start < span.end]


def _sentence_ends(text: str, start: int, end: int, language: Language) -> Iterator[int]:
    while start < end:
        marker = _MARKER.match(text, start, end)
        start = marker.end() if marker else start
        window = text[start : min(start + _WINDOW, end)]
        found = sentencex.get_sentence_boundaries(language.code, window)
        ends = {part["start_index"] + len(part["text"].rstrip()) for part in found}
        # sentencex keeps a quotation whole, but models drop sentences when given several.
        ends |= {
            gap.start() for gap in _QUOTED_END.finditer(window) if _is_far(gap.start(), window)
        }
        ends |= {gap.start() for gap in _RUN_ON_END.finditer(window)}
        if not window.isascii():
            ends |= {mark.end() for mark in _WIDE_END.finditer(window)}
        if missed := language.words.missed_end:
            ends |= {gap.start() for gap in missed.finditer(window)}
        inner = sorted(at for at in ends if 0 < at < len(window.rstrip()))
        if not inner and start + len(window) < end:  # no sentence is this long
            inner = [len(window.rpartition(" ")[0].rstrip()) or _WINDOW]
        yield from (start + at for at in inner)
        if start + len(window) == end:
            break
        start += inner[-1]
    yield end


def _is_far(at: int, text: str) -> bool:
    """Whether a long word ends at `at`, so that its full stop is no abbreviation's."""
    return text[max(at - 6, 0) : at - 1].isalpha() or text[at - 1] in "!?"


def _continues(text: str, start: int, end: int, words: Words) -> bool:
    """Whether the sentence that seems to end at `end` goes on."""
    following = text[end : end + 3].lstrip()[:1]
    if text[end - 1 : end + 1].isascii() and not text[end].isspace():
        return not _RUN_ON_END.match(text, end)
    if _WIDE_DECIMAL.match(text, end) or words.false_end.match(text, end):
        return True
    word = _LAST_WORD.search(text, max(start, end - 16), end)
    if not word:
        return False
    name = word[0][:-1].lower()
    if ABBREVIATION.fullmatch(name) or words.abbreviation.fullmatch(name):
        return True
    if ABBREVIATION_BEFORE_NUMBER.fullmatch(name) and following.isdigit():
        return True
    return (len(name) <= 4 or "." in name) and (following.islower() or following in "(,")


def _trimmed(text: str, start: int, end: int) -> Span:
    if not text[end - 1].isalpha() and (trailer := _TRAILER.match(text, start, end)):
        end = trailer.start()
    part = text[start:end]
    return Span(end - len(part.lstrip()), start + len(part.rstrip()))


def split_clauses(
    text: str, language: Language, whole: Sequence[Span], anywhere: bool
) -> tuple[Span, Span] | None:
    """Two halves, cut at the strongest boundary near the middle and outside `whole`.

    With `anywhere`, a text without punctuation is cut between two words.
    """
    cuts, plain = [], narrow(text)
    conjunction = rf"\s(?=(?:{language.words.conjunction})\s)"
    marks = [*_CLAUSE_MARKS, *[conjunction] * (len(text) > _LONG), *[_ANY_GAP] * anywhere]
    for weakness, mark in enumerate(marks):
        for gap in regex.finditer(mark, text):
            at = gap.end()
            free = not any(span.start < at < span.end for span in whole)
            sides = text[max(at - _SHORTEST, 0) : at], text[at : at + _SHORTEST]
            if free and min(map(size, sides)) >= _SHORTEST:
                bracketed = plain.count("(", 0, at) > plain.count(")", 0, at)
                cuts.append((abs(at / len(text) - 0.5) + 0.25 * (weakness + bracketed), at))
    if not cuts:
        return None
    at = min(cuts)[1]
    return Span(0, len(text[:at].rstrip())), Span(at, len(text))
