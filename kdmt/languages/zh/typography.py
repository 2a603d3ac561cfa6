"""Full-width punctuation."""

import re
from collections.abc import Callable, Iterator

from kdmt.text.edits import Edit
from kdmt.text.scripts import IDEOGRAPHS, WIDE_MARKS, has_ideographs, is_wide
from kdmt.text.spans import Span

TO_WIDE = dict(zip(",;:!?.()", "，；：！？。（）", strict=True))
_PAUSE = re.compile(r"[,;:!?]|(?<!\.)\.(?!\.)")
_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_NEEDLESS_SPACE = re.compile(
    rf"(?<=[{IDEOGRAPHS}“”]) +(?=[{IDEOGRAPHS}“”])|(?<=[{WIDE_MARKS}]) +| +(?=[{WIDE_MARKS}])"
)


def typeset(text: str, wide: Callable[[str], str]) -> Iterator[Edit]:
    """Full-width punctuation, and no spaces between ideographs.

    Most tokenizers turn full-width marks into ASCII ones, so their models write those.
    """
    if not has_ideographs(text):
        return
    marks = list(text)
    for pair in _BRACKETS.finditer(text):
        start, end = pair.span()
        if has_ideographs(text[max(start - 1, 0) : end]):
            marks[start], marks[end - 1] = "（", "）"
    bracketed = "".join(marks)
    for pause in _PAUSE.finditer(text):
        if _is_in_wide_text(bracketed, pause.start()):
            marks[pause.start()] = wide(pause[0])
    changes = enumerate(zip(text, marks, strict=True))
    yield from (Edit(Span(at, at + 1), new) for at, (old, new) in changes if old != new)
    yield from (Edit(Span(*gap.span()), "") for gap in _NEEDLESS_SPACE.finditer("".join(marks)))


def _is_in_wide_text(text: str, at: int) -> bool:
    """False inside a number or a run of Latin words: `1,000`, `CI: 3.5`, `et al.报告`."""
    before, after = text[:at].rstrip()[-1:], text[at + 1 :].lstrip()[:1]
    if text[at] == ".":  # between ideographs it may also part a foreign name
        return not after.strip("”’)）") or (is_wide(before) and text[at + 1] == " ")
    if is_wide(before) or is_wide(after) or after in "“”":
        return True
    return text[at] in ",;" and text[at + 1] != " " and not (before + after).isdigit()
