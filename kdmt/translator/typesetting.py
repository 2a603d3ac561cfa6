"""A finished sentence in its locale's typography. It comes last, since it changes no meaning."""

from dataclasses import replace

from kdmt.results import Segment
from kdmt.text.edits import Rewrite
from kdmt.text.spans import Span
from kdmt.translator.wording import moved
from kdmt.verify import Source, Verdict
from kdmt.verify.style import typeset


def set_text(source: Source, text: str, verdict: Verdict) -> Rewrite:
    if source.language is source.target_language:
        return Rewrite(text, ())
    return Rewrite(text, (edit for _, edit in typeset(source, text, verdict)))


def set_segment(segment: Segment, rewrite: Rewrite) -> Segment:
    if not rewrite.edits:
        return segment
    return replace(
        moved(segment, lambda span: span, rewrite.moved), target=Span(0, len(rewrite.text))
    )
