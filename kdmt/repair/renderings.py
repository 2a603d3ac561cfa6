"""Which word of a draft translates which word of its source.

Attention runs ahead: an article or adjective looks at the noun that is to come. So a word that
attends to a term is not yet the term's own. It is not if another source word has no better one.
"""

from collections.abc import Sequence

import numpy as np

from kdmt.prepare import Draft
from kdmt.text.alignment import touching
from kdmt.text.spans import Link, Span
from kdmt.text.tokens import WORD, spans_of
from kdmt.verify import Source


def renderings(
    source: Source, draft: Draft, without: Sequence[Span] = ()
) -> dict[Span, Link | None]:
    """For each word of the source that carries meaning, the piece that attends most to it.

    No piece of a stop word counts, unless it is a verb, and none that touches `without`.
    """
    alignment, stop_words = draft.alignment, source.target_language.stop_words
    words = ((span, span.of(draft.text).lower()) for span in spans_of(WORD, draft.text))
    classes = source.target_language.grammar.word_classes
    idle = [span for span, word in words if word in stop_words and classes(word) != {"verb"}]
    counts = np.array(
        [any(map(str.isalnum, draft.text[a:b])) for a, b in alignment.target.tolist()], bool
    )
    for span in (*idle, *without):
        counts &= ~touching(alignment.target, span)
    found: dict[Span, Link | None] = {}
    for word in spans_of(WORD, source.prose):
        if word.of(source.text).lower() not in source.language.stop_words:
            found[word] = None
            attention = alignment.received(word) * counts
            if (most := float(attention.max(initial=0))) >= alignment.profile.coverage[1]:
                found[word] = Link(word, Span(*alignment.target[attention.argmax()].tolist()), most)
    return found


def own_words(source: Source, draft: Draft, term: Span, least: float) -> list[Span]:
    """The words with a piece that has this share of its attention on a term, the surest first."""
    words = draft.alignment.words_for(term, draft.text, least)
    words.sort(key=lambda word: source.target_language.is_function_word(word.of(draft.text)))
    if len(words) < 2:
        return words
    links = list(filter(None, renderings(source, draft).values()))
    others = [link.target for link in links if not link.source.overlaps(term)]
    own = [link.target for link in links if link.source.overlaps(term)]
    return words[:1] + [
        w for w in words[1:] if any(map(w.overlaps, own)) or not any(map(w.overlaps, others))
    ]
