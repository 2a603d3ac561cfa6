"""What a repair did to a draft."""

from collections.abc import Sequence
from functools import cached_property

import regex

from kdmt.knowledge import TermMatch
from kdmt.prepare import Draft
from kdmt.repair.renderings import own_words, renderings
from kdmt.text.spans import Link, Span
from kdmt.verify import Source
from kdmt.verify.source import blanked

_MID_SENTENCE = regex.compile(r"\p{Ll} \p{Lu}$")  # a capital inside a sentence
NEAR = 25  # characters from a term, within which function words may have to agree with it


class Change:
    """From a draft to a repair of some of its terms."""

    def __init__(
        self, source: Source, draft: Draft, repair: Draft, terms: Sequence[TermMatch]
    ) -> None:
        self.source, self.draft, self.repair, self.terms = source, draft, repair, terms
        self.language, self.profile = source.target_language, draft.alignment.profile
        misplaced = {f.source for f in draft.findings if f.kind == "term-placement"}
        had = {u.match for u in draft.verdict.terms if u.target and u.match.span not in misplaced}
        uses = [use for use in repair.verdict.terms if use.match in terms and use.target]
        self.new = [use for use in uses if use.match not in had]
        self.written = [span for use in uses for span in use.spans]
        self.rest = blanked(repair.text, self.written, " ")  # the repair without those terms
        # The draft's words for the terms, which may go.
        self.own = [
            word for t in terms for word in own_words(source, draft, t.span, self.profile.linked)
        ]
        spans = [term.span for term in terms]
        self.own += [
            f.target
            for f in draft.findings
            if f.source in spans and f.target and f.source not in misplaced
        ]

    @cached_property
    def neighbours(self) -> dict[Span, Link | None]:
        """Other words of the source that the draft's words for the terms translate.

        "Absetzen" is both words of "stop taking", and "Anfangsdosis" both of "starting dose".
        """
        source, found = self.source, {}
        met = [use.match.span for use in self.repair.verdict.terms if use.target]
        for word, link in renderings(source, self.draft).items():
            gap = min(max(t.span.start - word.end, word.start - t.span.end) for t in self.terms)
            is_content = not source.language.is_function_word(word.of(source.text))
            if not (is_content and 0 <= gap <= NEAR) or any(map(word.overlaps, met)):
                continue
            reverses = gap < 2 and source.language.negation.indirect.fullmatch(word.of(source.text))
            if any(map(link.target.overlaps, self.own)) if link else reverses:
                found[word] = link
        return found


def is_name(term: TermMatch, source: Source) -> bool:
    return term.is_fixed or bool(_MID_SENTENCE.search(source.text, 0, term.span.start + 1))
