"""Mending what is only spelled otherwise, with no help from the model."""

from kdmt.languages.number_words import find_number_words
from kdmt.prepare import Draft
from kdmt.text.edits import Edit
from kdmt.verify import Source


def respelled(source: Source, draft: Draft) -> Draft | None:
    """ "Six" for 6."""
    edits = []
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
