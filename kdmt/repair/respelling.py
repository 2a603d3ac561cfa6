"""Mending what is only spelled otherwise, with no help from the model."""

from collections.abc import Iterator

from kdmt.languages.number_words import find_number_words
from kdmt.prepare import Draft
from kdmt.text.edits import Edit
from kdmt.text.spans import Span
from kdmt.text.tokens import COMPOUND, spans_of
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


def renamed(source: Source, draft: Draft) -> Draft | None:
    """With the names that the model translated put back."""
    edits = list(_names(source, draft))
    return draft.edited(edits).verified(source) if edits else None


def _names(source: Source, draft: Draft) -> Iterator[Edit]:
    """In the place of the words that attend to it, if they stand together and cover its ends."""
    alignment, text = draft.alignment, draft.text
    words = spans_of(COMPOUND, text)
    for name, copy in (
        (f.source, f.target) for f in draft.findings if f.kind == "name" and f.source
    ):
        if copy:
            yield Edit(copy, name.of(source.text))
            continue
        own = [word for word in words if alignment.share(name, word) > alignment.profile.aimed]
        own = [w for w in own if not any(w.overlaps(a.target) for a in draft.verdict.anchors)]
        while own and own[0].of(text) in source.target_language.stop_words:
            own.pop(0)  # an article attends to the word that follows it
        if own:
            run = Span(own[0].start, own[-1].end)
            others = (w.of(text) for w in words if run.contains(w) and w not in own)
            if all(map(source.target_language.is_function_word, others)):
                yield Edit(run, name.of(source.text))
