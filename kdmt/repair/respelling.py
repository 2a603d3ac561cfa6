"""Mending what is only spelled otherwise, with no help from the model."""

from kdmt.languages.number_words import find_number_words
from kdmt.prepare import Draft
from kdmt.text.edits import Edit
from kdmt.text.folding import fold
from kdmt.text.spans import Span
from kdmt.text.tokens import COMPOUND
from kdmt.verify import Source


def respelled(source: Source, draft: Draft) -> Draft | None:
    """SRAS for the glossary's SARS, "six" for 6."""
    edits, found = [], [anchor.target for anchor in draft.verdict.anchors]
    for use in draft.verdict.terms:
        form = use.match.targets[0]
        if use.target is None and form[:2].isupper() and use.match.mode == "hard":
            for word in COMPOUND.finditer(draft.text):
                span = Span(*word.span())
                alike = sorted(fold(word[0])) == sorted(fold(form)) and span not in found
                if (
                    alike
                    and draft.alignment.share(use.match.span, span) > draft.alignment.profile.aimed
                ):
                    edits.append(Edit(span, form))
    times = source.target_language.numerals.times
    doubted = {finding.source for finding in draft.findings if finding.kind == "number"}
    for number in (number for number in source.numbers if number.whole in doubted):
        for spelled in find_number_words(draft.text, source.target_language):
            same = spelled.exact and spelled.value == number.value != 1
            if (
                same
                and draft.alignment.share(number.span, spelled.span)
                > draft.alignment.profile.linked
                and not (times and spelled.span.of(draft.text).endswith(times))
            ):
                edits.append(Edit(spelled.span, number.text))
    return draft.edited(edits).verified(source) if edits else None
