"""Quotation marks, spaces and dashes, as a locale sets them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.text.edits import Edit
from kdmt.text.spans import Span

NO_BREAK, NARROW = "\u00a0", "\u202f"
SPACES = " " + NO_BREAK + NARROW + "\u2009"
_S = f"[{SPACES}]"
_DOUBLE, _SINGLE = '"„“”«»', "'‚‘’‹›"
_MARK = re.compile(f"[{_DOUBLE}{_SINGLE}]")
_OPENS = re.compile(rf"(?:^|[{SPACES}(\[/–—{_DOUBLE}]|\b\w{{1,2}}['’])$")
_CLOSES = re.compile(rf"$|[{SPACES}.,;:!?)\]/…–—{_DOUBLE}-]")
_IN_BRACKETS = re.compile(rf"(?<=[(\[]){_S}+(?=[^\s)\]])|(?<=[^\s(\[]){_S}+(?=[)\]])")
_STOP = re.compile(rf"(?<=[^\s:;!?(\[<>=]){_S}*(?=([:;!?])[!?]*(?:$|[\s{_DOUBLE})\]]))")
_PAUSE = re.compile(rf"(?<=[\w)]){_S}+(?=[,.](?:$|\s))")
_DASH = re.compile(r"(?<=[^\W\d_]|[),.])(?: (?:-|--|—) |—|--)(?=[^\W\d_])")
_APOSTROPHE = re.compile(r"(?<=[^\W\d_])['’](?=\w|\s?[«\"“])")
# A formula or an assignment, whose punctuation is syntax.
CODE = re.compile(r"""\w\((?=[^()]*[;,"=])(?:[^()]|\([^()]*\))*\)|\S*(?:\w=\S|=\w)\S*""")


@dataclass(frozen=True, slots=True)
class Typography:
    """A locale that states nothing keeps the model's marks."""

    quotes: str = ""
    inner_quotes: str = ""
    padding: str = ""  # inside guillemets
    apostrophe: str = ""
    spaces: dict[str, str] | None = None  # before each mark; before others there is none
    dash: str = ""  # with its spaces
    percent_space: str | None = None
    letters: tuple[tuple[str, str], ...] = ()  # that the locale does not use, and its own for them


def quotation_marks(text: str, typography: Typography) -> Iterator[Edit]:
    """A mark without a partner is changed only where a quotation may go on past the sentence."""
    if not typography.quotes:
        return
    for opening, closing, depth in _quotations(text):
        marks = typography.inner_quotes if depth and typography.inner_quotes else typography.quotes
        pad = typography.padding * (marks[0] in "«‹")
        if opening is not None:
            end = len(text) - len(text[opening + 1 :].lstrip(SPACES))
            yield Edit(Span(opening, end), marks[0] + pad)
        if closing is not None:
            yield Edit(Span(len(text[:closing].rstrip(SPACES)), closing + 1), pad + marks[1])


def _quotations(text: str) -> Iterator[tuple[int | None, int | None, int]]:
    """The places of both marks, and how many quotations are around them."""
    open_: list[int] = []
    for found in _MARK.finditer(text):
        at, mark = found.start(), found[0]
        before, after = text[max(at - 1, 0) : at], text[at + 1 : at + 2]
        may_open = bool(after and _OPENS.search(text, max(at - 4, 0), at))
        may_close = bool(before and _CLOSES.match(text, at + 1))
        is_single = mark in _SINGLE
        partner = open_ and (text[open_[-1]] in _SINGLE) == is_single
        if may_open and may_close:  # spaces on both sides, or another mark beside it
            is_spaced = before in SPACES
            may_open = (
                mark in "«„‚‹"
                or (after not in SPACES and after.isalnum())
                or (is_spaced and not partner and mark != "»")
            )
        if may_open and not (is_single and after in SPACES):
            open_.append(at)
        elif may_close and partner:
            if text[(start := open_.pop()) + 1 : at].strip():
                yield start, at, len(open_)
        elif may_close and not is_single and before in ".!?…" + SPACES and not open_:
            yield None, at, 0
    yield from ((at, None, 0) for at in open_[:1] if text[at] in _DOUBLE and text[at + 1].isalpha())


def apostrophes(text: str, typography: Typography) -> Iterator[Edit]:
    for found in _APOSTROPHE.finditer(text) if typography.apostrophe else ():
        yield Edit(Span(*found.span()), typography.apostrophe)


def spaces(text: str, source: str, typography: Typography) -> Iterator[Edit]:
    if not _IN_BRACKETS.search(source):
        yield from (Edit(Span(*found.span()), "") for found in _IN_BRACKETS.finditer(text))
    if typography.spaces is None:
        return
    for found in _STOP.finditer(text):
        is_ratio = text[found.start() - 1].isdigit() and re.match(r":\s\d", text[found.end() :])
        is_named = (
            found[0]
            and found[1] != ":"
            and text[found.end() + 1 : found.end() + 3].strip().islower()
            and found[1] != ";"
        )
        if not (is_ratio or is_named):  # "Zeichen ? steht für"
            yield Edit(Span(*found.span()), typography.spaces.get(found[1], ""))
    if not _PAUSE.search(source):
        yield from (Edit(Span(*found.span()), "") for found in _PAUSE.finditer(text))


def dashes(text: str, source: str, typography: Typography, is_guide: bool) -> Iterator[Edit]:
    """Translators keep an author's hyphens, unless a guide asks for the locale's dash. One before
    a capital may part the steps of a menu path, and always stays."""
    if typography.dash and not re.search(r" - [A-Z]|\s--\w" if is_guide else r" - |\s--", source):
        yield from (Edit(Span(*found.span()), typography.dash) for found in _DASH.finditer(text))


def letters(text: str, source: str, typography: Typography) -> Iterator[Edit]:
    """A word that the source has too is a name."""
    for old, new in typography.letters:
        for word in re.finditer(rf"\w*{old}\w*", text) if old in text else ():
            places = (word.start() + at for at, letter in enumerate(word[0]) if letter == old)
            yield from (Edit(Span(at, at + 1), new) for at in places if word[0] not in source)
